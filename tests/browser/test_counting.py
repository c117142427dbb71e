import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click, fill, overflows


@pytest.mark.journey
def test_a_task_names_the_slip_and_the_grid_lists_the_pairs(open_lesson):
    size = {"width": 360, "height": 700}
    page = open_lesson("en/05_counting.ipynb", ready=".pair-grid", viewport=size)
    task = page.locator(".task").first
    fill(page, answer="12")
    expect(task).to_contain_text("each pair twice")
    fill(page, answer="9^9^9")
    expect(task).to_contain_text("two ways")
    fill(page, answer="４Ｃ２")
    expect(task).to_contain_text("That is right")

    click(page, "pair-0-1", "fill")
    expect(page.locator(".square.listed")).to_have_count(21)
    expect(page.locator(".page-error")).to_have_count(0)
    page.emulate_media(reduced_motion="reduce")
    assert harness.axe_violations(page) == []
    assert not overflows(page)
