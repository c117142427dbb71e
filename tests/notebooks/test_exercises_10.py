"""The numbers, questions and coding exercises of lesson 10."""

import re
from fractions import Fraction
from random import Random
from statistics import mean

import pytest

from dos_edu import Rules, chance, distribution, match_count, points, score
from dos_edu.i18n import LANGUAGES, language
from tests.exercises import Lesson
from tests.notebooks.curious import Notebook, reply

AVERAGE, HAND, SOLVE = "chance.code_average", "expected.code_hand", "expected.code_solve"
HEADS = {
    AVERAGE: "average(counts)",
    HAND: "hand_value(n, dos, hash_card)",
    SOLVE: "wild_value(goal)",
}
SOLUTIONS = {
    AVERAGE: "sum(Rational(n, sum(counts.values())) * k for k, n in counts.items())",
    HAND: "n * (476 + 12 * dos + 8 * hash_card) / 108",
    SOLVE: "solve(Eq(hand_value(7, w, w), goal), w)[0]",
}


@pytest.fixture(scope="module")
def lesson():
    return Lesson("en/10_expected_value.ipynb")


def answer(lesson, name, body):
    earlier = f"def {HEADS[HAND]}: return {SOLUTIONS[HAND]}"
    return lesson.answer(name, f"{earlier}\ndef {HEADS[name]}: return {body}")


def test_the_numbers_in_the_prose():
    prose, hands = Notebook("10_expected_value").prose, distribution(points(), "")
    deck = sum(score([card]) for card in Rules().deck)
    assert sum(map(int, re.findall(r"= (\d+) \|", prose))) == deck
    assert f"{deck:,}/108 ≈ {deck / 108:.2f}" in prose
    assert f"7 × {deck:,}/108 ≈ {float(hands.mean):.2f}" in prose
    below = float(sum(share for value, share in hands.items() if value < hands.mean))
    assert f"{below:.0%} of hands are worth less" in prose
    assert hands[67] < 0.02
    level = Rules(wild_dos_points=28, wild_number_points=28)
    classic, swapped, even = (
        f"{float(chance(points() >= 100, '', rules=rules)):.1%}"
        for rules in ("classic", "wild-dos-40", level)
    )
    assert f"from {classic} to {swapped}" in prose
    assert f"{even} instead of {classic}" in prose
    doubles = distribution(match_count("double"), "R7")
    assert f"most common number is {max(doubles, key=doubles.get)}" in prose
    assert f"21 × 956/5,671 ≈ {float(doubles.mean):.2f}" in prose


def test_the_answers_agree_with_the_engine(lesson):
    def worth(size, rules="classic"):
        return distribution(points(), "", size, rules).mean

    scored, opponents, swapped, fair = (
        lesson.blocks[f"expected.{name}"] for name in ("score", "opponents", "swapped", "fair")
    )
    assert scored.answer == score(scored.view.question.cards)
    assert opponents.answer == worth(2) + worth(4) + worth(6)
    assert swapped.answer == worth(7, "wild-dos-40")
    level = Rules(wild_dos_points=int(fair.answer), wild_number_points=int(fair.answer))
    assert worth(7, level) == worth(7)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "reason"),
    [
        ("expected.score", "88 points", "70", "scores 20"),
        ("expected.opponents", "115.1", "38.4", "one player"),
        ("expected.opponents", "12 * 9.59", "201.4", "full hands"),
        ("expected.swapped", "72.3", "10.33", "one card"),
        ("expected.swapped", "217/3", "67.1", "old values"),
        ("expected.fair", "28", "30", "halfway"),
        ("chance.formula", "p*n*(n-1)/2", "np", "by the pairs"),
    ],
)
def test_a_question_takes_its_answer_and_explains_a_slip(lesson, name, right, wrong, reason):
    block = lesson.blocks[name]
    assert reply(block, right).tone == "good"
    assert reply(block, wrong).tone != "good"
    assert reason in reply(block, wrong).text


def test_the_last_question_refuses_the_mode_and_the_median(lesson):
    choice = lesson.blocks["expected.exit"]
    for name in ("next_hand", "half", "many"):
        choice.submit(lesson.names[name])
        assert choice.solved == (name == "many")


def test_the_drill_agrees_with_a_list_of_its_cards(lesson):
    for seed in range(100):
        question = lesson.names["small_pile"](Random(seed)).view.question
        piles = re.findall(r"(\d+) (?:cards )?worth (\d+)", question.text)
        pile = [Fraction(value) for copies, value in piles for _copy in range(int(copies))]
        assert question.mark(str(mean(pile)))[1].tone == "good"
        assert question.mark(question.solution)[1].tone == "good"
        assert "Weight each" in question.mark(str(mean(set(pile))))[1].text


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_exercise_waits_and_can_be_solved(lang):
    lesson = Lesson(f"{lang}/10_expected_value.ipynb")
    assert list(lesson.exercises) == list(SOLUTIONS)
    for name, body in SOLUTIONS.items():
        assert lesson.answer(name).view.feedback.tone == "info"
        assert answer(lesson, name, body).solved
    with language(lang):
        for name in ("score", "drill_pile", "opponents", "swapped", "fair"):
            block = lesson.blocks[f"expected.{name}"]
            assert reply(block, block.view.question.solution).tone == "good"


@pytest.mark.parametrize(
    ("name", "body", "reason"),
    [
        (AVERAGE, "sum(k * counts[k] for k in counts) / len(counts)", "sum of the counts"),
        (AVERAGE, "sum(counts) / len(counts)", "Weight each"),
        (HAND, "(476 + 12 * dos + 8 * hash_card) / 108", "one card"),
        (HAND, "n * (476 + 8 * dos + 12 * hash_card) / 108", "12 Wild DOS"),
        (SOLVE, "solve(Eq(hand_value(7, w, w), goal), w)", "first item"),
        (SOLVE, "solve(Eq(hand_value(1, w, w), goal), w)[0]", "one card"),
    ],
)
def test_a_usual_mistake_gets_its_reason(lesson, name, body, reason):
    check = answer(lesson, name, body)
    assert not check.solved
    assert reason in check.feedback


def test_the_sliders_follow_the_house_rules(lesson):
    house_rules = lesson.names["house_rules"]
    (usual, _chart), (level, chart) = house_rules(), house_rules(28, 28)
    assert usual == level
    assert re.findall(r"[\d.]+%", repr(chart)) == ["10.4%", "11.9%"]
