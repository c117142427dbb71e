"""One child of a live class."""

from functools import partial
from time import time

from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.errors import DosError
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.progress import Progress
from dos_edu.learner.store import Differences
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.database import DatabaseStore, PupilRow
from dos_edu.school.live.plan import Plan
from dos_edu.school.live.pupil_pages import view_of
from dos_edu.ui.desk import Desk, Host


class Pupil:
    """One child of a class, with their progress and their desk."""

    def __init__(self, plan: Plan, row: PupilRow) -> None:
        self.plan, self.row = plan, row
        self._load()

    def _load(self) -> None:
        self._store = DatabaseStore(self.plan.database.records(self.row.id))
        self.profiles = Profiles(self._store, self.row.id)
        self.open_desk: Desk | None = None

    @property
    def progress(self) -> Progress:
        return self.profiles.progress

    @property
    def name(self) -> str:
        return self.progress.name

    @property
    def task(self) -> ClassTask | None:
        """The class's task, on this pupil's track."""
        return self.plan.task and self.plan.task.on_track(self.row.track or "core")

    @property
    def desk(self) -> Desk:
        if self.open_desk is None:
            host = Host(hand_on=self.stand_up, portrait=portrait(self.row.picture))
            make_view = view_of(self.row.page, has_task=self.plan.task is not None)
            self.open_desk = Desk(make_view, self.profiles, self.plan.lang, host)
        return self.open_desk

    def open(self, page: str) -> None:
        self.row.page, self.row.step, self.open_desk = page, self.plan.row.step, None
        view, task = self.desk.view, self.task
        if isinstance(view, ClassTaskView) and task and not (view.run and view.task == task):
            self.desk.act(partial(view.begin, task))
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
            self._load()
            raise

    def _write(self, records: Differences) -> None:
        self.row.seen = self.row.seen and time()
        self.plan.database.save_pupil(self.row, records)
