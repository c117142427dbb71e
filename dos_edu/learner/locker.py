"""The progress of everyone who uses this browser.

The browser holds the records. A change waits here until the browser confirms that it wrote it,
which it does only if the record is as we last saw it. If another tab got there first, the waiting
changes are made again on what that tab wrote, so neither wipes the other's work.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import count

from dos_edu.errors import DosError
from dos_edu.i18n import _, current_language
from dos_edu.learner.exercise import Journal
from dos_edu.learner.progress import MAX_NAME, Progress, clean_name, now, read_progress

Records = dict[str, str]
LEARNER, CURRENT, LANGUAGE = "learner:", "current", "language"


class Locker(Journal):
    """`visit` counts the times that another learner took over, and `revision` every change."""

    def __init__(self) -> None:
        self.is_refused = False
        self.browser_language = ""
        self.visit = self.revision = 0
        self.records: Records = {}
        self._stored: Records | None = None
        self._waiting: dict[int, Callable[[Records], object]] = {}
        self._requests: dict[str, tuple[int, dict[str, str | None]]] = {}
        self._is_writing = False
        self._numbers = count(1)
        self._id: str | None = None
        self._turned_out_to_be: dict[str, str] = {}

    def request(self) -> dict[str, object] | None:
        """What the browser should write: for each key, the text it must find and the new text."""
        if not self._waiting or self._stored is None or self._is_writing:
            return None
        pairs = {k: [self._stored.get(k), self.records.get(k)] for k in self._stored | self.records}
        name, self._is_writing = secrets.token_hex(4), True
        changes = {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}
        self._requests[name] = max(self._waiting), {k: pair[1] for k, pair in changes.items()}
        return {"name": name, "changes": changes}

    def receive(
        self,
        stored: Records | None = None,
        written: str | None = None,
        language: str = "",
    ) -> None:
        """The browser's news: what it holds, or which request it wrote. Neither is a refusal."""
        self._is_writing, self.browser_language = False, language
        if written is not None:
            self._confirm(written)
        elif stored is None or self.is_refused:
            self.is_refused, self._stored, self._waiting = True, None, {}
            self.revision += 1
        else:
            self._start_from(stored)

    def _confirm(self, written: str) -> None:
        if written in self._requests and self._stored is not None:
            last, changes = self._requests.pop(written)
            self._stored = {
                k: text for k, text in (self._stored | changes).items() if text is not None
            }
            self._waiting = {n: change for n, change in self._waiting.items() if n > last}
            self._requests = {n: sent for n, sent in self._requests.items() if sent[0] > last}

    def _start_from(self, stored: Records) -> None:
        is_first, self._stored, self.records = self._stored is None, stored, dict(stored)
        self.revision += 1
        last = stored.get(CURRENT)
        if is_first and not self.visit and last in self.learners():
            # A notebook's cells can do work before the browser has said whose it is.
            self._turned_out_to_be = {self._id: last} if self._id else {}
            self._id = last
        for change in self._waiting.values():
            change(self.records)
        readable = self.learners()
        if self._id not in readable:
            # A tab stays with its learner. Only one without any follows the other tabs.
            self._turn_to(last if self._id is None and last in readable else None)

    def _change(self, change: Callable[[Records], object]) -> None:
        change(self.records)
        self.revision += 1
        if not self.is_refused:
            self._waiting[next(self._numbers)] = change

    def _turn_to(self, learner: str | None) -> None:
        self.visit += learner != self._id
        self._id = learner

    def learners(self) -> dict[str, Progress]:
        found = {}
        for key, text in sorted(self.records.items()):
            if key.startswith(LEARNER):
                with suppress(DosError):
                    progress = _read(key, text)
                    found[progress.id] = progress
        return found

    def problems(self) -> dict[str, str]:
        """Why each unreadable record is so. Such a record is left just as it is."""
        learners = ((key, text) for key, text in self.records.items() if key.startswith(LEARNER))
        found = {key: _problem_with(key, text, current_language()) for key, text in learners}
        return {key: problem for key, problem in found.items() if problem}

    @property
    def progress(self) -> Progress:
        """A copy to read. Before anything has been done, it is empty."""
        text = self.records.get(f"{LEARNER}{self._id}")
        return read_progress(text) if text else Progress()

    def update(self, edit: Callable[[Progress], object]) -> None:
        is_new, time = self._id is None, now()
        self._id = supposed = self._id or Progress().id

        def change(records: Records) -> None:
            learner = self._turned_out_to_be.get(supposed, supposed)
            if is_new:
                records[CURRENT] = learner
            key = LEARNER + learner
            with suppress(DosError):
                progress = _read(key, records[key]) if key in records else Progress(learner)
                edit(progress)
                progress.saved = time
                records[key] = progress.to_json()

        self._change(change)

    def remember(self, key: str, text: str) -> None:
        self._change(lambda records: records.update({key: text}))

    def choose(self, learner: str) -> None:
        self._turn_to(learner)
        self.remember(CURRENT, learner)

    def name(self, typed: str, *, as_new_learner: bool) -> None:
        name = clean_name(typed)
        if not 0 < len(name) <= MAX_NAME:
            raise DosError(_("Type a nickname of at most {limit} letters.").format(limit=MAX_NAME))
        others = [p for p in self.learners().values() if as_new_learner or p.id != self._id]
        if name.casefold() in (other.name.casefold() for other in others):
            message = _("{name} is already here. Tap that nickname, or type another.")
            raise DosError(message.format(name=name))
        if as_new_learner:
            self.choose(Progress().id)
        self.update(lambda progress: setattr(progress, "name", name))

    def erase(self) -> None:
        key = f"{LEARNER}{self._id}"
        self._change(lambda records: records.pop(key, None))
        self._turn_to(None)

    def load(self, content: bytes) -> None:
        """Take in a file. It adds to what is here, and replaces nothing."""
        loaded = read_progress(content)
        if problem := self.problems().get(LEARNER + loaded.id):
            raise DosError(stored_problem(problem))
        self.choose(loaded.id)
        self.visit += 1
        self.update(lambda progress: progress.merge(loaded))


def _read(key: str, text: str) -> Progress:
    progress = read_progress(text)
    if key != LEARNER + progress.id:
        raise DosError(_("This progress is damaged, and cannot be read."))
    return progress


@lru_cache(maxsize=256)  # Each tap asks this of every learner on the device.
def _problem_with(key: str, text: str, _lang: str) -> str | None:
    try:
        _read(key, text)
    except DosError as error:
        return str(error)
    return None


def stored_problem(problem: str) -> str:
    text = _("A record in this browser was left untouched. {problem}")
    return text.format(problem=problem)
