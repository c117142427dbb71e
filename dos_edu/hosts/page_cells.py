"""What a page makes of a notebook, under Voila and on the static site alike."""

import builtins
import re
from pathlib import PurePosixPath
from typing import Any

from dos_edu.activities.start import PATHS
from dos_edu.hosts.cell_names import names_in
from dos_edu.i18n import LANGUAGES, N_

NOTEBOOK_ONLY, SHOW_CODE, HIDE_CODE = "notebook-only", "show-code", "hide-code"
CELL_SECONDS = 300
CELL_FAILED = N_("This part is not working. Tell your teacher, and go on with the rest.")

_LESSONS = {"start", *(lesson.notebook for lessons in PATHS.values() for lesson in lessons)}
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
    written = [c for c in notebook["cells"] if c["cell_type"] != "raw" and source(c).strip()]
    scratch = _scratch_places(written) if is_the_kits else set()
    cells = [c for place, c in enumerate(written) if not (place in scratch or is_notebook_only(c))]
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


def is_notebook_only(cell: Any) -> bool:
    return NOTEBOOK_ONLY in _tags(cell)


def _tags(cell: Any) -> list[str]:
    return list(cell.get("metadata", {}).get("tags") or ())


def _scratch_places(cells: list[Any]) -> set[int]:
    """The places of the code that was added to a kit lesson only to try something out.

    An added cell belongs to the lesson if it has a tag. Without one, it must show a block or
    define a name that the page lacks, and must not overwrite a name that the lesson still needs.
    """
    code = {place: cell for place, cell in enumerate(cells) if cell["cell_type"] == "code"}
    added = {place for place, cell in code.items() if _is_added(cell)}
    if not added or not any(map(_has_a_kit_id, cells)):  # Some tools drop all ids.
        return set()
    names = {place: names_in(source(cell)) for place, cell in code.items()}
    on_page = [place for place, cell in code.items() if not is_notebook_only(cell)]

    scratch = set()
    missing = {name for one in names.values() for name in one.defines}
    for place in on_page:
        if place in added and names[place].needs & missing:
            scratch.add(place)  # It builds on what only the notebook has.
        else:
            missing -= names[place].defines

    supplied = {name for place in on_page if place not in added for name in names[place].defines}
    supplied |= {"display", *dir(builtins)}
    lesson_needs: set[str] = set()
    additions_need: set[str] = set()
    for place in reversed([place for place in on_page if place not in scratch]):
        one = names[place]
        if place not in added:
            lesson_needs = lesson_needs - one.defines | one.needs
            additions_need -= one.defines
            continue
        is_needed = one.defines & (lesson_needs - supplied | additions_need)
        overwrites = one.assigns & lesson_needs & supplied
        if (is_needed or _shows_a_block(code[place], one.needs | one.imports)) and not overwrites:
            additions_need = additions_need - one.defines | one.needs
        else:
            scratch.add(place)
    return scratch


def _is_added(cell: Any) -> bool:
    is_tagged = {NOTEBOOK_ONLY, SHOW_CODE, HIDE_CODE} & set(_tags(cell))
    return not is_tagged and not _has_a_kit_id(cell)


def _has_a_kit_id(cell: Any) -> bool:
    """Jupyter gives a new cell a random one."""
    return bool(re.fullmatch(r"cell-\d+", str(cell.get("id"))))


def _shows_a_block(cell: Any, names: set[str]) -> bool:
    """By its saved outputs, if it has been run."""
    outputs = cell.get("outputs", ())
    has_picture = any("text/html" in output.get("data", {}) for output in outputs)
    has_failed = any(output.get("output_type") == "error" for output in outputs)
    uses_blocks = "lessons" in names or bool(_HOLDS_AN_ANSWER.search(source(cell)))
    return uses_blocks and not has_failed and (has_picture or cell.get("execution_count") is None)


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
