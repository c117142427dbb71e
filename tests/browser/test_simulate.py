import re

import pytest
from playwright.sync_api import expect

from dos_edu import held, lessons, points
from dos_edu.blocks.block import as_descriptions
from tests.browser import harness
from tests.browser.bare import PHONE, show_desk
from tests.browser.playing import click, fill, overflows, small_controls


@pytest.mark.parametrize("is_event", [True, False])
def test_a_pupil_deals_guesses_and_then_sees_the_exact_value(new_page, is_event):
    asked, exact = ("double", "99.95%") if is_event else (points(), "Expected value")
    with as_descriptions():
        block = lessons.simulate(asked, "R7", given=held("#") >= 1, guess=True, seed=1)
    page = new_page(**PHONE, reduced_motion="reduce")
    desk = show_desk(page, block.make_view)

    def gap():
        felt, button = (page.locator(s).bounding_box() for s in (".felt", '[data-key="one"]'))
        return button["y"] - felt["y"]

    before = gap()
    click(page, "one")
    expect(page.locator(".hand .card")).to_have_count(7)
    assert gap() == pytest.approx(before, abs=1)
    assert exact not in page.content()
    click(page, "guess-4") if is_event else fill(page, guess="80")
    expect(page.locator(".legend")).to_contain_text(exact)

    click(page, "run")
    expect(page.locator(".legend .aside")).to_contain_text(re.compile(r"of \d{3}"))
    page.mouse.move(1, 1)  # Two clicks on one spot would be a double click.
    click(page, "run")
    expect(page.locator('[data-key="run"]')).to_have_text("Deal many hands")
    assert 0 < block.values(desk.view)["hands"] < desk.view.sample.dealt < 10_000
    assert harness.axe_violations(page, ".dos") == []
    assert (overflows(page), small_controls(page)) == (False, [])
