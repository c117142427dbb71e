"""The hands with no match, as a polynomial in which the coefficient of t^n counts n cards."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from math import comb, prod
from typing import Any

from sympy import ZZ, Add, Symbol, binomial, ring

from dos_edu.i18n import _, decimal
from dos_edu.maths.events import Comparison
from dos_edu.maths.measures import Measure, SampleSpace
from dos_edu.maths.working.lines import Count, Factor, Line, opening, pile_name, power, sorted_piles

MAX_CASES = 6
_MAX_NAME = 24  # Letters, above which the free pile is only "the other cards".

_Places = frozenset[int]


class _Pairing:
    """The piles of a kind of match, and which of them are partners: two cards that match."""

    def __init__(self, measure: Measure, space: SampleSpace) -> None:
        self.space, self.piles = space, sorted_piles(space, {measure: 1})
        self.partners = [
            frozenset(other for other, adds in enumerate(pile.with_pile[0]) if adds)
            for pile in self.piles
        ]
        self.open = frozenset(place for place, pile in enumerate(self.piles) if not pile.alone[0])

    def groups(self, places: _Places) -> list[_Places]:
        """Groups with no partners between them. Their polynomials multiply."""
        groups: list[_Places] = []
        for place in places:
            joined = [group for group in groups if group & self.partners[place]]
            groups = [g for g in groups if g not in joined] + [frozenset([place]).union(*joined)]
        return sorted(groups, key=min)

    def busiest(self, places: _Places) -> int:
        return max(sorted(places), key=lambda place: len(self.partners[place] & places))

    def pairs_itself(self, place: int) -> bool:
        return place in self.partners[place]

    def polynomial(self, places: _Places, t: Any, t_plus_1: Any, taken: Iterable[int] = ()) -> Any:
        """Of the hands with no two partners from `places`, and something from each pile `taken`."""

        def some(place: int) -> Any:
            size = self.piles[place].size
            return size * t if self.pairs_itself(place) else t_plus_1**size - 1

        @cache
        def among(left: _Places) -> Any:
            if len(groups := self.groups(left)) != 1:
                return prod(map(among, groups))
            # Either the hand has nothing from this pile, or it has some and then no partner.
            others = left - {chosen := self.busiest(left)}
            return among(others) + some(chosen) * among(others - self.partners[chosen])

        return among(places) * prod(map(some, taken))

    def terms(self, places: _Places, taken: Iterable[int] = ()) -> list[tuple[int, int, int]]:
        """The coefficient of t^n in that polynomial, as the (c, m, k) of a sum of c × C(m, k)."""
        polynomials, t, t_plus_1 = ring("t, t_plus_1", ZZ)
        terms = polynomials(self.polynomial(places, t, t_plus_1, taken)).terms()
        # Each term c t^j (t + 1)^m has the coefficient c C(m, n - j) at t^n.
        size = self.space.hand_size
        return [(int(factor), m, size - j) for (j, m), factor in terms if 0 <= size - j <= m]

    def cases(self, left: _Places) -> Iterator[tuple[dict[int, bool], _Places]]:
        """Whether a hand takes from some piles, until those `left` are single piles and couples."""
        for group in self.groups(left):
            if len(group) > 2 or (len(group) == 2 and any(map(self.pairs_itself, group))):
                others = left - {chosen := self.busiest(group)}
                for takes, then in ((False, others), (True, others - self.partners[chosen])):
                    for decided, rest in self.cases(then):
                        yield {chosen: takes} | decided, rest
                return
        yield {}, left

    def together(self, places: Iterable[int]) -> str:
        return pile_name([card for place in places for card in self.piles[place].cards], self.space)

    def name(self, place: int) -> str:
        """One that is a list gets parentheses: "1 or (3, 6), not both"."""
        name = self.together([place])
        return f"({name})" if "," in name or ";" in name else name

    def choice(self, place: int, *, takes: bool) -> str:
        some = _("one {pile}") if self.pairs_itself(place) else _("at least one {pile}")
        return (some if takes else _("no {pile}")).format(pile=self.name(place))

    def factors(self, decided: Mapping[int, bool], left: _Places) -> list[Factor]:
        """What the case takes, the couples from the lowest up, the free cards and the barred."""
        sizes, factors, free = [pile.size for pile in self.piles], [], []
        for place in filter(decided.__getitem__, decided):
            size = sizes[place]
            formula = _times_t(size) if self.pairs_itself(place) else f"({_any_of(size)} − 1)"
            factors.append(Factor(formula, self.choice(place, takes=True)))
        for first, *others in map(sorted, self.groups(left)):
            if others:
                formula = f"({_any_of(sizes[first])} + {_any_of(sizes[others[0]])} − 1)"
                text = _("{first} or {second}, not both")
                label = text.format(first=self.name(first), second=self.name(others[0]))
                factors.append(Factor(formula, label))
            elif self.pairs_itself(first):
                label = _("at most one {pile}").format(pile=self.name(first))
                factors.append(Factor(f"(1 + {_times_t(sizes[first])})", label))
            else:
                free.append(first)
        if free:
            name = self.together(free)
            label = _("any of {pile}").format(pile=name)
            if len(name) > _MAX_NAME:
                label = _("any of the other cards")
            factors.append(Factor(_any_of(sum(sizes[place] for place in free)), label))
        if barred := set(range(len(sizes))) - left - set(decided):
            factors.append(Factor("1", _("no {pile}").format(pile=self.together(barred))))
        return factors or [Factor("1", _("no cards"))]


def _any_of(size: int) -> str:
    return power("(1 + t)", size)


def _times_t(size: int) -> str:
    return f"{size}t" if size > 1 else "t"


def by_polynomial(event: Comparison, space: SampleSpace) -> Count:
    pairing, is_opposite = _Pairing(event.measure, space), event._holds({event.measure: 1})
    terms, coefficient = pairing.terms(pairing.open), f"[t^{space.hand_size}]"
    total = rest = sum(factor * comb(m, k) for factor, m, k in terms)
    cases = list(islice(pairing.cases(pairing.open), MAX_CASES + 1))
    steps: list[str | Line] = [opening(event, is_opposite=is_opposite)]
    if len(cases) == 1:
        steps += [_("N(t) is the product of these factors."), Line("", pairing.factors(*cases[0]))]
    else:
        steps.append(_("N(t) is the sum of these cases."))
        for decided, left in cases[:MAX_CASES]:
            taken = filter(decided.__getitem__, decided)
            count = sum(factor * comb(m, k) for factor, m, k in pairing.terms(left, taken))
            label = _(" and ").join(pairing.choice(p, takes=takes) for p, takes in decided.items())
            written = f"{coefficient} = {decimal(count)}"
            steps.append(Line(label, pairing.factors(decided, left), written))
            rest -= count
        if len(cases) > MAX_CASES:
            steps.append(Line(_("All other cases"), (), f"{coefficient} = {decimal(rest)}"))
    label = _("Hands with {event}").format(event=~event if is_opposite else event)
    steps.append(Line(label, (), f"{coefficient} N(t) = {decimal(total)}", is_total=True))
    expression = Add(*(factor * binomial(m, k, evaluate=False) for factor, m, k in terms))
    t = Symbol("t")
    polynomial = Add(pairing.polynomial(pairing.open, t, t + 1))
    return Count(steps, expression, total, is_opposite, polynomial)
