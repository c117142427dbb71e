"""`dos-edu test`."""

import subprocess
import sys
from functools import partial

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from dos_edu.activities.catalog import TEMPLATE
from dos_edu.hosts.jupyter.check_ids import BlockWithId, Ids
from dos_edu.hosts.jupyter.check_page import left_out
from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.hosts.own_lessons import read_notebook


def ran(source, text, *tags):
    output = new_output("execute_result", {"text/plain": text}, execution_count=1)
    return new_code_cell(source, execution_count=1, outputs=[output], metadata={"tags": list(tags)})


def dos_edu_test(folder, *names):
    main = "import sys, dos_edu.cli; sys.exit(dos_edu.cli.main())"
    command = [sys.executable, "-c", main, "test", "--dir", folder, *names]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.mark.slow
def test_each_notebook_gets_a_verdict_in_plain_words(tmp_path):
    caught = "from ipywidgets import Output\nwith Output():\n    print('caught')\nobject()"
    notebooks = {
        "right [3b] 組": [ran("6 * 7", "42"), ran(caught, "<object at 0x1>"), new_code_cell("")],
        "wrong": [ran("6 * 7", "41")],
        "raises": [ran("1 / 0", "1"), ran("2", "3")],
        "empty": [new_code_cell("6 * 7")],
        "half": [ran("6 * 7", "42"), new_code_cell("6 * 8")],
    }
    for name, cells in notebooks.items():
        nbformat.write(new_notebook(cells=cells), tmp_path / f"{name}.ipynb")
    (tmp_path / "broken.ipynb").write_text("{")
    run = partial(dos_edu_test, tmp_path)
    right = run("right [3b] 組")
    assert (right.returncode, right.stderr) == (0, ""), right.stdout
    assert "Note: It runs in Jupyter, but not in a live class or on paper." in right.stdout
    rest = run("wrong", "raises", "empty", "half", "broken.ipynb")
    assert (rest.returncode, rest.stderr) == (1, "dos-edu: 5 of 5 notebooks failed.\n")
    wrong, raises, empty, half, broken = rest.stdout.split("FAILED")[1:]
    assert "saved: 41\n    now:   42" in wrong
    assert "ZeroDivisionError: division by zero" in raises
    assert "Code cell 2" not in raises
    assert "No output is saved" in empty
    assert "6 * 8\n  It was not run" in half
    assert "cannot be read as a notebook" in broken
    assert "was not found" in run("missing").stderr


@pytest.mark.slow
def test_a_lesson_must_run_as_a_page_and_have_no_id_twice(tmp_path):
    loop = "for n in (1, 2):\n    lessons.question(f'{n}?', n, id='same' + 'id')\n0"
    drill = "lessons.drill(lambda rng: lessons.question('?', rng.randint(1, 9)), id='drill')\n0"
    cells = [
        ran("from dos_edu import lessons\n0", "0"),
        ran("from dos_edu import cards\n0", "0", "notebook-only"),
        ran("len(cards('R3 B4'))", "2"),
        ran(loop, "0"),
        ran(drill, "0"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    result = dos_edu_test(tmp_path)
    folder, template, mine = result.stdout.split("\n", 2)
    assert (folder, template) == (f"Testing in {tmp_path}", f"ok      {tmp_path / TEMPLATE}")
    assert (result.returncode, result.stderr) == (1, "dos-edu: 1 of 2 notebooks failed.\n")
    page, ids = mine.strip().split("\n\n")
    assert "Code cell 3, which begins: len(cards('R3 B4'))\n  It fails on the pupils' page" in page
    assert "cards comes from code cell 2, which is tagged notebook-only" in page
    assert '2 blocks have the id "sameid", in code cell 4.' in ids


def test_two_lessons_may_share_an_id_only_for_the_same_task(tmp_path):
    ids = Ids()

    def add(path, asks, lang="en"):
        notebook = new_notebook(metadata={"dos_edu": {"lang": lang}})
        return ids.add(notebook, path, [BlockWithId("nine.pairs", asks, 0)])

    assert add(SHIPPED / TEMPLATE, "Pairs?") == ([], [])
    problems, (note,) = add(tmp_path / "first.ipynb", "Tens?")
    assert (problems, TEMPLATE in note, "id of its own" in note) == ([], True, True)
    assert add(tmp_path / "norsk.ipynb", "Tiere?", "nb")[0] == []
    (problem,), _notes = add(tmp_path / "second.ipynb", "Eights?")
    assert f'the id "nine.pairs" with {tmp_path / "first.ipynb"}, for another task' in problem
    (problem,), _notes = add(tmp_path / "second-Copy1.ipynb", "Eights?")
    assert "first.ipynb" in problem


def test_a_teacher_who_builds_on_a_kit_lesson_gets_advice(tmp_path):
    path = SHIPPED / "en/05_counting.ipynb"
    notebook = read_notebook(path)
    assert (Ids().add(notebook, path, []), list(left_out(notebook, path))) == (([], []), [])
    problems, (note,) = Ids().add(notebook, tmp_path / "copy.ipynb", [])
    assert (problems, "copy of a lesson of the kit" in note) == ([], True)
    notebook["cells"].append(ran("6 * 7", "42"))
    (note,) = left_out(notebook, path)
    assert "6 * 7" in note
    assert "tag it hide-code or show-code" in note
