"""A child who taps anything never breaks a lesson."""

import re
from collections import defaultdict
from random import Random

import pytest

from dos_edu import lessons


def tap_at_random(screen, rng, taps, avoid=()):
    for _ in range(taps):
        keys = re.findall(r'data-(do|submit)="([^"]+)"', screen.html)
        if not keys:
            return  # A block that is solved.
        kind, key = rng.choice([found for found in keys if found[1] not in avoid])
        typed = defaultdict(lambda: rng.choice(["", "7", "R3 B4", "R7", "<b>", "-1"]))
        screen.press(key, *[typed] * (kind == "submit"))


@pytest.mark.parametrize(
    "lesson",
    [
        lessons.rules,
        lessons.double_matches,
        lessons.sum_practice,
        lessons.fact_families,
        lessons.score_hand,
        lessons.play,
        lessons.start,
    ],
)
def test_random_taps(lesson, caplog):
    screen = lesson() if lesson in (lessons.rules, lessons.start) else lesson(seed=1)
    tap_at_random(screen, Random(1), 1500)
    assert caplog.text == ""


def test_random_taps_on_the_puzzle_of_the_day(caplog):
    tap_at_random(lessons.daily_puzzle(), Random(1), 500)
    assert caplog.text == ""


@pytest.mark.parametrize("against", ["bots", "people"])
@pytest.mark.parametrize("length", ["one-round", "places", "100"])
def test_every_kind_of_game_reaches_its_end(against, length, caplog):
    screen, rng = lessons.play(seed=2), Random(2)
    for key in (f"against-{against}", "players-3", f"length-{length}", "start"):
        screen.press(key)
    controller = screen.view.controller
    for _ in range(2000):
        if 'data-do="again"' in screen.html:
            break
        if 'data-do="end"' in screen.html and rng.random() < 0.5:
            screen._run(lambda: controller.try_move(controller.advice()))
        else:
            tap_at_random(screen, rng, 1, avoid=["menu"])
    assert (controller.game.is_over, caplog.text) == (True, "")
