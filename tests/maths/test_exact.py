from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational

from dos_edu import DosError, Rules, cards, chance, double_match_counts, matches
from dos_edu.game.matching import find_matches
from tests.peers import icepool_double
from tests.strategies import tables

EVENTS = {
    "single": lambda kind: kind.startswith("single"),
    "double": lambda kind: kind.startswith("double"),
    "color": lambda kind: kind.endswith("color"),
    "double_color": lambda kind: kind == "double_color",
    "any": lambda kind: True,
}

# Computed apart from this project, for hands of 7, in the order of EVENTS.
KNOWN = {
    ("R7", "classic"): [
        "665977633/1002922021",
        "655619325/766940369",
        "4036627233/13037986273",
        "6174873879/26075972546",
        "12150515981/13037986273",
    ],
    ("W2", "classic"): [
        "580224565/766940369",
        "45850629/117990826",
        "10062229453/13037986273",
        "100332826/766940369",
        "10633177933/13037986273",
    ],
    ("G#", "classic"): [
        "1",
        "12999341171/13037986273",
        "723613613/766940369",
        "16187244485/26075972546",
        "1",
    ],
    ("R7 B4", "classic"): [
        "8151289/9373103",
        "22218569957/24370067800",
        "43499659/71676670",
        "2739821481/6092516950",
        "2995800254/3046258475",
    ],
    ("R7", "numbers-only"): [
        "5034205873/13037986273",
        "9853098072/13037986273",
        "5566023009/26075972546",
        "156368463/1002922021",
        "11448158249/13037986273",
    ],
}
KNOWN_COUNTS = [
    3784915496,
    3487963716,
    4576967888,
    3235200136,
    2807791656,
    2098057336,
    1774698762,
    1541044848,
    906877944,
    746238260,
    398636832,
    290812736,
    150640160,
    152302080,
    56837596,
    31388284,
    15902208,
    14740096,
    2743832,
    1800960,
    388304,
    23416,
]


@pytest.mark.parametrize(("center", "rules"), KNOWN)
def test_known_chances(center, rules):
    assert [str(chance(event, center, rules=rules)) for event in EVENTS] == KNOWN[center, rules]


def test_known_counts():
    assert double_match_counts("R7") == dict(enumerate(KNOWN_COUNTS))


@given(tables(hand=11, center=4), st.data())
def test_any_small_deck_agrees_with_a_listing_of_its_hands(table, data):
    rest, center, _ = table
    rules, size = Rules(deck=rest + center), data.draw(st.integers(0, min(len(rest), 5)))
    hands = [matches(hand, center, rules) for hand in combinations(rest, size)]
    for event, counts in EVENTS.items():
        hits = sum(any(counts(match.kind) for match in found) for found in hands)
        assert chance(event, center, size, rules) == Rational(hits, len(hands))
    pairs = [sum(m.center_index == 0 and len(m.addends) == 2 for m in found) for found in hands]
    assert double_match_counts(center[0], size, Rules(deck=rest + center[:1])) == Counter(pairs)


def test_the_real_deck_agrees_with_a_listing_of_all_three_card_hands():
    center = cards("W2 G8 B#")
    rest, hits = Counter(Rules().deck) - Counter(center), Counter()
    for hand in combinations_with_replacement(rest, 3):
        ways = prod(comb(rest[card], count) for card, count in Counter(hand).items())
        kinds = {match.kind for match in find_matches(hand, center)}
        hits.update({event: ways for event, counts in EVENTS.items() if any(map(counts, kinds))})
    for event in EVENTS:
        assert chance(event, center, 3) == Rational(hits[event], comb(105, 3))


@pytest.mark.parametrize("size", [2, 7, 30])
@pytest.mark.parametrize("target", range(3, 11))
def test_icepool_agrees(target, size):
    assert chance("double", f"B{target}", size) == icepool_double(target, size)


@pytest.mark.parametrize("target", ["R1", "W2", "R10", "G#"])
def test_the_counts_of_the_largest_hand_add_up(target):
    counts, hands = double_match_counts(target, 30), comb(107, 30)
    assert sum(counts.values()) == hands
    assert 1 - Rational(counts.get(0, 0), hands) == chance("double", target, 30)
    mean = Rational(sum(k * count for k, count in counts.items()), hands)
    assert mean == comb(30, 2) * chance("double", target, 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: chance("triple", "R7"), "Choose one of: single, double"),
        (lambda: chance("any", "R7", 31), "from 0 to 30"),
        (lambda: chance("any", "R7 R7 R7"), "only 2 copies"),
        (lambda: chance("any", "R7", 2, Rules(deck=cards("R7 R1"))), "Too few cards"),
        (lambda: double_match_counts("R7 B4"), "one card"),
    ],
)
def test_bad_questions(call, message):
    with pytest.raises(DosError, match=message):
        call()
