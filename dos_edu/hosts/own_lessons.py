"""The notebooks that a teacher has added to the working folder."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from dos_edu.activities.start import TEMPLATE
from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import SHIPPED, text_digest
from dos_edu.hosts.page_cells import source
from dos_edu.i18n import _
from dos_edu.ui.desk import OwnLesson

_FENCED = re.compile(r"^(```|~~~).*?^\1", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t]+(\S.*)|^(\S.*)\n=+[ \t]*$", re.MULTILINE)
_MARKUP = re.compile(r"</?[a-z][^<>]*>|[*`$]|\s#+\s*$")


def own_notebooks(folder: Path) -> list[Path]:
    """All but hidden files and the kit's lessons. The template counts once it is edited."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not _is_skipped(Path(parent, name))]
        found += [Path(parent, n) for n in files if n.endswith(".ipynb") and n[0] != "."]
    return sorted(path for path in found if _is_own(path, path.relative_to(folder)))


def _is_skipped(folder: Path) -> bool:
    """Checkpoints, and what holds notebooks that nobody wrote there: a site, an environment."""
    marks = ("dos-edu-site.json", "pyvenv.cfg")
    return folder.name.startswith((".", "__")) or any(os.path.lexists(folder / m) for m in marks)


def _is_own(path: Path, relative: Path) -> bool:
    if relative == Path(TEMPLATE):
        return text_digest(path) != text_digest(SHIPPED / TEMPLATE)
    return not (SHIPPED / relative).exists()


def read_notebook(path: Path) -> Any:
    """The notebook as plain data, with the parts that a page and a test rely on."""
    try:
        notebook = json.loads(path.read_bytes())
        for part in (notebook, *notebook["cells"]):
            part["metadata"] = dict(part.get("metadata") or {})
        for cell in notebook["cells"]:
            cell["cell_type"], cell["source"] = str(cell["cell_type"]), source(cell)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        text = _("{name} cannot be read as a notebook ({reason}).")
        reason = getattr(error, "strerror", None) or f"{type(error).__name__}: {error}"
        raise DosError(text.format(name=path.name, reason=reason)) from None
    return notebook


def title_of(notebook: Any, path: str) -> str:
    """From the metadata, or else the first heading, or else the name of the file."""
    titles = [notebook["metadata"].get("title")]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            headings = _HEADING.findall(_FENCED.sub("", source(cell)))
            titles += [_MARKUP.sub("", "".join(heading)) for heading in headings]
    return next((t.strip() for t in titles if isinstance(t, str) and t.strip()), Path(path).stem)


def own_lessons(folder: Path) -> list[OwnLesson]:
    lessons = []
    for path in own_notebooks(folder):
        # A name that is not Unicode could not be sent to a browser.
        name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
        lesson = OwnLesson(name, Path(name).stem, is_readable=False)
        with suppress(DosError):
            title = title_of(read_notebook(path), name)
            lesson = OwnLesson(name, title.encode(errors="replace").decode())
        lessons.append(lesson)
    return lessons
