"""Names that outlast edits: the key of each block, and the seed of each cell's random deals."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, NamedTuple

from dos_edu.blocks.block import Block
from dos_edu.hosts.page_cells import source
from dos_edu.hosts.parts.running import Placed
from dos_edu.learner.answers import AUTO
from dos_edu.ui.desk import fingerprint


class Memory(NamedTuple):
    """What one reading hands on to the next. It can be stored as JSON, and holds nobody's work."""

    lesson: str = ""  # The notebook's first name.
    cells: Sequence[Sequence[str]] = ()  # Each code cell's id, code fingerprint and lasting name.
    homes: Sequence[Sequence[str]] = ()  # Each key that was made up, and the name of its cell.


_LIKENESSES: tuple[Callable[[Sequence[str]], object], ...] = (
    lambda cell: (cell[0], cell[1]),
    lambda cell: cell[0],
    lambda cell: cell[1],  # Some tools give every cell a new id at every save.
)


def name_cells(cells: Sequence[Any], earlier: Memory) -> list[tuple[str, str, str]]:
    """A cell keeps its earlier name while either its id or its code is the same."""
    marks = [(str(cell.get("id") or ""), fingerprint(source(cell).strip())) for cell in cells]
    names, unclaimed = [""] * len(marks), list(earlier.cells)
    for likeness in _LIKENESSES:
        for place, mark in enumerate(marks):
            same = [old for old in unclaimed if likeness(mark) and likeness(old) == likeness(mark)]
            if same and not names[place]:
                names[place] = same[0][2]
                unclaimed.remove(same[0])
    for place, (_id, code) in enumerate(marks):
        names[place] = names[place] or _free(code, {*names})
    return [(*mark, name) for mark, name in zip(marks, names, strict=True)]


def give_keys(
    shown: Sequence[tuple[str, Placed]], earlier: Memory
) -> tuple[list[Placed], list[tuple[str, str]]]:
    """The blocks with their keys, and the `homes` to remember. Each comes with its cell's name.

    A block that could have an id, but has none, gets its key as one.
    """
    wanted = [
        (cell, placed.block, f"{type(placed.block).__name__} {placed.asks}")
        for cell, placed in shown
    ]
    for cell, placed in shown:  # A deck under `explore` is shown by no cell of its own.
        decks = getattr(placed.block, "decks", {}).items()
        wanted += [(cell, deck, f"{name} {deck.rules}") for name, deck in decks]
    nameless: dict[int, tuple[str, Block, str]] = {}
    for cell, block, asks in wanted:
        if not vars(block).get("id"):
            stem = f"{AUTO}{fingerprint(earlier.lesson)}.{fingerprint(asks)}"
            nameless.setdefault(id(block), (cell, block, stem))

    made: dict[int, str] = {}
    for key, home in earlier.homes:  # Of blocks that ask the same, each keeps its own key.
        for number, (cell, _block, stem) in nameless.items():
            if number not in made and cell == home and key.partition("-")[0] == stem:
                made[number] = key
                break
    for number, (_cell, block, stem) in nameless.items():
        made[number] = made.get(number) or _free(stem, {*made.values()})
        if "id" in vars(block):
            vars(block)["id"] = made[number]

    keyed, times = [], Counter[str]()
    for _cell, placed in shown:
        key = made.get(id(placed.block)) or vars(placed.block)["id"]
        times[key] += 1  # One id can be shown twice.
        keyed.append(placed._replace(key=key if times[key] == 1 else f"{key}.{times[key]}"))
    return keyed, [(made[number], cell) for number, (cell, _block, _stem) in nameless.items()]


def _free(stem: str, taken: set[str]) -> str:
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)
