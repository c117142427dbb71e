"""Real clicks, touches and keys. Each carries its own time, so a busy machine changes nothing."""

import time
from functools import partial

import pytest
from playwright.sync_api import expect

from dos_edu import Rules, cards
from dos_edu.activities.play.page import PlayView
from dos_edu.activities.play.real_cards import RealCards
from dos_edu.activities.play.seat import Scene
from dos_edu.activities.sums.double_matches import typed_deal
from dos_edu.blocks.find import FindView
from dos_edu.blocks.picker import PickerView
from dos_edu.blocks.question import Question, QuestionView
from tests.browser.bare import PHONE, show_desk
from tests.browser.playing import settle

DEVICES = {
    "phone": PHONE,
    "tablet": PHONE | {"viewport": {"width": 820, "height": 1100}},
    "laptop": {"viewport": {"width": 1280, "height": 720}},
}
RUNS = [(2, 50), (2, 500), (3, 400), (4, 1000)]  # How many taps, and the milliseconds between.
GAME = partial(PlayView, seed=10)  # In pass and play, the first turn has a red 4 for a red 4.
TO_A_COLOR_MATCH = ("against-people", "start", "next", "hand-R4", "center-R4")
AIM = """([key, byKey]) => {
  const el = document.querySelector(`[data-key="${key}"]`);
  el.scrollIntoView({ block: "nearest" });
  if (byKey) el.focus();
  window.clicks = 0;
  addEventListener("click", (window.count ??= () => clicks++), true);
  const { x, y, width, height } = el.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""
HANDLED = """async ([count, answered]) => {
  while (clicks < count || (answered && document.querySelector("[data-busy]")))
    await new Promise((resolve) => setTimeout(resolve, 2));
}"""


class Learner:
    """`now` runs an hour ahead, so that every screen has come in time for the next tap."""

    def __init__(self, new_page, device, view, lang="en"):
        self.page, self.device = new_page(**DEVICES.get(device, {})), device
        self.desk = show_desk(self.page, view, lang)
        self.input = self.page.context.new_cdp_session(self.page)
        self.now = time.time() + 3600

    def begin(self, *keys):
        """Set the scene in Python. "hand-R4" stands for that card's key."""
        self.desk.act(partial(self.desk.go_to, None))
        for key in keys:
            row, _, name = key.partition("-")
            if row in ("hand", "center") and not name.isdigit():
                controller = self.desk.view.controller
                held = controller.hand if row == "hand" else controller.table.center
                self.desk.press(f"{row}-{held.index(*cards(name))}")
            else:
                self.desk.press(key)
        self.show()
        return self.desk.view

    def show(self):
        self.page.evaluate("screen => hear(screen)", self.desk.screen)

    def taps(self, key, times=1, gap=0, *, after=5000, wait=True):
        """All on the spot where `key` is at first."""
        by_key = self.device == "keyboard"
        spot = self.page.evaluate(AIM, [key, by_key])
        for count, pause in enumerate([after, *[gap] * (times - 1)], 1):
            self.now += pause / 1000
            for method, event in self._events(spot):
                self.input.send(f"Input.{method}", event | {"timestamp": self.now})
            self.page.evaluate(HANDLED, [0 if by_key else count, wait])

    def _events(self, spot):
        if self.device == "keyboard":
            enter = {"key": "Enter", "windowsVirtualKeyCode": 13}
            down, up = {"type": "keyDown", "text": "\r"}, {"type": "keyUp"}
            return [("dispatchKeyEvent", enter | event) for event in (down, up)]
        if self.device == "laptop":
            button = spot | {"button": "left", "clickCount": 1}
            kinds = "mousePressed", "mouseReleased"
            return [("dispatchMouseEvent", button | {"type": kind}) for kind in kinds]
        touches = ("touchStart", [spot]), ("touchEnd", [])
        return [("dispatchTouchEvent", {"type": t, "touchPoints": at}) for t, at in touches]

    def taps_unanswered(self, key, times):
        """As on a slow network: no answer comes until the last tap is made."""
        self.page.evaluate("void (held = new Promise((resolve) => (release = resolve)))")
        self.taps(key, times, 500, wait=False)
        self.page.evaluate("release()")
        settle(self.page)


