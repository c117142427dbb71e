"""Exact chances, from a polynomial in which the coefficient of t^n counts hands of n cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import comb, prod
from typing import Any

from sympy import ZZ, Add, Expr, Rational, Symbol, binomial, latex, ring

from dos_edu.errors import DosError
from dos_edu.game.notation import CardsLike, cards
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.maths.piles import Pile, read_question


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
    """The chance that a hand from the rest of the deck holds such a match on some center card."""
    question = read_question(event, center, hand_size, rules)
    deck = question.rest.total()
    # With t larger than any count, the coefficients are the digits of one integer in base t.
    t = 2 ** (deck + 1)
    without = _without_a_pair(question.piles(), t, t + 1) // t**hand_size % t
    return 1 - Rational(without, comb(deck, hand_size))


@dataclass(frozen=True)
class Derivation:
    """The coefficient of t^n in `polynomial` counts the hands of n cards with no match.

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
    """How `chance` reaches its result."""
    question = read_question(event, center, hand_size, rules)
    piles, deck, t = question.piles(), question.rest.total(), Symbol("t")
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
    """For each k that occurs, how many hands hold exactly k pairs that match `target`."""
    if len(center := cards(target, rules)) != 1:
        raise DosError(_("The target is one card, such as R7."))
    question = read_question("double", center, hand_size, rules)
    piles, bits = question.piles(), question.rest.total() + 1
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
