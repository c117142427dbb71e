"""Notebooks as teachers write them, read with no kernel, and read again after an edit."""

import sys

import pytest
from nbformat.v4 import new_code_cell

from dos_edu.errors import DosError
from dos_edu.hosts.own_lessons import read_notebook
from dos_edu.hosts.parts.desks import Desks
from dos_edu.hosts.parts.keys import Memory
from dos_edu.hosts.parts.reading import read_lesson
from dos_edu.hosts.parts.trial import try_out
from dos_edu.learner.answers import Answer
from dos_edu.learner.profiles import Profiles
from dos_edu.ui.desk import Host
from tests.hosts.test_reading import START, shown, write_lesson
from tests.release.pins import HERE


@pytest.fixture
def read(tmp_path):
    """Each call is a new save of one notebook."""
    memory = Memory()

    def read(*cells):
        nonlocal memory
        reading = read_lesson(write_lesson(tmp_path / "a.ipynb", START, *cells), earlier=memory)
        memory = reading.memory
        return reading.checked()

    return read


def desks_at(reading, profiles):
    desks = Desks(profiles, Host(hand_on=lambda: None))
    for _cell, placed in reading.blocks():
        desks.open(placed.key, placed)
    return list(desks.at.values())


@pytest.mark.parametrize(
    "pick",
    ["dos_edu.deal().hand", "random.randrange(10**9)", "random.Random().random()"],
)
def test_a_cell_deals_the_same_after_it_or_another_is_edited(read, pick):
    code = f"import random, dos_edu\nprint({pick})"
    first, twin = (cell.outputs for cell in read(new_code_cell(code, id="x"), code).cells[1:])
    edited = read(code + " # New", new_code_cell(code + " # Edited", id="x"), code)
    assert [cell.outputs for cell in edited.cells[2:]] == [first, twin]
    assert len({first, twin, edited.cells[1].outputs}) == 3


def test_a_teachers_own_seed_holds_across_cells(read):
    reading = read("import random\nrandom.seed(1)", "random.random()")
    assert "0.134364" in reading.cells[2].outputs[0]


def test_questions_with_the_same_words_are_told_apart_by_their_cards(read):
    def keys(*hands):
        code = f"for h in {hands}: display(lessons.question('How many?', 1, cards=h))"
        return [placed.key for _cell, placed in read(code).blocks()]

    assert keys("R1", "R4") == keys("R3", "R1", "R4")[1:]


def test_a_deck_a_slider_and_a_drills_numbers_outlast_an_edit(read):
    explore = "lessons.explore(lambda d, n: {}, d=lessons.pick_deck(), n=range(5))"
    drill = "import random\nlessons.drill(lambda rng: lessons.question(str(random.random()), 1))"
    profiles = Profiles()
    profiles.record(Answer(given="7"))  # A pupil of a class always has a record.
    before = desks_at(read(explore.format("len(d.deck) + n"), drill), profiles)
    before[0].press("d-7-more")
    before[0].press("n-on")
    after = desks_at(read("## New", explore.format("len(d.deck) - n"), drill), profiles)
    assert [desks[0].describe()[-3:] for desks in (before, after)] == ["110", "108"]
    assert before[1].describe() == after[1].describe()


def test_the_authors_function_under_check_is_no_work_of_a_pupil(read):
    profiles = Profiles()
    (desk,) = desks_at(read("lessons.check(abs, abs, [1], id='code')"), profiles)
    assert (desk.view.solved, list(profiles.progress.answers)) == (True, [])


@pytest.mark.parametrize(
    "code",
    [
        "%matplotlib inline\n%load_ext autoreload\n%autoreload 2\n42",
        "  x = 42\n  x",
        "from IPython import display\ndisplay.display(42)",
        "import IPython.display\nIPython.display.display(42)",
        "import IPython.display as show\nshow.display(42)",
        "from IPython.display import *\ndisplay(HTML('42'))",
        "from random import *\nrandint(42, 42)",
        "import sys\nsys.stdout.write('42');",
        "from dataclasses import dataclass\n@dataclass\nclass A:\n    n: 'int'\nA(42)",
        "x = 42\r\nx\r\n",
        "import sympy\nsympy.init_printing()\nsympy.Integer(42)",
    ],
)
def test_everyday_habits_need_no_kernel(code):
    (output,) = shown(code)
    assert "42" in output


def test_each_notebook_has_its_own_helpers_and_files_also_at_a_tap(tmp_path):
    helper = "from IPython.display import display\nN = {}\ndef show(x): display(x)"
    late = "def f(n):\n    import helper\n    return helper.N + int(open('n.txt').read())"
    readings = []
    for number in (1, 2):
        (folder := tmp_path / str(number)).mkdir()
        (folder / "helper.py").write_text(helper.format(number))
        (folder / "n.txt").write_text(f"{number}0")
        cells = START, late, "from helper import show\nshow(lessons.explore(f, n=[0]))"
        readings.append(read_lesson(write_lesson(folder / "a.ipynb", *cells)).checked())
    assert [desks_at(one, Profiles())[0].describe()[-2:] for one in readings] == ["11", "22"]
    assert "helper" not in sys.modules


def test_a_widget_from_a_helper_needs_a_kernel(tmp_path):
    (tmp_path / "knobs.py").write_text(
        "def knob():\n  import ipywidgets\n  return ipywidgets.Box()"
    )
    reading = read_lesson(write_lesson(tmp_path / "a.ipynb", "import knobs\nknobs.knob()"))
    with pytest.raises(DosError, match="ipywidgets, which needs Jupyter"):
        reading.checked()


@pytest.mark.parametrize(
    ("code", "word"),
    [("import time\ntime.sleep(1000)", "still running"), ("import os\nos._exit(0)", "altogether")],
)
def test_a_trial_survives_a_cell_that_sleeps_or_ends_python(tmp_path, code, word):
    file = write_lesson(tmp_path / "a.ipynb", "# A", "1", code)
    with pytest.raises(DosError, match=f"(?s)cell 3.*{word}"):
        try_out(file, file.name, read_notebook(file), Memory(), seconds=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", sorted(HERE.glob("*/notebooks/*.json")), ids=lambda p: f"{p.parts[-3]}-{p.stem}"
)
def test_a_released_notebook_can_be_read(path):
    assert desks_at(read_lesson(path, f"en/{path.stem}").checked(), Profiles())
