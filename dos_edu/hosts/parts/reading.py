"""One reading of a notebook: the prose, outputs and blocks of its page, in order."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from dos_edu.art.markup import Html
from dos_edu.errors import DosError
from dos_edu.hosts.own_lessons import headings_of, read_notebook, title_of
from dos_edu.hosts.page_cells import page_of, source
from dos_edu.hosts.parts.markdown import markdown_html
from dos_edu.hosts.parts.running import NeedsKernel, Placed, Runner
from dos_edu.i18n import _
from dos_edu.learner.answers import AUTO, Place
from dos_edu.ui.desk import fingerprint

CELL_SECONDS = 30


class Cell(NamedTuple):
    """One cell of a page. `number` counts all the notebook's cells from 1, as its author does.

    A new `section` begins at each cell with a heading of level two. Before the first, it is 0.
    """

    number: int
    source: str
    is_code: bool
    section: int
    outputs: tuple[Html | Placed, ...]
    error: DosError | None = None


@dataclass(frozen=True)
class Reading:
    """A notebook that has been run once. It holds no learner's work, so all learners share it.

    `page` is what `page_of` gives, and has the same cells. `sections` has their headings.
    """

    name: str
    title: str
    page: dict[str, Any]
    cells: tuple[Cell, ...]
    sections: tuple[str, ...]

    @property
    def lang(self) -> str:
        return str(self.page["lang"])

    @property
    def needs_kernel(self) -> bool:
        return any(isinstance(cell.error, NeedsKernel) for cell in self.cells)

    def blocks(self) -> Iterator[tuple[Cell, Placed]]:
        return ((c, part) for c in self.cells for part in c.outputs if isinstance(part, Placed))

    def checked(self) -> "Reading":
        """For a host that shows a lesson whole or not at all."""
        for cell in self.cells:
            if cell.error:
                start = cell.source.strip().splitlines()[0][:60]
                text = _("{name} stops at cell {number}, which begins “{start}”.")
                lines = [text.format(name=self.name, number=cell.number, start=start), cell.error]
                if isinstance(cell.error, NeedsKernel):
                    lines += [_("Use lessons.explore for sliders, or tag the cell notebook-only.")]
                raise DosError("\n".join(map(str, lines)))
        return self


def read_lesson(file: Path, name: str = "") -> Reading:
    """Run the page's cells in the notebook's folder. A cell that fails has an `error`.

    The `name` is the notebook's path among the lessons.
    """
    file, notebook, name = file.resolve(), read_notebook(file), name or file.name
    page, runner = page_of(notebook, name), Runner(CELL_SECONDS)
    numbers = dict(zip(map(id, notebook["cells"]), count(1)))
    cells, sections = [], [title_of(notebook, name)]
    keys: Counter[str] = Counter()
    with _working_in(file.parent):
        for cell in page["cells"]:
            number, text = numbers[id(cell)], source(cell)
            if cell["cell_type"] == "code":
                outputs, error = runner.run(text)
                keyed = tuple(_keyed(part, name, sections[0], keys) for part in outputs)
                cells.append(Cell(number, text, True, len(sections) - 1, keyed, error))
            else:
                sections += headings_of(cell, level=2)[:1]
                html = markdown_html(text, file.parent, cell.get("attachments"))
                cells.append(Cell(number, text, False, len(sections) - 1, (html,)))
    return Reading(name, sections[0], page, tuple(cells), tuple(sections))


def _keyed(part: Html | Placed, lesson: str, title: str, taken: Counter[str]) -> Html | Placed:
    """A block that could have an id, but has none, gets one from its lesson and its words."""
    if not isinstance(part, Placed):
        return part
    own = vars(part.block)
    key = own.get("id") or f"{AUTO}{fingerprint(lesson)}.{fingerprint(part.text)}"
    taken[key] += 1
    key += f"-{taken[key]}" if taken[key] > 1 else ""
    if "id" in own:
        own["id"] = own["id"] or key
    return part._replace(key=key, place=Place(lesson, title, taken.total()))


@contextmanager
def _working_in(folder: Path) -> Iterator[None]:
    """As in Jupyter, cells find the files and modules beside their notebook."""
    sys.path.insert(0, str(folder))
    try:
        with chdir(folder):
            yield
    finally:
        sys.path.remove(str(folder))
