"""Lesson 03: short rounds of sums that follow what a learner knows, and the map of them."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from random import Random
from typing import NamedTuple

from dos_edu.activities.sums.levels import LEVELS, Level, level_deal
from dos_edu.activities.sums.questions import (
    FORMS,
    Question,
    all_the_ways,
    build_the_bond,
    facts_of,
    missing_card,
    question_view,
)
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks.find import FindAll, stars_for
from dos_edu.game.dealing import as_seed, next_seed, pick
from dos_edu.game.matching import double_matches
from dos_edu.i18n import N_, _
from dos_edu.learner.exercise import Journal, Series
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import FACTS, Fact, FactRecord, Progress
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import card_fan

Ask = Callable[[Level, Fact, Random], Question]

UP_FROM, DOWN_BELOW = 0.8, 0.5  # Shares of a round's sums that were right at first try.
MOST_REPEATS = 2


def _missing_addend(level: Level, fact: Fact, rng: Random) -> Question:
    question = missing_card(level, pick(fact, rng), fact.total, rng)
    question.form = pick(FORMS, rng)
    return question


def _ways(level: Level, fact: Fact, rng: Random) -> Question:
    return all_the_ways(level, fact.total, rng)


def _whole_hand(level: Level, fact: Fact, rng: Random) -> Question:
    while True:
        deal = level_deal(level, next_seed(rng), may_be_empty=False)
        if fact in (tuple(sorted(m.addends)) for m in double_matches(deal.hand, deal.center)):
            return FindAll(deal)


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


class PracticeRound(Series[Question]):
    def __init__(self, step: str, facts: Sequence[Fact], rng: Random, journal: Journal) -> None:
        self.step, self.facts, self._rng = step, list(facts), rng
        super().__init__(len(facts), journal)

    def exercise(self, number: int) -> Question:
        step = STEPS[self.step]
        return step.ask(step.level, self.facts[number], self._rng)

    def review(self) -> None:
        step = STEPS[self.step]
        for fact, first_try in self.current.results:
            is_coming = step.topic(fact) in map(step.topic, self.facts[len(self.asked) :])
            if not (first_try or is_coming) and self.size < step.questions + MOST_REPEATS:
                self.facts.append(fact)  # A missed fact comes back before the round ends.
                self.size += 1
        if self.done:
            level = self.next_step
            self.journal.update(lambda progress: setattr(progress, "level", level))

    @property
    def first_tries(self) -> list[bool]:
        return [first_try for question in self.asked for _fact, first_try in question.results]

    @property
    def next_step(self) -> str:
        share, steps = sum(self.first_tries) / len(self.first_tries), list(STEPS)
        place = steps.index(self.step) + (share >= UP_FROM) - (share < DOWN_BELOW)
        return steps[min(max(place, 0), len(steps) - 1)]


_STATES = {
    "owned": ("star", N_("Yours!")),
    "learning": ("check", N_("Nearly")),
    "missed": ("again", N_("Try again")),
    "new": ("question", N_("Not tried")),
}


class Practice(LearnerView):
    def __init__(self, desk: Desk, seed: int | None = None) -> None:
        super().__init__(desk)
        self._rng = Random(as_seed(seed))
        self.round: PracticeRound | None = None
        self.pictures = True

    def describe(self) -> str:
        steps = ", ".join(_(step.name) for step in STEPS.values())
        return _("Run this cell to practice sums: {steps}").format(steps=steps)

    def show_map(self) -> None:
        self.round = None

    def start(self, step: str) -> None:
        facts = choose_facts(STEPS[step], self.locker.progress, self._rng)
        self.round = PracticeRound(step, facts, self._rng, self.locker)

    def render(self) -> Html:
        if self.round is None:
            return self.page(_("Sum practice"), self._home(self.locker.progress))
        toggle = partial(setattr, self, "pictures", not self.pictures)
        pressed = str(self.pictures).lower()
        tools = (
            ui.button("pictures", _("Pictures"), toggle, icon="eye", aria_pressed=pressed),
            ui.button("map", _("My sums"), self.show_map, icon="map"),
        )
        return self.page(_(STEPS[self.round.step].name), self._round(self.round), tools=tools)

    def _home(self, progress: Progress) -> Html:
        owned = sum(progress.fact(fact).state == "owned" for fact in FACTS)
        text = _("Get a sum right twice in a row, and it is yours. You have {owned} of {total}.")
        current = step_of(progress)
        steps = (
            ui.button(
                f"step-{key}",
                join(card_fan(step.cards), tag("b", _(step.name))),
                partial(self.start, key),
                "stop.next" if key == current else "stop",
                aria_current=key == current,
            )
            for key, step in STEPS.items()
        )
        start = ui.primary("start", _("Practice"), partial(self.start, current))
        return join(
            ui.bubble(Feedback(text.format(owned=owned, total=len(FACTS)))),
            ui.row(start),
            tag("div.map.steps", steps),
            _fact_map(progress),
        )

    def _round(self, played: PracticeRound) -> Html:
        top: Child = ui.meter(played.solved, played.size)
        onward = ui.primary("next", _("Next"), played.advance)
        if played.done:
            steps = list(STEPS)
            change = steps.index(played.next_step) - steps.index(played.step)
            news = {1: _("You move up a level!"), -1: _("Next come some easier ones.")}.get(change)
            stars = ui.finish(stars_for(played.first_tries.count(False)))
            top = (stars, news and tag("p.goal", news, data_announce=True), self.file_offer())
            onward = ui.primary("again", _("Next round"), partial(self.start, played.next_step))
        pictures = "all" if self.pictures and not played.done else "none"
        return question_view(played.current, onward, top, pictures=pictures)


def _fact_map(progress: Progress) -> Html:
    def chip(fact: Fact) -> Html:
        state = progress.fact(fact).state
        picture, words = _STATES[state]
        written = f"{fact.small} + {fact.large}"
        label = f"{written} = {fact.total}: {_(words)}"
        mark = state != "new" and icon(picture)
        return tag(f"span.fact.{state}", written, mark, role="img", aria_label=label)

    columns = (
        tag("div.family", tag("b", total, aria_hidden=True), map(chip, facts))
        for total, facts in groupby(FACTS, key=lambda fact: fact.total)
    )
    legend = (
        tag(f"span.fact.{state}", icon(picture), _(words))
        for state, (picture, words) in _STATES.items()
        if state != "new"
    )
    return tag("div.felt.fact-map", tag("div.families", columns), ui.row(legend))
