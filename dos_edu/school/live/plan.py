"""What the teacher has asked of a class."""

from collections.abc import Callable

from dos_edu.activities.class_task.task import read_task_code
from dos_edu.school.live.database import ClassRow, Database


class Plan:
    """A class's page, task and settings, which each of its pupils follows.

    `changed` is called when other screens than the acting pupil's may be out of date.
    """

    def __init__(self, database: Database, row: ClassRow, changed: Callable[[], object]) -> None:
        self.database, self.row, self.changed = database, row, changed
        self.task = read_task_code(row.task) if row.task else None

    @property
    def lang(self) -> str:
        return self.row.lang or "en"

    def update(self, **settings: object) -> None:
        vars(self.row).update(settings)
        self.database.save_class(self.row)
        self.changed()
