"""The lesson of docs/authoring.md, given to three pupils, projected, and printed with its key."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click, control, cut_off_controls, fill, overflows
from tests.classroom import running_class
from tests.hosts.test_reading import write_lesson

GUIDE = Path(__file__).parents[2] / "docs/authoring.md"
NAMES = ["Ann", "Ben", "Cai"]


def block(page, key):
    return page.locator(f'[data-part="{key}"]')


def test_the_guides_lesson_is_run_projected_and_printed(new_page, tmp_path):
    writing = GUIDE.read_text("utf-8").partition("## Give it to your class")[0]
    cells = re.findall(r"```\w+\n(.*?)\n```", writing, re.DOTALL)
    with running_class(tmp_path) as live:
        live.enroll(NAMES)
        board = new_page(viewport={"width": 1024, "height": 768}, reduced_motion="reduce")
        board.goto(live.board_url)
        click(board, "tab-lesson")
        write_lesson(live.lessons / "nines.ipynb", *cells)
        board.get_by_role("button", name="Make nine").click()
        click(board, "hold-1", "project-block")
        with board.expect_popup() as opened:
            board.get_by_role("link", name="Open the projector").click()
        wall = opened.value
        wall.set_viewport_size({"width": 1280, "height": 720})

        pupils = [new_page(reduced_motion="reduce") for _name in NAMES]
        for number, pupil in enumerate(pupils):
            pupil.goto(live.url)
            click(pupil, f"name-{number}")
            click(block(pupil, "nines.guess"), f"guess-{number % 2}")
            expect(pupil.locator(".page-held")).to_be_visible()
        expect(control(board, "block-nines.guess")).to_contain_text("3/3")

        click(board, "let-on-1", "block-nines.deal", "project-block")
        for pupil in pupils:
            click(block(pupil, "nines.deal"), "batch")
        expect(wall.locator(".whole")).to_contain_text("Hands: 300")
        expect(wall.locator(".projector")).not_to_contain_text("Exact chance")
        click(board, "reveal-block")
        expect(wall.locator(".projector")).to_contain_text("Exact chance")
        assert (cut_off_controls(wall), harness.axe_violations(wall, "#desk")) == ([], [])

        click(board, "let-go", "block-nines.pairs")
        for pupil, given in zip(pupils, ["21", "7*6/2", "42"], strict=True):
            fill(block(pupil, "nines.pairs"), answer=given)
        expect(board.locator(".block-answers")).to_contain_text("Ann, Ben")
        assert (overflows(board), harness.axe_violations(board, "#desk")) == (False, [])

        block(pupils[0], "nines.why").locator("textarea").fill("There are 21 pairs to try.")
        pupils[0].get_by_role("button", name="Save my answer").click()
        click(board, "block-nines.why")
        board.get_by_role("button", name="Pick", exact=True).click()
        click(board, "project-block")
        expect(wall.locator("blockquote")).to_contain_text("There are 21 pairs to try.")
        assert not re.search("|".join(NAMES), wall.inner_text("#desk"))

        click(board, "tab-paper")
        board.get_by_role("button", name="A whole lesson").click()
        board.get_by_role("button", name="Make nine").click()
        with board.expect_download() as saved:
            board.get_by_role("button", name="Download to print").click()
        assert re.search("Make nine.*Answer key.*21", saved.value.path().read_text("utf-8"), re.S)
