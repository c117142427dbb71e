"""The rows of an Excel workbook."""

import warnings
from contextlib import closing
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.school.class_lists.rows import MAX_COLUMNS, ListRow, check_length, tidy

MAX_UNPACKED = 10_000_000
_SHEETS = 5  # How many are searched for one that is not empty.
_LAST_ROW = 2**20  # Excel's own limit.


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04") and b"xl/workbook" in content


def workbook_rows(content: bytes, skip: int) -> tuple[list[ListRow], list[str]]:
    """The sheet that was open when the file was saved, or else the first with anything on it.

    With its rows comes a note, if there are other sheets.
    """
    import openpyxl  # Slow to load, and on the static site a download.

    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise DosError(_("The workbook unpacks to over 10 MB. Keep only the names."))
        with warnings.catch_warnings(action="ignore"):  # About styles and other parts not needed.
            book = openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=True)
            with closing(book):
                sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
                for sheet in sorted(sheets, key=lambda sheet: sheet is not book.active)[:_SHEETS]:
                    if rows := _rows(sheet, skip):
                        note = _("Only the sheet “{sheet}” was read.").format(sheet=sheet.title)
                        return rows, [note] if len(sheets) > 1 else []
    except DosError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise DosError(_("The workbook is damaged. Save it again, or paste the names.")) from None
    return [], []


def _rows(sheet: Any, skip: int) -> list[ListRow]:
    rows: list[ListRow] = []
    # With bounds given, the size that the sheet claims is ignored. Some exports get it wrong.
    cells = sheet.iter_rows(max_row=_LAST_ROW, max_col=MAX_COLUMNS, values_only=True)
    for line, values in enumerate(cells, 1):
        if line > skip and any(values):
            width = max(place for place, value in enumerate(values, 1) if value is not None)
            row = ListRow(
                line, ["" if value is None else tidy(str(value)) for value in values[:width]]
            )
            if row.filled:
                rows.append(row)
            check_length(len(rows))
    return rows
