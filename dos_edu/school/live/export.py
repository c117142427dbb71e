"""A live class as a report, and as a zip to keep."""

from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from dos_edu.errors import DosError
from dos_edu.i18n import _, language
from dos_edu.learner.progress import name_key
from dos_edu.school.file_names import saved_name
from dos_edu.school.live.database import ClassRow, Database
from dos_edu.school.live.mending import MENDED, open_records
from dos_edu.school.live.room import Room
from dos_edu.school.results.as_csv import answers_csv, report_csv
from dos_edu.school.results.as_html import report_page
from dos_edu.school.results.hand_ins import LEFT, PRESENT, HandIns
from dos_edu.ui.desk import Desk


def class_name(row: ClassRow) -> str:
    return row.name or _("My class")


def hand_ins(room: Room) -> HandIns:
    handed_in = HandIns()
    handed_in.title, handed_in.is_live = class_name(room.row), True
    for pupil in room.roster.everyone:
        handed_in.add_pupil(pupil.progress, has_left=pupil.row.has_left)
    return handed_in


def add_stored_class(handed_in: HandIns, folder: Path, name: str | None) -> list[str]:
    """Read a class from a classes folder, and give the names whose records were damaged."""
    damaged = []
    with closing(Database(folder, read_only=True)) as database:
        row = _class_called(database.classes(), name)
        handed_in.title = class_name(row)
        for pupil in database.pupils(row.id):
            store, profiles = open_records(database, pupil.id)
            handed_in.add_pupil(profiles.progress, has_left=pupil.has_left)
            if MENDED in store.records:
                damaged.append(profiles.progress.name)
    return damaged


def _class_called(classes: list[ClassRow], name: str | None) -> ClassRow:
    """The only class needs no name."""

    def on_board(row: ClassRow) -> str:
        with language(row.lang or "en"):
            return class_name(row)

    found = [row for row in classes if name is None or name_key(on_board(row)) == name_key(name)]
    if len(found) == 1:
        return found[0]
    if name is None:
        text = _("Choose a class with --class. The classes are: {classes}.")
    elif found:
        text = _("Several classes are called {name}. Rename one of them on the board.")
    else:
        text = _("There is no class called {name}. The classes are: {classes}.")
    raise DosError(text.format(name=name, classes=_(", ").join(map(on_board, classes))))


def export(desk: Desk, room: Room) -> None:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for pupil in room.roster.everyone:
            folder = LEFT if pupil.row.has_left else PRESENT
            for file_name, text in pupil.progress.files().items():
                archive.writestr(f"{folder}/{file_name}", text)
        if room.roster.everyone:
            handed_in = hand_ins(room)
            archive.writestr("class-results.html", report_page(handed_in))
            handed_in.is_live = False  # So that the File column names the files in this zip.
            archive.writestr("class-results.csv", report_csv(handed_in))
            archive.writestr("class-answers.csv", answers_csv(handed_in))
    name = saved_name(class_name(room.row), "dos.zip")
    desk.download(name, packed.getvalue(), "application/zip")
