import pytest

from dos_edu.activities.rules.course import (
    PuzzleAttempt,
    SpotAttempt,
    StageRun,
    attempt_at,
    can_play,
    next_stage,
)
from dos_edu.activities.rules.stages import FINAL_CHECK, STAGES
from dos_edu.blocks.puzzle import read_moves
from dos_edu.game.moves import CATCH

POSITIONS = {
    f"{stage.id}-{number}": position
    for stage in STAGES
    for number, position in enumerate(stage.positions, 1)
}
BY_ID = {stage.id: stage for stage in STAGES}


def fall_into_the_trap(attempt):
    if isinstance(attempt, PuzzleAttempt):
        for move in read_moves(attempt.puzzle.trap):
            attempt.try_move(move)
    elif isinstance(attempt, SpotAttempt):
        attempt.tap(attempt.spot.trap)
    else:
        attempt.answer(attempt.options[0])


def solve(attempt):
    while not attempt.done:
        if isinstance(attempt, PuzzleAttempt):
            attempt.try_move(attempt.advice())
        elif isinstance(attempt, SpotAttempt):
            attempt.tap(attempt.spot.answer(attempt.cards))
        else:
            attempt.answer(attempt.total)
        assert attempt.feedback.tone != "wrong"


@pytest.mark.parametrize("position", POSITIONS.values(), ids=POSITIONS)
def test_the_tempting_move_is_refused_with_its_reason_and_the_position_can_be_solved(position):
    attempt = attempt_at(position, guided=False)
    fall_into_the_trap(attempt)
    if isinstance(attempt, PuzzleAttempt):
        lead_in = read_moves(position.trap)[:-1]
        assert (attempt.moves, attempt.feedback.slip) == (lead_in, position.slip)
    elif isinstance(attempt, SpotAttempt):
        assert attempt.feedback.text == position.reason
    else:
        has_wilds = attempt.face_total != attempt.total
        assert attempt.feedback.slip == ("wild-points" if has_wilds else "too-low")
    assert (attempt.done, attempt.stumbles) == (False, 1)
    solve(attempt)


def test_stages_are_short():
    assert all(2 <= len(stage.positions) <= 4 for stage in STAGES if stage is not FINAL_CHECK)


def test_help_fades_and_stars_reward_a_first_try():
    run = StageRun(BY_ID["single"])
    assert (run.asked[0].lit_hand, run.asked[0].lit_center) == ([0], [0])
    solve(run.asked[0])
    run.advance()
    assert (run.asked[1].lit_hand, run.stars) == ([], 3)
    run.asked[1].try_move(CATCH)  # Needless, so it costs nothing.
    assert run.stars == 3
    run.asked[1].hint()
    solve(run.asked[1])
    for _new_rule in range(2):
        run.advance()
        assert run.current.lit_hand
        solve(run.current)
    assert (run.done, run.stars) == (True, 2)


def test_the_final_check_names_the_stages_that_were_missed():
    run = StageRun(FINAL_CHECK)
    for position in FINAL_CHECK.positions:
        if position is BY_ID["wild-dos"].check:
            run.asked[-1].try_move(*read_moves(position.trap))
        solve(run.asked[-1])
        if not run.done:
            run.advance()
    assert run.to_review == [BY_ID["wild-dos"]]


def test_the_essential_stages_come_first():
    stars = {}
    while not can_play(stars):
        stars[next_stage(stars).id] = 1
    assert list(stars) == ["deck", "single", "double", "draw", "calling"]


def test_the_essential_stages_play_all_that_a_round_needs_and_stay_few():
    positions = [position for stage in STAGES if stage.essential for position in stage.positions]
    goals = [getattr(position, "goal", "") for position in positions]
    needed = {"single", "double", "color lay", "double_color lay end", "match match end"}
    assert needed | {"draw lay end", "match call end", "catch"} <= set(goals)
    assert len(positions) <= 17
