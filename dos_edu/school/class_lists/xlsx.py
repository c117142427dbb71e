"""The sheets of an Excel workbook, and the rows that can be seen on them."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.school.class_lists.rows import MAX_COLUMNS, ListRow, check_length, tidy

MAX_UNPACKED = 10_000_000
_LAST_ROW = 2**20  # Excel's own limit.
_TOP = 100  # A sheet with nothing in this many rows counts as empty.


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04") and b"xl/workbook" in content


class Workbook:
    """An open workbook. `titles` are its sheets in use, the one that it was saved on first."""

    def __init__(self, book: Any) -> None:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        visible.sort(key=lambda sheet: sheet is not book.active)
        self._book = book
        self.titles = [sheet.title for sheet in visible if any(_filled_rows(sheet, _TOP))]

    def rows(self, title: str, skip: int) -> tuple[list[ListRow], int]:
        """The rows that Excel shows, and how many it hides."""
        sheet = self._book[title]
        hidden_lines, shown, hidden = _hidden_lines(sheet), [], 0
        for row in _filled_rows(sheet, _LAST_ROW):
            if row.line in hidden_lines:
                hidden += 1
            elif row.line > skip:
                shown.append(row)
                check_length(len(shown))
        return shown, hidden


@contextmanager
def open_workbook(content: bytes) -> Iterator[Workbook]:
    import openpyxl  # Slow to load, and on the static site a download.

    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise DosError(_("The workbook unpacks to over 10 MB. Keep only the names."))
        with warnings.catch_warnings(action="ignore"):  # About styles and other parts not needed.
            book = openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=True)
            with closing(book):
                yield Workbook(book)
    except DosError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise DosError(_("The workbook is damaged. Save it again, or paste the names.")) from None


def _filled_rows(sheet: Any, last: int) -> Iterator[ListRow]:
    # With bounds given, the size that the sheet claims is ignored. Some exports get it wrong.
    cells = sheet.iter_rows(max_row=last, max_col=MAX_COLUMNS, values_only=True)
    for line, values in enumerate(cells, 1):
        if any(values):
            width = max(place for place, value in enumerate(values, 1) if value is not None)
            texts = ["" if value is None else tidy(str(value)) for value in values[:width]]
            if any(texts):
                yield ListRow(line, texts)


def _hidden_lines(sheet: Any) -> set[int]:
    """openpyxl tells this only of a workbook that it has loaded whole, which has no bound."""
    hidden, line = set(), 0
    with sheet._get_source() as source:
        for _event, element in iterparse(source):
            if element.tag.endswith("}row"):
                line = int(element.get("r", line + 1))
                if element.get("hidden") in ("1", "true"):
                    hidden.add(line)
                element.clear()
    return hidden
