"""The board, which is the teacher's page with a live class, and the projector's window."""

from collections.abc import Callable
from functools import partial

from dos_edu.activities.class_task.task import ClassTask
from dos_edu.activities.rules.stages import Stage
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.school.board.page import Teacher
from dos_edu.school.board.projector import WARM_UP
from dos_edu.school.board.qr import qr_code
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.classes_tab import ClassesTab
from dos_edu.school.live.export import class_name, export, hand_ins
from dos_edu.school.live.joining import short_address
from dos_edu.school.live.live_tab import LiveTab
from dos_edu.school.live.pupil_pages import TASK
from dos_edu.school.live.school import School
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState


class Board(Teacher):
    """The teacher's page in a live class. The projector's window shares its saved state."""

    def __init__(self, desk: Desk, school: School) -> None:
        super().__init__(desk)
        self.school, self.tab, self.wall = school, "live", "welcome"
        self.live = LiveTab(school)
        self.classes = ClassesTab(desk, school, partial(setattr, self, "tab", "live"))

    def language(self) -> str:
        return self.school.room.lang

    def save(self) -> SavedState:
        return super().save() | {"wall": self.wall}

    def restore(self, state: SavedState) -> None:
        super().restore(state)
        self.wall = state["wall"]

    def project(self, shown: ClassTask | Stage | None = None, number: int = WARM_UP) -> None:
        super().project(shown, number)
        self.wall = "questions"

    def _start_task(self) -> None:
        self.school.room.send_everyone(TASK, self.task.task)
        self.tab = "live"

    def tabs(self) -> dict[str, tuple[Child, Callable[[], Html]]]:
        inherited = super().tabs()
        own = {"task": self._task, "projector": self._projector, "results": self._results}
        return {
            "live": (join(icon("person"), _("Live")), self._live),
            **{key: (label, own.get(key, body)) for key, (label, body) in inherited.items()},
            "classes": (join(icon("book"), _("Classes")), self.classes.render),
        }

    def render(self) -> Html:
        tabs = self.tabs()
        labels = {key: label for key, (label, _body) in tabs.items()}
        title = tag("h1", class_name(self.school.room.row))
        top = tag("div.top.board-top", title, ui.setting(self, "tab", _("Activity"), labels))
        return tag("div.lesson.whole-board", top, tabs[self.tab][1]())

    def _to(self, tab: str, label: str, picture: str) -> Html:
        go = partial(setattr, self, "tab", tab)
        return ui.button(f"to-{tab}", label, go, "btn.primary", icon=picture)

    def _live(self) -> Html:
        to_list = self._to("classes", _("Add a class list"), "pencil")
        return self.live.render(self._to("task", _("Set a task"), "flag"), to_list)

    def _task(self) -> Html:
        return self.task.render(ui.primary("start-task", _("Start for everyone"), self._start_task))

    def _projector(self) -> Html:
        shown = {"welcome": _("The QR code"), "questions": _("The questions below")}
        choice = ui.labeled(self, "wall", _("The projector's window shows"), shown)
        return join(tag("div.panel.settings", choice), self.projector.render())

    def _results(self) -> Html:
        room = self.school.room
        if not room.pupils:
            return tag("p.panel", _("The report shows here once pupils have joined."))
        files = partial(export, self.desk, room)
        saving = ui.button("export", _("Export the class"), files, icon="download", once=True)
        return self.results_view(hand_ins(room), saving)


class Wall(Board):
    """The projector's window, which follows the board but shows no name and no result."""

    def render(self) -> Html:
        if self.wall == "questions":
            return tag("div.lesson.wall", self.projector.render())
        room, address = self.school.room, short_address(self.school)
        arrived = (
            tag("span", portrait(pupil.row.picture), data_key=pupil.row.picture)
            for pupil in room.pupils
            if room.seats.is_online(pupil)
        )
        text = _("Scan, and tap your name") if room.row.has_list else _("Scan, and pick an animal")
        words = tag("div", tag("h1", text), tag("p.address", address), tag("p.arrivals", arrived))
        return tag("div.felt.welcome", qr_code(self.school.address, address), words)
