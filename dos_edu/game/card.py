"""A card, a row of cards, and their names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from dos_edu.errors import DosError
from dos_edu.i18n import N_, _

NUMBERS = range(1, 11)


class Color(StrEnum):
    RED = "R"
    YELLOW = "Y"
    GREEN = "G"
    BLUE = "B"


_COLOR_NAMES = dict(zip(Color, (N_("red"), N_("yellow"), N_("green"), N_("blue")), strict=True))


def color_name(color: Color) -> str:
    return _(_COLOR_NAMES[color])


@dataclass(frozen=True, slots=True, repr=False)
class Card:
    """One card. A Wild DOS has no `color`, and a Wild # has no `number`."""

    color: Color | None
    number: int | None
    _code: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if self.color is None:
            exists = self.number == 2
        else:
            exists = self.color in tuple(Color) and self.number in (None, *NUMBERS)
        if not exists or not (self.number is None or type(self.number) is int):
            raise DosError(unknown_card(f"{self.color} {self.number}"))
        object.__setattr__(self, "color", self.color and Color(self.color))
        # Cards key the match tables, so hashing them has to be cheap.
        suit = 4 if self.color is None else tuple(Color).index(self.color)
        object.__setattr__(self, "_code", suit * 11 + (self.number or 0))

    def __hash__(self) -> int:
        return self._code

    def __repr__(self) -> str:
        return f"{self.color or 'W'}{self.number or '#'}"

    def _repr_svg_(self) -> str:
        from dos_edu.art.cards import spread_svg

        return spread_svg([self])


WILD_DOS = Card(None, 2)


class Cards(tuple[Card, ...]):
    """A tuple of cards that draws itself."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def _repr_svg_(self) -> str:
        from dos_edu.art.cards import spread_svg

        return spread_svg(self)


def is_wild(card: Card) -> bool:
    return card.color is None or card.number is None


def positions(cards: Iterable[Card], hand: Sequence[Card | None]) -> list[int]:
    """Where each of `cards` lies in `hand`. Two copies of a card get two positions."""
    found: list[int] = []
    for card in cards:
        found.append(next(i for i, held in enumerate(hand) if held == card and i not in found))
    return found


def card_name(card: Card) -> str:
    """What a screen reader says: "red 3"."""
    if card.color is None:
        return _("Wild DOS")
    if card.number is None:
        return _("{color} Wild #").format(color=color_name(card.color))
    return _("{color} {number}").format(color=color_name(card.color), number=card.number)


def unknown_card(text: str) -> str:
    return _(
        "“{card}” is not a card. Write a color and a number from 1 to 10, "
        "like R7 or red 7. The wild cards are G# and W2."
    ).format(card=text)
