"""Adding up the points of a round."""

from collections.abc import Sequence

from dos_edu.game.card import Card
from dos_edu.game.game import points
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.feedback import Feedback


def values_in_words(rules: Rules) -> str:
    text = _("A number card counts its number. A Wild DOS counts {dos}.")
    if any(card.number is None for card in rules.deck):
        text = _("A number card counts its number. A Wild DOS counts {dos}, and a # counts {wild}.")
    return text.format(dos=rules.wild_dos_points, wild=rules.wild_number_points)


class Tally:
    def __init__(self, cards: Sequence[Card], rules: Rules, prompt: str) -> None:
        self.cards, self.rules = cards, rules
        self.values = [points(card, rules) for card in cards]
        self.total = sum(self.values)
        self.stumbles = 0
        self.shows_values = False
        self.done = False
        self.feedback = Feedback(prompt)

    @property
    def face_total(self) -> int:
        return sum(card.number or 0 for card in self.cards)

    def answer(self, given: int) -> None:
        if given == self.total:
            self.reveal()
            return
        self.stumbles += 1
        self.shows_values = True
        if given == self.face_total:
            self.feedback = Feedback(values_in_words(self.rules), "wrong", "wild-points")
        elif given > self.total:
            text = _("{number} is too many. Add the points on the cards, one at a time.")
            self.feedback = Feedback(text.format(number=given), "wrong", "too-high")
        else:
            text = _("{number} is too few. Add the points on the cards, one at a time.")
            self.feedback = Feedback(text.format(number=given), "wrong", "too-low")

    def reveal(self) -> None:
        self.done = self.shows_values = True
        written = " + ".join(map(str, self.values))
        self.feedback = Feedback(_("{sum}.").format(sum=f"{written} = {self.total}"), "good")
