"""One learner's progress, and its file format. docs/progress.md describes the format."""

import json
import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any, NamedTuple, TypeVar

from dos_edu.errors import DosError
from dos_edu.i18n import _

REMEMBERED = 5  # Results per fact.
OWNED_AFTER = 2  # First tries in a row.


class Fact(NamedTuple):
    """A sum such as 3 + 4, which also stands for 4 + 3. Its text, "3+4", is its stored id."""

    small: int
    large: int

    @property
    def total(self) -> int:
        return self.small + self.large

    def __str__(self) -> str:
        return f"{self.small}+{self.large}"


FACTS = tuple(Fact(a, total - a) for total in range(2, 11) for a in range(1, total // 2 + 1))


class FactRecord(NamedTuple):
    """A learner's results on one sum.

    `right` counts unaided first tries. `recent` has a 1 or a 0 per result, newest last.
    """

    asked: int = 0
    right: int = 0
    recent: str = ""

    def after(self, first_try: bool) -> "FactRecord":
        recent = f"{self.recent}{first_try:d}"[-REMEMBERED:]
        return FactRecord(self.asked + 1, self.right + first_try, recent)

    @property
    def state(self) -> str:
        """One of "new", "missed" (the last time), "learning" and "owned"."""
        if not self.recent:
            return "new"
        if self.recent.endswith("0"):
            return "missed"
        return "owned" if self.recent.endswith("1" * OWNED_AFTER) else "learning"


T = TypeVar("T")
FORMAT, VERSION = "dos-edu-progress", 2
MAX_BYTES = 200_000
MAX_NAME = 30
ID, LEARNER_ID = r"[\w.+-]{1,60}", "[0-9a-f]{16}"
MAX_JOINED = 50
STARTED, SOLVED, FIRST_TRY = 0, 1, 2
# A class task has one mark for each question.
UNANSWERED, MISSED, LATER, AT_ONCE = "-x01"
PRACTICE_LEVELS = ("bonds-5", "missing-5", "bonds-10", "missing-10", "ways", "hands")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that draw nothing.


def now() -> datetime:
    return datetime.now(UTC)


def clean_name(text: str) -> str:
    words = unicodedata.normalize("NFC", text).split()
    return "".join(c for c in " ".join(words) if unicodedata.category(c) not in ("Cc", "Cs"))


def visible(text: str) -> str:
    """Without the invisible marks that hide a difference or turn the text around it backward."""
    joiners = "\u200c\u200d"  # Emoji and some scripts need these.
    kept = (c for c in text if c in joiners or unicodedata.category(c) != "Cf")
    name = clean_name("".join(c for c in kept if c not in _BLANKS))
    return name if any(unicodedata.category(c)[0] in "LNPS" for c in name) else ""


def name_key(name: str) -> str:
    """The same for nicknames that a reader would take for one."""
    return re.sub("[\u200c\u200d]", "", unicodedata.normalize("NFKC", visible(name))).casefold()


def level_rank(level: str) -> int:
    return PRACTICE_LEVELS.index(level) if level in PRACTICE_LEVELS else 0


def is_finished(marks: str) -> bool:
    return bool(marks) and not {UNANSWERED, MISSED} & set(marks)


def _marks_after(first: str, then: str) -> str:
    """What happened first stands: a later right answer only completes a miss."""
    pairs = zip_longest(first, then, fillvalue=UNANSWERED)
    return "".join(
        b if a == UNANSWERED else LATER if a == MISSED and b in (LATER, AT_ONCE) else a
        for a, b in pairs
    )


@dataclass
class Progress:
    """The record of what one learner has achieved. It is what a progress file holds.

    `id` is random. `joined` has the ids of other records that turned out to be this learner.
    """

    id: str = field(default_factory=lambda: secrets.token_hex(8))
    name: str = ""
    saved: datetime = field(default_factory=now)
    level: str = ""
    stages: dict[str, int] = field(default_factory=dict)
    facts: dict[str, FactRecord] = field(default_factory=dict)
    slips: dict[str, int] = field(default_factory=dict)
    tasks: dict[str, int] = field(default_factory=dict)
    class_tasks: dict[str, str] = field(default_factory=dict)
    joined: list[str] = field(default_factory=list)

    def fact(self, fact: Fact) -> FactRecord:
        return self.facts.get(str(fact), FactRecord())

    def note_sum(self, fact: Fact, first_try: bool) -> None:
        self.facts[str(fact)] = self.fact(fact).after(first_try)

    def note_slip(self, slip: str) -> None:
        self.slips[slip] = self.slips.get(slip, 0) + 1

    def note_stage(self, stage: str, stars: int) -> None:
        self.stages[stage] = max(stars, self.stages.get(stage, 0))

    def note_task(self, task: str, state: int) -> None:
        """A task that was started can no longer be solved at the first try."""
        before = self.tasks.get(task)
        self.tasks[task] = state if before is None else before or min(state, SOLVED)

    def has_solved(self, task: str | None) -> bool:
        return self.tasks.get(task or "", STARTED) != STARTED

    def note_marks(self, code: str, marks: str) -> None:
        self.class_tasks[code] = _marks_after(self.class_tasks.get(code, ""), marks)

    def reach_level(self, level: str) -> None:
        self.level = max(self.level, level, key=lambda each: (level_rank(each), each))

    @property
    def ids(self) -> set[str]:
        return {self.id, *self.joined}

    def merge(self, other: "Progress") -> None:
        """Take in another copy of this learner's progress. Doing it twice changes nothing more."""
        earlier, later = sorted((self, other), key=lambda progress: progress.saved)
        self.name = later.name or earlier.name
        self.reach_level(other.level)
        first, then = dict(earlier.class_tasks), later.class_tasks
        self.class_tasks = first
        for code, marks in then.items():
            self.note_marks(code, marks)
        self.stages = _larger(self.stages, other.stages)
        self.facts = _larger(self.facts, other.facts)
        self.slips = _larger(self.slips, other.slips)
        self.tasks = _larger(self.tasks, other.tasks)
        self.joined = sorted((self.ids | other.ids) - {self.id})[:MAX_JOINED]

    def join(self, other: "Progress") -> None:
        """Take in work that this learner has since done under another id. The counts add up."""
        if self.ids & other.ids:
            self.merge(other)
            return
        slips, facts = Counter(self.slips) + Counter(other.slips), dict(self.facts)
        for fact, new in other.facts.items():
            old = facts.get(fact, FactRecord())
            recent = (old.recent + new.recent)[-REMEMBERED:]
            facts[fact] = FactRecord(old.asked + new.asked, old.right + new.right, recent)
        self.merge(other)
        self.slips, self.facts = dict(slips), facts

    @property
    def file_name(self) -> str:
        safe_name = re.sub(r"\W+", "-", self.name)
        return f"dos-{safe_name}-{self.id[:4]}.json"

    def to_json(self) -> str:
        facts = {fact: record._asdict() for fact, record in self.facts.items()}
        saved = self.saved.isoformat(timespec="milliseconds")
        data = {"format": FORMAT, "version": VERSION, **vars(self), "saved": saved, "facts": facts}
        return json.dumps(data, ensure_ascii=False, indent=1)


def _larger(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    return first | {key: max(value, first.get(key, value)) for key, value in second.items()}


def read_progress(content: bytes | str) -> Progress:
    """Read a file or a stored record, or raise a `DosError` that says what is wrong with it."""
    foreign = _("This is not a progress file from these lessons.")
    damaged = _("This progress is damaged, and cannot be read.")
    if len(content) > MAX_BYTES:
        raise DosError(_("This is too large to be a progress file."))
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise DosError(damaged if FORMAT in str(content) or not content else foreign) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise DosError(foreign)
    if type(data.get("version")) is int and data["version"] > VERSION:
        raise DosError(_("This progress comes from a newer version of the lessons. Update them."))
    try:
        return _from_version_2(_from_version_1(data) if data["version"] == 1 else data)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise DosError(damaged) from None


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """It knew only finished work, which version 2 writes in the same way."""
    return data | {"version": _count(data["version"]) + 1, "joined": []}


def _from_version_2(data: dict[str, Any]) -> Progress:
    _count(data["version"], 2, 2)
    if not isinstance(data["joined"], list) or len(data["joined"]) > MAX_JOINED:
        raise ValueError(data["joined"])
    saved = datetime.fromisoformat(data["saved"])
    return Progress(
        id=_text(data["id"], LEARNER_ID),
        name=_text(clean_name(data["name"]), f".{{0,{MAX_NAME}}}"),
        saved=saved.astimezone(UTC) if saved.tzinfo else saved.replace(tzinfo=UTC),
        level=_text(data["level"], "[a-z0-9-]{0,40}"),
        stages=_table(data["stages"], lambda stars: _count(stars, 1, 3)),
        facts=_table(data["facts"], _fact_record),
        slips=_table(data["slips"], _count),
        tasks=_table(data["tasks"], lambda state: _count(state, STARTED, FIRST_TRY)),
        class_tasks=_table(data["class_tasks"], lambda marks: _text(marks, "[-x01]{1,50}")),
        joined=[_text(other, LEARNER_ID) for other in data["joined"]],
    )


def _fact_record(data: dict[str, Any]) -> FactRecord:
    asked, recent = _count(data["asked"]), _text(data["recent"], f"[01]{{0,{REMEMBERED}}}")
    return FactRecord(asked, _count(data["right"], 0, asked), recent)


def _table(data: dict[str, Any], read: Callable[[Any], T]) -> dict[str, T]:
    return {_text(key, ID): read(value) for key, value in data.items()}


def _count(value: Any, low: int = 0, high: int = 10**9) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(value)
    return value


def _text(value: str, pattern: str) -> str:
    if not re.fullmatch(pattern, value):
        raise ValueError(value)
    return value
