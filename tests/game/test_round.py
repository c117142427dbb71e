"""One test for each sentence of docs/rules.md about a round."""

from random import Random

import pytest

from dos_edu import DosError, cards
from dos_edu.game.moves import CALL, CATCH, PASS, read_move
from dos_edu.game.refusals import IllegalMove
from dos_edu.game.round import Phase, Round

OTHER = "B8 B9 B10 Y9"


def table(hand, center, *others, pile="G1 G3 G4 G5 G6 G7 G8", **options):
    hands = [list(cards(text)) for text in (hand, *(others or [OTHER]))]
    return Round(hands, list(cards(center)), list(cards(pile))[::-1], Random(0), **options)


def play(round_, moves):
    for move in moves.split(";"):
        round_.play(read_move(move))
    return round_


def text(pile):
    return " ".join(map(str, pile))


def sizes(round_):
    return list(map(len, round_.hands))


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        ("R3 on R7", "no-match"),
        ("R3+B4+Y1 on Y8", "three-cards"),
        ("G7 on R7", "not-in-hand"),
        ("B4+B4 on Y8", "not-in-hand"),
        ("B7 on R7; R3+B4 on R7", "not-in-center"),
        ("B7 on R7; draw", "draw-or-match"),
        ("draw; draw", "one-draw"),
        ("end", "must-act"),
        ("pass", "nothing-to-pass"),
        ("lay R3", "draw-first"),
        ("draw; end", "must-lay"),
        ("draw; lay R3; lay B4", "no-bonus"),
        ("draw; B7 on R7; lay B4", "no-bonus"),
        ("draw; lay R3; B7 on R7", "matching-over"),
        ("R3+B4 on R7; lay Y1", "no-bonus"),
        ("R3+R4 on R7; lay Y1", "refill-first"),
        ("R3+R4 on R7; end; Y1 on G1", "matching-over"),
        ("R3+R4 on R7; end; lay Y1; lay B4", "no-bonus"),
    ],
)
def test_an_illegal_move_names_its_rule(moves, rule):
    with pytest.raises(IllegalMove) as refused:
        play(table("R3 R4 B4 B7 Y1 R10 Y10", "R7 Y8"), moves)
    assert refused.value.rule == rule
    assert refused.value.reason in str(refused.value)


@pytest.mark.parametrize("move", ["", "dance", "lay", "lay R3 B4", "R3 on", "on R3", None, 7])
def test_an_unreadable_move_is_not_an_illegal_one(move):
    with pytest.raises(DosError, match="is not a move") as refused:
        read_move(move)
    assert not isinstance(refused.value, IllegalMove)


def test_several_center_cards_may_be_matched_and_all_their_cards_are_discarded():
    round_ = play(table("R3 B4 B8 R9 R10 Y10", "G7 Y8"), "B4+R3 on G7; B8 on Y8")
    assert text(round_.discard_pile) == "G7 R3 B4 Y8 B8"


def test_drawing_is_allowed_even_when_a_match_exists_and_any_card_may_match_after_it():
    assert text(play(table("B7 R9 R10", "R7 Y8"), "draw; B7 on R7").hands[0]) == "R9 R10 G1"


def test_a_turn_without_a_match_keeps_the_hand_size_and_grows_the_center_row():
    round_ = play(table("R9 R10 Y10", "R7 Y8"), "draw; lay R9; end; draw; lay B9; end")
    assert (sizes(round_), text(round_.center)) == ([3, 4], "R7 Y8 R9 B9")


@pytest.mark.parametrize(("center", "after"), [("R7 Y8", "Y8 G1"), ("R7 Y8 Y6", "Y8 Y6")])
def test_the_center_row_is_refilled_to_two(center, after):
    assert text(play(table("B7 R9 R10 Y10", center), "B7 on R7; end").center) == after


def test_bonuses_stack_and_are_laid_after_the_refill():
    round_ = table("R3 R4 Y3 Y5 R9 R10 Y10", "R7 Y8", OTHER, "Y6")
    play(round_, "R3+R4 on R7; Y3+Y5 on Y8; end; lay R9; lay R10; call; end")
    assert (text(round_.center), sizes(round_)) == ("G1 G3 R9 R10", [1, 6, 3])


