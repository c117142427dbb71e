"""The same questions put to icepool, as a second opinion that shares no code with the kit."""

from fractions import Fraction

import icepool

WILD = 0  # A # card.
CLASSIC = {WILD: 8} | dict.fromkeys(range(1, 6), 12) | dict.fromkeys(range(6, 11), 8)


class HasDouble(icepool.MultisetEvaluator):
    """Remembers only the numbers seen that still wait for a partner. None means a match."""

    def __init__(self, target):
        self.target = target

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return frozenset()

    def next_state(self, seen, order, number, count):
        if seen is None or number >= self.target:
            return seen
        partner = self.target - number
        if count > 1 and number in (WILD, partner):
            return None
        if count and seen & {WILD, partner}:
            return None
        return seen | {number} if count and number < partner else seen - {partner}

    def final_outcome(self, seen, order, outcomes, *sizes):
        return seen is None


def icepool_double(target, hand_size):
    """The chance of a double match on a plain center card of the classic deck."""
    deck = icepool.Deck(CLASSIC | {target: CLASSIC[target] - 1})
    return Fraction(HasDouble(target).evaluate(deck.deal(hand_size)).probability(True))
