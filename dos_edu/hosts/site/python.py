"""Python for the browser: Pyodide, and the packages that the lessons need."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import distribution, version
from importlib.util import find_spec
from itertools import filterfalse
from pathlib import Path
from zipfile import ZipFile

from dos_edu.errors import DosError

PYODIDE, PYTHON = "314.0.8", "3.14"  # What the pinned jupyterlite-pyodide-kernel was made for.
KERNEL = {
    "asttokens": "3.0.2",
    "comm": "0.2.3",
    "executing": "2.3.0",
    "ipython": "9.19.1",
    "ipython-pygments-lexers": "1.2.0",
    "micropip": "0.11.1",
    "pure-eval": "0.2.4",
    "pygments": "2.21.1",
    "stack-data": "0.6.3",
    "traitlets": "5.16.1",
    "typing-extensions": "4.16.0",
}
AT_START = [*KERNEL, "ipykernel", "jedi", "piplite", "pyodide-kernel"]
# Fetched when they are first imported. A pure-Python package needs only its line here.
ON_DEMAND = {
    "chardet": "7.7.0",
    "et-xmlfile": "2.0.0",
    "latex2mathml": "3.81.1",
    "mpmath": "1.3.0",
    "openpyxl": "3.1.5",
    "prompt-toolkit": "3.0.53",
    "segno": "1.6.6",
    "sympy": "1.14.0",
    "wcwidth": "0.9.6",
}
# The widgets must be of the same version as their scripts, which come from this environment.
_WIDGETS = {"anywidget": version("anywidget"), "ipywidgets": version("ipywidgets")}
_PINS = KERNEL | ON_DEMAND | _WIDGETS | {"psygnal": "0.17.0"}
IN_THE_WORKER = {name.replace("-", "_") for name in ON_DEMAND} | {"dos_edu", "markupsafe"}
IMPORTABLE = {name.replace("-", "_") for name in _PINS} | {"IPython", *IN_THE_WORKER}
_DEPENDS = {"dos-edu": ["anywidget", "markupsafe"], "anywidget": ["ipywidgets", "psygnal"]}

_RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
_LOCK = "pyodide-lock.json"
_KIT = Path(__file__).resolve().parents[2]
_UNUSED = re.compile(
    r"/(tests|benchmarks|__pycache__|nbextension)/|\.data/|\.(po|pot|pyi)$"
    r"|^dos_edu/(notebooks/|school/live/|hosts/(outline|jupyter/files)/|hosts/site/(?!__init__|inside/))"
    r"|^dos_edu/(cli|hosts/jupyter/(check\w+|class_route|hub|rules_route|server|settings))\.py"
    r"|^dos_edu/(hosts/parts/(code_cells|markdown|reading|trial)|school/paper/(command|lesson))\.py"
    r"|^sympy/(categories|crypto|diffgeom|holonomic|liealgebras|parsing/(autolev|latex))/"
    r"|^sympy/physics/(\w*mechanics|control|hep|optics|quantum)/"
    r"|^pygments/lexers/(?!(__init__|_mapping|python|diff|special)\.py)"
)
_OFFLINE = "Check the internet connection, then run this command again."

Files = dict[str, bytes]


def fetch_pyodide(target: Path, scratch: Path) -> None:
    target.mkdir(parents=True)
    for name, content in npm_files(f"pyodide@{PYODIDE}", [*_RUNTIME, _LOCK], scratch).items():
        (target / name).write_bytes(content)


def npm_files(package: str, names: list[str], scratch: Path) -> Files:
    """Some files of a `package`, such as "pyodide@1.0.0"."""
    run("npm", "pack", package, cwd=scratch, failure=f"npm could not fetch {package}. {_OFFLINE}")
    files = {}
    with tarfile.open(scratch / f"{re.sub('[/@]', '-', package.lstrip('@'))}.tgz") as archive:
        for name in names:
            content = archive.extractfile(f"package/{name}")
            assert content is not None
            files[name] = content.read()
    return files


def fetch_wheels(scratch: Path) -> list[Path]:
    pins = (f"{name}=={pin}" for name, pin in _PINS.items())
    pure = ["--only-binary=:all:", "--platform=any", f"--python-version={PYTHON}"]
    download = ["-m", "pip", "download", "--no-deps", "--dest=wheels", *pure, *pins]
    run(sys.executable, *download, cwd=scratch, failure=f"pip could not fetch a wheel. {_OFFLINE}")
    return sorted((scratch / "wheels").glob("*.whl"))


def add_packages(target: Path, wheels: list[Path]) -> None:
    """Put `wheels` and the kit beside Pyodide, without what no lesson uses."""
    packages = dict(map(_read_wheel, wheels))
    packages["dos-edu"] = _kit() | _metadata("dos_edu", version("dos-edu"))
    packages["markupsafe"] = _markupsafe()
    # The kernel insists on a package of this name, but completes names well enough without it.
    packages["jedi"] = _metadata("jedi", "0")
    for name, files in packages.items():
        with ZipFile(target / archive_name(name), "w") as wheel:
            for file in sorted(filterfalse(_UNUSED.search, files)):
                wheel.writestr(file, files[file])
    failure = "Node.js could not run Pyodide. Install a newer version of Node.js."
    run("node", Path(__file__).with_name("precompile.mjs"), cwd=target, failure=failure)
    for module in target.glob("*.mjs"):
        module.rename(module.with_suffix(".js"))
    for name in ("runtime.js", "without-gc.js"):
        shutil.copyfile(Path(__file__).parent / "static" / name, target / name)
    lock = json.loads((target / _LOCK).read_bytes())
    lock["packages"] = {
        name: _lock_entry(name, target / archive_name(name))
        for name in sorted(packages.keys() - ON_DEMAND)
    }
    (target / _LOCK).write_text(json.dumps(lock))


def archive_name(name: str) -> str:
    """Not ".whl", which some web hosts refuse to serve."""
    return f"{name.replace('-', '_')}-{_PINS.get(name, '0')}.zip"


def _read_wheel(path: Path) -> tuple[str, Files]:
    with ZipFile(path) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist() if not name.endswith("/")}
    return path.name.partition("-")[0].replace("_", "-").lower(), files


def _kit() -> Files:
    paths = (path for path in _KIT.rglob("*") if path.is_file())
    return {path.relative_to(_KIT.parent).as_posix(): path.read_bytes() for path in paths}


def _markupsafe() -> Files:
    """It has no pure wheel, but runs without its C part. This is the installed copy's Python."""
    installed = distribution("markupsafe")
    wanted = (f for f in installed.files or () if f.suffix == ".py" or "LICENSE" in f.name)
    files = {file.as_posix(): file.read_binary() for file in wanted}
    return files | _metadata("markupsafe", installed.version)


def _metadata(name: str, release: str) -> Files:
    text = f"Metadata-Version: 2.1\nName: {name}\nVersion: {release}\n"
    return {f"{name}-{release}.dist-info/METADATA": text.encode()}


def _lock_entry(name: str, wheel: Path) -> dict[str, object]:
    return {
        "name": name,
        "version": wheel.stem.split("-")[1],
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "imports": [name.replace("-", "_")],
        "depends": _DEPENDS.get(name, []),
        "install_dir": "site",
        "package_type": "package",
    }


_EXTRA = 'Run `python3 run.py site OUT`, or `pip install ".[site]"` in the folder of the kit.'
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
