"""The bar above a long page."""

from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.playing import click, fill, overflows

LONG = "\n\nSome words." * 30


def test_it_lists_sections_counts_solved_tasks_leads_on_and_folds_code(open_lesson, server):
    path = server.add_notebook(
        "outlined.ipynb",
        "from dos_edu import lessons",
        new_markdown_cell("## First"),
        'lessons.question("One?", 1, id="outline.one")',
        new_markdown_cell(f"{LONG}\n\n## Second{LONG}"),
        'lessons.choose("Guess!", [1, 2], id="outline.guess")',
        new_markdown_cell(f"## Third{LONG}"),
        new_code_cell("6 * 7", metadata={"tags": ["show-code"]}),
        'lessons.question("Two?", 2)',
    )
    page = open_lesson(path, viewport={"width": 390, "height": 664}, reduced_motion="reduce")
    bar = page.locator("#outline")
    expect(bar.locator("> .count")).to_have_accessible_name("Solved: 0 of 2")
    fill(page, answer="1")
    page.reload()
    expect(bar.locator("> .count")).to_have_accessible_name("Solved: 1 of 2")
    bar.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("heading", name="Second")).to_be_focused()

    bar.locator("summary").click()
    expect(bar.locator("li")).to_have_text(["First1 / 1", "Second0 / 0", "Third0 / 1"])
    assert (harness.axe_violations(page, "#outline"), overflows(page)) == ([], False)
    bar.get_by_role("button", name="Third").click()
    expect(page.locator(".prediction")).to_be_in_viewport()  # It holds that section back.
    click(page, "guess-0")
    expect(page.locator(".page-code")).to_be_visible()
    bar.get_by_role("button", name="Show the Python").click()
    expect(page.locator(".page-code")).to_be_hidden()
    expect(page.locator(".page-output")).to_be_visible()
