"""Lessons 02 and 03."""
