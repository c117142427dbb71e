from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_edu import DosError, Rules, cards, deal, matches
from dos_edu.game.dealing import shuffled
from tests.strategies import PRESETS, seeds


@pytest.mark.parametrize(
    ("arguments", "hand", "center"),
    [
        ((0,), "B4 R4 R# B8 W2 B10 G3", "Y4 R5"),
        ((1,), "W2 B7 G7 W2 R3 Y8 R#", "R5 R#"),
        ((2026,), "R3 G# G9 Y9 G7 Y1 W2", "B6 Y4"),
        ((999999,), "G1 Y9 G5 B9 R4 Y1 Y7", "B3 W2"),
        ((5, 3, "numbers-only"), "B5 R6 G5", "G6 Y4"),
    ],
)
def test_deal_codes_never_change(arguments, hand, center):
    dealt = deal(*arguments)
    assert (str(dealt.hand), str(dealt.center)) == (hand, center)


@given(seeds, st.integers(0, 30), st.sampled_from(PRESETS))
def test_a_deal_comes_out_of_one_deck(seed, size, rules):
    dealt = deal(seed, size, rules)
    assert len(cards(dealt.hand + dealt.center, rules)) == size + 2


def test_a_random_deal_has_a_short_code_that_repeats_it():
    dealt = deal()
    assert 0 <= dealt.seed < 1_000_000
    assert deal(dealt.seed) == dealt


def test_the_shuffle_is_fair():
    rng = Random(1)
    orders = Counter(tuple(shuffled("abc", rng)) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": -1}, "seed"),
        ({"seed": "7"}, "seed"),
        ({"seed": True}, "seed"),
        ({"hand_size": 31}, "from 0 to 30"),
        ({"rules": Rules(deck=cards("R1 R3"))}, "at least 9 cards"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(DosError, match=message):
        deal(**arguments)


def test_dealt_cards_need_not_name_their_deck_again():
    dealt = deal(1, 30, "numbers-only")
    assert any(card.color and card.number == 2 for card in dealt.hand)
    typed = matches(str(dealt.hand), str(dealt.center), "numbers-only")
    assert matches(dealt.hand, dealt.center) == typed
