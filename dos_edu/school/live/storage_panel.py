"""What the board says about the disk: its warnings, and the panel for backups."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from dos_edu.art.markup import Child, Html, tag
from dos_edu.i18n import _
from dos_edu.school.live.database import Database
from dos_edu.school.live.database_file import DamageError
from dos_edu.school.live.database_writer import RESERVE, free_space
from dos_edu.school.live.mending import MENDED
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.room import Room
from dos_edu.school.results.period import written_day
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk

LITTLE_ROOM = 50_000_000


def storage_warnings(room: Room) -> Child:
    mended = [pupil for pupil in room.roster.everyone if MENDED in pupil.profiles.records]
    return [_disk_warning(room.database), *map(_mended_warning, mended)]


def _disk_warning(database: Database) -> Child:
    problem, free = database.copies.problem, LITTLE_ROOM
    if isinstance(problem, DamageError):
        text = _(
            "Press Ctrl-C in the terminal, and start the command again. "
            "It offers a good copy, with all the work so far."
        )
        return _warning("disk", _("The file with the classes is damaged."), text)
    with suppress(OSError):  # The folder is gone, which the next answer will show.
        free = free_space(database.path)
    advice = _(
        "Delete some files on this computer. All earlier work is kept, and you can export it."
    )
    if free < RESERVE:
        return _warning("disk", _("The disk is full, so no answer can be saved."), advice)
    if refusal := database.refusal:
        title = _("At {time}, something could not be saved ({reason}).")
        text = _(
            "Check that the disk has room. All earlier work is kept, and you can export it. "
            "A pupil whose answer was not saved gets the question again."
        )
        seen = ui.button("refusal-seen", _("OK"), partial(setattr, database, "refusal", None))
        title = title.format(time=f"{refusal.time:%H:%M}", reason=refusal.reason)
        return _warning("disk", title, text, seen)
    if free < LITTLE_ROOM:
        return _warning("disk", _("The disk is almost full."), advice)
    title = _("Today's copy of the classes was not made.")
    return _warning("disk", title, str(problem)) if problem else None


def _mended_warning(pupil: Pupil) -> Html:
    def forget() -> None:
        pupil.profiles.store.change(lambda records: records.pop(MENDED))
        pupil.save()

    text = _("All that could be read is kept, but some of the work may be missing.")
    if (copied := pupil.profiles.records[MENDED]).isdecimal():
        text = _("It was mended from the copy of {time}. Some later answers may be missing.")
        text = text.format(time=_written(int(copied)))
    title = _("The record of {name} was damaged.").format(name=pupil.name)
    key = f"mended-{pupil.row.id}"
    return _warning(key, title, text, ui.button(f"seen-{key}", _("OK"), forget))


def _warning(key: str, title: str, text: str, button: Child = None) -> Html:
    words = tag("div", tag("b", title), tag("p", text))
    sign = tag("span.sign", "!", aria_hidden=True)
    return tag("div.storage-warning", sign, words, button, role="alert", data_key=key)


def _written(seconds: float) -> str:
    time = datetime.fromtimestamp(seconds)
    return f"{written_day(time.date())} {time:%H:%M}"


def backup_panel(desk: Desk, database: Database) -> Html:
    def save() -> None:
        name = f"classes-{datetime.now():%Y-%m-%d}.sqlite"
        desk.download(name, database.backup(), "application/vnd.sqlite3")

    latest = None
    with suppress(OSError, IndexError):
        made = _written(database.copies.days()[0].stat().st_mtime)
        latest = _("The latest copy is from {time}.").format(time=made)
    kept = _("Copies of all your classes are made automatically, in this folder:")
    return tag(
        "div.panel.backups",
        tag("h2", _("Backups")),
        tag("p", kept, tag("code", str(database.copies.folder)), latest),
        ui.row(ui.button("save-backup", _("Save a backup"), save, icon="download", once=True)),
        tag("p.note", _("Keep a backup somewhere else too, in case this computer is lost.")),
    )
