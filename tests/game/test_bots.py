from collections import Counter
from random import Random

import pytest

from dos_edu import Rules
from dos_edu.game.bots import BOTS, decide, view_of
from dos_edu.game.moves import CALL, END
from dos_edu.game.round import Phase, Round
from tests.game.test_round import play, table


@pytest.mark.parametrize("names", [("greedy", "random"), ("planner", "greedy")])
def test_each_level_beats_the_one_below(names):
    rng, wins = Random(1), Counter()
    for number in range(2000):
        round_ = Round.dealt(2, number % 2, Rules(), rng)
        while round_.phase is not Phase.OVER:
            round_.play(decide(BOTS[names[round_.player]], round_, rng))
        wins[round_.places[0]] += 1
    assert wins[0] > 1050


def test_a_bot_cannot_tell_hidden_cards_apart():
    rng = Random(0)
    one = table("R3 B4", "R7 Y8", "B9 B10", pile="G1")
    other = table("R3 B4", "R7 Y8", "W2 G#", pile="Y5")
    assert view_of(one, rng) == view_of(other, rng)


def test_only_the_easiest_bot_forgets_to_call():
    round_, rng = play(table("B7 R9 R10", "R7 Y8"), "B7 on R7"), Random(0)
    bots = BOTS | {"beginner": lambda view: view.legal_moves[0]}
    moves = {name: {decide(bot, round_, rng) for _ in range(30)} for name, bot in bots.items()}
    assert moves == {"random": {CALL, END}, "greedy": {CALL}, "planner": {CALL}, "beginner": {CALL}}


def test_greedy_takes_the_match_that_sheds_most_right_now():
    move = decide(BOTS["greedy"], table("B7 R3 B4 R4 R10", "R7 Y8"), Random(0))
    assert str(move) == "R3+R4 on R7"
