"""Blocks in JupyterLab. The Binder tests play the same notebook in Jupyter Notebook."""

import pytest
from playwright.sync_api import expect

from tests.browser.blocks import CELLS, TALL, play_blocks
from tests.browser.playing import click


@pytest.mark.journey
def test_blocks_answer_to_the_keyboard_and_link_to_other_widgets(open_lesson, server):
    path = server.add_notebook("blocks.ipynb", *CELLS)
    play_blocks(open_lesson(path, "notebook", viewport=TALL))


@pytest.mark.journey
def test_a_notebook_is_saved_by_its_shortcut_after_a_tap_in_a_block(open_lesson, server):
    path = server.add_notebook("saved.ipynb", CELLS[0], 'lessons.score_hand("R8 B5")')
    page = open_lesson(path, "notebook")
    click(page, "digit-1")

    def is_save(reply):
        return reply.request.method == "PUT" and f"contents/{path}" in reply.url

    with page.expect_response(is_save, timeout=30_000):  # Well before the first autosave.
        page.keyboard.press("ControlOrMeta+s")
    assert "8 + 5 = ?" in (server.folder / path).read_text("utf-8")
    page.keyboard.type("3")  # Which Jupyter must still leave alone.
    expect(page.locator(".line-to-fill .number")).to_have_text("13")
