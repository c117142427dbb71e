"""Which of the cells that were added to a kit lesson its page runs."""

from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.hosts.own_lessons import read_notebook
from dos_edu.hosts.page_cells import page_of

RELEASED = Path(__file__).parents[1] / "release"
LESSONS = {f"today/{p.parent.name}/{p.name}": p for p in SHIPPED.glob("??/*.ipynb")}
LESSONS |= {f"{p.parts[-3]}/en/{p.stem}": p for p in RELEASED.glob("*/notebooks/0*")}
LESSONS |= {"today/start.ipynb": SHIPPED / "start.ipynb"}

PICTURE = new_output("display_data", {"text/html": "<img>"})
TEXT = new_output("stream", text="21")
ERROR = new_output("error", ename="NameError", evalue="", traceback=[])


def ran(source, *outputs, tags=()):
    metadata = {"tags": list(tags)}
    return new_code_cell(source, execution_count=1, outputs=list(outputs), metadata=metadata)


def kept(*added, path="en/05_counting.ipynb"):
    """The added cells that the page has, when they stand in the middle of a small lesson."""
    before = [
        new_code_cell("from dos_edu import lessons\npile = [1, 2]\nn = 3", id="cell-1"),
        new_code_cell("def mine(): ...", id="cell-2", metadata={"tags": ["notebook-only"]}),
    ]
    after = new_code_cell("n = 4\ndisplay(sum(pile), n, from_the_teacher)", id="cell-3")
    notebook = {"cells": [*before, *added, after], "metadata": {"dos_edu": {}}}
    return page_of(notebook, path)["cells"][1:-1]


@pytest.mark.parametrize("name", sorted(LESSONS))
def test_scratch_cells_leave_the_page_of_a_kit_lesson_as_it_was(name):
    notebook = read_notebook(LESSONS[name])
    page = page_of(notebook, name)
    scratch = ["sum_four(n, n, n).expand(func=True)", "print(1)", "lessons = deck = pile = len = 0"]
    scratch += ["while True: pass", "oops(", "%time 1", "deck.clear()", "lessons.question?"]
    cells = notebook["cells"]
    for turn, place in enumerate(range(len(cells), -1, -1)):
        cells.insert(place, ran(scratch[turn % len(scratch)]))
    assert page_of(notebook, name) == page


@pytest.mark.parametrize(
    "cells",
    [
        [ran("pile = []")],
        [ran("del pile")],
        [ran("sum = 0")],
        [ran("from numpy import sum")],
        [ran("display = 0")],
        [new_code_cell("print(pile)")],
        [ran("deal(5)", PICTURE)],
        [ran("help(lessons.question)", TEXT)],
        [ran("lessons.use_language('ja')")],
        [ran("lessons.question('?')", ERROR)],
        [ran("lessons.experiment([mine, mine])", PICTURE)],
        [ran("x = mine()"), ran("lessons.bar_chart({1: x})", PICTURE)],
        [ran("pile = 'R3'\nlessons.pick_cards(pile)", PICTURE)],
    ],
    ids=lambda cells: cells[-1].source,
)
def test_what_was_only_tried_out_is_left_out(cells):
    assert kept(*cells) == []


@pytest.mark.parametrize(
    "cells",
    [
        [new_markdown_cell("Do this by Friday.")],
        [ran("pile = [5]", tags=["hide-code"])],
        [ran("print(pile)", TEXT, tags=["show-code"])],
        [ran("lessons.find_matches('R3 B4', 'R7')", PICTURE)],
        [new_code_cell("lessons.question('?', 21)")],
        [ran("from dos_edu.lessons import question\nquestion('?', 21)", PICTURE)],
        [ran("from dos_edu import lessons\nn = 7\nlessons.question('?', n)", PICTURE)],
        [ran("import math"), ran("n = math.comb(7, 2)"), ran("lessons.question('?', n)", PICTURE)],
        [ran("from_the_teacher = 1")],
    ],
    ids=lambda cells: cells[-1].source,
)
def test_what_a_teacher_added_stays(cells):
    assert kept(*cells) == cells


def test_a_copy_under_another_name_runs_all_its_cells():
    cells = [ran("print(pile)", TEXT)]
    assert kept(*cells, path="en/our pairs.ipynb") == cells


def test_a_lesson_that_has_lost_its_cell_ids_keeps_its_cells():
    notebook = read_notebook(SHIPPED / "en/05_counting.ipynb")
    count = len(page_of(notebook, "en/05_counting.ipynb")["cells"])
    for cell in notebook["cells"]:
        del cell["id"]
    assert len(page_of(notebook, "en/05_counting.ipynb")["cells"]) == count
