"""The progress of everyone who uses this browser.

The browser holds the records. A change waits here until the browser confirms that it wrote it,
which it does only if the record is as we last saw it. If another tab got there first, the waiting
changes are made again on what that tab wrote, so neither wipes the other's work.

Beside their progress, a learner has a saved state in each activity: where to go on after a reload.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from typing import Any

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.learner.exercise import Recorder
from dos_edu.learner.progress import (
    MAX_NAME,
    Progress,
    name_key,
    now,
    read_progress,
    visible,
)

Records = dict[str, str]
LEARNER, CURRENT, LANGUAGE = "learner:", "current", "language"
STATE = "place:"
GUEST, DEVICE = "guest", "device"  # Whose a saved state is, when it is no learner's.


class Profiles(Recorder):
    """`switches` counts the times that another learner took over, and `revision` every change."""

    def __init__(self) -> None:
        self.is_refused = False
        self.browser_language = ""
        self.switches = self.revision = 0
        self.records: Records = {}
        self._stored: Records | None = None
        self._waiting: dict[int, Callable[[Records], object]] = {}
        self._requests: dict[str, tuple[int, dict[str, str | None]]] = {}
        self._is_writing = False
        self._numbers = count(1)
        self._id: str | None = None
        self._turned_out_to_be: dict[str, str] = {}
        self._tab_knows: str | None = None
        self._is_replaying = False

    @property
    def has_records(self) -> bool:
        """Whether the browser has said what it holds. A notebook's cells can run before that."""
        return self._stored is not None

    def news(self) -> dict[str, object]:
        """What the browser has not been told: what to write, and whose tab this is."""
        news: dict[str, object] = {"store": request} if (request := self.request()) else {}
        if self._stored is not None and self._tab_knows != (learner := self._id or ""):
            news["learner"] = self._tab_knows = learner
        return news

    def request(self) -> dict[str, Any] | None:
        """What the host should write: for each key, the text it must find and the new text."""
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
        tab: str | None = None,
    ) -> None:
        """The browser's news: what it holds, or which request it wrote. Neither is a refusal.

        `tab` is the learner that this tab had before it was reloaded: "" if it had nobody, and
        None if the tab is new.
        """
        self._is_writing, self.browser_language = False, language
        if written is not None:
            self._confirm(written)
        elif stored is None or self.is_refused:
            self.is_refused, self._stored, self._waiting = True, None, {}
            self.revision += 1
        else:
            self._start_from(stored, tab)

    def _confirm(self, written: str) -> None:
        if written in self._requests and self._stored is not None:
            last, changes = self._requests.pop(written)
            self._stored = {
                k: text for k, text in (self._stored | changes).items() if text is not None
            }
            self._waiting = {n: change for n, change in self._waiting.items() if n > last}
            self._requests = {n: sent for n, sent in self._requests.items() if sent[0] > last}

    def _start_from(self, stored: Records, tab: str | None) -> None:
        is_first, self._stored, self.records = self._stored is None, stored, dict(stored)
        self.revision += 1
        # Only a new tab goes on with the device's last learner. Any other stays with its own.
        last = self._known_as(stored.get(CURRENT) if is_first and tab is None else tab)
        if is_first and not self.switches and last:
            # A notebook's cells can do work before the browser has said whose it is.
            self._turned_out_to_be = {self._id: last} if self._id else {}
            self._id = last
        for change in self._waiting.values():
            change(self.records)
        self._turn_to(self._known_as(self._id or last))

    def _known_as(self, learner: str | None) -> str | None:
        if _readable(f"{LEARNER}{learner}", self.records.get(f"{LEARNER}{learner}", "")):
            return learner
        return next((key for key, p in self.learners().items() if learner in p.joined), None)

    def _change(self, change: Callable[[Records], object]) -> None:
        change(self.records)
        self.revision += 1
        if not self.is_refused:
            self._waiting[next(self._numbers)] = change

    def _turn_to(self, learner: str | None) -> None:
        self.switches += learner != self._id
        self._id = learner

    def learners(self) -> dict[str, Progress]:
        """To read, not to change."""
        found = (_readable(*item) for item in self.records.items() if item[0].startswith(LEARNER))
        return {p.id: p for p in sorted(filter(None, found), key=lambda p: (p.name, p.id))}

    def problems(self) -> dict[str, str]:
        """Why each unreadable record is so. Such a record is left just as it is."""
        found = {}
        for key, text in self.records.items():
            if key.startswith(LEARNER) and not _readable(key, text):
                try:
                    _read(key, text)
                except DosError as error:
                    found[key] = str(error)
        return found

    @property
    def progress(self) -> Progress:
        """To read, not to change. Before anything has been done, it is empty."""
        key = f"{LEARNER}{self._id}"
        return _readable(key, self.records.get(key, "")) or Progress()

    @contextmanager
    def replaying(self) -> Iterator[None]:
        """For steps that were recorded when they were first taken."""
        self._is_replaying = True
        try:
            yield
        finally:
            self._is_replaying = False

    def update(self, edit: Callable[[Progress], object]) -> None:
        if self._is_replaying:
            return
        is_new, time = self._id is None, now()
        self._id = supposed = self._id or Progress().id

        def change(records: Records) -> None:
            learner = self._turned_out_to_be.get(supposed, supposed)
            if is_new:
                records[CURRENT] = learner
                _move_states(records, GUEST, learner)
            key = LEARNER + learner
            with suppress(DosError):
                progress = _read(key, records[key]) if key in records else Progress(learner)
                edit(progress)
                progress.saved = time
                records[key] = progress.to_json()

        self._change(change)

    def saved_state(self, name: str, *, personal: bool = True) -> str | None:
        return self.records.get(f"{STATE}{self._owner(personal)}:{name}")

    def save_state(self, name: str, text: str, *, personal: bool = True) -> None:
        supposed = self._owner(personal)

        def change(records: Records) -> None:
            records[f"{STATE}{self._turned_out_to_be.get(supposed, supposed)}:{name}"] = text

        self._change(change)

    def _owner(self, personal: bool) -> str:
        return (self._id or GUEST) if personal else DEVICE

    def remember(self, key: str, text: str) -> None:
        self._change(lambda records: records.update({key: text}))

    def choose(self, learner: str) -> None:
        self._turn_to(learner)
        self.remember(CURRENT, learner)

    def name(self, typed: str, *, as_new_learner: bool) -> None:
        name = read_nickname(typed)
        others = [p for p in self.learners().values() if as_new_learner or p.id != self._id]
        if name_key(name) in (name_key(other.name) for other in others):
            message = _("{name} is already here. Tap that nickname, or type another.")
            raise DosError(message.format(name=name))
        if as_new_learner:
            self.choose(Progress().id)
        self.update(lambda progress: setattr(progress, "name", name))

    def erase(self) -> None:
        self._remove(f"{self._id}", heir=None)
        self._turn_to(None)

    def _remove(self, learner: str, heir: str | None) -> None:
        def change(records: Records) -> None:
            records.pop(LEARNER + learner, None)
            _move_states(records, learner, heir)

        self._change(change)

    def load(self, content: bytes) -> None:
        """Take in a file. It adds to what is here, and replaces nothing."""
        loaded = read_progress(content)
        if problem := self.problems().get(LEARNER + loaded.id):
            raise DosError(stored_problem(problem))
        same = [key for key, other in self.learners().items() if other.ids & loaded.ids]
        self.choose(same[0] if same else loaded.id)
        self.update(lambda progress: progress.merge(loaded))
        for other in same[1:]:
            self.join(other)

    def namesake(self) -> Progress | None:
        """Another learner here with this one's nickname."""
        name = name_key(self.progress.name)
        others = (p for p in self.learners().values() if p.id != self._id)
        return next((p for p in others if name and name_key(p.name) == name), None)

    def join(self, learner: str) -> None:
        """Make another learner's record part of this one's."""
        other = self.learners()[learner]
        self.update(lambda progress: progress.join(other))
        self._remove(learner, heir=self._id)


def read_nickname(typed: str) -> str:
    name = visible(typed)
    if not 0 < len(name) <= MAX_NAME:
        raise DosError(_("Type a nickname of at most {limit} letters.").format(limit=MAX_NAME))
    return name


def _move_states(records: Records, owner: str, heir: str | None) -> None:
    prefix = f"{STATE}{owner}:"
    for key in [key for key in records if key.startswith(prefix)]:
        text = records.pop(key)
        if heir:
            records[f"{STATE}{heir}:{key.removeprefix(prefix)}"] = text


def _read(key: str, text: str) -> Progress:
    progress = read_progress(text)
    if key != LEARNER + progress.id:
        raise DosError(_("This progress is damaged, and cannot be read."))
    return progress


@lru_cache(maxsize=1024)  # Each tap asks this of every learner on the device.
def _readable(key: str, text: str) -> Progress | None:
    with suppress(DosError):
        return _read(key, text)
    return None


def stored_problem(problem: str) -> str:
    text = _("A record in this browser was left untouched. {problem}")
    return text.format(problem=problem)
