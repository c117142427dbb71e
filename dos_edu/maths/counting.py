"""The one way in which hands are counted: how many have each combination of some measures' values.

Cards that no measure tells apart make a pile, and hands are built pile by pile. Part-built hands
are counted together while they have the same values so far, and the same number of partners for
each pile to come. Values stop at a cap, above which the question no longer cares.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import comb
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.game.card import Card
from dos_edu.i18n import _, decimal
from dos_edu.maths.measures import CardSum, Measure, SampleSpace

MAX_STEPS = 3_000_000
MAX_STATES = 250_000  # At one time. This is what bounds the memory.
MAX_LISTED = 150_000
_STEP_BITS = 3000  # A longer count takes as much time and room as several short ones.
_MAX_DIGITS = 10_000

Caps = Mapping[Measure, int | None]  # None keeps every value.
Counts = Counter[tuple[int, ...]]
_Tally = tuple[int, ...]  # A measure's value, and what one card of each pile to come would add.


class TooMuchWork(DosError):
    """An error for a question that is past the limits of exact counting."""


class Pile(NamedTuple):
    """Cards that count alike. For each measure: what one adds `alone`, and `with_pile` number i."""

    cards: tuple[Card, ...]
    size: int
    alone: tuple[int, ...]
    with_pile: tuple[tuple[int, ...], ...]  # Empty for a measure to which pairs add nothing.


def joint_counts(space: SampleSpace, caps: Caps) -> Counts:
    """How many hands have each tuple of values, in the order of `caps`, and none above its cap."""
    if all(isinstance(measure, CardSum) for measure in caps):
        return _by_piles(sort_into_piles(space, caps), space.hand_size, list(caps.values()))
    return _by_listing(space, caps)


def sort_into_piles(space: SampleSpace, caps: Caps) -> list[Pile]:
    weights = [measure.weights(space) for measure in caps if isinstance(measure, CardSum)]
    sorts: dict[Hashable, list[Card]] = {}
    for card in space.rest:
        sorts.setdefault(tuple([each.sort(card) for each in weights]), []).append(card)
    faces = [cards[0] for cards in sorts.values()]

    alone, paired = [], []
    for each, cap in zip(weights, caps.values(), strict=True):
        alone.append(adds := [_capped(each.alone(face), cap) for face in faces])
        # A card that reaches the cap alone needs no partner.
        open_places = [i for i, value in enumerate(adds) if value != cap]
        table = [[0] * len(faces) for _face in faces]
        for count, i in enumerate(open_places if each.pair else (), 1):
            for j in open_places[:count]:
                table[i][j] = table[j][i] = _capped(each.pair(faces[i], faces[j]), cap)  # type: ignore[misc]
        paired.append(table if any(map(any, table)) else None)

    alike: dict[Hashable, tuple[int, list[Card]]] = {}
    for i, cards in enumerate(sorts.values()):
        key = (*(adds[i] for adds in alone), *(tuple(table[i]) for table in paired if table))
        alike.setdefault(key, (i, []))[1].extend(cards)
    places = [i for i, _cards in alike.values()]
    return [
        Pile(
            tuple(cards),
            sum(map(space.rest.__getitem__, cards)),
            tuple(adds[i] for adds in alone),
            tuple(tuple(table[i][j] for j in places) if table else () for table in paired),
        )
        for i, cards in alike.values()
    ]


def _capped(value: int, cap: int | None) -> int:
    return value if cap is None else min(value, cap)


def _by_piles(piles: Sequence[Pile], hand_size: int, wanted: Sequence[int | None]) -> Counts:
    """The number of cards is counted as one more measure, at place 0.

    The measure with the most values is left out of the states. Its value is the position of a digit
    in their counts, which are integers in a huge base. One shift then does a whole loop's work.
    """
    deck = sum(pile.size for pile in piles)
    bits = comb(deck, min(hand_size, deck // 2)).bit_length()
    piles = [p._replace(alone=(1, *p.alone), with_pile=((), *p.with_pile)) for p in piles]
    caps = [_capped(_largest(piles, m, hand_size), cap) for m, cap in enumerate([None, *wanted])]
    wide = [m for m, cap in enumerate(caps) if 2 * hand_size < cap <= _MAX_DIGITS]
    packed = max(wide, key=caps.__getitem__, default=0)
    whole_hands = (1 << bits * (hand_size + 1)) - 1

    order = _in_order(piles)
    rows = piles[0].with_pile if piles else [()] * len(caps)
    states: dict[tuple[_Tally, ...], int] = {tuple((0,) * (1 + len(row)) for row in rows): 1}
    steps = 0
    for position, place in enumerate(order):
        pile, to_come = piles[place], order[position + 1 :]
        takers = [
            _Taker(pile, place, to_come, m, cap, bits * (m == packed)) for m, cap in enumerate(caps)
        ]
        choices = [comb(pile.size, taken) for taken in range(min(pile.size, hand_size) + 1)]
        grown: defaultdict[tuple[_Tally, ...], int] = defaultdict(int)
        longest = 1
        for state, ways in states.items():
            if packed:
                held = state[0][0]
            else:
                ways &= whole_hands
                held = ((ways & -ways).bit_length() - 1) // bits
            most = min(pile.size, hand_size - held)
            moves = [taker.take(tally, most) for taker, tally in zip(takers, state, strict=True)]
            shifts = moves[packed][1][: most + 1]
            afters = zip(*[tallies for tallies, _shifts in moves], strict=False)
            for after, choice, shift in zip(afters, choices, shifts, strict=False):
                grown[after] += ways * choice << shift
            length = 1 + (ways.bit_length() + shifts[-1]) // _STEP_BITS
            steps, longest = steps + (most + len(state)) * length, max(longest, length)
            made = sum([taker.made for taker in takers]) // 4
            if steps + made > MAX_STEPS or len(grown) * longest + made // 4 > MAX_STATES:
                raise TooMuchWork(
                    _(
                        "This question is too much work to count exactly. Ask about fewer things "
                        "or a smaller hand, or estimate it with lessons.simulate()."
                    )
                )
        states, steps = grown, steps + made

    counts: Counts = Counter()
    for state, ways in states.items():
        values = [tally[0] for tally in state]
        if packed and values[0] != hand_size:
            continue
        digits = range(ways.bit_length() // bits + 1) if packed else (hand_size,)
        for digit in digits:
            if count := ways >> digit * bits & (1 << bits) - 1:
                values[packed] = min(digit, caps[packed])
                counts[tuple(values[1:])] += count
    return counts


def _largest(piles: Sequence[Pile], measure: int, hand_size: int) -> int:
    """No hand has a higher value than this."""
    alone = max((pile.alone[measure] for pile in piles), default=0)
    paired = max((add for pile in piles for add in pile.with_pile[measure]), default=0)
    return hand_size * alone + comb(hand_size, 2) * paired


class _Taker:
    """What taking cards from one pile does to one measure. With `bits`, its value is a shift."""

    def __init__(
        self, pile: Pile, place: int, to_come: Sequence[int], measure: int, cap: int, bits: int
    ) -> None:
        row = pile.with_pile[measure]
        self._alone, self._own = pile.alone[measure], row[place] if row else 0
        self._others = [row[other] for other in to_come] if row else []
        self._cap, self._bits = cap, bits
        self._known: dict[_Tally, tuple[list[_Tally], list[int]]] = {}
        self.made = 0  # Numbers, as a measure of the work.

    def take(self, tally: _Tally, most: int) -> tuple[list[_Tally], list[int]]:
        """The tallies and the shifts after taking 0, 1, ... cards, up to `most` at least."""
        known = self._known.get(tally) or self._known.setdefault(tally, ([], []))
        tallies, shifts = known
        if len(tallies) <= most:
            value, each = tally[0], self._alone + sum(tally[1:2])
            waiting = list(zip(tally[2:], self._others, strict=True))
            self.made += (most + 1 - len(tallies)) * (len(tally) + 4)
            for taken in range(len(tallies), most + 1):
                total = min(self._cap, value + taken * each + comb(taken, 2) * self._own)
                kept = 0 if self._bits else total
                room = self._cap - kept
                ready = [n if (n := had + taken * add) < room else room for had, add in waiting]
                tallies.append((kept, *ready))
                shifts.append(total * self._bits)
        return known


def _in_order(piles: Sequence[Pile]) -> list[int]:
    """Next comes the pile that leaves the fewest loose ends. Piles with no partner come last."""
    partners = [
        sum(
            1 << i
            for i, adds in enumerate(zip(*filter(None, pile.with_pile), strict=True))
            if any(adds)
        )
        for pile in piles
    ]
    order, done = [], 0
    waiting = [place for place, found in enumerate(partners) if found]

    def loose_ends(place: int) -> int:
        """How many different counts of partners the piles that still wait would need."""
        then = done | 1 << place
        return len({partners[other] & then for other in waiting if other != place} - {0})

    while waiting:
        order.append(place := min(waiting, key=loose_ends))
        waiting.remove(place)
        done |= 1 << place
    return order + [place for place, found in enumerate(partners) if not found]


def _by_listing(space: SampleSpace, caps: Caps) -> Counts:
    """A function of the whole hand may tell any two cards apart, so it sees each different hand."""
    different = [1] + [0] * space.hand_size
    for copies in space.rest.values():
        different = [sum(different[max(0, n - copies) : n + 1]) for n in range(len(different))]
    if different[-1] > MAX_LISTED:
        message = _(
            "A function of the hand is tried on every different hand. There are {count} here, and "
            "the limit is {limit}. Use a smaller hand or deck, write the event with held(), "
            "match_count() or points(), or estimate it with lessons.simulate()."
        )
        raise TooMuchWork(message.format(count=decimal(different[-1]), limit=decimal(MAX_LISTED)))
    readers = [(measure.reader(space), cap) for measure, cap in caps.items()]
    counts: Counts = Counter()
    for hand, ways in _hands(list(space.rest.items()), space.hand_size):
        counts[tuple([_capped(read(hand), cap) for read, cap in readers])] += ways
    return counts


def _hands(rest: Sequence[tuple[Card, int]], size: int) -> Iterator[tuple[tuple[Card, ...], int]]:
    """Each different hand, with the number of ways to deal it."""
    if not size:
        yield (), 1
    left = sum(copies for _card, copies in rest) if size else 0
    for place, (card, copies) in enumerate(rest if size else ()):
        left -= copies
        for taken in range(max(1, size - left), min(copies, size) + 1):
            for others, ways in _hands(rest[place + 1 :], size - taken):
                yield (card,) * taken + others, ways * comb(copies, taken)
