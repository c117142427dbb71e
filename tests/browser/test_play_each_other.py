"""Two children play each other in Chromium, each on a tablet."""

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click, control, overflows, said, shown_cards
from tests.classroom import running_class


@pytest.mark.slow
def test_a_turn_shows_on_the_other_tablet_and_outlasts_a_reload(new_page, tmp_path):
    with running_class(tmp_path) as live:
        board = live.enroll(["Ann", "Ben"])
        pages = [new_page(viewport={"width": 1024, "height": 768}) for _child in range(2)]
        for number, page in enumerate(pages):
            page.goto(live.url)
            click(page, f"name-{number}")
        board.tap("tab-live")
        board.tap("seat")
        for page in pages:
            page.locator(".felt.turn").wait_for()
        is_second = "Your turn" in pages[1].locator(".side h2").inner_text()
        first, second = pages[::-1] if is_second else pages

        click(first, "draw")
        expect(said(second, "draws a card.")).to_be_visible()
        first.reload()
        click(first, "hand-7")
        laid = shown_cards(first, "hand")[7]
        click(first, "lay", "end")
        if control(first, "next").filter(has_text="Next").count():  # The coach saw a better turn.
            click(first, "next")
        expect(control(second, "draw")).not_to_have_attribute("aria-disabled", "true")
        assert shown_cards(second, "center")[-1] == laid
        expect(said(first, "Waiting for")).to_be_visible()
        assert (harness.axe_violations(first), overflows(first)) == ([], False)
