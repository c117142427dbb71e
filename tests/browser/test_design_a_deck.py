from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click, make_guesses, overflows


def test_the_charts_follow_the_deck_and_a_reload_keeps_it(open_lesson):
    page = open_lesson("en/11_design_a_deck.ipynb", viewport={"width": 390, "height": 664})
    expect(page.locator(".exploring")).to_have_count(3)
    make_guesses(page)
    workshop, trial = (page.locator(".exploring:has(.deck)").nth(n) for n in range(2))
    expect(workshop).to_contain_text("20.9")
    click(page, "rules-1-more")
    expect(workshop).to_contain_text("you have 109")
    click(page, "rules-10-fewer")
    expect(workshop).to_contain_text("18.6")
    expect(trial).to_contain_text("18.6")
    assert harness.axe_violations(page) == []
    assert not overflows(page)
    page.reload()
    expect(workshop).to_contain_text("18.6")
