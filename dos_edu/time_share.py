"""A live class runs on one thread, so a teacher's function gets only a share of its time."""

import signal
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from types import FrameType

SAVED_UP = 2.0  # The seconds that a function may take when it has not been slow of late.
SHARE = 0.3  # The part of each second that it earns back.
AT_LEAST = 0.2  # What a call gets when nothing is left, so that quick settings still work.
OVERDRAFT = 1.0  # Beyond this, the function is not called until it has earned some back.
FREE = 0.01  # So much of each call costs nothing.


class Allowance:
    """The time that one block's function has left, for all pupils together."""

    def __init__(self) -> None:
        self._left, self._counted = SAVED_UP, monotonic()

    def seconds(self) -> float:
        """What the next call may take. It is 0 while the function must rest."""
        now = monotonic()
        self._left, self._counted = min(SAVED_UP, self._left + SHARE * (now - self._counted)), now
        return max(self._left, AT_LEAST) if self._left > -OVERDRAFT else 0

    @contextmanager
    def spending(self, seconds: float, stop: Callable[[FrameType], object]) -> Iterator[None]:
        """A signal calls `stop` when time is up, even in `sleep`. Windows has no such signal."""
        token = _sharing.set(None)  # What the function calls is part of it.
        has_alarm = hasattr(signal, "setitimer")
        if has_alarm:
            outer = signal.signal(signal.SIGALRM, lambda _number, frame: frame and stop(frame))
            signal.setitimer(signal.ITIMER_REAL, seconds, AT_LEAST)
        try:
            yield
        finally:
            if has_alarm:
                signal.setitimer(signal.ITIMER_REAL, 0)
                signal.signal(signal.SIGALRM, outer)
            _sharing.reset(token)
            now = monotonic()
            self._left, self._counted = self._left - max(0, now - self._counted - FREE), now


class Sharing:
    """The allowances of a class. Only the teacher is told what went wrong, by `tell`."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self.tell = tell
        self._allowances: defaultdict[int, Allowance] = defaultdict(Allowance)

    def allowance(self, function: Callable[..., object]) -> Allowance:
        """The methods of one object have one together."""
        return self._allowances[id(getattr(function, "__self__", function))]


_sharing: ContextVar[Sharing | None] = ContextVar("sharing", default=None)


def sharing() -> Sharing | None:
    """That of the class which this thread serves."""
    found = _sharing.get()
    return found if found and threading.current_thread() is threading.main_thread() else None


@contextmanager
def sharing_time(tell: Callable[[str], object]) -> Iterator[None]:
    token = _sharing.set(Sharing(tell))
    try:
        yield
    finally:
        _sharing.reset(token)
