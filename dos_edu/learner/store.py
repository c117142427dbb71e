"""Where records are kept. A record is a text under a key, and a store does not read it."""

import secrets
from collections.abc import Callable
from datetime import timedelta, timezone
from itertools import count
from typing import Any

Records = dict[str, str]
Change = Callable[[Records], object]  # It may be made again, on newer records.
Differences = dict[str, str | None]  # None removes a record.
# For when others' records arrive. It gets the old ones, the tab's learner, and a way to redo ours.
OnLoad = Callable[[Records, str | None, Callable[[], None]], None]


class Store:
    """A set of records in memory. A subclass also writes them somewhere that lasts.

    `revision` goes up whenever `records` may have changed.
    """

    is_loaded = True
    is_refused = False  # Nothing can be written, so the records last only as long as this object.
    language = ""  # The one that the device prefers.
    zone: timezone | None = None  # The device's, if a browser has told it.

    def __init__(self, records: Records | None = None) -> None:
        self.records, self.revision = dict(records or {}), 0
        self.on_load: OnLoad = lambda _before, _tab, redo: redo()

    def change(self, change: Change) -> None:
        change(self.records)
        self.revision += 1

    def differences(self, written: Records) -> Differences:
        return {key: self.records.get(key) for key, _text in written.items() ^ self.records.items()}


class BrowserStore(Store):
    """The records in a browser's local storage, reached by messages to and from storage.js.

    A change waits here until the browser confirms that it wrote it, which it does only if the
    record is as we last saw it. If another tab got there first, the waiting changes are made again
    on what that tab wrote, so neither wipes the other's work.
    """

    def __init__(self) -> None:
        super().__init__()
        self.is_loaded = False  # A notebook's cells can run before the browser is heard from.
        self._written: Records = {}
        self._waiting: dict[int, Change] = {}
        self._requests: dict[str, tuple[int, Differences]] = {}
        self._is_writing = False
        self._numbers = count(1)
        self._tab_knows: str | None = None

    def change(self, change: Change) -> None:
        super().change(change)
        if not self.is_refused:
            self._waiting[next(self._numbers)] = change

    def news(self, learner: str) -> dict[str, object]:
        """What the browser has not been told: what to write, and that the tab has `learner`."""
        news: dict[str, object] = {}
        if self.is_loaded and self._waiting and not self._is_writing:
            news["store"] = self._request()
        if self.is_loaded and self._tab_knows != learner:
            news["learner"] = self._tab_knows = learner
        return news

    def _request(self) -> dict[str, Any]:
        """For each key, the text that the browser must find there, and the new text."""
        name, new, self._is_writing = secrets.token_hex(4), self.differences(self._written), True
        self._requests[name] = max(self._waiting), new
        return {"name": name, "changes": {k: [self._written.get(k), new[k]] for k in new}}

    def receive(
        self,
        stored: Records | None = None,
        written: str | None = None,
        language: str = "",
        tab: str | None = None,
        zone: int | None = None,
    ) -> None:
        """Take the browser's report: what it holds, or which request it wrote.

        A report with neither is a refusal. `tab` is the learner that this tab had before it was
        reloaded: "" if it had no nickname, and None if the tab is new. `zone` is how many
        minutes the device's clock is ahead of UTC.
        """
        self.zone = None if zone is None else timezone(timedelta(minutes=zone))
        self._is_writing, self.language = False, language
        if written is not None:
            self._confirm(written)
            return
        self.revision += 1
        if stored is None or self.is_refused:
            self.is_refused, self.is_loaded, self._waiting = True, False, {}
        else:
            before, self._written, self.records = self.records, stored, dict(stored)
            self.on_load(before, tab, self._redo)
            self.is_loaded = True

    def _redo(self) -> None:
        for change in self._waiting.values():
            change(self.records)

    def _confirm(self, request: str) -> None:
        if request in self._requests:
            last, new = self._requests.pop(request)
            self._written = {k: t for k, t in (self._written | new).items() if t is not None}
            self._waiting = {n: change for n, change in self._waiting.items() if n > last}
            self._requests = {n: sent for n, sent in self._requests.items() if sent[0] > last}
