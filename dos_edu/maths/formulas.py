"""Answers with letters in them, and whether two of them are equal.

Two formulas are compared at small whole numbers, which give the examples that a learner is shown,
and at fractions of 40 digits. No text within the length limit can be made to fit all of those.
"""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from functools import cache, reduce
from itertools import islice, product
from operator import sub, truediv
from random import Random

import sympy

from dos_edu.errors import DosError
from dos_edu.i18n import _, decimal, language
from dos_edu.maths.arithmetic import PI, Operation, Term, TooLarge
from dos_edu.maths.effort import effort_of
from dos_edu.maths.evaluation import (
    MAX_STEPS,
    REALS,
    Point,
    Value,
    are_equal,
    identity,
    require_quick,
    value_at,
)
from dos_edu.maths.typed.context import NO_CONTEXT, Context
from dos_edu.maths.typed.grammar import unclear_floor
from dos_edu.maths.typed.sides import Side, disagreement, read_sides

MAX_LETTERS = 6
MAX_NAMED = 4  # How many of the values that a wrong formula is right for.
_FAR = (50, 100, 200, 400, 1000, 10**4, 10**6, 10**30, 10**300)
_OPERATIONS = {
    sympy.Add: "+",
    sympy.Mul: "*",
    sympy.Pow: "^",
    sympy.factorial: "!",
    sympy.binomial: "C",
}
_BUILDERS = {name: kind for kind, name in _OPERATIONS.items()} | {"-": sub, "/": truediv}


class Formula:
    """An author's answer with letters in it, or what a learner typed for it."""

    def __init__(self, expression: sympy.Expr) -> None:
        symbols = expression.free_symbols if isinstance(expression, sympy.Expr) else ()
        self.letters: tuple[str, ...] = tuple(sorted({str(symbol) for symbol in symbols}))
        if not 1 <= len(self.letters) <= MAX_LETTERS:
            message = _("A formula is a sympy expression with 1 to {limit} letters, not {value}.")
            raise DosError(message.format(limit=MAX_LETTERS, value=repr(expression)[:40]))
        self._term, self._text = _term_of(expression), str(expression)
        self._at_wholes: list[Value | None] | None = None
        self._symbols = {str(symbol): symbol for symbol in symbols}
        self._points = _fractional_points(self.letters, low=0)
        if all(value is None for value in self._measure()):  # Such as sqrt(n - 20).
            self._points = _fractional_points(self.letters, low=110)
        self._values = self._measure()
        if all(value is None for value in self._values):
            raise _uncheckable(expression)

    def _measure(self) -> list[Value | None]:
        require_quick(self._term)
        return [value_at(self._term, point) for point in self._points]

    def _whole_values(self) -> list[Value | None]:
        if self._at_wholes is None:
            self._at_wholes = _at_whole_points(self._term, self.letters)
        return self._at_wholes

    def _with(self, term: Term, text: str) -> "Formula":
        """Another formula in the same letters, which is tried at the same points."""
        other = copy(self)
        other._term, other._text, other._at_wholes = term, text, None
        other._values = other._measure()
        return other

    def work_out(self) -> int:
        """Find all its values now, so that no learner's answer pays for them. Gives the effort."""
        self._at_wholes = None
        return effort_of(lambda: (self._measure(), self._whole_values()))

    @property
    def identity(self) -> str:
        return identity(self._values)

    def read(self, text: str, lang: str, context: Context = NO_CONTEXT) -> "Formula":
        """What a learner typed, in this formula's letters. Of several equal sides, the last."""
        with language(lang):
            sides = read_sides(text, self.letters, context)
            require_quick(*(side.term for side in sides))
            *working, given = map(self._typed, sides)
            for side, formula in zip(sides, working, strict=False):
                if formula != given:
                    raise disagreement(side, sides[-1])
        return given

    def _typed(self, side: Side) -> "Formula":
        given = self._with(side.term, side.text)
        for quotient in side.whole_quotients:  # Python's n*(n-1)//2 never has to round.
            values = (value_at(quotient, point) for point in _whole_points(self.letters)[:12])
            if any(value is not None and value % 1 for value in values):
                raise unclear_floor()
        return given

    def rival(self, expression: sympy.Expr) -> "Formula":
        """An author's wrong answer to this one. It may use fewer letters, or none."""
        if not set(map(str, expression.free_symbols)) <= set(self.letters):
            message = _("{formula} has a letter that the answer {answer} does not have.")
            raise DosError(message.format(formula=expression, answer=self))
        return self._with(_term_of(expression), str(expression))

    @property
    def expression(self) -> sympy.Expr:
        return _expression_of(self._term, {PI: sympy.pi} | self._symbols)

    def compare(self, given: "Formula") -> str:
        """Where an unequal formula goes wrong. It does not give this one away."""
        trials = list(self._trials(given))
        # Nearly every formula is right at 0, which tells a learner nothing.
        right = [i for i, (at, _value, agrees) in enumerate(trials) if agrees and all(at.values())]
        del right[MAX_NAMED:]
        wrong = [place for place, (*_trial, agrees) in enumerate(trials) if not agrees]
        if not wrong:
            if right:
                return _("That is right for some values, but not for all.")
            return _("That formula gives no number here. Check what you divide by.")
        point, value, _agrees = trials[
            next((i for i in wrong if right and i > right[-1]), wrong[0])
        ]
        shown = {"wrong": _point_text(point), "value": _value_text(value)}
        if not right:
            return _("For {wrong} your formula gives {value}, which is not right.").format(**shown)
        points = [trials[place][0] for place in right]
        if len(self.letters) == 1:
            (letter,) = self.letters
            named = f"{letter} = " + ", ".join(_value_text(point[letter]) for point in points)
        else:
            named = "; ".join(map(_point_text, points[:2]))
        message = _("Right for {right}, but for {wrong} it gives {value}, which is not right.")
        return message.format(right=named, **shown)

    def _trials(self, given: "Formula") -> Iterator[tuple[Point, Value, bool]]:
        """At whole numbers where both have a value: that of `given`, and whether it is right."""
        rows = _whole_points(self.letters), self._whole_values(), given._whole_values()
        for point, wanted, value in zip(*rows, strict=True):
            if wanted is not None and value is not None:
                yield point, value, are_equal(wanted, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Formula):
            return NotImplemented
        if self._points != other._points:
            return False
        pairs = zip(self._values, other._values, strict=True)
        agreements = [are_equal(a, b) for a, b in pairs if a is not None and b is not None]
        return set(agreements) == {True} and all(agrees for *_trial, agrees in self._trials(other))

    def __hash__(self) -> int:
        return hash(self.letters)

    def __repr__(self) -> str:
        return self._text


