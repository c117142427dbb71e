"""The entrance for people who have the cards."""

import pytest

from dos_edu.activities.play.first_round import FIRST, PAD, REFEREE, STEPS
from dos_edu.activities.play.page import PlayView
from dos_edu.activities.play.real_cards import RealCards
from dos_edu.activities.rules.rules_page import rules_html
from dos_edu.game.matching import Kind, matches
from dos_edu.ui.desk import Desk, Host


def tap(desk, *keys):
    for key in keys:
        assert key in desk.controls.now, (key, list(desk.controls.now))
        desk.press(key)
    return desk


def at_first_turn():
    keys = "box-menu", "aid-round", "dealer-deal", "deal-center", "center-turn"
    return tap(Desk(RealCards), *keys)


def test_nothing_is_taught_until_the_box_is_known():
    desk = Desk(RealCards)
    assert "Skip and Reverse" in desk.html
    assert not any(key.startswith("aid-") for key in desk.controls.now)
    tap(desk, "box-second-edition")
    assert "You have the Second Edition" in desk.html
    assert not any(key.startswith("aid-") for key in desk.controls.now)
    tap(desk, "box", "box-menu")
    assert {"aid-round", "aid-referee", "aid-pad"} <= set(desk.controls.now)
    assert "en/rules.html" in desk.html


def test_a_host_with_no_rules_page_gets_no_dead_link():
    assert "Read the rules" not in tap(Desk(RealCards, host=Host(rules=None)), "box-menu").html


def test_every_step_can_be_reached_and_every_answer_leads_somewhere():
    reached, waiting = set(), [FIRST]
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += STEPS[name].answers if name in STEPS else ()
    assert reached == {*STEPS, REFEREE, PAD}


def test_the_pictured_matches_are_legal_and_the_color_ones_earn_a_bonus():
    def kinds(name):
        plays = (picture.replace("+", "").split("→") for picture in STEPS[name].pictures)
        return [match.kind for played, center in plays for match in matches(played, center)]

    assert kinds("turn") == [Kind.SINGLE_NUMBER, Kind.DOUBLE_NUMBER]
    assert kinds("match") == [Kind.DOUBLE_NUMBER, Kind.SINGLE_NUMBER]
    assert kinds("color") == [Kind.SINGLE_COLOR, Kind.DOUBLE_COLOR]


@pytest.mark.parametrize(
    ("answer", "following"),
    [
        ("clear", ["count"]),
        ("clear-single", ["bonus", "count"]),
        ("clear-double", ["others-draw", "bonus", "count"]),
    ],
)
def test_the_row_is_filled_before_the_bonuses_that_the_match_has_earned(answer, following):
    desk = tap(at_first_turn(), "turn-match", "match-color", f"color-{answer}")
    assert "Fill the center row" in desk.html
    for here, name in zip([answer, *following], following, strict=False):
        tap(desk, f"{here}-{name}")
    assert "How many cards" in desk.html


def test_the_round_keeps_its_place_through_the_referee_a_reload_and_a_game_on_screen():
    desk = tap(at_first_turn(), "turn-draw", "draw-referee")
    assert "Tap the cards that lie in the center row" in desk.html
    tap(desk, "aid-round")
    tap(Desk(PlayView, desk.profiles), "start")
    desk = Desk(RealCards, desk.profiles)
    assert "Take one card from the draw pile" in desk.html
    assert "Can you match a center card?" in tap(desk, "back").html


def test_the_next_player_does_not_see_the_hand_that_was_asked_about():
    desk = tap(at_first_turn(), "turn-referee")
    desk.press("ask-options", {"center": "R7 Y4", "hand": "Y1 B6"})
    assert "Y1 B6" in desk.html
    assert "Y1 B6" not in tap(desk, "aid-round", "turn-referee").html


def test_a_won_round_goes_on_the_pad_that_play_dos_has():
    desk = tap(at_first_turn(), "turn-draw", "draw-lay", "lay-count", "count-won", "won-pad")
    desk.press("write-0", {"left": "B5 G3 R10"})
    assert Desk(PlayView, desk.profiles).view.pad.pad.totals == [18, 0]


def test_the_rules_page_covers_an_empty_pile_and_marks_the_draw_for_dealer_as_a_choice():
    page = rules_html("en")
    assert "If the draw pile runs out</b>Shuffle the discards" in page
    assert "a Wild DOS as 2 (our choice" in page


def test_the_pad_counts_cards_whatever_color_is_chosen():
    desk = tap(Desk(RealCards), "box-menu", "aid-pad", *["pick-10"] * 8)
    assert "Points so far: 320." in desk.html
    assert 'class="bubble wrong"' in tap(desk, "pick-10").html  # The deck has eight Wild #.
    assert "Points so far: 280." in tap(desk, "undo").html


def test_the_deck_comes_back_with_any_change_to_the_table():
    desk = tap(Desk(RealCards), "box-menu", "aid-referee", "question-options", "pick-6", "pick-3")
    assert "Show me" not in desk.html
    assert "Add a card" in tap(desk, "pick-3", "swap-deck").html
    assert "Show me" in tap(desk, "adding-center").html
