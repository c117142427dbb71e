"""A live class on the teacher's laptop: one desk for each pupil, and a board."""
