"""What a finding is about: its words and cards, what to project, and what to practice."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from dos_edu.activities.class_task.question_sets import QUESTION_SETS
from dos_edu.activities.class_task.task import ClassTask, read_task_code
from dos_edu.activities.rules.stages import STAGES, Stage
from dos_edu.activities.sums.scoring import SCORING_LEVELS
from dos_edu.blocks.fact_family import BuildFamily, TakeAway
from dos_edu.blocks.find import FindAll
from dos_edu.blocks.missing_card import MissingCard
from dos_edu.blocks.puzzle import Puzzle
from dos_edu.blocks.scoring import ScoreHand
from dos_edu.errors import DosError
from dos_edu.game.card import Card, Cards, Color
from dos_edu.game.matching import double_matches
from dos_edu.game.notation import cards
from dos_edu.i18n import N_, _, current_language
from dos_edu.learner.slips import SlipKind
from dos_edu.learner.standing import Fact

Line = tuple[Card | str, ...]  # Cards, and the signs between them.

TITLES = {
    "find": N_("Find them all"),
    "fill": N_("Fill in the sum"),
    "build": N_("Build the bond"),
    "families": N_("Fact families"),
    "scoring": N_("Score a hand"),
    "counting": N_("Counting pairs"),
    "chance": N_("What is the chance?"),
    "polynomials": N_("Polynomials"),
    "strategy": N_("The strategy lab"),
}
_FIND, _FILL, _BUILD = (
    ClassTask(activity, "to-10", "numbers-only", 1) for activity in ("find", "fill", "build")
)
_WILDS = ClassTask("find", "wilds", "classic", 1)
_FAMILIES = ClassTask("families", "to-10", "numbers-only", 1)
_TWO, _THREE, _HANDS, _GAME = (
    ClassTask("scoring", level, "classic", 1) for level in SCORING_LEVELS
)
# For each step of lessons 12 and 13, a task and the number of a question like the step's own.
_STEP_TASKS = {
    "families.to-5": (replace(_FAMILIES, level="to-5"), 1),
    "families.to-10": (_FAMILIES, 1),
    "families.plus-helps": (_FAMILIES.on_track("support"), 3),
    "families.take-away": (_FAMILIES, 3),
    "families.any-card": (_FAMILIES.on_track("stretch"), 4),
    "scoring.ten-and": (_TWO.on_track("support"), 1),
    "scoring.make-ten": (_TWO.on_track("support"), 1),
    "scoring.two-cards": (_TWO, 1),
    "scoring.three-cards": (_THREE, 1),
    "scoring.wilds": (_HANDS.on_track("support"), 1),
    "scoring.whole-hands": (_HANDS, 2),
    "scoring.to-200": (_GAME, 2),
}
_STEP_OF_SLIP = {
    "part-first": "families.to-10",
    "whole-as-part": "families.to-10",
    "same-part": "families.take-away",
    "part-for-whole": "families.any-card",
    "stopped-at-ten": "scoring.make-ten",
    "swapped-digits": "scoring.two-cards",
    "skipped-card": "scoring.three-cards",
    "lost-ten": "scoring.whole-hands",
    "wilds-swapped": "scoring.whole-hands",
}
# By the first id of each kind. The other kinds come from the rules course or lessons 05 to 08.
_SUM_SLIPS = {
    "off-by-one": _FILL,
    "too-high": _BUILD,
    "difference": _BUILD,
    "whole-for-part": _FILL,
    "same-pair": _FIND,
    "missed-pair": _FIND,
}
_STAGE_OF_SLIP = {"wild-points": ("scoring", 3), "half-color": ("double-color", 1)}
# The other stages are about the course of a turn, which takes real cards to practice.
_STAGE_TASKS = {"double": _FIND, "color-alone": _FIND, "wild-dos": _WILDS, "wild-number": _WILDS}


class Topic(NamedTuple):
    """Something to teach: question `number` of `shown`. No `practice` means on paper."""

    lines: tuple[Line, ...]
    shown: ClassTask | Stage
    number: int
    practice: ClassTask | None


@lru_cache(maxsize=4096)
def task_named(code: str) -> ClassTask | None:
    """A file may hold a code that this release cannot read."""
    with suppress(DosError):
        task = read_task_code(code)
        return task if task.code == code else None
    return None


def title_of(task: ClassTask) -> str:
    return _(TITLES[task.activity])


def words_of_question(code: str, number: int) -> str:
    """For a question that no answer has recorded."""
    words = _words_of_questions(code, current_language())
    return words[number - 1] if number <= len(words) else ""


@lru_cache(maxsize=256)
def _words_of_questions(code: str, _lang: str) -> list[str]:
    task = task_named(code)
    return [question.in_words for question in task.questions()] if task else []


def words_of_task(task_id: str) -> str:
    """For undated work, which has only the id. Empty unless it is a typed question of the kit's."""
    if task_id.partition(".")[0] in QUESTION_SETS:
        from dos_edu.activities.questions import find_task  # This loads sympy.

        with suppress(DosError):
            task = find_task(task_id)
            return task.say(task.question)
    return ""


