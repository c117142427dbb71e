"""An answer, which is the unit of everything that is recorded about a learner."""

import re
import secrets
from datetime import UTC, date, datetime
from typing import NamedTuple

MAX_QUESTION, MAX_GIVEN = 300, 200
MAX_WRITTEN = 1000  # At three bytes each, it fits in one message from a tablet.
AUTO = "auto."  # How an id begins that no author chose, and that no teacher is shown.
# The verdicts. An answer that could not be read has none.
FIRST, AFTER_A_MISS, PART, WRONG, HINT = "first", "later", "part", "wrong", "hint"
GUESS, WRITTEN = "guess", "written"  # Neither right nor wrong.
CORRECTED = "corrected"  # The author changed the key, and the task was marked again.
MOVED = "moved"  # All that stays of an answer that turned out to be another learner's.


def now() -> datetime:
    return datetime.now(UTC)


def milliseconds() -> int:
    return round(now().timestamp() * 1000)


def new_key() -> str:
    return secrets.token_hex(2)


class Place(NamedTuple):
    """Where a block stands: its notebook's name and title, and its number there from 1."""

    notebook: str = ""
    title: str = ""
    number: int = 0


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
    notebook: str = ""  # These three are the block's `Place`, where the host knows it.
    title: str = ""
    place: int = 0
    counts_at: int = 0  # Just after the answer before it, if a wrong clock has dated that later.

    @property
    def id(self) -> tuple[int, str]:
        """The same in every copy."""
        return self.time, self.key

    @property
    def order(self) -> int:
        """Answers count in the order in which they were given."""
        return self.counts_at or self.time

    @property
    def day(self) -> date:
        """By the clock of whoever reads it."""
        return date.fromtimestamp(self.time / 1000)


def in_lines(text: str) -> str:
    """With its line breaks, but no other control characters and no runs of spaces or lines."""
    plain = re.sub(r"[\x00-\x08\x0e-\x1b\x7f\u202a-\u202e\u2066-\u2069]", "", text)
    lines = (shortened(line, len(line)) for line in plain.splitlines())
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip()


def shortened(text: str, limit: int) -> str:
    """On one line, and without the half characters that UTF-8 cannot hold."""
    line = " ".join(text.split()).encode(errors="replace").decode()
    return line if len(line) <= limit else f"{line[: limit - 1]}…"
