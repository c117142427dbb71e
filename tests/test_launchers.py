"""The files that a teacher double-clicks, each with a stand-in for run.py."""

import ast
import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
each_script = pytest.mark.parametrize("name", ["Start on Linux.sh", "Start on Mac.command"])


@pytest.fixture
def kit(tmp_path):
    """A folder with an awkward name, and a PATH with nothing but `dirname` and Python."""
    kit = tmp_path / "Åse's kit (2)"
    (kit / "bin").mkdir(parents=True)
    (kit / "bin/dirname").symlink_to(shutil.which("dirname"))
    (kit / "bin/python3").symlink_to(sys.executable)
    (kit / "run.py").write_text("import sys; print('ran'); sys.exit(int(sys.argv[1]))")
    for launcher in ROOT.glob("Start on *"):
        shutil.copy(launcher, kit)
    return kit


def launch(kit, name, code):
    """What it printed, and whether it then waited for Enter, in a real terminal."""
    ours, its = pty.openpty()
    options = {"stdout": subprocess.PIPE, "text": True, "env": {"PATH": str(kit / "bin")}}
    with subprocess.Popen([kit / name, code], stdin=its, cwd="/", **options) as process:
        said = ""
        while not said.endswith("close this window.") and (letter := process.stdout.read(1)):
            said += letter
        waits = said.endswith("close this window.") and process.poll() is None
        os.write(ours, b"\n")
    os.close(ours)
    os.close(its)
    return said, waits


@each_script
def test_it_runs_the_kit_and_stays_open_only_after_an_error(kit, name):
    assert launch(kit, name, "0") == ("ran\n", False)
    assert launch(kit, name, "1") == ("ran\nPress Enter to close this window.", True)


@each_script
def test_it_says_where_to_get_python(kit, name):
    (kit / "bin/python3").unlink()
    script = kit / name  # This machine may have a Python where a Mac has one.
    script.write_text(script.read_text().replace("/bin/python3", "/absent/python3"))
    said, waits = launch(kit, name, "0")
    assert "python.org" in said
    assert waits


def test_linux_opens_a_terminal_when_a_file_manager_gives_it_none(kit):
    terminal = kit / "bin/konsole"
    terminal.write_text('#!/bin/sh\nprintf "%s|" "$@"')
    terminal.chmod(0o755)
    script, env = kit / "Start on Linux.sh", {"PATH": str(kit / "bin")}
    said = subprocess.check_output([script], stdin=subprocess.DEVNULL, env=env, text=True)
    assert said == f"-e|{script}|"


def test_the_windows_launcher_has_the_line_ends_that_its_labels_need():
    text = (ROOT / "Start on Windows.bat").read_bytes()
    assert text.count(b"\n") == text.count(b"\r\n") > 0


def test_the_python_that_comes_with_a_mac_can_read_run_py():
    tree = ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 8))
    assert ast.unparse(tree.body[1]) == "from __future__ import annotations"
