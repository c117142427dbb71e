"""Fill in the sum: 3 + ? = 7, answered with a card from the hand."""

from itertools import cycle, islice
from random import Random

from dos_edu.game.card import Card, Cards, is_wild
from dos_edu.game.dealing import Deal, pick, shuffled
from dos_edu.game.matching import double_matches, fit
from dos_edu.i18n import _
from dos_edu.teaching.diagnosis import diagnose, distance
from dos_edu.teaching.explore import explain
from dos_edu.teaching.feedback import Feedback, SumPicture
from dos_edu.teaching.journal import NO_JOURNAL, Journal
from dos_edu.teaching.levels import Level

QUESTIONS = 5
CHOICES = 5
FORMS = ("a+?=c", "?+a=c", "c=a+?")


class MissingCard:
    """`given` + ? = `target`, where a card of `hand` fills the gap."""

    def __init__(self, target: Card, given: Card, hand: Cards) -> None:
        assert target.number
        assert given.number
        self.target, self.given, self.hand = target, given, hand
        self.total, self.known = target.number, given.number
        self.form, self.journal = FORMS[0], NO_JOURNAL
        self.answer: int | None = None
        self.hints = 0
        self.stumbles = 0
        self.feedback = Feedback(_("Which card is missing? Tap it in your hand."))

    @property
    def done(self) -> bool:
        return self.answer is not None

    @property
    def missing(self) -> int:
        return self.total - self.known

    @property
    def hinted_cards(self) -> list[int]:
        if self.hints < 3 or self.done:
            return []
        return [i for i, card in enumerate(self.hand) if fit(self.target, self.given, card)]

    @property
    def picture(self) -> SumPicture:
        return self.feedback.picture or SumPicture((self.known,), self.total)

    def tap(self, index: int) -> None:
        if self.done:
            return
        played = Deal(Cards((self.given, self.hand[index])), Cards((self.target,)))
        if found := double_matches(played.hand, played.center):
            self.answer = index
            if self.hand[index].number:
                self.journal.note_sum(found[0].addends, first_try=not self.stumbles)
            picture = SumPicture(found[0].addends, self.total)
            self.feedback = Feedback(explain(played, found[0]), "good", picture=picture)
        else:
            self.stumbles += 1
            self.feedback = self._diagnose(self.hand[index])
            self.journal.note_slip(self.feedback.slip)

    def _diagnose(self, card: Card) -> Feedback:
        if is_wild(card) or card.number not in (self.total, self.total + self.known):
            return diagnose(self.target, (self.given, card))
        parts = (self.known, card.number)
        reason = _("The whole is {total}. Look for the missing part.").format(total=self.total)
        text = f"{distance(parts, self.total)} {reason}"
        return Feedback(text, "wrong", "whole-for-part", SumPicture(parts, self.total))

    def hint(self) -> None:
        self.hints, self.stumbles = min(self.hints + 1, 3), self.stumbles + 1
        ladder = (
            _("You have {first}. How many more make {total}?"),
            _("Count the empty shaded boxes."),
            _("{first} + {missing} = {total}. Tap the glowing card."),
        )
        text = ladder[self.hints - 1].format(
            first=self.known, total=self.total, missing=self.missing
        )
        picture = SumPicture((self.known,), self.total) if self.hints > 1 else None
        self.feedback = Feedback(text, picture=picture)


def missing_cards(
    level: Level, seed: int, count: int = QUESTIONS, journal: Journal = NO_JOURNAL
) -> list[MissingCard]:
    """Questions on different sums while they last. Each offers cards of different numbers."""
    rng = Random(seed)
    sums = [(known, total) for total in range(2, level.top + 1) for known in range(1, total)]
    numbers = {card.number for card in level.deck}
    possible = [(known, total) for known, total in sums if {known, total - known, total} <= numbers]
    chosen = islice(cycle(shuffled(possible, rng)), count)
    questions = [missing_card(level, known, total, rng) for known, total in chosen]
    for question in questions:
        question.journal = journal
    return questions


def missing_card(level: Level, known: int, total: int, rng: Random) -> MissingCard:
    deck = level.deck

    def take(number: int | None) -> Card:
        card = pick([card for card in deck if card.number == number], rng)
        deck.remove(card)
        return card

    answer: int | None = total - known
    if any(card.number is None for card in deck) and rng.random() < 0.4:
        answer = None  # Only the # will do.
    others = [n for n in shuffled(range(1, level.top + 1), rng) if n != total - known]
    others = [n for n in others if any(card.number == n for card in deck)]
    if level.wilds:
        others.sort(key=lambda number: number != 2)  # The Wild DOS is the tempting card.
    numbers = shuffled([answer, *others[: CHOICES - 1]], rng)
    return MissingCard(take(total), take(known), Cards(map(take, numbers)))
