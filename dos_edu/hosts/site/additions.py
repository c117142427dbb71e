"""A teacher's own notebooks on the site: where they go, and whether a browser can run them."""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from dos_edu.art.markup import Html
from dos_edu.errors import DosError
from dos_edu.hosts.cell_names import plain_python
from dos_edu.hosts.jupyter.folder import way_to_start
from dos_edu.hosts.own_lessons import own_notebooks, read_notebook
from dos_edu.hosts.page_cells import page_of, source
from dos_edu.hosts.parts.keys import Memory
from dos_edu.hosts.parts.reading import CELL_SECONDS, Cell, read_lesson
from dos_edu.hosts.parts.running import NeedsKernel
from dos_edu.hosts.parts.trial import Stalled, try_out
from dos_edu.hosts.site.python import IMPORTABLE, IN_THE_WORKER
from dos_edu.i18n import LANGUAGES

_TAKEN = ("index.ipynb", "page.ipynb", "start.ipynb", "third-party-notices.ipynb")
_UNDRAWN_FORMULA = re.compile(r'data-tex="[^"]*">(?!<math)')
_NOT_IN_A_BROWSER = {"curses", "dbm", "idlelib", "tkinter", "turtle", "venv", "winreg", "winsound"}


def page_address(notebook: str) -> str:
    """Where the site has the page of a notebook. The site's own pages keep their addresses."""
    taken = [f"{lang}/{page}.ipynb" for lang in LANGUAGES for page in ("rules", "my-card")]
    is_taken = notebook.lower() in [*taken, "not-here.ipynb"]
    return (notebook if is_taken else notebook.removesuffix(".ipynb")) + ".html"


def find_additions(given: Sequence[Path]) -> dict[str, Path]:
    """Each file by its path on the site, which is the one that it has in the working folder."""
    found: dict[str, Path] = {}
    for place in (path.resolve() for path in given):
        folder = place if place.is_dir() else place.parent
        root = (folder / (way_to_start(folder) or "")).resolve()
        paths = own_notebooks(root) if place.is_dir() else [place]
        if not (paths := [path for path in paths if path.is_relative_to(place)]):
            raise DosError(f"{place} holds no notebook of your own.")
        for path in paths:
            name = path.relative_to(root).as_posix()
            if name.lower() in _TAKEN or found.setdefault(name, path) != path:
                raise DosError(f"The site already has a page called {name}. Rename {path}.")
    return found


def read_addition(path: Path) -> Any:
    notebook = read_notebook(path)
    supplied = (sys.stdlib_module_names - _NOT_IN_A_BROWSER) | IMPORTABLE
    for cell in page_of(notebook, path.name)["cells"]:
        if cell["cell_type"] != "code":
            continue
        try:
            missing = sorted(set(_imports(source(cell))) - supplied)
        except SyntaxError as error:
            raise DosError(f"{path} has a cell that is not Python: {error.msg}.") from None
        if missing:
            raise DosError(
                f"{path} imports {', '.join(missing)}, which the site cannot supply. It has "
                "dos_edu, sympy, ipywidgets and the standard library. Do without the import, "
                "or tag its cell notebook-only."
            )
    return notebook


def why_jupyter(path: Path, name: str) -> str | None:
    """What keeps a lesson from the bare worker, if anything does. This runs its page's cells."""
    try:
        try_out(path.resolve(), name, read_notebook(path), Memory(), CELL_SECONDS)
    except Stalled as error:
        return " ".join(str(error).split())
    except DosError:
        pass  # On a page, a cell that fails costs only itself.
    blocks: set[str] = set()
    for cell in read_lesson(path, name).cells:
        if reason := _reason(cell) or (cell.is_code and _late_reading(cell.source, blocks)):
            return f"See cell {cell.number}: {reason}"
    return None


def _reason(cell: Cell) -> str | None:
    html = "".join(part for part in cell.outputs if isinstance(part, Html))
    if isinstance(cell.error, NeedsKernel):
        return str(cell.error)
    if _UNDRAWN_FORMULA.search(html):
        return "It has a formula that only MathJax can draw."
    if not cell.is_code:
        return None
    if lacking := set(_imports(cell.source)) - sys.stdlib_module_names - IN_THE_WORKER:
        return f"It imports {min(lacking)}."
    return "It shows Markdown." if 'class="page-prose"' in html else None


def _late_reading(code: str, blocks: set[str]) -> str | None:
    """A run misses a function that only a tap calls. `blocks` collects the names of blocks."""
    tree = ast.parse(plain_python(code))
    for line in tree.body:
        if isinstance(line, ast.Assign) and ast.unparse(line.value).startswith("lessons."):
            blocks.update(map(ast.unparse, line.targets))
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda))
    for node in (node for function in functions for node in ast.walk(function)):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in blocks:
            return f"A function reads {ast.unparse(node)}."
    return None


def _imports(code: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(plain_python(code))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or ".").partition(".")[0]
