"""What a page makes of a notebook, the same in every host."""

import builtins
import re
from pathlib import PurePosixPath
from typing import Any

from dos_edu.activities.catalog import LESSONS
from dos_edu.hosts.cell_names import Names, constants_passed, names_in
from dos_edu.i18n import LANGUAGES

NOTEBOOK_ONLY, SHOW_CODE, HIDE_CODE = "notebook-only", "show-code", "hide-code"
CELL_SECONDS = 300

_TAKE_ANSWERS = {"question", "choose", "drill", "check"}  # The blocks that are given an answer.
_OPAQUE = {"get_ipython", "exec", "eval", "getattr"}  # With these, code can call anything.


def page_of(notebook: Any, path: str) -> dict[str, Any]:
    """The cells that the page has, the places of those that show their code, and its layout.

    Anyone's own code may hold answers, so only the kit's lessons show theirs unasked.
    """
    name = PurePosixPath(path).stem
    is_the_kits = name in ("start", *LESSONS) and "dos_edu" in notebook["metadata"]
    written = [c for c in notebook["cells"] if c["cell_type"] != "raw" and source(c).strip()]
    scratch = _scratch_places(written) if is_the_kits else set()
    cells = [c for place, c in enumerate(written) if not (place in scratch or is_notebook_only(c))]
    is_unasked = is_the_kits and name in LESSONS and not LESSONS[name].view
    harmless = _without_answers(cells) if is_unasked else set()
    shown = [place for place, cell in enumerate(cells) if _shows_code(cell, place in harmless)]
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


def widget_facts(cell: Any) -> list[dict[str, Any]]:
    """What each of the kit's widgets stored when the cell last ran: `lang` and `holds_page`."""
    stored = (output.get("metadata", {}) for output in cell.get("outputs", ()))
    return [metadata["dos_edu"] for metadata in stored if "dos_edu" in metadata]


def _tags(cell: Any) -> list[str]:
    return list(cell.get("metadata", {}).get("tags") or ())


def _scratch_places(cells: list[Any]) -> set[int]:
    """The places of the code that was added to a kit lesson only to try something out.

    An added cell belongs to the lesson if it has a tag. Without one, it must show a block or
    define a name that the page lacks, and must not overwrite a name that the lesson still needs.
    """
    code = {place: cell for place, cell in enumerate(cells) if cell["cell_type"] == "code"}
    if not (added := _added_places(cells) & code.keys()):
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
        if (is_needed or _shows_a_block(code[place], one, supplied)) and not overwrites:
            additions_need = additions_need - one.defines | one.needs
        else:
            scratch.add(place)
    return scratch


def _added_places(cells: list[Any]) -> set[int]:
    """The places of the untagged cells that the kit did not write, which have random ids."""
    ids = (str(cell.get("id")) for cell in cells)
    added = {place for place, name in enumerate(ids) if not re.fullmatch(r"cell-\d+", name)}
    if len(added) == len(cells):  # Some tools drop all ids.
        return set()
    return {p for p in added if not {NOTEBOOK_ONLY, SHOW_CODE, HIDE_CODE} & set(_tags(cells[p]))}


def _without_answers(cells: list[Any]) -> set[int]:
    """The places of the kit's own code that passes no answer to a block. In doubt, it is not one.

    A name that comes from a cell with an answer may stand for the block, or hold the answer.
    """
    found, unsafe = set(), _TAKE_ANSWERS | _OPAQUE
    for place, cell in enumerate(cells):
        if cell["cell_type"] != "code":
            continue
        names = names_in(source(cell))
        # A question that has been commented out still has its answer.
        both = names, names_in(re.sub(r"(?m)^( *)# ?", r"\1", source(cell)))
        if any(one.needs & unsafe or one.attributes & _TAKE_ANSWERS for one in both):
            unsafe |= names.assigns | (names.imports & _TAKE_ANSWERS)
        elif any(names):  # Code that does not compile has no names.
            unsafe -= names.defines
            found.add(place)
    return found - _added_places(cells)


def _shows_a_block(cell: Any, names: Names, supplied: set[str]) -> bool:
    """By its saved outputs, if it has been run."""
    outputs = cell.get("outputs", ())
    has_picture = any("text/html" in output.get("data", {}) for output in outputs)
    has_failed = any(output.get("output_type") == "error" for output in outputs)
    used = names.needs | names.imports | names.attributes
    uses_blocks = "lessons" in used or bool(used & _TAKE_ANSWERS - supplied)
    return uses_blocks and not has_failed and (has_picture or cell.get("execution_count") is None)


def _shows_code(cell: Any, is_harmless: bool) -> bool:
    is_folded = cell.get("metadata", {}).get("jupyter", {}).get("source_hidden")
    if cell["cell_type"] != "code" or is_folded or HIDE_CODE in _tags(cell):
        return False
    return SHOW_CODE in _tags(cell) or is_harmless


def _is_bare(cell: Any) -> bool:
    """Whether its stored outputs, such as `21` or `True`, say nothing without the code."""
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        is_formula = "text/latex" in data and re.search("[a-zA-Z]", "".join(data["text/plain"]))
        if is_formula or data.keys() - {"text/plain", "text/latex"}:
            return False
    return True


def _language(notebook: Any) -> str:
    """A copy of a notebook inherits its metadata, so what the cells do comes first.

    A page needs its language before any cell runs, and the stored outputs may be older than the
    code. So they count only if no call names the language outright.
    """
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    wishes = [
        *(lang for c in code for lang in constants_passed(source(c), "header", "use_language")),
        *(facts["lang"] for cell in code for facts in widget_facts(cell)),
        notebook["metadata"].get("dos_edu", {}).get("lang"),
    ]
    return next((lang for lang in wishes if lang in LANGUAGES), "en")
