import pytest

from dos_edu import DosError, Rules, cards
from dos_edu.activities.play.controller import GameController
from dos_edu.activities.play.referee import Referee
from dos_edu.activities.play.seat import Player, Scene
from dos_edu.game.bots import BOTS
from dos_edu.game.moves import CALL, CATCH, DRAW, END, read_move
from dos_edu.learner.profiles import Profiles

ANN, BEN, ROBO = Player("Ann"), Player("Ben"), Player("Robo", BOTS["greedy"])


def at_turn(hand, center="R7 Y8", players=(ANN, ROBO), coach=True):
    """Ann is to play on a table that the test has laid."""
    controller = GameController(list(players), Rules(), 0, coach=coach)
    controller.table.hands[0], controller.table.center = list(cards(hand)), list(cards(center))
    controller.table._start_turn(0)
    controller.proceed()
    return controller


def play(controller, moves):
    for move in moves.split(";"):
        controller.try_move(read_move(move))
    return controller


def test_the_coach_shows_a_better_turn_unless_switched_off():
    hand, moves = "B7 R3 R4 G5 B3 R10", "B7 on R7; end"
    coached = play(at_turn(hand), moves)
    assert coached.feedback.text == "You got rid of 1 card. This way gets rid of 5 cards:"
    assert (list(map(str, coached.better.moves)), coached.better.bonus) == (
        ["R3+R4 on R7", "G5+B3 on Y8"],
        1,
    )
    assert play(at_turn(hand, coach=False), moves).scene is Scene.BETWEEN
    assert play(at_turn("B7 R9 R10 G10"), moves).scene is Scene.BETWEEN


def test_undo_works_until_a_hidden_card_is_seen():
    controller = GameController([ANN, BEN], Rules(), 3, coach=True)
    controller.proceed()
    before = (controller.game.hands, controller.game.center)
    controller.try_move(controller.advice())
    assert controller.game.hands != before[0]
    controller.undo()
    assert (controller.game.hands, controller.game.center, controller.undoable) == (*before, 0)
    controller.try_move(DRAW)
    assert controller.undoable == 0
    assert play(at_turn("R7 R9 R10 G10"), "R7 on R7; end").undoable == 0


def test_the_coach_reminds_once_and_then_a_bot_catches_the_missed_call():
    controller = play(at_turn("B7 R9 R10"), "B7 on R7; end")
    assert (controller.scene, controller.feedback.slip) == (Scene.TURN, "missed-call")
    controller.try_move(END)
    assert (len(controller.hand), "You did not call" in controller.feedback.text) == (4, True)


def test_hands_are_hidden_between_turns_and_people_can_catch_each_other():
    controller = play(at_turn("B7 R9 R10", players=(ANN, BEN), coach=False), "B7 on R7; end")
    assert (controller.hand, controller.feedback.text) == (
        [],
        "Ann has played. Pass the device to Ben.",
    )
    controller.try_move(CALL)  # Too late.
    controller.try_move(CATCH)
    controller.try_move(CATCH)
    assert (len(controller.table.hands[0]), controller.feedback.tone) == (4, "info")
    controller.proceed()
    assert controller.hand == controller.table.hands[1]


def test_a_refused_move_says_why_and_the_turn_goes_on():
    controller = at_turn("B7 R9 R10")
    controller.try_move(END)
    assert (controller.scene, controller.feedback.slip) == (Scene.TURN, "must-act")


def test_the_score_waits_for_the_learner_to_add_it_up():
    controller = at_turn("B7")
    controller.table.hands[1] = list(cards("W2 G5"))
    play(controller, "B7 on R7")
    controller.add_up(7)
    assert (controller.scores, controller.feedback.slip) == ([0, 0], "wild-points")
    controller.add_up(25)
    assert controller.scores == [25, 0]


@pytest.mark.parametrize(
    ("played", "ruling"),
    [("r3, red 4", "Legal. 3 + 4 = 7. A double color"), ("R3", "Not legal. 3 is not 7.")],
)
def test_the_referee(played, ruling):
    referee = Referee(Rules())
    referee.type_in("R7", played)
    assert referee.feedback.text.startswith(ruling)


def test_a_step_that_the_scene_does_not_offer_is_refused_and_not_kept():
    def refuses(controller, *deeds):
        for deed in deeds:
            before = (
                controller.scene,
                controller.game.moves,
                [*controller.steps],
                controller.feedback,
            )
            with pytest.raises(DosError, match="right now"):
                deed()
            assert (
                controller.scene,
                controller.game.moves,
                controller.steps,
                controller.feedback,
            ) == before

    game = at_turn("B7 R3 R4 G5 B3 R10", players=(ANN, BEN))
    in_turn = (game.hint, game.undo, lambda: game.try_move(DRAW), lambda: game.tap_hand(0))
    refuses(game, game.proceed, game.undo, lambda: game.add_up(3))
    assert play(game, "B7 on R7; end").scene is Scene.COACH
    refuses(game, *in_turn)
    game.proceed()
    refuses(game, *in_turn, lambda: game.try_move(END))
    scoring = play(at_turn("B7"), "B7 on R7")
    refuses(scoring, scoring.proceed, scoring.hint, lambda: scoring.try_move(CATCH))


@pytest.mark.parametrize("coach", [True, False])
def test_against_a_bot_each_mistake_is_recorded_once(coach):
    controller = at_turn("B7 R9 R10", coach=coach)
    controller.recorder = profiles = Profiles()
    play(controller, "B7 on R7; draw; draw; draw; end" + "; end" * coach)
    assert "You did not call" in controller.feedback.text
    assert [a.slip for a in profiles.progress.answers] == ["", "draw-or-match", "missed-call"]
