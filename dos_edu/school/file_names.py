"""The names of files that a teacher saves."""

import re


def saved_name(class_name: str, file: str) -> str:
    """`file` with the class's name in front, so that two classes' files can be told apart."""
    safe = re.sub(r"\W+", "-", class_name).strip("-")
    return f"{safe}-{file}" if safe else file
