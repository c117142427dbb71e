"""A look at the teacher's folder: which notebooks it has, and whether they have changed."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from dos_edu.activities.catalog import LESSONS
from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import is_edited
from dos_edu.hosts.own_lessons import own_notebooks, read_notebook
from dos_edu.i18n import LANGUAGES

Stamp = tuple[int, int]  # When a file was written, and its size. Renaming changes neither.
Stamps = dict[str, Stamp]

_KIT_COPIES = [
    f"{lang}/{name}.ipynb" for lang in LANGUAGES for name, one in LESSONS.items() if not one.view
]


def notebooks_in(folder: Path) -> Stamps:
    """The teacher's own, and the copies of the kit's lessons, by their path in the folder."""
    return _stamps([*own_notebooks(folder), *(folder / name for name in _KIT_COPIES)], folder)


def is_the_teachers(folder: Path, page: str) -> bool:
    """A copy of a kit lesson is, once she has edited it."""
    return page not in _KIT_COPIES or is_edited(folder, page)


def files_beside(notebook: Path, text: str) -> Stamps:
    """The modules beside a notebook or one folder down, and the files that its `text` names."""
    files = (path for path in _entries(notebook.parent, 2) if path.suffix != ".ipynb")
    return _stamps([p for p in files if p.suffix == ".py" or p.name in text], notebook.parent)


def is_like(file: Path, page: Any) -> bool:
    """Whether a notebook has most of the cells of this page."""
    with suppress(DosError):
        written = {cell["source"] for cell in read_notebook(file)["cells"]}
        return 2 * sum(cell["source"] in written for cell in page["cells"]) > len(page["cells"])
    return False


def text_of(notebook: Any) -> str:
    """All that its page is made from. Running a notebook changes none of it."""
    cells = [
        [cell["cell_type"], cell["source"], cell.get("attachments")]
        + [cell["metadata"].get(name) for name in ("tags", "jupyter")]
        for cell in notebook["cells"]
        if cell["source"].strip()
    ]
    return json.dumps([notebook["metadata"].get("title"), cells], ensure_ascii=False)


def _entries(folder: Path, depth: int) -> Iterator[Path]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                yield Path(entry)
            elif depth > 1 and not entry.name.startswith((".", "__")):
                yield from _entries(Path(entry), depth - 1)


def _stamps(paths: list[Path], folder: Path) -> Stamps:
    stamps = {}
    for path in paths:
        with suppress(OSError, UnicodeError):  # A name that is not Unicode cannot be stored.
            name, status = path.relative_to(folder).as_posix().encode().decode(), path.stat()
            stamps[name] = status.st_mtime_ns, status.st_size
    return stamps
