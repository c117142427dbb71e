"""Exercises as plain state and text, with no widgets."""
