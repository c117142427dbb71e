"""The programs that a build runs."""

import os
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

from dos_edu.errors import DosError

_EXTRA = 'Run `python run.py site OUT`, or `pip install ".[site]"` in the folder of the kit.'
_MODULES = {
    "pip": "Run `python -m ensurepip`.",
    "jupyterlite_core": _EXTRA,
    "jupyterlite_pyodide_kernel": _EXTRA,
}


def check_tools() -> None:
    missing = {name: fix for name, fix in _MODULES.items() if find_spec(name) is None}
    missing |= {
        name: "Install Node.js with npm." for name in ("node", "npm") if not shutil.which(name)
    }
    if missing:
        fixes = " ".join(dict.fromkeys(missing.values()))
        raise DosError(f"Building the site needs {', '.join(missing)}. {fixes}")


def run(program: str, *arguments: str | Path, cwd: Path, failure: str) -> None:
    """Run a program quietly. If it fails, say `failure` and show the end of what it printed."""
    result = subprocess.run(
        [shutil.which(program) or program, *arguments],  # On Windows, npm is npm.cmd.
        cwd=cwd,
        env={**os.environ, "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        raise DosError("\n  ".join([failure, *result.stdout.strip().splitlines()[-8:]]))
