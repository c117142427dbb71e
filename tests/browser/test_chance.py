import re

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click, fill, make_guesses, overflows, small_controls


def test_guesses_open_the_lesson_and_the_explorer_deals_until_stopped(open_lesson):
    size = {"width": 360, "height": 700}
    page = open_lesson(
        "en/06_chance.ipynb", ready=".guessing", viewport=size, reduced_motion="reduce"
    )
    dealer = page.locator(".guessing")
    click(page, "one")
    expect(dealer.locator(".hand .card")).to_have_count(7)
    expect(page.locator(".venn")).to_be_hidden()
    make_guesses(page)
    fill(page, answer="20/108")
    expect(page.locator('[data-task="chance.one_card"]')).to_contain_text("has left the deck")
    expect(page.get_by_role("img", name="Venn diagram")).to_be_visible()

    explorer = page.locator(".explorer").last
    click(page, "color-B", "pick-3")
    expect(explorer).to_contain_text("22218569957 / 24370067800")
    explorer.locator('[data-key="run"]').click()
    expect(explorer.locator(".legend")).to_contain_text(re.compile(r"of \d{3}"))
    page.mouse.move(1, 1)  # Two clicks on one spot would be a double click.
    explorer.locator('[data-key="run"]').click()
    expect(explorer).to_contain_text("Hands dealt: ")
    expect(explorer).not_to_contain_text("of 10,000")

    expect(page.locator(".page-error")).to_have_count(0)
    assert harness.axe_violations(page, ".dos, figure") == []
    assert (overflows(page), small_controls(page)) == (False, [])
