"""Where in a table the header and the names are."""

import re
from collections.abc import Sequence
from itertools import pairwise

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.teacher.class_list_rows import Row
from dos_edu.teacher.class_list_words import (
    are_genders,
    header_role,
    is_remark,
    is_wordy,
    without_numbering,
)
from dos_edu.teacher.decoding import Unclear

_TOP = 20  # How far down a header is looked for.

# The columns that make a name, for each of the lists that stand side by side.
Blocks = list[list[int]]


def find_header(rows: list[Row], column: str | None) -> Row | None:
    asked = {part.strip().casefold() for part in (column or "").split(",") if is_wordy(part)}
    found = [
        row
        for row in rows[:_TOP]
        if _is_header(row) or asked & {cell.casefold() for cell in row.cells}
    ]
    # "Pupils" may be a title above the header.
    return max(found, key=lambda row: (_has_names(row), len(row.filled)), default=None)


def _has_names(header: Row) -> bool:
    return bool({"full", "first", "last"} & set(map(header_role, header.filled)))


def _is_header(row: Row) -> bool:
    """One known word is not enough beside a name: there are pupils called Child and Last."""
    known = [cell for cell in row.filled if header_role(cell)]
    if len(row.filled) == 1:
        return _has_names(row)
    if any(cell.isdecimal() and len(cell) > 2 for cell in row.cells[:2]):
        return False  # An id, as beside a pupil whose role is "Student".
    if len(known) > 1:
        return _has_names(row) or not any(re.search(r"[\d@]", cell) for cell in row.filled)
    surname = any(cell.casefold() in ("child", "childs", "last", "first") for cell in known)
    is_fact = any(re.fullmatch(r"[\d.]+|\d\w|.*@.*", cell) for cell in row.filled)
    return _has_names(row) and not (surname or is_fact)


def unknown_header(rows: list[Row]) -> Row | None:
    """A first row with a word where all the others have a number or an address."""
    table = [row for row in rows if len(row.filled) > 1]
    if len(table) > 1 and any(
        is_wordy(cell)
        and all(re.search(r"[\d@]", row.at(column)) for row in table[1:] if row.at(column))
        and any(row.at(column) for row in table[1:])
        for column, cell in enumerate(table[0].cells)
    ):
        return table[0]
    return None


def name_columns(
    header: Row | None, rows: list[Row], choice: str | None
) -> tuple[Blocks, Unclear | None]:
    """The likeliest columns, and the other readings if there is doubt."""
    if choice:
        return [_chosen(choice, header, rows)], None
    if header and _has_names(header):
        blocks, is_sure = _named(header)
        why = _("The header does not settle which columns hold the names.")
    else:
        blocks, is_sure = _guessed([row for row in rows if not is_remark(row.text)] or rows)
        why = _("No header says which columns hold the names. Choose them.")
    return blocks, None if is_sure else Unclear(why, "column", _readings(rows, blocks[0]))


def _chosen(choice: str, header: Row | None, rows: list[Row]) -> list[int]:
    labels = [cell.casefold() for cell in header.cells] if header else []
    numbers = [str(column + 1) for column in range(max(len(row.cells) for row in rows))]
    columns = []
    for part in (part.strip().casefold() for part in choice.split(",")):
        if part not in numbers and labels.count(part) != 1:
            why = _("“{column}” does not pick out one column of the list.").format(column=part[:40])
            raise DosError(Unclear(why, "column", _readings(rows, [0])).as_options())
        columns.append(numbers.index(part) if part in numbers else labels.index(part))
    return columns


def _named(header: Row) -> tuple[Blocks, bool]:
    roles = [header_role(cell) for cell in header.cells]
    if "last" in roles and "first" not in roles:  # "Name" beside "Surname", or 名前 beside 名字.
        roles = ["first" if role == "full" else role for role in roles]
    has_both = {"first", "last"} <= set(roles)
    parts = ["full"] if "full" in roles and not has_both else ["first", "middle", "last"]
    places = [_places(header, roles, part) for part in parts if part in roles]
    blocks = [list(block) for block in zip(*places, strict=False)]
    # Two bare "Name" columns may be two lists, or pupils and their parents.
    if any(right[0] - left[0] == 1 for left, right in pairwise(blocks)):
        return blocks[:1], False
    return blocks, True


def _places(header: Row, roles: list[str | None], part: str) -> list[int]:
    """Where the best label for `part` stands: what a pupil is called beats a legal name."""

    def rank(label: str) -> tuple[bool, bool]:
        called = re.search("preferred|chosen|foretrukket|通称", label, re.IGNORECASE)
        return called is not None, re.search("name|navn|namn|名", label, re.IGNORECASE) is not None

    labels = (cell for cell, role in zip(header.cells, roles, strict=True) if role == part)
    best = max(labels, key=rank)
    return [column for column, cell in enumerate(header.cells) if cell == best]


def _columns(rows: list[Row]) -> dict[int, list[str]]:
    width = max(len(row.cells) for row in rows)
    filled = {c: [row.at(c) for row in rows if row.at(c)] for c in range(width)}
    return {column: cells for column, cells in filled.items() if cells}


def _guessed(rows: list[Row]) -> tuple[Blocks, bool]:
    columns = _columns(rows)
    wordy = [
        column
        for column, cells in columns.items()
        if 2 * sum(is_wordy(without_numbering(cell)) for cell in cells) >= len(cells)
        and not are_genders(cells)
    ]
    if len(wordy) > 1 and _are_numbered_on(wordy, columns):
        return [[column] for column in wordy], True
    wordy = [column for column in wordy if 2 * len(columns[column]) >= len(rows)] or wordy
    if len(wordy) < 2:
        return [wordy or [min(columns)]], bool(wordy) or len(columns) == 1
    if all(_is_name_part(columns[column]) for column in wordy[:2]):
        return [wordy[:2]], len(wordy) == 2
    return [[max(wordy, key=lambda column: len(set(columns[column])))]], False


def _are_numbered_on(wordy: list[int], columns: dict[int, list[str]]) -> bool:
    """Lists side by side share one run of numbers, each just left of its name."""
    if not all(column - 1 in columns for column in wordy):
        return False
    numbers = [cell for column in wordy for cell in columns[column - 1]]
    return all(n.isdecimal() and len(n) < 4 for n in numbers) and len(set(numbers)) == len(numbers)


def _is_name_part(cells: list[str]) -> bool:
    """Mostly single words, and not the same few again and again, as a group or a town would be."""
    single = sum(len(without_numbering(cell).split()) == 1 for cell in cells)
    return 2 * single > len(cells) and 2 * len(set(cells)) >= len(cells)


def _readings(rows: list[Row], first: list[int]) -> dict[str, str]:
    columns = _columns(rows)
    wordy = [column for column, cells in columns.items() if any(map(is_wordy, cells))]
    options: list[Sequence[int]] = [
        first,
        *([column] for column in wordy[:8]),
        *pairwise(wordy[:4]),
    ]
    return {
        ",".join(str(column + 1) for column in option): " / ".join(
            " ".join(map(row.at, option)).strip() for row in rows[:2]
        )[:60]
        for option in options
    }
