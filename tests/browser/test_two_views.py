"""Lesson 02 is one file: a lesson as a notebook, and the activity alone as a page."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.playing import click, control, shown_cards
from tests.strategies import real_cards

LESSON = "en/02_double_matches.ipynb"


def test_the_notebook_teaches_with_linked_controls_and_the_page_runs_none_of_it(
    open_lesson, server
):
    lesson = nbformat.read(server.folder / LESSON, as_version=4)
    for cell in lesson.cells:
        if cell.cell_type == "code":
            skipped = "notebook-only" in cell.metadata.get("tags", [])
            cell.source = f"open('ran-{skipped=}', 'w').close()\n{cell.source}"
    traced = server.folder / "en/02_traced.ipynb"
    nbformat.write(lesson, traced)
    try:
        open_lesson("en/02_traced.ipynb")
    finally:
        traced.unlink()  # The start page would list it in later tests.
    assert [path.name for path in server.folder.glob("en/ran-*")] == ["ran-skipped=False"]

    page = open_lesson(LESSON)
    expect(control(page, "to-find")).to_be_visible()
    expect(page.locator(".dos")).to_have_count(1)
    expect(page.get_by_text("Deal a hand")).to_have_count(0)

    page = open_lesson(LESSON, "notebook")
    first = page.locator(".jp-CodeCell", has_text="doubles.first")
    click(first, "hand-0", "hand-2")
    expect(first.locator(".bubble.good")).to_be_visible()

    linked = page.locator(".jp-CodeCell", has_text="IntSlider")
    expect(linked.locator(".sum")).to_have_count(2)  # 1 + 4 and 2 + 3
    linked.locator(".widget-readout").fill("7")
    page.keyboard.press("Enter")
    expect(linked.locator(".sum")).to_have_count(3)
    assert shown_cards(linked, "center") == list(real_cards("R7"))
    click(linked, "shown-0")  # The 1 leaves the hand, and takes 1 + 6 with it.
    expect(linked.locator(".sum")).to_have_count(2)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


@pytest.mark.usefixtures("_end_kernels")
def test_a_notebook_that_was_never_run_shows_its_cards(new_page, server):
    page = new_page()
    page.goto(server.address(LESSON, "notebook"))
    picture = page.get_by_role("img", name="Find the double matches of R3 G9 B4 on Y7.")
    expect(picture).to_be_visible()
    assert picture.evaluate("img => img.decode().then(() => img.naturalWidth)") > 100
