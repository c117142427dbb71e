"""The questions, drills and coding exercises that lesson 07 asks in its own cells."""

import re
from itertools import combinations
from math import comb
from random import Random

import nbformat
import pytest
from sympy import expand, sympify
from sympy.abc import x

from dos_edu.i18n import LANGUAGES
from tests.exercises import Lesson
from tools.refresh_notebooks import NOTEBOOKS

NAME = "07_generating_functions.ipynb"
CELLS = nbformat.read(NOTEBOOKS / "en" / NAME, as_version=4).cells
PROSE = " ".join(cell.source for cell in CELLS if cell.cell_type == "markdown")

PAIRS = "def pairs(D): return {}"
HANDS = "def hands_with_sum(numbers, size, total): return expand({}).coeff(x, total)"
EIGHT = """
def no_match_8(numbers):
    c, s = numbers.count, 1 + t
    couples = prod(s ** c(n) + s ** c(8 - n) - 1 for n in range(1, 4))
    return couples * ({}) * s ** sum(n >= 8 for n in numbers)
"""
SOLUTIONS = {
    "pairs": PAIRS.format("D * D / 2 - D.subs(x, x * x) / 2"),
    "hands": HANDS.format("expand(prod(1 + t * x**n for n in numbers)).coeff(t, size)"),
    "eight": EIGHT.format("1 + c(4) * t"),
}


@pytest.fixture(scope="module")
def lesson():
    return Lesson(f"en/{NAME}")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_exercise_waits_and_can_be_solved(lang):
    lesson = Lesson(f"{lang}/{NAME}")
    assert list(lesson.exercises) == [f"polynomials.code_{name}" for name in SOLUTIONS]
    for name, code in SOLUTIONS.items():
        assert lesson.answer(f"polynomials.code_{name}").view.feedback.tone == "info"
        assert lesson.answer(f"polynomials.code_{name}", code).solved


@pytest.mark.parametrize(
    ("name", "code", "reason"),
    [
        ("pairs", PAIRS.format("expand(D**2)"), "and halve"),
        ("pairs", PAIRS.format("D**2 - D.subs(x, x**2)"), "both orders"),
        ("pairs", PAIRS.format("D**2 / 2"), "with itself"),
        ("pairs", PAIRS.format("D * (D - 1) / 2"), "twice its number"),
        ("hands", HANDS.format("sum(x**n for n in numbers) ** size"), "every order"),
        ("hands", HANDS.format("prod(1 + x**n for n in numbers)"), "every size"),
        ("eight", "no_match_8 = no_match", "for a center 7"),
        ("eight", EIGHT.format("s ** c(4)"), "any number of 4s"),
        ("eight", EIGHT.format("s ** c(4) + s ** c(4) - 1"), "one pile"),
        ("eight", EIGHT.format("1"), "a single 4"),
    ],
)
def test_a_usual_mistake_gets_its_reason(lesson, name, code, reason):
    check = lesson.answer(f"polynomials.code_{name}", code)
    assert not check.solved
    assert reason in check.feedback


def test_a_right_last_exercise_agrees_with_the_kit_in_the_lines_to_copy(lesson):
    *lines, last = re.search(r"```python\n(.*?)\n```", PROSE, re.DOTALL)[1].splitlines()
    shown = []
    names = lesson.names | {"display": shown.append}
    exec("\n".join([SOLUTIONS["eight"], *lines]), names)
    assert shown == [eval(last, names).expression.doit()]


def test_the_five_cards_of_the_prose():
    (hand,) = re.findall(r'find_matches\("(.+?)"', " ".join(cell.source for cell in CELLS))
    numbers = [int(card[1:]) for card in hand.split()]
    written = re.search(r"H\(x\) = (.+?)\$", PROSE)[1]
    polynomial = sympify(re.sub(r"(\d)x", r"\1*x", written))
    assert polynomial == sum(x**number for number in numbers)
    for power in (6, 7):
        assert f"holds ${expand(polynomial**2).coeff(x, power)}x^{power}$" in PROSE
    sums = [sum(pair) for pair in combinations(numbers, 2)]
    assert (sums.count(7), sums.count(6)) == (3, 1)


def test_the_three_ways_agree(lesson):
    polynomial, listed, dealt = lesson.names["ways"].values()
    *most, last = numbers = lesson.names["numbers"]
    assert polynomial == listed
    assert abs(dealt - listed) < 0.03
    assert f"{', '.join(map(str, most))} and {last}." in PROSE
    assert f"only {comb(len(numbers), 4)} hands" in PROSE


def test_the_drill_of_pairs_agrees_with_a_listing(lesson):
    for seed in range(150):
        question = lesson.names["three_piles"](Random(seed)).view.question
        *terms, target = map(int, re.findall(r"\d+", question.text))
        piles = zip(terms[::2], terms[1::2], strict=True)
        numbers = [number for count, number in piles for _ in range(count)]
        right = sum(sum(pair) == target for pair in combinations(numbers, 2))
        assert question.mark(str(right))[1].tone == "good"
        assert question.mark(str(2 * right))[1].slip == "counted-twice"


def test_the_drill_of_hands_agrees_with_a_listing(lesson):
    for seed in range(100):
        question = lesson.names["couple_and_nines"](Random(seed)).view.question
        ones, sixes, nines, size, *_sum = map(int, re.findall(r"\d+", question.text))
        hands = list(combinations([1] * ones + [6] * sixes + [9] * nines, size))
        right = sum(not {1, 6} <= set(hand) for hand in hands)
        assert question.mark(str(right))[1].tone == "good"
        assert question.mark(question.solution.partition("=")[0])[1].tone == "good"
        assert question.mark(str(right + comb(nines, size)))[1].slip


def test_the_formula_for_at_most_one_four(lesson):
    formula = lesson.blocks["polynomials.formula"].view.question
    assert formula.mark("C(c,0) + C(c,1)*t")[1].tone == "good"
    assert "any number" in formula.mark("(t+1)^c")[1].text
