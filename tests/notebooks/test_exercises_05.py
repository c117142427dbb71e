"""Lesson 05's own questions, answered as a student would, against pairs that are listed."""

import re
from itertools import combinations, product

import pytest

from dos_edu import Rules, cards, double_match_counts, lessons
from dos_edu.blocks.question import QuestionAttempt
from dos_edu.game.matching import fit
from dos_edu.i18n import LANGUAGES
from tests.exercises import Lesson
from tools.refresh_notebooks import NOTEBOOKS

EXERCISES = {
    "counting.code_hand": ("hand_pairs(size)", "size * (size - 1) / 2", "size * (size - 1)"),
    "counting.code_piles": (
        "sum_four(ones, twos, threes)",
        "ones * threes + binomial(twos, 2)",
        "ones * threes + twos * twos",
    ),
    "counting.code_share": (
        "share(matching, deck_size)",
        "matching / binomial(deck_size - 1, 2)",
        "matching / binomial(deck_size, 2)",
    ),
}


@pytest.fixture(scope="module")
def lesson():
    return Lesson("en/05_counting.ipynb")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_exercise_takes_a_solution_and_refuses_a_mistake(lang):
    lesson = Lesson(f"{lang}/05_counting.ipynb")
    assert lesson.exercises.keys() == EXERCISES.keys()
    for name, (call, right, wrong) in EXERCISES.items():
        assert not lesson.answer(name).solved
        assert lesson.answer(name, f"def {call}: return {right}").solved
        assert not lesson.answer(name, f"def {call}: return {wrong}").solved


def test_a_usual_mistake_hears_its_reason(lesson):
    reasons = ("each pair twice", "with itself", "left the deck")
    for (name, (call, _, wrong)), reason in zip(EXERCISES.items(), reasons, strict=True):
        assert "Not yet" in lesson.answer(name).feedback
        assert reason in lesson.answer(name, f"def {call}: return {wrong}").feedback


@pytest.mark.parametrize(
    ("name", "right", "wrong", "reason"),
    [
        ("partners", "n-1", "n", "with itself"),
        ("squares", "n*(n-1)", "n*n-1", "parentheses"),
        ("squares", "n^2 - n", "n(n-1)/2", "do not halve"),
        ("formula", "n(n-1)/2", "n(n-1)", "twice"),
    ],
)
def test_the_steps_to_the_formula(lesson, name, right, wrong, reason):
    question = lesson.blocks[f"counting.{name}"].view.question
    assert question.mark(right)[1].tone == "good"
    assert reason in question.mark(wrong)[1].text


def test_the_drill_agrees_with_a_listing(lesson):
    kinds = set()
    for seed in range(300):
        block = lessons.drill(lesson.names["three_piles"], seed=seed)
        question = block.view.question
        block.close()
        *piles, target = map(int, re.findall(r"\d+", question.text))
        deck = [n for n, size in zip(piles[::2], piles[1::2], strict=True) for _ in range(size)]
        pairs = [(a, b) for a, b in combinations(deck, 2) if a + b == target]
        assert question.answer == len(pairs) > 0
        assert question.solution.endswith(f"= {len(pairs)}")
        equal = sum(a == b for a, b in pairs)
        kinds.add((equal > 0, equal < len(pairs)))
        if equal:
            squares = sum(a == b and a + b == target for a, b in product(deck, deck))
            for count, slip in ((squares, "paired-with-itself"), (2 * equal, "counted-twice")):
                attempt = QuestionAttempt(question)
                attempt.answer(str(len(pairs) - equal + count))
                assert attempt.feedback.slip == slip, question.text
    assert len(kinds) == 3


def test_the_prose_states_what_a_listing_gives():
    numbers = [card.number for card in Rules().deck]
    plain = [number for number in numbers if number]
    seven, eight = (sum(a + b == total for a, b in combinations(plain, 2)) for total in (7, 8))
    one = sum(
        {a, b} & set(range(1, 7)) != set() and None in (a, b) for a, b in combinations(numbers, 2)
    )
    two = sum(pair == (None, None) for pair in combinations(numbers, 2))
    text = (NOTEBOOKS / "en/05_counting.ipynb").read_text("utf-8")
    for words in (
        f"= {seven} pairs",
        f"= {eight} pairs add up to 8",
        f"8 × {sum(number < 7 for number in plain)} = {one} pairs",
        f"{seven} + {one} + {two} = {double_match_counts('R7', 2)[1]} pairs match a 7",
        f"C(107,2) = {len(list(combinations(numbers[1:], 2))):,}",
        f"{double_match_counts('G#', 2)[1]:,} pairs match it",
    ):
        assert words in text


def test_the_guide_answers_the_closing_challenge():
    red = [card for card in Rules().deck if card.color == "R"]
    count = sum(fit(*cards("R7"), *pair) is not None for pair in combinations(red, 2))
    guide = (NOTEBOOKS.parent / "docs/teacher-guide.md").read_text("utf-8")
    assert f"are all red, and the answer is {count}." in guide
