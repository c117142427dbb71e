"""One learner's progress, and its file format. docs/progress.md describes the format."""

import json
import re
import secrets
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.learner.answers import MAX_QUESTION, MAX_WRITTEN, MOVED, Answer, now
from dos_edu.learner.log import Log
from dos_edu.learner.standing import (
    FIRST_TRY,
    REMEMBERED,
    STARTED,
    Day,
    Fact,
    FactRecord,
    Go,
    Standing,
    SumTimes,
    Undated,
    without_copies,
)

T = TypeVar("T")
FORMAT, VERSION = "dos-edu-progress", 3
MAX_BYTES = 5_000_000
MAX_NAME = 30
ID, LEARNER_ID = r"[\w.+-]{1,60}", "[0-9a-f]{16}"
MAX_JOINED = 50
PRACTICE_LEVELS = ("bonds-5", "missing-5", "bonds-10", "missing-10", "ways", "hands")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that draw nothing.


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


@dataclass(eq=False)
class Progress:
    """All that one learner has answered. It is what a progress file holds.

    `id` is random. `joined` has the ids of other records that turned out to be this learner.
    `log` has the answers in the order in which they came here, and the traces of moved ones.
    """

    id: str = field(default_factory=lambda: secrets.token_hex(8))
    name: str = ""
    saved: datetime = field(default_factory=now)
    level: str = ""
    joined: list[str] = field(default_factory=list)
    undated: tuple[Undated, ...] = ()
    log: Sequence[Answer] = field(default=(), repr=False)

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name in ("log", "undated"):
            for derived in ("answers", "_standing"):
                vars(self).pop(derived, None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Progress) and _data(self) == _data(other)

    @cached_property
    def answers(self) -> Sequence[Answer]:
        """Oldest first."""
        return tuple(sorted(answer for answer in self.log if answer.verdict != MOVED))

    @cached_property
    def _standing(self) -> Standing:
        return Standing(self.undated, self.answers)

    @property
    def stages(self) -> Mapping[str, int]:
        return self._standing.stages

    @property
    def facts(self) -> Mapping[str, FactRecord]:
        return self._standing.facts

    @property
    def held(self) -> Mapping[str, SumTimes]:
        return self._standing.held

    @property
    def newest(self) -> int:
        """The `order` of the answer that was given last."""
        return self._standing.newest

    @property
    def slips(self) -> Mapping[str, int]:
        return self._standing.slips

    @property
    def tasks(self) -> Mapping[str, int]:
        return self._standing.tasks

    @property
    def class_tasks(self) -> Mapping[str, str]:
        """The first marks for each task code, whichever go they come from."""
        return self._standing.class_tasks

    @property
    def goes(self) -> Mapping[tuple[str, int], Go]:
        """By task code and the time when the go began, which is 0 for undated work."""
        return self._standing.goes

    @property
    def latest(self) -> Mapping[str, Answer]:
        """The last answer under each task id."""
        return self._standing.latest

    @property
    def days(self) -> Mapping[date, Day]:
        return self._standing.days

    def fact(self, fact: Fact) -> FactRecord:
        return self.facts.get(str(fact), FactRecord())

    def has_solved(self, task: str | None) -> bool:
        return self.tasks.get(task or "", STARTED) != STARTED

    def between(self, first: date | None, last: date | None) -> "Progress":
        """With only the answers of those days. Undated work is older than any day."""
        if first is None and last is None:
            return self
        start = bisect_left(self.answers, first or date.min, key=attrgetter("day"))
        end = bisect_right(self.answers, last or date.max, key=attrgetter("day"))
        return replace(self, log=self.answers[start:end], undated=() if first else self.undated)

    def add(self, answer: Answer) -> None:
        """The newest answer is counted by itself, so that a tap is quick in a long record."""
        answers, standing = self.answers, self._standing
        if answers and (answer.id <= answers[-1].id or answer.order < standing.newest):
            self._include([answer])
        else:
            self.log = Log.after(self.log, answer)
            self.answers, self._standing = Log.after(answers, answer), standing.after(answer)

    def _include(self, answers: Iterable[Answer]) -> None:
        """Of two copies of an answer, the one that was moved last stands."""
        known = {answer.id: answer for answer in self.log}
        for answer in answers:
            old = known.setdefault(answer.id, answer)
            if old != answer:
                known[answer.id] = max(old, answer, key=_rank)
        self.log = tuple(known.values())

    def take(self, answers: Iterable[Answer]) -> None:
        """Take over answers that another learner gives up."""
        self._include(self._moved(answers))

    def give_up(self, answers: Iterable[Answer]) -> None:
        """A trace of each stays, so that an older copy of this record does not bring them back."""
        moved = self._moved(answers)
        self._include(Answer(a.time, a.key, verdict=MOVED, moves=a.moves) for a in moved)

    def _moved(self, answers: Iterable[Answer]) -> list[Answer]:
        moves = {answer.id: answer.moves for answer in self.log}
        return [a._replace(moves=max(a.moves, moves.get(a.id, 0)) + 1) for a in answers]

    def retitle(self, answers: Sequence[Answer]) -> None:
        """Take copies of own answers with another `lesson`, without counting a year's work again.

        They count as moved, so that they stand against an older copy of this record.
        """
        new = {answer.id: answer._replace(moves=answer.moves + 1) for answer in answers}
        since = min(answers).time

        def swapped(old: Sequence[Answer]) -> list[Answer]:
            return [
                new.get(answer.id, answer) if answer.time >= since else answer for answer in old
            ]

        in_order, standing = Log(swapped(self.answers)), self._standing.retitled(new)
        self.log = Log(swapped(self.log))
        self.answers, self._standing = in_order, standing

    def reach_level(self, level: str) -> None:
        self.level = max(self.level, level, key=lambda each: (level_rank(each), each))

    @property
    def ids(self) -> set[str]:
        return {self.id, *self.joined}

    def merge(self, other: "Progress") -> None:
        """Take in another record of this learner. No answer counts twice."""
        earlier, later = sorted((self, other), key=lambda progress: progress.saved)
        self.name = later.name or earlier.name
        self.reach_level(other.level)
        self.joined = sorted((self.ids | other.ids) - {self.id})[:MAX_JOINED]
        self.undated = without_copies(self.undated + other.undated)
        self._include(other.log)

    @property
    def file_name(self) -> str:
        safe_name = re.sub(r"\W+", "-", self.name)
        return f"dos-{safe_name}-{self.id[:4]}.json"

    def files(self) -> dict[str, str]:
        """By name. Answers that are too many for one file go into several, which merge again."""
        first, *rest = self._parts()
        stem = self.file_name.removesuffix(".json")
        return {self.file_name: first} | {f"{stem}-{n}.json": t for n, t in enumerate(rest, 2)}

    def _parts(self) -> list[str]:
        text, half = self.to_json(), len(self.log) // 2
        if len(text.encode()) <= MAX_BYTES or not half:
            return [text]
        halves = self.log[:half], self.log[half:]
        return [part for log in halves for part in replace(self, log=log)._parts()]

    def to_json(self) -> str:
        """With one answer on each line."""
        data = _data(self)
        rows = ",".join(f"\n{_compact(row)}" for row in data.pop("answers"))
        return f'{_compact(data)[:-1]},"answers":[{rows}]}}'


