"""The board, which is the teacher's page with a live class, and the projector's window."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from dos_edu.activities.class_task.task import ClassTask
from dos_edu.activities.rules.stages import Stage
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.school.board.page import Teacher
from dos_edu.school.board.projector import WARM_UP
from dos_edu.school.board.qr import qr_code
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.answers_panel import answers_picture
from dos_edu.school.live.asking import asks_panel
from dos_edu.school.live.block_marks import stops
from dos_edu.school.live.classes_tab import ClassesTab
from dos_edu.school.live.database import ClassRow
from dos_edu.school.live.export import class_name, export, hand_ins
from dos_edu.school.live.homework_tab import HomeworkTab
from dos_edu.school.live.joining import short_address, wall_link
from dos_edu.school.live.lesson_sheets import LessonSheetsTab
from dos_edu.school.live.lesson_tab import LessonTab, refusal
from dos_edu.school.live.live_tab import LiveTab
from dos_edu.school.live.pupil_pages import TABLES, TASK
from dos_edu.school.live.school import School
from dos_edu.school.live.seating_panel import tables_wall
from dos_edu.school.live.storage_panel import storage_warnings
from dos_edu.school.results.topics import title_of
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState


class Occasion(NamedTuple):
    """The class, lesson and go for which the projector was set."""

    class_id: str
    day: str
    began: float
    go: int
    play: int = 0  # The step at which the class was sent to the tables, while it is there.

    @classmethod
    def of(cls, row: ClassRow) -> "Occasion":
        play = row.step if row.page == TABLES else 0
        return cls(row.id, date.today().isoformat(), row.began, row.go, play)

    def continues(self, before: "Occasion") -> bool:
        """What was projected before the first pupil came is part of that day's next lesson."""
        is_same = self.began == before.began if before.began else self.day == before.day
        return is_same and self.class_id == before.class_id


