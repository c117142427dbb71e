"""A card, a row of cards, and their names."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from dos_edu import languages
from dos_edu.errors import DosError, shown, whole_number
from dos_edu.i18n import LANGUAGES, N_, _, language

NUMBERS = range(1, 11)


class Color(StrEnum):
    """One of the four colors of the cards."""

    RED = "R"
    YELLOW = "Y"
    GREEN = "G"
    BLUE = "B"


_COLOR_NAMES = dict(zip(Color, (N_("red"), N_("yellow"), N_("green"), N_("blue")), strict=True))


def color_name(color: Color) -> str:
    return _(_COLOR_NAMES[color])


@cache
def color_words() -> dict[str, Color]:
    words = {w: c for c in Color for w in languages.words("cards", c.name.lower()).split()}
    for lang in LANGUAGES:
        with language(lang):
            words |= {color_name(color).lower(): color for color in Color}
    return words | {color.lower(): color for color in Color}


def _read_color(word: object) -> Color:
    plain = unicodedata.normalize("NFKC", word).strip().lower() if isinstance(word, str) else ""
    if plain.upper() in tuple(Color):  # So that building a deck loads no catalog.
        return Color(plain.upper())
    if plain not in color_words():
        message = _("{color} is not a color. Use {colors}. A Wild DOS is Card(None, 2).")
        colors = ", ".join(repr(color_name(color)) for color in Color)
        raise DosError(message.format(color=shown(word), colors=colors))
    return color_words()[plain]


class Pictured:
    """A base class for things that draw themselves in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        raise NotImplementedError

    def _repr_html_(self) -> str | None:
        from dos_edu.art.markup import picture_of

        svg = self._repr_svg_()
        return svg and str(picture_of(svg, str(self)))


@dataclass(frozen=True, slots=True, repr=False)
class Card(Pictured):
    """One card. A Wild DOS has no `color`, and a Wild # has no `number`.

    Args:
        color: "R", "Y", "G" or "B", or a name such as "red". None for a Wild DOS.
        number: From 1 to 10. None for a Wild #, and 2 for a Wild DOS.

    Example:
        >>> from dos_edu import Card
        >>> card = Card("red", 7)
        >>> card, card.number
        (R7, 7)
    """

    color: Color | None
    number: int | None
    _code: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        number = whole_number(self.number)
        if self.color is not None:
            object.__setattr__(self, "color", _read_color(self.color))
        elif number != 2:
            raise DosError(_("Only a Wild DOS has no color. It is Card(None, 2)."))
        if self.number is not None and number not in NUMBERS:
            message = _(
                "A card's number is a whole number from 1 to 10, or None for #, not {value}."
            )
            raise DosError(message.format(value=shown(self.number)))
        object.__setattr__(self, "number", number)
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


class Cards(tuple[Card, ...], Pictured):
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
