"""The questions, drills and coding exercises that lesson 06 asks in its own cells."""

import re
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from dos_edu import chance
from dos_edu.i18n import LANGUAGES
from tests.exercises import Lesson

SOLUTIONS = {
    "complement": "1 - prod(Rational(pile - good - i, pile - i) for i in range(size))",
    "overlap": "chance('single', center) - (chance('any', center) - chance('double', center))",
}
HEADS = {
    "complement": "at_least_one(pile, good, size)",
    "overlap": "both_kinds(center)",
}


@pytest.fixture(scope="module")
def lesson():
    return Lesson("en/06_chance.ipynb")


def answer(lesson, name, body):
    return lesson.answer(f"chance.code_{name}", f"def {HEADS[name]}: return {body}")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_exercise_waits_and_can_be_solved(lang):
    lesson = Lesson(f"{lang}/06_chance.ipynb")
    assert list(lesson.exercises) == [f"chance.code_{name}" for name in SOLUTIONS]
    for name, body in SOLUTIONS.items():
        assert lesson.answer(f"chance.code_{name}").view.feedback.tone == "info"
        assert answer(lesson, name, body).solved


@pytest.mark.parametrize(
    ("name", "body", "reason"),
    [
        ("complement", "binomial(pile - good, size) / binomial(pile, size)", "every card misses"),
        ("complement", "1 - (1 - good / pile) ** size", "not put back"),
        ("complement", "size * good / pile", "more than once"),
        ("overlap", "chance('single', center) * chance('double', center)", "independent"),
        ("overlap", "chance('single', center) + chance('double', center)", "circles added"),
    ],
)
def test_a_usual_mistake_gets_its_reason(lesson, name, body, reason):
    check = answer(lesson, name, body)
    assert not check.solved
    assert reason in check.feedback


def drawn(lesson, drill, seed):
    """A question of the drill, and the numbers that a student reads in it."""
    question = lesson.names[drill](Random(seed)).view.question
    return question, [int(number) for number in re.findall(r"\d+", question.text)]


def test_the_complement_drill_agrees_with_a_listing(lesson):
    for seed in range(150):
        question, (pile, good, size) = drawn(lesson, "small_pile", seed)
        right, replaced = (
            Fraction(sum(min(hand) < good for hand in hands), len(hands))
            for hands in (
                list(combinations(range(pile), size)),
                list(product(range(pile), repeat=size)),
            )
        )
        assert question.mark(f"{float(right):.3f}")[1].tone == "good"
        assert f"= {right}, or about " in question.solution
        assert question.mark(question.solution.split()[-1].rstrip("."))[1].tone == "good"
        assert question.mark(str(replaced))[1].slip == "with-replacement"


def test_the_overlap_drill_agrees_with_sets(lesson):
    for seed in range(150):
        question, (hands, singles, doubles, both) = drawn(lesson, "two_circles", seed)
        first, second = set(range(singles)), set(range(singles - both, singles - both + doubles))
        assert len(first & second) == both
        assert len(first | second) < hands
        assert question.mark(str(len(first | second)))[1].tone == "good"
        assert question.mark(str(singles + doubles))[1].slip == "added-overlapping"
        assert question.mark(str(len(first ^ second)))[1].slip == "dropped-overlap"


def test_three_misses(lesson):
    question, exact = lesson.blocks["chance.three_misses"].view.question, chance("single", "R7", 3)
    assert question.mark("92/107 × 91/106 × 90/105")[1].tone == "good"
    assert question.solution.endswith(f"= {1 - exact}, or about {float(1 - exact):.1%}.")
    assert question.mark("(92/107)^3")[1].slip == "with-replacement"


def test_the_fraction_that_the_share_settles_near(lesson):
    choice, exact = lesson.blocks["chance.settles"].view.choice, chance("single", "R7")
    assert choice.options[choice.answer] == min(choice.options, key=lambda o: abs(o - exact))
