"""Worksheets, answer keys and cards to print."""
