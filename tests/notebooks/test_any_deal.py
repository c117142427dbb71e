"""Lesson 02 is true for any deal: each double match as a sum, and a sympy count that agrees."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from dos_edu.game.notation import MAX_HAND
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import LANGUAGES
from tests.notebooks.curious import Notebook, reply

NAME = "02_double_matches"
USES_THE_DEAL = re.compile(r"\b(dealt|matching)\b")
SUM = re.compile(r"(\S+)\+(\S+) on (\S+) +(\d+) \+ (\d+) = (\d+)")


def fits(a, b, target):
    """The rule on cards as text, by bounds, where the lesson and the kit try every number."""
    least = sum(1 if "#" in card else int(card[1:]) for card in (a, b))
    if "#" in target:
        return least <= 10
    return least <= int(target[1:]) if "#" in a + b else least == int(target[1:])


def check(notebook, dealing):
    notebook.change("deal(17)", dealing)
    for place in range(notebook.place("deal(17)") + 1, len(notebook.cells)):
        if USES_THE_DEAL.search(notebook.cells[place]):
            notebook.run(place)
    dealt = notebook.names["dealt"]
    hand, center = list(map(str, dealt.hand)), list(map(str, dealt.center))
    pairs = list(combinations(hand, 2))
    matching = [(*pair, target) for target in center for pair in pairs if fits(*pair, target)]

    *rows, _count = notebook.output("pairs = list(").printed.splitlines()
    assert [len(row.split()) for row in rows] == list(range(len(hand) - 1, 0, -1))
    assert " ".join(rows).split() == [f"{a}+{b}" for a, b in pairs]
    assert notebook.output("binomial(len(dealt.hand), 2)").value == (len(pairs),) * 2

    listed = notebook.output("matching = ")
    sums = [SUM.fullmatch(line).groups() for line in listed.printed.splitlines()]
    assert [written[:3] for written in sums] == matching
    for *played, x, y, total in sums:
        assert int(x) + int(y) == int(total)
        for card, number in zip(played, (x, y, total), strict=True):
            assert card[1:] in ("#", number)
            assert 1 <= int(number) <= 10
    table = notebook.output("shown = ").value
    assert Counter(map(str, table.matches)) == Counter("{} + {} = {}".format(*s[3:]) for s in sums)
    assert listed.value == (len(matching),) * 2
    assert notebook.output("counted = ").value == (len(matching),) * 3

    fives, asked = sum(fits(*pair, "R5") for pair in pairs), notebook.output("doubles.fives").value
    assert reply(asked, fives).tone == "good"
    for other in {fives // 2, fives - 1, fives + 1, 2 * fives} - {fives}:
        said = reply(asked, other)
        assert said.tone == "wrong"
        assert "more" not in said.text or other < fives
        assert "#" not in said.text or "#" in "".join(hand)

    share = notebook.output("doubles.share")
    if pairs:
        good = sum(any(fits(*pair, target) for target in center) for pair in pairs)
        assert reply(share.value, Fraction(good, len(pairs))).tone == "good"
        assert reply(share.value, Fraction(good + 1, len(pairs))).tone == "wrong"
    else:
        assert share.value is None
        assert share.printed


@pytest.fixture
def notebook():
    return Notebook(NAME)


@pytest.mark.slow
def test_a_thousand_deal_codes(notebook):
    for code in range(1, 1001):
        check(notebook, f"deal({code})")


@pytest.mark.parametrize("rules", PRESETS)
def test_every_hand_size_of_every_deck(notebook, rules):
    for size in range(MAX_HAND + 1):
        check(notebook, f"deal({size}, hand_size={size}, rules={rules!r})")


def test_small_hands(notebook):
    for code in range(120):
        check(notebook, f"deal({code}, hand_size={code % 4})")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("hand", "center"),
    [
        ("R# G# B# Y1 R10", "R1 W2"),
        ("R# G# R9 R10 B5 G5", "Y# B#"),
        ("R3 R3 R3 B4 B4", "R7 G7"),
        ("R9 G9 B10", "R3 G4"),
        ("W2 B3", "R5 G#"),
        ("", "R5 G#"),
    ],
)
def test_awkward_tables(hand, center, lang):
    notebook = Notebook(NAME, lang)
    notebook.try_out("from dos_edu.game.dealing import Deal")
    check(notebook, f"Deal(cards({hand!r}), cards({center!r}))")


def test_the_deals_that_the_prose_suggests(notebook):
    assert "`deal(2026)` has a # in the hand, `deal(18)` has one in the center" in notebook.prose
    assert "#" in str(notebook.try_out("deal(2026).hand").value)
    assert "#" in str(notebook.try_out("deal(18).center").value)
    for dealing in re.findall(r"`(deal\(.+?\))`", notebook.prose):
        check(notebook, dealing)


def test_usual_mistakes_hear_their_reasons(notebook):
    check(notebook, "deal(2026)")  # R3 G# G9 Y9 G7 Y1 W2 has one plain 5, and three with the #.
    assert reply(notebook.output("doubles.fives").value, 1).slip == "missed-wilds"
    assert reply(notebook.output("doubles.fives").value, 8).slip == "counted-twice"
    assert "is one pair" in reply(notebook.output("doubles.share").value, "7/21").text


def test_a_new_deal_asks_anew_even_if_the_answers_are_the_same(notebook):
    for code in (4, 7):
        notebook.change("deal(17)", f"deal({code}, hand_size=2)")
        notebook.run_all()
        for task in ("doubles.fives", "doubles.share"):
            asked = notebook.output(task).value
            assert not asked.solved
            asked.submit(0)
            assert asked.solved


def test_the_slider_and_the_picked_cards(notebook):
    slider, table, picker = notebook.output("IntSlider").displayed
    for code in range(20):
        picker.value = notebook.names["deal"](code, hand_size=code % 10).hand
        for slider.value in range(1, 11):
            pairs = combinations(map(str, picker.value), 2)
            assert len(table.matches) == sum(fits(*pair, f"R{slider.value}") for pair in pairs)


def test_the_fixed_tables_are_as_the_prose_says(notebook):
    wild = notebook.output("doubles.wild").value
    assert "Find all three" in notebook.prose
    for pair in ("G# R3", "G# Y4", "R3 Y4"):
        assert not wild.solved
        wild.submit(pair)
    assert wild.solved
    most = notebook.output("doubles.most").value
    most.submit("R7")
    assert most.solved
