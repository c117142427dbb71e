"""Where in a table the header and the names are."""

import re
from itertools import pairwise

from dos_edu.errors import DosError
from dos_edu.i18n import N_, _
from dos_edu.school.class_lists.rows import ListRow, Unclear
from dos_edu.school.class_lists.words import (
    are_genders,
    has_title_word,
    header_rank,
    header_role,
    is_also_a_name,
    is_remark,
    is_username_header,
    is_wordy,
    without_numbering,
)

_TOP = 20  # How far down a header is looked for.
_UNSETTLED = N_("The header does not settle which columns hold the names.")
_UNNAMED = N_("No header says which columns hold the names. Choose them.")
_PARTS = N_("Two columns were read as the two parts of each name.")
_OTHERS = N_("A column with few entries was not read. Check that it holds no pupils.")

# The columns that make a name, for each of the lists that stand side by side.
Blocks = list[list[int]]


def find_header(rows: list[ListRow], column: str | None) -> ListRow | None:
    asked = {part.strip().casefold() for part in re.split("[,+]", column or "") if is_wordy(part)}
    found = [
        row
        for place, row in enumerate(rows[:_TOP])
        if (_is_header(row) and not _is_among_names(row, rows[:place]))
        or asked & {cell.casefold() for cell in row.cells}
    ]
    # "Pupils" may be a title above the header.
    return max(found, key=lambda row: (_has_names(row), len(row.filled)), default=None)


def _is_among_names(row: ListRow, above: list[ListRow]) -> bool:
    plain = [other for other in above if len(other.filled) == 1 and is_wordy(other.text)]
    return len(row.filled) == 1 and sum(not has_title_word(other.text) for other in plain) > 2


def _has_names(header: ListRow) -> bool:
    return bool({"full", "first", "last"} & set(map(header_role, header.filled)))


def _is_header(row: ListRow) -> bool:
    """One known word is not enough beside a name: there are pupils called Child and Last."""
    known = [cell for cell in row.filled if header_role(cell)]
    if len(row.filled) == 1:
        return _has_names(row) or is_username_header(row.text)
    if any(cell.isdecimal() and len(cell) > 2 for cell in row.cells[:2]):
        return False  # An id, as beside a pupil whose role is "Student".
    if len(known) > 1:
        return _has_names(row) or not any(re.search(r"[\d@]", cell) for cell in row.filled)
    is_fact = any(re.fullmatch(r"[\d.]+|\d\w|.*@.*", cell) for cell in row.filled)
    return _has_names(row) and not (any(map(is_also_a_name, known)) or is_fact)


def unknown_header(rows: list[ListRow]) -> ListRow | None:
    """A first row of groups, or with a word where all the others have a number or an address."""
    table = [row for row in rows if len(row.filled) > 1]
    if len(table) > 1 and _names_groups(table[0]) and not _names_groups(table[1]):
        return table[0]
    if len(table) > 1 and any(
        is_wordy(cell)
        and all(re.search(r"[\d@]", row.at(column)) for row in table[1:] if row.at(column))
        and any(row.at(column) for row in table[1:])
        for column, cell in enumerate(table[0].cells)
    ):
        return table[0]
    return None


def _names_groups(row: ListRow) -> bool:
    """As "Boys, Girls" or "3A, 3B" do."""
    return all(
        any(map(str.isalpha, cell)) and (is_remark(cell) or re.fullmatch(r"[\w ]*\d\w?", cell))
        for cell in row.filled
    )


def name_columns(
    header: ListRow | None, rows: list[ListRow], choice: str | None
) -> tuple[Blocks, Unclear | None]:
    """The likeliest columns, and the other readings if there is doubt."""
    if choice:
        return [_chosen(block, header, rows) for block in choice.split("+")], None
    if header and _has_names(header):
        blocks, why = _named(header, rows)
    elif header and _names_groups(header) and len(groups := _wordy(rows)) == len(header.filled):
        blocks, why = [[column] for column in groups], ""
    else:
        blocks, why = _guessed([row for row in rows if not is_remark(row.text)] or rows)
    if not why:
        return blocks, None
    return blocks, Unclear(_(why), "column", _readings(rows, blocks[0]), why in (_PARTS, _OTHERS))


def _chosen(choice: str, header: ListRow | None, rows: list[ListRow]) -> list[int]:
    labels = [cell.casefold() for cell in header.cells] if header else []
    numbers = [str(column + 1) for column in range(max(len(row.cells) for row in rows))]
    columns = []
    for part in (part.strip().casefold() for part in choice.split(",")):
        if part not in numbers and labels.count(part) != 1:
            why = _("“{column}” does not pick out one column of the list.").format(column=part[:40])
            raise DosError(Unclear(why, "column", _readings(rows, [0])).as_options())
        columns.append(numbers.index(part) if part in numbers else labels.index(part))
    return columns


