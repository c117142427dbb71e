"""Slips, by playing: each is recorded once, and each row of the report can appear."""

from collections import Counter
from random import Random

import pytest

from dos_edu import lessons
from dos_edu.activities.questions import all_tasks
from dos_edu.activities.rules.course import PointsAttempt
from dos_edu.activities.rules.stages import STAGES, HandToScore
from dos_edu.game.refusals import RULES
from dos_edu.hosts.jupyter.widget import browser
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.slips import KINDS, SLIPS, slips_of
from tests.activities.rules.test_course import fall_into_the_trap, solve
from tests.activities.test_any_taps import tap_at_random


def recorded():
    return browser().profiles.progress.slips


def test_each_slip_is_listed_once_and_no_other_can_be_named():
    assert len(SLIPS) == sum(len(kind.ids.split()) for kind in KINDS)
    assert set(RULES) <= set(SLIPS)
    with pytest.raises(AssertionError, match="not in the list"):
        Feedback("Oops", "wrong", "unheard-of")


def test_scoring_and_the_pair_grid_are_recorded():
    position = HandToScore("Add them up", "R3 W2")
    attempt = PointsAttempt(position, guided=False)
    attempt.recorder = browser().profiles
    attempt.answer(3 + 2)
    grid = lessons.pair_grid("R3 B4 G1", "R7")
    for square in ("0-1", "1-0", "2-2"):
        grid.press(f"pair-{square}")
    assert recorded() == {"wild-points": 1, "counted-twice": 1, "paired-with-itself": 1}


@pytest.mark.parametrize(("against", "slips"), [("bots", {"must-act": 1}), ("people", {})])
def test_a_game_is_recorded_only_when_one_person_plays(against, slips):
    game = lessons.play(1)
    for key in (f"against-{against}", "start", "next", "next", "end"):
        game.press(key)
    assert "First make a match" in game.html
    assert recorded() == slips


def test_playing_can_fill_every_row_of_the_report():
    for task in all_tasks().values():
        widget = lessons.task(task.id)
        for slip in task.slips:
            widget.press("answer", {"answer": str(slip.value)})
        widget.close()
    assert Counter(recorded()) == Counter(s.id for t in all_tasks().values() for s in t.slips)
    rng = Random(1)
    for lesson in (lessons.double_matches(1), lessons.sum_practice(1)):
        tap_at_random(lesson, rng, 500, avoid=["learner"])
    find = lessons.double_matches(1)
    find.press("mode-find")
    for index in find.view.find.matches[0].hand_indices * 2:
        find.press(f"hand-{index}")
    for ask, number in (("7 - 3 = ?", 3), ("7 - 3 = ?", 10), ("? - 3 = 4", 1)):
        lessons.fact_families("R3 B4 G7", ask, id=f"family.{number}").submit(number)
    family, hand = (
        lessons.fact_families("R3 B4 G7", id="all"),
        lessons.score_hand("R8 B6", id="two"),
    )
    for said in ("3 + 4 = 7", "4 + 3 = 7", "3 - 7 = 4"):
        family.submit(said)
    for number in (10, 4, 41):
        hand.submit(number)
    hand = lessons.score_hand("R8 B6 W2", id="three")
    for number in (28, 54):
        hand.submit(number)
    course = lessons.rules()
    for stage in STAGES:
        course.press("map")
        course.press(f"stage-{stage.id}")
        while not course.view.run.done:
            attempt = course.view.run.current
            fall_into_the_trap(attempt)
            solve(attempt)
            course.view.run.advance()
    assert set(KINDS) - set(slips_of(browser().profiles.progress)) == set()
