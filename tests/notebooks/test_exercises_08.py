"""Lesson 08's own questions, answered rightly and with usual mistakes."""

import re
from fractions import Fraction
from math import sqrt

import pytest

from dos_edu import lessons
from tests.exercises import Lesson

TAIL = "sum(binomial(n, k) for k in range({})) / 2**n"
# The function, then a solution, then mistakes with a word of the reason.
EXERCISES = {
    "strategy.code_tie": (
        "tie(n)",
        "binomial(n, n / 2) / 2**n",
        {"Rational(1, 2) ** n": "many orders", "1 / (n + 1)": "not equally likely"},
    ),
    "strategy.code_luck": (
        "by_luck(wins, n)",
        "1 - " + TAIL.format("wins"),
        {
            "binomial(n, wins) / 2**n": "higher scores",
            TAIL.format("wins, n"): "stops before",
            TAIL.format("wins + 1, n + 1"): "includes 3",
        },
    ),
    "strategy.code_alarm": (
        "alarm(tests)",
        "1 - 0.95**tests",
        {"tests * 0.05": "twice", "0.95**tests": "no false alarm", "0.05**tests": "every test"},
    ),
}


@pytest.fixture(scope="module")
def lesson():
    return Lesson("en/08_strategy.ipynb")


@pytest.mark.parametrize("exercise", EXERCISES)
def test_an_exercise_waits_accepts_and_explains(lesson, exercise):
    head, solution, mistakes = EXERCISES[exercise]
    assert lesson.exercises.keys() == EXERCISES.keys()
    assert lesson.answer(exercise).feedback.startswith("Not yet")
    assert lesson.answer(exercise, f"def {head}: return {solution}").solved
    for mistake, reason in mistakes.items():
        checked = lesson.answer(exercise, f"def {head}: return {mistake}")
        assert not checked.solved
        assert reason in checked.feedback


def test_the_drill_agrees_with_the_rule(lesson):
    for seed in range(60):
        drill = lessons.drill(lesson.names["low_end"], seed=seed)
        question = drill.view.question
        won, rounds = map(int, re.findall(r"\d+", question.text)[:2])
        low = won / rounds - 1 / sqrt(rounds)
        for slip, reason in [
            (Fraction(won, rounds), "win rate"),
            (f"{won / rounds + 1 / sqrt(rounds):.2f}", "high end"),
            (f"{won - 1}/{rounds}", "square root"),
            (f"{100 * low:.0f}", "%"),
        ]:
            drill.submit(str(slip))
            assert reason in drill.feedback
        drill.submit(f"{low:.0%}")
        assert drill.solved
        assert ("no difference" in question.solution) == (round(low, 9) <= 0.5)
