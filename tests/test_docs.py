"""The links in the docs lead somewhere, and the authors' examples run."""

import re
from pathlib import Path

import pytest

from dos_edu.hosts.parts.reading import read_lesson
from tests.hosts.test_reading import write_lesson

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    readme = prose(PAGES[0])
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_examples_for_authors_make_a_lesson_that_a_class_accepts(tmp_path):
    guide = (ROOT / "docs" / "authoring.md").read_text("utf-8")
    cells = re.findall(r"(?s)```(?:python|markdown)\n(.*?)```", guide)
    reading = read_lesson(write_lesson(tmp_path / "nines.ipynb", *cells)).checked()
    assert reading.sections == ("Make nine", "Guess", "Deal", "Find the reason")
    first = [(cell.section, type(placed.block).__name__) for cell, placed in reading.blocks()][1:5]
    assert first == [(1, "Choice"), (2, "Simulate"), (3, "Question"), (3, "Explain")]
