"""Figures that the prose of lessons 05, 07 and 08 states, and the answers of their tasks."""

import re
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

from dos_edu import Rules, cards, chance, double_match_counts, tournament
from dos_edu.activities.questions import find_task
from dos_edu.maths.simulation import interval
from tools.refresh_notebooks import NOTEBOOKS

PLAIN = [card.number for card in Rules.preset("numbers-only").deck]
CLASSIC = [card.number for card in Rules().deck]
DOUBLE = float(chance("double", "R7"))
WITHOUT_WILDS = float(chance("double", "R7", rules="numbers-only"))


def margin(rounds):
    return round(100 * (interval(rounds // 2, rounds)[1] - 0.5))


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        ("05", f"{double_match_counts('R7', 2)[1]} out of C(107,2)"),
        ("05", f"{CLASSIC.count(1)} × {CLASSIC.count(6)} = {CLASSIC.count(1) * CLASSIC.count(6)}"),
        ("05", f"C(12,2) = {comb(CLASSIC.count(4), 2)}"),
        ("07", f"about {round(comb(107, 7) / 1e9)} billion"),
        ("07", f"There are {CLASSIC.count(None)} to choose from"),
        ("07", f"the {sum(n is not None and n >= 7 for n in CLASSIC) - 1} cards from 7 up"),
        ("07", f"about {DOUBLE:.0%}"),
        ("08", f"about {comb(100, 50) / 2**100:.0%} of such tournaments"),
        (
            "08",
            f"{margin(100)} percentage points after 100 rounds, and {margin(10_000)} point after",
        ),
    ],
)
def test_the_prose_states_the_computed_figure(lesson, words):
    (path,) = NOTEBOOKS.glob(f"en/{lesson}_*.ipynb")
    assert words in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("doubles before singles", "`doubles_first` {}"),
        ("keep low cards", "`keep_low` won {}"),
        ("hunt double color matches", "`color_hunter` {}"),
        ("the first player", "who started won {}"),
    ],
)
def test_08_answers_its_predictions_with_the_measured_rates(row, words):
    measured = (NOTEBOOKS.parent / "docs/benchmarks.md").read_text("utf-8")
    rate = re.search(rf"\| {row} \|.*?\| ([\d.]+%)", measured)[1]
    assert words.format(rate) in (NOTEBOOKS / "en/08_strategy.ipynb").read_text("utf-8")


def test_figures_that_are_written_in_words():
    assert round(1 / chance("double", "R7", 2)) == 6  # "about one in six"
    assert round(4 * WITHOUT_WILDS) == 3  # "about three hands in four"
    assert round(100 * (DOUBLE - WITHOUT_WILDS)) == 10  # "some ten points more"
    results = tournament(["greedy", "greedy"], 200, seed=1)
    assert 0.5 < results.shrinking_turns / results.turns < 0.9  # "most turns do, but far from all"


def test_polynomial_answers_agree_with_a_listing():
    def has_seven(hand):
        return any(a + b == 7 for a, b in combinations(hand, 2))

    tiny = list(
        combinations([card.number for card in cards(find_task("polynomials.tiny").cards)], 3)
    )
    ones_and_sixes = [number for number in PLAIN if number in (1, 6)]
    no_wilds = Rules(deck=[card for card in Rules().deck if card.number])
    expected = {
        "pairs": sum(a + b == 6 for a, b in combinations(PLAIN, 2)),
        "apart": sum(not has_seven(hand) for hand in combinations(ones_and_sixes, 3)),
        "tiny": Fraction(sum(map(has_seven, tiny)), len(tiny)),
        "one_wild": double_match_counts("B5")[0] - double_match_counts("B5", 7, no_wilds)[0],
    }
    assert {name: find_task(f"polynomials.{name}").answer for name in expected} == expected
