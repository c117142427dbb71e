"""A page goes by what its cells do, and not by the words in them."""

from unittest.mock import patch

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from dos_edu import lessons
from dos_edu.activities.catalog import TEMPLATE
from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.hosts.own_lessons import read_notebook
from dos_edu.hosts.page_cells import page_of
from dos_edu.hosts.site import pages
from dos_edu.hosts.site.cells import notebook_cells
from dos_edu.i18n import LANGUAGES


def template_with(call):
    notebook = read_notebook(SHIPPED / TEMPLATE)
    cell = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    cell["source"] = cell["source"].replace('lessons.header("en")', call)
    return notebook, cell


@pytest.mark.parametrize(
    ("call", "lang"),
    [
        ('lessons.header("nb")', "nb"),
        ("display(lessons.header(\n    lang = 'ja'), 1)", "ja"),
        ('from dos_edu.lessons import *\nuse_language("nb")', "nb"),
        ('# lessons.header("nb")\nlessons.header("en")', "en"),
        ('# lessons.header("en")\nlessons.header("ja")', "ja"),
        ("""note = 'Try header("nb")'""", "en"),
        ('lessons.header("nb"', "en"),
        ('lessons.header("sv")', "en"),
    ],
)
def test_only_a_call_sets_the_language(call, lang):
    assert page_of(template_with(call)[0], "mine.ipynb")["lang"] == lang


def test_a_language_in_a_variable_counts_once_the_cell_has_run():
    notebook, cell = template_with("lessons.header(ours)")
    data, metadata = lessons.header("nb")._repr_mimebundle_()
    lessons.use_language("en")
    cell["outputs"] = [new_output("display_data", data, metadata=metadata)]
    assert page_of(notebook, "mine.ipynb")["lang"] == "nb"


def shown(*sources, added=()):
    """The code that a page shows, if a teacher has typed it into unfolded cells of lesson 08."""
    cells = [new_code_cell(text, id=f"cell-{n}") for n, text in enumerate(sources)]
    notebook = new_notebook(cells=[*cells, *map(new_code_cell, added)], metadata={"dos_edu": {}})
    page = page_of(notebook, "en/08_strategy.ipynb")
    return [page["cells"][place].source for place in page["shows_code"]]


@pytest.mark.parametrize(
    "sources",
    [
        ['lessons.question ("?", 21)'],
        ['lessons.question("?", 21'],
        ['%time lessons.question("?", 21)'],
        ['n = 7\n# lessons.question(\n#     "?", 21\n# )'],
        ['getattr(lessons, "question")("?", 21)'],
        ["def choose(view): ...", "view = '?'\nlessons.choose(view, [20, 21], 21)"],
        ["def choose(view): ...", "from dos_edu.lessons import choose", 'choose("?", [21], 21)'],
        ["ask = lessons.question", 'ask("?", 21)'],
        ["from dos_edu.lessons import question as ask", 'ask("?", 21)'],
        ["def ask(n):\n    return lessons.question('?', n)", "ask(21)"],
    ],
    ids=lambda sources: sources[-1],
)
def test_no_way_of_asking_shows_its_answer(sources):
    assert [text for text in shown(*sources) if "21" in text] == []


def test_an_added_cell_never_shows_its_code_unasked():
    assert shown("n = 7", added=["answer = 21", 'lessons.question("?", answer)']) == ["n = 7"]


def test_code_that_only_looks_like_a_question_is_shown():
    sources = ["def choose(v): ...", "choose(table)", "x = 1  # See check(x).", "say('question(')"]
    assert shown(*sources) == sources


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("name", "guesses"),
    [
        ("05_counting", 3),
        ("06_chance", 2),
        ("07_generating_functions", 2),
        ("08_strategy", 3),
        ("09_conditional", 4),
        ("10_expected_value", 3),
        ("11_design_a_deck", 2),
    ],
)
def test_the_site_holds_back_what_follows_each_guess(lang, name, guesses):
    path = f"{lang}/{name}.ipynb"
    page = page_of(read_notebook(SHIPPED / path), path)
    html = BeautifulSoup("".join(notebook_cells(page, path, None)), "html.parser")
    assert len(html.select(".page-guess.page-waits .page-skip")) == guesses
    assert html.select_one(".page-cell").text == ""  # The header would say to run the cells.


@pytest.mark.parametrize("name", ["en/rules.ipynb", "nb/Rules.ipynb"])
def test_a_notebook_called_rules_and_the_rules_page_are_both_on_the_site(tmp_path, name):
    links = new_markdown_cell(f"[Ours]({name}) [Other](3b/rules.ipynb#top)")
    notebooks = {
        name: new_notebook(cells=[new_markdown_cell("# House rules")]),
        "3b/rules.ipynb": new_notebook(),
        "links.ipynb": new_notebook(cells=[links]),
    }
    # These read the files that npm and JupyterLite supply.
    unbuilt = dict.fromkeys(("_config", "_worker_config"), lambda *_arguments, **_options: {})
    with patch.multiple(pages, _notices_page=lambda app: "", **unbuilt):
        pages.write_pages(tmp_path, tmp_path / "app", notebooks, dict.fromkeys(notebooks, tmp_path))

    def read(address):
        return (tmp_path / address).read_text("utf-8")

    assert "How to play DOS" in read("en/rules.html")
    assert "House rules" not in read(f"{name[:2]}/rules.html")
    assert "House rules" in read(f"{name}.html")
    for page in ("index.html", "links.html"):
        assert f'href="{name}.html"' in read(page)
        assert 'href="3b/rules.html' in read(page)
