"""A notebook that is run once with no kernel."""

import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from dos_edu.activities.catalog import LESSONS
from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.hosts.parts.desks import Desks
from dos_edu.hosts.parts.reading import read_lesson
from dos_edu.hosts.parts.running import NeedsKernel, Placed, Runner
from dos_edu.i18n import current_language, language
from dos_edu.learner.profiles import Profiles

START = "from dos_edu import lessons\n"
ESSAYS = [name for name, lesson in LESSONS.items() if not lesson.view]


def write_lesson(path, *cells):
    """A text that begins with # and a space, or with ##, is Markdown."""
    made = [
        (new_markdown_cell if cell.startswith(("# ", "##")) else new_code_cell)(cell)
        if isinstance(cell, str)
        else cell
        for cell in cells
    ]
    nbformat.write(new_notebook(cells=made), path)
    return path


def shown(code):
    ran = Runner().run(code)
    assert ran.error is None
    return [part.text if isinstance(part, Placed) else str(part) for part in ran.outputs]


@pytest.mark.parametrize("name", ESSAYS)
def test_the_kits_lessons_show_the_blocks_that_their_notebooks_stored(name):
    reading = read_lesson(SHIPPED / "nb" / f"{name}.ipynb", f"nb/{name}.ipynb").checked()
    outputs = (output for cell in reading.page["cells"] for output in cell.get("outputs", ()))
    stored = [out["data"]["text/plain"] for out in outputs if "dos_edu" in out.get("metadata", {})]
    assert [placed.text for _cell, placed in reading.blocks()] == list(map("".join, stored))
    assert (reading.lang, current_language()) == ("nb", "en")


@pytest.mark.parametrize(
    ("code", "parts"),
    [
        ("1 + 1", [">2<"]),
        ("1 + 1;  # Quiet.", []),
        ("'é;'", ["é;"]),
        ("x = 3", []),
        ("None", []),
        ("print('<b>', end=''); print(1)\ndisplay(2)\nprint(3)\n4", ["&lt;b&gt;1", "2", "3", "4"]),
        ("import sympy\nsympy.Rational(1, 3)", ["<mfrac"]),
        ("import sympy\nsympy.Rational", ["class"]),
        ("from dos_edu import cards\ncards('R3')", ["<img"]),
        ("from IPython.display import Markdown, display\ndisplay(Markdown('*a*'))", ["<em>a"]),
        ("from IPython.display import SVG\nSVG('<svg/>')", ["data:image/svg+xml"]),
        (START + "q = lessons.question('Six?', 6)\ndisplay(q)\nq.answer", ["Six?", "6"]),
        (START + "print(lessons.pick_cards('R3').value)", ["R3"]),
    ],
)
def test_a_cell_shows_what_it_would_in_jupyter(code, parts):
    outputs = shown(code)
    assert len(outputs) == len(parts)
    assert all(part in output for part, output in zip(parts, outputs, strict=True))


@pytest.mark.parametrize(
    "code",
    [
        "import ipywidgets",
        "try:\n    from ipywidgets.widgets import IntSlider\nexcept Exception:\n    pass",
        "%time 1",
        "files = !ls",
        "get_ipython()",
        "from IPython.display import clear_output\nclear_output(wait=True)",
        "lessons.question('Six?', 6).observe(print, 'solved')",
        "lessons.question('Six?', 6).submit('6')",
        "lessons.pick_cards().value = 'R3'",
        "picked = lessons.pick_cards()\nlessons.explore(lambda n: picked.value, n=range(3))",
    ],
)
def test_what_only_works_in_jupyter_is_told_apart_from_a_mistake(code):
    assert isinstance(Runner().run(START + code).error, NeedsKernel)


@pytest.mark.parametrize("code", ["1 / 0", "x = (", "5 % ", "nothing", "exit()", "input()"])
def test_a_mistake_costs_only_its_cell(code):
    runner, out = Runner(seconds=1), sys.stdout
    ran = runner.run(f"print('before')\n{code}")
    assert isinstance(ran.error, DosError)
    assert not isinstance(ran.error, NeedsKernel)
    assert (runner.run("7").error, sys.stdout) == (None, out)


def test_a_reading_has_sections_and_leaves_out_what_is_only_for_the_notebook(tmp_path):
    (tmp_path / "numbers.txt").write_text("41")
    secret = new_code_cell("1 / 0", metadata={"tags": ["notebook-only"]})
    cells = "# Week 3", START, secret, "## One", "open('numbers.txt').read()", "## Two", "2"
    with language("ja"):
        reading = read_lesson(write_lesson(tmp_path / "a.ipynb", *cells)).checked()
    assert reading.sections == ("Week 3", "One", "Two")
    places = [(cell.number, cell.section) for cell in reading.cells]
    assert places == [(1, 0), (2, 0), (4, 1), (5, 1), (6, 2), (7, 2)]
    assert "41" in reading.cells[3].outputs[0]


def test_a_refusal_names_the_cell_and_what_to_do(tmp_path):
    failing = read_lesson(write_lesson(tmp_path / "a.ipynb", "# A", "x = 0\n1 / x"))
    with pytest.raises(DosError, match=r"(?s)a.ipynb stops at cell 2.*ZeroDivisionError.*1 / x"):
        failing.checked()
    plain = read_lesson(write_lesson(tmp_path / "b.ipynb", "import ipywidgets"))
    with pytest.raises(DosError, match=r"(?s)cell 1.*ipywidgets.*explore"):
        plain.checked()
    assert not isinstance(failing.cells[-1].error, NeedsKernel)
    assert isinstance(plain.cells[-1].error, NeedsKernel)


def test_each_learner_has_their_own_desks_and_hears_only_of_what_changed():
    code = "display(lessons.choose('A?', [1, 2], 2, id='a'), lessons.choose('B?', [1, 2], 1))"
    placed = Runner().run(START + code).outputs
    ann, bo = Desks(Profiles()), Desks(Profiles())
    for desks in (ann, bo):
        for key, block in zip("ab", placed, strict=True):
            desks.open(key, block)
        assert [message["part"] for message in desks.news()] == ["a", "b"]
    ann.receive({"part": "a", "id": 1, "key": "guess-1", "arguments": []})
    assert [message["part"] for message in ann.news()] == ["a"]
    assert (ann.profiles.progress.has_solved("a"), bo.at["a"].view.solved) == (True, False)


def test_a_block_keeps_its_key_while_other_cells_change(tmp_path):
    def keys(*cells):
        reading = read_lesson(write_lesson(tmp_path / "a.ipynb", START, *cells))
        return [(placed.key, placed.block.id) for _cell, placed in reading.blocks()]

    six, ten = "lessons.question('Six?', 6)", "lessons.question('Ten?', 10, id='ten')"
    before, after = keys(six, ten), keys(ten, "lessons.question('New?', 1)", six, six)
    assert before == [after[2], ("ten", "ten")]
    assert len(set(after)) == 4