def of_sums(facts: Iterable[Fact], drawn: int | None = None) -> Topic:
    facts = list(facts)
    task = replace(_BUILD, focus=frozenset(facts))
    return Topic(tuple(map(_sum, facts[:drawn])), task, 1, task)


def _sum(fact: Fact) -> Line:
    small, large, total = map(Card, Color, (*fact, fact.total))
    return small, "+", large, "=", total


def _table(hand: Iterable[Card], center: Iterable[Card]) -> tuple[Line, ...]:
    return tuple(center), tuple(hand)


@lru_cache(maxsize=256)
def of_question(task: ClassTask, number: int) -> Topic | None:
    """Its practice is a new task on the sums that the question asked for."""
    if task.is_lesson:
        from dos_edu.activities.questions import find_task  # This loads sympy.

        ids = QUESTION_SETS[task.activity].ids(task.track)
        if number > len(ids):
            return None
        return Topic((tuple(cards(find_task(ids[number - 1]).cards)),), task, number, task)
    questions = task.questions()
    question = questions[number - 1] if number <= len(questions) else None
    lines: tuple[Line, ...]
    if isinstance(question, ScoreHand):
        return Topic((question.shown,), task, number, task)
    if isinstance(question, BuildFamily | TakeAway):
        lines, facts = (question.shown,), {question.fact}
    elif isinstance(question, MissingCard):
        lines, facts = ((question.given, "+", "?", "=", question.target),), {question.fact}
    elif isinstance(question, FindAll):
        hand, center = question.deal.hand, question.deal.center
        facts = {Fact(*sorted(match.addends)) for match in double_matches(hand, center)}
        lines = _table(hand, center)
    else:
        return None
    return Topic(lines, task, number, replace(task, focus=frozenset(facts) or task.focus))


def of_lesson_task(task_id: str) -> Topic | None:
    """Only a question that a class task can ask can be projected without its notebook."""
    for activity, lesson in QUESTION_SETS.items():
        if task_id in lesson.core:
            return of_question(replace(_FIND, activity=activity), lesson.core.index(task_id) + 1)
    return None


def of_step(step_id: str) -> Topic | None:
    task, number = _STEP_TASKS[step_id]
    topic = of_question(task, number)
    return topic and topic._replace(practice=task)


def of_stage(stage: Stage, number: int = 1) -> Topic:
    position = stage.positions[number - 1]
    if isinstance(position, Puzzle):
        lines = _table(cards(position.hand), cards(position.center))
    else:
        lines = _table(cards(position.cards), Cards())
    return Topic(lines, stage, number, _STAGE_TASKS.get(stage.id))


@cache
def of_slip(kind: SlipKind) -> Topic | None:
    """A question that invites the slip."""
    if not (ids := kind.ids.split()):
        return None
    if task := _SUM_SLIPS.get(ids[0]):
        topic = of_question(task, 1)
        return topic and topic._replace(practice=task)
    if step := _STEP_OF_SLIP.get(ids[0]):
        return of_step(step)
    if ids[0] in _STAGE_OF_SLIP:
        name, number = _STAGE_OF_SLIP[ids[0]]
        return of_stage(next(stage for stage in STAGES if stage.id == name), number)
    for stage in STAGES:
        for number, position in enumerate(stage.positions, 1):
            if isinstance(position, Puzzle) and position.slip in ids:
                return of_stage(stage, number)
    return _of_lesson_slip(ids)


def _of_lesson_slip(ids: list[str]) -> Topic | None:
    from dos_edu.activities.questions import find_task  # This loads sympy.

    inviting = [
        (activity, number, question)
        for activity, lesson in QUESTION_SETS.items()
        for number, question in enumerate(map(find_task, lesson.core), 1)
        if any(slip.id in ids for slip in question.slips)
    ]
    if not inviting:
        return None
    activity, number, _question = max(inviting, key=lambda each: bool(each[2].cards))
    return of_question(replace(_FIND, activity=activity), number)
