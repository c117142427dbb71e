"""A teacher's own notebooks: finding them, and what a page or the site makes of them."""

import json
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from dos_edu import lessons
from dos_edu.activities.catalog import TEMPLATE
from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import SHIPPED, prepare_folder
from dos_edu.hosts.own_lessons import own_lessons, read_notebook, title_of
from dos_edu.hosts.page_cells import is_notebook_only, page_of
from dos_edu.hosts.site.additions import find_additions, read_addition

RELEASED = Path(__file__).parents[1] / "release"


def code(source, *tags, **metadata):
    return new_code_cell(source, metadata={"tags": list(tags), **metadata})


def write(path, *cells, **metadata):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells), metadata=metadata), path)
    return path


def shown(notebook, path):
    page = page_of(notebook, path)
    return [page["cells"][place]["source"] for place in page["shows_code"]]


@pytest.fixture
def folder(tmp_path):
    return prepare_folder(tmp_path / "lessons").path


def test_the_cells_that_remain_decide_the_layout():
    prose = new_markdown_cell("# Notes", metadata={"tags": ["notebook-only"]})
    cells = [prose, code("setup"), code("sympy", "notebook-only"), code("activity"), code(" ")]
    page = page_of(new_notebook(cells=cells, metadata={"dos_edu": {}}), "en/04_play.ipynb")
    assert [cell.source for cell in page["cells"]] == ["setup", "activity"]
    assert (page["shows_code"], page["is_essay"]) == ([], False)
    assert page_of(new_notebook(cells=cells), "mine.ipynb")["is_essay"]


def test_own_code_shows_only_when_asked():
    cells = [code("answer = 21"), code("1 + 1", "show-code")]
    copied = new_notebook(cells=cells, metadata={"dos_edu": {"lang": "en"}})
    assert shown(copied, "en/05_counting-Copy1.ipynb") == ["1 + 1"]


@pytest.mark.parametrize(
    "path", sorted(RELEASED.glob("352e7ae/notebooks/0[5-8]*")), ids=lambda path: path.stem
)
def test_released_lessons_show_all_unfolded_code_but_no_added_answer(path):
    notebook = read_notebook(path)
    unfolded = [
        cell["source"]
        for cell in notebook["cells"]
        if cell["cell_type"] == "code" and "jupyter" not in cell["metadata"]
    ]
    notebook["cells"] += [code('question("?", 21)'), code('choose("?", [1], 1)')]
    notebook["cells"] += [code("secret = 21", "hide-code")]
    assert shown(notebook, f"en/{path.stem}") == unfolded


def test_added_notebooks_are_found_under_their_titles(folder):
    assert own_lessons(folder) == []
    write(folder / "a.ipynb", new_markdown_cell("# Heading"), title="Metadata")
    write(folder / "en/b.ipynb", new_markdown_cell("```\n# code\n```\n## **Two** nines"))
    write(folder / "3 組/たし算 #1.ipynb", code("# a comment"))
    write(folder / ".ipynb_checkpoints/a-checkpoint.ipynb")
    (folder / "f.ipynb").write_text("{")
    (folder / "g.ipynb").write_text(json.dumps({"cells": []}))
    assert own_lessons(folder) == [
        ("3 組/たし算 #1.ipynb", "たし算 #1", True),
        ("a.ipynb", "Metadata", True),
        ("en/b.ipynb", "Two nines", True),
        ("f.ipynb", "f", False),
        ("g.ipynb", "g", True),
    ]


@pytest.mark.parametrize(("place", "way"), [("", ""), ("en", "../"), ("a/b c", "../../")])
def test_the_header_finds_the_start_page_from_any_depth(folder, monkeypatch, place, way):
    (folder / place).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(folder / place)
    assert f'href="{way}start.ipynb"' in lessons.header("en").html


def test_notebooks_keep_their_place_on_the_site(folder, tmp_path):
    inside, outside = write(folder / "3b/nines.ipynb"), write(tmp_path / "else/more.ipynb")
    expected = {"3b/nines.ipynb": inside, "more.ipynb": outside}
    for given in (folder, inside.parent, inside):
        assert find_additions([given, outside]) == expected
    with pytest.raises(DosError, match="already has a page"):
        find_additions([write(folder / "index.ipynb")])
    with pytest.raises(DosError, match="no notebook of your own"):
        find_additions([folder / "en"])


