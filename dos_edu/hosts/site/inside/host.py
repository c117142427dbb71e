"""A web worker as a host: one desk, whose records the page keeps."""

import json
from collections.abc import Callable
from pkgutil import resolve_name

from dos_edu.activities.catalog import LESSONS
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.store import BrowserStore
from dos_edu.ui.desk import Desk, Message

# The pages that are one view, by name. Only the site has a page for homework cards.
DESKS = {name: lesson.view for name, lesson in LESSONS.items() if lesson.view}
DESKS["my-card"] = "dos_edu.activities.homework:HomeworkView"


class WorkerHost:
    """The host of one desk in a web worker.

    Messages are JSON, `[line, message]`. The lines are "records" and "desk".
    """

    def __init__(self, notebook: str, lang: str, post: Callable[[str], object]) -> None:
        self._make_view, self._lang, self._post = resolve_name(DESKS[notebook]), lang, post
        self._browser = BrowserStore()
        self._profiles = Profiles(self._browser)
        self._desk: Desk | None = None

    def receive(self, text: str) -> None:
        line, message = json.loads(text)
        if line == "records":
            self._take_records(message)
        elif self._desk:
            self._desk.receive(message)
            self._answer(self._desk)

    def _take_records(self, report: Message) -> None:
        before = self._browser.revision
        self._browser.receive(**report)
        if self._desk is None:  # Not sooner, so that the first screen is the learner's own.
            self._desk = Desk(self._make_view, self._profiles, self._lang)
        elif before != self._browser.revision:
            self._desk.refresh()
        else:
            self._store()
            return
        self._answer(self._desk)

    def _answer(self, desk: Desk) -> None:
        self._store()  # First, so that what a learner sees is stored.
        for message in (desk.screen, *desk.take_downloads()):
            self._post(json.dumps(["desk", message]))

    def _store(self) -> None:
        if news := self._browser.news(self._profiles.named_learner):
            self._post(json.dumps(["records", news]))
