"""`dos-edu worksheet --lesson`."""

import re
from fractions import Fraction
from html import unescape
from math import comb
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell

from dos_edu import lessons
from dos_edu.blocks.block import Block
from dos_edu.cli import main
from dos_edu.hosts.parts import trial
from dos_edu.hosts.parts.trial import try_out
from dos_edu.school.paper import experiments, forms
from tests.hosts.test_reading import ESSAYS, START, write_lesson

DRILL = """
def make(rng):
    a, b = rng.randint(100, 999), rng.randint(100, 999)
    return lessons.question(f"What is {a} + {b}?", a + b)
lessons.drill(make)
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(experiments, "RUNS", (4, 8))
    monkeypatch.setattr(trial, "try_out", lambda *_: None)  # Another process is slow to start.


def run(*options, lesson="own.ipynb"):
    return main(["worksheet", "--dir", "work", "--lesson", lesson, "-o", "out.html", *options])


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]+>|¶|&#182;", " ", html)).split())


def sections(file="out.html"):
    """The HTML of each copy, and then of the key."""
    return re.findall(r"<section.*?</section>", Path(file).read_text("utf-8"), re.DOTALL)


def printed(*cells, names=(), options=()):
    write_lesson(Path("own.ipynb"), "# Week 3", START + "from dos_edu import *", *cells)
    Path("names.txt").write_text("\n".join(names), "utf-8")
    assert run(*options, *["--names=names.txt"] * bool(names)) == 0
    return list(map(text_of, sections()))


@pytest.mark.parametrize("name", [*ESSAYS, "01_rules", "03_sum_practice", "write_a_lesson"])
def test_the_kits_lessons_print_with_no_controls_and_a_key_for_each_task(name):
    assert run(lesson=name) == 0
    copy, *key = sections()
    assert not re.search("<(button|input|textarea|script|form)|Your code|For the teacher", copy)
    tasks = re.findall(r'class="task"><b class="number">(\d+)', copy)
    entries = re.findall(r'class="entry"><b class="number">(\d+)', "".join(key))
    assert tasks == list(dict.fromkeys(entries))
    assert tasks or name == "01_rules"


@pytest.mark.parametrize("name", ["6", "06", "chance", "06_chance.ipynb"])
def test_a_kit_lesson_goes_by_its_number_or_word_and_takes_the_language(name):
    assert run("--lang=nb", lesson=name) == 0
    assert text_of(sections()[0]).startswith("Sannsynlighet")


def test_a_notebook_is_found_in_the_working_folder_and_keeps_its_language(capsys):
    Path("work").mkdir()
    write_lesson(
        Path("work/chance.ipynb"), START + "lessons.header('nb')", "lessons.question('?', 1)"
    )
    assert run("--lang=en", lesson="chance") == 0
    assert "Fasit" in sections()[1]
    assert "printed in Norsk" in capsys.readouterr().err


def test_answers_are_only_in_the_key():
    hidden = new_code_cell("'PRIVATE'", metadata={"tags": ["notebook-only"]})
    copy, key = printed(
        "lessons.question('How many?', 8641, hints=['NUDGE'], solution='WORKING', wrong={1: 'X'})",
        "lessons.choose('Which?', ['left', 'right'], 'right')",
        "## More\n<details><summary>Answer</summary>FOLDED</details><details open>OPEN</details>",
        "lessons.explain('Why?', hint='Count.')",
        hidden,
    )
    assert copy == (
        "Week 3 Name Week 3 1 How many? Answer 2 Which? A left B right More OPEN 3 Why? Count."
    )
    assert "1 8,641 WORKING Hints: NUDGE 2 B right Answer FOLDED 3 A written answer" in key
    assert "PRIVATE" not in Path("out.html").read_text("utf-8")


def test_only_code_that_the_page_shows_is_printed():
    shown = new_code_cell("seen = 1", metadata={"tags": ["show-code"]})
    assert printed(shown, "unseen = 2") == ["Week 3 Name Week 3 seen = 1"]


@pytest.mark.parametrize(
    ("call", "answer"),
    [
        ("question('?', 0.25)", "1/4 = 0.25"),
        ("question('?', sympy.Rational(2, 3), decimals=3)", "2/3 ≈ 0.667"),
        ("question('?', sympy.sqrt(2), decimals=2)", "≈ 1.41"),
        ("question('?', sympy.Symbol('n') + 1)", "n + 1"),
        ("find_matches('R3 B4 G9', 'R7')", "3♥ + 4◆ = 7♥"),
        ("double_matches(hand='R3 B4 G9', center='R7')", "3♥ + 4◆ = 7♥"),
        ("find_matches('R3 G9', 'R7')", "No double match"),
        ("puzzle('R3 R4 G9', 'R7')", "3 3♥ + 4♥ → 7♥ Then lay 1 bonus card."),
        ("puzzle('G9', 'R7')", "0 There is no match"),
        ("pair_grid('R3 B4 G9 Y1', 'R7')", "That is every pair: 4 × 3 / 2 = 6. Double matches: 1."),
        ("simulate(points(), '', 1)", "Expected value: 259/27 ≈ 9.5926"),
    ],
)
def test_the_key_has_the_right_answer(call, answer):
    _copy, key = printed("import sympy", f"lessons.{call}")
    assert f"Answer key 1 {answer}" in key


def test_a_simulation_is_a_tally_sheet():
    copy, key = printed("lessons.simulate('single', 'R7', guess=True)")
    for words in ("deal 7 cards", "at least 1 single match", "Your guess", "Tally", "Cover what"):
        assert words in copy
    assert "66" not in copy
    assert "Set aside" not in copy
    assert "Use this deck" not in copy
    assert f"{1 - Fraction(comb(92, 7), comb(107, 7))} ≈ 66.40%" in key
    deck = "Rules(deck='R1 R1 B2 G3')"
    copy, key = printed(f"lessons.simulate(held(1) == 1, '', 1, {deck}, given=held('red') == 1)")
    assert "Use this deck: ×2 ×1 ×1" in copy
    assert "Set aside" in copy
    assert "guess" not in copy


def test_explore_prints_the_settings_that_work():
    (copy,) = printed("lessons.explore(lambda n=2: 60 // n, n=range(7))")
    assert copy.endswith("n: 2 30 n: 4 15 n: 6 10")


def sums_in(copy):
    return [int(a) + int(b) for a, b in re.findall(r"What is (\d+) \+ (\d+)", copy)]


def test_each_pupil_gets_their_own_numbers_and_key():
    names = ["Ann", "Bo & <i>", "Ann"]
    *copies, key = printed(DRILL, names=names, options=["--count=5"])
    assert len({tuple(sums_in(copy)) for copy in copies}) == 4
    assert copies[3] == copies[4]
    for name, copy in zip([*names, "Copies without a name"], copies, strict=False):
        a, b, c = sums_in(copy)
        assert f"{name} 1 {a:,} {b:,} {c:,}" in key


def test_a_reprint_has_the_same_numbers_until_the_seed_changes():
    _ann, bo, _key = printed(DRILL, names=["Ann", "Bo"])
    again, _key = printed("lessons.question('New?', 1)", DRILL, names=["Bo"])
    other, _key = printed(DRILL, names=["Bo"], options=["--seed=2"])
    assert sums_in(bo) == sums_in(again) != sums_in(other)
    assert "Version 2" in other


def test_a_drill_is_as_long_as_its_goal_and_repeats_no_question():
    assert len(sums_in(printed(DRILL.replace("(make)", "(make, in_a_row=5)"))[0])) == 5
    assert sums_in(printed(DRILL.replace("999", "100"))[0]) == [200]


def test_every_block_of_the_kit_has_a_form_of_its_own_and_any_other_gets_room():
    kinds, left = set(), [Block]
    lessons_folder = Path(lessons.__file__).with_name("blocks")
    for module in lessons_folder.glob("*.py"):
        __import__(f"dos_edu.blocks.{module.stem}")
    while left:
        kinds.add(kind := left.pop())
        left += [k for k in kind.__subclasses__() if k.__module__.startswith("dos_edu.blocks")]
    plain = [k for k in kinds if forms.form_of.dispatch(k) is forms.form_of.dispatch(Block)]
    assert [k.__name__ for k in plain if not k.__abstractmethods__] == ["Experiment"]  # It plays.
    copy, _key = printed("""
