"""The board's panel for one pupil."""

from collections.abc import Callable
from functools import partial

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.learner.profiles import read_nickname
from dos_edu.learner.progress import MAX_NAME
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.answers_panel import latest_answers
from dos_edu.school.live.move_panel import MovePanel, moves_list
from dos_edu.school.live.moving import forget_moves
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.room import Room
from dos_edu.school.live.roster import former_names
from dos_edu.school.live.tracks_panel import track_control
from dos_edu.school.results.weeks import weeks_picture
from dos_edu.ui import controls as ui


class PupilPanel:
    """A pupil's work, and what a teacher can put right. `chosen` is the id of the one open."""

    def __init__(self) -> None:
        self.choose("")

    def choose(self, pupil: str) -> None:
        self.chosen = pupil
        self._step: Callable[[], Html] | None = None  # Shown in place of the overview.
        self._room: Room | None = None

    def _show(self, room: Room, step: Callable[[], Html]) -> None:
        self._room, self._step = room, step

    def _back(self) -> None:
        self._step = None

    def render(self, room: Room) -> Child:
        return [self._panel(room, p) for p in room.roster.everyone if p.row.id == self.chosen]

    def _panel(self, room: Room, pupil: Pupil) -> Html:
        # It takes the focus, or a tablet would open its keyboard for the nickname.
        close = ui.button(
            "close-pupil",
            _("Done"),
            partial(self.choose, ""),
            icon="check",
            data_autofocus=True,
            data_grabs_focus=True,
        )
        heading = tag("h2", portrait(pupil.row.picture), tag("span.name", pupil.name))
        # A step that was begun before a switch of class holds pupils who have been read anew.
        body = self._step() if self._step and self._room is room else self._overview(room, pupil)
        return tag(
            "div.panel.pupil-settings",
            tag("div.pupil-head", heading, close),
            body,
            role="region",
            aria_label=pupil.name,
            data_key=f"pupil-settings-{pupil.row.id}",
        )

    def _overview(self, room: Room, pupil: Pupil) -> Html:
        progress, row = pupil.progress, pupil.row
        left = _("{pupil} has left the class. The results are kept.").format(pupil=pupil.name)
        back = ui.button("bring-back", _("Bring back"), partial(room.roster.bring_back, pupil))
        can_move = (progress.answers or progress.undated) and len(room.roster.everyone) > 1
        moving = partial(self._begin_move, room, pupil) if can_move else None
        free = partial(room.seats.free, pupil) if row.tab else None
        leave = partial(room.roster.let_leave, pupil)
        erase = partial(self._show, room, partial(self._erasing, room, pupil))
        return join(
            tag(
                "div.pupil-body",
                bool(row.has_left)
                and tag("ul.moves", tag("li", tag("b", left, data_announce=True), back)),
                moves_list(room, pupil),
                tag("section", latest_answers(pupil)),
                tag(
                    "section",
                    not row.has_left and track_control(room, pupil),
                    weeks_picture([progress]),
                    self._naming(room, pupil),
                ),
                data_key="overview",
            ),
            tag(
                "div.pupil-foot",
                ui.button("begin-move", _("Move work to another pupil"), moving, icon="people"),
                ui.button("free", _("Free the name"), free),
                ui.button("leave", _("Has left"), None if row.has_left else leave, icon="leave"),
                ui.button("erase", _("Erase"), erase, icon="none"),
            ),
        )

    def _begin_move(self, room: Room, pupil: Pupil, twin: Pupil | None = None) -> None:
        self._show(room, MovePanel(room, pupil, self._back, twin).render)

    def _naming(self, room: Room, pupil: Pupil) -> Html:
        renaming = partial(self._ask_to_rename, room, pupil)
        form = ui.form(
            f"rename-{pupil.row.id}",
            renaming,
            ui.field("name", _("Nickname"), pupil.name, maxlength=MAX_NAME),
            ui.submit(_("Change nickname")),
        )
        earlier = [
            ui.button(f"earlier-{number}", name, partial(renaming, {"name": name}), once=True)
            for number, name in enumerate(former_names(pupil))
        ]
        return join(form, bool(earlier) and tag("div.earlier", _("Change back to"), earlier))

    def _ask_to_rename(self, room: Room, pupil: Pupil, typed: dict[str, str]) -> None:
        name = read_nickname(typed["name"])
        bearers = room.roster.called(name)
        if bearers and pupil not in bearers:
            self._show(room, partial(self._name_in_use, room, pupil, name, bearers[0]))
        else:
            room.roster.rename(pupil, name)

    def _name_in_use(self, room: Room, pupil: Pupil, name: str, other: Pupil) -> Html:
        def rename() -> None:
            room.roster.rename(pupil, name)
            self._back()

        if other.row.has_left:
            warning = _("A pupil who has left is called {name}.")
        else:
            warning = _("Another pupil is called {name}. Add a letter or a last name.")
        has_work = bool(pupil.progress.answers or pupil.progress.undated)
        joining = partial(self._begin_move, room, pupil, other)
        return _question(
            warning.format(name=other.name),
            _("Two pupils of one name can be told apart only by their animals."),
            ui.primary("cancel", _("Go back"), self._back, "undo"),
            ui.button("rename-anyway", _("Use the name anyway"), rename),
            has_work and ui.button("same-child", _("The same child: move the work"), joining),
        )

    def _erasing(self, room: Room, pupil: Pupil) -> Html:
        def erase() -> None:
            forget_moves(room, pupil)
            room.roster.erase(pupil)

        return _question(
            _("Erase {name} and all their work? This cannot be undone.").format(name=pupil.name),
            "" if pupil.row.has_left else _("To keep the results, go back and choose “Has left”."),
            ui.primary("cancel", _("No, keep it"), self._back, "undo"),
            ui.button("really-erase", _("Yes, erase it"), erase),
        )


def _question(text: str, note: str, *buttons: Child) -> Html:
    said = tag("p.goal", text, data_announce=True)
    return tag("div.pupil-question", said, note and tag("p.note", note), ui.row(*buttons))
