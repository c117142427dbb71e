from random import Random

import pytest

from dos_edu import cards, lessons
from dos_edu.blocks.explorer import MAX_HANDS, MAX_ROW, Sample
from dos_edu.maths.exact import EVENTS
from tests.activities.test_any_taps import tap_at_random


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize(
    ("center", "size", "preset"), [("R7 B4", 5, "classic"), ("W2", 7, "numbers-only")]
)
def test_dealing_stops_by_itself_near_the_exact_chance(event, center, size, preset):
    sample = Sample(event, cards(center), size, preset, Random(1))
    sample.toggle()
    while sample.running:
        sample.step()
    sample.deal()
    assert sample.hands == MAX_HANDS
    assert sample.hits / sample.hands == pytest.approx(float(sample.exact), abs=0.015)


@pytest.mark.parametrize(("event", "center"), [("single", "G#"), ("double", "R1")])
def test_a_certain_or_impossible_match_is_never_called_a_miss(event, center):
    sample = Sample(event, cards(center), 7, "classic", Random(1))
    for _ in range(200):
        sample.deal()
        assert "inside" in sample.feedback.text


def test_an_unlucky_run_is_called_so():
    sample = Sample("double", cards("R7"), 7, "classic", Random(1))
    sample.hits, sample.hands = 50, 100
    assert "outside" in sample.feedback.text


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


def test_random_taps(caplog):
    tap_at_random(lessons.chance_explorer(seed=1), Random(1), 400)
    assert caplog.text == ""
