"""The learners who share a device, and which of them is at work.

Each has a record of progress, and a saved state for each activity: where to go on after a reload.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from datetime import date, datetime

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.learner.answers import (
    MAX_GIVEN,
    MAX_QUESTION,
    WRITTEN,
    Answer,
    Place,
    milliseconds,
    new_key,
    now,
    shortened,
)
from dos_edu.learner.archive import LEARNER, Archive
from dos_edu.learner.exercise import Recorder
from dos_edu.learner.progress import MAX_NAME, Progress, name_key, read_progress, visible
from dos_edu.learner.store import Records, Store

CURRENT, LANGUAGE = "current", "language"
STATE = "place:"  # Stored keys begin with this, so it cannot change.
GUEST, DEVICE = "guest", "device"  # Whose a saved state is, when it is no learner's.
DAY = 24 * 60 * 60 * 1000


class Profiles(Recorder):
    """The learners in a store. One of them, or else a guest, is the current `learner`.

    `switches` counts the times that another learner took over. `is_displaced` says that another
    tab has erased this tab's learner, or given a nickname to the work that the two shared.
    `lesson` is the title that answers are kept under. `places` says where each block of the open
    lesson stands, by its id. A block may keep more under that id with a suffix, such as ".run".
    """

    def __init__(self, store: Store | None = None, learner: str | None = None) -> None:
        self.store = store or Store()
        self.store.on_load, self._archive, self.lesson = self._recognize, Archive(), ""
        self.learner = self._known_as(learner) or self._known_as(self.records.get(CURRENT))
        self.switches, self.is_displaced = 0, False
        self.places: dict[str, Place] = {}
        self._turned_out_to_be: dict[str, str] = {}
        self._is_replaying = False

    @property
    def records(self) -> Records:
        return self.store.records

    @property
    def named_learner(self) -> str:
        """What a tab remembers through a reload. All tabs without a nickname share one learner."""
        return self.progress.id if self.progress.name else ""

    def _recognize(self, before: Records, tab: str | None, redo: Callable[[], None]) -> None:
        """Only a new tab goes on with the device's last learner. Any other keeps its own."""
        is_first, mine = not self.store.is_loaded, self.learner
        last = self._known_as(self.records.get(CURRENT) if is_first and tab is None else tab)
        was_nameless = not (self._readable(before, mine) or Progress()).name
        is_named_elsewhere = was_nameless and bool(self.progress.name) and last != mine
        last = last or self._nameless()
        # Work can be done before the browser has said whose it is, as by a notebook's cells.
        is_unknown = (is_first and not self.switches) or (was_nameless and not self._known_as(mine))
        if is_unknown and last:
            self._turned_out_to_be |= {mine: last} if mine else {}
            self.learner = last
        redo()
        self._turn_to(None if is_named_elsewhere and not is_first else self._known_as(self.learner))
        self.is_displaced |= mine is not None and self.learner is None

    def _nameless(self) -> str | None:
        found = [progress for progress in self.learners().values() if not progress.name]
        found.sort(key=lambda progress: (progress.id == self.records.get(CURRENT), progress.saved))
        return found[-1].id if found else None

    def _known_as(self, learner: str | None) -> str | None:
        if self._readable(self.records, learner):
            return learner
        return next((key for key, p in self.learners().items() if learner in p.joined), None)

    def _turn_to(self, learner: str | None) -> None:
        if learner != self.learner:
            self.learner, self.switches, self.is_displaced = learner, self.switches + 1, False

    def _readable(self, records: Records, learner: str | None) -> Progress | None:
        if learner is not None and LEARNER + learner in records:
            with suppress(DosError):
                return self._archive.read(records, learner)
        return None

    def _stored_ids(self) -> list[str]:
        return [key.removeprefix(LEARNER) for key in self.records if key.startswith(LEARNER)]

    def learners(self) -> dict[str, Progress]:
        """To read, not to change."""
        found = (self._readable(self.records, learner) for learner in self._stored_ids())
        return {p.id: p for p in sorted(filter(None, found), key=lambda p: (p.name, p.id))}

    def problems(self) -> dict[str, str]:
        """Why each unreadable record is so. Such a record is left just as it is."""
        found = {}
        for learner in self._stored_ids():
            try:
                self._archive.read(self.records, learner)
            except DosError as error:
                found[LEARNER + learner] = str(error)
        return found

    @property
    def progress(self) -> Progress:
        """To read, not to change. Before anything has been done, it is empty."""
        return self._readable(self.records, self.learner) or Progress()

    @property
    def is_recording(self) -> bool:
        return not self._is_replaying

    @contextmanager
    def replaying(self) -> Iterator[None]:
        """For steps that were recorded when they were first taken."""
        before, self._is_replaying = self._is_replaying, True
        try:
            yield
        finally:
            self._is_replaying = before

    def update(self, edit: Callable[[Progress], object]) -> None:
        if self._is_replaying:
            return
        is_new, time = self.learner is None, now()
        self.learner = supposed = self.learner or Progress().id

        def change(records: Records) -> None:
            learner = self._turned_out_to_be.get(supposed, supposed)
            if is_new:
                records[CURRENT] = learner
                _move_states(records, GUEST, learner)
            with suppress(DosError):
                is_stored = LEARNER + learner in records
                progress = copy(
                    self._archive.read(records, learner) if is_stored else Progress(learner)
                )
                edit(progress)
                progress.saved = time
                self._archive.write(records, progress)

        self.store.change(change)

    def record(self, answer: Answer) -> None:
        stamped = self.stamped(answer)
        self.update(lambda progress: progress.add(stamped))

    def stamped(self, answer: Answer) -> Answer:
        """With its time and key. A clock that is set back does not change the order."""
        time, earlier, newest = milliseconds(), self.progress.answers, self.progress.newest
        if earlier and time <= earlier[-1].time < time + DAY:
            time = earlier[-1].time + 1
        block = answer.task if answer.task in self.places else answer.task.rpartition(".")[0]
        notebook, title, place = self.places.get(block, Place()) if block else Place()
        return answer._replace(
            time=time,
            key=new_key(),
            counts_at=newest + 1 if time <= newest else 0,
            question=shortened(answer.question, MAX_QUESTION),
            given=answer.given if answer.verdict == WRITTEN else shortened(answer.given, MAX_GIVEN),
            lesson=shortened(self.lesson, MAX_QUESTION),
            notebook=shortened(notebook, MAX_QUESTION),
            title=shortened(title, MAX_QUESTION),
            place=place,
        )

    def day_of(self, time: int) -> date:
        """On the learner's own calendar, though Python may run on a server in another zone."""
        return datetime.fromtimestamp(time / 1000, self.store.zone).date()

    def today(self) -> date:
        return self.day_of(milliseconds())

    def saved_state(self, name: str, *, personal: bool = True) -> str | None:
        return self.records.get(f"{STATE}{self._owner(personal)}:{name}")

    def save_state(self, name: str, text: str, *, personal: bool = True) -> None:
        supposed = self._owner(personal)

        def change(records: Records) -> None:
            records[f"{STATE}{self._turned_out_to_be.get(supposed, supposed)}:{name}"] = text

        self.store.change(change)

    def forget_state(self, name: str) -> None:
        key = f"{STATE}{self._owner(personal=True)}:{name}"
        self.store.change(lambda records: records.pop(key, None))

    def _owner(self, personal: bool) -> str:
        return (self.learner or GUEST) if personal else DEVICE

    def remember(self, key: str, text: str) -> None:
        self.store.change(lambda records: records.update({key: text}))

    def choose(self, learner: str) -> None:
        self._turn_to(learner)
        self.remember(CURRENT, learner)

    def name(self, typed: str, *, as_new_learner: bool) -> None:
        name = read_nickname(typed)
        others = [p for p in self.learners().values() if as_new_learner or p.id != self.learner]
        if name_key(name) in (name_key(other.name) for other in others):
            message = _("{name} is already here. Tap that nickname, or type another.")
            raise DosError(message.format(name=name))
        if as_new_learner:
            self.choose(Progress().id)
        self.update(lambda progress: setattr(progress, "name", name))

    def erase(self) -> None:
        self._remove(f"{self.learner}", heir=None)
        self._turn_to(None)

    def _remove(self, learner: str, heir: str | None) -> None:
        def change(records: Records) -> None:
            self._archive.remove(records, learner)
            _move_states(records, learner, heir)

        self.store.change(change)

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
        others = (p for p in self.learners().values() if p.id != self.learner)
        return next((p for p in others if name and name_key(p.name) == name), None)

    def join(self, learner: str) -> None:
        """Make another learner's record part of this one's."""
        other = self.learners()[learner]
        self.update(lambda progress: progress.merge(other))
        self._remove(learner, heir=self.learner)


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


def stored_problem(problem: str) -> str:
    text = _("A record in this browser was left untouched. {problem}")
    return text.format(problem=problem)
