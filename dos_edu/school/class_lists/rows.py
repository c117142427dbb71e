"""From the text of a class list to rows of cells."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.school.class_lists.words import header_role, is_wordy

MAX_NAMES = 1000
MAX_LINES = 2 * MAX_NAMES  # Room for headers and footers.
MAX_COLUMNS = 200
_MAX_CELL = 200
_GAP = re.compile("(?<=[^ ,]) {3,}(?=[^ ,])")


class Unclear(NamedTuple):
    """A choice between readings of a list. `choices` describes each value of `option`."""

    why: str
    option: str
    choices: Mapping[str, str]
    is_likely: bool = False  # Whether the first is safe to go on with, given a warning.

    def as_options(self) -> str:
        options = (
            f'  --{self.option} "{value}"'
            if value == text
            else f"  --{self.option} {value:14}{text}"
            for value, text in self.choices.items()
        )
        return "\n".join([self.why, _("To choose, add one of these:"), *options])


class ListRow(NamedTuple):
    """A row of cells, with the number of the line on which it starts."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)[:_MAX_CELL]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def tidy(text: str) -> str:
    visible = re.sub("[\ufeff\u200b\u00ad\x00-\x08\x0e-\x1b]", "", text[:_MAX_CELL])
    return re.sub(r"[^\S\u3000]+", " ", unicodedata.normalize("NFC", visible)).strip()


def check_length(lines: int) -> None:
    if lines > MAX_LINES:
        message = _("The list has over {lines} lines, and the limit is {limit} names. Split it.")
        raise DosError(message.format(lines=MAX_LINES, limit=MAX_NAMES))


def text_rows(text: str, skip: int) -> list[ListRow]:
    text = text.lstrip("\ufeff")
    if re.match(r"\s*(<[!?a-zA-Z]|[\[{]\s*[\"{]|\{\\rtf|%PDF)", text):
        raise DosError(_("This kind of file cannot be read. Save it as .xlsx, CSV or plain text."))
    numbered = islice(enumerate(text.splitlines(), 1), min(skip, len(text)), None)
    filled = ((number, line) for number, line in numbered if line.strip(" \t,;|"))
    lines = dict(islice(filled, MAX_LINES + 1))
    check_length(len(lines))
    if re.fullmatch("sep=.", lines.get(1, "")):  # Excel's own hint.
        del lines[1]
    lines = _with_plain_marks(lines)
    delimiter = _delimiter(lines.values())
    try:
        rows = _parse(lines, delimiter)
    except csv.Error:  # A stray quotation mark must not swallow the lines below it.
        rows = [_row(number, line.split(delimiter)) for number, line in lines.items()]
    rows = [row for row in rows if row.filled]
    if len(rows) == 1 and _is_all_names(rows[0].filled):
        return [ListRow(rows[0].line, [name]) for name in rows[0].filled]
    if delimiter == "," and _commas_are_in_names(rows, lines):
        return [ListRow(row.line, [row.text]) for row in rows]
    return rows


def _with_plain_marks(lines: dict[int, str]) -> dict[int, str]:
    """Without the addresses of an email's "To" line, and with a mark between all columns."""
    lines = {number: re.sub(r"<[^<>@\s]+@[^<>\s]+>", "", line) for number, line in lines.items()}
    if len(lines) == 1:
        return {number: re.sub("[、，]", ",", line) for number, line in lines.items()}
    spaced = {number: _GAP.sub("\t", line) for number, line in lines.items()}
    is_spaced = 2 * sum(spaced[number] != line for number, line in lines.items()) > len(lines)
    return spaced if is_spaced and not re.search('[\t;|"]', "".join(lines.values())) else lines


def _delimiter(lines: Iterable[str]) -> str:
    unquoted = [re.sub('"[^"]*"', "x", line) for line in lines]
    # A tab or semicolon wins a tie, for the comma in "Lovelace, Ada;3B" is part of the name.
    counts = {mark: sum(mark in line.strip() for line in unquoted) for mark in "\t;|,"}
    if any(counts.values()):
        return max(counts, key=counts.__getitem__)
    return "\t" if any("\t" in line for line in unquoted) else ","


def _parse(lines: dict[int, str], delimiter: str) -> list[ListRow]:
    closing = re.compile(f'" +(?={re.escape(delimiter)}|$)')
    unpadded = (closing.sub('"', line) + "\n" for line in lines.values())
    reader = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True)
    numbers, rows, start = list(lines), [], 0
    for cells in reader:
        rows.append(_row(numbers[start], cells))
        start = reader.line_num
    return rows


def _row(line: int, cells: list[str]) -> ListRow:
    if any(cells[MAX_COLUMNS:]):
        raise DosError(_("The list has too many columns. Keep only the names."))
    return ListRow(line, [cell and tidy(cell) for cell in cells[:MAX_COLUMNS]])


def _is_all_names(cells: list[str]) -> bool:
    """As in a list that is all on one line. Two cells may be the parts of one name."""
    whole = len(cells) > 2 or all(len(cell.split()) > 1 for cell in cells)
    labels = sum(header_role(cell) is not None for cell in cells)
    return whole and all(map(is_wordy, cells)) and 2 * labels < len(cells)


def _commas_are_in_names(rows: list[ListRow], lines: dict[int, str]) -> bool:
    """As in "1. Lovelace, Ada", or one "King, Jr." among plain names."""
    split = [row for row in rows if len(row.filled) > 1]
    if any(all(map(header_role, row.filled)) for row in split[:10]):
        return False
    if any(header_role(row.cells[0]) for row in split[:1]):
        return False
    typed = sum(
        len(row.cells) == 2 and re.search(r"[^\W\d]\.?, +[^\W\d]", lines[row.line]) is not None
        for row in split
    )
    if 2 * typed > len(split):
        return True
    lone_header = any(len(row.cells) == 1 and header_role(row.text) == "full" for row in rows[:1])
    mostly_plain = 2 * sum(len(row.cells) > 1 for row in rows) < len(rows)
    return (lone_header or mostly_plain) and all(is_wordy(row.text) for row in split)
