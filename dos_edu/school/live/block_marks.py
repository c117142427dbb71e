"""What pupils have done at the blocks of a lesson, as their answers tell it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, cast
from weakref import WeakKeyDictionary

from dos_edu.art.prose import in_one_line
from dos_edu.blocks.base import MarkedBlock
from dos_edu.blocks.block import ViewBlock
from dos_edu.blocks.choice import Choice
from dos_edu.blocks.sharing import run_id
from dos_edu.errors import DosError
from dos_edu.hosts.parts.reading import Reading
from dos_edu.hosts.parts.running import Placed
from dos_edu.i18n import language
from dos_edu.learner.answers import (
    CORRECTED,
    FIRST,
    HINT,
    MAX_GIVEN,
    MAX_QUESTION,
    WRONG,
    Answer,
    shortened,
)
from dos_edu.learner.standing import AT_ONCE, FIRST_TRY, LATER, MISSED, SOLVED, UNANSWERED
from dos_edu.school.live.pupil import Pupil

if TYPE_CHECKING:
    from dos_edu.blocks.question import Question

BEGUN = "b"  # The mark of work with no miss and no solution, such as a guess.
MARK_NAMES = {
    AT_ONCE: "at-once",
    LATER: "later",
    MISSED: "missed",
    BEGUN: "begun",
    UNANSWERED: "open",
}
_ByTask = dict[str, list[Answer]]
_sorted_out: WeakKeyDictionary[Pupil, tuple[Sequence[Answer], _ByTask]] = WeakKeyDictionary()


class Stop(NamedTuple):
    """A block that the board lists, with the number of its section."""

    section: int
    placed: Placed


def stops(reading: Reading) -> list[Stop]:
    """All blocks but the page's header and whole activities, which ask no question of their own."""
    return [
        Stop(cell.section, placed)
        for cell, placed in reading.blocks()
        if not isinstance(placed.block, ViewBlock)
    ]


def is_recorded(placed: Placed) -> bool:
    return bool(vars(placed.block).get("id"))


def is_answered(placed: Placed) -> bool:
    """Whether its answers are short, so that equal ones can be counted."""
    return isinstance(placed.block, MarkedBlock)


@lru_cache(maxsize=256)
def is_marked(placed: Placed) -> bool:
    is_guess = isinstance(placed.block, Choice) and placed.block.answer is None
    return is_answered(placed) and not is_guess


def answers_to(placed: Placed, pupil: Pupil) -> list[Answer]:
    """Oldest first, without those to what the block asked before the teacher changed it."""
    answers, asked = _by_task(pupil).get(placed.key, []), _as_recorded(placed)
    return [answer for answer in answers if answer.question == asked] if asked else answers


def _by_task(pupil: Pupil) -> _ByTask:
    """Kept until the pupil answers again, since the board is drawn at every pupil's tap."""
    answers = pupil.progress.answers
    if pupil not in _sorted_out or _sorted_out[pupil][0] is not answers:
        found = defaultdict(list)
        for answer in answers:
            if answer.task and not answer.class_task:
                found[answer.task].append(answer)
        _sorted_out[pupil] = answers, found
    return _sorted_out[pupil][1]


@lru_cache(maxsize=256)
def _as_recorded(placed: Placed) -> str:
    """Empty, unless the block is one question with one answer."""
    if question := _typed(placed):
        cards = f" ({question.cards})" if question.cards else ""
        return shortened(in_one_line(question.text) + cards, MAX_QUESTION)
    block = placed.block
    return shortened(in_one_line(block.text), MAX_QUESTION) if isinstance(block, Choice) else ""


def _typed(placed: Placed) -> "Question | None":
    """Its class is not imported, since that loads sympy, which a class of sums does without."""
    return cast("Question", placed.block) if hasattr(placed.block, "mark") else None


def mark_of(placed: Placed, pupil: Pupil) -> str:
    """The first solution stands, until the teacher changes what is right."""
    if not is_marked(placed):
        has_given = any(answer.given for answer in answers_to(placed, pupil)[-1:])
        own = run_id(placed.key), *(deck.id for deck in getattr(placed.block, "decks", {}).values())
        return BEGUN if has_given or any(id in pupil.progress.latest for id in own) else UNANSWERED
    mark = UNANSWERED
    for answer in answers_to(placed, pupil):
        if answer.verdict == CORRECTED:
            mark = {FIRST_TRY: AT_ONCE, SOLVED: LATER}.get(answer.state or 0, MISSED)
        elif mark in (AT_ONCE, LATER):
            continue
        elif answer.state:
            mark = LATER if mark == MISSED else AT_ONCE
        elif answer.verdict in (WRONG, HINT):
            mark = MISSED
        elif mark == UNANSWERED and answer.verdict:
            mark = BEGUN
    return mark


def counted_answers(placed: Placed, pupil: Pupil) -> list[Answer]:
    """A last guess, a first try at a question with one answer, or else all tries.

    A hint is no answer, and what could not be read may be anything, such as a child's name.
    """
    answers = [answer for answer in answers_to(placed, pupil) if answer.given]
    if not is_marked(placed):
        return answers[-1:]
    tries = [answer for answer in answers if answer.verdict]
    if not _as_recorded(placed):
        return tries
    return [a._replace(verdict=FIRST if _is_right(placed, a.given) else WRONG) for a in tries[:1]]


@lru_cache(maxsize=1024)
def _is_right(placed: Placed, given: str) -> bool:
    """By today's key, which the teacher may have corrected since the answer was given."""
    block = placed.block
    if isinstance(block, Choice):
        return block.answer is not None and given == shortened(
            in_one_line(block.names[block.answer]), MAX_GIVEN
        )
    question = _typed(placed)
    assert question
    try:
        with language(placed.lang):
            return question.mark(given)[1].tone == "good"
    except DosError:
        return False
