"""Fill in the sum: tap the card that is missing."""

from functools import cached_property
from random import Random

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks.matches import explain
from dos_edu.game.card import NUMBERS, Card, Cards, Color, is_wild
from dos_edu.game.dealing import Deal, pick, shuffled
from dos_edu.game.matching import Match, double_matches, fit
from dos_edu.i18n import _
from dos_edu.learner.answers import HINT
from dos_edu.learner.exercise import step
from dos_edu.learner.feedback import Feedback, SumPicture, diagnose, distance, how_many_more
from dos_edu.learner.standing import Fact
from dos_edu.learner.sum_exercise import SumExercise
from dos_edu.ui.controls import bubble, hint_button, row
from dos_edu.ui.table import Row, card_picture, hand_area, stage

FORMS = ("a+?=c", "?+a=c", "c=a+?")


class MissingCard(SumExercise):
    """An exercise of the form `given` + ? = `target`, where a card of `hand` fills the gap."""

    def __init__(self, target: Card, given: Card, hand: Cards) -> None:
        super().__init__(_("Which card is missing? Tap it in your hand."))
        assert target.number
        assert given.number
        self.target, self.given, self.hand = target, given, hand
        self.total, self.known = target.number, given.number
        self.form = FORMS[0]
        self.answer: int | None = None
        self.hints = 0

    @property
    def missing(self) -> int:
        return self.total - self.known

    @cached_property
    def prompt(self) -> str:
        return "".join(map(str, _in_order(self.form, self.known, "?", self.total)))

    @property
    def hinted_cards(self) -> list[int]:
        if self.hints < 3 or self.done:
            return []
        return [i for i, card in enumerate(self.hand) if fit(self.target, self.given, card)]

    @property
    def picture(self) -> SumPicture:
        return self.feedback.picture or SumPicture((self.known,), self.total)

    @step("card")
    def tap(self, index: int) -> None:
        self.note(given=str(self.hand[index].number or "#"))
        played = Deal(Cards((self.given, self.hand[index])), Cards((self.target,)))
        if found := double_matches(played.hand, played.center):
            self.answer, self.done = index, True
            self.first_tries.append(not self.stumbles)
            if self.hand[index].number:
                self.credit(self.fact)
            picture = SumPicture(found[0].addends, self.total)
            self.tell(Feedback(explain(played, found[0]), "good", picture=picture))
        else:
            self.stumble(self._diagnose(self.hand[index]))

    @property
    def fact(self) -> Fact:
        return Fact(*sorted((self.known, self.missing)))

    def stumble(self, feedback: Feedback) -> None:
        # Where only the # will do, a mistake may be about the #.
        if any(card.number == self.missing for card in self.hand):
            self.blame(self.fact)
        super().stumble(feedback)

    def _diagnose(self, card: Card) -> Feedback:
        if is_wild(card) or card.number not in (self.total, self.total + self.known):
            return diagnose(self.target, (self.given, card))
        parts = (self.known, card.number)
        reason = _("The whole is {total}. Look for the missing part.").format(total=self.total)
        text = f"{distance(parts, self.total)} {reason}"
        return Feedback(text, "wrong", "whole-for-part", SumPicture(parts, self.total))

    @step("hint")
    def hint(self) -> None:
        self.hints = min(self.hints + 1, 3)
        self.note(verdict=HINT)
        ladder = (
            how_many_more(self.given, self.target, (self.known, self.missing)),
            _("Count the empty shaded boxes."),
            _("{first} + {missing} = {total}. Tap the glowing card."),
        )
        text = ladder[self.hints - 1].format(
            first=self.known, total=self.total, missing=self.missing
        )
        picture = SumPicture((self.known,), self.total) if self.hints > 1 else None
        self.stumble(Feedback(text, picture=picture))


class SingleSum(MissingCard):
    """The sum of a match, asked by itself to learn whether it was the one missed."""

    def __init__(self, deal: Deal, match: Match) -> None:
        given, answer = (deal.hand[index] for index in match.hand_indices)
        rng = Random(str(match))
        # The classic deck has no plain 2.
        numbers = [n for n in NUMBERS[: max(match.total, 5)] if n not in (2, answer.number)]
        others = [Card(pick(list(Color), rng), n) for n in shuffled(numbers, rng)[:4]]
        hand = Cards(shuffled([answer, *others], rng))
        super().__init__(deal.center[match.center_index], given, hand)

    def credit(self, fact: Fact) -> None:
        """The answer was on the table a moment ago, so only a miss shows anything."""


def _in_order(form: str, given: Child, gap: Child, total: Child) -> list[Child]:
    return [{"a": given, "?": gap, "c": total}.get(sign, f" {sign} ") for sign in form]


def card_gap(sign: str = "?") -> Html:
    """The place of a missing card, on which one from the hand can be dropped."""
    label = _("the missing card")
    return tag("div.card.gap", tag("b", sign), role="img", aria_label=label, data_takes="hand")


def missing_card_view(question: MissingCard, when_done: Child, top: Child, pictures: Child) -> Html:
    if question.answer is None:
        gap = card_gap()
    else:
        card = question.hand[question.answer]
        gap = card_picture(card, None if card.number else f"= {question.missing}")
    slot = tag("div.slot", gap, data_key=f"gap-{question.answer}")
    given, total = card_picture(question.given), card_picture(question.target)
    equation = tag("div.equation", _in_order(question.form, given, slot, total))
    hand = Row(
        question.hand,
        None if question.done else question.tap,
        lit=question.hinted_cards,
        dimmed=[] if question.answer is None else [question.answer],
        once=True,
    )
    shown = question.missing if question.done else "?"
    side = (
        top,
        tag(
            "p.equation",
            _in_order(question.form, question.known, shown, question.total),
            data_announce=True,
        ),
        pictures,
        row(when_done if question.done else hint_button(question.hint)),
    )
    felt = tag("div.felt", equation, hand_area(hand), data_key="felt")
    return join(bubble(question.feedback), stage(felt, *side))
