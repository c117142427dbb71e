"""A task that a teacher sets for a class, and the page on which pupils do it."""
