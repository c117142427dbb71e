"""The rules course: stages as data, and a learner's way through them."""
