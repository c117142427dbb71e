"""Exact chances, from a polynomial in which the coefficient of t^n counts hands of n cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import comb, prod
from typing import Any, NamedTuple

from sympy import ZZ, Add, Expr, Rational, Symbol, binomial, latex, ring

from dos_edu.errors import DosError
from dos_edu.game.card import Card, Cards
from dos_edu.game.matching import COLOR_KINDS, Kind, fit
from dos_edu.game.notation import MAX_HAND, CardsLike, cards, read_center
from dos_edu.game.rules import Rules, as_rules, require_choice, require_whole_number
from dos_edu.i18n import _

EVENTS = {
    "single": {Kind.SINGLE_NUMBER, Kind.SINGLE_COLOR},
    "double": {Kind.DOUBLE_NUMBER, Kind.DOUBLE_COLOR},
    "color": set(COLOR_KINDS),
    "double_color": {Kind.DOUBLE_COLOR},
    "any": set(Kind),
}


class Pile(NamedTuple):
    """A group of cards that count alike. `partners` are the piles that they make pairs with."""

    size: int
    partners: frozenset[int]


class CountingProblem(NamedTuple):
    """A question to count: which hands from `rest` have a match of these `kinds` on `center`?"""

    kinds: set[Kind]
    center: Cards
    rest: Counter[Card]
    hand_size: int

    @property
    def bits(self) -> int:
        """Enough to hold any count of hands up to `hand_size` cards."""
        deck = self.rest.total()
        return comb(deck, min(self.hand_size, deck // 2)).bit_length()

    def is_met_by(self, *played: Card) -> bool:
        for target in self.center:
            reading = fit(target, *played)
            if reading and reading.kind in self.kinds:
                return True
        return False

    def piles(self) -> list[Pile]:
        """The cards that do not match alone, grouped by what they pair with."""
        faces = [card for card in self.rest if not self.is_met_by(card)]
        partners: list[set[int]] = [set() for _face in faces]
        for i, first in enumerate(faces):
            for j in range(i + 1):
                if self.is_met_by(first, faces[j]):
                    partners[i].add(j)
                    partners[j].add(i)
        alike: dict[frozenset[int], list[int]] = {}
        for i, found in enumerate(partners):
            alike.setdefault(frozenset(found), []).append(i)
        groups = list(alike.values())
        return [
            Pile(
                sum(self.rest[faces[i]] for i in group),
                frozenset(place for place, other in enumerate(groups) if other[0] in found),
            )
            for found, group in alike.items()
        ]


def read_question(
    event: str, center: CardsLike, hand_size: int, rules: Rules | str
) -> CountingProblem:
    require_choice("event", event, tuple(EVENTS))
    hand_size = require_whole_number("hand_size", hand_size, 0, MAX_HAND)
    ruleset = as_rules(rules)
    row = cards(read_center(center, ruleset), ruleset)
    rest = ruleset._copies - Counter(row)
    if hand_size > rest.total():
        message = _("Too few cards are left for a hand of {size}: only {count}.")
        raise DosError(message.format(size=hand_size, count=rest.total()))
    return CountingProblem(EVENTS[event], Cards(dict.fromkeys(row)), rest, hand_size)


def _without_a_pair(piles: Sequence[Pile], t: Any, t_plus_1: Any) -> Any:
    """The polynomial of the hands in which no two cards are partners.

    It only adds and multiplies, so `t` can be a symbol or a number.
    """

    @cache
    def among(left: frozenset[int]) -> Any:
        if len(groups := _connected(piles, left)) != 1:
            return prod(map(among, groups))
        chosen = max(sorted(left), key=lambda place: len(piles[place].partners & left))
        size, partners = piles[chosen]
        # Either the hand has nothing from this pile, or it has some and then no partner.
        some = size * t if chosen in partners else t_plus_1**size - 1
        return among(left - {chosen}) + some * among(left - {chosen} - partners)

    return among(frozenset(range(len(piles))))


def _connected(piles: Sequence[Pile], places: frozenset[int]) -> list[frozenset[int]]:
    """Groups with no partners between them. Their counts multiply."""
    groups: list[frozenset[int]] = []
    for place in sorted(places):
        joined = [group for group in groups if group & piles[place].partners]
        groups = [g for g in groups if g not in joined] + [frozenset([place]).union(*joined)]
    return groups


def chance(
    event: str, center: CardsLike, hand_size: int = 7, rules: Rules | str = "classic"
) -> Rational:
    """The chance that a hand from the rest of the deck holds such a match on some center card.

    Args:
        event: "single", "double", "color", "double_color" or "any".
        center: The center row, such as "R7" or "R7 Y8".
        hand_size: How many cards a hand has, from 0 to 30.
        rules: A `Rules`, or the name of a preset.

    Example:
        >>> from dos_edu import chance
        >>> chance("single", "R7", hand_size=1)
        15/107
    """
    question = read_question(event, center, hand_size, rules)
    deck, hand_size = question.rest.total(), question.hand_size
    # With t larger than any count, the coefficients are the digits of one integer in base t.
    t = 2**question.bits
    without = _without_a_pair(question.piles(), t, t + 1) // t**hand_size % t
    return 1 - Rational(without, comb(deck, hand_size))


@dataclass(frozen=True)
class Derivation:
    """The working behind a chance.

    The coefficient of t^n in `polynomial` counts the hands of n cards with no match.
    `expression` is the chance written with binomials; its `doit()` gives the fraction.
    """

    polynomial: Expr
    expression: Expr
    _hand_size: int
    _deck: int

    def _repr_latex_(self) -> str:
        n, value = self._hand_size, latex(self.expression.doit())
        result = rf"1 - \frac{{[t^{{{n}}}]\,N(t)}}{{\binom{{{self._deck}}}{{{n}}}}} = {value}"
        return rf"$$N(t) = {latex(self.polynomial)}$$ $$P = {result}$$"

    def __repr__(self) -> str:
        return f"N(t) = {self.polynomial}\nP = {self.expression.doit()}"


def explain_chance(
    event: str, center: CardsLike, hand_size: int = 7, rules: Rules | str = "classic"
) -> Derivation:
    """How `chance` reaches its result: a `polynomial` and an `expression`.

    Args:
        event: "single", "double", "color", "double_color" or "any".
        center: The center row, such as "R7" or "R7 Y8".
        hand_size: How many cards a hand has, from 0 to 30.
        rules: A `Rules`, or the name of a preset.

    Example:
        >>> from dos_edu import explain_chance
        >>> working = explain_chance("single", "R7", hand_size=2)
        >>> working.expression
        -binomial(92, 2)/binomial(107, 2) + 1
        >>> working.expression.doit()
        1485/5671
    """
    question = read_question(event, center, hand_size, rules)
    piles, deck, t = question.piles(), question.rest.total(), Symbol("t")
    hand_size = question.hand_size
    polynomials, *variables = ring("t, t_plus_1", ZZ)
    # Each term c t^j (t + 1)^m has the coefficient c C(m, n - j) at t^n.
    counts = [
        (int(factor), binomial(m, hand_size - j, evaluate=False))
        for (j, m), factor in polynomials(_without_a_pair(piles, *variables)).terms()
        if 0 <= hand_size - j <= m
    ]
    without = Add(*(factor * count for factor, count in counts))
    everything = binomial(deck, hand_size, evaluate=False)
    polynomial = Add(_without_a_pair(piles, t, t + 1))
    return Derivation(polynomial, 1 - without / everything, hand_size, deck)


def double_match_counts(
    target: CardsLike, hand_size: int = 7, rules: Rules | str = "classic"
) -> dict[int, int]:
    """For each k that occurs, how many hands hold exactly k pairs that match `target`.

    Hands are dealt from the deck less the target, and two copies of a card count as different
    cards. Pairs may share a card, and pairs with wilds count.

    Args:
        target: One center card, such as "R7".
        hand_size: How many cards a hand has, from 0 to 30.
        rules: A `Rules`, or the name of a preset.

    Example:
        >>> from dos_edu import double_match_counts
        >>> double_match_counts("R7", hand_size=2)
        {0: 4715, 1: 956}
    """
    if len(center := cards(target, rules)) != 1:
        raise DosError(_("The target is one card, such as R7."))
    question = read_question("double", center, hand_size, rules)
    piles, bits, hand_size = question.piles(), question.bits, question.hand_size
    # Hands are built pile by pile. Two are alike if they have as many cards, and as many partners
    # for each pile to come. Their counts by k are the digits of one integer, as in `chance`.
    hands = {(0, (0,) * len(piles)): 1}
    waiting = set(range(len(piles)))
    while waiting:
        place = min(sorted(waiting), key=lambda place: _loose_ends(piles, waiting - {place}))
        waiting.remove(place)
        size, partners = piles[place]
        grown: Counter[tuple[int, tuple[int, ...]]] = Counter()
        for (held, ready), ways in hands.items():
            for taken in range(min(size, hand_size - held) + 1):
                pairs = taken * ready[place] + comb(taken, 2) * (place in partners)
                then = [(n + taken * (i in partners)) * (i in waiting) for i, n in enumerate(ready)]
                grown[held + taken, tuple(then)] += ways * comb(size, taken) << pairs * bits
        hands = grown
    total = hands[hand_size, (0,) * len(piles)]
    counts = {k: (total >> k * bits) % 2**bits for k in range(comb(hand_size, 2) + 1)}
    return {k: count for k, count in counts.items() if count}


def _loose_ends(piles: Sequence[Pile], waiting: set[int]) -> int:
    """How many different partner counts must be remembered for the `waiting` piles."""
    return len({piles[place].partners - waiting for place in waiting} - {frozenset()})
