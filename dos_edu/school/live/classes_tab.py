"""The board's tab for classes: their names and lists, and how to export or erase one."""

from collections.abc import Callable
from functools import partial

from dos_edu.activities.start import language_names
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _, ngettext
from dos_edu.learner.profiles import read_nickname
from dos_edu.learner.progress import MAX_NAME
from dos_edu.school.class_lists.view import NameList
from dos_edu.school.live.database import ClassRow
from dos_edu.school.live.export import class_name, export
from dos_edu.school.live.move_panel import pupil_buttons
from dos_edu.school.live.namesakes import Namesakes
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_panel import PupilPanel
from dos_edu.school.live.room import Room
from dos_edu.school.live.school import School
from dos_edu.school.live.storage_panel import backup_panel
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk


class ClassesTab:
    """The board's tab for managing classes and their lists of names."""

    def __init__(self, desk: Desk, school: School, when_listed: Callable[[], object]) -> None:
        self.desk, self.school, self._when_listed = desk, school, when_listed
        self.names, self.erasing = NameList(), ""
        self.panel = PupilPanel()
        self._asking: Namesakes | None = None
        self._outcome = ""

    def _enter(self, class_id: str) -> None:
        self.school.enter(next(r for r in self.school.database.classes() if r.id == class_id))

    def _add_class(self) -> None:
        name = _("Class {number}").format(number=len(self.school.database.classes()) + 1)
        self.school.enter(ClassRow(name=name, lang=self.school.room.lang))

    def _add_names(self) -> None:
        roster, names = self.school.room.roster, self.names.names
        before = len(roster.everyone)
        asked = roster.add_names(names)
        added = [pupil.name for pupil in roster.everyone[before:]]
        self.names, self._asking = NameList(), Namesakes(roster, asked)
        self._outcome = _outcome(added, known=len(names) - len(added) - len(asked))
        if len(added) == len(names):
            self._outcome = ""
            self._when_listed()

    def render(self) -> Html:
        room = self.school.room
        if self.erasing == room.row.id:
            return self._erasing(room)
        classes = {row.id: class_name(row) for row in self.school.database.classes()}
        settings = tag(
            "div.panel",
            tag("h2", _("The class in the room")),
            ui.row(
                ui.choice("class", _("The class in the room"), classes, room.row.id, self._enter),
                ui.button("add-class", _("New class"), self._add_class, icon="person"),
            ),
            ui.form(
                f"name-{room.row.id}",
                lambda typed: room.update(name=read_nickname(typed["class"])),
                ui.field("class", _("Name of the class"), class_name(room.row), maxlength=MAX_NAME),
                ui.submit(_("OK")),
            ),
            ui.captioned(
                _("Language"),
                ui.choice("language", _("Language"), language_names(), room.lang, room.speak),
            ),
            ui.row(
                ui.button(
                    "export",
                    _("Export the class"),
                    partial(export, self.desk, room),
                    icon="download",
                    once=True,
                ),
                ui.button(
                    "erase-class",
                    _("Erase the class"),
                    partial(setattr, self, "erasing", room.row.id),
                    icon="none",
                ),
            ),
            tag("p.note", _("The export is a zip with the report and each pupil's progress file.")),
        )
        columns = (
            tag("div", self._listing(room), self._pupils(room)),
            tag("div", settings, backup_panel(self.desk, self.school.database)),
        )
        return join(tag("div.classes", columns), self.panel.render(room))

    def _listing(self, room: Room) -> Html:
        asking = self._asking if self._asking and self._asking.roster is room.roster else None
        said = self._outcome if asking else ""
        outcome = said and tag("p.outcome", said, data_announce=True)
        if asking and asking.open:
            return join(asking.render(), outcome)
        add = self._add_names if self.names.names else None
        return tag(
            "div.panel",
            tag("h2", _("Add pupils")),
            not add and outcome,
            tag("p.note", _("Every tablet shows these names, so first names are enough.")),
            self.names.render(),
            ui.button("add-names", _("Add these names"), add, "btn.primary", icon="check"),
        )

    def _pupils(self, room: Room) -> Child:
        def opening(pupils: list[Pupil]) -> Html:
            return pupil_buttons("pupil", pupils, lambda pupil: self.panel.choose(pupil.row.id))

        count, leavers = len(room.pupils), [p for p in room.roster.everyone if p.row.has_left]
        heading = ngettext("{count} pupil", "{count} pupils", count).format(count=count)
        return bool(room.roster.everyone) and tag(
            "div.panel",
            tag("h2", heading),
            tag(
                "p.note", _("Choose a pupil to rename them, move work, or say that they have left.")
            ),
            opening(room.pupils),
            bool(leavers) and (tag("h2", _("Pupils who have left")), opening(leavers)),
        )

    def _erasing(self, room: Room) -> Html:
        question = _("Erase {name} and all their work? This cannot be undone.")
        return tag(
            "div.panel",
            tag("h2", question.format(name=class_name(room.row)), data_announce=True),
            ui.row(
                ui.primary(
                    "cancel", _("No, keep it"), partial(setattr, self, "erasing", ""), "undo"
                ),
                ui.button("really-erase", _("Yes, erase it"), self.school.erase_class, icon="none"),
            ),
        )


def _outcome(added: list[str], known: int) -> str:
    new = _("Added: {names}.").format(names=_(", ").join(added))
    old = ngettext(
        "{count} pupil was in the class already.",
        "{count} pupils were in the class already.",
        known,
    )
    return " ".join([new] * bool(added) + [old.format(count=known)] * bool(known))
