"""A live class in Chromium: from the list of names to a laptop that dies and comes back."""

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click, control, fill, overflows, small_controls
from tests.browser.test_rough_use import CODE, RIGHT
from tests.classroom import running_class


@pytest.mark.journey
def test_a_class_joins_works_and_survives_its_laptop(new_page, tmp_path):
    with running_class(tmp_path) as live:
        board = new_page(reduced_motion="reduce")
        board.goto(live.board_url)
        click(board, "tab-classes")
        board.locator("textarea").first.fill("Ann\nBen")
        expect(control(board, "add-names")).not_to_have_attribute("aria-disabled", "true")
        click(board, "add-names", "tab-task")
        fill(board, code=CODE)
        click(board, "start-task")
        with board.expect_popup() as opened:
            board.get_by_role("link", name="Open the projector").click()
        wall = opened.value
        expect(wall.locator(".welcome")).to_contain_text(f"127.0.0.1:{live.port}")
        assert "token" not in board.url + wall.url

        ann = new_page(viewport={"width": 390, "height": 664}, reduced_motion="reduce")
        ann.goto(live.url)
        control(ann, "name-0").wait_for()
        assert (harness.axe_violations(ann), small_controls(ann), overflows(ann)) == ([], [], False)
        click(ann, "name-0", RIGHT[0], "next")
        expect(board.locator(".pupil").first).to_contain_text("Question 2")
        assert harness.axe_violations(board, "#desk") == []

        live.kill()
        for page in (ann, board):
            expect(page.locator("#cut-off")).to_be_visible()
        live.start()
        expect(ann.locator("#cut-off")).to_be_hidden()
        click(ann, RIGHT[1])
        ann.reload()
        board.reload()
        click(ann, "next")
        expect(board.locator(".pupil .at-once")).to_have_count(2)

        before, ann = ann, new_page()  # As after a new scan in the Code Scanner of iOS.
        ann.goto(live.url)
        click(ann, "name-0")
        board.get_by_role("button", name="Allow", exact=True).click()
        expect(before.get_by_text("Ann is on another tablet.").first).to_be_visible()
        ann.get_by_role("link", name="All lessons").click()
        ann.get_by_role("link", name="Double matches").click()
        click(ann, "mode-find", "hand-on")
        expect(ann.get_by_text("Tap your name.").first).to_be_visible()
        click(board, "tab-classes")
        with board.expect_download() as saved:
            click(board, "export")
        assert saved.value.path().read_bytes().startswith(b"PK")
