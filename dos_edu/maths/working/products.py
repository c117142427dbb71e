"""The hands with certain cards, as a textbook counts them: a sum of products of binomials."""

from collections.abc import Mapping, Sequence
from math import comb, prod

from sympy import Add, Mul, binomial

from dos_edu.i18n import _, decimal
from dos_edu.maths.counting import Pile
from dos_edu.maths.events import Combination, Comparison, Event
from dos_edu.maths.exact import caps_for
from dos_edu.maths.measures import Held, Measure, SampleSpace
from dos_edu.maths.working.lines import (
    MAX_LINES,
    Count,
    Factor,
    Line,
    opening,
    pile_name,
    sorted_piles,
)

MAX_TERMS = 500
_MAX_TRIES = 200_000  # Comparisons tried in the search for the terms.
_FEW_PILES = 4  # With more, a factor that takes no card is left out.


def by_products(event: Event, space: SampleSpace) -> Count | None:
    """None if both the event and its opposite have too many terms."""
    measures = list(caps_for(event))
    piles = sorted_piles(space, dict.fromkeys(measures))
    piles.sort(key=lambda pile: pile.alone, reverse=True)  # As the event names them.
    sums = [(_terms(each, piles, space.hand_size), each is not event) for each in (event, ~event)]
    if not (short := [(len(terms), other, terms) for terms, other in sums if terms is not None]):
        return None
    _length, is_opposite, terms = min(short)
    names = [_held_name(pile, measures, space) for pile in piles]
    products = [
        [
            (pile.size, taken, name)
            for pile, taken, name in zip(piles, term, names, strict=True)
            if taken or len(piles) <= _FEW_PILES or not space.hand_size
        ]
        for term in terms
    ]
    counts = [prod(comb(size, taken) for size, taken, _pile in each) for each in products]
    steps: list[str | Line] = [opening(event, is_opposite=is_opposite)]
    shown = len(terms) if len(terms) <= MAX_LINES else MAX_LINES - 2
    for product, count in zip(products[:shown], counts, strict=False):
        factors = [Factor(f"C({size}, {taken})", name) for size, taken, name in product]
        steps.append(Line("", factors, decimal(count)))
    if more := counts[shown:]:
        label = _("{count} more products like these").format(count=len(more))
        steps.append(Line(label, (), decimal(sum(more))))
    if len(terms) != 1:
        steps.append(Line(_("In all"), (), decimal(sum(counts)), is_total=True))
    written = (Mul(*(binomial(n, k, evaluate=False) for n, k, _pile in each)) for each in products)
    return Count(steps, Add(*written), sum(counts), is_opposite)


def _terms(event: Event, piles: Sequence[Pile], hand_size: int) -> list[tuple[int, ...]] | None:
    """Each way to share a hand with the event among the piles. None if there are too many."""
    measures, cost = list(caps_for(event)), len(list(event._comparisons()))
    terms: list[tuple[int, ...]] = []
    waiting: list[tuple[tuple[int, ...], list[int]]] = [((), [0] * len(measures))]
    room = [sum(pile.size for pile in piles[place:]) for place in range(len(piles) + 1)]
    fitting = [
        [sum(pile.size * pile.alone[m] for pile in piles[place:]) for m in range(len(measures))]
        for place in range(len(piles) + 1)
    ]
    for _try in range(_MAX_TRIES // (cost + 2)):
        if not waiting or len(terms) > MAX_TERMS:
            break
        taken, values = waiting.pop()
        place, left = len(taken), hand_size - sum(taken)
        reach = {
            measure: range(value + max(0, left - room[place] + more), value + min(left, more) + 1)
            for measure, value, more in zip(measures, values, fitting[place], strict=True)
        }
        if not _may_hold(event, reach):
            continue
        if place == len(piles):
            terms.append(taken)
            continue
        pile = piles[place]
        for count in reversed(range(max(0, left - room[place + 1]), min(left, pile.size) + 1)):
            after = [value + count * adds for value, adds in zip(values, pile.alone, strict=True)]
            waiting.append(((*taken, count), after))
    return None if waiting or len(terms) > MAX_TERMS else terms


def _may_hold(event: Event, reach: Mapping[Measure, range]) -> bool:
    """False only if no values in `reach` give the event. Exact when each measure has one value."""
    if isinstance(event, Combination):
        return (all if event.sign == "&" else any)(_may_hold(part, reach) for part in event.parts)
    assert isinstance(event, Comparison)
    values = reach[event.measure]
    tried = (values[0], values[-1], event.number)
    return any(value in values and event._holds({event.measure: value}) for value in tried)


def _held_name(pile: Pile, measures: Sequence[Measure], space: SampleSpace) -> str:
    """In the event's own words where they are clearer: "red cards except red 7", or "red 7"."""
    wholes = {
        measure.noun(): [
            card for card in space.rest if measure.fits(card) and card not in pile.cards
        ]
        for measure, adds in zip(measures, pile.alone, strict=True)
        if adds and isinstance(measure, Held)
    }
    if not wholes:
        return _("other cards")
    noun, others = min(wholes.items(), key=lambda whole: len(whole[1]))
    if not others:
        return noun
    if len(others) >= len(pile.cards):
        return pile_name(pile.cards, space)
    return _("{cards} except {others}").format(cards=noun, others=pile_name(others, space))