def _rank(answer: Answer) -> tuple[object, ...]:
    return answer.moves, answer.verdict != MOVED, repr(answer)


def _compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _data(progress: Progress) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "id": progress.id,
        "name": progress.name,
        "saved": progress.saved.isoformat(timespec="milliseconds"),
        "level": progress.level,
        "joined": progress.joined,
        "undated": [_undated_data(entry) for entry in progress.undated],
        "answers": [_row(answer) for answer in sorted(progress.log)],
    }


def _undated_data(entry: Undated) -> dict[str, Any]:
    facts = {fact: record._asdict() for fact, record in entry.facts.items()}
    saved = entry.saved.isoformat(timespec="milliseconds")
    return entry._asdict() | {"ids": sorted(entry.ids), "saved": saved, "facts": facts}


def _row(answer: Answer) -> list[object]:
    fields = zip(Answer._fields[5:], answer[5:], Answer()[5:], strict=True)
    return [*answer[:5], {name: value for name, value, usual in fields if value != usual}]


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
        return _progress(data)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise DosError(damaged) from None


def _progress(data: dict[str, Any]) -> Progress:
    version = _count(data["version"], 1, VERSION)
    progress = Progress(
        id=_text(data["id"], LEARNER_ID),
        name=_text(clean_name(data["name"]), f".{{0,{MAX_NAME}}}"),
        saved=_time(data["saved"]),
        level=_text(data["level"], "[a-z0-9-]{0,40}"),
        joined=_ids(data["joined"], MAX_JOINED) if version > 1 else [],
    )
    if version < 3:  # They had counters instead of answers.
        entry = _undated(data | {"ids": list(progress.ids)})
        progress.undated = (entry,) if any(entry[2:]) else ()
    else:
        progress.undated = without_copies(map(_undated, _list(data["undated"], MAX_JOINED + 1)))
        progress._include(map(_answer, _list(data["answers"])))
    return progress


