"""Exact counting, and reading the numbers that learners type."""
