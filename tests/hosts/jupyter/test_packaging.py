"""The wheel and the conda environments deliver the same kit as the checkout."""

import ast
import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[3]
ENVIRONMENTS = [ROOT / "environment.yml", ROOT / "binder/environment.yml"]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def files(folder):
    found = {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
    return {p.as_posix() for p in found if not any(s.startswith((".", "__py")) for s in p.parts)}


@pytest.fixture(scope="module")
def unpacked_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def test_the_wheel_holds_the_notebooks_static_files_and_template(unpacked_wheel):
    packed = files(unpacked_wheel / "dos_edu")
    assert packed == files(ROOT / "dos_edu") | {f"notebooks/{n}" for n in files(ROOT / "notebooks")}
    assert packed >= {
        "notebooks/start.ipynb",
        "ui/static/screen.js",
        "hosts/jupyter/files/voila/templates/dos-edu/index.html.j2",
    }


def test_the_wheel_hands_out_its_own_notebooks(unpacked_wheel, tmp_path):
    code = "from dos_edu.hosts.jupyter.folder import *; prepare_folder(Path()); print(SHIPPED)"
    env = {**os.environ, "PYTHONPATH": str(unpacked_wheel)}
    shipped = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=env, text=True
    )
    assert Path(shipped.strip()).is_relative_to(unpacked_wheel.resolve())
    assert files(tmp_path) == files(ROOT / "notebooks")


def test_the_two_environments_differ_only_in_their_path_to_the_kit():
    environments = [yaml.safe_load(path.read_bytes()) for path in ENVIRONMENTS]
    for path, environment in zip(ENVIRONMENTS, environments, strict=True):
        (kit,) = environment["dependencies"].pop()["pip"]
        assert (path.parent / kit).resolve() == ROOT
    assert environments[0] == environments[1]


def test_the_environment_asks_for_what_pyproject_asks_for():
    python, *packages, pip, _kit = yaml.safe_load(ENVIRONMENTS[0].read_bytes())["dependencies"]
    # conda's nbconvert would bring pandoc along.
    packages = [package.replace("nbconvert-core", "nbconvert") for package in packages]
    assert (packages, pip) == (PROJECT["dependencies"], "pip")
    chosen = python.removeprefix("python=").split(".")
    oldest = PROJECT["requires-python"].removeprefix(">=").split(".")
    assert list(map(int, chosen)) >= list(map(int, oldest))


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_every_library_that_the_kit_imports_is_declared_with_a_lowest_version():
    declared = [Requirement(text) for text in PROJECT["dependencies"]]
    assert [r.name for r in declared if ">=" not in str(r.specifier)] == []
    modules = {m for path in (ROOT / "dos_edu").rglob("*.py") for m in imported_modules(path)}
    libraries = {module.partition(".")[0].lower() for module in modules}
    in_pyodide = {"js", "pyodide", "pyodide_js"}
    libraries -= {"dos_edu", *in_pyodide, *sys.stdlib_module_names}
    assert "sympy" in libraries
    assert libraries - {r.name for r in declared} == set()


def test_no_extra_pins_a_version_that_the_kit_rules_out():
    allowed = {r.name: r.specifier for r in map(Requirement, PROJECT["dependencies"])}
    extras = [text for extra in PROJECT["optional-dependencies"].values() for text in extra]
    pins = [text.split("==") for text in extras if text.partition("==")[0] in allowed]
    assert pins
    assert [(name, pin) for name, pin in pins if pin not in allowed[name]] == []
