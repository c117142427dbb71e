"""What a learner is invited to change, or plainly will, in lessons 01, 03 and 05 to 08."""

import re
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from math import comb

import pytest
from sympy.abc import n, t, x

from dos_edu import Rules, best_turn, chance, deal, tournament
from dos_edu.game.rules import PRESETS
from tests.notebooks.curious import Notebook, reply
from tests.notebooks.test_any_deal import fits

CENTERS = ["R1", "W2", *(f"B{number}" for number in range(3, 11)), "G#"]


def test_01_any_deal_can_be_shown_played_and_scored():
    notebook = Notebook("01_rules")
    for code in range(60):
        dealt = notebook.change("deal(2026)", f"deal({code}, {1 + code % 9})").value
        assert dealt._repr_svg_()
        table = f'"{dealt.hand}", "{dealt.center}"'
        puzzle = notebook.change('"G9 B7 Y10 R5", "R7 Y3"', table).value
        puzzle.submit("draw")
        assert puzzle.solved == (best_turn(dealt.hand, dealt.center).cards_shed == 0)
        asked = notebook.change("R3 B9 W2 G#", str(dealt.hand)).value
        held = str(dealt.hand).replace("W2", "20").replace("#", "40")
        points = sum(map(int, re.findall(r"\d+", held)))
        assert reply(asked, points).tone == "good"
        if wilds := str(dealt.hand).count("W2"):
            assert reply(asked, points - 18 * wilds).slip == "wild-points"


def listed_bonds(whole):
    return [
        pair for pair in combinations_with_replacement(range(1, whole), 2) if sum(pair) == whole
    ]


def test_03_the_bonds_of_any_whole():
    notebook = Notebook("03_sum_practice")
    for whole in (*range(30), 100, 101):
        assert notebook.change("bonds(10)", f"bonds({whole})").value == listed_bonds(whole)
    slider, table = notebook.output("IntSlider").displayed
    for slider.value in (*range(2, 11), *range(10, 1, -1)):
        assert [match.addends for match in table.matches] == listed_bonds(slider.value)


def test_03_a_staircase_of_any_height():
    notebook = Notebook("03_sum_practice")
    for low, high in product((0, 1, 2), range(3, 22)):
        notebook.change("wholes = range(2, 11)", f"wholes = range({low}, {high})")
        for place in range(notebook.place("counts = "), notebook.place("bonds.without-two") + 1):
            notebook.run(place)
        bonds = [(*bond, whole) for whole in range(high) for bond in listed_bonds(whole)]
        assert reply(notebook.output("bonds.all").value, len(bonds)).tone == "good"
        playable = sum(2 not in bond for bond in bonds)
        assert reply(notebook.output("bonds.without-two").value, playable).tone == "good"


def test_03_the_drill_with_any_seed():
    notebook = Notebook("03_sum_practice")
    for seed in range(100):
        drill = notebook.change("seed=3", f"seed={seed}").value
        question = drill.view.question
        whole = int(re.search(r"\d+", question.text)[0])
        assert reply(drill, whole - question.cards[0].number).tone == "good"


def test_05_any_target_piles_and_grid():
    notebook = Notebook("05_counting")
    can_be = [[card.number] if card.number else range(1, 11) for card in Rules().deck]
    totals = [set(map(sum, product(*pair))) for pair in combinations(can_be, 2)]
    for target in range(23):
        counted = notebook.change("matching_pairs(7)", f"matching_pairs({target})").printed
        assert int(counted) == sum(target in sums for sums in totals)
    for a, b in combinations_with_replacement([*range(1, 11), "#"], 2):
        assert notebook.change('"pairs", 1, 6', f'"pairs", {a!r}, {b!r}').value._repr_html_()
    for code in range(36):
        dealt = deal(code, 2 + code % 9)
        hand, target = str(dealt.hand), str(dealt.center[0])
        grid = notebook.change('"R3 B4 G1 Y6 W2 B5 G9", "R7"', f"{hand!r}, {target!r}").value
        grid.press("fill")
        pairs = list(combinations(hand.split(), 2))
        matching = sum(fits(*pair, target) for pair in pairs)
        assert f"= {len(pairs)}. Double matches: {matching}." in grid.html


