"""Making the questions about one sum: fill in the missing card, build a bond, find all the ways."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from random import Random

from dos_edu.activities.sums.levels import Level
from dos_edu.blocks.find import FindAll, stars_for
from dos_edu.blocks.missing_card import MissingCard
from dos_edu.game.card import Card, Cards
from dos_edu.game.dealing import Deal, pick, shuffled
from dos_edu.game.matching import double_matches
from dos_edu.i18n import _
from dos_edu.learner.exercise import Recorder, Series
from dos_edu.learner.standing import FACTS, Fact

QUESTIONS = 5
CHOICES = 5


SumQuestion = FindAll | MissingCard


class Quiz(Series[SumQuestion]):
    """A series of sum questions that are all known from the start."""

    def __init__(self, questions: Sequence[SumQuestion], recorder: Recorder) -> None:
        self._questions = questions
        super().__init__(len(questions), recorder)

    def exercise(self, number: int) -> SumQuestion:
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


def take_cards(deck: list[Card], numbers: Iterable[int]) -> list[Card]:
    return [deck.pop([card.number for card in deck].index(number)) for number in numbers]


def build_the_bond(level: Level, fact: Fact, rng: Random) -> FindAll:
    """Of five cards, just two make the target."""
    deck = list(dict.fromkeys(shuffled(level.deck, rng))) + list(level.deck)
    center, hand = Cards(take_cards(deck, [fact.total])), take_cards(deck, fact)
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
    deal = Deal(Cards(take_cards(deck, numbers)), Cards(take_cards(deck, [total])))
    return FindAll(deal, prompt=_("Find all the ways to make {total}.").format(total=total))
