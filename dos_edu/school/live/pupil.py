"""One child of a live class."""

from bisect import bisect_left
from functools import partial
from operator import attrgetter
from time import time

from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.errors import DosError
from dos_edu.learner.answers import Answer
from dos_edu.learner.progress import Progress
from dos_edu.learner.standing import Go
from dos_edu.learner.store import Differences
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.database import PupilRow
from dos_edu.school.live.mending import open_records
from dos_edu.school.live.plan import Plan
from dos_edu.school.live.pupil_pages import START, TASK, view_of
from dos_edu.ui.desk import Desk, Host


class Pupil:
    """One child of a class, with their progress and their desk."""

    def __init__(self, plan: Plan, row: PupilRow) -> None:
        self.plan, self.row = plan, row
        self.reload()

    def reload(self) -> None:
        """Drop the desk, and read the records from the disk again."""
        self._store, self.profiles = open_records(self.plan.database, self.row.id)
        self.open_desk: Desk | None = None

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

    def _new_desk(self) -> Desk:
        """Whatever was saved, the class task is the class's running go, on this pupil's track."""
        task, go = self.task, self.plan.row.go
        host = Host(hand_on=self.stand_up, portrait=portrait(self.row.picture))
        make_view = view_of(self.row.page, has_task=task is not None)
        desk = Desk(make_view, self.profiles, self.plan.lang, host)
        if task and isinstance(view := desk.view, ClassTaskView):
            is_at_it = view.run and (view.run.task, view.run.go) == (task, go)
            if not is_at_it:
                desk.act(partial(view.begin, task, go))
        return desk

    def open(self, page: str) -> None:
        page = START if page == TASK and not self.task else page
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

    def _write(self, records: Differences) -> None:
        self.row.seen = self.row.seen and time()
        self.plan.database.save_pupil(self.row, records)
