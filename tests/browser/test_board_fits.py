"""The board and the projector's window on a school's small screens."""

from playwright.sync_api import expect

from dos_edu.activities.class_task.task import ClassTask
from dos_edu.learner.standing import FACTS
from tests.browser.playing import broken_words, click, cut_off_controls, fill
from tests.classroom import running_class

LONGEST = ClassTask("fill", "to-10", "classic", 5, focus=frozenset(FACTS))
SIZES = [{"width": 1024, "height": 768}, {"width": 1280, "height": 720}]


def test_names_stay_whole_and_the_projectors_buttons_stay_in_view(new_page, tmp_path):
    with running_class(tmp_path) as live:
        live.enroll(["Christopher", "Chukwuemekalum", "Mohammadmehdi", "Anne Haugland"])
        board = new_page(reduced_motion="reduce")
        board.goto(live.board_url)
        click(board, "tab-task")
        fill(board, code=LONGEST.code)
        click(board, "start-task")
        for size in SIZES:
            board.set_viewport_size(size)
            for tab in ("tab-live", "tab-results", "tab-classes"):
                click(board, tab)
                assert broken_words(board) == [], (size, tab)

        click(board, "tab-projector", "wall-questions", "next", "reveal")
        with board.expect_popup() as opened:
            board.get_by_role("link", name="Open the projector").click()
        for page in (board, opened.value):
            expect(page.locator(".projector")).to_contain_text("Question 1 of 25")
            for size in SIZES:
                page.set_viewport_size(size)
                assert cut_off_controls(page) == [], (size, page.url)
