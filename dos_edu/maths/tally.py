"""A run of hands or rounds as three sums, from which runs can be pooled."""

from collections.abc import Iterable
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from dos_edu.maths.simulation import Z, interval

ENOUGH_FOR_A_MEAN = 30


class Tally(NamedTuple):
    """How many values there were, their sum, and the sum of their squares.

    An event has the values 1 and 0, so its mean is a share.
    """

    size: int = 0
    total: int = 0
    squares: int = 0

    @property
    def mean(self) -> Fraction:
        return Fraction(self.total, self.size)

    def interval(self, *, is_share: bool) -> tuple[float, float] | None:
        """At 95%: Wilson's for a share, and Student's for an average of enough varied values."""
        if is_share:
            return interval(self.total, self.size) if self.size else None
        if (margin := self.margin(self.size)) is None:
            return None
        return self.total / self.size - margin, self.total / self.size + margin

    def margin(self, size: int) -> float | None:
        """Half the width of the interval for an average of `size` values that vary as these do."""
        spread = self.size * self.squares - self.total**2
        if size < ENOUGH_FOR_A_MEAN or not spread:
            return None
        return _student(size - 1) * sqrt(spread / (self.size * (self.size - 1) * size))


def together(tallies: Iterable[Tally]) -> Tally:
    """Each hand weighs the same, so a long run counts for more than a short one."""
    return Tally(*map(sum, zip(*tallies, strict=True)))


def _student(freedom: int) -> float:
    """Fisher's expansion of the t quantile, good to four places from 29 degrees of freedom."""
    first, second = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96
    third = (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384
    return Z + first / freedom + second / freedom**2 + third / freedom**3
