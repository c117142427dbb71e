"""The lessons suit a class that is held at a section, and keep what pupils have answered."""

import re
from functools import cache

import pytest

from dos_edu.activities.catalog import LESSONS, TEMPLATE
from dos_edu.blocks.explain import Explain
from dos_edu.hosts.jupyter.folder import SHIPPED, prepare_folder
from dos_edu.hosts.own_lessons import own_notebooks
from dos_edu.hosts.parts.reading import read_lesson
from dos_edu.learner.answers import AUTO
from tests.release.pins import HERE

ESSAYS = [name for name, lesson in LESSONS.items() if not lesson.view]
GUIDE = (SHIPPED.parent / "docs/teacher-guide.md").read_text("utf-8")
RELEASED = HERE / "64e49e1/notebooks"


@cache
def lesson(name):
    path = TEMPLATE if name == "write_a_lesson" else f"en/{name}.ipynb"
    return read_lesson(SHIPPED / path, path).checked()


def named(reading):
    return {p.key: p.asks for _cell, p in reading.blocks() if not p.key.startswith(AUTO)}


@pytest.mark.parametrize("name", [*ESSAYS, "write_a_lesson"])
def test_each_section_begins_at_its_heading_and_each_answer_has_an_id(name):
    reading = lesson(name)
    assert [c.source for c in reading.cells if not c.is_code and "\n## " in c.source] == []
    kinds = {type(p.block).__name__ for _c, p in reading.blocks() if p.key.startswith(AUTO)}
    assert kinds <= {"ViewBlock", "ListPairs", "Explore"}
    assert any(isinstance(placed.block, Explain) for _cell, placed in reading.blocks())


@pytest.mark.parametrize("name", [*sorted(ESSAYS)[:4], "write_a_lesson"])
def test_a_released_task_still_asks_the_same(name):
    then = named(read_lesson(RELEASED / f"{name}.ipynb.json", f"en/{name}.ipynb").checked())
    assert then
    now = {task for each in [*ESSAYS, name] for task in named(lesson(each)).items()}
    assert set(then.items()) - now == set()


@pytest.mark.parametrize(
    ("name", "block", "answer"),
    [
        ("05_counting", "counting.two_piles", "96 pairs"),
        ("05_counting", "counting.two_fours", "66 pairs"),
        ("05_counting", "counting.easiest", "10 is the easiest"),
        ("06_chance", "chance.deal", "66.4%"),
        ("06_chance", "chance.doubles", "85.5%"),
        ("07_generating_functions", "polynomials.square", "in both orders"),
        ("07_generating_functions", "polynomials.wilds", "ten points more"),
        ("08_strategy", "strategy.twins_run", "about 8%"),
        ("08_strategy", "strategy.color_run", "53.4%"),
        ("08_strategy", "strategy.first_run", "53.1%"),
        ("09_conditional", "conditional.guess", "99.95%"),
        ("09_conditional", "conditional.turned", "50.2%"),
        ("09_conditional", "conditional.red_seven", "It goes up a little"),
        ("10_expected_value", "expected.average", "67.15"),
        ("10_expected_value", "expected.swap", "It goes up by"),
        ("11_design_a_deck", "design.guess", "24.3%"),
        ("11_design_a_deck", "design.equal_piles", "The gap grows"),
    ],
)
def test_a_class_that_is_held_at_a_guess_cannot_read_its_answer(name, block, answer):
    reading = lesson(name)
    (asked,) = (cell for cell, placed in reading.blocks() if placed.key == block)
    shown = ((c, part) for c in reading.cells for part in c.outputs if isinstance(part, str))
    assert min(cell.section for cell, html in shown if answer in html) > asked.section


@pytest.mark.parametrize("name", ESSAYS)
def test_the_guides_plan_follows_the_sections_and_fills_a_period(name):
    plan = GUIDE.split(f"\n## {name[:2]} ")[1].split("\n## ")[0]
    holds = re.findall(r"(?m)^\| \d+ \| \*\*(.+?)\*\* \|", plan)
    assert holds
    assert holds == [heading for heading in lesson(name).sections if heading in holds]
    assert sum(map(int, re.findall(r"(?m)^\| (\d+) \|", plan))) == 45


@pytest.mark.parametrize("is_edited", [False, True])
def test_an_older_template_is_the_teachers_own_only_if_she_has_edited_it(tmp_path, is_edited):
    older, folder = tmp_path / "older", tmp_path / "lessons"
    older.mkdir()
    text = (RELEASED / f"{TEMPLATE}.json").read_text("utf-8")
    (older / TEMPLATE).write_text(text, "utf-8")
    prepare_folder(folder, older)
    if is_edited:
        (folder / TEMPLATE).write_text(text.replace("Make nine", "Our nines"), "utf-8")
    assert own_notebooks(folder) == [folder / TEMPLATE] * is_edited
    prepare_folder(folder)
    assert ("nine.why" in (folder / TEMPLATE).read_text("utf-8")) != is_edited
