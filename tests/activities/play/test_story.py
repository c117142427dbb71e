"""Turns that play out a step at a time."""

import re
from collections import Counter
from functools import partial
from random import Random

import pytest

from dos_edu import Game, Rules, cards
from dos_edu.activities.play.page import PlayView
from dos_edu.activities.play.scenes import _why_new
from dos_edu.activities.play.seat import Scene
from dos_edu.activities.play.story import Happening, Story, words
from dos_edu.activities.play.tally import ScoreRound
from dos_edu.game.bots import BOTS, decide
from dos_edu.game.moves import CALL, read_move
from dos_edu.game.round import Phase
from tests.activities.play.test_rough_play import good_taps
from tests.devices import Page
from tests.release.pins import state_of

NAMES = ["Ann", "Robo"]


def laid(hand, center, pile="G9 Y9 B9 R9"):
    """Robo is to play."""
    story = Story(Game(2, 0))
    table = story.game.round
    table.hands, table.center = [list(cards("R10")), list(cards(hand))], list(cards(center))
    table.draw_pile = list(cards(pile))
    table._start_turn(1)
    return story


def told(story, moves):
    return [moment for move in moves.split(";") for moment in story.play(read_move(move))]


def test_a_turn_is_told_on_the_row_as_it_was():
    moments = told(laid("R3 R4 B1 G5 Y6 Y1", "R7 Y8"), "R3+R4 on R7; end; lay G5; end")
    assert [(words(m, NAMES, 0).text, " ".join(map(str, m.center))) for m in moments] == [
        ("3 + 4 = 7. Robo plays red 3 + red 4 on red 7. The colors match too!", "R7 Y8"),
        ("1 new card fills the center row.", "Y8 R9"),
        ("Robo lays green 5 in the center row.", "Y8 R9 G5"),
        ("Robo made a double color match, so you draw 1 card.", "Y8 R9 G5"),
    ]
    assert [m.discarded is None for m in moments] == [True, False, False, False]
    assert [(len(m.hands[0]), m.new[0]) for m in moments[-2:]] == [
        (1, []),
        (2, [Happening.DOUBLE_COLOR]),
    ]


def test_new_cards_say_why_they_came_until_one_is_played():
    story = laid("B7 R9 R10", "R7 Y8")
    told(story, "B7 on R7; end; catch; draw")
    assert story.now(story.game.round, 0).new == [[Happening.DRAW], [Happening.CAUGHT] * 2]
    assert told(story, "lay R10")[0].new == [[], [Happening.CAUGHT] * 2]


def test_a_shuffle_is_told_only_when_it_happens():
    for pile, is_shuffled in (("G9", False), ("", True)):
        story = laid("B7 R9 R10 G1", "R7 Y8")
        story.game.round.draw_pile = list(cards(pile)) if pile else []
        events = [moment.event for moment in told(story, "B7 on R7; end")]
        assert (Happening.SHUFFLE in events) == is_shuffled


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_moments_explain_every_card_that_comes_or_goes(players):
    story, rng = Story(Game(players, players)), Random(0)
    while not story.game.is_over:
        table = story.game.round
        before = story.now(table, table.turn)
        moments = story.play(decide(BOTS["random"], table, rng))
        last = moments[-1] if moments else before
        lying = [last.move.target] if last.event is Happening.MATCH else []
        assert last.hands == table.hands
        assert Counter(last.center) == Counter([*table.center, *lying])
        assert all(len(new) <= len(hand) for new, hand in zip(last.new, last.hands, strict=True))


def dealt(seed, *settings):
    page = Page(partial(PlayView, seed=seed))
    for key in (*settings, "start"):
        page.tap(key)
    return page


def has_timer(page):
    return 'data-next="timer"' in page.html


def play_until(page, has_arrived):
    """As a child who plays well, and who lets every step take its time."""
    while not has_arrived(page.view.controller):
        assert not page.view.controller.done or page.view.controller.unseen
        for key in ["timer"] if has_timer(page) else good_taps(page.view):
            page.tap(key)
    return page.view.controller


def is_over(game):
    return game.done and not game.unseen


def test_three_bots_play_with_no_tap_and_a_reload_resumes_at_the_same_step():
    page, said = dealt(1, "players-4", "level-greedy", "coach"), []
    play_until(page, lambda game: game.unseen)
    while has_timer(page):
        before = page.html
        page.reload()
        assert page.html == before
        said.append(re.search(r'<p data-announce="true"[^>]*>([^<]+)', page.html)[1])
        page.tap("timer")
    assert page.view.controller.scene is Scene.TURN
    assert any(" plays " in text for text in said)


