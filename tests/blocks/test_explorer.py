import re
from random import Random

import pytest

from dos_edu import DosError, cards, chance, lessons
from dos_edu.blocks.explorer import MAX_ROW
from dos_edu.maths.measures import KINDS
from dos_edu.maths.sampling import MAX_HANDS
from tests.activities.test_any_taps import tap_at_random


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_match_can_be_chosen_and_guessed(kind):
    screen = lessons.chance_explorer(seed=1)
    screen.press(f"event-{kind}")
    assert str(chance(kind, "R7")).replace("/", " / ") in screen.html
    guessing, plain = lessons.chance_explorer(1, guess=kind), lessons.simulate(kind, "R7", seed=1)
    for key in ("guess-0", "batch"):
        guessing.press(key)
        plain.press(key)
    assert (guessing.view.sample.hits, plain.hands) == (plain.hits, 100)


def test_stop_ends_the_steps_and_a_new_choice_clears_the_count():
    screen = lessons.chance_explorer(seed=1)
    for key in ("run", "step", "step", "run", "step"):
        screen.press(key)
    assert screen.view.explorer.sample.hands == 2
    assert "655619325 / 766940369" in screen.html
    screen.press("deck-numbers-only")
    assert screen.view.explorer.sample.hands == 0
    assert "9853098072 / 13037986273" in screen.html


def test_the_center_row_keeps_to_the_deck_and_its_limit():
    screen = lessons.chance_explorer(seed=1)
    explorer = screen.view.explorer
    for key in ("center-0", "pick-10", "pick-10", "pick-10"):
        screen.press(key)
    assert (explorer.center, 'role="alert"' in screen.html) == (list(cards("R# R#")), True)
    screen.press("deck-numbers-only")
    assert (explorer.center, explorer.sample) == ([], None)
    for place in range(MAX_ROW + 1):
        screen.press(f"pick-{place}")
    assert (len(explorer.center), "is full" in screen.html) == (MAX_ROW, True)


@pytest.mark.parametrize(("key", "limit"), [("fewer", 1), ("more", 30)])
def test_the_hand_size_has_limits(key, limit):
    screen = lessons.chance_explorer(seed=1)
    for _ in range(30):
        screen.press(key)
    assert screen.view.explorer.hand_size == limit


def test_hundreds_wait_for_a_guess_and_the_exact_chance_is_never_told():
    screen = lessons.chance_explorer(seed=1, guess="single")
    sample, exact = screen.view.sample, re.compile(r"Exact|exact chance|66\.4\d?%")
    for key in ("one", "one", "batch", "run"):
        screen.press(key)
    assert (sample.hands, sample.running, "data-holds-page" in screen.html) == (2, False, True)
    screen.press("guess-1")
    assert "data-holds-page" not in screen.html
    screen.press("batch")
    assert (sample.hands, len(sample.trail) > 20) == (102, True)
    assert f"You guessed 30%, and the share is {sample.hits / 102:.0%} so far" in screen.html
    assert not exact.search(screen.html)
    for _ in range(100):
        screen.press("batch")
    assert sample.hands == MAX_HANDS
    assert sample.hits / MAX_HANDS == pytest.approx(float(chance("single", "R7")), abs=0.015)
    assert "has settled" in screen.html


def test_a_guess_outlasts_a_reload():
    first, second = (lessons.chance_explorer(guess="single") for _ in range(2))
    first.press("guess-3")
    second.view.restore(first.view.save())
    assert (first.view.save(), second.view.guess) == ({"guess": 3}, 0.7)


def test_a_guess_must_name_an_event():
    with pytest.raises(DosError, match=r"guess cannot be .*single"):
        lessons.chance_explorer(guess=True)


@pytest.mark.parametrize("guess", [None, "color"])
def test_random_taps(caplog, guess):
    tap_at_random(lessons.chance_explorer(seed=1, guess=guess), Random(1), 400)
    assert caplog.text == ""
