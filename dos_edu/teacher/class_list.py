"""Reading a class list as a school saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.game.rules import require_whole_number
from dos_edu.i18n import _
from dos_edu.teacher.decoding import UnclearError, decode
from dos_edu.teacher.sheets import MAX_SHEETS

_HEADERS = {
    "full": """name names fullname student students studentname studentsname pupil pupils pupilname
        pupilsname child childname childsname learner learnername displayname lastnamefirstname
        navn namn fulltnavn elev elever elevar elevnavn elevensnavn navnpåelev etternavnfornavn
        氏名 名前 お名前 なまえ おなまえ 姓名 生徒 生徒名 生徒氏名 児童 児童名 児童氏名 学生氏名""",
    "first": """first firstname firstnames givenname givennames forename studentfirstname
        pupilfirstname legalfirstname fornavn fornamn førenamn 名 下の名前 氏名名""",
    "middle": "middle middlename middlenames mellomnavn mellomnamn ミドルネーム",
    "last": """last lastname surname familyname studentlastname pupillastname legallastname
        etternavn etternamn slektsnavn 姓 氏 名字 苗字 みょうじ 氏名姓""",
    "other": """id no nr number studentid class grade year group age email gender birthday dob
        nickname username nummer klasse trinn gruppe alder epost kjønn fødselsdato brukernavn
        番号 出席番号 学年 組 クラス 性別 生年月日 ふりがな フリガナ よみがな""",
}
_ROLES = {word: role for role, words in _HEADERS.items() for word in words.split()}
_TITLE = re.compile(
    r"\b(class|classlist|list|roster|register|grade|year|group|room|school|teacher|students|pupils"
    r"|total|exported|printed|klasse\w*liste|klasse|\w*liste|trinn|gruppe|\w*skole|lærer|elever"
    r"|antall|totalt|sum)\b|名簿|一覧|学校|学級|クラス|担任|合計|年.{1,4}組|[\d年]\s*組|ねん.*くみ",
    re.IGNORECASE,
)
_GENDERS = re.compile("[a-z]|male|female|boy|girl|gutt|jente|[男女][子性]?", re.IGNORECASE)


def header_role(cell: str) -> str | None:
    """Whether a header stands over "full", "first", "middle" or "last" names, or "other" facts."""
    plain = re.sub(r"\((s|漢字)\)", "", unicodedata.normalize("NFKC", cell).casefold())
    return _ROLES.get(re.sub(r"[\W_]", "", plain))


def has_title_word(text: str) -> bool:
    return _TITLE.search(text) is not None


def is_gender(cell: str) -> bool:
    return _GENDERS.fullmatch(cell) is not None


def is_wordy(cell: str) -> bool:
    """Letters without the digits and signs of an id, a date or an address."""
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@:=]", cell)


def is_japanese(text: str) -> bool:
    return re.search("[ぁ-ヿ㐀-鿿豈-﫿ｦ-ﾟ]", text) is not None


MAX_BYTES = 1_000_000
MAX_NAME = 80
_MAX_COLUMNS = 200
_TOP = 10  # How far down a header is looked for.
_BULLET = re.compile(r"^(\d+[.)．、]\s*|[-*•]\s+|・)(?=[^\W\d])")


class ClassList(NamedTuple):
    """`notes` say what was left out or put together, for the teacher to check."""

    names: list[str]
    notes: list[str]


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_class_list(
    source: bytes | str,
    *,
    encoding: str | None = None,
    column: str | None = None,
    skip: int | None = None,
) -> ClassList:
    """`column` is numbers or headers, like "2,1". `skip` is how many lines precede the list."""
    if len(source) > MAX_BYTES:
        raise DosError(_("A class list can be at most 1 MB. Keep only the names."))
    if skip is not None:
        skip = require_whole_number("skip", skip, 0)
    everything = _rows(source if isinstance(source, str) else decode(source, encoding), skip or 0)
    header, rows = _split_header(everything, column)
    if header is None and skip is None:
        header, rows = _split_title(rows)
    rows = [row for row in rows if not (header and row.cells == header.cells)]
    rows = [row for row in rows if skip is not None or not _is_remark(row)]
    if not rows:
        raise DosError(_("There are no names in the list. Write one name on each line."))
    notes: list[str] = []
    if column:
        columns = _chosen_columns(column, header, rows)
    elif not (columns := _named_columns(header, rows) if header else []):
        columns = _wordy_columns(rows)
        if len(columns) > 1:
            notes.append(_("Two columns were read as the two parts of each name."))
    names = {row.line: name for row in rows if (name := _name(row, columns, header))}
    if not names:
        raise DosError(_("There are no names in the list. Write one name on each line."))
    if len(names) > MAX_SHEETS:
        message = _("The list has {count} names, and the limit is {limit}. Split it.")
        raise DosError(message.format(count=len(names), limit=MAX_SHEETS))
    left_out = _("Line {line} was not read as a name: {text}")
    notes += [
        left_out.format(line=row.line, text=row.text[:MAX_NAME])
        for row in everything
        if row.line not in names and row is not header
    ]
    return ClassList(list(names.values()), notes)


def _rows(text: str, skip: int) -> list[Row]:
    text = re.sub("[\ufeff\u200b\x1a]", "", unicodedata.normalize("NFC", text))
    if damage := re.search("[\ufffd\x00]|Ã[\x80-\xbf…†˜]", text):
        message = _("Line {line} has damaged letters. Correct them and save the list again.")
        raise DosError(message.format(line=len(text[: damage.end()].splitlines())))
    if re.match(r"\s*(<[!?a-zA-Z]|[\[{]\s*[\"{])", text):
        raise DosError(_("This is a spreadsheet or a document. Save it as CSV or as plain text."))
    lines = ["" if n < skip else line for n, line in enumerate(text.splitlines())]
    if lines and re.fullmatch("sep=.", lines[0]):  # Excel's own hint.
        lines[0] = ""
    unquoted = [re.sub('"[^"]*"', "x", line).strip() for line in lines]
    # A tab or semicolon wins a tie, for the comma in "Lovelace, Ada;3B" is part of the name.
    delimiter = max("\t;|,", key=lambda mark: sum(mark in line for line in unquoted))
    if not any(delimiter in line for line in unquoted):
        delimiter = next((mark for mark in "\t;" if mark in text), ",")
    padded = (re.sub(f'" +(?={re.escape(delimiter)}|$)', '"', line) for line in lines)
    reader = csv.reader(
        io.StringIO("\n".join(padded)), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    rows, line = [], 1
    try:
        for cells in reader:
            row = Row(line, [re.sub(r"[^\S\u3000]+", " ", cell).strip() for cell in cells])
            if any(row.cells[_MAX_COLUMNS:]):
                raise DosError(_("The list has too many columns. Keep only the names."))
            if row.filled:
                rows.append(Row(line, row.cells[:_MAX_COLUMNS]))
            line = reader.line_num + 1
    except csv.Error:
        message = _("Line {line} cannot be read. Check its length and its quotation marks.")
        raise DosError(message.format(line=line)) from None
    if delimiter == "," and _commas_are_in_names(rows):
        return [Row(row.line, [row.text]) for row in rows]
    return rows


def _commas_are_in_names(rows: list[Row]) -> bool:
    """As in "Lovelace, Ada" under a lone "Name", or one "King, Jr." among plain names."""
    headers = [row for row in rows[:_TOP] if _is_header(row)]
    if not all(is_wordy(row.text) for row in rows[1:] if len(row.filled) > 1):
        return False
    if headers:
        return len(headers[-1].cells) == 1 and all(len(row.cells) <= 2 for row in rows[1:])
    return 2 * sum(len(row.cells) > 1 for row in rows) < len(rows)


def _is_header(row: Row) -> bool:
    """One known word is not enough beside a name: there are pupils called Child and Last."""
    roles = [header_role(cell) for cell in row.filled]
    known = [role for role in roles if role]
    if len(roles) == 1:
        return roles != ["other"] and bool(known)
    surname = any(cell.casefold() in ("child", "last", "first") for cell in row.cells)
    facts = any(cell[0].isdigit() for cell in row.filled)
    return len(known) > 1 or (bool(known) and known != ["other"] and not surname and not facts)


def _split_header(rows: list[Row], column: str | None) -> tuple[Row | None, list[Row]]:
    asked = {part.strip().casefold() for part in (column or "").split(",") if is_wordy(part)}
    found = [
        place
        for place, row in enumerate(rows[:_TOP])
        if _is_header(row) or asked & {cell.casefold() for cell in row.cells}
    ]
    if not found:
        return None, rows
    place = max(found, key=lambda place: len(rows[place].filled))  # "Pupils" may be a title.
    header = rows[place]
    for row in rows[place + 1 :]:
        if any(row.cells[len(header.cells) :]) and not column and not _is_remark(row):
            message = _("Line {line} has more columns than the header. Correct one of them.")
            raise DosError(message.format(line=row.line))
    return header, rows[place + 1 :]


def _is_remark(row: Row) -> bool:
    """A title or a total, such as "Class 3B" or "Total;28", wherever it stands."""
    first, *rest = row.filled
    if (first.startswith("#") and not rest) or not any(map(str.isalnum, row.text)):
        return True
    if re.fullmatch("(total|totalt|sum|antall|合計):?", first, re.IGNORECASE):
        return not is_wordy(row.text)
    return not rest and has_title_word(first) and not is_wordy(first)


def _split_title(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """Where no header is known: drop the titles, and find a header by how it differs."""
    while len(rows) > 1 and len(rows[0].filled) == 1 and has_title_word(rows[0].text):
        rows = rows[1:]
    body = [row for row in rows[1:] if not _is_remark(row)]
    if not body or _is_remark(top := rows[0]):
        return None, rows
    if len(top.filled) > 1 and any(
        is_wordy(cell) and all(re.search(r"[\d@]", row.at(column)) for row in body)
        for column, cell in enumerate(top.cells)
    ):
        return top, body
    gaps = [below.line - above.line > 1 for above, below in pairwise([top, *body])]
    if (
        (gaps[0] and len(gaps) > 1 and not any(gaps[1:]))
        or (len(top.filled) == 1 and all(len(row.filled) > 1 for row in body))
        or (not is_wordy(top.text) and all(is_wordy(row.text) for row in body[:3]))
    ):
        why = _("Is “{text}” on line {line} a title or a name?")
        choices = {str(top.line): _("A title"), str(top.line - 1): _("A name")}
        raise UnclearError(why.format(text=top.text[:MAX_NAME], line=top.line), "skip", choices)
    return None, rows


def _chosen_columns(choice: str, header: Row | None, rows: list[Row]) -> list[int]:
    labels = [cell.casefold() for cell in header.cells] if header else []
    numbers = [str(column + 1) for column in range(max(len(row.cells) for row in rows))]
    columns = []
    for part in (part.strip().casefold() for part in choice.split(",")):
        if part not in numbers and labels.count(part) != 1:
            why = _("“{column}” does not pick out one column of the list.")
            raise _which_column(why.format(column=part[:40]), rows)
        columns.append(numbers.index(part) if part in numbers else labels.index(part))
    return columns


def _named_columns(header: Row, rows: list[Row]) -> list[int]:
    roles = [header_role(cell) for cell in header.cells]
    if "last" in roles and "first" not in roles:  # "Name" beside "Surname", or 名前 beside 名字.
        roles = ["first" if role == "full" else role for role in roles]
    parts = ["first", "middle", "last"] if "first" in roles else ["full"]
    if (
        any(roles.count(part) > 1 for part in parts)
        or ("last" in roles) > ("first" in roles)
        or ({"full", "first"} <= set(roles) and "last" not in roles)
    ):
        raise _which_column(_("The header does not settle which columns hold the names."), rows)
    return [roles.index(part) for part in parts if part in roles]


def _wordy_columns(rows: list[Row]) -> list[int]:
    used = [c for c in range(max(len(r.cells) for r in rows)) if any(r.at(c) for r in rows)]
    if len(used) == 1:
        return used
    wordy = [
        column
        for column in used
        if 2 * sum(is_wordy(row.at(column)) for row in rows) >= len(rows)
        and not all(is_gender(row.at(column)) for row in rows)
    ]
    if len(wordy) == 1:
        return wordy
    if len(rows) == 1 and len(wordy) > 2:
        raise DosError(_("The names are all on one line. Write one name on each line."))
    if len(wordy) == 2 and len(rows) > 1 and all(_is_name_part(rows, c) for c in wordy):
        return wordy
    raise _which_column(_("No header says which columns hold the names. Choose them."), rows)


def _is_name_part(rows: list[Row], column: int) -> bool:
    """Mostly single words, and not the same few again and again, as a group or a town would be."""
    cells = [row.at(column) for row in rows]
    return 2 * sum(len(cell.split()) == 1 for cell in cells) > len(cells) < 2 * len(set(cells))


def _which_column(why: str, rows: list[Row]) -> UnclearError:
    width = max(len(row.cells) for row in rows)
    used = [column for column in range(width) if any(row.at(column) for row in rows)]
    wordy = [column for column in used if any(is_wordy(row.at(column)) for row in rows)]
    options: list[Sequence[int]] = [[column] for column in (wordy or used)[:8]]
    options += pairwise(wordy[:4])
    choices = {
        ",".join(str(column + 1) for column in columns): " / ".join(
            " ".join(map(row.at, columns)).strip() for row in rows[:2]
        )[:60]
        for columns in options
    }
    return UnclearError(why, "column", choices)


def _name(row: Row, columns: list[int], header: Row | None) -> str:
    parts = [row.at(column) for column in columns if row.at(column)]
    by_role = header and [header_role(header.at(c)) for c in (columns[0], columns[-1])]
    if by_role in (["first", "last"], ["full", "last"]) and all(map(is_japanese, parts)):
        parts.reverse()  # The family name comes first.
    name = _BULLET.sub("", " ".join(parts))
    if len(name) > MAX_NAME:
        message = _("The name on line {line} is over {limit} characters long. Shorten it.")
        raise DosError(message.format(line=row.line, limit=MAX_NAME))
    return name
