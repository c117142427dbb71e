"""The licenses of all that a site redistributes. Most are read from what the build put there."""

import json
import re
from collections.abc import Iterator
from email.parser import BytesHeaderParser
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from dos_edu.art.markup import Html, join, tag
from dos_edu.hosts.site.font import MATH_FONT_LICENSE
from dos_edu.hosts.site.python import PYODIDE, PYTHON

TITLE = "Licenses"
_KEPT = Path(__file__).parent / "licenses"  # For what comes without its license.
_LICENSE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_RUNTIME = {
    f"Pyodide {PYODIDE}": "pyodide",
    f"CPython {PYTHON}": "cpython",
    "Software incorporated in CPython": "cpython-incorporated",
    "Emscripten, musl, mimalloc and HACL*": "emscripten",
    "bzip2": "bzip2",
    "Zstandard": "zstd",
}
# Project Jupyter's scripts name their license without its text. These packages have it.
_TEXT_FROM = {
    "@jupyter": "jupyterlab",
    "@jupyter-notebook": "jupyterlab",
    "@jupyter-widgets": "ipywidgets",
    "@jupyterlab": "jupyterlab",
    "@jupyterlite": "jupyterlite-core",
    "@lumino": "jupyterlab",
}


class License(NamedTuple):
    """A piece of software's name, with the text of its license."""

    name: str
    text: str


def notices(app: Path) -> Html:
    """The page's content. It is in English, as the licenses are."""
    kit = [_installed("dos-edu")]
    runtime = [License(name, _kept(file)) for name, file in _RUNTIME.items()]
    scripts = [_installed("jupyterlite-core"), *sorted(set(_scripts(app)))]
    font = License("Noto Sans Math", (app / MATH_FONT_LICENSE).read_text("utf-8"))
    source = tag("a", "its repository", href=f"https://github.com/pyodide/pyodide/tree/{PYODIDE}")
    return join(
        tag("h1", TITLE),
        tag("p", "This site is made of free software. Tap a name to read its license."),
        _section("The lessons", kit),
        _section("Python in the browser", runtime),
        tag(
            "p",
            "Python files are compiled to bytecode here, and unused ones are left out. ",
            "The source of Pyodide, under the Mozilla Public License 2.0, is in ",
            source,
            ". That of each package is on PyPI.",
        ),
        _section("The font for formulas", [font]),
        _section("Python packages", list(_packages(app))),
        _section("The notebook interface", scripts),
    )


def _section(title: str, listed: list[License]) -> Html:
    entries = (tag("details", tag("summary", name), tag("pre", text)) for name, text in listed)
    return join(tag("h2", title), entries)


def _kept(name: str) -> str:
    return (_KEPT / f"{name}.txt").read_text("utf-8")


def _installed(name: str) -> License:
    package = distribution(name)
    return License(f"{name} {package.version}", package.read_text("licenses/LICENSE") or "")


def _packages(app: Path) -> Iterator[License]:
    for path in sorted(app.glob("python/*-*.zip")):
        with ZipFile(path) as archive:
            names = archive.namelist()
            if len(names) == 1 or path.name.startswith("dos_edu-"):  # A stand-in, or the kit.
                continue
            metadata = next(name for name in names if name.endswith(".dist-info/METADATA"))
            about = BytesHeaderParser().parsebytes(archive.read(metadata))
            files = (n for n in names if _LICENSE.search(n) and not n.endswith(".pyc"))
            text = "\n\n".join(archive.read(file).decode(errors="replace") for file in files)
        if not text and (_KEPT / f"{about['Name']}.txt").exists():
            text = _kept(about["Name"])
        named = _named_only(about["License-Expression"] or about["License"])
        yield License(f"{about['Name']} {about['Version']}", text or named)


def _scripts(app: Path) -> Iterator[License]:
    for path in app.rglob("third-party-licenses.json"):
        for package in json.loads(path.read_bytes())["packages"]:
            sibling = _TEXT_FROM.get(package["name"].partition("/")[0])
            text = package["extractedText"] or (
                _installed(sibling).text if sibling else _named_only(package["licenseId"])
            )
            yield License(f"{package['name']} {package['versionInfo']}", text)


def _named_only(license_name: str | None) -> str:
    return f"License: {license_name or 'not stated'}. The package comes without its text."