def test_05_the_line_to_try_counts_with_letters():
    notebook = Notebook("05_counting")
    notebook.try_out("def sum_four(ones, twos, threes): return ones * threes + binomial(twos, 2)")
    formula = notebook.try_out(re.search(r"`(sum_four\(n.*?)`", notebook.prose)[1]).value
    assert formula == 3 * n**2 / 2 - n / 2


def test_05_the_drill_takes_three_in_a_row():
    notebook = Notebook("05_counting")
    drill = notebook.output("counting.piles_drill").value
    assert "three in a row" in notebook.prose
    for solved in (False, False, True):
        drill.submit(drill.view.question.answer)
        assert drill.desk.profiles.progress.has_solved("counting.piles_drill") == solved
        drill.press("another")


def test_06_any_pile_and_hand_size():
    notebook = Notebook("06_chance")
    for left, misses, drawn in product((10, 107), (0, 3, 10), range(9)):
        exact, rounded = notebook.change("107, 92, 7", f"{left}, {misses}, {drawn}").value
        assert exact == 1 - Fraction(comb(misses, drawn), comb(left, drawn))
        assert float(rounded) == pytest.approx(1 - comb(misses, drawn) / comb(left, drawn), 1e-2)


@pytest.mark.slow
def test_06_the_venn_diagram_for_any_center_card():
    notebook = Notebook("06_chance")
    for center in CENTERS:
        notebook.change('chance(kind, "R7")', f"chance(kind, {center!r})")
        assert notebook.names["single"] == chance("single", center)


def test_07_any_numbers_give_a_term_for_each_hand():
    notebook = Notebook("07_generating_functions")
    for numbers in ([], [2], [3, 3], [1, 2, 3, 3, 10]):
        hands = [hand for size in range(6) for hand in combinations(numbers, size)]
        terms = sum(t ** len(hand) * x ** sum(hand) for hand in hands)
        assert notebook.change("[1, 3, 4]", str(numbers)).value == terms


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "numbers-only"])
def test_07_the_polynomial_agrees_for_any_deck_and_hand_size(rules):
    notebook = Notebook("07_generating_functions")
    notebook.change('Rules.preset("numbers-only")', f"Rules.preset({rules!r})")
    notebook.run_all()
    for size in (0, 1, 2, 3, 7, 12):
        assert notebook.change("in deck], 7", f"in deck], {size}").value is True


@pytest.mark.slow
def test_07_any_chance_can_be_explained():
    notebook = Notebook("07_generating_functions")
    for center, size in product(CENTERS, (0, 1, 7)):
        table = f"{center!r}, hand_size={size}"
        explained = notebook.change('"R7", rules="classic"', table).value
        assert explained.expression.doit() == chance("double", center, size)


def test_08_the_line_to_try():
    notebook = Notebook("08_strategy")
    notebook.try_out(
        "def by_luck(wins, n): return sum(binomial(n, k) for k in range(wins, n + 1)) / 2**n"
    )
    luck = notebook.try_out(re.search(r"`(float\(.*?)`", notebook.prose)[1]).value
    assert luck == pytest.approx(Fraction(sum(comb(100, k) for k in range(60, 101)), 2**100))


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize(
    "rating",
    [
        "len(move.cards)",
        "-sum(card.color is None or card.number is None for card in move.cards)",
        "(move.target.number or 0) * min(view.others)",
        "len(view.hand) - len(view.center)",
        "print(view.legal_moves) or 0",
    ],
)
def test_08_a_bot_with_each_idea_of_the_prose_plays(rating, rules):
    notebook = Notebook("08_strategy")
    notebook.change("3\n        return len(move.cards)", f"3\n        return {rating}")
    bots = [notebook.names[name] for name in ("my_bot", "keep_low", "color_hunter", "eager")]
    assert sum(tournament(bots, 10, seed=1, rules=rules).wins) == 10
