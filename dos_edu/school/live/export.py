"""A live class as a report, and as a zip to keep."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from dos_edu.i18n import _
from dos_edu.school.live.database import ClassRow
from dos_edu.school.live.room import Room
from dos_edu.school.results.as_csv import report_csv
from dos_edu.school.results.as_html import report_page
from dos_edu.school.results.hand_ins import HandIns
from dos_edu.ui.desk import Desk


def class_name(row: ClassRow) -> str:
    return row.name or _("My class")


def progress_files(room: Room) -> dict[str, str]:
    return {pupil.progress.file_name: pupil.progress.to_json() for pupil in room.pupils}


def hand_ins(room: Room) -> HandIns:
    handed_in = HandIns()
    handed_in.title, handed_in.is_live = class_name(room.row), True
    for pupil in room.pupils:
        handed_in.add_pupil(pupil.progress)
    return handed_in


def export(desk: Desk, room: Room) -> None:
    files = {f"progress/{name}": text for name, text in progress_files(room).items()}
    if handed_in := files and hand_ins(room):
        files["class-results.html"] = report_page(handed_in)
        files["class-results.csv"] = report_csv(handed_in)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    safe_name = re.sub(r"\W+", "-", class_name(room.row))
    desk.download(f"dos-{safe_name}.zip", packed.getvalue(), "application/zip")
