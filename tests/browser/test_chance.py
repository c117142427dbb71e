from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click, control, fill, overflows, settle, small_controls


def test_guesses_open_the_lesson_and_the_explorer_deals_until_stopped(open_lesson):
    size = {"width": 360, "height": 700}
    page = open_lesson("en/06_chance.ipynb", ready=".task", viewport=size, reduced_motion="reduce")
    fill(page, answer="20/108")
    expect(page.locator(".task").first).to_contain_text("has left the deck")
    expect(page.locator(".venn")).to_be_hidden()
    for guess in page.locator('[data-key="guess-0"]').all():
        guess.click()
        settle(page)
    expect(page.get_by_role("img", name="Venn diagram")).to_be_visible()
    expect(page.get_by_role("img", name="Tree diagram")).to_be_visible()

    explorer = page.locator(".explorer")
    click(page, "color-B", "pick-3")
    expect(explorer).to_contain_text("22218569957 / 24370067800")
    control(page, "run").click()
    page.wait_for_function(r"/of \d{3}/.test(document.querySelector('.legend').textContent)")
    control(page, "run").click()
    expect(explorer).to_contain_text("Hands dealt: ")
    expect(explorer).not_to_contain_text("of 10,000")

    expect(page.locator(".page-error")).to_have_count(0)
    assert harness.axe_violations(page, ".dos, figure") == []
    assert (overflows(page), small_controls(page)) == (False, [])
