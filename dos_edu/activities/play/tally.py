"""Adding up the points of a round."""

from collections.abc import Sequence

from dos_edu.blocks.scoring import ScoreHand
from dos_edu.game.card import Card
from dos_edu.game.game import points
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.adding_up import total_in_words, values_in_words
from dos_edu.learner.answers import HINT
from dos_edu.learner.exercise import Exercise, step
from dos_edu.learner.feedback import Feedback


class ScoreRound(Exercise):
    """An exercise in adding up the points of some cards."""

    def __init__(self, cards: Sequence[Card], rules: Rules, prompt: str) -> None:
        super().__init__(prompt)
        self.cards, self.rules = cards, rules
        self.values = [points(card, rules) for card in cards]
        self.total = sum(self.values)
        self.shows_values = False
        self.in_steps: ScoreHand | None = None  # Help, which is neither kept nor recorded.

    def take_in_steps(self) -> None:
        self.in_steps = ScoreHand(self.cards, self.rules, guided=True)

    @property
    def face_total(self) -> int:
        return sum(card.number or 0 for card in self.cards)

    @step("total")
    def answer(self, given: int) -> None:
        self.note(given=str(given))
        if given == self.total:
            self._finish()
            return
        self.stumbles += 1
        self.shows_values = True
        if given == self.face_total:
            self.tell(Feedback(values_in_words(self.rules), "wrong", "wild-points"))
        elif given > self.total:
            text = _("{number} is too many. Add the points on the cards, one at a time.")
            self.tell(Feedback(text.format(number=given), "wrong", "too-high"))
        else:
            text = _("{number} is too few. Add the points on the cards, one at a time.")
            self.tell(Feedback(text.format(number=given), "wrong", "too-low"))

    @step("show")
    def reveal(self) -> None:
        self.note(verdict=HINT)
        self._finish()

    def _finish(self) -> None:
        self.done = self.shows_values = True
        self.in_steps = None
        self.tell(Feedback(total_in_words(self.values), "good"))
