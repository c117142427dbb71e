"""An answer, which is the unit of everything that is recorded about a learner."""

import secrets
from datetime import UTC, date, datetime
from typing import NamedTuple

MAX_QUESTION, MAX_GIVEN = 300, 200
# The verdicts. An answer that is not marked, such as a guess, has none.
FIRST, AFTER_A_MISS, PART, WRONG, HINT = "first", "later", "part", "wrong", "hint"
CORRECTED = "corrected"  # The author changed the key, and the task was marked again.
MOVED = "moved"  # All that stays of an answer that turned out to be another learner's.


def now() -> datetime:
    return datetime.now(UTC)


def milliseconds() -> int:
    return round(now().timestamp() * 1000)


def new_key() -> str:
    return secrets.token_hex(2)


class Answer(NamedTuple):
    """One thing that a learner answered. docs/progress.md describes the fields."""

    time: int = 0
    key: str = ""
    question: str = ""
    given: str = ""
    verdict: str = ""
    first_miss: bool = False
    slip: str = ""
    right: str = ""
    missed: str = ""
    again: bool = False
    task: str = ""
    state: int | None = None
    class_task: str = ""
    go: int = 0
    number: int = 0
    size: int = 0
    lesson: str = ""
    stage: str = ""
    stars: int = 0
    moves: int = 0
    level: str = ""  # On the last answer of a round of practice: the level as that began.
    value: str = ""  # Typed answers that are equal, such as 1/2 and 0.5, have the same.

    @property
    def id(self) -> tuple[int, str]:
        """The same in every copy, and the order in which answers count."""
        return self.time, self.key

    @property
    def day(self) -> date:
        """By the clock of whoever reads it."""
        return date.fromtimestamp(self.time / 1000)


def shortened(text: str, limit: int) -> str:
    """On one line, and without the half characters that UTF-8 cannot hold."""
    line = " ".join(text.split()).encode(errors="replace").decode()
    return line if len(line) <= limit else f"{line[: limit - 1]}…"
