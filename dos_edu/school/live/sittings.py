"""A pupil's answers, grouped as a teacher remembers them."""

from collections.abc import Iterable
from operator import attrgetter

from dos_edu.learner.answers import AFTER_A_MISS, FIRST, Answer
from dos_edu.school.live.pupil import Pupil

BREAK = 10 * 60 * 1000  # A longer pause between two answers ends a sitting.
_asked = attrgetter("question", "class_task", "go", "number")

Answers = list[Answer]  # Oldest first.


def sittings(pupil: Pupil) -> list[Answers]:
    """Newest first. One also ends with its lesson, and where the name was last taken."""
    found: list[Answers] = []
    taken, last = int(pupil.row.turn * 1000), None
    for answer in pupil.progress.answers:
        if (
            last is None
            or answer.time - last.time > BREAK
            or answer.lesson != last.lesson
            or last.time < taken <= answer.time
        ):
            found.append([])
        found[-1].append(last := answer)
    return found[::-1]


def questions(answers: Iterable[Answer]) -> list[Answers]:
    """The tries at one question stay together, since each verdict depends on those before."""
    found: list[Answers] = []
    for answer in answers:
        last = found[-1][-1] if found else None
        if not last or last.verdict in (FIRST, AFTER_A_MISS) or _asked(last) != _asked(answer):
            found.append([])
        found[-1].append(answer)
    return found
