"""run.py with a real venv and pip, on a tiny project that needs no download."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

RUN = Path(__file__).resolve().parents[3] / "run.py"
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = r"""
import os, zipfile

ECHO = '''
import json, os, sys
def main():
    print(json.dumps([__name__, os.getcwd(), sys.argv[1:]]))
    return 7
if __name__ == "__main__":
    sys.exit(main())
'''
INFO = {
    "METADATA": "Metadata-Version: 2.1\nName: echo\nVersion: 1\n"
    "Provides-Extra: dev\nProvides-Extra: site\n",
    "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "entry_points.txt": "[console_scripts]\ndos-edu = echo:main\n",
    "RECORD": "",
}

def build_editable(folder, *_, **__):
    if os.path.exists("break-install"):
        raise SystemExit("The install broke off.")
    with zipfile.ZipFile(os.path.join(folder, "echo-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("echo.py", ECHO)
        wheel.writestr("pytest.py", ECHO)
        for name, text in INFO.items():
            wheel.writestr("echo-1.dist-info/" + name, text)
    return "echo-1-py3-none-any.whl"
"""


@pytest.fixture
def project(tmp_path):
    project = tmp_path.resolve() / "my kit"
    project.mkdir()
    shutil.copy(RUN, project)
    (project / "pyproject.toml").write_text(PYPROJECT)
    (project / "backend.py").write_text(BACKEND)
    return project


def run(project, *arguments):
    return subprocess.run(
        [sys.executable, project / "run.py", *arguments],
        cwd=project.parent,
        env={**os.environ, "PIP_NO_INDEX": "1"},
        capture_output=True,
        text=True,
    )


def installs(result):
    assert result.returncode == 7, result.stderr
    return "Setting up" in result.stdout


def test_from_a_broken_first_install_to_an_upgrade(project):
    (project / "break-install").touch()
    broken = run(project)
    assert broken.returncode == 1
    assert "run this command again" in broken.stderr
    (project / "break-install").unlink()
    (project / ".venv/half-written").touch()
    assert installs(run(project))
    assert not (project / ".venv/half-written").exists()

    arguments = ["worksheet", "--out", "two words.html"]
    again = run(project, *arguments)
    assert not installs(again)
    assert json.loads(again.stdout) == ["echo", str(project.parent), arguments]

    assert installs(run(project, "site", "out"))
    assert installs(run(project, "test"))
    assert not installs(run(project, "site", "out"))
    tests = run(project, "test", "-k", "sums")
    assert not installs(tests)
    module, folder, (workers, *rest) = json.loads(tests.stdout)
    assert (module, folder, rest) == ("__main__", str(project), ["--dist=loadfile", "-k", "sums"])
    assert workers.startswith("--numprocesses=")
    assert not installs(run(project))

    (project / ".venv/my-own-package").touch()
    (project / "pyproject.toml").write_text(PYPROJECT + "# A new version.\n")
    assert installs(run(project))
    assert (project / ".venv/my-own-package").exists()


def test_a_version_that_would_need_a_compiler_is_passed_over(project, monkeypatch):
    shelf = project.parent / "shelf"
    shelf.mkdir()
    (shelf / "part-2.tar.gz").write_text("This cannot be built here.")
    with zipfile.ZipFile(shelf / "part-1-py3-none-any.whl", "w") as wheel:
        info = "part-1.dist-info/"
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\nName: part\nVersion: 1\n")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(info + "RECORD", "")
    needy = BACKEND.replace("Provides-Extra: dev", r"Requires-Dist: part\nProvides-Extra: dev")
    (project / "backend.py").write_text(needy)
    monkeypatch.setenv("PIP_FIND_LINKS", shelf.as_uri())
    assert installs(run(project))
    assert list(project.glob(".venv/**/part-1.dist-info"))


@pytest.mark.parametrize(
    ("folder", "long_paths_enabled", "cause"),
    [
        ("x" * 100, 0, "too long for Windows"),
        ("x" * 100, 1, "internet"),
        ("x" * 10, 0, "internet"),
    ],
)
def test_a_failed_install_on_windows_names_its_cause(
    monkeypatch, folder, long_paths_enabled, cause
):
    step = runpy.run_path(str(RUN))["_step"]
    step.__globals__.update(VENV=Path(folder, ".venv"), PYTHON=sys.executable)
    registry = MagicMock(**{"QueryValueEx.return_value": (long_paths_enabled, 4)})
    monkeypatch.setitem(sys.modules, "winreg", registry)
    step.__globals__["sys"] = SimpleNamespace(platform="win32", exit=sys.exit)
    with pytest.raises(SystemExit, match=cause):
        step("pip", "--no-such-option", advice="Check the internet connection.")
