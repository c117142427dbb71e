"""One child of a live class."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from operator import attrgetter
from time import time

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.errors import DosError
from dos_edu.learner.answers import Answer
from dos_edu.learner.progress import Progress, name_key
from dos_edu.learner.standing import Go
from dos_edu.learner.store import Differences
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.database import PupilRow
from dos_edu.school.live.lesson_work import LessonDesks, place_key
from dos_edu.school.live.mending import open_records
from dos_edu.school.live.plan import Plan
from dos_edu.school.live.pupil_pages import PAGES, START, TABLES, TASK, LessonBar, LessonMenu
from dos_edu.ui.desk import Desk, Host, OwnLesson, View


class Pupil:
    """One child of a class, with their progress and their desk."""

    def __init__(self, plan: Plan, row: PupilRow) -> None:
        self.plan, self.row = plan, row
        self.reload()

    def reload(self) -> None:
        """Drop the desks, and read the records from the disk again."""
        self._store, self.profiles = open_records(self.plan.database, self.row.id)
        self.open_desk: Desk | None = None
        self.open_work: LessonDesks | None = None

    @property
    def progress(self) -> Progress:
        return self.profiles.progress

    @property
    def name(self) -> str:
        return self.progress.name

    @property
    def track(self) -> str:
        return self.row.track or "core"

    @property
    def next_track(self) -> str:
        return self.row.next_track or self.track

    @property
    def task(self) -> ClassTask | None:
        """The class's task, on this pupil's track."""
        return self.plan.task_on(self.track)

    def go_at(self, task: ClassTask | None) -> Go:
        """What they have answered since the teacher last started the task."""
        return self.progress.goes.get((task.code if task else "", self.plan.row.go), Go())

    @property
    def lesson_answers(self) -> tuple[Answer, ...]:
        """Those of the running lesson, oldest first. Homework has no lesson's title."""
        answers, began = self.progress.answers, int(self.plan.row.began * 1000)
        first = bisect_left(answers, began, key=attrgetter("time")) if began else len(answers)
        return tuple(answer for answer in answers[first:] if answer.lesson)

    @property
    def desk(self) -> Desk:
        self.profiles.lesson = self.plan.title_at(self.row.page, self.task)
        self.open_desk = self.open_desk or self._new_desk()
        return self.open_desk

    @property
    def has_opened_lesson(self) -> bool:
        return self.profiles.saved_state(place_key(self.plan.row.page)) is not None

    @property
    def work(self) -> LessonDesks | None:
        """Their desks at the class's notebook. An edit gives new ones, from their records."""
        if not (layout := self.plan.layout):
            return None
        if not self.open_work or self.open_work.layout is not layout:
            self.open_work = LessonDesks(self.plan, layout, self.profiles, self._host)
        return self.open_work

    @property
    def is_in_lesson(self) -> bool:
        """Whether their page is the class's notebook. Their `desk` is then the bar above it."""
        return self.row.page == self.plan.row.page and self.row.page not in PAGES

    @property
    def section(self) -> int | None:
        """Where they are in the class's notebook, or were when they handed the tablet on."""
        work = self.is_in_lesson and self.has_opened_lesson and self.work
        return work.section if work else None

    @property
    def _host(self) -> Host:
        return Host(hand_on=self.stand_up, portrait=portrait(self.row.picture))

    def _class_lesson(self) -> OwnLesson | None:
        reading = self.plan.reading
        return OwnLesson(self.plan.row.page, reading.title) if reading else None

    def _new_desk(self) -> Desk:
        """Whatever was saved, the class task is the class's running go, on this pupil's track."""
        task, go = self.task, self.plan.row.go
        make_view: Callable[[Desk], View] = partial(LessonBar, lesson=self._class_lesson)
        if self.row.page == START:
            make_view = partial(LessonMenu, has_task=task is not None, lesson=self._class_lesson)
        elif self.row.page == TABLES:
            make_view = self.plan.view_at_tables
        elif self.row.page in PAGES:
            make_view = LESSONS[self.row.page].view_class()
        desk = Desk(make_view, self.profiles, self.plan.lang, self._host)
        if task and isinstance(view := desk.view, ClassTaskView):
            is_at_it = view.run and (view.run.task, view.run.go) == (task, go)
            if not is_at_it:
                desk.act(partial(view.begin, task, go))
        return desk

    def open(self, page: str) -> None:
        """Of the notebooks, only the one to which the class has been sent is open to a pupil."""
        is_on_offer = bool(self.task) if page == TASK else page in (*PAGES, self.plan.row.page)
        page = page if is_on_offer else START
        self.row.page, self.row.step, self.open_desk = page, self.plan.row.step, None
        self.save(always=True)

    def follow(self) -> None:
        """Go where the teacher last sent everyone, if that is news."""
        if self.row.step != self.plan.row.step:
            self.open(self.plan.row.page)

    def stand_up(self) -> None:
        self.row.device = self.row.tab = ""
        self.save(always=True)
        self.open_desk = None
        self.plan.changed()

    def save(self, *, always: bool = False) -> None:
        """If the disk refuses, the pupil is put back to what it holds."""
        try:
            self._store.commit(self._write, always=always)
        except DosError:
            self.reload()
            raise

    def save_quietly(self) -> None:
        """For what opening a block has stored. If the disk refuses, the next tap tries again."""
        with suppress(DosError):
            self._store.commit(self._write)

    def _write(self, records: Differences) -> None:
        self.row.seen = self.row.seen and time()
        self.plan.database.save_pupil(self.row, records)


def by_name(pupils: Iterable[Pupil]) -> list[Pupil]:
    return sorted(pupils, key=lambda pupil: name_key(pupil.name))