def test_wait_for_me_stops_the_clock_also_after_a_reload():
    page = dealt(1, "coach")
    game = play_until(page, lambda game: len(game.unseen) > 1)
    left = len(game.unseen)
    page.tap("pause")
    page.reload()
    page.tap("step")
    assert (has_timer(page), len(page.view.controller.unseen)) == (False, left - 1)
    page.tap("pause")
    assert has_timer(page)


def asked(has_called):
    for seed in range(40):
        page = dealt(seed)
        game = play_until(page, lambda game: not game.unseen and (game.is_asked or game.done))
        if game.is_asked and (CALL in game.moves) == has_called:
            return page, game
    raise AssertionError("No bot got down to two cards")


@pytest.mark.parametrize("has_called", [False, True])
def test_the_game_waits_for_a_catch_and_does_not_tell_whether_one_is_due(has_called):
    page, game = asked(has_called)
    held = len(game.table.hands[1])
    assert (has_timer(page), "Did Robo call" in page.html) == (False, True)
    answers = re.findall(r'<button class="([^"]*)"[^>]*data-key="(next|catch|call)"', page.html)
    assert answers == [("btn", "next"), ("btn", "catch")]
    page.tap("catch")
    assert "I heard it" not in page.html
    assert len(game.table.hands[1]) == held + (0 if has_called else 2)
    assert game.table.phase is Phase.START


def test_a_bot_that_never_forgets_is_never_asked_about():
    page = dealt(1, "level-planner")
    game = play_until(page, lambda game: game.is_asked or game.done)
    assert (game.done, CALL in game.game.moves) == (True, True)


def test_watching_a_turn_at_a_shared_device_shows_no_hand():
    page = dealt(10, "against-people", "coach")
    play_until(page, lambda game: game.scene is Scene.BETWEEN)
    before = page.html
    page.tap("watch")
    assert "lying" in page.html
    while has_timer(page):
        assert "hand" not in state_of(page.html)
        page.tap("timer")
    assert page.html == before


def test_only_a_win_gets_the_party():
    endings = {}
    for seed in range(6):
        page = dealt(seed, "level-planner")
        winner = play_until(page, is_over).game.places[0]
        endings[winner] = ("confetti" in page.html, "Good game!" in page.html)
    assert endings == {0: (True, False), 1: (False, True)}


def test_a_dropped_card_waits_for_its_partner_on_that_center_card_only():
    page = dealt(1)
    game = play_until(page, lambda game: game.scene is Scene.TURN)
    game.table.hands[0], game.table.center = list(cards("R3 B4 G1 Y9")), list(cards("G7 Y8"))
    game.drop_on_center(1, 2)
    game.drop_on_center(0, 0)
    assert (game.picked, game.moves, game.feedback.tone) == ([0], [], "info")
    game.drop_on_center(0, 1)
    assert list(map(str, game.moves)) == ["R3+B4 on G7"]


def test_a_round_can_be_added_up_one_card_at_a_time():
    page = dealt(1, "players-3", "length-100")
    game = play_until(page, lambda game: game.tally and not game.unseen)
    page.tap("in-steps")
    adding = game.tally.in_steps
    while not adding.done:
        assert game.scores == [0, 0, 0]
        for key in (*(f"digit-{digit}" for digit in str(adding.line.answer)), "ok"):
            page.tap(key)
    page.tap("next")
    assert (len(adding.worked) > 1, sum(game.scores)) == (True, adding.total)


@pytest.mark.parametrize(("left", "said"), [("W2", "Points: 20."), ("W2 R3", "20 + 3 = 23.")])
def test_a_round_is_written_as_a_sum_unless_one_card_is_left(left, said):
    tally = ScoreRound(cards(left), Rules(), "How many points?")
    tally.reveal()
    assert tally.feedback.text == said


def test_new_cards_get_one_short_sentence_however_many_causes():
    assert _why_new([]) == ""
    assert _why_new([Happening.CAUGHT] * 2) == "You forgot “DOS!” and had to draw."
    assert _why_new([Happening.CAUGHT, Happening.DOUBLE_COLOR]) == "You have new cards."
