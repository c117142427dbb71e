"""The wheel and the conda environments deliver the same kit as the checkout."""

import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[3]
ENVIRONMENTS = [ROOT / "environment.yml", ROOT / "binder/environment.yml"]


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
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    python, *packages, pip, _kit = yaml.safe_load(ENVIRONMENTS[0].read_bytes())["dependencies"]
    assert (packages, pip) == (project["dependencies"], "pip")
    chosen = python.removeprefix("python=").split(".")
    oldest = project["requires-python"].removeprefix(">=").split(".")
    assert list(map(int, chosen)) >= list(map(int, oldest))
