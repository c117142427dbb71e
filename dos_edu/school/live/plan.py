"""What the teacher has asked of a class."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from time import time

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.class_task.task import ClassTask, read_task_code
from dos_edu.i18n import N_, _, language
from dos_edu.school.live.database import ClassRow, Database
from dos_edu.school.live.pupil_pages import TASK
from dos_edu.school.results.topics import title_of


@lru_cache
def _on_track(code: str, track: str) -> ClassTask:
    """Kept, since each card on the board asks at every tap."""
    return read_task_code(code).on_track(track)


class Plan:
    """A class's lesson, page, task and settings, which each of its pupils follows.

    `changed` is called when other screens than the acting pupil's may be out of date.
    """

    def __init__(self, database: Database, row: ClassRow, changed: Callable[[], object]) -> None:
        self.database, self.row, self.changed = database, row, changed

    @property
    def lang(self) -> str:
        return self.row.lang or "en"

    @property
    def task(self) -> ClassTask | None:
        return self.task_on("core")

    def task_on(self, track: str) -> ClassTask | None:
        return _on_track(self.row.task, track) if self.row.task else None

    @property
    def title(self) -> str:
        return self.title_at(self.row.page, self.task)

    def title_at(self, page: str, task: ClassTask | None) -> str:
        """What answers are kept under. Unless the teacher gave a title, it says what was done."""
        with language(self.lang):
            if page == TASK and task:
                return self.row.title or title_of(task)
            return self.row.title or _(
                LESSONS[page].title if page in LESSONS else N_("Free choice")
            )

    def update(self, **settings: object) -> None:
        """If the disk refuses, nothing changes."""
        self.database.save_class(replace(self.row, **settings))  # type: ignore[arg-type]
        vars(self.row).update(settings)
        self.changed()

    def begin_lesson(self) -> None:
        """A lesson begins with its first pupil, so a task can be set the evening before."""
        if not self.row.began:
            self.update(began=time())
