"""Short rounds of sums that follow what a learner knows."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from dos_edu.game.dealing import next_seed, pick
from dos_edu.game.matching import double_matches
from dos_edu.i18n import N_
from dos_edu.teaching.bonds import all_the_ways, build_the_bond, facts_of
from dos_edu.teaching.facts import Fact, FactRecord
from dos_edu.teaching.fill_in import FORMS, MissingCard, missing_card
from dos_edu.teaching.find_all import FindAll
from dos_edu.teaching.journal import Journal
from dos_edu.teaching.levels import LEVELS, Level, level_deal
from dos_edu.teaching.progress import Progress

Question = FindAll | MissingCard
Ask = Callable[[Level, Fact, Random, Journal], Question]

UP_FROM, DOWN_BELOW = 0.8, 0.5  # Shares of a round's sums that were right at first try.
MOST_REPEATS = 2


def _missing_addend(level: Level, fact: Fact, rng: Random, journal: Journal) -> Question:
    question = missing_card(level, pick(fact, rng), fact.total, rng)
    question.form, question.journal = pick(FORMS, rng), journal
    return question


def _ways(level: Level, fact: Fact, rng: Random, journal: Journal) -> Question:
    return all_the_ways(level, fact.total, rng, journal)


def _whole_hand(level: Level, fact: Fact, rng: Random, journal: Journal) -> Question:
    while True:
        deal = level_deal(level, next_seed(rng), may_be_empty=False)
        if fact in (tuple(sorted(m.addends)) for m in double_matches(deal.hand, deal.center)):
            return FindAll(deal, journal)


class Step(NamedTuple):
    name: str
    cards: str  # Its picture.
    level: Level
    ask: Ask
    questions: int
    least_total: int = 2
    topic: Callable[[Fact], object] = lambda fact: fact  # Facts of one topic share a question.


# In order. The keys are stored in progress files.
STEPS = {
    "bonds-5": Step(N_("Bonds to 5"), "R1 Y3", LEVELS["to-5"], build_the_bond, 5),
    "missing-5": Step(N_("Missing card to 5"), "G4 B5", LEVELS["to-5"], _missing_addend, 5),
    "bonds-10": Step(N_("Bonds to 10"), "R4 Y6", LEVELS["to-10"], build_the_bond, 6),
    "missing-10": Step(N_("Missing card to 10"), "G7 B10", LEVELS["to-10"], _missing_addend, 6),
    # A total under 4 has only one bond, so there are no other ways to find.
    "ways": Step(
        N_("All the ways"),
        "R1 Y4 B5",
        LEVELS["to-10"],
        _ways,
        3,
        least_total=4,
        topic=lambda fact: fact.total,
    ),
    "hands": Step(N_("Whole hands"), "G3 R6 Y9", LEVELS["to-10"], _whole_hand, 3),
}


def step_of(progress: Progress) -> str:
    return progress.level if progress.level in STEPS else next(iter(STEPS))


def _need(record: FactRecord) -> int:
    """A recent miss counts even after a right answer, which may only echo the correction."""
    return (1 if record.state == "owned" else 3) + 4 * record.recent.count("0")


def choose_facts(step: Step, progress: Progress, rng: Random) -> list[Fact]:
    """Different facts, each drawn with a weight that grows with the need to practice it."""
    facts = [fact for fact in facts_of(step.level) if fact.total >= step.least_total]
    tickets = [fact for fact in facts for _ticket in range(_need(progress.fact(fact)))]
    chosen: list[Fact] = []
    while tickets and len(chosen) < step.questions:
        chosen.append(pick(tickets, rng))
        tickets = [fact for fact in tickets if step.topic(fact) != step.topic(chosen[-1])]
    return chosen


class PracticeRound(Journal):
    """It hears how each sum went, and passes that on to `journal`."""

    def __init__(self, step: str, progress: Progress, rng: Random, journal: Journal) -> None:
        self.step, self._rng, self._journal = step, rng, journal
        self.facts = choose_facts(STEPS[step], progress, rng)
        self.first_tries: list[bool] = []
        self.asked = 0
        self.advance()

    def advance(self) -> None:
        step = STEPS[self.step]
        self.question = step.ask(step.level, self.facts[self.asked], self._rng, self)
        self.asked += 1

    def note_sum(self, addends: Sequence[int], *, first_try: bool) -> None:
        self._journal.note_sum(addends, first_try=first_try)
        self.first_tries.append(first_try)
        fact, has_room = Fact(*sorted(addends)), len(self.facts) < self._most_questions
        topic = STEPS[self.step].topic
        if not first_try and has_room and topic(fact) not in map(topic, self.facts[self.asked :]):
            self.facts.append(fact)  # A missed fact comes back before the round ends.

    def note_slip(self, slip: str | None) -> None:
        self._journal.note_slip(slip)

    @property
    def _most_questions(self) -> int:
        return STEPS[self.step].questions + MOST_REPEATS

    @property
    def solved(self) -> int:
        return self.asked - (not self.question.done)

    @property
    def done(self) -> bool:
        return self.solved == len(self.facts)

    @property
    def next_step(self) -> str:
        share, steps = sum(self.first_tries) / len(self.first_tries), list(STEPS)
        place = steps.index(self.step) + (share >= UP_FROM) - (share < DOWN_BELOW)
        return steps[min(max(place, 0), len(steps) - 1)]
