from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import control, overflows


def test_predictions_come_first_and_an_experiment_runs_and_stops(open_lesson):
    options = {"viewport": {"width": 360, "height": 700}, "reduced_motion": "reduce"}
    page = open_lesson("en/08_strategy.ipynb", ready=".prediction", color_scheme="dark", **options)
    expect(page.locator("table.chart")).to_be_hidden()
    for number in range(3):
        page.locator(".prediction").nth(number).get_by_role("button").first.click()
    expect(page.locator("table.chart")).to_be_visible()

    lab = page.locator(".task", has_text="greedy – greedy").first
    control(page, "run-100").click()
    expect(lab).to_contain_text("difference is shown")
    control(page, "run-10000").click()
    expect(lab.locator("tbody tr")).to_have_count(2)
    page.mouse.move(1, 1)  # A click on what has just appeared under the mouse would be dropped.
    control(page, "stop").click()
    expect(lab).to_contain_text("Stopped early")
    assert harness.axe_violations(page, ".dos, table.chart") == []
    assert not overflows(page)
