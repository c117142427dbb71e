"""The quick run and the thorough run share out the tests, and CI makes both."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.split import SLOW

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[1]
SAMPLE = """
import pytest
def test_plain(): ...
@pytest.mark.slow
def test_slow(): ...
@pytest.mark.slow
@pytest.mark.journey
def test_journey(): ...
"""


def collect(folder, *arguments):
    """The tests that pytest would run, and how many it had to choose from."""
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    found = {line for line in done.stdout.splitlines() if "::" in line}
    return found, int(re.search(r"(\d+) tests collected", done.stdout)[1])


def test_ci_runs_the_quick_command_and_then_each_other_test_once():
    calls = re.findall(r"^python3 run\.py test(.*)", (ROOT / ".ci/run").read_text(), re.MULTILINE)
    assert calls[0] == ""
    (quick, total), (thorough, _) = (collect(ROOT, *shlex.split(call)) for call in calls)
    assert (quick & thorough, len(quick | thorough)) == (set(), total)
    assert [name for name in SLOW if not any(test.startswith(name) for test in thorough)] == []

    def files(tests):
        return {ROOT / test.partition("::")[0] for test in tests}

    assert files(quick | thorough) >= set(ROOT.glob("tests/**/test_*.py"))
    notebooks = ROOT.glob("notebooks/??/*.ipynb")
    assert files(quick) >= {ROOT / "README.md", ROOT / "tests/test_docstrings.py", *notebooks}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("-x", "browser.journey unit.journey unit.plain"),
        ("-m thorough", "browser.plain browser.slow unit.slow"),
        ("-m 'not slow'", "unit.plain"),
        ("tests/browser/test_browser.py", "browser.journey browser.plain browser.slow"),
        ("-k test_slow", "browser.slow unit.slow"),
    ],
)
def test_a_new_test_finds_its_run_and_can_be_asked_for(tmp_path, arguments, expected):
    (tmp_path / "tests/browser").mkdir(parents=True)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copy(ROOT / "tests/split.py", tmp_path / "tests/conftest.py")
    for name in ("test_unit.py", "browser/test_browser.py"):
        (tmp_path / "tests" / name).write_text(SAMPLE)
    found, _ = collect(tmp_path, *shlex.split(arguments))
    assert sorted(".".join(re.findall(r"test_(\w+)", test)) for test in found) == expected.split()
