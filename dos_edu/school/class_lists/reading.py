"""Reading a class list as a school saves it. Only the header and hidden rows go unseen."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.game.rules import require_whole_number
from dos_edu.i18n import N_, _, ngettext
from dos_edu.school.class_lists import words
from dos_edu.school.class_lists.columns import Blocks, find_header, name_columns, unknown_header
from dos_edu.school.class_lists.rows import MAX_NAMES, ListRow, Unclear, text_rows
from dos_edu.school.class_lists.text import split_lines
from dos_edu.school.class_lists.xlsx import Workbook, is_workbook, open_workbook
from dos_edu.school.decoding import LEGACY, decode, detect

MAX_BYTES = 1_000_000
MAX_NAME = 80
_SHEETS = 5  # How many are searched for names.
_UNLIKE = N_("This line is unlike the others.")
_USERNAME = N_("This may be a username.")


class ListLine(NamedTuple):
    """A name, or text that was left out. `doubt` is a message to translate."""

    number: int
    text: str
    kept: bool = True
    doubt: str = ""


class ClassList(NamedTuple):
    """A class list as it was read. `unclear` holds the other ways to read the file."""

    lines: list[ListLine]
    unclear: list[Unclear]
    notes: list[str]
    encoding: str | None = None  # A workbook and pasted text have none.

    @property
    def names(self) -> list[str]:
        return [line.text for line in self.lines if line.kept]


def read_class_list(
    source: bytes | str,
    *,
    encoding: str | None = None,
    column: str | None = None,
    skip: int | None = None,
    sheet: str | None = None,
) -> ClassList:
    """`column` is numbers or headers, like "2,1". `skip` is how many lines precede the list."""
    if len(source) > MAX_BYTES:
        raise DosError(_("A class list can be at most 1 MB. Keep only the names."))
    if skip is not None:
        skip = require_whole_number("skip", skip, 0)
    if isinstance(source, bytes) and is_workbook(source):
        found = _read_workbook(source, sheet, column, skip)
    elif sheet:
        raise DosError(_("Only an Excel workbook has sheets. Leave out --sheet."))
    elif isinstance(source, str):
        found = _read_table(text_rows(source, skip or 0), column, skip)
    else:
        used = encoding or detect(source)
        letters = not encoding and used in LEGACY and _other_encodings(source, used)
        found = _read_table(text_rows(decode(source, used), skip or 0), column, skip)
        unclear = [letters, *found.unclear] if letters else found.unclear
        found = found._replace(unclear=unclear, encoding=used)
    if not found.lines:
        raise DosError(" ".join([str(no_names()), *found.notes]))
    if len(found.names) > MAX_NAMES:
        message = _("The list has {count} names, and the limit is {limit}. Split it.")
        raise DosError(message.format(count=len(found.names), limit=MAX_NAMES))
    return found


def _read_table(rows: list[ListRow], column: str | None, skip: int | None) -> ClassList:
    lines, unclear = _read_rows(rows, column, may_have_title=skip is None)
    return ClassList(lines, [unclear] if unclear else [], [])


def _read_workbook(
    content: bytes, sheet: str | None, column: str | None, skip: int | None
) -> ClassList:
    """Unless `sheet` is given, it is the first with a sure name, starting from the open one."""
    with open_workbook(content) as book:
        titles = book.titles
        if sheet and sheet not in titles:
            why = _("The workbook has no list on a sheet “{sheet}”.").format(sheet=sheet[:40])
            raise DosError(_other_sheets(why, titles).as_options())
        if not titles:
            raise no_names()
        title = sheet or max(titles[:_SHEETS], key=partial(_promise, book, skip))
        rows, hidden = book.rows(title, skip or 0)
    found = _read_table(rows, column, skip)
    if hidden:
        note = ngettext(
            "{count} row is hidden in Excel, and was left out.",
            "{count} rows are hidden in Excel, and were left out.",
            hidden,
        )
        found.notes.append(note.format(count=hidden))
    if len(titles) > 1:
        found.notes.insert(0, _("Only the sheet “{sheet}” was read.").format(sheet=title))
        if not sheet:
            why = _("If the names are on another sheet, choose it.")
            found.unclear.insert(0, _other_sheets(why, [title, *titles]))
    return found


def _promise(book: Workbook, skip: int | None, title: str) -> int:
    """A sheet with a sure name, or that was filtered, beats one with only doubtful names."""
    try:
        rows, hidden = book.rows(title, skip or 0)
    except DosError:  # It is too long, which the teacher hears if no other sheet has names.
        return 1
    kept = [line for line in _read_table(rows, None, skip).lines if line.kept]
    return 2 if hidden or any(not line.doubt for line in kept) else int(bool(kept))


def _other_sheets(why: str, titles: list[str]) -> Unclear:
    return Unclear(why, "sheet", {title: title for title in titles}, is_likely=True)


def _other_encodings(content: bytes, detected: str) -> Unclear | None:
    """A few names are little to go by, so the teacher sees a sample of each possible reading."""
    samples = {}
    for encoding in dict.fromkeys([detected, *LEGACY]):
        with suppress(DosError):
            lines = decode(content, encoding).splitlines()
            samples[encoding] = " / ".join([line for line in lines if not line.isascii()][:3])[:60]
    why = _("If the names look wrong, choose the spelling that is right.")
    return Unclear(why, "encoding", samples, is_likely=True) if len(samples) > 1 else None


def no_names() -> DosError:
    return DosError(_("There are no names in the list. Write one name on each line."))


def marks(lines: Sequence[ListLine]) -> list[str]:
    """What to tell the teacher about each line, or ""."""
    keys = ["".join(unicodedata.normalize("NFKC", line.text).casefold().split()) for line in lines]
    times = Counter(key for key, line in zip(keys, lines, strict=True) if line.kept)

    def mark(line: ListLine, key: str) -> str:
        if not line.kept:
            return _("Left out.")
        if times[key] > 1:
            return _("This name is in the list more than once.")
        return line.doubt and _(line.doubt)

    return list(map(mark, lines, keys))


def _read_rows(
    rows: list[ListRow], column: str | None, *, may_have_title: bool
) -> tuple[list[ListLine], Unclear | None]:
    known = find_header(rows, column)
    header = known or (unknown_header(rows) if may_have_title else None)
    if known and not words.is_also_a_name(known.text):
        rows = [row for row in rows if row.filled != known.filled]
    body = [row for row in rows if not header or row.line > header.line]
    while may_have_title and not header and len(body) > 1 and _is_title(body):
        body = body[1:]
    if not body:
        return [_left_out(row) for row in rows], None
    blocks, unclear = [[0]], None
    if not column and all(len(row.cells) == 1 for row in body):
        has_header = any(words.is_header_text(row.text) for row in rows[:20])
        lines = _plain_lines(body, under_header=has_header)
    else:
        blocks, unclear = name_columns(header, body, column)
        lines = _table_lines(body, header, blocks)
    labels = [header.at(place) for block in blocks for place in block] if header else []
    lines = _with_usernames_marked(lines, labels)
    if may_have_title and not header and lines[0].kept and _stands_apart(body):
        lines[0] = lines[0]._replace(doubt=_UNLIKE)
    return [*map(_left_out, rows[: len(rows) - len(body)]), *_without_readings(lines)], unclear


def _with_usernames_marked(lines: list[ListLine], labels: list[str]) -> list[ListLine]:
    """One name without its capital is a slip of the finger, but a column of them is not."""
    alike = [words.is_like_username(line.text) for line in lines if line.kept]
    is_labeled = any(map(words.is_username_header, labels))
    if not is_labeled and 2 * sum(alike) <= len(alike):
        return lines
    return [
        line._replace(doubt=_USERNAME) if is_labeled or words.is_like_username(line.text) else line
        for line in lines
    ]


def _without_readings(lines: list[ListLine]) -> list[ListLine]:
    """A Japanese list may give each name in kana too, on a line of its own."""
    kana = [words.is_kana(line.text) for line in lines if line.kept]
    if len(kana) < 8 or any(this == that for this, that in pairwise(kana)):
        return lines
    return [line._replace(kept=line.kept and not words.is_kana(line.text)) for line in lines]


def _is_title(rows: list[ListRow]) -> bool:
    top = rows[0]
    above_table = all(len(row.filled) > 1 for row in rows[1:4])
    return len(top.filled) == 1 and (words.has_title_word(top.text) or above_table)


def _stands_apart(rows: list[ListRow]) -> bool:
    """Whether the only blank line near the top comes after the first row."""
    return len(rows) > 2 and rows[1].line - rows[0].line > 1 == rows[2].line - rows[1].line


def _left_out(row: ListRow) -> ListLine:
    return ListLine(row.line, row.text[:MAX_NAME], kept=False)


def _line(row: ListRow, name: str, *, is_unlike: bool) -> ListLine:
    if len(name) > MAX_NAME or words.is_remark(name):
        return (
            ListLine(row.line, name[:MAX_NAME], False) if words.is_wordy(name) else _left_out(row)
        )
    return ListLine(row.line, name, doubt=words.doubt_about(name) or (_UNLIKE if is_unlike else ""))


def _plain_lines(rows: list[ListRow], *, under_header: bool) -> list[ListLine]:
    def is_name(row: ListRow) -> bool:
        return not (words.is_remark(row.text) or words.is_header_text(row.text))

    named = list(filter(is_name, rows))
    names = split_lines([row.text for row in named], under_header=under_header)
    numbered = [words.without_numbering(row.text) != row.text for row in named]
    is_numbered = 2 * sum(numbered) > len(named)
    placed = [(0, _left_out(row)) for row in rows if not is_name(row)]
    for row, found, has_number in zip(named, names, numbered, strict=True):
        is_unlike = is_numbered and not has_number
        placed += enumerate(_line(row, name, is_unlike=is_unlike) for name in found)
    return [line for _block, line in sorted(placed, key=lambda at: (at[0], at[1].number))]


def _table_lines(rows: list[ListRow], header: ListRow | None, blocks: Blocks) -> list[ListLine]:
    # Totals and footers lack the number, address or name part that nearly every pupil has.
    usual = [
        column
        for column in range(blocks[0][-1] + (2 if len(blocks) == 1 else 1))
        if 3 * sum(bool(row.at(column)) for row in rows) >= 2 * len(rows)
        and (column in blocks[0] or any(re.search(r"\d|@", row.at(column)) for row in rows))
        and not (header and words.header_role(header.at(column)) == "middle")
    ]
    # Text to the right of the header may be a name that slid out of its column.
    labeled = [column for column, label in enumerate(header.cells) if label] if header else []
    width = max(labeled + blocks[-1]) + 1
    lines = []
    for block in blocks:
        for row in rows:
            if name := _name(row, block, header):
                is_wide = header is not None and any(row.cells[width:])
                is_unlike = is_wide or (block is blocks[0] and not all(map(row.at, usual)))
                lines.append(_line(row, name, is_unlike=is_unlike))
            elif block is blocks[0] and not any(_name(row, other, header) for other in blocks):
                lines.append(_left_out(row))
    return lines


def _name(row: ListRow, columns: list[int], header: ListRow | None) -> str:
    parts = [_part(row, column, header) for column in columns]
    parts = [words.without_numbering(part) for part in parts if part]
    by_role = header and [words.header_role(header.at(c)) for c in (columns[0], columns[-1])]
    if by_role in (["first", "last"], ["full", "last"]) and all(map(words.is_japanese, parts)):
        parts.reverse()  # The family name comes first.
    return " ".join(parts).strip()


def _part(row: ListRow, column: int, header: ListRow | None) -> str:
    """A preferred name is often filled in only where it differs from the legal one."""
    if row.at(column) or not header or not (role := words.header_role(header.at(column))):
        return row.at(column)
    if header.cells.count(header.at(column)) > 1:
        return ""
    twins = (c for c, label in enumerate(header.cells) if words.header_role(label) == role)
    return next(filter(None, map(row.at, twins)), "") if role != "other" else ""
