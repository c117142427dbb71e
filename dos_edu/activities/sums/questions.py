"""The questions about one sum: fill in the missing card, build a bond, find all the ways."""

from collections.abc import Sequence
from functools import cached_property
from itertools import cycle, islice
from random import Random

from dos_edu.activities.sums.levels import Level
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks.find import FindAll, SumExercise, find_view, stars_for
from dos_edu.blocks.matches import explain
from dos_edu.game.card import Card, Cards, is_wild
from dos_edu.game.dealing import Deal, pick, shuffled
from dos_edu.game.matching import double_matches, fit
from dos_edu.i18n import _
from dos_edu.learner.exercise import NO_JOURNAL, Journal, Series, step
from dos_edu.learner.feedback import Feedback, SumPicture, diagnose, distance, how_many_more
from dos_edu.learner.progress import FACTS, Fact
from dos_edu.ui.controls import bubble, hint_button, row
from dos_edu.ui.table import (
    Row,
    card_picture,
    hand_area,
    stage,
    sum_pictures,
)

QUESTIONS = 5
CHOICES = 5
FORMS = ("a+?=c", "?+a=c", "c=a+?")


class MissingCard(SumExercise):
    """`given` + ? = `target`, where a card of `hand` fills the gap."""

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


Question = FindAll | MissingCard


class Quiz(Series[Question]):
    """Questions that are known from the start."""

    def __init__(self, questions: Sequence[Question], journal: Journal = NO_JOURNAL) -> None:
        self._questions = questions
        super().__init__(len(questions), journal)

    def exercise(self, number: int) -> Question:
        return self._questions[number]

    @property
    def stars(self) -> int:
        return stars_for(sum(question.stumbles > 0 for question in self.asked))


def missing_cards(level: Level, seed: int, count: int = QUESTIONS) -> list[MissingCard]:
    """Questions on different sums while they last. Each offers cards of different numbers."""
    rng = Random(seed)
    sums = [(known, total) for total in range(2, level.top + 1) for known in range(1, total)]
    numbers = {card.number for card in level.deck}
    possible = [(known, total) for known, total in sums if {known, total - known, total} <= numbers]
    chosen = islice(cycle(shuffled(possible, rng)), count)
    return [missing_card(level, known, total, rng) for known, total in chosen]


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


def facts_of(level: Level) -> list[Fact]:
    """The facts that the level's cards can make."""
    numbers = {card.number for card in level.deck}
    return [fact for fact in FACTS if {*fact, fact.total} <= numbers]


def _take(deck: list[Card], number: int) -> Card:
    return deck.pop([card.number for card in deck].index(number))


def build_the_bond(level: Level, fact: Fact, rng: Random) -> FindAll:
    """Of five cards, just two make the target."""
    deck = list(dict.fromkeys(shuffled(level.deck, rng))) + list(level.deck)
    center, hand = Cards([_take(deck, fact.total)]), [_take(deck, number) for number in fact]
    for card in deck:
        is_new = card not in (*hand, *center)
        if len(hand) < CHOICES and is_new and len(double_matches([*hand, card], center)) == 1:
            hand.append(card)
    prompt = _("Tap two cards that make {total}.").format(total=fact.total)
    return FindAll(Deal(Cards(shuffled(hand, rng)), center), prompt=prompt)


def all_the_ways(level: Level, total: int, rng: Random) -> FindAll:
    """Every bond of `total`, each once."""
    deck = list(dict.fromkeys(shuffled(level.deck, rng)))
    numbers = sorted(number for fact in FACTS if fact.total == total for number in fact)
    deal = Deal(Cards(_take(deck, number) for number in numbers), Cards([_take(deck, total)]))
    return FindAll(deal, prompt=_("Find all the ways to make {total}.").format(total=total))


def question_view(
    question: Question, when_done: Child, top: Child, pictures: str = "feedback"
) -> Html:
    """`pictures` is "all" to follow every guess, "feedback" to explain a result, or "none"."""
    picture = question.picture if pictures == "all" else question.feedback.picture
    asked_for = question.hints and not question.done  # A hint may speak of the picture.
    drawn = (
        sum_pictures(picture, line=pictures == "all") if pictures != "none" or asked_for else None
    )
    if isinstance(question, FindAll):
        return find_view(question, when_done, top, drawn)
    return _missing_card_view(question, when_done, top, drawn)


def _in_order(form: str, given: Child, gap: Child, total: Child) -> list[Child]:
    return [{"a": given, "?": gap, "c": total}.get(sign, f" {sign} ") for sign in form]


def _missing_card_view(
    question: MissingCard, when_done: Child, top: Child, pictures: Child
) -> Html:
    if question.answer is None:
        gap = tag("div.card.gap", tag("b", "?"), role="img", aria_label=_("the missing card"))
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
