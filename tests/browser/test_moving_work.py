"""A child taps the wrong name, and the teacher puts it right, in Chromium."""

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click, fill
from tests.browser.test_rough_use import CODE, RIGHT
from tests.classroom import running_class


def test_the_tablet_follows_the_moved_work_there_and_back(new_page, tmp_path):
    with running_class(tmp_path) as live:
        live.enroll(["Ann", "Ben"])
        tablet, board = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")
        board.goto(live.board_url)
        click(board, "tab-task")
        fill(board, code=CODE)
        click(board, "start-task")
        tablet.goto(live.url)
        click(tablet, "name-0", RIGHT[0], "next")

        board.locator(".pupil", has_text="Ann").click()
        click(board, "begin-move")
        board.locator(".pupil-picks").get_by_role("button", name="Ben").click()
        expect(board.get_by_role("button", name="Move to Ben")).to_be_enabled()
        assert harness.axe_violations(board, ".pupil-settings") == []
        click(board, "move-work")
        expect(tablet.get_by_text("Ben").first).to_be_visible()
        click(tablet, RIGHT[1])

        board.reload()
        board.locator(".pupil", has_text="Ben").click()
        board.get_by_role("button", name="Move it back").click()
        for name in ("Ann", "Ben"):
            expect(board.locator(".pupil", has_text=name).locator(".at-once")).to_have_count(1)
