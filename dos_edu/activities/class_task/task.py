"""A task that a teacher sets: the same questions for every pupil on a track, named by a code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from dos_edu.activities.class_task import codes
from dos_edu.activities.class_task.question_sets import QUESTION_SETS
from dos_edu.activities.class_task.sums import sum_questions
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.activities.sums.families import FAMILY_LEVELS, family_task
from dos_edu.activities.sums.levels import LEVELS, Level, level_deal
from dos_edu.activities.sums.path import SCORING_RULES
from dos_edu.activities.sums.questions import (
    SumQuestion,
    build_the_bond,
    facts_of,
    missing_cards,
)
from dos_edu.activities.sums.scoring import SCORING_LEVELS, scoring_task
from dos_edu.art.markup import Child, Html
from dos_edu.blocks.card_sum import TappedSum
from dos_edu.blocks.find import FindAll, question_view
from dos_edu.errors import DosError
from dos_edu.game.dealing import SEEDS, Deal, shuffled
from dos_edu.game.rules import PRESETS, require_choice, require_whole_number
from dos_edu.i18n import _
from dos_edu.learner.exercise import Exercise
from dos_edu.learner.standing import FACTS, Fact

LESSON_ACTIVITIES = {activity: lesson.notebook for activity, lesson in QUESTION_SETS.items()}
# A code holds an activity's number, which never changes. QUESTION_SETS has the numbers 3 to 6,
# and a new activity takes any free one up to 15.
SUM_ACTIVITIES = {"find": 0, "fill": 1, "build": 2}
ACTIVITIES = (
    SUM_ACTIVITIES
    | {"families": 7, "scoring": 8}  # These do not reach the chart of sums.
    | {activity: one.number for activity, one in QUESTION_SETS.items()}
)
# A code holds positions in these and in FACTS, so entries are only ever added at the end.
TASK_LEVELS = tuple(LEVELS)
DECKS = ("numbers-only", "classic")  # There is room for only these two.
TOTALS = tuple(range(2, 11))  # Codes depend on its length too.
VERSION = 1  # When questions change, this grows, and the questions of older versions stay.
HANDS, QUESTIONS = 5, 10

# Version 0, for plain tasks: seed, deck, level // 4, level % 4, activity, then the version.
_SHORT_ROOMS = (SEEDS, 2, 2, 4, 4)
# Later versions: seed, version, deck, level, activity, track, then the focus.
_LONG_ROOMS = (SEEDS, 8, 2, 8, 16, 3)
_WARM_UP_TRIES = 50


def levels_of(activity: str) -> tuple[str, ...]:
    own = {"families": FAMILY_LEVELS, "scoring": tuple(SCORING_LEVELS)}
    return own.get(activity, TASK_LEVELS)


def decks_of(activity: str) -> tuple[str, ...]:
    """For scoring, they are the rule sets that differ in their points."""
    return SCORING_RULES if activity == "scoring" else DECKS


def sums_with_totals(*totals: int) -> frozenset[Fact]:
    return frozenset(fact for fact in FACTS if fact.total in totals)


@dataclass(frozen=True)
class ClassTask:
    """A set of questions that a teacher gives a class, which its `code` names in full.

    Every sum in `focus` is asked on every track, even if that takes a higher level or another deck.
    """

    activity: str
    level: str
    deck: str
    seed: int
    focus: frozenset[Fact] = frozenset()
    track: str = "core"

    def __post_init__(self) -> None:
        require_whole_number(_("Deal code"), self.seed, 0, SEEDS - 1)
        require_choice("activity", self.activity, tuple(ACTIVITIES))
        require_choice("level", self.level, levels_of(self.activity))
        require_choice("deck", self.deck, decks_of(self.activity))
        require_choice("track", self.track, tuple(TRACKS))
        if not self.focus <= set(FACTS):
            raise DosError(_("A task can focus only on sums of two cards, up to 10."))
        if self.focus and self.activity == "scoring":
            raise DosError(_("A task of scoring cannot focus on single sums."))

    @property
    def is_lesson(self) -> bool:
        return self.activity in QUESTION_SETS

    @property
    def skill(self) -> str:
        """Results tell of another task only if it trains the same skill."""
        if self.activity == "scoring":
            return f"scoring.{self.level}"
        return "lesson" if self.is_lesson else "families" if self.activity == "families" else "sums"

    def as_activity(self, activity: str) -> "ClassTask":
        """With as many of its settings as the other activity has."""
        levels, decks = levels_of(activity), decks_of(activity)
        usual = "to-10" if "to-10" in levels else levels[0]
        is_alike = decks == decks_of(self.activity)
        return replace(
            self,
            activity=activity,
            level=self.level if self.level in levels else usual,
            deck=self.deck if is_alike else decks[0],
            focus=frozenset() if activity in (*QUESTION_SETS, "scoring") else self.focus,
        )

    @property
    def _is_plain(self) -> bool:
        """Whether version 0 has it. That version knows only the first three activities."""
        return ACTIVITIES[self.activity] < 3 and not self.focus and self.track == "core"

    def on_track(self, track: str) -> "ClassTask":
        return replace(self, track=track)

    @cached_property
    def code(self) -> str:
        deck = decks_of(self.activity).index(self.deck)
        level = levels_of(self.activity).index(self.level)
        activity, track = ACTIVITIES[self.activity], list(TRACKS).index(self.track)
        if self._is_plain:
            fields = [self.seed, deck, *divmod(level, 4), activity, 0]
            return codes.write_code(codes.pack(fields, _SHORT_ROOMS), codes.SHORT)
        fields = [self.seed, VERSION, deck, level, activity, track, _focus_number(self.focus)]
        return codes.write_code(codes.pack(fields, _LONG_ROOMS), codes.MEDIUM)

    @cached_property
    def _level(self) -> Level:
        if self.activity == "scoring":  # Only its challenge asks for sums.
            return LEVELS["to-10"]
        level = replace(LEVELS[self.level], rules=PRESETS[self.deck])
        if self.track == "support":
            level = replace(level, wilds=False)
        level = replace(level, top=max([level.top, *(fact.total for fact in self.focus)]))
        if not self.focus <= set(facts_of(level)):  # The classic deck has no plain 2.
            level = replace(level, rules=PRESETS["numbers-only"])
        return level

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        """The sums that it draws on. With no focus, support has the small and stretch the large."""
        if self.focus:
            return tuple(fact for fact in FACTS if fact in self.focus)
        facts = tuple(facts_of(self._level))
        spared = len(facts) // 3
        parts = {"support": facts[: len(facts) - spared], "stretch": facts[spared:]}
        return parts.get(self.track, facts)

    @property
    def pictures(self) -> str:
        """For `exercise_view`. On the stretch track, a picture comes only after an answer."""
        return "feedback" if self.track == "stretch" else "all"

    def deal(self, number: int) -> Deal:
        """The hands of a plain task."""
        return level_deal(self._level, self.seed + number * SEEDS, may_be_empty=number > 0)

    def questions(self) -> Sequence[Exercise]:
        if self.is_lesson:
            from dos_edu.activities.class_task.questions import lesson_questions

            return lesson_questions(self.activity, self.track)
        return self._sums()

    def _sums(self) -> Sequence[SumQuestion | TappedSum]:
        cover = bool(self.focus)
        if self.activity == "families":
            return family_task(self.track, self.facts, cover, self.seed)
        if self.activity == "scoring":
            return scoring_task(self.level, self.track, PRESETS[self.deck], Random(self.seed))
        if not self._is_plain:
            return sum_questions(
                self.activity, self._level, self.track, self.facts, cover, self.seed
            )
        if self.activity == "find":
            return [FindAll(self.deal(number)) for number in range(HANDS)]
        if self.activity == "fill":
            return missing_cards(self._level, self.seed, QUESTIONS)
        rng = Random(self.seed)
        facts = shuffled(facts_of(self._level), rng) * QUESTIONS
        return [build_the_bond(self._level, fact, rng) for fact in facts[:QUESTIONS]]

    def warm_up(self) -> Exercise:
        """One more of the same kind. It asks something else if it can, and else has other cards."""
        if self.is_lesson:
            from dos_edu.activities.class_task.questions import lesson_warm_up

            return lesson_warm_up(self.activity)
        asked = self._sums()
        prompts, tables = {q.prompt for q in asked}, set(map(_table, asked))
        spare: list[Exercise] = []
        for number in range(1, _WARM_UP_TRIES):
            focus = self.focus if number == 1 else frozenset()
            first = replace(self, seed=(self.seed + number) % SEEDS, focus=focus)._sums()[0]
            if _table(first) not in tables:
                if first.prompt not in prompts:
                    return first
                spare.append(first)
            if len(spare) == HANDS:
                break
        return spare[0]


def _table(question: SumQuestion | TappedSum) -> tuple[frozenset[object], ...]:
    if isinstance(question, TappedSum):
        return (frozenset(question.cards),)
    if isinstance(question, FindAll):
        return frozenset(question.deal.center), frozenset(question.deal.hand)
    return frozenset([question.target]), frozenset([question.given])


def exercise_view(exercise: Exercise, when_done: Child, top: Child, pictures: str = "all") -> Html:
    """Draws any question of a task."""
    if isinstance(exercise, SumQuestion):
        return question_view(exercise, when_done, top, pictures)
    if isinstance(exercise, TappedSum):
        return exercise.draw(when_done, top, pictures)
    from dos_edu.activities.class_task.questions import lesson_question_view

    return lesson_question_view(exercise, when_done, top)


def _focus_number(focus: frozenset[Fact]) -> int:
    """Whole totals get the small numbers, which keeps their codes short."""
    totals = {fact.total for fact in focus}
    if totals <= set(TOTALS) and focus == sums_with_totals(*totals):
        return sum(1 << TOTALS.index(total) for total in totals)
    return (1 << len(TOTALS)) + sum(1 << FACTS.index(fact) for fact in focus)


def _focus_of(number: int) -> frozenset[Fact]:
    if (sums := number - (1 << len(TOTALS))) >= 0:
        return frozenset(fact for i, fact in enumerate(FACTS) if sums >> i & 1)
    return sums_with_totals(*(total for i, total in enumerate(TOTALS) if number >> i & 1))


def read_task_code(typed: str) -> ClassTask:
    number, length = codes.read_code(typed)
    if length == codes.SHORT:
        seed, deck, fours, ones, activity, version = codes.unpack(number, _SHORT_ROOMS)
        level, track, focus, newest = 4 * fours + ones, list(TRACKS).index("core"), 0, 0
    else:
        seed, version, deck, level, activity, track, focus = codes.unpack(number, _LONG_ROOMS)
        newest = VERSION
    if version > newest:
        raise DosError(_("That code comes from a newer version of the lessons. Update them."))
    activities = {fixed: name for name, fixed in ACTIVITIES.items()}
    try:
        name = activities[activity]
        names = name, levels_of(name)[level], decks_of(name)[deck]
        task = ClassTask(*names, seed, _focus_of(focus), list(TRACKS)[track])
    except (LookupError, DosError):
        raise codes.mistyped() from None
    if codes.read_code(task.code) != (number, length):  # Records are kept by the one true code.
        raise codes.mistyped()
    return task
