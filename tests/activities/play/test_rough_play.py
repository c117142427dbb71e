"""Lesson 04 under double taps, reloads and changes of learner."""

import json
import re
from collections import defaultdict
from functools import partial
from random import Random

import pytest

from dos_edu.activities.play.page import PlayView
from dos_edu.activities.play.seat import Scene
from dos_edu.game.dealing import next_seed
from tests.devices import Page

PLAY = partial(PlayView, seed=1)


def dealt(*settings):
    page = Page(PLAY)
    for key in (*settings, "start"):
        page.tap(key)
    return page


def good_taps(view):
    controller = view.controller
    if view.covered:
        return ["uncover"]
    if controller.scene is not Scene.TURN:
        return ["show" if controller.tally and not controller.tally.done else "next"]
    move, hand = controller.advice(), [*controller.hand]
    keys = []
    for card in move.cards:
        keys.append(f"hand-{hand.index(card)}")
        hand[hand.index(card)] = None
    last = f"center-{controller.table.center.index(move.target)}" if move.target else move.action
    return [*keys, str(last)]


@pytest.mark.parametrize(
    "settings",
    [
        ["level-planner", "length-100"],
        ["players-4", "length-places"],
        ["against-people", "players-3", "length-100"],
    ],
)
def test_a_game_with_double_taps_and_reloads_is_the_calm_game(settings, caplog):
    rng, calm, rough = Random(0), dealt(*settings), dealt(*settings)
    for _ in range(120):
        if calm.view.controller.done:
            break
        for key in good_taps(calm.view):
            calm.tap(key)
            rough.tap(key, times=rng.choice([2, 3]))
        if rng.random() < 0.15:
            rough.reload()
            if len(rough.view.controller.people) > 1 and not rough.view.controller.tally:
                assert "cards hand" not in rough.html or rough.view.controller.done
            rough.tap("uncover")
        assert rough.html == calm.html
    assert (rough.view.controller.game.moves, caplog.text) == (calm.view.controller.game.moves, "")


@pytest.mark.parametrize("tab", ["game", "referee", "pad"])
def test_random_taps_on_a_shared_tablet_leave_each_child_their_own(tab, caplog):
    rng, shared, calm = Random(tab), Page(PLAY), {"Ann": Page(PLAY), "Ben": Page(PLAY)}
    for name, page in calm.items():
        for device in (page, shared):
            device.become(name)
            device.tap(f"tab-{tab}")
    for _ in range(200):
        own = calm[name]
        if rng.random() < 0.1:
            own.reload()
            shared.reload()
        elif own.view.setting_up and not own.view.asking and rng.random() < 0.1:
            shared.become(name := "Ben" if name == "Ann" else "Ann")
            calm[name].reload()
            continue
        kind, key = rng.choice(re.findall(r'data-(do|submit)="((?!learner|tab)[^"]+)"', own.html))
        typed = rng.choice(["", "70", "3 5 10", "R3 B4", "R7"])
        arguments = [defaultdict(lambda typed=typed: typed)] * (kind == "submit")
        own.tap(key, *arguments)
        shared.tap(key, *arguments)
        assert shared.view.save() == own.view.save()
    assert caplog.text == ""


@pytest.mark.parametrize(
    "keys",
    [
        ["against-people", "players-3", "rules-numbers-only", "coach"],
        ["start", "next", "coach", "menu", "level-planner", "resume"],
        ["tab-referee", "pick-3", "color-B", "pick-1"],
        ["tab-pad", "winner-1", "color-G", "pick-4"],
    ],
)
def test_a_reload_shows_the_same(keys):
    page = Page(PLAY)
    for key in keys:
        before = page.html
        page.tap(key)
        after = page.html
        page.reload()
        assert before != after == page.html


def with_a_bonus():
    page = Page(partial(PlayView, seed=10))
    for key in ("against-people", "coach", "start", "next"):
        page.tap(key)
    for key in (*good_taps(page.view), "end"):
        page.tap(key)
    return page, page.view.controller


def test_done_lays_a_chosen_card_as_the_bonus():
    page, controller = with_a_bonus()
    for key in ("hand-0", "hand-1", "end"):
        page.tap(key)
    assert "just one card" in page.html
    chosen = controller.hand[0]
    for key in ("hand-1", "end"):
        page.tap(key)
    assert (controller.table.center[-1], controller.scene) == (chosen, Scene.TURN)


def test_a_bonus_is_given_up_only_by_its_own_button():
    page, controller = with_a_bonus()
    page.tap("end")
    assert "You still have a bonus" in page.html
    for key in ("skip-bonus", "end"):
        page.tap(key)
    before = page.html
    page.reload()
    assert (controller.scene, len(controller.table.center), page.html) == (Scene.BETWEEN, 2, before)


def test_deal_asks_before_it_ends_a_game_and_the_seed_gives_the_same_games():
    page, rng = dealt(), Random(1)
    for key in ("menu", "start", "resume", "menu", "start"):
        page.tap(key)
    assert page.view.controller.game.seed == next_seed(rng)
    page.reload()
    for key in ("start-as-chosen", "really-start"):
        page.tap(key)
    assert page.view.controller.game.seed == next_seed(rng)


@pytest.mark.parametrize("damage", [{"tab": "gone"}, {"menu": {"preset": "gone"}}, {"game": [1]}])
def test_a_damaged_place_starts_afresh(damage, logged):
    page = dealt()
    key = f"place:guest:{page.view.state_key}"
    page.storage[key] = json.dumps(json.loads(page.storage[key]) | damage)
    page.reload()
    assert page.view.save() == Page(PLAY).view.save()
    assert "cannot be opened" in page.html
    assert "cannot be restored" in logged()
