"""What a pupil is doing right now, in a teacher's words."""

from enum import Enum
from itertools import takewhile
from typing import NamedTuple

from dos_edu.activities.catalog import LESSONS
from dos_edu.blocks.find import FindAll
from dos_edu.hosts.parts.reading import Reading
from dos_edu.i18n import _, ngettext
from dos_edu.learner.answers import (
    AFTER_A_MISS,
    CORRECTED,
    FIRST,
    HINT,
    MAX_QUESTION,
    WRONG,
    Answer,
    shortened,
)
from dos_edu.learner.exercise import Exercise
from dos_edu.learner.slips import kind_of
from dos_edu.learner.standing import AT_ONCE, UNANSWERED
from dos_edu.school.live.block_marks import BEGUN, answers_to, is_marked, mark_of, stops
from dos_edu.school.live.pupil import Pupil, by_name
from dos_edu.school.live.pupil_pages import TABLES, TASK, TOGETHER
from dos_edu.school.live.room import Room

STUCK_AFTER = 2  # Mistakes and hints on one question.
MISSED_IN_A_ROW = 3  # Questions of a class task. A child who guesses is never stuck for long.
TRIES_SHOWN = 3


class Presence(Enum):
    """The values are the styles of a pupil's card."""

    WORKING, CUT_OFF, HAD_A_TURN, ABSENT = "working", "cut-off", "had-turn", "absent"


def presence(room: Room, pupil: Pupil) -> Presence:
    if room.seats.is_online(pupil):
        return Presence.WORKING
    if room.seats.is_held(pupil):
        return Presence.CUT_OFF
    has_been_here = 0 < room.row.began <= pupil.row.turn or pupil.lesson_answers
    return Presence.HAD_A_TURN if has_been_here else Presence.ABSENT


def in_lesson(room: Room) -> list[Pupil]:
    """Those who are here, or have had their turn."""
    return by_name(pupil for pupil in room.pupils if presence(room, pupil) != Presence.ABSENT)


class Doing(NamedTuple):
    """A pupil's lesson and question, what they gave for it, and their trouble if they are stuck."""

    where: str
    question: str = ""
    trouble: str = ""
    tries: tuple[Answer, ...] = ()


def doing(pupil: Pupil) -> Doing:
    if pupil.is_in_lesson and (reading := pupil.plan.reading):
        return _doing_in(reading, pupil)
    lesson = TOGETHER if pupil.row.page == TABLES else LESSONS.get(pupil.row.page)
    where = _(lesson.title) if lesson else _("Choosing a lesson")
    exercise, number = pupil.desk.view.current_exercise(), pupil.desk.view.question_number()
    if exercise is None:
        return Doing(where)
    exercise = exercise.in_view if isinstance(exercise, FindAll) else exercise
    where = _("Question {number}").format(number=number) if number else where
    is_stuck = not exercise.done and exercise.stumbles >= STUCK_AFTER
    trouble = _trouble(exercise.stumbles, exercise.last_slip) if is_stuck else ""
    if pupil.row.page != TASK:
        return Doing(where, _question(exercise), trouble, _tries(pupil, exercise))
    go = pupil.go_at(pupil.task)
    tries = tuple(answer for answer in go.answers if answer.number == number)[-TRIES_SHOWN:]
    return Doing(where, _question(exercise), trouble or _run_of_misses(go.marks), tries)


def _doing_in(reading: Reading, pupil: Pupil) -> Doing:
    """A page has many questions, so theirs is the one that they answered last in this lesson."""
    where = reading.sections[pupil.section or 0]
    began = 1000 * pupil.plan.row.began
    worked = sorted(
        (answers[-1].id, placed, answers)
        for _section, placed in stops(reading)
        if is_marked(placed)
        and (answers := answers_to(placed, pupil))
        and answers[-1].time >= began
    )
    if not worked:
        return Doing(where)
    answers = worked[-1][2]
    latest = answers[-1]
    tries = [*takewhile(lambda a: a.question == latest.question, reversed(answers))][::-1]
    solved = [n for n, a in enumerate(tries, 1) if a.verdict in (FIRST, AFTER_A_MISS, CORRECTED)]
    misses = [a for a in tries[max(solved, default=0) :] if a.verdict in (WRONG, HINT)]
    trouble = _run_of_misses("".join(mark_of(each[1], pupil) for each in worked).replace(BEGUN, ""))
    if len(misses) >= STUCK_AFTER:
        trouble = _trouble(len(misses), next((a.slip for a in reversed(misses) if a.slip), None))
    return Doing(where, latest.question, trouble, tuple(tries[-TRIES_SHOWN:]))


def _run_of_misses(marks: str) -> str:
    count = len(marks.replace(UNANSWERED, "").rpartition(AT_ONCE)[2])
    text = _("Questions missed in a row: {count}")
    return text.format(count=count) if count >= MISSED_IN_A_ROW else ""


def _tries(pupil: Pupil, exercise: Exercise) -> tuple[Answer, ...]:
    """The last few, oldest first. A step is one answer at most."""
    asked = shortened(exercise.in_words, MAX_QUESTION)
    newest = pupil.progress.answers[: -min(len(exercise.steps), TRIES_SHOWN) - 1 : -1]
    return tuple(takewhile(lambda answer: answer.question == asked, newest))[::-1]


def _question(exercise: Exercise) -> str:
    """A hand has no mark until it is done or missed, so this tells how far it has come."""
    if isinstance(exercise, FindAll) and exercise.found and exercise.left:
        count = _("{done} of {total}").format(done=len(exercise.found), total=len(exercise.matches))
        return f"{exercise.prompt} · {count}"
    return exercise.prompt


def _trouble(count: int, last_slip: str | None) -> str:
    tries = ngettext("{count} mistake or hint", "{count} mistakes or hints", count)
    slip = [_(kind_of(last_slip).name)] if last_slip else []
    return " · ".join([*slip, tries.format(count=count)])