def _named(header: ListRow, rows: list[ListRow]) -> tuple[Blocks, str]:
    roles = [header_role(cell) for cell in header.cells]
    lacking = "last" if "last" not in roles else "first" if "first" not in roles else "middle"
    roles = [lacking if role == "initial" else role for role in roles]
    if "last" in roles and "first" not in roles:  # "Name" beside "Surname", or 名前 beside 名字.
        roles = ["first" if role == "full" else role for role in roles]
    has_both = {"first", "last"} <= set(roles)
    parts = ["full"] if "full" in roles and not has_both else ["first", "middle", "last"]
    places = [_places(header, roles, part) for part in parts if part in roles]
    blocks = [list(block) for block in zip(*places, strict=False)]
    # Two bare "Name" columns may be two lists, or pupils and their parents.
    if any(right[0] - left[0] == 1 for left, right in pairwise(blocks)):
        return blocks[:1], _UNSETTLED
    if parts == ["full"]:  # A merged cell can stand over both parts of the name.
        unnamed = [column for column in _dense(rows) if not header.at(column)]
        blocks = [[left, left + 1] if left + 1 in unnamed else [left] for (left,) in blocks]
    is_sure = "first" in roles or "full" in roles or len(_wordy(rows)) < 2
    return blocks, "" if is_sure else _UNSETTLED


def _places(header: ListRow, roles: list[str | None], part: str) -> list[int]:
    """Where the best label for `part` stands."""
    labels = (cell for cell, role in zip(header.cells, roles, strict=True) if role == part)
    best = max(labels, key=header_rank)
    lefts = ["", *header.cells]  # Lists side by side repeat a label, or the one before it.
    left = lefts[header.cells.index(best)]
    return [
        column
        for column, cell in enumerate(header.cells)
        if cell == best or (left and lefts[column] == left and roles[column] == part)
    ]


def _columns(rows: list[ListRow]) -> dict[int, list[str]]:
    width = max(len(row.cells) for row in rows)
    filled = {c: [row.at(c) for row in rows if row.at(c)] for c in range(width)}
    return {column: cells for column, cells in filled.items() if cells}


def _wordy(rows: list[ListRow]) -> list[int]:
    """The columns that could hold names."""
    return [
        column
        for column, cells in _columns(rows).items()
        if 2 * sum(is_wordy(without_numbering(cell)) for cell in cells) >= len(cells)
        and not are_genders(cells)
    ]


def _dense(rows: list[ListRow]) -> list[int]:
    return [c for c in _wordy(rows) if 2 * sum(bool(row.at(c)) for row in rows) >= len(rows)]


def _guessed(rows: list[ListRow]) -> tuple[Blocks, str]:
    columns, wordy = _columns(rows), _wordy(rows)
    if not wordy:
        return [[min(columns)]], _UNNAMED if len(columns) > 1 else ""
    if len(wordy) == 1 or all(_are_numbers(columns.get(column - 1, [])) for column in wordy):
        return [[column] for column in wordy], ""
    dense = _dense(rows) or wordy
    if len(dense) == 1:
        return [dense], _OTHERS
    if all(_is_name_part(columns[column]) for column in dense[:2]):
        return [dense[:2]], _PARTS if len(dense) == 2 else _UNNAMED
    return [[max(dense, key=lambda column: len(set(columns[column])))]], _UNNAMED


def _are_numbers(cells: list[str]) -> bool:
    """Such as stand to the left of each of several lists."""
    return 0 < len(cells) == len({cell for cell in cells if cell.isdecimal() and len(cell) < 4})


def _is_name_part(cells: list[str]) -> bool:
    """Mostly single words, and not the same few again and again, as a group or a town would be."""
    single = sum(len(without_numbering(cell).split()) == 1 for cell in cells)
    return 2 * single > len(cells) and 2 * len(set(cells)) >= len(cells)


def _readings(rows: list[ListRow], first: list[int]) -> dict[str, str]:
    columns = _columns(rows)
    wordy = [column for column, cells in columns.items() if any(map(is_wordy, cells))]
    options: list[Blocks] = [[first], *([[column]] for column in wordy[:8])]
    options += [[list(pair)] for pair in pairwise(wordy[:4])]
    options += [[[column] for column in wordy]] if wordy else []
    return {
        "+".join(",".join(str(column + 1) for column in block) for block in blocks): " / ".join(
            " ".join(map(row.at, block)).strip() for row in rows[:2] for block in blocks
        )[:60]
        for blocks in options
    }