def _at_whole_points(term: Term, letters: tuple[str, ...]) -> list[Value | None]:
    def at(point: Point) -> Value | None:
        try:
            return value_at(term, point)
        except TooLarge:
            return None

    return [at(point) for point in _whole_points(letters)]


def _term_of(expression: sympy.Expr) -> Term:
    if expression.is_Rational or expression.is_Float:
        return Fraction(str(expression))
    if expression is sympy.pi:
        return PI
    if expression.is_Symbol and len(name := str(expression)) == 1 and name.isalpha():
        return name
    if expression.func not in _OPERATIONS:
        raise _uncheckable(expression)
    if len(expression.args) > MAX_STEPS:
        raise TooLarge
    operation, operands = _OPERATIONS[expression.func], tuple(map(_term_of, expression.args))
    if operation == "!":
        return Operation(operation, operands)
    return reduce(lambda left, right: Operation(operation, (left, right)), operands)


def _expression_of(term: Term, symbols: dict[str, sympy.Expr]) -> sympy.Expr:
    if isinstance(term, Operation):
        operation, operands = term
        parts = [_expression_of(operand, symbols) for operand in operands]
        if operation == "^" and _is_hard_root(*parts):
            return sympy.UnevaluatedExpr(sympy.Pow(*parts, evaluate=False))
        return _BUILDERS[operation](*parts)
    return symbols[term] if isinstance(term, str) else sympy.Rational(term)


def _is_hard_root(base: sympy.Expr, exponent: sympy.Expr) -> bool:
    """Such as 1234567^0.98765432, which sympy takes hours to simplify."""
    return bool(exponent.is_Rational and exponent.q > 100 and abs(base.as_coeff_Mul()[0]) != 1)


def _uncheckable(part: sympy.Expr) -> DosError:
    message = _(
        "A formula with {part} cannot be checked. "
        "Use single letters, numbers, + - * /, powers, sqrt, factorial and binomial."
    )
    return DosError(message.format(part=str(part)[:40]))


@cache
def _fractional_points(letters: tuple[str, ...], low: int) -> list[Point]:
    """The denominator is odd, so that (-1)^n has a real value. One point suits a chance p."""
    rng, denominator = Random(0), 10**40 + 121
    return [
        {
            x: low + start + Fraction(rng.randrange(width * denominator), denominator)
            for x in letters
        }
        for start, width in ((0, 1), (1, 3), (2, 6), (2, 6), (4, 6), (9, 2))
    ]


@cache
def _whole_points(letters: tuple[str, ...]) -> list[Point]:
    """Small values first. Zero is an odd case to show, so it comes after them."""
    count = len(letters)
    top = {1: 30, 2: 6}.get(count, 3)
    rows = list(islice(sorted(product(range(1, top + 1), repeat=count), key=sum), 36))
    for value in (0, *_FAR):
        rows += [tuple(value if i == place else 2 for i in range(count)) for place in range(count)]
    return [dict(zip(letters, map(Fraction, row), strict=True)) for row in rows]


def _point_text(point: Point) -> str:
    return ", ".join(f"{letter} = {_value_text(value)}" for letter, value in point.items())


def _value_text(value: Value) -> str:
    if isinstance(value, Fraction) and len(text := str(value)) <= 20:
        return text
    point = decimal(0.5, 1)[1]
    return "≈ " + str(REALS.nstr(REALS.convert(value), 6)).replace(".", point)
