"""The whole numbers that a hand has: what each card and each pair adds, and what it is called."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, starmap
from math import comb
from typing import Any, NamedTuple, TypeVar

from dos_edu.errors import DosError, shown, whole_number
from dos_edu.game.card import Card, Cards, Color, card_name
from dos_edu.game.game import points
from dos_edu.game.matching import COLOR_KINDS, Kind, fit
from dos_edu.game.notation import MAX_HAND, CardsLike, DealtCards, cards, read_center
from dos_edu.game.rules import Rules, as_rules, require_whole_number
from dos_edu.i18n import N_, _, decimal, ngettext

_T = TypeVar("_T")

KINDS = {
    "single": {Kind.SINGLE_NUMBER, Kind.SINGLE_COLOR},
    "double": {Kind.DOUBLE_NUMBER, Kind.DOUBLE_COLOR},
    "color": set(COLOR_KINDS),
    "single_color": {Kind.SINGLE_COLOR},
    "double_color": {Kind.DOUBLE_COLOR},
    "any": set(Kind),
}


def is_match(kind: str, center: Sequence[Card], *played: Card) -> bool:
    """Whether one or two cards are a match of this kind on some center card."""
    readings = (fit(target, *played) for target in center)
    return any(reading.kind in KINDS[kind] for reading in readings if reading)


class SampleSpace(NamedTuple):
    """All hands of one size from the `rest` of the deck. Each is equally likely."""

    center: Cards
    rest: Counter[Card]
    hand_size: int
    rules: Rules

    @property
    def total(self) -> int:
        return comb(self.rest.total(), self.hand_size)


def read_space(center: CardsLike, hand_size: int, rules: Rules | str) -> SampleSpace:
    hand_size = require_whole_number("hand_size", hand_size, 0, MAX_HAND)
    ruleset = as_rules(rules)
    row = cards(read_center(center, ruleset), ruleset)
    rest = ruleset._copies - Counter(row)
    if hand_size > rest.total():
        message = _("Too few cards are left for a hand of {size}: only {count}.")
        raise DosError(message.format(size=hand_size, count=rest.total()))
    return SampleSpace(row, rest, hand_size, ruleset)


class Weights(NamedTuple):
    """What a card adds `alone`, and what two add as a `pair`. Cards of one `sort` add alike."""

    alone: Callable[[Card], int]
    pair: Callable[[Card, Card], int] | None
    sort: Callable[[Card], Hashable]


class Measure(ABC):
    """A whole number that a hand has. It is a plain value, which a `Quantity` gives operators."""

    @abstractmethod
    def reader(self, space: SampleSpace) -> Callable[[Sequence[Card]], int]:
        """A function that gives the number for one hand."""

    @abstractmethod
    def noun(self) -> str:
        """What is counted, such as "red cards"."""

    @abstractmethod
    def amount(self, count: int) -> str:
        """So many of them, such as "2 red cards"."""

    def placed(self, phrase: str) -> str:
        """A phrase about it, with the center card that it is on, if any."""
        return phrase

    def __str__(self) -> str:
        return self.placed(self.noun())


class CardSum(Measure):
    """A measure that is a sum over the hand's cards and pairs, and so can be counted by piles."""

    @abstractmethod
    def weights(self, space: SampleSpace) -> Weights:
        """What each card and pair adds. None adds less than 0."""

    def reader(self, space: SampleSpace) -> Callable[[Sequence[Card]], int]:
        weights = self.weights(space)
        alone = cache(weights.alone)
        if weights.pair is None:
            return lambda hand: sum(map(alone, hand))
        pair = cache(weights.pair)
        return lambda hand: sum(map(alone, hand)) + sum(starmap(pair, combinations(hand, 2)))


_COLORED = {
    Color.RED: N_("red cards"),
    Color.YELLOW: N_("yellow cards"),
    Color.GREEN: N_("green cards"),
    Color.BLUE: N_("blue cards"),
}


@dataclass(frozen=True, repr=False)
class Held(CardSum):
    """How many cards fit a color, a number (None for #), a list of cards or a function."""

    what: Color | int | Cards | Callable[[Card], object] | None

    def fits(self, card: Card) -> bool:
        if isinstance(self.what, Color):
            return card.color == self.what
        if isinstance(self.what, Cards):
            return card in self.what
        if callable(self.what):
            return _called(self.what, card, bool)
        return card.number == self.what

    def weights(self, space: SampleSpace) -> Weights:
        fitting = {card: int(self.fits(card)) for card in space.rest}
        return Weights(fitting.__getitem__, None, fitting.__getitem__)

    def noun(self) -> str:
        what = self.what
        if isinstance(what, Color):
            return _(_COLORED[what])
        if isinstance(what, Cards) or callable(what):
            return _("cards that fit “{name}”").format(name=self._name)
        return _("cards with the number {number}").format(number=what) if what else _("# cards")

    def amount(self, count: int) -> str:
        what = self.what
        if isinstance(what, Color):
            text = {
                Color.RED: ngettext("{count} red card", "{count} red cards", count),
                Color.YELLOW: ngettext("{count} yellow card", "{count} yellow cards", count),
                Color.GREEN: ngettext("{count} green card", "{count} green cards", count),
                Color.BLUE: ngettext("{count} blue card", "{count} blue cards", count),
            }[what]
        elif isinstance(what, Cards) or callable(what):
            text = ngettext(
                "{count} card that fits “{name}”", "{count} cards that fit “{name}”", count
            )
            return text.format(count=decimal(count), name=self._name)
        elif what:
            text = ngettext(
                "{count} card with the number {number}",
                "{count} cards with the number {number}",
                count,
            )
        else:
            text = ngettext("{count} # card", "{count} # cards", count)
        return text.format(count=decimal(count), number=what)

    @property
    def _name(self) -> str:
        if isinstance(self.what, Cards):
            return _(" or ").join(map(card_name, self.what))
        return _name_of(self.what)

    def __repr__(self) -> str:
        what = self.what
        if callable(what):
            return f"held({getattr(what, '__name__', 'function')})"
        if isinstance(what, int):
            return f"held({what})"
        return f"held({what.name.lower() if isinstance(what, Color) else str(what or '#')!r})"


