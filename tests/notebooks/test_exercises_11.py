"""Lesson 11's goal can be reached with its picker, and its questions can be solved."""

import re
from fractions import Fraction
from math import comb

import pytest

from dos_edu import Card, Rules
from dos_edu.i18n import LANGUAGES
from tests.exercises import Lesson
from tools.refresh_notebooks import NOTEBOOKS

pytestmark = pytest.mark.slow

GUIDE = (NOTEBOOKS.parent / "docs/teacher-guide.md").read_text("utf-8")
# The guide's example decks: the piles from 1 to 10, and the gaps with seven cards and with three.
DECKS = {
    name: (dict(enumerate(map(int, piles.split("|")[:-1]), start=1)), float(seven), float(three))
    for name, piles, seven, three in re.findall(
        r"^\| ([^|]+) \|((?: \d+ \|){10}) ([\d.]+) \| ([\d.]+) \|$", GUIDE, re.MULTILINE
    )
}
REAL = DECKS["The real one"][0]
ON_ONE = "def stuck_on_one(size, ones, wilds): return "
ON_TWO = (
    "def stuck_on_two(size, ones, twos, wilds):\n"
    " rest = size - ones - twos - wilds\n"
    " return ({}) / binomial(size - 1, 7)"
)


@pytest.fixture
def lesson():
    return Lesson("en/11_design_a_deck.ipynb")


def build(lesson, piles):
    """Tap the piles of the lesson's picker to these sizes, and return what the page says."""
    page = lesson.blocks["design.deck"]
    for name, size in piles.items():
        change = size - REAL.get(name, 8)
        for _tap in range(abs(change)):
            page.press(f"rules-{name}-{'more' if change > 0 else 'fewer'}")
    return page.view.describe()


def deck_of(piles):
    return Rules(deck=["R#"] * 8 + [Card("R", n) for n in piles for _copy in range(piles[n])])


@pytest.mark.parametrize(
    ("name", "verdict"),
    [("The real one", "still too wide"), ("Ten cards changed", "✓"), ("Under 1 point", "★")],
)
def test_the_guides_decks_can_be_built_and_have_its_gaps(lesson, name, verdict):
    piles, seven, three = DECKS[name]
    said = build(lesson, piles)
    assert verdict in said
    assert f"points: {seven}" in said
    stuck = lesson.names["stuck"](lesson.blocks["design.deck"].values["rules"], 3)
    assert round(float(lesson.names["gap"](stuck)), 1) == three


@pytest.mark.parametrize(
    ("piles", "fault"),
    [({1: 13}, "you have 109"), ({"#": 9, 10: 7}, "you have 9"), ({10: 3, 1: 17}, "at least 4")],
)
def test_a_deck_is_told_which_demand_it_breaks(lesson, piles, fault):
    assert fault in build(lesson, piles)


def test_moving_cards_from_the_shortest_bar_to_the_longest_takes_eleven_moves(lesson):
    piles, gaps = dict(REAL), []
    for _move in range(12):
        stuck = lesson.names["stuck"](deck_of(piles))
        gaps.append(lesson.names["gap"](stuck))
        piles[min(stuck, key=stuck.get)] -= 1
        piles[max(stuck, key=stuck.get)] += 1
    assert gaps[10] > 5 > gaps[11]
    assert min(piles.values()) >= 4


def test_the_figures_in_the_text(lesson):
    stuck, gap = lesson.names["stuck"], lesson.names["gap"]
    real = stuck(Rules())
    assert real[1] == max(real.values()) == Fraction(comb(88, 7), comb(107, 7))
    assert real[10] == min(real.values())
    assert [f"{float(real[n]):.1%}" for n in (1, 10)] == ["24.3%", "3.4%"]
    assert f"{float(gap(stuck(lesson.names['equal']))):.1f}" == "26.1"
    assert [f"{comb(100 - n, 7) / comb(107, 7):.1%}" for n in (22, 23)] == ["10.1%", "9.2%"]
    kims = stuck(deck_of(DECKS["Under 1 point"][0]), 3)
    assert kims[10] - kims[1] > 0.15


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_question_explains_a_mistake_and_accepts_the_answer(lang):
    lesson = Lesson(f"{lang}/11_design_a_deck.ipynb")
    reasons, objections = lesson.names["reasons"], lesson.names["objections"]
    for name, mistake, answer in [
        ("gap", "24.3", "20.9"),
        ("misses", "84", "85"),
        ("formula", "C(99-n,7)/C(107,7)", "C(100 − n, 7)/C(107,7)"),
        ("ones", "22", "23"),
        ("small_hands", reasons[0], reasons[1]),
        ("evidence", objections[2], objections[0]),
    ]:
        block = lesson.blocks[f"design.{name}"]
        block.submit(mistake)
        assert not block.solved
        assert block.feedback
        block.submit(answer)
        assert block.solved, block.feedback


@pytest.mark.parametrize(
    ("exercise", "code", "said"),
    [
        ("one", "", "Not yet"),
        ("one", ON_ONE + "binomial(size - ones - wilds, 7) / binomial(size - 1, 7)", "Right"),
        ("one", ON_ONE + "binomial(size - ones - wilds, 7) / binomial(size, 7)", "left the deck"),
        ("two", "", "Not yet"),
        ("two", ON_TWO.format("binomial(rest, 7) + ones * binomial(rest, 6)"), "Right"),
        ("two", ON_TWO.format("binomial(rest, 7)"), "exactly one 1"),
        ("two", ON_TWO.format("binomial(rest, 7) + binomial(rest, 6)"), "any of the 1s"),
    ],
)
def test_an_exercise_waits_accepts_and_explains(lesson, exercise, code, said):
    checked = lesson.answer(f"design.code_{exercise}", code)
    assert said in checked.feedback
    assert checked.solved == (said == "Right")


def test_the_formula_for_a_two_agrees_with_the_rules(lesson):
    by_hand = Fraction(comb(76, 7) + 12 * comb(76, 6), comb(107, 7))
    assert lesson.names["stuck"](Rules())[2] == by_hand
