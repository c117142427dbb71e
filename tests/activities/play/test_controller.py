import pytest

from dos_edu import DosError, Rules, cards
from dos_edu.activities.play.controller import Player, Scene, Sitting
from dos_edu.activities.play.referee import Referee
from dos_edu.game.bots import BOTS
from dos_edu.game.moves import CALL, CATCH, DRAW, END, read_move

ANN, BEN, ROBO = Player("Ann"), Player("Ben"), Player("Robo", BOTS["greedy"])


def at_turn(hand, center="R7 Y8", players=(ANN, ROBO), coach=True):
    """Ann is to play on a table that the test has laid."""
    sitting = Sitting(list(players), Rules(), 0, coach=coach)
    sitting.table.hands[0], sitting.table.center = list(cards(hand)), list(cards(center))
    sitting.table._start_turn(0)
    sitting.proceed()
    return sitting


def play(sitting, moves):
    for move in moves.split(";"):
        sitting.attempt(read_move(move))
    return sitting


def test_the_coach_shows_a_better_turn_unless_switched_off():
    hand, moves = "B7 R3 R4 G5 B3 R10", "B7 on R7; end"
    coached = play(at_turn(hand), moves)
    assert coached.feedback.text == "You got rid of 1. This way, you get rid of 5:"
    assert (list(map(str, coached.better.moves)), coached.better.bonus) == (
        ["R3+R4 on R7", "G5+B3 on Y8"],
        1,
    )
    assert play(at_turn(hand, coach=False), moves).scene is Scene.BETWEEN
    assert play(at_turn("B7 R9 R10 G10"), moves).scene is Scene.BETWEEN


def test_undo_works_until_a_hidden_card_is_seen():
    sitting = Sitting([ANN, BEN], Rules(), 3, coach=True)
    sitting.proceed()
    before = (sitting.game.hands, sitting.game.center)
    sitting.attempt(sitting.advice())
    assert sitting.game.hands != before[0]
    sitting.undo()
    assert (sitting.game.hands, sitting.game.center, sitting.undoable) == (*before, 0)
    sitting.attempt(DRAW)
    assert sitting.undoable == 0
    assert play(at_turn("R7 R9 R10 G10"), "R7 on R7; end").undoable == 0


def test_the_coach_reminds_once_and_then_a_bot_catches_the_missed_call():
    sitting = play(at_turn("B7 R9 R10"), "B7 on R7; end")
    assert (sitting.scene, sitting.feedback.slip) == (Scene.TURN, "missed-call")
    sitting.attempt(END)
    assert (len(sitting.hand), "You did not call" in sitting.feedback.text) == (4, True)


def test_hands_are_hidden_between_turns_and_people_can_catch_each_other():
    sitting = play(at_turn("B7 R9 R10", players=(ANN, BEN), coach=False), "B7 on R7; end")
    assert (sitting.hand, sitting.feedback.text) == ([], "Ann has played. Pass the device to Ben.")
    sitting.attempt(CALL)  # Too late.
    sitting.attempt(CATCH)
    sitting.attempt(CATCH)
    assert (len(sitting.table.hands[0]), sitting.feedback.tone) == (4, "info")
    sitting.proceed()
    assert sitting.hand == sitting.table.hands[1]


def test_a_refused_move_says_why_and_the_turn_goes_on():
    sitting = at_turn("B7 R9 R10")
    sitting.attempt(END)
    assert (sitting.scene, sitting.feedback.slip) == (Scene.TURN, "must-act")


def test_the_score_waits_for_the_learner_to_add_it_up():
    sitting = at_turn("B7")
    sitting.table.hands[1] = list(cards("W2 G5"))
    play(sitting, "B7 on R7")
    sitting.add_up(7)
    assert (sitting.scores, sitting.feedback.slip) == ([0, 0], "wild-points")
    sitting.add_up(25)
    assert sitting.scores == [25, 0]


@pytest.mark.parametrize(
    ("played", "ruling"),
    [("r3, red 4", "Legal. 3 + 4 = 7. A double color"), ("R3", "Not legal. 3 is not 7.")],
)
def test_the_referee(played, ruling):
    referee = Referee(Rules())
    referee.type_in("R7", played)
    assert referee.feedback.text.startswith(ruling)


def test_a_step_that_the_scene_does_not_offer_is_refused_and_not_kept():
    def refuses(sitting, *deeds):
        for deed in deeds:
            before = (sitting.scene, sitting.game.moves, [*sitting.steps], sitting.feedback)
            with pytest.raises(DosError, match="right now"):
                deed()
            assert (sitting.scene, sitting.game.moves, sitting.steps, sitting.feedback) == before

    game = at_turn("B7 R3 R4 G5 B3 R10", players=(ANN, BEN))
    in_turn = (game.hint, game.undo, lambda: game.attempt(DRAW), lambda: game.tap_hand(0))
    refuses(game, game.proceed, game.undo, lambda: game.add_up(3))
    assert play(game, "B7 on R7; end").scene is Scene.COACH
    refuses(game, *in_turn)
    game.proceed()
    refuses(game, *in_turn, lambda: game.attempt(END))
    scoring = play(at_turn("B7"), "B7 on R7")
    refuses(scoring, scoring.proceed, scoring.hint, lambda: scoring.attempt(CATCH))
