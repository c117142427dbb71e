"""Binder's image, built as repo2docker builds it but without Docker, and served on loopback.

repo2docker installs its own lock file and then updates that from binder/environment.yml, which
keeps every old package that still fits. A fresh solve would hide a version that we fail to ask for.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml

from tests.browser import harness

ROOT = Path(__file__).resolve().parents[2]
REPO2DOCKER = "jupyter-repo2docker==2026.4.0"
LEFT_OUT = {"alembic", "jupyter-offlinenotebook"}  # Unused here, and not on every mirror.


@dataclass
class Image:
    home: Path  # Also the clone of the repository.
    prefix: Path  # The conda environment.

    @property
    def env(self) -> dict[str, str]:
        return {
            "HOME": str(self.home),
            "JUPYTER_CONFIG_DIR": str(self.home / ".jupyter"),
            "PATH": f"{self.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": "",
        }


def build_image(folder: Path) -> Image:
    image = Image(folder / "home", folder / "env")
    _copy_repository(image.home)
    environment = image.home / "binder/environment.yml"
    python = yaml.safe_load(environment.read_bytes())["dependencies"][0].removeprefix("python=")
    base = _locked_versions(python, folder / "repo2docker")

    where = ["--yes", "--prefix", image.prefix]
    _run("micromamba", "create", *where, "--override-channels", "--channel=conda-forge", *base)
    (image.prefix / "conda-meta/history").write_text("")  # A lock file leaves no requests behind.
    _run("micromamba", "env", "update", *where, "--file", environment, cwd=image.home)
    _run("bash", "binder/postBuild", cwd=image.home, **image.env)
    return image


@contextmanager
def running_image(image: Image, base_url: str) -> Iterator[harness.Server]:
    command = [image.prefix / "bin/jupyter-lab", "--no-browser", "--allow-root"]
    command += [f"--ip={harness.LOOPBACK}", f"--port={harness.free_port()}"]
    command += [f"--ServerApp.base_url={base_url}"]
    lessons = image.home / "dos-edu-lessons"
    with harness.running_jupyter(command, image.home, lessons, image.env) as server:
        yield server


def _copy_repository(clone: Path) -> None:
    """Like a clone, but with the changes that are not committed yet."""
    names = _run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)


def _locked_versions(python: str, folder: Path) -> list[str]:
    """The lock's Python packages, as name=version. The solver picks builds and C libraries."""
    _run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder, REPO2DOCKER)
    lock = folder / f"repo2docker/buildpacks/conda/environment.py-{python}-linux-64.lock"
    files = [line.rpartition("/")[2] for line in lock.read_text().splitlines() if "://" in line]
    packages = [file.rsplit("-", 2) for file in files]
    pins = {name: f"{name}={version}" for name, version, build in packages if build[:2] == "py"}
    return [f"python={python}", *(pin for name, pin in pins.items() if name not in LEFT_OUT)]


def _run(*command: str | Path, cwd: Path | None = None, **env: str) -> str:
    env = {**os.environ, "PYTHONPATH": "", **env}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command[0]} {command[1]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
