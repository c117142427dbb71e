"""Exact arithmetic that refuses a step before it can take long."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.maths.effort import spend

MAX_DIGITS = 1000
MAX_FACTORIAL = 400  # 400! has 869 digits.


class Operation(NamedTuple):
    """An operation of `calculate` that has to wait, as for the value of a letter."""

    operation: str
    operands: tuple["Term", ...]


Term = Fraction | str | Operation  # A str is a letter, or PI.
PI = "π"


class TooLarge(DosError):
    """An error for a number that would take too long to work out."""

    def __init__(self) -> None:
        super().__init__(_("That number is too large. Check the powers and factorials."))


def calculate(operation: str, *values: Fraction) -> Fraction:
    """One step: "+", "*", "^", "!" or "C"."""
    value = _bounded(_OPERATIONS[operation](*values))
    spend(int(_digits(value)) // 10)
    return value


def _whole(value: Fraction) -> int:
    if value.denominator != 1 or value < 0:
        raise DosError(_("Use whole numbers in an exponent, and none below 0 with ! or C."))
    return int(value)


def _digits(value: Fraction) -> float:
    return math.log10(max(abs(value.numerator), value.denominator))


def _bounded(value: Fraction) -> Fraction:
    if _digits(value) >= MAX_DIGITS:
        raise TooLarge
    return value


def _raise(base: Fraction, power: Fraction) -> Fraction:
    exponent = _whole(abs(power)) * (-1 if power < 0 else 1)
    if base == 0 and exponent <= 0:
        raise DosError(_("Dividing by 0 gives no number, and neither does 0^0."))
    if abs(exponent) > 10 * MAX_DIGITS or _digits(base) * abs(exponent) >= MAX_DIGITS:
        raise TooLarge
    return base**exponent


def _choose(total: Fraction, chosen: Fraction) -> Fraction:
    n, k = _whole(total), _whole(chosen)
    factors = min(k, n - k)  # C(n, k) is at most n to this power.
    if factors > MAX_DIGITS or (factors > 0 and factors * math.log10(n) >= MAX_DIGITS):
        raise TooLarge
    return Fraction(math.comb(n, k))


def _factorial(value: Fraction) -> Fraction:
    if _whole(value) > MAX_FACTORIAL:
        raise TooLarge
    return Fraction(math.factorial(int(value)))


_OPERATIONS: dict[str, Callable[..., Fraction]] = {
    "+": operator.add,
    "*": operator.mul,
    "^": _raise,
    "!": _factorial,
    "C": _choose,
}
