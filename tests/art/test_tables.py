import copy
import pickle
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

from dos_edu import Game, Rules, best_turn, matches, tournament
from dos_edu.art.cards import card_face
from dos_edu.art.tables import MOST_SUMS
from dos_edu.i18n import LANGUAGES, language

TABLE = "B7 R3 R4 G5 B3 R10", "R7 Y8"


def shown(thing):
    return DisplayFormatter().format(thing)[0]


def words(thing):
    return ElementTree.fromstring(shown(thing)["image/svg+xml"]).get("aria-label").split("; ")


def test_a_game_shows_whose_turn_it_is_and_every_card_in_play():
    game = Game(2, 2026)
    assert words(game)[:3] == ["Player 1's turn", "Draw pile: 92", "Center row: blue 1, red 10"]
    for card in Rules().deck:
        in_play = [*game.center, *game.hands[0], *game.hands[1]].count(card)
        assert game._repr_svg_().count(card_face(card)) == in_play


def test_a_finished_game_shows_its_winner_and_scores():
    game = Game(3, 1, Rules(winning_score=50))
    while not game.is_over:
        game.play(game.legal_moves()[0])
    winner = game.places[0]
    assert words(game)[0] == f"Player {winner} wins the game!"
    assert f"Player {winner}, {game.scores[winner]} points: " in words(game)


def test_matches_show_as_sums_and_stay_a_list():
    found = matches("R3 R4 B9", "R7")
    assert words(found)[2:] == ["1 match", "3 + 4 = 7, double color match"]
    assert words(matches("R3", "R7"))[2:] == ["0 matches"]
    found = matches(*TABLE)
    assert (found, repr(found)) == (list(found), repr(list(found)))
    assert shown(found)["text/plain"] == shown(list(found))["text/plain"]
    for twin in (copy.deepcopy(found), pickle.loads(pickle.dumps(found))):
        assert shown(twin) == shown(found)


def test_a_changed_list_never_shows_the_wrong_cards():
    found = matches(*TABLE)
    del found[1:]
    assert words(found)[2:] == ["1 match", "7 = 7, single number match"]
    found += matches("G7", "Y7")
    assert list(shown(found)) == ["text/plain"]


def test_a_long_list_says_how_much_is_left_out():
    found = matches("R# G# B# Y# R1 W2 R3", "R9 G8")
    assert words(found)[-1] == f"Not shown: {len(found) - MOST_SUMS}"


def test_the_best_turn_shows_its_sums_and_its_bonus():
    assert words(best_turn(*TABLE))[2:] == [
        "The best turn gets rid of 5 cards.",
        "3 + 4 = 7, double color match",
        "5 + 3 = 8, double number match",
        "Then lay 1 bonus card.",
    ]
    assert words(best_turn("R3", "R7"))[2:] == ["No match"]


def test_the_best_turn_rings_its_cards():
    picture = shown(best_turn("R3 B9 R4", "R7 Y8"))["image/svg+xml"]
    ringed = ElementTree.fromstring(picture).iterfind(".//*[@class='lit']/..")
    assert [next(filter(None, card.itertext())) for card in ringed] == ["7", "3", "4"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_pictures_need_nothing_from_the_page(lang):
    with language(lang):
        for thing in (Game(4, 1), matches(*TABLE), best_turn(*TABLE)):
            picture = shown(thing)["image/svg+xml"]
            assert ElementTree.fromstring(picture).tag == "{http://www.w3.org/2000/svg}svg"
            assert not [w for w in ("currentColor", "var(", "href", "<script") if w in picture]


def test_a_tournament_shows_a_chart():
    assert "Rounds played: 3" in shown(tournament(["greedy", "random"], 3, 1))["text/html"]
