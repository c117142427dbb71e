"""Set up dos-edu in .venv and run it. Needs nothing but Python 3.11 or newer.

python3 run.py [dos-edu arguments]      open the lessons
python3 run.py class [--lessons DIR]    run a live class
python3 run.py site OUT                 build the static site
python3 run.py test-lessons [NOTEBOOK]  test your own notebooks, as `dos-edu test` does
python3 run.py test [pytest arguments]  run the quick tests of the kit itself
python3 run.py test -m thorough         run all its other tests

On Windows, write `py` for `python3`.
"""

from __future__ import annotations  # An old Python must get as far as the check at the end.

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
DOS_EDU = VENV / ("Scripts/dos-edu.exe" if WINDOWS else "bin/dos-edu")
INSTALLED = VENV / "dos-edu-installed"
UNFINISHED = VENV / "dos-edu-unfinished"
EXTRAS = {"site": ["site"], "test": ["dev", "site"]}
MOST_WORKERS = 4  # Each runs its own Chromium and Jupyter.
WINDOWS_PATH_LIMIT = 259
LONGEST_INSIDE_VENV = 155  # One of JupyterLab's scripts, in Lib/site-packages.


def set_up(*extras: str) -> None:
    """Install the kit with its optional `extras`, unless that is already done."""
    # The folder counts too: an environment points at the place where it was made.
    source = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    wanted = [source, *extras]
    if DOS_EDU.exists() and PYTHON.exists() and set(wanted) <= _installed():
        return

    print(f"Setting up {VENV}. The first time, this takes a few minutes.", flush=True)
    # pip would take a half-written package for a whole one, so a first install starts over.
    if UNFINISHED.exists() or not PYTHON.exists():
        shutil.rmtree(VENV, ignore_errors=True)
        VENV.mkdir(exist_ok=True)
        UNFINISHED.touch()
        venv.create(VENV, symlinks=not WINDOWS)
    if not _installed():
        _step("ensurepip", advice="On Debian or Ubuntu, install the package python3-venv.")
    kit = f".[{','.join(extras)}]" if extras else "."
    # A teacher's laptop has no compiler, so pip must pass over a version that would need one.
    install = ["install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:"]
    advice = (
        "Check the internet connection, then run this command again. "
        "If this version of Python is only weeks old, use the one before it."
    )
    _step("pip", *install, "-e", kit, advice=advice)
    UNFINISHED.unlink(missing_ok=True)
    INSTALLED.write_text(" ".join(wanted))


def _installed() -> set[str]:
    return set(INSTALLED.read_text().split()) if INSTALLED.exists() else set()


def _step(module: str, *arguments: str, advice: str) -> None:
    if subprocess.call([PYTHON, "-m", module, *arguments], cwd=ROOT, stdout=subprocess.DEVNULL):
        sys.exit(f"Set-up failed. {_path_advice() or advice}")


def _path_advice() -> str | None:
    """What to do if this folder lies too deep for Windows."""
    excess = len(str(VENV)) + 1 + LONGEST_INSIDE_VENV - WINDOWS_PATH_LIMIT
    if excess <= 0 or not _paths_are_limited():
        return None
    return (
        f"The path of this folder is too long for Windows, by about {excess} characters. "
        r"Move the folder to a shorter path, such as C:\dos-edu, and run this command again."
    )


def _paths_are_limited() -> bool:
    if sys.platform != "win32":
        return False
    import winreg

    name = r"SYSTEM\CurrentControlSet\Control\FileSystem"
    try:
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, name) as key:
            return not winreg.QueryValueEx(key, "LongPathsEnabled")[0]
    except OSError:
        return True


def _workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)


def _become(program: Path, *arguments: str) -> NoReturn:
    """Hand the terminal, Ctrl-C and the exit code over to `program`."""
    if not WINDOWS:
        os.execv(program, [str(program), *arguments])
    # Windows has no real exec. The program gets Ctrl-C too, and needs time to stop its kernels.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([program, *arguments]))


def _is_a_teachers_notebook(argument: str) -> bool:
    path = (ROOT / argument).resolve()
    is_the_kits = path.is_relative_to(ROOT) and path.exists()
    return argument.endswith(".ipynb") and not argument.startswith("-") and not is_the_kits


def main(arguments: list[str]) -> None:
    command = arguments[0] if arguments else ""
    if command == "test" and any(map(_is_a_teachers_notebook, arguments[1:])):
        command = "test-lessons"
    try:
        set_up(*EXTRAS.get(command, []))
    except KeyboardInterrupt:
        sys.exit("\nSet-up was stopped. Run this command again to finish it.")
    except OSError as error:
        advice = _path_advice() or "Move this folder to a place where you can write."
        sys.exit(f"Set-up failed ({error}). {advice}")
    if command == "test":
        os.chdir(ROOT)
        # A notebook's cells must run in order, on one worker.
        parallel = [f"--numprocesses={_workers()}", "--dist=loadfile"]
        _become(PYTHON, "-m", "pytest", *parallel, *arguments[1:])
    _become(DOS_EDU, *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - This file runs before pip can check.
        sys.exit(
            f"dos-edu needs Python 3.11 or newer. This is {sys.version.split()[0]}. "
            "Get a newer one from https://www.python.org/downloads/"
        )
    main(sys.argv[1:])
