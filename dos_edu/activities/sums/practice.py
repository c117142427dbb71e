"""Lesson 03: short rounds of sums that follow what a learner knows, and the chart of them."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from dos_edu.activities.sums.chart import chart, count_owned, onward, trophy, was_filled, way_to
from dos_edu.activities.sums.families import FactFamilies
from dos_edu.activities.sums.levels import LEVELS, Level, level_deal
from dos_edu.activities.sums.path import PASSED
from dos_edu.activities.sums.questions import (
    SumQuestion,
    all_the_ways,
    build_the_bond,
    facts_of,
    missing_card,
)
from dos_edu.activities.sums.returns import MOST_IN_A_DAY, returning
from dos_edu.activities.sums.scoring import Scoring
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks.find import FindAll, question_view, stars_for
from dos_edu.blocks.missing_card import FORMS
from dos_edu.game.dealing import Dice, next_seed, pick, shuffled
from dos_edu.game.matching import double_matches
from dos_edu.i18n import N_, _
from dos_edu.learner.exercise import Exercise, Recorder, Series
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import PRACTICE_LEVELS, Progress, level_rank
from dos_edu.learner.standing import FACTS, Fact, FactRecord
from dos_edu.ui import controls as ui
from dos_edu.ui import motion
from dos_edu.ui.desk import Desk, SavedState, state_key_for
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import card_fan

Ask = Callable[[Level, Fact, Random], SumQuestion]

UP_FROM, DOWN_BELOW = 0.8, 0.5  # Shares of a round's sums that were right at first try.
MOST_REPEATS = 2


def _missing_addend(level: Level, fact: Fact, rng: Random) -> SumQuestion:
    question = missing_card(level, pick(fact, rng), fact.total, rng)
    question.form = pick(FORMS, rng)
    return question


def _ways(level: Level, fact: Fact, rng: Random) -> SumQuestion:
    return all_the_ways(level, fact.total, rng)


def _whole_hand(level: Level, fact: Fact, rng: Random) -> SumQuestion:
    while True:
        deal = level_deal(level, next_seed(rng), may_be_empty=False)
        if fact in (tuple(sorted(m.addends)) for m in double_matches(deal.hand, deal.center)):
            return FindAll(deal)


def _returning_sum(level: Level, fact: Fact, rng: Random) -> SumQuestion:
    """A small sum comes with small cards, as the learner may have met no others yet."""
    return _missing_addend(LEVELS["to-5"] if fact.total <= 5 else level, fact, rng)


class PracticeLevel(NamedTuple):
    """A level of sum practice: one kind of question, on the cards of one `Level`."""

    name: str
    cards: str  # Its picture.
    level: Level
    ask: Ask
    questions: int
    least_total: int = 2
    topic: Callable[[Fact], object] = lambda fact: fact  # Facts of one topic share a question.


# In the order of PRACTICE_LEVELS.
STEPS = {
    "bonds-5": PracticeLevel(N_("Bonds to 5"), "R1 Y3", LEVELS["to-5"], build_the_bond, 5),
    "missing-5": PracticeLevel(
        N_("Missing card to 5"), "G4 B5", LEVELS["to-5"], _missing_addend, 5
    ),
    "bonds-10": PracticeLevel(N_("Bonds to 10"), "R4 Y6", LEVELS["to-10"], build_the_bond, 6),
    "missing-10": PracticeLevel(
        N_("Missing card to 10"), "G7 B10", LEVELS["to-10"], _missing_addend, 6
    ),
    # A total under 4 has only one bond, so there are no other ways to find.
    "ways": PracticeLevel(
        N_("All the ways"),
        "R1 Y4 B5",
        LEVELS["to-10"],
        _ways,
        3,
        least_total=4,
        topic=lambda fact: fact.total,
    ),
    "hands": PracticeLevel(N_("Whole hands"), "G3 R6 Y9", LEVELS["to-10"], _whole_hand, 3),
}
# The round of the sums that come back today is at no level, and moves nobody up or down.
RETURNS = "returns"
_ROUNDS = STEPS | {
    RETURNS: PracticeLevel(
        N_("Still yours?"), "G4 R6 B10", LEVELS["to-10"], _returning_sum, MOST_IN_A_DAY
    )
}


def step_of(progress: Progress) -> str:
    return progress.level if progress.level in STEPS else next(iter(STEPS))


def _need(record: FactRecord) -> int:
    """A recent miss counts even after a right answer, which may only echo the correction."""
    return (1 if record.state == "owned" else 3) + 4 * record.recent.count("0")


def choose_facts(step: PracticeLevel, progress: Progress, rng: Random) -> list[Fact]:
    """Different facts, each drawn with a weight that grows with the need to practice it."""
    facts = [fact for fact in facts_of(step.level) if fact.total >= step.least_total]
    tickets = [fact for fact in facts for _ticket in range(_need(progress.fact(fact)))]
    chosen: list[Fact] = []
    while tickets and len(chosen) < step.questions:
        chosen.append(pick(tickets, rng))
        tickets = [fact for fact in tickets if step.topic(fact) != step.topic(chosen[-1])]
    return chosen


class PracticeRound(Series[SumQuestion]):
    """A round of sum practice.

    `level` is the learner's level as the round began. The round itself may be at another, `step`.
    """

    def __init__(
        self, step: str, facts: Sequence[Fact], dice: Dice, recorder: Recorder, level: str
    ) -> None:
        self.step, self.facts, self.level, self._dice = step, list(facts), level, dice
        self.start = {"step": step, "facts": list(facts), "dice": dice.mark, "level": level}
        self.kind, self._planned = _ROUNDS[step], len(facts)
        super().__init__(len(facts), recorder)

    def exercise(self, number: int) -> SumQuestion:
        question = self.kind.ask(self.kind.level, self.facts[number], self._dice)
        question.is_repeat = number >= self._planned
        return question

    def review(self) -> None:
        topic = self.kind.topic
        for fact in self.current.to_repeat if self.current.done else ():
            is_coming = topic(fact) in map(topic, self.facts[len(self.asked) :])
            if not is_coming and self.size < self._planned + MOST_REPEATS:
                self.facts.append(fact)  # A missed fact comes back before the round ends.
                self.size += 1
        if self.done and self.step != RETURNS:
            self.current.note(level=self.level)
            self.recorder.update(self._set_level)

    def _set_level(self, progress: Progress) -> None:
        if self.change < 0 and step_of(progress) == self.step:
            progress.level = self.next_step
        elif not self._was_too_hard:
            progress.reach_level(self.next_step)

    @property
    def first_tries(self) -> list[bool]:
        """Without the repeats, in which one hard sum would count three times."""
        planned = self.asked[: self._planned]
        return [first_try for question in planned for first_try in question.first_tries]

    @property
    def has_more(self) -> bool:
        return not self.done or (isinstance(self.current, FindAll) and self.current.has_more)

    @property
    def _share(self) -> float:
        return sum(self.first_tries) / len(self.first_tries)

    @property
    def _was_too_hard(self) -> bool:
        return self._share < DOWN_BELOW

    @property
    def next_step(self) -> str:
        if self.step == RETURNS:
            return self.level
        place = level_rank(self.step) + (self._share >= UP_FROM) - self._was_too_hard
        return PRACTICE_LEVELS[min(max(place, 0), len(STEPS) - 1)]

    @property
    def change(self) -> int:
        """How many levels the learner moves. Only a round at their own level can lower it."""
        steps = level_rank(self.next_step) - level_rank(self.level)
        if self._was_too_hard:
            return steps if self.step == self.level else 0
        return max(steps, 0)


def _after_the_chart(progress: Progress) -> str:
    for path in FactFamilies, Scoring:
        if any(progress.stages.get(step.id, 0) < PASSED for step in path.steps):
            return path.lesson
    return "daily_puzzle"


class Practice(LearnerView):
    """The page of lesson 03: the chart of sums, or the round that is being played."""

    def __init__(self, desk: Desk, seed: int | None = None) -> None:
        super().__init__(desk)
        self.state_key = state_key_for("sum-practice", seed)
        self._seed, self._dice = seed, Dice(seed)
        self.round: PracticeRound | None = None
        self.pictures, self.shows_map = True, True
        self._returned_on = ""  # The day of the last round of sums that came back.

    def current_exercise(self) -> Exercise | None:
        return self.round.current if self.round and not self.shows_map else None

    def describe(self) -> str:
        steps = ", ".join(_(step.name) for step in STEPS.values())
        return _("Run this cell to practice sums: {steps}").format(steps=steps)

    def show_map(self) -> None:
        self.shows_map = True
        if self.round and not self.round.has_more:
            self.round = None
        elif self.round and isinstance(hand := self.round.current, FindAll):
            hand.picked = hand.target = None  # A card lifted before the break would surprise.

    def open(self, step: str) -> None:
        """Go on with the round that waits at `step`, or start one."""
        if self.round and self.round.step == step:
            self.shows_map = False
        else:
            self.start(step)

    @property
    def _returning(self) -> list[Fact]:
        """They get one round a day, however many have waited."""
        is_done = self._returned_on == self.profiles.today().isoformat()
        return [] if is_done else returning(self.profiles)

    def start(self, step: str) -> None:
        if self._seed is None:
            self._dice = Dice()  # The fewer throws there are, the sooner the state is restored.
        progress = self.profiles.progress
        if step == RETURNS and (due := self._returning):
            facts, self._returned_on = shuffled(due, self._dice), self.profiles.today().isoformat()
        else:
            step = step if step in STEPS else step_of(progress)
            facts = choose_facts(STEPS[step], progress, self._dice)
        self.round = PracticeRound(step, facts, self._dice, self.profiles, step_of(progress))
        self.shows_map = False

    def save(self) -> SavedState:
        played = self.round and self.round.start | {"steps": self.round.steps}
        state = {"pictures": self.pictures, "round": played, "map": self.shows_map}
        return state | {"returned": self._returned_on}

    def restore(self, state: SavedState) -> None:
        self.pictures, self._returned_on = state["pictures"], state.get("returned", "")
        if played := state["round"]:
            facts, self._dice = [Fact(*fact) for fact in played["facts"]], Dice(*played["dice"])
            self.round = PracticeRound(
                played["step"], facts, self._dice, self.profiles, played["level"]
            )
            self.round.replay(played["steps"])
            self.shows_map = state.get("map", False)

    def render(self) -> Html:
        if self.round is None or self.shows_map:
            return self._home(self.profiles.progress)
        toggle = partial(setattr, self, "pictures", not self.pictures)
        tools = ui.more(
            ui.row(
                ui.button("map", _("My sums"), self.show_map, icon="map"),
                ui.switch("pictures", _("Pictures"), toggle, is_on=self.pictures, icon="eye"),
            )
        )
        return self.page(_(self.round.kind.name), self._round(self.round), tools=tools)

    def _home(self, progress: Progress) -> Html:
        owned, due = count_owned(progress), self._returning
        is_full = owned == len(FACTS)
        current = self.round.step if self.round else RETURNS if due else step_of(progress)
        words = _("Back to the round") if self.round else _("Practice")
        label = tag("span", words, " ", tag("small", _(_ROUNDS[current].name)))
        big = ui.primary("start", label, partial(self.open, current))
        below = [chart(progress, due), was_filled(progress) and onward(self.desk.host)]
        text = _("Get a sum right twice in a row, and it is yours. You have {owned} of {total}.")
        if current == RETURNS:
            text = _("You have {owned} of {total}. Today some sums come back to say hello.")
        elif is_full and not self.round:
            text = _("Your sums will come back on other days. Now try something new!")
            big = way_to(_after_the_chart(progress), self.desk.host)
            below.reverse()
        said = Feedback(text.format(owned=owned, total=len(FACTS)))
        steps = (
            ui.button(
                f"step-{key}",
                join(card_fan(step.cards), tag("b", _(step.name))),
                partial(self.open, key),
                "stop.next" if key == current else "stop",
                aria_current=key == current,
            )
            for key, step in STEPS.items()
        )
        return self.page(
            _("Sum practice"),
            ui.bubble(said),
            is_full and trophy(),
            tag("div.row.go", big),
            *below,
            tools=ui.more(tag("div.map.steps", steps)),
        )

    def _round(self, played: PracticeRound) -> Html:
        top: Child = ui.meter(played.solved, played.size)
        then: Child = ui.primary("next", _("Next"), played.advance)
        if played.done:
            top, then = self._ending(played)
        pictures = "all" if self.pictures and played.has_more else "none"
        return question_view(played.current, then, top, pictures=pictures)

    def _ending(self, played: PracticeRound) -> tuple[Child, Child]:
        """What is said after a round, and the buttons to go on with."""
        again = partial(self.start, RETURNS if self._returning else played.next_step)
        if count_owned(self.profiles.progress) == len(FACTS):
            cheer = trophy(), motion.sound("win", str(played.start["dice"])), self.file_offer()
            more = ui.button("again", _("Next round"), again)
            return cheer, (more, ui.primary("chart", _("My sums"), self.show_map, "star"))
        is_easier = level_rank(played.next_step) < level_rank(played.step)
        news = _("Next come some easier ones.") if is_easier else None
        news = _("You move up a level!") if played.change > 0 else news
        stars = ui.finish(stars_for(played.first_tries.count(False)))
        said = stars, news and tag("p.goal", news, data_announce=True), self.file_offer()
        to_chart = ui.button("chart", _("My sums"), self.show_map, icon="map")
        return said, (to_chart, ui.primary("again", _("Next round"), again))
