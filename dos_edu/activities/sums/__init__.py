"""Lessons 02 and 03, and class tasks."""
