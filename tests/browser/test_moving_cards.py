"""Cards that are dragged and that fly, and steps that the browser takes, with real input."""

import pytest
from playwright.sync_api import expect

from dos_edu.activities.sums.double_matches import typed_deal
from dos_edu.blocks.find import FindView
from tests.browser.bare import PHONE, show_desk
from tests.browser.dragging import Pointer
from tests.browser.playing import control, settle
from tests.ui.test_motion import Laying

NOTE_SOUNDS = """window.sounds = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { sounds++; start.call(this, at); };"""
NOTE_FLIGHTS = """window.flights = 0;
const { animate } = Element.prototype;
Element.prototype.animate = function (...given) {
  flights += this.matches(".ghost");
  return animate.apply(this, given);
};"""


@pytest.mark.parametrize(
    ("kind", "motion"), [("touch", "no-preference"), ("pen", "reduce"), ("mouse", "no-preference")]
)
def test_two_cards_are_dragged_onto_a_center_card(new_page, kind, motion):
    page = new_page(**(PHONE if kind == "touch" else {}), reduced_motion=motion)
    page.add_init_script(NOTE_SOUNDS + NOTE_FLIGHTS)
    deal = typed_deal("R3 B4 G1 Y6", "R7 B9")
    find = show_desk(page, lambda desk: FindView(desk, deal, None)).view.find
    pointer, switch = Pointer(page, kind), page.get_by_role("button", name="Sounds")

    pointer.drag("hand-2", (5, 5))
    expect(page.locator(".ghost")).to_have_count(0)
    assert find.picked is None
    pointer.nudge("hand-2", 0)  # A tap straight after a quick drag.
    expect(control(page, "hand-2")).to_have_attribute("aria-pressed", "true")
    pointer.nudge("hand-3", 20)  # A wobbly one.
    assert (len(find.found), page.evaluate("sounds")) == (1, 0)

    switch.click()
    page.reload()
    expect(switch).to_have_attribute("aria-pressed", "true")
    pointer.drag("hand-0", "center-0")
    expect(page.locator(".ghost.laid")).to_have_count(1)
    pointer.drag("hand-1", "center-0")
    expect(page.locator(".ghost")).to_have_count(0)
    assert (len(find.found), find.stumbles) == (2, 0)
    assert page.evaluate("[sounds, flights]") == [2, 0 if motion == "reduce" else 2]

    if kind == "touch":
        page.evaluate("document.body.style.height = '200vh'")
        pointer.drag("center", (195, 0))
        page.wait_for_function("scrollY > 0")


def test_a_timed_step_waits_until_it_has_been_watched(new_page):
    page = new_page()
    page.clock.install()
    view = show_desk(page, Laying).view

    def steps_after(seconds):
        page.clock.run_for(1000 * seconds)
        settle(page)
        return view.steps

    page.clock.fast_forward("10:00")  # The tablet sleeps.
    page.evaluate("document.body.inert = true")  # It is cut off.
    assert steps_after(61) == 0
    page.evaluate("document.body.inert = false")
    assert steps_after(30) == 0
    Pointer(page, "mouse").drag("hand-0", "center-0")
    assert (steps_after(31), view.laid) == (1, ["R3 on 0"])
