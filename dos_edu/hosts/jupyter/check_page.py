"""The part of `dos-edu test` that runs a notebook as pupils get it: as a page."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, NbvalKernelspecManager

from dos_edu.hosts.cell_names import names_in
from dos_edu.hosts.page_cells import CELL_SECONDS, is_notebook_only, page_of


def page_problems(notebook: Any, path: Path) -> Iterator[str]:
    """Run the page's cells alone, in a new kernel, and tell of the first that fails."""
    cells = _code_cells(notebook)
    on_page = _on_page(notebook, path)
    sources = (cells[place]["source"] for place in on_page)
    copies = list(map(new_code_cell, sources))
    kernel = AsyncKernelManager(
        kernel_name=CURRENT_ENV_KERNEL_NAME, kernel_spec_manager=NbvalKernelspecManager()
    )
    client = NotebookClient(
        new_notebook(cells=copies),  # type: ignore[no-untyped-call]
        km=kernel,
        allow_errors=True,
        timeout=CELL_SECONDS,
        interrupt_on_timeout=True,
    )
    try:
        client.execute(cwd=str(path.parent), stderr=subprocess.DEVNULL, cleanup_kc=True)
    except DeadKernelError:
        yield "On the page, Python stops altogether before the last cell."
    for place, copy in zip(on_page, copies, strict=True):
        for error in (output for output in copy.outputs if output.output_type == "error"):
            name = cell_name(place, copy.source)
            cause = _likely_cause(error, cells, on_page)
            yield f"{name}\nIt fails on the pupils' page. {raised(error)}\n{cause}"
            return  # Later cells may fail for the same reason.


def left_out(notebook: Any, path: Path) -> Iterator[str]:
    """A note on each cell that the page takes for a learner's scratch work."""
    on_page = _on_page(notebook, path)
    for place, cell in enumerate(_code_cells(notebook)):
        if place not in on_page and cell["source"].strip() and not is_notebook_only(cell):
            yield (
                f"{cell_name(place, cell['source'])}\nIt was added to a lesson of the kit, and the "
                "page leaves it out.\nIf pupils should get it, tag it hide-code or show-code."
            )


def cell_name(place: int, code: str) -> str:
    first_line = code.strip().partition("\n")[0]
    return f"Code cell {place + 1}, which begins: {first_line[:70]}"


def raised(error: Any) -> str:
    if error.ename == "KeyboardInterrupt":
        return f"It was still running after {CELL_SECONDS} seconds."
    return f"It stops with {error.ename}: {error.evalue}"


def _code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def _on_page(notebook: Any, path: Path) -> list[int]:
    page = page_of(notebook, path.as_posix())["cells"]
    cells = enumerate(_code_cells(notebook))
    return [place for place, cell in cells if any(cell is other for other in page)]


def _likely_cause(error: Any, cells: list[Any], on_page: list[int]) -> str:
    for place, cell in enumerate(cells):
        if error.ename != "NameError" or place in on_page:
            continue
        why = "is tagged notebook-only" if is_notebook_only(cell) else "the page leaves out"
        for name in names_in(cell["source"]).defines:
            if f"'{name}'" in error.evalue:
                return (
                    f"{name} comes from code cell {place + 1}, which {why}.\n"
                    f"Define or import {name} in a cell that the page runs."
                )
    return "The page runs no cell that is tagged notebook-only. Does this cell rely on one?"
