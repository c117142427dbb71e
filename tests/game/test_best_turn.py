from itertools import product
from random import Random

import pytest
from hypothesis import given, settings

from dos_edu import DosError, Rules, best_turn, cards, matches
from dos_edu.game import best_turn as search
from dos_edu.game.card import is_wild
from tests.strategies import tables


def worth(chosen, hand):
    shed = sum(len(m.hand_indices) + m.kind.endswith("color") for m in chosen)
    return min(shed, len(hand)), sum(m.kind == "double_color" for m in chosen)


def is_playable(chosen):
    used = [index for match in chosen for index in match.hand_indices]
    return len(used) == len(set(used)) and len({m.center_index for m in chosen}) == len(chosen)


def check_against_brute_force(hand, center, rules="classic"):
    found = matches(hand, center, rules)
    choices = [[None, *(m for m in found if m.center_index == i)] for i in range(len(center))]
    turns = filter(is_playable, ([m for m in turn if m] for turn in product(*choices)))
    best = best_turn(hand, center, rules)
    assert worth(best.matches, hand) == max(worth(turn, hand) for turn in turns)
    assert best.cards_shed == worth(best.matches, hand)[0]
    assert is_playable(best.matches)
    assert set(best.matches) <= set(found)


@settings(max_examples=150)
@given(tables(hand=8, center=4))
def test_best_turn_agrees_with_brute_force(table):
    check_against_brute_force(*table)


def test_also_on_tables_full_of_wilds_and_color_matches():
    deck = [card for card in Rules().deck if is_wild(card) or card.color == "R"]
    for seed in range(25):
        table = Random(seed).sample(deck, 11)
        check_against_brute_force(table[:7], table[7:])


def test_the_best_match_on_one_card_can_spoil_another():
    turn = best_turn("B# B4 G1 Y6 R8 Y3 G9 R10", "B7 Y9 R5")
    assert (turn.cards_shed, turn.matches[0].kind) == (7, "single_color")


def test_nothing_to_play():
    for hand, center in [("R9", "R3"), ("", "R3"), ("R3", "")]:
        assert best_turn(hand, center) == search.Turn((), 0)


def test_past_the_budget_it_refuses_and_bots_take_the_best_turn_found(monkeypatch):
    monkeypatch.setattr(search, "STEP_BUDGET", 5)
    hand, center = cards("B# B4 G1 Y6 R8 Y3"), cards("B7 Y9 R5")
    with pytest.raises(DosError, match="too many ways"):
        best_turn(hand, center)
    found = search.best_turn_found(hand, center)
    assert found.matches
    assert is_playable(found.matches)
