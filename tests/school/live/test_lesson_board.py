"""The teacher's side of a lesson: choosing it, holding it, and reading and projecting answers."""

import re
import subprocess
import sys
from functools import partial
from html import unescape

import pytest

from dos_edu.school.live.board import Wall
from dos_edu.ui.desk import Desk
from tests.hosts.test_reading import write_lesson
from tests.school.live.in_process import Laptop

HALF = "lessons.question('Half of one?', Rational(1, 2), hints=['Share it.'], id='half')"
CELLS = [
    "# Halves",
    "from dos_edu import lessons\nfrom sympy import Rational",
    "## Guess",
    "lessons.choose('Which is likelier?', ['red', 'blue'], id='guess')",
    "## Work",
    HALF,
    "lessons.drill(lambda rng: lessons.question(f'Type 1, not {rng.random()}.', 1), id='drill')",
    "## Play",
    "lessons.pair_grid('R3 B4 G1', 'R7')",
    "lessons.find_matches('R3 B4 G1', 'R7', id='find')",
    "lessons.explain('Why?', id='why')",
]
NAMES = ("Ann", "Ben", "Cai", "Dev")


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    # The trial in another process is slow, and has tests of its own.
    monkeypatch.setattr("dos_edu.school.live.shelf.try_out", lambda *_arguments: None)
    (tmp_path / "lessons").mkdir()
    write_lesson(tmp_path / "lessons/halves.ipynb", *CELLS)
    laptop = Laptop(tmp_path / "classes", tmp_path / "lessons")
    laptop.paste(*NAMES, "Eva")
    laptop.tap("tab-lesson")
    laptop.tap("start-halves.ipynb")
    laptop.children = {name: laptop.join(name) for name in NAMES}
    yield laptop
    laptop.stop()


def answer(laptop, name, *texts, block="half"):
    for text in texts:
        laptop.children[name].press(block, "answer", {"answer": text})


def save(laptop, old, new):
    write_lesson(laptop.lessons / "halves.ipynb", *(cell.replace(old, new) for cell in CELLS))
    laptop.school.shelf.look()


def wall(laptop):
    return Desk(partial(Wall, school=laptop.school), laptop.school.profiles)


def words(desk):
    return " ".join(unescape(re.sub("<[^>]+>", " ", desk.html)).split())


def test_a_failing_notebook_is_refused_by_its_cell_and_the_class_stays(laptop):
    write_lesson(laptop.lessons / "bad.ipynb", "# Broken", "1 / 0")
    laptop.school.shelf.look()
    laptop.tap("choose-lesson")
    assert all(title in laptop.text for title in ("Broken", "Halves", "Chance", "Sum practice"))
    laptop.tap("start-bad.ipynb")
    assert re.search("“Broken” cannot be started.*cell 2.*ZeroDivisionError", laptop.text)
    assert laptop.room.row.page == "halves.ipynb"
    write_lesson(laptop.lessons / "bad.ipynb", "# Mended", "1 / 1")
    laptop.tap("start-bad.ipynb")
    assert (laptop.room.reading.title, laptop.keys("start-.*")) == ("Mended", [])


def test_a_bad_save_is_shown_beside_the_running_lesson(laptop):
    save(laptop, "Rational(1, 2)", "nothing")
    assert re.search("last version that worked.*NameError.*Half of one", laptop.text)


def test_the_class_is_held_and_let_on(laptop):
    def open_blocks():
        return {"guess", "half", "why"} & laptop.children["Ann"].screens().keys()

    laptop.tap("hold-1")
    assert open_blocks() == {"guess"}
    laptop.tap("let-on-1")
    assert open_blocks() == {"guess", "half"}
    laptop.tap("let-go")
    assert open_blocks() == {"guess", "half", "why"}


def test_first_tries_are_grouped_with_names_and_pupils_stand_at_their_section(laptop):
    answer(laptop, "Ann", "1/2")
    answer(laptop, "Ben", "0.5")
    answer(laptop, "Cai", "2", "1/2")
    answer(laptop, "Dev", "Ann smells")
    laptop.children["Dev"].press("guess", "guess-0")
    laptop.tap("block-half")
    assert re.search("Guess 1 Dev .* 1/4 Work 3 Ann, Ben, Cai .*Half of one\\? 3/4", laptop.text)
    assert "Right answer 1/2 = 0.5 1/2 = 0.5 2 Ann, Ben 2 1 Cai" in laptop.text
    assert "Solved after a miss: Cai No answer yet: Dev Stuck" in laptop.text


def test_a_corrected_key_marks_anew_and_new_words_are_a_new_question(laptop):
    answer(laptop, "Ann", "1/2")
    answer(laptop, "Ben", "2")
    laptop.tap("block-half")
    save(laptop, "Rational(1, 2)", "2")
    laptop.board.refresh()
    assert re.findall('aria-label="(.{1,3}: \\w+)"', laptop.board.html) == [
        "2: right",
        "1/2: wrong",
    ]
    save(laptop, "Half of one", "Half of 1")
    assert "Nobody has answered this yet." in laptop.text