from dos_edu.blocks.block import Block
from dos_edu.ui.desk import View
class Sketch(Block):
    def make_view(self, desk):
        words = {"render": lambda _: "", "describe": lambda _: "Sketch a <hand>."}
        return type("SketchView", (View,), words)(desk)
lessons._show(Sketch())""")
    assert copy.endswith("1 Sketch a <hand>.")


def test_the_key_can_go_in_a_file_of_its_own():
    for _time in range(2):
        (copy,) = printed("lessons.question('How many?', 77)", options=["--key=key.html"])
    assert "77" not in copy
    assert [text_of(key)[-4:] for key in sections("key.html")] == ["1 77"]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("1 / 0", "cell 2, which begins “1 / 0”.\nZeroDivisionError"),
        ("import ipywidgets", "cell 2, which begins “import ipywidgets”.\nIt uses ipywidgets"),
        ("lessons.explore(lambda n: 1 / 0, n=[1, 2])", "cell 2"),
        ("lessons.experiment([lambda view: 1 / 0, 'random'])", "cell 2"),
        ("left = [1]\nlessons.drill(lambda rng: lessons.question('?', left.pop()))", "cell 2"),
        ("lessons.header('en')", "own.ipynb has nothing to print"),
    ],
)
def test_a_notebook_that_fails_is_refused_by_its_cell(cell, said, capsys):
    write_lesson(Path("own.ipynb"), START, cell)
    assert run() == 1
    assert said in capsys.readouterr().err
    assert not Path("out.html").exists()


def test_a_cell_that_ends_python_is_named_too(monkeypatch, capsys):
    monkeypatch.setattr(trial, "try_out", try_out)
    write_lesson(Path("own.ipynb"), "import os", "os._exit(0)")
    assert run() == 1
    assert "cell 2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--lesson=nowhere"], "The kit's lessons are: 01_rules"),
        (["--lesson=."], "There is no notebook ."),
        (["--lesson=notes.txt"], "cannot be read as a notebook"),
        (["--kind=sums"], "Leave out --kind"),
        (["--key=./out.html"], "another file"),
        (["--key=notes.txt"], "must end in .html"),
        (["--names=notes.txt", "--count=1"], "class list needs 2"),
    ],
)
def test_bad_options_are_explained(options, said, capsys):
    Path("notes.txt").write_text("Ann\nBo\n")
    assert run(*options, lesson="write_a_lesson") == 1
    assert said in capsys.readouterr().err
    assert not Path("out.html").exists()
