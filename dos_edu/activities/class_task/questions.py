"""The questions of lessons 05 to 08, as exercises of a class task. This loads sympy."""

from fractions import Fraction

from dos_edu.activities.class_task.question_sets import QUESTION_SETS
from dos_edu.activities.questions import find_task
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks.question import Question, QuestionAttempt, attempt_view
from dos_edu.i18n import _
from dos_edu.learner.exercise import Exercise
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import fingerprint


def lesson_questions(activity: str, track: str) -> list[Exercise]:
    """Support begins with the first hint open, at no cost."""
    exercises: list[Exercise] = []
    for task_id in QUESTION_SETS[activity].ids(track):
        exercise = QuestionAttempt(find_task(task_id).translated())
        if track == "support":
            exercise.hints_taken = min(1, len(exercise.question.hints))
        exercises.append(exercise)
    return exercises


def lesson_warm_up(activity: str) -> Exercise:
    pairs = _("You hold {size} cards. How many different pairs can you choose?")
    seven = _("You draw one of these cards without looking. What is the chance that it is a 7?")
    cubed = _("Write these cards as a polynomial. What is the coefficient of x³?")
    rate = _("A bot wins {won} of {rounds} rounds. What is its win rate?")
    questions = {
        "counting": Question(pairs.format(size=3), 3, cards="R1 Y5 B8"),
        "chance": Question(seven, Fraction(1, 4), cards="R7 Y3 G4 B9"),
        "polynomials": Question(cubed, 2, cards="R1 Y3 B3"),
        "strategy": Question(rate.format(won=7, rounds=10), Fraction(7, 10)),
    }
    return QuestionAttempt(questions[activity])


def lesson_question_view(exercise: Exercise, when_done: Child, top: Child) -> Html:
    assert isinstance(exercise, QuestionAttempt)
    question = exercise.question
    panel = attempt_view(
        exercise,
        join(icon("check"), _("Solved")) if exercise.done else join(icon("question"), _("Task")),
        exercise.done and ui.row(when_done),
        solved=exercise.done,
        data_key=f"question-{fingerprint(question.text, question.cards)}",  # Empties the field.
    )
    return tag("div.lesson-question", top, panel)
