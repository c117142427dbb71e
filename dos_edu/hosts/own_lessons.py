"""The notebooks that a teacher has added to the working folder."""

import json
import os
import re
from contextlib import suppress
from html import unescape
from pathlib import Path
from typing import Any

from dos_edu.activities.catalog import LESSONS, TEMPLATE
from dos_edu.art.prose import in_one_line
from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import SHIPPED, is_edited
from dos_edu.hosts.page_cells import is_notebook_only, source
from dos_edu.i18n import LANGUAGES, _, language
from dos_edu.ui.desk import OwnLesson

_UNSEEN = re.compile(r"^(```|~~~).*?^\1|<!--.*?-->", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^ {0,3}(#{1,6})[ \t]+(\S.*)|^(\S.*)\n=+[ \t]*$", re.MULTILINE)
# Unlike a Markdown parser, this sees no emphasis in 2*3*4 and no formula in "$5 or $10".
_MARKUP = re.compile(
    r"""\\(?P<literal>[^\w\s]|_)
    | `+(?P<code>.+?)`+
    | (?P<formula>\$[^\s$](?:[^$]*[^\s$])?\$(?!\d))
    | (?<![\w*)])(?P<mark>\*{1,3}|_{1,3}|~~)(?P<stressed>[^\s*].*?)(?<![\s\\])(?P=mark)(?![\w*(])
    | \[(?P<label>[^]]*)]\([^)]*\)
    | !\[[^]]*]\([^)]*\) | </?[a-z][^<>]*> | \s\#+\s*$""",
    re.VERBOSE | re.ASCII,
)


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
        return is_edited(path.parent, TEMPLATE)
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
    """From the metadata, or else the page's first heading, or else the name of the file."""
    prose = (cell for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    headings = [text for cell in prose if not is_notebook_only(cell) for text in headings_of(cell)]
    given = notebook["metadata"].get("title")
    titles = [t.strip() for t in (given, *headings) if isinstance(t, str) and t.strip()]
    if is_copy_of_a_lesson(notebook, path):
        titles = [title for title in titles[1:2] if title != given]
    return titles[0] if titles else Path(path).stem


def headings_of(cell: Any, level: int | None = None) -> list[str]:
    """Those of a Markdown cell, as plain text."""
    return [
        _plain(hashed or underlined)
        for marks, hashed, underlined in _HEADING.findall(_UNSEEN.sub("", source(cell)))
        if level in (None, len(marks) or 1)
    ]


def is_copy_of_a_lesson(notebook: Any, path: str) -> bool:
    """Whether it has the metadata of a kit lesson, as after Save As, but not its place."""
    file, metadata = Path(path), notebook["metadata"]
    places = (SHIPPED / file.name, SHIPPED / file.parent.name / file.name)
    if "dos_edu" not in metadata or any(map(os.path.isfile, places)):
        return False
    titles = []
    for lang in LANGUAGES:
        with language(lang):
            titles += [_(lesson.title) for lesson in LESSONS.values()]
    return metadata.get("title") in titles


def _plain(heading: str) -> str:
    text = _MARKUP.sub(lambda m: m["literal"] or m["code"] or _inside(m), heading)
    return unescape(text)


def _inside(markup: re.Match[str]) -> str:
    if formula := markup["formula"]:
        with suppress(DosError):
            return in_one_line(formula)
    return formula or _plain(markup["stressed"] or markup["label"] or "")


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