def test_the_site_names_an_import_that_it_cannot_supply(tmp_path):
    fine = [code("%time import sympy\nimport random"), code("import numpy", "notebook-only")]
    assert len(read_addition(write(tmp_path / "a.ipynb", *fine))["cells"]) == 2
    needy = code("def f():\n    from matplotlib.pyplot import plot")
    with pytest.raises(DosError, match=r"a\.ipynb imports matplotlib"):
        read_addition(write(tmp_path / "a.ipynb", needy))
    for path in SHIPPED.glob("en/*.ipynb"):
        read_addition(path)


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        *((same, same) for same in ["Win $5 or $10", "5$ or 10$", "$5-$10", "3 * 4 * 5", "2*3*4"]),
        *((same, same) for same in ["2**3**4", "a*b*c", "(1+2)*3*(4+5)", "my_own_bot", "3 < 4"]),
        ("**Two** *nines* and ***more***", "Two nines and more"),
        ("**3 * 4** is _not_ ~~13~~ ##", "3 * 4 is not 13"),
        ("**A *big* hand**", "A big hand"),
        ("*2*3*", "2*3"),
        ("たし算の**れんしゅう**です", "たし算のれんしゅうです"),
        (r"Win \$5, \*or\* `*x*`", "Win $5, *or* *x*"),
        (r"Is $\frac{1}{2}$ of $n$ fair?", "Is 1/2 of n fair?"),
        ("[Cats](cats.html) &amp; <b>dogs</b> ![](dog.png)", "Cats & dogs"),
        ("The # card", "The # card"),
    ],
)
def test_a_title_loses_its_markup_and_nothing_else(heading, title):
    assert title_of(new_notebook(cells=[new_markdown_cell(f"# {heading}")]), "a.ipynb") == title


def test_a_heading_that_pupils_do_not_see_is_no_title():
    notes = new_markdown_cell("# Answers", metadata={"tags": ["notebook-only"]})
    cells = [notes, new_markdown_cell("<!--\n# Draft\n-->")]
    assert title_of(new_notebook(cells=cells), "week 3.ipynb") == "week 3"
    cells.append(new_markdown_cell("# Nines"))
    assert title_of(new_notebook(cells=cells), "week 3.ipynb") == "Nines"


@pytest.mark.parametrize(
    "path",
    [*sorted(SHIPPED.glob("??/*.ipynb")), *sorted(RELEASED.glob("*/notebooks/0*"))],
    ids=lambda path: "/".join(path.parts[-3:]),
)
def test_a_copy_of_a_kit_lesson_gets_its_own_title(path):
    notebook = read_notebook(path)
    lang, name = notebook["metadata"]["dos_edu"]["lang"], path.name.removesuffix(".json")
    assert title_of(notebook, f"/voila/render/{lang}/{name}") == notebook["metadata"]["title"]
    assert title_of(notebook, f"{lang}/week 3.ipynb") == "week 3"
    notebook["cells"].insert(0, new_markdown_cell("# Win $5 or $10"))
    assert title_of(notebook, f"{lang}/week 3.ipynb") == "Win $5 or $10"
    assert title_of(notebook, f"3b/{name}") == "Win $5 or $10"
    notebook["metadata"]["title"] = "Chosen"
    assert title_of(notebook, f"{lang}/week 3.ipynb") == "Chosen"


def test_the_template_checks_the_answer_that_its_question_has():
    code = [c for c in read_notebook(SHIPPED / TEMPLATE)["cells"] if c["cell_type"] == "code"]
    program = "\n".join(cell["source"] for cell in code)
    exec(program, {})
    for old, new in [("    21,", "    20,"), ("B8 G10", "B8")]:
        with pytest.raises(AssertionError, match="The hand has"):
            exec(program.replace(old, new), {})
    exec(program.replace("    21,", "    15,").replace("B8 G10", "B8"), {})


def test_the_templates_page_imports_all_that_its_notes_use():
    notebook = read_notebook(SHIPPED / TEMPLATE)
    cells = [cell for cell in page_of(notebook, TEMPLATE)["cells"] if cell["cell_type"] == "code"]
    exec("\n".join(cell["source"] for cell in cells), names := {})
    assert {"cards", "combinations", "deal", "Rational"} <= names.keys()
    assert not [c for c in notebook["cells"] if is_notebook_only(c) and "import " in c["source"]]
