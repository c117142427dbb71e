"""What a pupil is doing right now, in a teacher's words."""

from typing import NamedTuple

from dos_edu.activities.catalog import LESSONS
from dos_edu.blocks.find import FindAll
from dos_edu.i18n import _, ngettext
from dos_edu.learner.exercise import Exercise
from dos_edu.learner.slips import kind_of
from dos_edu.school.live.pupil import Pupil

STUCK_AFTER = 2  # Mistakes and hints on one question.


class Doing(NamedTuple):
    """A pupil's lesson and question, and their trouble if they are stuck."""

    where: str
    question: str = ""
    trouble: str = ""


def doing(pupil: Pupil) -> Doing:
    lesson = LESSONS.get(pupil.row.page)
    where = _(lesson.title) if lesson else _("Choosing a lesson")
    exercise, number = pupil.desk.view.current_exercise(), pupil.desk.view.question_number()
    if exercise is None:
        return Doing(where)
    exercise = exercise.in_view if isinstance(exercise, FindAll) else exercise
    where = _("Question {number}").format(number=number) if number else where
    is_stuck = not exercise.done and exercise.stumbles >= STUCK_AFTER
    return Doing(where, _question(exercise), _trouble(exercise) if is_stuck else "")


def _question(exercise: Exercise) -> str:
    """A hand has no mark until it is done or missed, so this tells how far it has come."""
    if isinstance(exercise, FindAll) and exercise.found and exercise.left:
        count = _("{done} of {total}").format(done=len(exercise.found), total=len(exercise.matches))
        return f"{exercise.prompt} · {count}"
    return exercise.prompt


def _trouble(exercise: Exercise) -> str:
    count = exercise.stumbles
    tries = ngettext("{count} mistake or hint", "{count} mistakes or hints", count)
    slip = [_(kind_of(exercise.last_slip).name)] if exercise.last_slip else []
    return " · ".join([*slip, tries.format(count=count)])
