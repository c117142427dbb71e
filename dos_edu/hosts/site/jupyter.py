"""JupyterLite's notebook app, with the lessons as its files."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path

from dos_edu.errors import DosError
from dos_edu.hosts.site.python import AT_START, run

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = ["@jupyter-widgets/jupyterlab-manager", _KERNEL, "anywidget"]
_SETTINGS = {
    "exposeAppInBrowser": True,
    # Its service worker would displace the site's own, and it unregisters all on the origin.
    "disabledExtensions": ["@jupyterlite/application-extension:service-worker-manager"],
    "litePluginSettings": {
        f"{_KERNEL}:kernel": {
            "pyodideUrl": "./python/runtime.js",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": AT_START},
        }
    },
    "settingsOverrides": {
        "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
        "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
        "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
        # These lead to a file browser or to other sites, or change settings that do not last.
        "@jupyterlab/mainmenu-extension:plugin": {
            "menus": [
                {"id": f"jp-mainmenu-{name}", "disabled": True}
                for name in ("file", "view", "settings", "help")
            ]
        },
    },
}
# Every browser that can run Pyodide takes the WOFF fonts instead.
_UNUSED = ["build/fa-*.svg", "build/fa-*.eot", "build/fa-*.ttf", "service-worker.js", "rspack.*"]


def build_app(target: Path, notebooks: dict[str, Any], scratch: Path) -> None:
    source = scratch / "lite"
    # A lesson page runs its cells itself, and needs only a notebook's kernel and renderers.
    kernel = {"name": "python", "display_name": "Python", "language": "python"}
    blank = {"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    for name, notebook in {**notebooks, "page.ipynb": blank}.items():
        (path := source / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        metadata = {
            **notebook["metadata"],
            "kernelspec": kernel,
            "language_info": {"name": "python"},
        }
        path.write_text(json.dumps({**notebook, "metadata": metadata}))
    (source / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": _SETTINGS}))
    options = {
        "apps": ["notebooks"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,
        "federated_extensions": [str(_installed(name)) for name in _EXTENSIONS],
        "output_dir": str(target),
        "source_date_epoch": 1_000_000_000,  # So that the same lessons make the same build.
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    build = ["-m", "jupyterlite_core", "build"]
    run(sys.executable, *build, cwd=source, failure="JupyterLite could not build the site.")
    for pattern in _UNUSED:
        for path in target.glob(pattern):
            path.unlink()
    shutil.rmtree(target / "notebooks/build", ignore_errors=True)


def kernel_wheels() -> list[Path]:
    wheels = (_installed(_KERNEL) / "static/pypi").glob("*.whl")
    return [wheel for wheel in wheels if not wheel.name.startswith("widgetsnbextension")]


def _installed(extension: str) -> Path:
    for folder in jupyter_path("labextensions"):
        if (path := Path(folder, extension)).is_dir():
            return path
    raise DosError(f"The Jupyter extension {extension} is missing. Install the kit again.")