def _undated(data: dict[str, Any]) -> Undated:
    return Undated(
        ids=frozenset(_ids(data["ids"])),
        saved=_time(data["saved"]),
        stages=_table(data["stages"], lambda stars: _count(stars, 1, 3)),
        facts=_table(data["facts"], _fact_record),
        slips=_table(data["slips"], _count),
        tasks=_table(data["tasks"], lambda state: _count(state, STARTED, FIRST_TRY)),
        class_tasks=_table(data["class_tasks"], lambda marks: _text(marks, "[-x01]{1,50}")),
    )


def _matching(pattern: str) -> Callable[[Any], object]:
    return re.compile(pattern).fullmatch


def _within(low: int, high: int) -> Callable[[Any], object]:
    return lambda value: type(value) is int and low <= value <= high


_LAST_TIME = 10**13  # In the year 2286.
_LINE = "[^\n\ud800-\udfff]{{0,{}}}".format
_IS_VALID: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("time", "go", "counts_at"), _within(0, _LAST_TIME)),
    **dict.fromkeys(("key", "verdict", "value"), _matching("[0-9a-z]{0,16}")),
    **dict.fromkeys(("question", "lesson", "notebook", "title"), _matching(_LINE(MAX_QUESTION))),
    **dict.fromkeys(("first_miss", "again"), lambda value: type(value) is bool),
    **dict.fromkeys(("slip", "right", "missed", "task", "class_task", "stage"), _matching(ID)),
    **dict.fromkeys(("number", "size"), _within(1, 50)),
    "given": _matching(f"[^\ud800-\udfff]{{0,{MAX_WRITTEN}}}"),
    "level": _matching(ID),
    "state": _within(STARTED, FIRST_TRY),
    "stars": _within(1, 3),
    **dict.fromkeys(("moves", "place"), _within(0, 10**9)),
}


def _answer(row: list[Any]) -> Answer:
    *first, rest = row
    fields = dict(zip(Answer._fields[:5], first, strict=True), **rest)
    for name, value in fields.items():
        if not _IS_VALID[name](value):
            raise ValueError(value)
    answer = Answer(**fields)
    is_placed = 0 < answer.number <= answer.size
    if (answer.class_task and not is_placed) or (answer.stage and not answer.stars):
        raise ValueError(answer)
    return answer


def _time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def _list(value: Any, limit: int = MAX_BYTES) -> list[Any]:
    if not isinstance(value, list) or len(value) > limit:
        raise ValueError(value)
    return value


def _ids(value: Any, limit: int = MAX_BYTES) -> list[str]:
    return [_text(each, LEARNER_ID) for each in _list(value, limit)]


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
