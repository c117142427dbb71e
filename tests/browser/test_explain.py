"""Typing in a written answer, while the screen changes under it."""

import pytest
from playwright.sync_api import expect

from dos_edu.blocks.explain import Explain
from tests.browser.bare import show_desk

pytestmark = pytest.mark.slow


def test_typing_outlasts_a_late_answer_a_pause_and_a_reload(new_page):
    page = new_page()
    desk = show_desk(page, Explain("Why?", id="why").make_view)
    box = page.get_by_label("Your answer")
    page.evaluate("void (window.held = new Promise((resolve) => (window.release = resolve)))")
    box.fill("Each pair")
    page.locator("[data-busy]").wait_for()
    box.press_sequentially(" twice")
    paused = desk.screen | {"html": "<p>Pause!</p>", "answered": None}
    page.evaluate("(screen) => hear(screen)", paused)
    page.evaluate("release()")
    expect(box).to_have_value("Each pair twice")
    expect(page.get_by_text("15 of 1,000 characters")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Save my answer").click()
    expect(page.locator(".standing")).to_have_text("Saved. You can still change it.")
    assert desk.view.written == "Each pair twice"
