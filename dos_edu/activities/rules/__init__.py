"""Lesson 01: the rules course."""