def test_a_single_color_match_makes_nobody_draw_and_its_bonus_can_be_declined():
    round_ = play(table("R7 R9 R10 Y10", "R7 Y8"), "R7 on R7; end; end")
    assert (sizes(round_), round_.player) == ([3, 4], 1)


def test_an_empty_draw_pile_is_replaced_by_the_shuffled_discards():
    round_ = play(table("R3 B4 R9 R10 Y10", "G7 Y8", pile=""), "R3+B4 on G7; end")
    assert {*round_.draw_pile, round_.center[1]} == set(cards("R3 B4 G7"))
    assert round_.discard_pile == []


def test_with_both_piles_empty_the_draw_is_skipped():
    assert sizes(play(table("R9 R10 Y10", "R7 Y8", pile=""), "draw")) == [3, 4]


def is_catchable(round_):
    return round_.legal_moves() == [CATCH, PASS]


def test_a_missed_call_can_be_caught_for_two_cards():
    round_ = play(table("B7 R9 R10", "R7 Y8"), "B7 on R7; end")
    assert (is_catchable(round_), round_.player) == (True, 1)
    assert sizes(play(round_, "catch")) == [4, 4]


@pytest.mark.parametrize(
    ("moves", "catchable"),
    [
        ("B7 on R7; B8 on Y8; end", True),
        ("B7 on R7; call; B8 on Y8; end", False),
        ("B7 on R7; B8 on Y8; call; end", False),
        ("call; B7 on R7; end", True),
    ],
)
def test_two_cards_in_mid_turn_need_a_call_between_then_and_the_end(moves, catchable):
    assert is_catchable(play(table("B7 B8 R10", "R7 Y8"), moves)) == catchable


def test_a_double_match_from_three_cards_does_not_pass_through_two():
    assert not is_catchable(play(table("R3 B4 R10", "G7 Y8"), "R3+B4 on G7; end"))


def test_a_player_brought_to_two_outside_their_turn_calls_on_their_next_turn():
    round_ = play(table("R3 R4 R9 R10 Y10", "R7 Y8", "B9"), "R3+R4 on R7; end; end")
    assert (round_.player, CALL in round_.legal_moves()) == (1, True)


def test_a_call_holds_for_the_rest_of_its_turn():
    assert not is_catchable(play(table("R9 R10", "R7 Y8"), "call; draw; lay R9; end"))


@pytest.mark.parametrize(("moves", "catchable"), [("B8 on Y8", False), ("draw; lay R10", True)])
def test_a_call_holds_after_its_turn_only_while_the_hand_stays_at_two(moves, catchable):
    round_ = play(table("B7 B8 R10", "R7 Y8"), "B7 on R7; call; end; draw; lay B9; end")
    assert is_catchable(play(round_, f"{moves}; end")) == catchable


def test_opponents_get_the_chance_to_catch_in_turn_order_until_the_next_turn_starts():
    round_ = play(table(OTHER, "R7 Y8", "B7 R9 R10", "Y6 Y6 Y7", turn=1), "B7 on R7; end")
    assert [round_.player, play(round_, "pass").player, play(round_, "pass").player] == [2, 0, 2]
    assert sizes(play(round_, "catch")) == [4, 2, 3]


def test_a_needless_call_or_catch_costs_nothing():
    round_ = table("R9 R10 Y10", "R7 Y8")
    before = round_.copy()
    assert play(round_, "call; catch") == before


@pytest.mark.parametrize("moves", ["R7 on R7; B8 on Y8", "R7 on R7; end; lay B8"])
def test_going_out_by_a_match_or_a_bonus_card_ends_the_round_and_any_call(moves):
    round_ = play(table("R7 B8", "R7 Y8"), moves)
    assert (round_.phase, round_.places, round_.legal_moves()) == (Phase.OVER, [0], [])


def test_opponents_still_draw_for_the_last_turn():
    assert sizes(play(table("R3 R4", "R7 Y8"), "R3+R4 on R7")) == [0, 5]


def test_playing_on_for_places_skips_those_who_are_out():
    round_ = table("B7", "R7 Y8", "R9 R10 Y10", "Y3 Y5", play_on=True)
    play(round_, "B7 on R7; draw; lay R9; end; Y3+Y5 on Y8")
    assert (round_.places, round_.hands[0]) == ([0, 2, 1], [])
