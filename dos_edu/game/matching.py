"""Which cards may be played on a center card, and what kind of match they make."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import product
from typing import NamedTuple

from dos_edu.game.card import NUMBERS, Card, Pictured
from dos_edu.game.notation import CardsLike, read_center, read_hand
from dos_edu.game.rules import Rules
from dos_edu.i18n import N_, _


class Kind(StrEnum):
    """The kind of a match: with one card or two, and in the center card's color or not."""

    SINGLE_NUMBER = "single_number"
    SINGLE_COLOR = "single_color"
    DOUBLE_NUMBER = "double_number"
    DOUBLE_COLOR = "double_color"


COLOR_KINDS = (Kind.SINGLE_COLOR, Kind.DOUBLE_COLOR)

_KIND_NAMES = {
    Kind.SINGLE_NUMBER: N_("single number match"),
    Kind.SINGLE_COLOR: N_("single color match"),
    Kind.DOUBLE_NUMBER: N_("double number match"),
    Kind.DOUBLE_COLOR: N_("double color match"),
}


def kind_name(kind: Kind) -> str:
    return _(_KIND_NAMES[kind])


class Fit(NamedTuple):
    """A way in which cards fit a center card: the kind of match, and each card's number."""

    kind: Kind
    addends: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Match:
    """A match of one or two cards of a hand on one center card.

    Args:
        center_index: The position of the center card, from 0.
        hand_indices: The positions of the played cards in the hand.
        kind: "single_number", "single_color", "double_number" or "double_color".
        addends: The number that each played card stands for.

    Example:
        >>> from dos_edu import matches
        >>> match = matches("R3 B4", "R7")[0]
        >>> print(match.kind, match.hand_indices, match.addends)
        double_number (0, 1) (3, 4)
    """

    center_index: int
    hand_indices: tuple[int, ...]
    kind: Kind
    addends: tuple[int, ...]

    @property
    def total(self) -> int:
        """The number that the center card stands for."""
        return sum(self.addends)

    def __str__(self) -> str:
        return f"{' + '.join(map(str, self.addends))} = {self.total}"


class Matches(list[Match], Pictured):
    """A list of matches that remembers their table, and so can draw them."""

    def __init__(
        self, found: Iterable[Match] = (), hand: Sequence[Card] = (), center: Sequence[Card] = ()
    ) -> None:
        super().__init__(found)
        self._hand, self._center, self._own = hand, center, tuple(self)

    def _repr_svg_(self) -> str | None:
        from dos_edu.art.tables import matches_svg

        if not set(map(id, self)) <= set(map(id, self._own)):
            return None  # Something was added that is not from this table.
        return matches_svg(self._center, self._hand, self)


@cache
def _smallest_sum(*numbers: int | None) -> tuple[int, ...] | None:
    """Addends that make the first number from the others. None stands for a #."""
    totals, *choices = (NUMBERS if number is None else (number,) for number in numbers)
    return min((ns for ns in product(*choices) if sum(ns) in totals), key=sum, default=None)


def fit(target: Card, *played: Card) -> Fit | None:
    """The best reading of `played` on `target`, with the smallest sum; None if it is no match."""
    if len(played) not in (1, 2):
        return None
    addends = _smallest_sum(target.number, *[card.number for card in played])
    if addends is None:
        return None
    one_color = len({card.color for card in (target, *played)} - {None}) <= 1
    if len(played) == 1:
        kind = Kind.SINGLE_COLOR if one_color else Kind.SINGLE_NUMBER
    else:
        kind = Kind.DOUBLE_COLOR if one_color else Kind.DOUBLE_NUMBER
    return Fit(kind, addends)


def find_matches(hand: Sequence[Card], center: Sequence[Card]) -> list[Match]:
    """`matches` for cards that need no checking."""
    found = []
    for position, target in enumerate(center):
        for i, first in enumerate(hand):
            if reading := fit(target, first):
                found.append(Match(position, (i,), *reading))
            for j in range(i + 1, len(hand)):
                if reading := fit(target, first, hand[j]):
                    found.append(Match(position, (i, j), *reading))
    return found


def double_matches(hand: Sequence[Card], center: Sequence[Card]) -> list[Match]:
    return [match for match in find_matches(hand, center) if len(match.hand_indices) == 2]


def matches(hand: CardsLike, center: CardsLike, rules: Rules | str = "classic") -> list[Match]:
    """Every match of `hand` on `center`, sorted by center position and then hand positions.

    Args:
        hand: The cards held, as text ("R3 B4 G#") or as a list of cards.
        center: The center row, such as "R7" or "R7 Y8".
        rules: A `Rules`, or the name of a preset.

    Example:
        >>> from dos_edu import matches
        >>> for match in matches("R3 R4 B7", "R7"):
        ...     print(match.hand_indices, match.kind)
        (0, 1) double_color
        (2,) single_number
    """
    table = read_hand(hand, rules), read_center(center, rules)
    return Matches(find_matches(*table), *table)
