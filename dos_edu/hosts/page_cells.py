"""What a page makes of a notebook, under Voila and on the static site alike."""

import re
from pathlib import PurePosixPath
from typing import Any

from dos_edu.activities.start import PATHS
from dos_edu.i18n import LANGUAGES

NOTEBOOK_ONLY, SHOW_CODE, HIDE_CODE = "notebook-only", "show-code", "hide-code"

_LESSONS = {lesson.notebook for lessons in PATHS.values() for lesson in lessons}
_TEACH_WITH_CODE = {"05_counting", "06_chance", "07_generating_functions", "08_strategy"}
# Lesson 08 has a `choose(view)` of its own.
_HOLDS_AN_ANSWER = re.compile(r"\b(question\(|drill\(|check\(|choose\((?!\s*view\b))")
_SETS_LANGUAGE = re.compile(r"""\b(?:header|use_language)\((?:lang=)?["'](\w+)""")


def page_of(notebook: Any, path: str) -> dict[str, Any]:
    """The cells that the page has, the places of those that show their code, and its layout.

    Anyone's own code may hold answers, so only the kit's lessons show theirs unasked.
    """
    name = PurePosixPath(path).stem
    is_the_kits = name in _LESSONS and "dos_edu" in notebook["metadata"]
    cells = [
        cell
        for cell in notebook["cells"]
        if cell["cell_type"] != "raw" and source(cell).strip() and NOTEBOOK_ONLY not in _tags(cell)
    ]
    unasked = is_the_kits and name in _TEACH_WITH_CODE
    shown = [place for place, cell in enumerate(cells) if _shows_code(cell, unasked)]
    has_prose = any(cell["cell_type"] == "markdown" for cell in cells)
    is_essay = has_prose or bool(shown) or (len(cells) > 1 and not is_the_kits)
    return {
        "cells": cells,
        "shows_code": shown,
        "only_code": [place for place in shown if is_the_kits and _is_bare(cells[place])],
        "is_essay": is_essay,
        "is_own": not is_the_kits,
        "lang": _language(notebook),
    }


def source(cell: Any) -> str:
    return "".join(cell["source"])


def _tags(cell: Any) -> list[str]:
    return list(cell.get("metadata", {}).get("tags") or ())


def _shows_code(cell: Any, unasked: bool) -> bool:
    is_folded = cell.get("metadata", {}).get("jupyter", {}).get("source_hidden")
    if cell["cell_type"] != "code" or is_folded or HIDE_CODE in _tags(cell):
        return False
    return SHOW_CODE in _tags(cell) or (unasked and not _HOLDS_AN_ANSWER.search(source(cell)))


def _is_bare(cell: Any) -> bool:
    """Whether its stored outputs, such as `21` or `True`, say nothing without the code."""
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        is_formula = "text/latex" in data and re.search("[a-zA-Z]", "".join(data["text/plain"]))
        if is_formula or data.keys() - {"text/plain", "text/latex"}:
            return False
    return True


def _language(notebook: Any) -> str:
    """What the code asks for comes first, since a copy of a notebook inherits its metadata."""
    code = "\n".join(source(cell) for cell in notebook["cells"] if cell["cell_type"] == "code")
    wishes = [*_SETS_LANGUAGE.findall(code), notebook["metadata"].get("dos_edu", {}).get("lang")]
    return next((lang for lang in wishes if lang in LANGUAGES), "en")
