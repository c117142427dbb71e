"""Simulated children, who know every sum but one and tap what a real child would."""

from datetime import timedelta
from itertools import combinations
from random import Random

from dos_edu.blocks.find import FindAll
from dos_edu.game.matching import fit

WAYS_TO_MISS = ("off by one", "shares a card", "shares no card", "there is none", "hints")


class Clock:
    """The clock by which answers are dated. It stands still until it is told to `wait`."""

    def __init__(self, monkeypatch, time):
        self.time = time
        monkeypatch.setattr("dos_edu.learner.profiles.milliseconds", self._look)

    def _look(self):
        return round(self.time.timestamp() * 1000)

    def wait(self, **span):
        self.time += timedelta(**span)


class Child:
    """Meets the pairs of a hand in any order. After a miss, the hard one may wait for a while."""

    def __init__(self, hard, way="off by one", seed=0):
        self.hard, self.way, self.rng, self.misses = hard, way, Random(seed), 0

    def answer(self, question):
        if isinstance(question, FindAll):
            self._find_all(question)
        else:
            self._fill_in(question)

    def work_through(self, question):
        """With the sums that are asked singly afterward."""
        self.answer(question)
        while isinstance(question, FindAll) and question.has_more:
            question.ask_singly()
            self.answer(question.in_view)

    def _fill_in(self, question):
        fits = [bool(fit(question.target, question.given, card)) for card in question.hand]
        if question.fact == self.hard:
            self.misses += 1
            wrong = [index for index, is_right in enumerate(fits) if not is_right]
            question.hint() if self.way == "hints" else question.tap(self.rng.choice(wrong))
        question.tap(fits.index(True))

    def _find_all(self, hand):
        missed = set()
        while hand.left:
            match = self.rng.choice(hand.left)
            pair = match.hand_indices
            if tuple(sorted(match.addends)) == self.hard and pair not in missed:
                self.misses += 1
                missed.add(pair)
                self._miss(hand, match)
            else:
                for index in pair:
                    hand.tap(index)
        if not hand.done:
            hand.say_none()

    def _miss(self, hand, match):
        right = {frozenset(each.hand_indices) for each in hand.matches}
        numbers = [card.number or 1 for card in hand.deal.hand]
        wrong = [p for p in combinations(range(len(numbers)), 2) if frozenset(p) not in right]
        is_like = {
            "off by one": lambda pair: abs(sum(numbers[i] for i in pair) - match.total) == 1,
            "shares a card": lambda pair: set(pair) & set(match.hand_indices),
            "shares no card": lambda pair: not set(pair) & set(match.hand_indices),
        }.get(self.way, bool)
        if self.way == "there is none" and hand.may_have_none and not hand.found:
            hand.say_none()
        elif self.way == "hints" or not wrong:
            for _ in range(self.rng.randint(1, 4)):
                hand.hint()
        else:
            for index in self.rng.choice([*filter(is_like, wrong)] or wrong):
                hand.tap(index)