_MATCHES = {
    "single": N_("single matches"),
    "double": N_("double matches"),
    "color": N_("color matches"),
    "single_color": N_("single color matches"),
    "double_color": N_("double color matches"),
    "any": N_("matches"),
}


@dataclass(frozen=True, repr=False)
class MatchCount(CardSum):
    """How many matches of a kind a hand has, on the whole center row or `on` one of its cards."""

    kind: str
    on: Card | None = None

    def targets(self, space: SampleSpace) -> Sequence[Card]:
        if self.on is None:
            return space.center
        if self.on not in space.center:
            message = _("{card} is not in the center row. Add it to the center, or change on=.")
            raise DosError(message.format(card=self.on))
        return (self.on,)

    def weights(self, space: SampleSpace) -> Weights:
        kinds, targets = KINDS[self.kind], Counter(self.targets(space))
        by_color = "color" in self.kind

        @cache
        def within_reach(*colors: Color | None) -> list[tuple[Card, int]]:
            """Leaving out center cards of another color saves most of the time."""
            return [
                (target, copies)
                for target, copies in targets.items()
                if not by_color or len({target.color, *colors} - {None}) <= 1
            ]

        def matches(*played: Card) -> int:
            found = 0
            for target, copies in within_reach(played[0].color, played[-1].color):
                if (reading := fit(target, *played)) and reading.kind in kinds:
                    found += copies
            return found

        def sort(card: Card) -> Hashable:
            if not by_color:
                return card.number
            return card if within_reach(card.color) else None

        return Weights(matches, None if self.kind.startswith("single") else matches, sort)

    def noun(self) -> str:
        return _(_MATCHES[self.kind])

    def amount(self, count: int) -> str:
        text = {
            "single": ngettext("{count} single match", "{count} single matches", count),
            "double": ngettext("{count} double match", "{count} double matches", count),
            "color": ngettext("{count} color match", "{count} color matches", count),
            "single_color": ngettext(
                "{count} single color match", "{count} single color matches", count
            ),
            "double_color": ngettext(
                "{count} double color match", "{count} double color matches", count
            ),
            "any": ngettext("{count} match", "{count} matches", count),
        }[self.kind]
        return text.format(count=decimal(count))

    def placed(self, phrase: str) -> str:
        if self.on is None:
            return phrase
        return _("{matches} on the {card}").format(matches=phrase, card=card_name(self.on))

    def __repr__(self) -> str:
        return f"match_count({self.kind!r}{f', on={str(self.on)!r}' if self.on else ''})"


@dataclass(frozen=True, repr=False)
class Points(CardSum):
    """What a hand scores."""

    def weights(self, space: SampleSpace) -> Weights:
        worth = {card: points(card, space.rules) for card in space.rest}
        return Weights(worth.__getitem__, None, worth.__getitem__)

    def noun(self) -> str:
        return _("points")

    def amount(self, count: int) -> str:
        return ngettext("{count} point", "{count} points", count).format(count=decimal(count))

    def __repr__(self) -> str:
        return "points()"


@dataclass(frozen=True, repr=False)
class HandFunction(Measure):
    """An author's function of the whole hand. One that `is_test` counts as 1 if true, else 0."""

    function: Callable[[Cards], object]
    is_test: bool

    def reader(self, space: SampleSpace) -> Callable[[Sequence[Card]], int]:
        read = _truth if self.is_test else _whole
        return lambda hand: _called(self.function, DealtCards(hand), read)

    def noun(self) -> str:
        return _name_of(self.function)

    def amount(self, count: int) -> str:
        return f"{self.noun()} = {decimal(count)}"

    def __repr__(self) -> str:
        return str(getattr(self.function, "__name__", "function"))


def _truth(result: object) -> int:
    if result is None or result is ...:
        raise DosError(_("It must return True or False, not {value}.").format(value=shown(result)))
    return int(bool(result))


def _whole(result: object) -> int:
    number = int(result) if isinstance(result, bool) else whole_number(result)
    if number is None:
        raise DosError(_("It must return a whole number, not {value}.").format(value=shown(result)))
    return number


def _name_of(function: object) -> str:
    name = str(getattr(function, "__name__", ""))
    return name.replace("_", " ").strip() if name.isidentifier() else _("your function")


def _called(function: Callable[[Any], object], given: Card | Cards, read: Callable[..., _T]) -> _T:
    try:
        return read(function(given))
    except Exception as error:
        cause = str(error) if isinstance(error, DosError) else f"{type(error).__name__}: {error}"
        message = _("“{name}” failed for {cards}. {cause}")
        if "NoneType" in cause:
            cause += " " + _("The number of a # and the color of a Wild DOS are None.")
        raise DosError(message.format(name=_name_of(function), cards=given, cause=cause)) from error
