"""Reading a typed answer as a number. The text is never run as code."""

from fractions import Fraction
from typing import NamedTuple

from sympy import Expr, Rational

from dos_edu.errors import DosError
from dos_edu.i18n import _, language, rounded
from dos_edu.maths.evaluation import as_fraction, identity, require_quick, value_at
from dos_edu.maths.typed.context import NO_CONTEXT, Context
from dos_edu.maths.typed.grammar import unclear_floor
from dos_edu.maths.typed.sides import Side, disagreement, read_sides


class TypedNumber(NamedTuple):
    """A typed number, and what the way it was written says about its precision."""

    value: Fraction
    may_be_rounded: bool = False  # It held a decimal or a percentage, or was called approximate.
    place: Fraction | None = None  # The worth of the last digit. A fraction has none.
    is_calculation: bool = False
    is_irrational: bool = False  # Then `value` is only very near.
    has_percent: bool = False
    goes_on: bool = False  # 0.666…

    @property
    def expression(self) -> Expr:
        exact = Rational(self.value.numerator, self.value.denominator)
        return exact.evalf() if self.is_irrational else exact

    @property
    def identity(self) -> str:
        return identity([self.value])

    def is_rounding_of(self, exact: Fraction) -> bool:
        return self.place is not None and self.value == rounded(exact, self.place)

    def is_start_of(self, exact: Fraction) -> bool:
        """Whether it is `exact` with the last digits cut off."""
        return self.place is not None and self.value == int(exact / self.place) * self.place

    @property
    def digits(self) -> int:
        """How many digits are significant."""
        return len(str(abs(self.value) // self.place).lstrip("0")) if self.place else 0


def parse_answer(text: str, lang: str = "en") -> Rational:
    """The exact number that a learner typed. The text is never run as code.

    Args:
        text: A number or a calculation: "21 pairs", "1/6", "25%", "7 choose 2", "7*6/2 = 21".
        lang: "en", "nb" or "ja". It decides what a comma, a point or a colon means.

    Example:
        >>> from dos_edu import parse_answer
        >>> parse_answer("7 choose 2")
        21
        >>> parse_answer("12,5 %", "nb")
        1/8
    """
    answer = read_answer(text, lang)
    if answer.is_irrational:
        with language(lang):
            raise DosError(_("That number is not a fraction. Give it as a decimal."))
    return Rational(answer.value.numerator, answer.value.denominator)


def read_answer(text: str, lang: str, context: Context = NO_CONTEXT) -> TypedNumber:
    """Of several sides, the most exact one. The others must equal it or be roundings."""
    with language(lang):
        sides = read_sides(text, (), context)
        require_quick(*(side.term for side in sides))
        answers = [
            _answer(side)._replace(has_percent=side.has_percent, goes_on=side.goes_on)
            for side in sides
        ]
        best = min(answers, key=_roughness)
        for index, (side, answer) in enumerate(zip(sides, answers, strict=True)):
            if not any(_follows(side, answer, other) for other in (best, *answers[:index])):
                first, second = sorted([index, answers.index(best)])
                raise disagreement(sides[first], sides[second])
        return best


def _answer(side: Side) -> TypedNumber:
    if side.whole_quotients:
        raise unclear_floor()
    found = value_at(side.term, {})
    if found is None:
        raise DosError(_("That gives no number. Check the roots, and what you divide by."))
    value, is_exact = as_fraction(found)
    places = [numeral.place for numeral in side.numerals if numeral.is_decimal]
    if not is_exact:
        return TypedNumber(value, bool(places), is_calculation=True, is_irrational=True)
    if [numeral.value for numeral in side.numerals] != [abs(value)]:
        place = min(places) if places and value % min(places) == 0 else None
        return TypedNumber(value, bool(places), place, is_calculation=True)
    (first,) = side.numerals
    place = first.place
    if side.is_approximate and not first.is_decimal:  # The zeros of "about 1200" say nothing.
        place *= 10 ** (len(str(first.value)) - len(str(first.value).rstrip("0") or "0"))
    return TypedNumber(value, first.is_decimal or side.is_approximate, place)


def _roughness(answer: TypedNumber) -> tuple[bool, bool, Fraction | None]:
    is_numeral = not answer.is_calculation
    return answer.may_be_rounded, is_numeral, answer.place if is_numeral else Fraction(0)


def _follows(side: Side, answer: TypedNumber, source: TypedNumber) -> bool:
    """Whether a side can have been written for the value of `source`."""
    if answer.value == source.value:
        return True
    if answer.is_calculation:  # Working with a rounded number, as in 1 - 0.822^4.
        is_long = any(n.is_decimal and n.value >= 100 * n.place for n in side.numerals)
        is_near = abs(answer.value - source.value) <= abs(source.value) / 100
        return source.is_calculation and is_long and is_near
    if side.goes_on and answer.is_start_of(source.value):
        return True
    return answer.may_be_rounded and answer.is_rounding_of(source.value)
