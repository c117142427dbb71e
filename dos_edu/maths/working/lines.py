"""What a piece of working is written with: lines of named factors, and the names of piles."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from sympy import Expr

from dos_edu.game.card import WILD_DOS, Card, Color, card_name, color_name
from dos_edu.i18n import _
from dos_edu.maths.counting import Pile, sort_into_piles
from dos_edu.maths.events import Event
from dos_edu.maths.measures import Measure, SampleSpace

MAX_LINES = 12  # Of one count. The rest are added up in a line of their own.


class Factor(NamedTuple):
    """A `formula` such as "C(24, 2)" or "(1 + t)^8", and the `pile` that it chooses from."""

    formula: str
    pile: str


class Line(NamedTuple):
    """Some hands: what they are, the product that counts them, and their number."""

    label: str
    factors: Sequence[Factor] = ()
    hands: str = ""
    is_total: bool = False

    def __str__(self) -> str:
        product = " × ".join(f"{formula} [{pile}]" for formula, pile in self.factors)
        named = ": ".join(filter(None, (self.label, product)))
        sign = ": " if not product else "; " if "=" in self.hands else " = "
        return "  " + sign.join(filter(None, (named, self.hands)))


class Count(NamedTuple):
    """How many hands have an event. With `is_opposite`, the steps count those that do not."""

    steps: list[str | Line]
    expression: Expr
    value: int
    is_opposite: bool = False
    polynomial: Expr | None = None


def all_written(space: SampleSpace) -> str:
    return f"C({space.rest.total()}, {space.hand_size})"


def opening(event: Event, *, is_opposite: bool) -> str:
    if is_opposite:
        return _("It is shorter to count the opposite: hands with {event}.").format(event=~event)
    return _("Count the hands with {event}.").format(event=event)


def power(base: str, exponent: int) -> str:
    return base if exponent == 1 else f"{base}^{exponent}"


def sorted_piles(space: SampleSpace, caps: Mapping[Measure, int | None]) -> list[Pile]:
    """From the lowest number up, with # last."""
    piles = sort_into_piles(space, caps)
    lowest = [min((card.number or 11, card.color or "Z") for card in pile.cards) for pile in piles]
    order = sorted(range(len(piles)), key=lowest.__getitem__)
    return [
        pile._replace(
            with_pile=tuple(row and tuple(row[i] for i in order) for row in pile.with_pile)
        )
        for pile in map(piles.__getitem__, order)
    ]


def pile_name(cards: Collection[Card], space: SampleSpace) -> str:
    """Such as "7–10" for all cards with those numbers, or "red 1, 3; Wild DOS"."""
    split = {card.number for card in space.rest if card not in cards}
    names = [_runs(card.number for card in cards if card.number not in split)]
    colors: dict[str, list[str]] = {}
    for color in Color:
        if numbers := _runs(c.number for c in cards if c.color == color and c.number in split):
            colors.setdefault(numbers, []).append(color_name(color))
    for numbers, alike in colors.items():
        names.append(_("{color} {number}").format(color="/".join(alike), number=numbers))
    if WILD_DOS in cards and WILD_DOS.number in split:
        names.append(card_name(WILD_DOS))
    return "; ".join(filter(None, names))


def _runs(numbers: Iterable[int | None]) -> str:
    found, names = set(numbers), []
    ordered = enumerate(sorted(filter(None, found)))
    for _gap, run in groupby(ordered, lambda each: each[1] - each[0]):
        row = [str(number) for _place, number in run]
        names += [f"{row[0]}–{row[-1]}"] if len(row) > 2 else row
    return ", ".join(names + ["#"] * (None in found))
