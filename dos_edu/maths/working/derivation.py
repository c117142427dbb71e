"""The working behind a chance, written so that a student can check each line.

A count is shown in the first of three ways that suits its event: a polynomial for the hands with no
match, a sum of products of binomials for held cards, or a table of all hands.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from sympy import Expr, binomial

from dos_edu.errors import DosError
from dos_edu.game.notation import CardsLike
from dos_edu.game.rules import Rules
from dos_edu.i18n import _, decimal, percent
from dos_edu.maths.events import (
    Combination,
    Comparison,
    Event,
    EventLike,
    read_condition,
    read_event,
)
from dos_edu.maths.exact import caps_for, truth_counts
from dos_edu.maths.measures import HandFunction, Held, MatchCount, SampleSpace, read_space
from dos_edu.maths.working.lines import Count, Line, all_written
from dos_edu.maths.working.polynomial import by_polynomial
from dos_edu.maths.working.products import by_products
from dos_edu.maths.working.table import by_table


@dataclass(frozen=True, repr=False)
class Derivation:
    """The working behind a chance.

    `expression` is the chance written with binomials; its `doit()` gives the fraction.
    If the question is only whether there is a match of some kind, the coefficient of t^n in
    `polynomial` counts the hands of n cards with none. For other questions it is None.
    """

    polynomial: Expr | None
    expression: Expr
    _title: str
    _steps: tuple[str | Line, ...]
    _result: tuple[tuple[str, str, str], ...]  # What stands before, above and below each bar.
    _is_of_a_kind: bool = field(default=False, compare=False)  # Notebooks store a short text then.

    def _repr_html_(self) -> str:
        from dos_edu.art.working import working_sheet

        return working_sheet(self._title, self._steps, self._result)

    def __repr__(self) -> str:
        if self._is_of_a_kind:
            return f"N(t) = {self.polynomial}\nP = {self.expression.doit()}"
        return str(self)

    def __str__(self) -> str:
        result = (f"{sign} {top} / {bottom}" if top else sign for sign, top, bottom in self._result)
        return "\n".join([self._title, *map(str, self._steps), " ".join(result)])


def explain_chance(
    event: EventLike,
    center: CardsLike,
    hand_size: int = 7,
    rules: Rules | str = "classic",
    *,
    given: EventLike | None = None,
) -> Derivation:
    """The working behind `chance`, with each factor named. Its `expression` equals the chance.

    Args:
        event: An event such as `held("red") >= 2`, or a kind of match such as "double".
        center: The center row, such as "R7" or "R7 Y8", or "" for none.
        hand_size: How many cards a hand has, from 0 to 30.
        rules: A `Rules`, or the name of a preset.
        given: Another event. Only the hands that have it count.

    Example:
        >>> from dos_edu import explain_chance, held
        >>> explain_chance(held("red") == 2, "", hand_size=3).expression
        binomial(24, 2)*binomial(84, 1)/binomial(108, 3)
        >>> working = explain_chance("single", "R7", hand_size=2)
        >>> working.expression
        -binomial(92, 2)/binomial(107, 2) + 1
        >>> working.expression.doit()
        1485/5671
    """
    asked, condition = read_event(event), read_condition(given)
    if any(isinstance(measure, HandFunction) for measure in caps_for(asked, condition)):
        raise DosError(
            _(
                "explain_chance() cannot see inside a function of the hand. Write the event with "
                "held(), match_count() or points(), or use chance() for the result alone."
            )
        )
    space = read_space(center, hand_size, rules)
    if condition is not None:
        return _conditional(asked, condition, space)
    count = _count(asked, space)
    share = count.expression / _all_hands(space)
    rest = "1 −" if count.is_opposite else ""
    value = space.total - count.value if count.is_opposite else count.value
    top = f"[t^{space.hand_size}] N(t)" if count.polynomial is not None else decimal(count.value)
    result = (
        (f"P = {rest}".strip(), top, all_written(space)),
        (f"= {rest}".strip(), decimal(count.value), decimal(space.total)),
        *_in_lowest_terms(value, space.total, is_shown=not count.is_opposite),
    )
    title = _("The chance of {event}").format(event=asked)
    expression = 1 - share if count.is_opposite else share
    steps, is_of_a_kind = (_setting(space), *count.steps), isinstance(event, str)
    return Derivation(count.polynomial, expression, title, steps, result, is_of_a_kind)


def _conditional(event: Event, condition: Event, space: SampleSpace) -> Derivation:
    both = _direct(Combination("&", (event, condition)), space)
    allowed = _direct(condition, space)
    if not allowed.value:
        truth_counts(space, given=condition)  # It refuses in the same words as `chance`.
    plan = _(
        "Count the hands that meet the condition, and then those that also have the event. "
        "The chance is the second count divided by the first."
    )
    steps = (_setting(space), plan, *allowed.steps, *both.steps)
    result = (
        ("P =", decimal(both.value), decimal(allowed.value)),
        *_in_lowest_terms(both.value, allowed.value, is_shown=True),
    )
    title = _("The chance of {event}, given {condition}").format(event=event, condition=condition)
    return Derivation(None, both.expression / allowed.expression, title, steps, result)


def _direct(event: Event, space: SampleSpace) -> Count:
    """A count that ends with the hands that do have the event."""
    count = _count(event, space)
    if not count.is_opposite:
        return count
    value = space.total - count.value
    written = f"{all_written(space)} − {decimal(count.value)} = {decimal(value)}"
    last = Line(_("Hands with {event}").format(event=event), (), written, is_total=True)
    return Count([*count.steps, last], _all_hands(space) - count.expression, value)


def _count(event: Event, space: SampleSpace) -> Count:
    caps = caps_for(event)
    if isinstance(event, Comparison) and isinstance(event.measure, MatchCount) and event.cap == 1:
        return by_polynomial(event, space)
    if all(isinstance(measure, Held) for measure in caps) and (count := by_products(event, space)):
        return count
    return by_table(event, space)


def _all_hands(space: SampleSpace) -> Expr:
    return binomial(space.rest.total(), space.hand_size, evaluate=False)


def _setting(space: SampleSpace) -> str:
    if space.center:
        text = _(
            "With {center} in the center, a hand is {size} of the {count} cards that are left."
        )
    else:
        text = _("A hand is {size} of the {count} cards in the deck.")
    return text.format(center=space.center, size=space.hand_size, count=decimal(space.rest.total()))


def _in_lowest_terms(hands: int, total: int, *, is_shown: bool) -> Iterator[tuple[str, str, str]]:
    """The end of the last line. With `is_shown`, hands / total has been written already."""
    share = Fraction(hands, total)
    if share.denominator == 1:
        yield f"= {share}", "", ""
        return
    if not is_shown or share.denominator != total:
        yield "=", decimal(share.numerator), decimal(share.denominator)
    yield f"{'≈' if 10_000 % share.denominator else '='} {percent(share, 2)}", "", ""
