"""What a pupil is doing right now, in a teacher's words."""

from typing import NamedTuple

from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.rules.page import RulesCourse
from dos_edu.activities.sums.double_matches import DoubleMatches
from dos_edu.activities.sums.practice import Practice
from dos_edu.blocks.find import FindAll
from dos_edu.i18n import _, ngettext
from dos_edu.learner.exercise import Exercise
from dos_edu.learner.slips import kind_of
from dos_edu.school.live.pupil_pages import LESSONS
from dos_edu.school.live.room import Pupil
from dos_edu.ui.desk import View

STUCK_AFTER = 2  # Mistakes and hints on one question.


class Doing(NamedTuple):
    where: str
    question: str = ""
    trouble: str = ""


def doing(pupil: Pupil) -> Doing:
    lesson = LESSONS.get(pupil.row.page)
    where = _(lesson.title) if lesson else _("Choosing a lesson")
    exercise, number = _at_work(pupil.desk.view)
    if exercise is None:
        return Doing(where)
    exercise = exercise.in_view if isinstance(exercise, FindAll) else exercise
    where = _("Question {number}").format(number=number) if number else where
    is_stuck = not exercise.done and exercise.stumbles >= STUCK_AFTER
    return Doing(where, _question(exercise), _trouble(exercise) if is_stuck else "")


def _at_work(view: View) -> tuple[Exercise | None, int | None]:
    """The exercise in view, and its number if it is in a class task."""
    if isinstance(view, ClassTaskView) and view.run and not view.run.shows_result:
        return view.run.current, len(view.run.asked)
    if isinstance(view, DoubleMatches):
        return {"find": view.find, "fill": view.quiz.current}.get(view.mode), None
    if isinstance(view, Practice) and view.round and not view.shows_map:
        return view.round.current, None
    if isinstance(view, RulesCourse) and view.run:
        return view.run.current, None
    return None, None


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
