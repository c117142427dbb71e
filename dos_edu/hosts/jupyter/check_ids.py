"""The part of `dos-edu test` that finds blocks with one id, whose results would be mixed up."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from dos_edu.activities.catalog import TEMPLATE
from dos_edu.hosts.jupyter.folder import SHIPPED, text_digest
from dos_edu.hosts.own_lessons import is_copy_of_a_lesson
from dos_edu.hosts.page_cells import page_of

_WHY = "Pupils have one result for each id, so"
_ADVICE = 'Give each block an id of its own, as in id="week3.pairs".'


class BlockWithId(NamedTuple):
    """A block that a notebook made, with its id and what it asks."""

    id: str
    asks: str
    cell: int  # Its place among the code cells.


class _Use(NamedTuple):
    """One notebook's use of an id."""

    path: Path
    lang: str
    asks: str


class Ids:
    """The ids of the notebooks that have been tested so far."""

    def __init__(self) -> None:
        self._uses: dict[str, list[_Use]] = defaultdict(list)

    def add(
        self, notebook: Any, path: Path, blocks: Sequence[BlockWithId]
    ) -> tuple[list[str], list[str]]:
        """The problems and the notes for one more notebook."""
        problems, notes = _repeated(blocks), []
        lang = page_of(notebook, path.as_posix())["lang"]
        shared: dict[tuple[Path, bool], list[str]] = defaultdict(list)
        for name, asks in {block.id: block.asks for block in blocks}.items():
            use = _Use(path, lang, asks)
            for other in self._uses[name]:
                shared[other.path, _clash(use, other)].append(name)
            self._uses[name].append(use)
        for (file, clashes), names in shared.items():
            both = f"It shares {_listed(names)} with {file}"
            if clashes:
                why = f"{_WHY} solving one task would count for the other."
                problems.append(f"{both}, for another task.\n{why}\n{_ADVICE}")
            elif not _is_the_kits(path):
                notes.append(f"{both}.\n{_WHY} lessons with the same id share it.\n{_ADVICE}")
        if is_copy_of_a_lesson(notebook, path.as_posix()):
            notes.append(
                f"It is a copy of a lesson of the kit.\n{_WHY} a block that keeps the kit's id "
                "counts there too.\nGive a new id to each block that you change."
            )
        return problems, notes


def _repeated(blocks: Sequence[BlockWithId]) -> list[str]:
    cells = defaultdict(list)
    for block in blocks:
        cells[block.id].append(f"code cell {block.cell + 1}")
    return [
        f'{len(found)} blocks have the id "{name}", in {" and ".join(dict.fromkeys(found))}.\n'
        f"{_WHY} solving one block would count for another.\n{_ADVICE}"
        for name, found in cells.items()
        if len(found) > 1
    ]


def _clash(one: _Use, other: _Use) -> bool:
    """The same task may be in two lessons, or translated. No pupil gets the untouched template."""
    is_template = other.path.name == TEMPLATE and _is_the_kits(other.path)
    return one.asks != other.asks and one.lang == other.lang and not is_template


def _is_the_kits(path: Path) -> bool:
    originals = (SHIPPED / path.name, SHIPPED / path.parent.name / path.name)
    return text_digest(path) in [text_digest(file) for file in originals if file.exists()]


def _listed(names: Sequence[str]) -> str:
    return f"the id{'s' * (len(names) > 1)} " + ", ".join(f'"{name}"' for name in names)
