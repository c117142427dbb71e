"""The questions about one sum: fill in the missing card, build a bond, find all the ways."""

from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from random import Random

from dos_edu.activities.sums.levels import Level
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks.find import FindAll
from dos_edu.blocks.matches import explain
from dos_edu.game.card import Card, Cards, is_wild
from dos_edu.game.dealing import Deal, pick, shuffled
from dos_edu.game.matching import double_matches, fit
from dos_edu.i18n import _, ngettext
from dos_edu.learner.feedback import Feedback, SumPicture, diagnose, distance
from dos_edu.learner.progress import FACTS, Fact
from dos_edu.learner.slips import NO_JOURNAL, Journal
from dos_edu.ui.controls import bubble, button, meter, row, stars
from dos_edu.ui.table import (
    Row,
    card_picture,
    hand_area,
    stage,
    sum_chip,
    sum_pictures,
    table,
    under_center,
)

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


Question = FindAll | MissingCard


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


def facts_of(level: Level) -> list[Fact]:
    """The facts that the level's cards can make."""
    numbers = {card.number for card in level.deck}
    return [fact for fact in FACTS if {*fact, fact.total} <= numbers]


def _take(deck: list[Card], number: int) -> Card:
    return deck.pop([card.number for card in deck].index(number))


def build_the_bond(level: Level, fact: Fact, rng: Random, journal: Journal) -> FindAll:
    """Of five cards, just two make the target."""
    deck = list(dict.fromkeys(shuffled(level.deck, rng))) + list(level.deck)
    center, hand = Cards([_take(deck, fact.total)]), [_take(deck, number) for number in fact]
    for card in deck:
        is_new = card not in (*hand, *center)
        if len(hand) < CHOICES and is_new and len(double_matches([*hand, card], center)) == 1:
            hand.append(card)
    prompt = _("Tap two cards that make {total}.").format(total=fact.total)
    return FindAll(Deal(Cards(shuffled(hand, rng)), center), journal, prompt)


def all_the_ways(level: Level, total: int, rng: Random, journal: Journal) -> FindAll:
    """Every bond of `total`, each once."""
    deck = list(dict.fromkeys(shuffled(level.deck, rng)))
    numbers = sorted(number for fact in FACTS if fact.total == total for number in fact)
    deal = Deal(Cards(_take(deck, number) for number in numbers), Cards([_take(deck, total)]))
    return FindAll(deal, journal, _("Find all the ways to make {total}.").format(total=total))


def hint_button(hint: Callable[[], object]) -> Html:
    return button("hint", _("Hint"), hint, icon="bulb")


def finish(earned: int) -> Html:
    return tag("div.finish", stars(earned), tag("h2", _("Well done!")), data_key="finish")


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
        return _find_all_view(question, when_done, top, drawn)
    return _missing_card_view(question, when_done, top, drawn)


def _find_all_view(game: FindAll, when_done: Child, top: Child, pictures: Child) -> Html:
    playing = not game.done
    center = Row(
        game.deal.center,
        game.aim if playing else None,
        selected=[] if game.target is None else [game.target],
        lit=game.hinted_center,
        below=under_center(game.deal, game.found, partial(sum_chip, game.deal)),
    )
    hand = Row(
        game.deal.hand,
        game.tap if playing else None,
        selected=[] if game.picked is None else [game.picked],
        lit=game.hinted_cards,
    )
    left = len(game.left)
    count = join(
        meter(len(game.found), len(game.matches)),
        tag(
            "h2",
            ngettext("{count} left to find", "{count} left to find", left).format(count=left),
            data_announce=True,
        ),
    )
    none = (
        game.may_have_none
        and not game.found
        and button("none", _("There is none"), game.say_none, icon="none")
    )
    side = (
        top,
        playing
        and (game.may_have_none or len(game.matches) > 1)
        and (count if game.shows_count else tag("h2", _("How many pairs can you find?"))),
        pictures,
        row(none, hint_button(game.hint)) if playing else row(when_done),
    )
    return join(bubble(game.feedback), stage(table(center, hand), *side))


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
