"""A sequence of answers that can be made one longer at the same small cost all year."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import islice
from typing import overload

from dos_edu.learner.answers import Answer


class Log(Sequence[Answer]):
    """It never changes, like a tuple, but it shares its list with the log that it grew from."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        self._shared = list(answers)
        self._length = len(self._shared)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Answer]:
        return islice(self._shared, self._length)

    @overload
    def __getitem__(self, index: int) -> Answer: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Answer, ...]: ...
    def __getitem__(self, index: int | slice) -> Answer | tuple[Answer, ...]:
        at = range(self._length)[index]
        return self._shared[at] if isinstance(at, int) else tuple(map(self._shared.__getitem__, at))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    @staticmethod
    def after(answers: Sequence[Answer], answer: Answer) -> "Log":
        if isinstance(answers, Log) and len(answers) == len(answers._shared):
            longer = copy(answers)
        else:
            longer = Log(answers)
        longer._shared.append(answer)
        longer._length += 1
        return longer

    @staticmethod
    def begins_with(answers: Sequence[Answer], start: Sequence[Answer]) -> bool:
        if isinstance(answers, Log) and isinstance(start, Log) and answers._shared is start._shared:
            return len(answers) >= len(start)
        return answers[: len(start)] == start
