"""The numbers, questions and coding exercises of lesson 09."""

import re
from fractions import Fraction
from math import comb
from random import Random

import pytest

from dos_edu import Rules, chance, count_hands, held, match_count
from dos_edu.i18n import LANGUAGES, language
from tests.exercises import Lesson
from tests.notebooks.curious import Notebook, reply

HEADS = {
    "given": "chance_given(a, b)",
    "backward": "backward(p, with_hash, without)",
    "independent": "independent(a, b)",
}
SOLUTIONS = {
    "given": "Rational(count_hands(a & b, 'R7'), count_hands(b, 'R7'))",
    "backward": "1 / (1 + (1 - p) * without / (p * with_hash))",
    "independent": "chance(a & b, 'R7') == chance(a, 'R7') * chance(b, 'R7')",
}
HASH, DOUBLE = held("#") >= 1, match_count("double") >= 1


@pytest.fixture(scope="module")
def lesson():
    return Lesson("en/09_conditional.ipynb")


@pytest.fixture(scope="module")
def prose():
    return Notebook("09_conditional").prose


def answer(lesson, name, body):
    return lesson.answer(f"conditional.code_{name}", f"def {HEADS[name]}: return {body}")


def percent(share, places=1):
    return f"{float(100 * share):.{places}f}%"


def test_the_chances_in_the_prose(prose):
    # By the lesson's own argument: one of the 8 # cards, and six of the 31 cards from 7 to 10.
    with_hash = comb(107, 7) - comb(99, 7)
    assert f"{percent(1 - Fraction(8 * comb(31, 6), with_hash), 2)} hold a double" in prose
    assert f"about half: {percent(chance(HASH, 'R7', given=DOUBLE))}" in prose
    no_hash, then, upper, lower, double = map(
        percent,
        (
            chance(~HASH, "R7"),
            chance(DOUBLE, "R7", given=~HASH),
            chance(HASH & DOUBLE, "R7"),
            chance(~HASH & DOUBLE, "R7"),
            chance(DOUBLE, "R7"),
        ),
    )
    assert f"{no_hash} × {then} ≈ {lower}" in prose
    assert f"{upper} + {lower} = {double}" in prose
    doubles, singles = (percent(chance(kind, "R7")) for kind in ("double_color", "single_color"))
    assert f"{doubles} hold a double with the bonus, and {singles} a single" in prose
    bonus, pairs = (count_hands(kind, "R7", 2) for kind in ("double_color", "double"))
    assert f"{bonus} of the {pairs} pairs ({percent(bonus / pairs)})" in prose


def test_the_ten_thousand_hands_are_in_the_true_proportions(lesson, prose):
    both, only_hash, only_double, neither = (
        round(10_000 * chance(a & b, "R7")) for a in (HASH, ~HASH) for b in (DOUBLE, ~DOUBLE)
    )
    assert both + only_hash + only_double + neither == 10_000
    assert f"{int(both):,} of them" in prose
    assert f"{int(both + only_hash):,} hands with a #" in prose
    assert f"{int(both + only_double):,} hands with a double" in prose
    assert lesson.blocks["conditional.table"].answer == only_double / (only_double + neither)


def test_independence_needs_the_wild_dos_cards_out(lesson):
    def is_independent(a, b, rules):
        return chance(a, "", 1, rules, given=b) == chance(a, "", 1, rules)

    colored = Rules(deck=[card for card in Rules().deck if card.color])
    seven, red = held(7) == 1, held("red") == 1
    assert (lesson.names["before"], lesson.names["after"]) == (Fraction(8, 108), Fraction(2, 24))
    assert is_independent(seven, red, colored)
    for name, a, b in [
        ("colors", red, held("blue") == 1),
        ("sizes", seven, held(lambda card: (card.number or 0) > 5) == 1),
        ("mixed", held("green") == 1, HASH),
    ]:
        choice = lesson.blocks["conditional.apart"]
        choice.start_over()
        choice.submit(lesson.names[name])
        assert choice.solved == is_independent(a, b, colored)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "reason"),
    [
        ("one_card", "40%", "8/108", "before Sam spoke"),
        ("one_card", "2/5", "8/12", "wild too"),
        ("table", "74.6%", "0.426", "out of all hands"),
        ("table", "0.75", "4260/8549", "Which fact"),
        ("smile", "0.75", "90%", "other way around"),
        ("smile", "0.4*0.9/(0.4*0.9+0.6*0.2)", "36%", "Now divide"),
    ],
)
def test_a_question_takes_its_answer_and_explains_a_slip(lesson, name, right, wrong, reason):
    block = lesson.blocks[f"conditional.{name}"]
    assert reply(block, right).tone == "good"
    assert reply(block, wrong).tone != "good"
    assert reason in reply(block, wrong).text
    assert reply(block, block.view.question.solution).tone == "good"


def test_the_last_question_refuses_the_turned_claim(lesson):
    choice = lesson.blocks["conditional.exit"]
    for name in ("turned", "rest", "share"):
        choice.submit(lesson.names[name])
        assert choice.solved == (name == "share")


def test_the_drill_agrees_with_a_list_of_its_hands(lesson):
    for seed in range(100):
        question = lesson.names["class_table"](Random(seed)).view.question
        total, both, single, double = map(int, re.findall(r"\d+", question.text))
        hands = [{"single", "double"}] * both + [{"single"}] * single + [{"double"}] * double
        assert len(hands) < total
        told, asked = re.findall(r"has a (single|double)", question.text)
        kept = [hand for hand in hands if told in hand]
        assert question.mark(f"{sum(asked in hand for hand in kept)}/{len(kept)}")[1].tone == "good"
        assert question.mark(question.solution)[1].tone == "good"
        turned = f"{both}/{sum(asked in hand for hand in hands)}"
        assert "turned it around" in question.mark(turned)[1].text


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_exercise_waits_and_can_be_solved(lang):
    lesson = Lesson(f"{lang}/09_conditional.ipynb")
    assert list(lesson.exercises) == [f"conditional.code_{name}" for name in SOLUTIONS]
    for name, body in SOLUTIONS.items():
        assert lesson.answer(f"conditional.code_{name}").view.feedback.tone == "info"
        assert answer(lesson, name, body).solved
    with language(lang):
        for name in ("one_card", "table", "smile", "drill_table"):
            block = lesson.blocks[f"conditional.{name}"]
            assert reply(block, block.view.question.solution).tone == "good"


@pytest.mark.parametrize(
    ("name", "body", "reason"),
    [
        ("given", "chance(a & b, 'R7') / chance(a, 'R7')", "turned it around"),
        ("given", "chance(a & b, 'R7')", "out of all hands"),
        ("given", "chance(a, 'R7') / chance(b, 'R7')", "both events"),
        ("backward", "p * with_hash", "Now divide"),
        ("backward", "with_hash / (with_hash + without)", "along each path"),
        ("independent", "count_hands(a & b, 'R7') == 0", "cannot both happen"),
        ("independent", "False", "should give True"),
    ],
)
def test_a_usual_mistake_gets_its_reason(lesson, name, body, reason):
    check = answer(lesson, name, body)
    assert not check.solved
    assert reason in check.feedback
