"""The value of a formula at a point: exact where it can be, and else to 1,200 digits."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any
from zlib import crc32

from mpmath import MPContext

from dos_edu.errors import DosError
from dos_edu.maths.arithmetic import MAX_DIGITS, PI, Operation, Term, TooLarge, calculate
from dos_edu.maths.effort import spend

MAX_STEPS = 200
MAX_SLOW_STEPS = 16
REALS = MPContext()
REALS.dps = MAX_DIGITS + 200
_TOLERANCE = REALS.mpf(10) ** -(MAX_DIGITS + 50)
_MAX_BITS = MAX_DIGITS * math.log2(10)
_MAX_FACTORS = 1100
_MAX_ROOT = 1000  # Up to here a root is quicker than a logarithm.
_REAL_STEP, _LOGARITHM = 150, 5000  # Units of effort.

Value = Any  # A Fraction, or a real number of mpmath, which has no types.
Point = Mapping[str, Fraction]


class _Undefined(DosError):
    """The signal that a formula has no value at a point."""


def value_at(term: Term, point: Point) -> Value | None:
    """None where the formula is undefined. Raises `TooLarge` instead of taking long."""
    is_whole = all(value.denominator == 1 for value in point.values())

    def value(part: Term) -> Value:
        if isinstance(part, Fraction):
            return part
        if isinstance(part, str):
            return point.get(PI, +REALS.pi) if part == PI else point[part]
        return _step(part.operation, [value(operand) for operand in part.operands], is_whole)

    try:
        return value(term)
    except TooLarge:
        raise
    except DosError:
        return None


def are_equal(first: Value, second: Value) -> bool:
    if isinstance(first, Fraction) and isinstance(second, Fraction):
        return first == second
    spend(_REAL_STEP)
    return bool(REALS.almosteq(_real(first), _real(second), _TOLERANCE, _TOLERANCE))


def as_fraction(value: Value) -> tuple[Fraction, bool]:
    """The fraction that a value such as √2500 is, or a very near one, and which of the two."""
    if isinstance(value, Fraction):
        return value, True
    digits = MAX_DIGITS // 4  # Few enough that no irrational number comes within the tolerance.
    if value and not 10**-digits < abs(value) < 10**digits:
        raise TooLarge
    spend(_LOGARITHM)
    near = Fraction(REALS.nstr(value, REALS.dps)).limit_denominator(10**digits)
    return near, are_equal(near, value)


def identity(values: Iterable[Value | None]) -> str:
    """A short text that equal values share, whether or not they were worked out exactly."""
    digits = " ".join("" if v is None else REALS.nstr(_real(v), MAX_DIGITS) for v in values)
    return f"{crc32(digits.encode()):08x}"


def require_quick(*terms: Term) -> None:
    steps = [step for term in terms for step in _steps(term)]
    if len(steps) > MAX_STEPS or sum(map(_is_slow, steps)) > MAX_SLOW_STEPS:
        raise TooLarge


def _steps(term: Term) -> Iterator[Operation]:
    if isinstance(term, Operation):
        yield term
        for operand in term.operands:
            yield from _steps(operand)


def _is_slow(step: Operation) -> bool:
    last = step.operands[-1]
    is_small_whole = isinstance(last, Fraction) and last.denominator == 1 and abs(last) <= 30
    return step.operation in "^!C" and not is_small_whole


def _step(operation: str, values: list[Value], is_whole: bool) -> Value:
    is_exact = all(isinstance(value, Fraction) for value in values)
    spend(sum(map(_handling, values)))
    if operation in "!C":
        if not is_exact:
            raise TooLarge  # Such as (n!)!.
        if is_whole or all(value.denominator == 1 for value in values):
            return calculate(operation, *values)
        return _bounded(_factorial(*values) if operation == "!" else _choose(*values))
    if is_exact and (operation != "^" or values[1].denominator == 1):
        try:
            return calculate(operation, *values)
        except TooLarge:
            if is_whole:
                raise  # Elsewhere the fraction may be long without being large.
    if operation == "^":
        return _bounded(_power(*values))
    first, second = map(_real, values)
    if operation == "*":
        return _bounded(first * second)
    cancels = REALS.almosteq(first, -second, _TOLERANCE, 0)
    return Fraction(0) if cancels else _bounded(first + second)


def _handling(value: Value) -> int:
    """The effort that an operand brings to any step."""
    if isinstance(value, Fraction):
        return 5 + (value.numerator.bit_length() + value.denominator.bit_length()) // 40
    return _REAL_STEP


def _real(value: Value) -> Value:
    return REALS.mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else value


def _bounded(value: Value) -> Value:
    """Tiny numbers are refused too, as they would be lost in a sum."""
    if value and abs(REALS.mag(_real(value))) > _MAX_BITS:
        raise TooLarge
    return value


def _power(base: Value, exponent: Value) -> Value:
    size, power = abs(_real(base)), _real(exponent)
    if not base:
        if power <= 0:
            raise _Undefined
        return Fraction(0)
    if abs(power) > 10 * MAX_DIGITS:
        raise TooLarge
    is_exact = isinstance(exponent, Fraction)
    if base < 0 and not (is_exact and exponent.denominator % 2):  # Only an odd root is real.
        raise _Undefined
    sign = -1 if base < 0 and exponent.numerator % 2 else 1
    if is_exact and exponent.denominator <= _MAX_ROOT:
        spend(_REAL_STEP * exponent.denominator.bit_length() + 50 * exponent.numerator.bit_length())
        return sign * REALS.root(size, exponent.denominator) ** exponent.numerator
    spend(_LOGARITHM)
    return sign * size**power


def _factorial(value: Fraction) -> Value:
    """Between whole numbers, a function with x! = x (x-1)!, far quicker than the gamma function.

    That rule is all that an identity of factorials rests on, so its start on (0, 1) is free.
    """
    whole, part = divmod(value, 1)
    spend(3 * _REAL_STEP)
    start = REALS.cbrt(_real(1 + part))
    if whole >= 0:
        return start * _real(_falling(value, whole))
    if not part:
        raise _Undefined
    return start / _real(_falling(part, -whole))


def _falling(top: Fraction, factors: int) -> Value:
    if factors > _MAX_FACTORS:
        raise TooLarge
    spend(_REAL_STEP + 6 * factors)
    numerators = [top.numerator - i * top.denominator for i in range(factors)]
    if factors * math.log10(max(abs(top.numerator), top.denominator)) < MAX_DIGITS:
        return Fraction(math.prod(numerators), top.denominator**factors)
    return REALS.fprod(numerators) / REALS.mpf(top.denominator) ** factors


def _choose(total: Fraction, chosen: Fraction) -> Value:
    for count in (chosen, total - chosen):
        if count.denominator == 1:
            if count < 0:
                return Fraction(0)
            return _falling(total, int(count)) / math.factorial(int(count))
    return _factorial(total) / _factorial(chosen) / _factorial(total - chosen)
