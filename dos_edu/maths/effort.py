"""A limit on the work of marking one answer, since a whole class waits meanwhile.

Work is counted, not timed, so an answer is treated alike on every computer. A unit is about
half a microsecond on a laptop.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf

from dos_edu.errors import DosError
from dos_edu.i18n import _

MAX_EFFORT = 300_000


@dataclass
class _Meter:
    """The work that has been done, and how much may be."""

    limit: float
    spent: int = 0


class _Exhausted(Exception):
    """It is no `DosError`, since the search for another reading of an answer catches those."""


_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


def spend(units: int) -> None:
    if meter := _meter.get():
        meter.spent += units
        if meter.spent > meter.limit:
            raise _Exhausted


@contextmanager
def limited_to(units: float) -> Iterator[_Meter]:
    token = _meter.set(meter := _Meter(units))
    try:
        yield meter
    except _Exhausted:
        text = _("That is too much to work out. Write your answer in a shorter way.")
        raise DosError(text) from None
    finally:
        _meter.reset(token)


def effort_of(action: Callable[[], object]) -> int:
    """Do it without a limit, and say what it took."""
    with limited_to(inf) as meter:
        action()
    return meter.spent