@pytest.fixture
def at(new_page):
    return partial(Learner, new_page)


def find_them_all(desk):
    return FindView(desk, typed_deal("R3 B4 G3 Y9", "Y7"), None)


@pytest.mark.parametrize("device", ["phone", "laptop", "keyboard"])
def test_every_tap_on_an_unchanged_card_counts(at, device):
    learner = at(device, GAME)
    for times, gap in RUNS:
        pad = learner.begin("tab-pad").pad.pad
        learner.taps("pick-1", times, gap)
        assert pad.left == list(cards("W2 " * times))
    learner.taps("undo", 2, 50)
    learner.taps_unanswered("pick-1", 3)
    assert pad.left == list(cards("W2 " * 5))

    referee = learner.begin("tab-referee", "pick-9").referee.referee
    learner.taps("pick-4", 2, 50)
    expect(learner.page.locator(".bubble")).to_contain_text("Legal. 5 + 5 = 10")
    learner.page.get_by_role("button", name="Check").click()
    settle(learner.page)
    assert referee.shown == list(cards("R10 R5 R5"))


def test_a_card_stays_under_the_finger_when_the_row_above_it_wraps(at):
    learner = at("phone", lambda desk: PickerView(desk, cards("R1 R3 R4 R5 R6"), Rules()))
    learner.taps("pick-1", 4, 500)
    assert learner.desk.view.chosen[5:] == cards("W2 " * 4)


@pytest.mark.parametrize("gap", [50, 500, None])
def test_a_card_serves_two_pairs_in_a_row(at, gap):
    learner = at("tablet", find_them_all)
    learner.taps("hand-0")
    learner.taps("hand-1", 2, gap, after=50) if gap else learner.taps_unanswered("hand-1", 2)
    learner.taps("hand-2", after=50)
    assert (learner.desk.view.find.done, learner.desk.view.find.stumbles) == (True, 0)


def test_a_double_tap_selects_a_card_and_takes_one_hint(at):
    learner = at("tablet", find_them_all)
    for gap, picked, hints in [(50, 0, 1), (250, 0, 1), (500, None, 2), (None, 0, 1)]:
        find = learner.begin().find
        twice = partial(learner.taps, gap=gap) if gap else learner.taps_unanswered
        twice("hand-0", 2)
        assert find.picked == picked
        twice("hint", 2)
        assert find.hints == hints


@pytest.mark.parametrize("device", [*DEVICES, "keyboard"])
def test_taps_on_done_show_no_hand_and_give_up_no_bonus(at, device):
    learner = at(device, GAME)
    for times, gap in [(2, 50), (3, 400), (4, 1000), (4, 3000)]:
        controller = learner.begin(*TO_A_COLOR_MATCH).controller
        learner.taps("end", times, gap)
        assert controller.keeps_bonus
        controller = learner.begin(*TO_A_COLOR_MATCH, "end", "hand-0", "lay").controller
        mover = controller.mover
        learner.taps("end", times, gap)
        assert (controller.mover, controller.scene is Scene.TURN) == (mover, False)


def test_the_keyboard_reaches_the_next_hand_with_one_tab(at):
    learner = at("keyboard", GAME)
    controller = learner.begin("coach", *TO_A_COLOR_MATCH, "end", "hand-0", "lay").controller
    learner.taps("end")
    learner.page.keyboard.press("Tab")
    for _ in range(5):  # A key that is held repeats.
        learner.page.keyboard.down("Enter")
        settle(learner.page)
    assert (controller.scene, controller.picked) == (Scene.TURN, [])


