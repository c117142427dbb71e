"""One class as it works, and how the teacher steers it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from operator import methodcaller
from typing import NamedTuple

from dos_edu.activities.class_task.task import ClassTask
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.errors import DosError
from dos_edu.learner.answers import Answer, milliseconds, shortened
from dos_edu.learner.progress import visible
from dos_edu.school.live.database import ClassRow, Database
from dos_edu.school.live.plan import Plan
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import PAGES, START, TABLES, TASK
from dos_edu.school.live.roster import Roster
from dos_edu.school.live.seating import Seating
from dos_edu.school.live.seating_view import table_view
from dos_edu.school.live.seats import Seats
from dos_edu.school.live.shelf import Shelf
from dos_edu.school.results.topics import task_named
from dos_edu.ui.desk import Desk, View

MAX_TITLE = 60


class PastTask(NamedTuple):
    """A task that the class has worked on, with its go and the title of its lesson."""

    task: ClassTask
    go: int
    title: str


class Room(Plan):
    """The class that is at work now: its plan, its pupils, and the tablets that they sit at."""

    def __init__(
        self,
        database: Database,
        row: ClassRow,
        online: Mapping[str, int],
        changed: Callable[[], object],
        shelf: Shelf,
    ) -> None:
        super().__init__(database, row, changed, shelf)
        self.roster = Roster(self)
        self.seats = Seats(self, self.roster, online)
        self.seating = Seating(self.seats)

    @property
    def pupils(self) -> list[Pupil]:
        return self.roster.pupils

    def _pupil(self, pupil_id: str | None) -> Pupil:
        return next(pupil for pupil in self.roster.everyone if pupil.row.id == pupil_id)

    def view_at_tables(self, desk: Desk) -> View:
        return table_view(desk, self.seating, self._pupil(desk.profiles.learner))

    def unseat(self, pupil_id: str) -> None:
        self.seating.unseat(self._pupil(pupil_id))

    def views(self, key: str) -> dict[Pupil, View]:
        """One block of the reading, for each pupil who has opened the lesson, here now or not."""
        views: dict[Pupil, View] = {}
        for pupil in self.pupils:
            if pupil.has_opened_lesson and (work := pupil.work) and key in work.layout.blocks:
                is_new, views[pupil] = key not in work.desks.at, work.desk(key).view
                if is_new:  # After an edit, opening it may have marked an answer anew.
                    pupil.save_quietly()
        return views

    def reveal(self, key: str, is_on: bool = True) -> None:
        self._pace(revealed=sorted(self.revealed | {key} if is_on else self.revealed - {key}))
        for pupil in self.pupils:
            if pupil.open_work and (desk := pupil.open_work.desks.at.get(key)):
                desk.refresh()

    def speak(self, lang: str) -> None:
        for pupil in self.pupils:
            pupil.open_desk = None
        self.update(lang=lang)

    def pause(self, is_paused: bool) -> None:
        self.update(is_paused=is_paused)
        self.seating.rest()

    @contextmanager
    def _steering(self) -> Iterator[None]:
        """Save what is done to the plan and to every pupil together, or put it all back."""
        before, everyone = asdict(self.row), self.roster.everyone
        try:
            with self.seating.changing(self.roster.changing(*everyone)):
                yield
        except DosError:
            vars(self.row).update(before)
            raise

    def send_everyone(self, page: str, task: ClassTask | None = None, title: str = "") -> None:
        """With a `task`, a new go begins, on the tracks that were waiting for it."""
        if page not in PAGES:
            self.shelf.reading(page, self.lang)  # A notebook that fails is refused here.
        with self._steering():
            if task:
                for pupil in self.roster.everyone:
                    pupil.row.track, pupil.row.next_track = pupil.next_track, ""
                go = max(milliseconds(), self.row.go + 1)
                self.update(task=task.on_track("core").code, go=go)
            self._move(page, title=_read_title(title) or self.row.title)

    def _move(self, page: str, **settings: object) -> None:
        """Pupils follow now and not when their tablets next ask, so that the board is right."""
        self.update(page=page, step=self.row.step + 1, is_paused=False, **settings)
        for pupil in self.pupils:
            if pupil.row.tab:
                pupil.follow()
        self.seating.rest()

    def play_together(self, table_size: int) -> None:
        """Seat the class anew, at tables of that size. With a size of 0, the children choose."""
        with self._steering():
            self._move(TABLES, table_size=table_size)
            self.seating.seat_everyone(table_size)

    def end_play(self) -> None:
        with self._steering():
            self.seating.at.clear()
            if self.row.page == TABLES:
                self._move(START)
            self.update(table_size=0)
            for pupil in self.pupils:
                if pupil.row.page == TABLES:
                    pupil.open(START)

    def name_lesson(self, typed: str) -> None:
        """What was answered earlier in the lesson gets the title too."""
        if (title := _read_title(typed)) == self.row.title:
            return
        with self._steering():
            self.update(title=title)
            for pupil in self.roster.everyone:
                if answers := list(map(self._retitled, pupil.lesson_answers)):
                    pupil.profiles.update(methodcaller("retitle", answers))

    def _retitled(self, answer: Answer) -> Answer:
        task = task_named(answer.class_task)
        is_of_reading = (layout := self.layout) and answer.task in layout.blocks
        page = TASK if task else self.row.page if is_of_reading else START
        return answer._replace(lesson=self.title_at(page, task))

    def end_lesson(self) -> None:
        """All names are free, and the next child to take one begins a new lesson."""
        self.seats.free_all()
        with self._steering():
            self._move(START, task="", go=0, title="", began=0, table_size=0)
            self.seating.at.clear()
            for pupil in self.roster.everyone:
                pupil.row.page, pupil.open_desk, pupil.open_work = START, None, None
            if self._pacing:
                self._keep_pacing({})

    def last_task(self) -> PastTask | None:
        """Homework is kept under no lesson's title, and does not count."""
        goes = (each for pupil in self.pupils for each in pupil.progress.goes.items())
        found = ((time, code, go.lesson) for (code, time), go in goes if go.lesson)
        time, code, title = max(found, default=(0, "", ""))
        task = task_named(code)
        return PastTask(task.on_track("core"), time, title) if task else None

    def resume(self, past: PastTask) -> None:
        """Everyone goes on with that go, on the track and at the question that they had reached."""
        with self._steering():
            for pupil in self.pupils:
                goes = pupil.progress.goes
                begun = [t for t in TRACKS if (past.task.on_track(t).code, past.go) in goes]
                if begun and pupil.track not in begun and not pupil.row.is_track_by_hand:
                    later, pupil.row.track = pupil.next_track, begun[0]
                    pupil.row.next_track = "" if later == pupil.track else later
            self._move(TASK, task=past.task.code, go=past.go)
            if self.title != past.title and not self.row.title:
                self.update(title=past.title)

    def put_on_track(self, pupil: Pupil, track: str) -> None:
        """By hand, which holds at once, and which no suggestion changes."""
        with self.roster.changing(pupil):
            pupil.row.track, pupil.row.next_track, pupil.row.is_track_by_hand = track, "", True
            if pupil.row.page == TASK:
                pupil.open_desk = None

    def leave_track_open(self, pupil: Pupil) -> None:
        with self.roster.changing(pupil):
            pupil.row.is_track_by_hand = False

    def plan_tracks(self, tracks: Mapping[Pupil, str]) -> None:
        """These hold from the next task on, so nobody's work is cut short."""
        with self.roster.changing(*tracks):
            for pupil, track in tracks.items():
                pupil.row.next_track = "" if track == pupil.track else track


def _read_title(typed: str) -> str:
    return shortened(visible(typed), MAX_TITLE)
