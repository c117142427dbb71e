"""A teacher's notebook on a tablet in Chromium, while all that can interrupt it does."""

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click
from tests.hosts.test_reading import write_lesson
from tests.school.live.test_notebook import CELLS, LESSON, class_in_lesson


def test_a_pupil_keeps_her_place_and_her_typing(new_page, tmp_path):
    with class_in_lesson(tmp_path) as (live, board):
        ann = new_page(viewport={"width": 390, "height": 400})
        ann.goto(live.url)
        click(ann, "name-0")
        field, essay = ann.locator('[data-part="last"] input'), ann.locator("textarea")
        essay.fill("Because")
        field.fill("9")
        field.evaluate("field => field.scrollIntoView({block: 'center'})")
        top = field.bounding_box()["y"]

        def check():
            expect(field).to_be_visible()
            expect(field).to_have_value("9")
            expect(essay).to_have_value("Because")
            assert field.bounding_box()["y"] == pytest.approx(top, abs=2)

        write_lesson(live.lessons / LESSON, CELLS[0], "## New\n\nMore.", *CELLS[1:])
        expect(ann.locator("#outline li")).to_have_count(3)
        check()
        expect(field).to_be_focused()

        board = live.board()  # The first has not answered the server's pings meanwhile.
        board.tap("tab-live")
        board.tap("pause")
        expect(field).to_be_hidden()
        board.tap("pause")
        check()
        live.kill()
        expect(ann.locator("#cut-off")).to_be_visible()
        live.start()
        expect(ann.locator("#cut-off")).to_be_hidden()
        check()
        ann.reload()
        check()
        field.press("9")
        field.press("Enter")
        expect(ann.locator("#outline > .count")).to_contain_text("1 / 4")
        assert harness.axe_violations(ann) == []

        ann.locator('[data-part="many"] input').fill("Ann's idea")
        click(ann, "hand-on", "name-1")
        expect(field).to_have_value("")
        for box in (essay, ann.locator('[data-part="many"] input')):
            expect(box).to_have_value("")
