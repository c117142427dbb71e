"""Bringing recorded answers in line with a key that the author has corrected."""

from collections.abc import Iterable, Iterator

from dos_edu.learner.answers import HINT, Answer
from dos_edu.learner.exercise import Exercise, Recorder, Step


class _Collector(Recorder):
    """A recorder that keeps answers in a list."""

    def __init__(self) -> None:
        self.answers: list[Answer] = []

    def record(self, answer: Answer) -> None:
        self.answers.append(answer)

    @property
    def is_recording(self) -> bool:
        return True


def marked_again(
    recorded: Iterable[Answer], fresh: Exercise, steps: list[Step]
) -> Iterator[Answer]:
    """Those that get another verdict when the `steps` are taken in a `fresh` exercise.

    What was answered after the question now counts as solved is left unmarked.
    """
    fresh.recorder = collector = _Collector()
    fresh.after_step = lambda: None
    fresh.replay(steps)
    now = collector.answers
    for old in recorded:
        if now and now[0].given == old.given:
            new = now.pop(0)
        else:
            new = Answer(verdict=HINT if old.verdict == HINT else "")
        revised = old._replace(verdict=new.verdict, first_miss=new.first_miss, slip=new.slip)
        if revised != old:
            yield revised
