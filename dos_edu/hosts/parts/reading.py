"""One reading of a notebook: the prose, outputs and blocks of its page, in order."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from dos_edu.art.markup import Html
from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.hosts.own_lessons import headings_of, read_notebook, title_of
from dos_edu.hosts.page_cells import page_of, source
from dos_edu.hosts.parts.folder import Folder
from dos_edu.hosts.parts.keys import Memory, give_keys, name_cells
from dos_edu.hosts.parts.markdown import markdown_html
from dos_edu.hosts.parts.running import NeedsKernel, Placed, Runner
from dos_edu.i18n import _
from dos_edu.learner.answers import Place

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
    seed: str = ""  # For `Runner.run`, so that it deals the same again.

    def refusal(self, lesson: str) -> DosError:
        start = self.source.strip().splitlines()[0][:60]
        text = _("{name} stops at cell {number}, which begins “{start}”.")
        lines = [text.format(name=lesson, number=self.number, start=start), str(self.error)]
        if isinstance(self.error, NeedsKernel):
            lines += [_("Use lessons.explore for sliders, or tag the cell notebook-only.")]
        return DosError("\n".join(lines))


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
    memory: Memory = Memory()  # noqa: RUF009 - It is a tuple.

    @property
    def lang(self) -> str:
        return str(self.page["lang"])

    def blocks(self) -> Iterator[tuple[Cell, Placed]]:
        return _blocks(self.cells)

    def checked(self) -> "Reading":
        """For a host that shows a lesson whole or not at all."""
        for cell in self.cells:
            if cell.error:
                raise cell.refusal(self.name)
        return self


def read_lesson(
    file: Path,
    name: str = "",
    notebook: Any = None,
    earlier: Memory | None = None,
    seconds: int | None = CELL_SECONDS,
    before: Callable[[Cell], object] | None = None,
) -> Reading:
    """Run the page's cells in the notebook's folder. A cell that fails has an `error`.

    The `name` is the notebook's path among the lessons. With the memory of an `earlier` reading,
    an edited cell deals what it dealt then. With `before`, which hears of each cell that is about
    to run, the first error ends the reading.
    """
    file, notebook, name = file.resolve(), notebook or read_notebook(file), name or file.name
    page, sections = page_of(notebook, name), [title_of(notebook, name)]
    earlier = earlier if earlier and earlier.lesson else Memory(name)
    numbers = dict(zip(map(id, notebook["cells"]), count(1)))
    names = name_cells([cell for cell in page["cells"] if cell["cell_type"] == "code"], earlier)
    seeds = (seed for _id, _code, seed in names)
    is_as_shipped = file.parent.parent == SHIPPED and not page["is_own"]
    runner, cells = Runner(seconds, None if is_as_shipped else Folder(file.parent)), []
    for written in page["cells"]:
        is_code = written["cell_type"] == "code"
        sections += [] if is_code else headings_of(written, level=2)[:1]
        cell = Cell(numbers[id(written)], source(written), is_code, len(sections) - 1, ())
        if is_code:
            if before:
                before(cell)
            outputs, error = runner.run(cell.source, seed := next(seeds))
            cells.append(cell._replace(outputs=outputs, error=error, seed=seed))
        else:
            cells.append(_with_prose(cell, file.parent, written.get("attachments")))
        if before and cells[-1].error:
            break
    blocks, homes = give_keys([(cell.seed, part) for cell, part in _blocks(cells)], earlier)
    keyed = (
        one._replace(place=Place(earlier.lesson, sections[0], number))
        for number, one in enumerate(blocks, 1)
    )
    for place, cell in enumerate(cells):
        parts = (next(keyed) if isinstance(part, Placed) else part for part in cell.outputs)
        cells[place] = cell._replace(outputs=tuple(parts))
    memory = Memory(earlier.lesson, names, homes)
    return Reading(name, sections[0], page, tuple(cells), tuple(sections), memory)


def _with_prose(cell: Cell, folder: Path, attachments: Any) -> Cell:
    try:
        return cell._replace(outputs=(markdown_html(cell.source, folder, attachments),))
    except Exception as error:  # Such as a pasted picture that is gone, or one that is a folder.
        return cell._replace(error=DosError(f"{type(error).__name__}: {error}"))


def _blocks(cells: Iterable[Cell]) -> Iterator[tuple[Cell, Placed]]:
    return ((cell, part) for cell in cells for part in cell.outputs if isinstance(part, Placed))
