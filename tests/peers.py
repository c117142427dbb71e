"""The same questions put to icepool, as a second opinion that shares no code with the kit.

Each deck has only the piles that its question needs, and each evaluator remembers little.
"""

from collections import Counter
from fractions import Fraction

import icepool

from dos_edu import chance, held, match_count, points

WILD = 0  # A # card.
CLASSIC = {WILD: 8} | dict.fromkeys(range(1, 6), 12) | dict.fromkeys(range(6, 11), 8)
REDS = {number: 0 if number == 2 else copies // 4 for number, copies in CLASSIC.items()}


def less(copies, *numbers):
    return Counter(copies) - Counter(numbers)


def waiting(seen, number, count, target):
    """The numbers seen that still wait for a partner. None means a double match."""
    if seen is None or number >= target:
        return seen
    partner = target - number
    if count > 1 and number in (WILD, partner):
        return None
    if count and seen & {WILD, partner}:
        return None
    return seen | {number} if count and number < partner else seen - {partner}


class Ascending(icepool.MultisetEvaluator):
    """Runs `step(state, outcome, count)` from the lowest outcome up, and ends with `result`."""

    def __init__(self, start, step, result):
        self.start, self.step, self.result = start, step, result

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return self.start

    def next_state(self, state, order, outcome, count):
        return self.step(state, outcome, count)

    def final_outcome(self, state, order, outcomes, *sizes):
        return self.result(state)

    def chance(self, copies, size):
        return Fraction(self.evaluate(icepool.Deck(copies).deal(size)).probability(True))


def icepool_double(target, size):
    """The chance of a double match on a plain center card of the classic deck."""

    def step(seen, number, count):
        return waiting(seen, number, count, target)

    evaluator = Ascending(frozenset(), step, lambda seen: seen is None)
    return evaluator.chance(less(CLASSIC, target), size)


def up_to(highest, copies):
    """One pile for all the numbers from `highest` up."""
    piles = Counter()
    for number, count in copies.items():
        piles[min(number, highest)] += count
    return piles


def double_given_wild(size):
    def step(seen, number, count):
        return icepool.Reroll if number == WILD and not count else waiting(seen, number, count, 7)

    evaluator = Ascending(frozenset(), step, lambda seen: seen is None)
    return evaluator.chance(up_to(7, less(CLASSIC, 7)), size)


def double_and_two_reds(size):
    """Outcome 2n is the number n in other colors, and 2n + 1 is the red n."""
    reds, others = up_to(7, less(REDS, 7)), up_to(7, less(CLASSIC, *Counter(REDS).elements()))
    copies = {2 * n + red: pile[n] for n in range(8) for red, pile in enumerate((others, reds))}

    def step(state, outcome, count):
        seen, held_reds, before = state
        if outcome == 4:  # There is no red 2.
            return waiting(seen, 2, count, 7), held_reds, 0
        if outcome % 2 == 0:
            return seen, held_reds, 0 if seen is None else min(count, 2)
        return waiting(seen, outcome // 2, before + count, 7), min(2, held_reds + count), 0

    evaluator = Ascending((frozenset(), 0, 0), step, lambda state: state[:2] == (None, 2))
    return evaluator.chance(+Counter(copies), size)


def match_on_both(size):
    def step(state, number, count):
        return tuple(
            None if count and number in (WILD, target) else waiting(seen, number, count, target)
            for seen, target in zip(state, (7, 4), strict=True)
        )

    evaluator = Ascending((frozenset(),) * 2, step, lambda state: state == (None, None))
    return evaluator.chance(up_to(8, less(CLASSIC, 7, 4)), size)


def double_and_100_points(size):
    def step(state, number, count):
        worth = {WILD: 40, 2: 20}.get(number, number)
        return waiting(state[0], number, count, 7), min(100, state[1] + count * worth)

    evaluator = Ascending((frozenset(), 0), step, lambda state: state == (None, 100))
    return evaluator.chance(less(CLASSIC, 7), size)


def exactly_two_doubles(size):
    """The state has the pairs so far, up to 3, and how many #s, 1s, 2s and 3s still wait."""

    def step(state, number, count):
        pairs, *low = state
        if number == WILD:
            pairs, low = count * (count - 1) // 2, [count]
        elif number < 4:
            pairs, low = pairs + count * low[0], [*low, min(count, 3)]
        elif number < 7 and low:
            pairs += count * (low[0] + low.pop())
        return (3, *[0] * len(low)) if pairs >= 3 else (pairs, *low)

    evaluator = Ascending((0,), step, lambda state: state[0] == 2)
    return evaluator.chance(up_to(7, less(CLASSIC, 7)), size)


def reds_or_sevens(size):
    """Outcomes: 0 is neither, 1 is red, 2 is a 7 and 3 is a red 7."""

    def step(state, outcome, count):
        return min(3, state[0] + count * (outcome % 2)), min(2, state[1] + count * (outcome // 2))

    evaluator = Ascending((0, 0), step, lambda state: state[0] == 3 or state[1] == 2)
    return evaluator.chance({0: 78, 1: 22, 2: 6, 3: 1}, size)


def asked(event, center="R7", given=None):
    return lambda size: chance(event, center, size, given=given)


# Each question as the kit and as icepool answer it, for a hand size.
COMPOUND = {
    "a double match, given a #": (asked("double", given=held("#") >= 1), double_given_wild),
    "a double match and two red cards": (asked("double" & (held("red") >= 2)), double_and_two_reds),
    "a match on each of R7 and B4": (
        asked((match_count(on="R7") >= 1) & (match_count(on="B4") >= 1), "R7 B4"),
        match_on_both,
    ),
    "a double match and 100 points": (asked("double" & (points() >= 100)), double_and_100_points),
    "exactly two double matches": (asked(match_count("double") == 2), exactly_two_doubles),
    "three red cards or two 7s": (asked((held("red") >= 3) | (held(7) >= 2)), reds_or_sevens),
}
