"""`dos-edu test`."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

pytestmark = pytest.mark.slow


def ran(source, text):
    output = new_output("execute_result", {"text/plain": text}, execution_count=1)
    return new_code_cell(source, execution_count=1, outputs=[output])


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

    def run(*names):
        main = "import sys, dos_edu.cli; sys.exit(dos_edu.cli.main())"
        command = [sys.executable, "-c", main, "test", "--dir", tmp_path, *names]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    right = run("right [3b] 組")
    assert (right.returncode, right.stderr) == (0, ""), right.stdout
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
