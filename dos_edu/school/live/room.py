"""One class as it works, and how the teacher steers it."""

from collections.abc import Callable, Mapping

from dos_edu.activities.class_task.task import ClassTask
from dos_edu.school.live.database import ClassRow, Database
from dos_edu.school.live.plan import Plan
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import TASK
from dos_edu.school.live.roster import Roster
from dos_edu.school.live.seats import Seats


class Room(Plan):
    """The class that is at work now: its plan, its pupils, and the tablets that they sit at."""

    def __init__(
        self,
        database: Database,
        row: ClassRow,
        online: Mapping[str, int],
        changed: Callable[[], object],
    ) -> None:
        super().__init__(database, row, changed)
        self.roster = Roster(self)
        self.seats = Seats(self, self.roster, online)

    @property
    def pupils(self) -> list[Pupil]:
        return self.roster.pupils

    def speak(self, lang: str) -> None:
        for pupil in self.pupils:
            pupil.open_desk = None
        self.update(lang=lang)

    def send_everyone(self, page: str, task: ClassTask | None = None) -> None:
        self.task = task or self.task
        code = self.task.code if self.task else ""
        self.update(page=page, task=code, step=self.row.step + 1, is_paused=False)

    def put_on_track(self, pupil: Pupil, track: str) -> None:
        pupil.row.track = track
        if pupil.row.page == self.row.page == TASK:
            pupil.row.step = -1
        pupil.save(always=True)
        self.changed()
