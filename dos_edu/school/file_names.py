"""The names of files that a teacher saves."""

import re


def saved_name(class_name: str, file: str) -> str:
    """For class 3B, dos-sums.html is dos-3B-sums.html, and class-results.csv dos-3B-results.csv."""
    safe = re.sub(r"\W+", "-", class_name).strip("-")
    return re.sub("^(dos|class)", f"dos-{safe}", file) if safe else file
