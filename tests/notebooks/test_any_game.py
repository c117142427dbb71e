"""Lesson 04 is true for any seed, number of players and rule set."""

from itertools import combinations

import pytest

from dos_edu import best_turn
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import LANGUAGES
from tests.notebooks.curious import Notebook, reply
from tests.notebooks.test_any_deal import fits

NAME = "04_play"
SHIPPED = '"classic")\nstart = Game(players=2, seed=13'
POINTS = {"classic": (20, 40), "wild-dos-40": (40, 20), "numbers-only": (20, 40)}


def check(notebook, seed, players=2, rules="classic"):
    notebook.change(SHIPPED, f"{rules!r})\nstart = Game(players={players}, seed={seed}")
    for place in range(notebook.place(SHIPPED) + 1, notebook.place("turns.plan")):
        notebook.run(place)
    start, finished = notebook.names["start"], notebook.names["finished"]
    hand = list(map(str, start.hands[start.player]))
    assert start.moves == []

    pairs = sum(fits(*pair, str(start.center[0])) for pair in combinations(hand, 2))
    assert reply(notebook.output("turns.pairs").value, pairs).tone == "good"
    assert notebook.output("except IllegalMove").printed
    assert " ".join(hand) in repr(notebook.output("turns.best").value)

    left = len(finished.hands[start.player])
    moves = [move.action for move in finished.moves]
    if shed := best_turn(start.hands[start.player], start.center).cards_shed:
        assert left == len(hand) - shed
    else:
        assert moves[0] == "draw"
    assert "call" in moves or left != 2
    assert finished.player == (start.player + 1) % players

    dos, wild = POINTS[rules]
    theirs = map(str, finished.hands[finished.player])
    points = sum(dos if card == "W2" else wild if "#" in card else int(card[1:]) for card in theirs)
    assert reply(notebook.output("turns.score").value, points).tone == "good"
    assert max(notebook.output("game.is_over").value[1]) >= 200


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_shipped_game_shows_a_bonus_and_a_call(lang):
    notebook = Notebook(NAME, lang)
    check(notebook, 13)
    assert notebook.output("finished.play(").printed.splitlines() == [
        "end",
        "lay G7",
        "call",
        "end",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("rules", PRESETS)
def test_many_games(rules):
    notebook = Notebook(NAME)
    for seed in range(60):
        check(notebook, seed, 2 + seed % 3, rules)


def test_every_move_on_the_list_can_be_typed_and_taken_back():
    notebook = Notebook(NAME)
    undone = notebook.output("turns.best").seen()
    for move in notebook.output("print(*start.legal_moves()").printed.splitlines():
        assert notebook.change("start.legal_moves()[0]", repr(move)).printed == f"{move}\n"
        assert notebook.run(notebook.place("turns.best")).seen() == undone
