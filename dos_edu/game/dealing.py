"""Deal codes, and shuffles that they fix on every Python version.

A deal code is a seed: one whole number. A worksheet's sheet code and a class's task code each hold
such a number together with their settings.
"""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from dos_edu.errors import DosError
from dos_edu.game.card import Cards, Pictured
from dos_edu.game.notation import MAX_HAND, CardsLike, DealtCards, cards, read_center
from dos_edu.game.rules import Rules, as_rules, require_whole_number
from dos_edu.i18n import _

T = TypeVar("T")
CENTER_SIZE = 2
SEEDS = 1_000_000  # The deal codes that the kit picks have at most six digits.


@dataclass(frozen=True)
class Deal(Pictured):
    """A hand and a center row. `seed` is the deal code, or None for cards that were typed in."""

    hand: Cards
    center: Cards
    seed: int | None = None

    def _repr_svg_(self) -> str:
        from dos_edu.art.cards import spread_svg

        return spread_svg(self.center, self.hand)


_lots: ContextVar[Random | None] = ContextVar("lots", default=None)


@contextmanager
def dealing_from(seed: str) -> Iterator[None]:
    """Meanwhile, what is dealt with no seed of its own is the same at every run."""
    token = _lots.set(Random(seed))
    try:
        yield
    finally:
        _lots.reset(token)


def as_seed(seed: int | None) -> int:
    """Check a deal code, or pick one of at most six digits."""
    if seed is None:
        lots = _lots.get()
        return int(lots.random() * SEEDS) if lots else secrets.randbelow(SEEDS)
    return require_whole_number("seed", seed, 0)


# Python keeps only `Random.random` stable between versions, so these two use nothing else.
def pick(items: Sequence[T], rng: Random) -> T:
    return items[int(rng.random() * len(items))]


class Dice(Random):
    """A random generator that counts its numbers, so that it can be saved.

    `mark` is the seed and that count, and `Dice(*mark)` goes on from the same point.
    """

    def __init__(self, seed: int | None = None, thrown: int = 0) -> None:
        self.mark = (as_seed(seed), 0)
        super().__init__(self.mark[0])
        for _throw in range(require_whole_number("thrown", thrown, 0, 10**7)):
            self.random()

    def random(self) -> float:
        self.mark = (self.mark[0], self.mark[1] + 1)
        return super().random()


def next_seed(rng: Random) -> int:
    return pick(range(SEEDS), rng)


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    pile = list(items)
    random = rng.random
    for last in range(len(pile) - 1, 0, -1):
        other = int(random() * (last + 1))
        pile[last], pile[other] = pile[other], pile[last]
    return pile


def require_deck_size(rules: Rules, needed: int) -> None:
    if len(rules.deck) < needed:
        raise DosError(
            _("This needs a deck of at least {needed} cards, but it has {count}.").format(
                needed=needed, count=len(rules.deck)
            )
        )


def deal(
    seed: int | None = None,
    hand_size: int = 7,
    rules: Rules | str = "classic",
    *,
    center: CardsLike | None = None,
) -> Deal:
    """Deal a hand and two center cards. The same seed always gives the same cards.

    Args:
        seed: A deal code: a whole number from 0. By default one is picked.
        hand_size: How many cards a hand has, from 0 to 30.
        rules: A `Rules`, or the name of a preset.
        center: Fixes the center row, such as "R7". The hand comes from the rest of the deck.

    Example:
        >>> from dos_edu import deal
        >>> dealt = deal(2026)
        >>> dealt.hand, dealt.center
        ((R3, G#, G9, Y9, G7, Y1, W2), (B6, Y4))
        >>> deal(2026, center="R7").center
        (R7,)
    """
    seed, ruleset = as_seed(seed), as_rules(rules)
    hand_size = require_whole_number("hand_size", hand_size, 0, MAX_HAND)
    fixed = None if center is None else cards(read_center(center, ruleset), ruleset)
    require_deck_size(ruleset, hand_size + (CENTER_SIZE if fixed is None else len(fixed)))
    rest = list(ruleset.deck)
    for card in fixed or ():
        rest.remove(card)  # Before shuffling, or the card's other copies would lie too deep.
    pile = shuffled(rest, Random(seed))
    row, pile = (pile[:CENTER_SIZE], pile[CENTER_SIZE:]) if fixed is None else (list(fixed), pile)
    return Deal(DealtCards(pile[:hand_size]), DealtCards(row), seed)
