"""A lesson with two failing cells, and what its page must show on any host."""

from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.harness import axe_violations
from tests.browser.playing import fill


def cells():
    return [
        new_code_cell('from dos_edu import lessons\nlessons.header("nb")'),
        new_markdown_cell("## Først"),
        new_code_cell("print('Før')\n1 / 0"),
        new_markdown_cell("## Så"),
        new_code_cell('lessons.question("Hvor mange?", nowhere)'),
        new_code_cell('import warnings\nwarnings.warn("Careful")\nlessons.question("To?", 2)'),
    ]


def check(page):
    expect(page.locator(".page-error")).to_contain_text(["Denne delen virker ikke"] * 2)
    expect(page.locator(".page-output")).to_have_text(["Før"])
    fill(page, answer="2")
    expect(page.locator("#outline > .count")).to_have_text("1 / 3")
    assert "Error" not in page.inner_text("body")
    assert axe_violations(page, ".page-error") == []
