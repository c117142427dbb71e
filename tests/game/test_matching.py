from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import pytest
from hypothesis import given

from dos_edu import DosError, Rules, cards, matches
from dos_edu.game.matching import fit
from tests.strategies import tables


def readings(card):
    """Every (color, number) that a card can stand for, read from its text alone."""
    text = str(card)
    colors = "RYGB" if text[0] == "W" else text[0]
    return list(product(colors, range(1, 11) if text[1] == "#" else [int(text[1:])]))


def brute_force(target, played):
    """The best kind of match and its smallest total, by trying every reading of every wild."""
    legal = [
        (all(color == goal[0] for color, _ in read), goal[1])
        for goal, *read in product(readings(target), *map(readings, played))
        if sum(number for _, number in read) == goal[1]
    ]
    if not legal:
        return None
    size = "single" if len(played) == 1 else "double"
    bonus = "color" if any(same for same, _ in legal) else "number"
    return f"{size}_{bonus}", min(total for _, total in legal)


def test_the_table_of_all_card_kinds():
    kinds = list(dict.fromkeys(Rules().deck))
    plays = [(card,) for card in kinds] + list(combinations_with_replacement(kinds, 2))
    found = (fit(target, *played) for target in kinds for played in plays)
    assert Counter(reading.kind if reading else "none" for reading in found) == {
        "none": 30993,
        "single_number": 336,
        "single_color": 121,
        "double_number": 5076,
        "double_color": 456,
    }


@given(tables())
def test_matches_agree_with_brute_force(table):
    hand, center, rules = table
    plays = sorted(p for size in (1, 2) for p in combinations(range(len(hand)), size))
    expected = [
        (position, play, *best)
        for position, target in enumerate(center)
        for play in plays
        if (best := brute_force(target, [hand[i] for i in play]))
    ]
    found = matches(hand, center, rules)
    assert [(m.center_index, m.hand_indices, m.kind, m.total) for m in found] == expected
    for match in found:
        for index, addend in zip(match.hand_indices, match.addends, strict=True):
            assert addend in {number for _, number in readings(hand[index])}


@pytest.mark.parametrize(
    ("played", "center", "kind"),
    [
        ("B7", "R7", "single_number"),
        ("R7", "R7", "single_color"),
        ("R3 B4", "R7", "double_number"),
        ("R3 R4", "R7", "double_color"),
        ("W2 R5", "R7", "double_color"),
        ("R1 B1", "W2", "double_number"),
        ("R1 R1", "W2", "double_color"),
        ("W2 W2", "G#", "double_color"),
        ("R5", "R7", None),
        ("R# R7", "R7", None),
        ("R6 R5", "R#", None),
        ("R# B#", "R1", None),
    ],
)
def test_examples_from_the_rules(played, center, kind):
    whole = tuple(range(len(cards(played))))
    found = [match.kind for match in matches(played, center) if match.hand_indices == whole]
    assert found == ([kind] if kind else [])


def test_a_match_reads_as_its_smallest_sum():
    assert [str(m) for m in matches("R3 G#", "B#") if len(m.addends) == 2] == ["3 + 1 = 4"]


def test_limits_on_hand_and_center_row():
    deck = Rules().deck
    assert matches(deck[:30], deck[30:50])
    with pytest.raises(DosError, match="at most 30"):
        matches(deck[:31], "B7")
    with pytest.raises(DosError, match="at most 20"):
        matches("B7", deck[:21])
