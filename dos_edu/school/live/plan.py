"""What the teacher has asked of a class."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from time import time
from typing import Any

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.class_task.task import ClassTask, read_task_code
from dos_edu.errors import DosError
from dos_edu.hosts.parts.reading import Reading
from dos_edu.i18n import N_, _, language
from dos_edu.school.live.database import ClassRow, Database
from dos_edu.school.live.layout import Layout
from dos_edu.school.live.pupil_pages import PAGES, TABLES, TASK, TOGETHER
from dos_edu.school.live.sections import bookmark, section_at
from dos_edu.school.live.shelf import Shelf
from dos_edu.school.results.topics import title_of
from dos_edu.ui.desk import Desk, View


@lru_cache
def _on_track(code: str, track: str) -> ClassTask:
    """Kept, since each card on the board asks at every tap."""
    return read_task_code(code).on_track(track)


class Plan(ABC):
    """A class's lesson, page, task and settings, which each of its pupils follows.

    `changed` is called when other screens than the acting pupil's may be out of date.
    """

    def __init__(
        self, database: Database, row: ClassRow, changed: Callable[[], object], shelf: Shelf
    ) -> None:
        self.database, self.row, self.changed, self.shelf = database, row, changed, shelf
        self._layout: Layout | None = None
        self._pacing: dict[str, dict[str, Any]] = {}  # By page: what is held, and what revealed.
        with suppress(ValueError):
            self._pacing = json.loads(database.setting(f"pacing:{row.id}"))

    @property
    def lang(self) -> str:
        return self.row.lang or "en"

    @property
    def reading(self) -> Reading | None:
        """The notebook to which the class has been sent, as it is now."""
        with suppress(DosError):
            if self.row.page not in PAGES:
                return self.shelf.reading(self.row.page, self.lang)
        return None

    @property
    def layout(self) -> Layout | None:
        reading = self.reading
        if reading is not (self._layout and self._layout.reading):
            self._layout = Layout(reading) if reading else None
        return self._layout

    @property
    def held_at(self) -> int | None:
        """The last section that the tablets get, or None if they get all."""
        mark = self._pacing.get(self.row.page, {}).get("held")
        return section_at(reading, mark) if mark and (reading := self.reading) else None

    def hold(self, section: int | None) -> None:
        if reading := self.reading:
            self._pace(held=None if section is None else bookmark(reading, section))

    @property
    def revealed(self) -> frozenset[str]:
        """The keys of the blocks whose exact value or answer the class may see."""
        return frozenset(self._pacing.get(self.row.page, {}).get("revealed", ()))

    def is_revealed(self, key: str) -> bool:
        return key in self.revealed

    def _pace(self, **changes: object) -> None:
        page = self.row.page
        self._keep_pacing(self._pacing | {page: self._pacing.get(page, {}) | changes})

    def _keep_pacing(self, pacing: dict[str, dict[str, Any]]) -> None:
        self.database.keep(f"pacing:{self.row.id}", json.dumps(pacing))
        self._pacing = pacing
        self.changed()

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
            if page == self.row.page and (reading := self.reading) and page not in LESSONS:
                return self.row.title or reading.title
            lesson = TOGETHER if page == TABLES else LESSONS.get(page)
            return self.row.title or _(lesson.title if lesson else N_("Free choice"))

    @abstractmethod
    def view_at_tables(self, desk: Desk) -> View:
        """For the pupil whose desk that is."""

    @abstractmethod
    def unseat(self, pupil_id: str) -> None:
        """Take a pupil who is leaving the class from their table."""

    def update(self, **settings: object) -> None:
        """If the disk refuses, nothing changes."""
        self.database.save_class(replace(self.row, **settings))  # type: ignore[arg-type]
        vars(self.row).update(settings)
        self.changed()

    def begin_lesson(self) -> None:
        """A lesson begins with its first pupil, so a task can be set the evening before."""
        if not self.row.began:
            self.update(began=time())
