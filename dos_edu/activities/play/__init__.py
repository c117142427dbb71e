"""Lesson 04: whole games, the referee and the score pad."""
