"""Hands dealt at random, to set beside an exact chance."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, combinations
from random import Random

from dos_edu.errors import DosError
from dos_edu.game.card import Card
from dos_edu.game.dealing import as_seed
from dos_edu.game.notation import cards
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import _, decimal
from dos_edu.maths.exact import chance
from dos_edu.maths.piles import read_question
from dos_edu.maths.simulation import interval
from dos_edu.teaching.feedback import Feedback

MAX_HANDS = 10_000
MAX_ROW = 4
_CARDS_PER_STEP = 1500  # Short enough for a tap on Stop to get through.
_STEPS_PER_SHOWN_HAND = 15  # A new hand at every step would only flicker.


class Sample:
    """One question. `trail` has the hits and the hands dealt after each step."""

    def __init__(
        self, event: str, center: Sequence[Card], hand_size: int, preset: str, rng: Random
    ) -> None:
        question = read_question(event, center, hand_size, preset)
        self.exact = chance(event, center, hand_size, preset)
        self._rest, self._size, self._rng = list(question.rest.elements()), hand_size, rng
        self._is_match = cache(question.is_met_by)
        self.hits = self.hands = 0
        self.trail: list[tuple[int, int]] = []
        self.shown: list[Card] = []
        self.running = False

    @property
    def is_over(self) -> bool:
        return self.hands == MAX_HANDS

    def first_match(self, hand: Sequence[Card]) -> tuple[Card, ...]:
        plays = chain(combinations(hand, 1), combinations(hand, 2))
        return next((play for play in plays if self._is_match(*play)), ())

    def toggle(self) -> None:
        self.running = not self.running and not self.is_over

    def step(self) -> None:
        """Deal a few hands at first, while each one moves the share, and more later."""
        self.deal(min(1 + self.hands // 25, _CARDS_PER_STEP // self._size))

    def deal(self, count: int = 1) -> None:
        count = min(count, MAX_HANDS - self.hands)
        if not count:
            return
        hands = [self._rng.sample(self._rest, self._size) for _hand in range(count)]
        self.hits += sum(bool(self.first_match(hand)) for hand in hands)
        self.hands += count
        if not self.running or len(self.trail) % _STEPS_PER_SHOWN_HAND == 0:
            self.shown = hands[-1]
        self.trail.append((self.hits, self.hands))
        self.running = self.running and not self.is_over

    @property
    def feedback(self) -> Feedback:
        if self.running:
            return Feedback(_("Dealing. Watch the share settle."))
        if not self.hands:
            return Feedback(_("Deal some hands. How close will they get to the exact chance?"))
        low, high = interval(self.hits, self.hands)
        # Rounding can put an end of the interval a hair inside 0 or 1.
        if low - 1e-9 <= self.exact <= high + 1e-9:
            text = _("Hands dealt: {count}. The exact chance lies inside the 95% interval.")
        else:
            text = _(
                "Hands dealt: {count}. The exact chance lies outside the 95% interval. "
                "That happens in about one run of 20."
            )
        return Feedback(text.format(count=decimal(self.hands)))


class Explorer:
    """The learner's choices. Each change starts a new sample, if there is a center card."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = Random(as_seed(seed))
        self.event, self.hand_size, self.preset = "double", 7, "classic"
        self.center = list(cards("R7"))
        self.restart()

    def restart(self) -> None:
        choices = (self.event, self.center, self.hand_size, self.preset)
        self.sample = Sample(*choices, self._rng) if self.center else None

    def ask(self, event: str) -> None:
        self.event = event
        self.restart()

    def resize(self, hand_size: int) -> None:
        self.hand_size = hand_size
        self.restart()

    def use(self, preset: str) -> None:
        self.preset = preset
        self.center = [card for card in self.center if card in PRESETS[preset].deck]
        self.restart()

    def add(self, card: Card) -> None:
        if len(self.center) == MAX_ROW:
            raise DosError(_("The center row is full. Tap one of its cards to take it away."))
        self.center = list(cards([*self.center, card], self.preset))
        self.restart()

    def remove(self, index: int) -> None:
        del self.center[index]
        self.restart()