class Board(Teacher):
    """The teacher's page in a live class. The projector's window shares its saved state."""

    def __init__(self, desk: Desk, school: School) -> None:
        self.school = school
        super().__init__(desk)
        self.tab, self.wall, self._occasion = "live", "welcome", Occasion.of(school.room.row)
        self.live = LiveTab(school, self.project_answers)
        self.lesson, self.block = LessonTab(school, self.project_block), ""
        self.classes = ClassesTab(desk, school, partial(setattr, self, "tab", "live"))
        self.homework = HomeworkTab(desk, school)
        self.paper: LessonSheetsTab = LessonSheetsTab(desk, school.shelf)
        self.paper.in_class = self._in_class
        self.projector.answers = lambda task, number: answers_picture(school.room, task, number)

    def _in_class(self) -> tuple[str, list[str]]:
        room = self.school.room
        return class_name(room.row), [pupil.name for pupil in room.pupils]

    def language(self) -> str:
        return self.school.room.lang

    def own_task(self) -> ClassTask | None:
        return self.school.room.task

    def save(self) -> SavedState:
        return super().save() | {"wall": self.wall, "block": self.block, "occasion": self._occasion}

    def restore(self, state: SavedState) -> None:
        if "occasion" in state:
            self._occasion = Occasion(*state["occasion"])
        elif state["wall"] == "questions":  # The second release projected the draft.
            state["projector"]["other"] = state["projector"]["other"] or state["task"]
        super().restore(state)
        self.wall, self.block = state["wall"], state.get("block", "")

    def catch_up(self) -> None:
        super().catch_up()
        self.homework.catch_up()
        self.paper.catch_up()
        before, now = self._occasion, Occasion.of(self.school.room.row)
        if not now.continues(before):
            self.wall, self.block = "welcome", ""
            self.tab = self.tab if now.day == before.day else "live"
        if not now.continues(before) or now.go != before.go:
            self.projector.show()
        if self.block and self.block not in self._blocks():
            self.block, self.wall = "", "welcome" if self.wall == "block" else self.wall
        if self.wall not in self._walls() or now.play not in (0, before.play):
            self.wall = "welcome"
        self._occasion = now

    def project(self, shown: ClassTask | Stage | None = None, number: int = WARM_UP) -> None:
        super().project(shown, number)
        self.wall = "questions"

    def project_block(self, key: str) -> None:
        """Put a block of the running lesson on the projector. With no key, it shows the QR code."""
        self.wall, self.block = "block" if key else "welcome", key or self.block

    def _blocks(self) -> list[str]:
        reading = self.school.room.reading
        return [stop.placed.key for stop in stops(reading)] if reading else []

    def _walls(self) -> dict[str, str]:
        """What the projector's window can show now."""
        is_playing = self.school.room.row.page == TABLES
        walls = {"welcome": _("The tables") if is_playing else _("The QR code")}
        if self._blocks():
            walls["block"] = _("The lesson")
        if not self.projector.is_empty:
            walls["questions"] = _("The questions below")
        return walls

    def project_answers(self, task: ClassTask, number: int) -> None:
        self.project(task, number)
        self.projector.shows_answers = True

    def _start_task(self) -> None:
        self.school.room.send_everyone(TASK, self.task.task)
        self.tab = "live"

    def tabs(self) -> dict[str, tuple[Child, Callable[[], Html]]]:
        inherited = super().tabs()
        own = {"task": self._task, "projector": self._projector, "results": self._results}
        return {
            "live": (join(icon("person"), _("Live")), self._live),
            "lesson": (join(icon("map"), _("Lessons")), self._lesson),
            **{key: (label, own.get(key, body)) for key, (label, body) in inherited.items()},
            "homework": (join(icon("home"), _("Homework")), self.homework.render),
            "classes": (join(icon("book"), _("Classes")), self.classes.render),
        }

    def render(self) -> Html:
        tabs = self.tabs()
        labels = {key: label for key, (label, _body) in tabs.items()}
        title = tag("h1", class_name(self.school.room.row))
        top = tag("div.top.board-top", title, ui.setting(self, "tab", _("Activity"), labels))
        warnings, asks = storage_warnings(self.school.room), asks_panel(self.school.room.seats)
        return tag(
            "div.lesson.whole-board", top, warnings, self._problem(), tabs[self.tab][1](), asks
        )

    def _problem(self) -> Child:
        room, shelf = self.school.room, self.school.shelf
        is_listed = self.tab == "lesson" and self.lesson.is_choosing
        problem = (
            self.tab in ("live", "lesson")
            and not is_listed
            and shelf.problem(room.row.page, room.lang)
        )
        return problem and refusal(shelf.title(room.row.page, room.lang), problem)

    def _to(self, tab: str, label: str, picture: str) -> Html:
        go = partial(setattr, self, "tab", tab)
        return ui.button(f"to-{tab}", label, go, "btn.primary", icon=picture)

    def _live(self) -> Html:
        to_list = self._to("classes", _("Add a class list"), "pencil")
        if self.school.room.reading:
            return self.live.render(self._to("lesson", _("Follow the lesson"), "map"), to_list)
        return self.live.render(self._to("task", _("Set a task"), "flag"), to_list)

    def _lesson(self) -> Html:
        return self.lesson.render((self.block or self._blocks()[0]) if self.wall == "block" else "")

    def _projected(self) -> Html:
        """What the window shows, unless that is the QR code."""
        if self.wall == "block" or self.projector.is_empty:
            # It loads sympy, which a class of sums does without.
            from dos_edu.school.live.block_projector import projected_block

            return projected_block(self.school.room, self.block, partial(setattr, self, "block"))
        return self.projector.render()

    def _task(self) -> Html:
        start = ui.primary("start-task", _("Start for everyone"), self._start_task)
        return self.task.render(join(start, tag("p.running", self._what_starting_ends())))

    def _what_starting_ends(self) -> str | None:
        running = self.school.room.task
        if running == self.task.task:
            return _("This task is running. If you start it again, everyone begins at question 1.")
        text = _("“{title}” goes on until you start this task.")
        return text.format(title=title_of(running)) if running else None

    def _projector(self) -> Html:
        walls = self._walls()
        if len(walls) == 1:
            text = _("No task is running, so the projector shows the QR code.")
            if self.school.room.row.page == TABLES:
                text = _("The projector shows the tables.")
            how = _("Start a task, or choose “Project this” to show one without starting it.")
            return tag(
                "div.panel.finish",
                icon("eye"),
                tag("h2", text),
                tag("p.note", how),
                ui.row(
                    self._to("task", _("Set a task"), "flag"),
                    self._to("lesson", _("Choose a lesson"), "map"),
                    wall_link(),
                ),
            )
        choice = ui.labeled(self, "wall", _("The projector's window shows"), walls)
        return join(tag("div.wall-choice", choice, wall_link()), self._projected())

    def _results(self) -> Html:
        room = self.school.room
        if not room.roster.everyone:
            return tag("p.panel", _("The report shows here once pupils have joined."))
        files = partial(export, self.desk, room)
        saving = ui.button("export", _("Export the class"), files, icon="download", once=True)
        go = partial(setattr, self, "tab", "homework")
        adding = ui.button("to-homework", _("Add homework files"), go, icon="upload")
        return self.results_view(hand_ins(room), saving, adding)


class Wall(Board):
    """The projector's window, which follows the board but shows no name and no result."""

    def render(self) -> Html:
        if self.wall != "welcome":
            return tag("div.lesson.wall", self._projected())
        room, address = self.school.room, short_address(self.school)
        if room.row.page == TABLES and room.seating.at:
            return tables_wall(room.seating, qr_code(self.school.address, address), address)
        arrived = (
            tag("span", portrait(pupil.row.picture), data_key=pupil.row.picture)
            for pupil in room.pupils
            if room.seats.is_online(pupil)
        )
        text = _("Scan, and tap your name") if room.row.has_list else _("Scan, and pick an animal")
        if room.row.is_closed:
            text = _("The class is closed. Ask your teacher to let you in.")
        words = tag("div", tag("h1", text), tag("p.address", address), tag("p.arrivals", arrived))
        return tag("div.felt.welcome", qr_code(self.school.address, address), words)