def test_what_slides_under_the_finger_waits_for_a_pause(at):
    learner = at("tablet", GAME)
    to_five_cards = (
        "tab-referee",
        "question-options",
        "adding-hand",
        *map("pick-{}".format, "02345"),
    )
    for times, gap, left in [*((*run, 4) for run in RUNS), (2, 1200, 3)]:
        adviser = learner.begin(*to_five_cards).referee.adviser
        learner.taps("hand-0", times, gap)
        assert len(adviser.options.hand) == left


def test_a_tap_that_is_handled_late_is_judged_by_when_it_was_made(at):
    learner = at("tablet", GAME)
    view = learner.begin("tab-referee", "question-options", "adding-hand", "pick-0", "pick-2")
    learner.input.send("Emulation.setCPUThrottlingRate", {"rate": 6})
    learner.now = time.time() - 5
    learner.taps("hand-0", 2, 2000, after=0)  # Both before the first was answered.
    assert view.referee.adviser.options.hand == cards("R3")
    pad = learner.begin("tab-pad").pad.pad
    learner.page.wait_for_timeout(1100)  # The taps below must be dated after the pad appeared.
    learner.now = time.time() - 1
    learner.taps("pick-1", 2, 500, after=0)
    assert pad.left == list(cards("W2 W2"))


BOXES = """() => Object.fromEntries([...document.querySelectorAll("button, a")].map((el) => {
  const { left, right, top, bottom } = el.getBoundingClientRect();
  return [el.dataset.key ?? el.className, [left, right, top + scrollY, bottom + scrollY]];
}))"""


def covers(learner, tapped, offered):
    """The buttons that lay where `offered` lies after a tap on `tapped`."""
    before = learner.page.evaluate(BOXES)
    learner.desk.press(tapped)
    learner.show()
    left, right, top, bottom = learner.page.evaluate(BOXES)[offered]
    return [
        key
        for key, box in before.items()
        if box[0] < right and left < box[1] and box[2] < bottom and top < box[3]
    ]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("lang", ["en", "nb", "ja"])
def test_what_uncovers_or_gives_up_lies_where_no_button_was(at, device, lang):
    learner = at(device, GAME, lang)
    for keys, tapped, offered in [
        (TO_A_COLOR_MATCH, "end", "skip-bonus"),
        (("coach", *TO_A_COLOR_MATCH, "end", "skip-bonus"), "end", "next"),
        ((*TO_A_COLOR_MATCH, "end", "skip-bonus", "end"), "next", "next"),
        (("start", "menu"), "start", "really-start"),
    ]:
        learner.begin(*keys)
        assert covers(learner, tapped, offered) == []
    for keys, tapped, offered in [
        (("against-people", "start", "menu", "start"), "really-start", "next"),
        ((*TO_A_COLOR_MATCH, "menu"), "resume", "uncover"),
    ]:
        learner.begin(*keys)
        assert tapped not in covers(learner, tapped, offered)
    learner.desk.profiles.name("Ann", as_new_learner=False)
    learner.begin("learner")
    assert "erase" not in covers(learner, "erase", "really-erase")


@pytest.mark.parametrize("device", ["phone", "laptop", "keyboard"])
def test_taps_on_hint_never_show_the_solution(at, device):
    question = Question("How many?", 21, hints=["Count.", "Count again."])
    learner = at(device, lambda desk: QuestionView(desk, question, None))
    learner.taps("help", 4, 3000)
    attempt = learner.desk.view.attempt
    assert (attempt.hints_taken, attempt.shows_solution) == (2, False)


@pytest.mark.parametrize(("gap", "reached"), [(100, "turn"), (600, "match")])
def test_a_harmless_step_needs_only_the_short_pause(at, gap, reached):
    learner = at("phone", RealCards)
    guide = learner.begin("box-menu", "aid-round", "dealer-deal", "deal-center").first_round
    learner.page.add_style_tag(content=".guide .btn:first-child { position: fixed; inset: 0 }")
    learner.taps("center-turn", 2, gap)  # The style puts each first answer under the finger.
    assert guide.path[-1] == reached