def test_a_pupil_is_stuck_until_the_question_is_solved(laptop):
    laptop.tap("tab-live")
    answer(laptop, "Ann", "3")
    assert "Stuck now Nobody" in laptop.text
    laptop.children["Ann"].press("half", "help")
    assert "Stuck now Ann Work: Half of one? 3 Hint · 2 mistakes or hints" in laptop.text
    answer(laptop, "Ann", "1/2")
    assert "Stuck now Nobody" in laptop.text
    assert re.findall('<i class="(.*?)"', laptop.board.html)[:3] == ["later", "open", "open"]


def test_a_drill_counts_what_each_has_solved(laptop):
    answer(laptop, "Ann", "1", block="drill")
    laptop.children["Ann"].press("drill", "another")
    answer(laptop, "Ann", "1", block="drill")
    answer(laptop, "Ben", "7", block="drill")
    laptop.tap("block-drill")
    assert re.search("2 solved 1 Ann 0 solved 1 Ben Latest mistakes Type 1.* Ben 7", laptop.text)


def test_the_projector_has_no_names_and_no_answer_until_it_is_revealed(laptop):
    answer(laptop, "Ann", "1/2")
    answer(laptop, "Ben", "2")
    laptop.tap("block-half")
    laptop.tap("project-block")
    assert "Half of one? 1/2 1 2 1" in words(wall(laptop))
    assert not re.search("right|wrong", wall(laptop).html, re.IGNORECASE)
    laptop.tap("reveal-block")
    laptop.school.save_board()
    laptop.restart()
    assert "Right answer 1/2" in words(wall(laptop))
    window = wall(laptop)
    window.press("previous-block")
    seen = [words(window)]
    for _step in range(5):
        window.press("next-block")
        seen.append(words(window))
    assert len(set(seen)) == 6
    assert not re.search("|".join(NAMES), " ".join(seen))


def test_a_block_with_no_answers_is_worked_at_on_the_projector(laptop):
    laptop.tap("block-auto.*")
    laptop.tap("project-block")
    wall(laptop).press("fill")
    assert "That is every pair" in words(wall(laptop))


def test_the_projector_drops_a_block_that_has_gone(laptop):
    laptop.tap("block-half")
    laptop.tap("project-block")
    save(laptop, HALF, "pass")
    laptop.board.refresh()
    assert "Scan, and tap your name" in words(wall(laptop))


# Each call, with taps that answer it.
BLOCKS = {
    "show_matches('R3 B4 G5', 'R7')": [],
    "find_matches('R3 B4 G5', 'R7')": ["hand-0", "hand-1"],
    "pick_cards('R3')": [],
    "pick_deck()": ["pile-7-more"],
    "explore(lambda n=1: n)": [],
    "explore(lambda r: {'Cards': len(r.deck)}, r=lessons.pick_deck())": [],
    "puzzle('R3 B4 G5', 'R7')": ["hint"],
    "question('Twice $n$?', 2 * sympy.Symbol('n'), cards='R3')": ["solution"],
    "question('Root?', sympy.sqrt(2), decimals=2)": ["solution"],
    "choose('Which?', [sympy.Rational(1, 2), 42], 42)": ["guess-0"],
    "explain('Why?')": [],
    "drill(lambda rng: lessons.question(f'Number {rng.random()}?', 21))": ["solution"],
    "check(abs, abs, [1])": [],
    "pair_grid('R3 B4 G5', 'R7')": ["fill"],
    "chance_explorer()": ["one"],
    "simulate('double', 'R7')": ["batch"],
    "experiment(['greedy', 'random'])": ["run-100"],
    "predict('strategy.twins')": ["guess-0"],
}


def test_every_kind_of_block_is_drawn_before_and_after_an_answer(laptop):
    cells = ["from dos_edu import lessons\nimport sympy", *(f"lessons.{call}" for call in BLOCKS)]
    write_lesson(laptop.lessons / "halves.ipynb", *cells)
    laptop.school.shelf.look()
    keys = [key.removeprefix("block-") for key in laptop.keys("block-.*")]
    for key, taps in zip(keys, BLOCKS.values(), strict=True):
        laptop.tap(re.escape(f"block-{key}"))
        laptop.tap("project-block")
        before = words(wall(laptop))
        for tap in taps:
            laptop.children["Ann"].press(key, tap)
        if laptop.keys("reveal-block"):
            laptop.tap("reveal-block")
        assert "went wrong" not in laptop.text
        assert not re.search("Ann|Scan", before + words(wall(laptop))), key


def test_a_class_of_sums_loads_no_sympy():
    code = "import sys, dos_edu.school.live.sockets; print('sympy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
