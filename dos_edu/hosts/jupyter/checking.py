"""`dos-edu test`: a teacher's notebooks under strict nbval and as pages, judged in plain words."""

import io
import os
import re
import textwrap
import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import redirect_stdout
from difflib import ndiff
from pathlib import Path
from typing import Any

import pytest
from nbval import plugin as nbval

from dos_edu.activities.catalog import TEMPLATE
from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.check_ids import BlockWithId, Ids
from dos_edu.hosts.jupyter.check_page import cell_name, left_out, page_problems, raised
from dos_edu.hosts.jupyter.folder import locate, prepare_folder
from dos_edu.hosts.own_lessons import own_notebooks, read_notebook
from dos_edu.hosts.page_cells import CELL_SECONDS
from dos_edu.hosts.parts import reading
from dos_edu.hosts.parts.keys import Memory
from dos_edu.hosts.parts.trial import try_out

RUN_AND_SAVE = "In JupyterLab, choose Kernel > Restart Kernel and Run All Cells, and save."
_LINES_SHOWN = 8


def check_notebooks(given: Sequence[Path], folder: Path) -> None:
    """Print a verdict on each notebook, and raise if any fails. With none given, test them all."""
    paths = _notebooks(given, folder)
    print(f"Testing in {', '.join(map(str, _outermost_folders(paths)))}", flush=True)
    failed, ids = 0, Ids()
    # The template comes first, so that its copies hear of the ids that they share with it.
    for path in sorted(paths, key=lambda path: path.name != TEMPLATE):
        problems, notes = _check(path, ids)
        failed += bool(problems)
        print(f"{'FAILED' if problems else 'ok    '}  {path}", flush=True)
        for text in (*problems, *(f"Note: {note}" for note in notes)):
            print(textwrap.indent(text, "  "), end="\n\n", flush=True)
    if failed:
        raise DosError(f"{failed} of {len(paths)} notebooks failed.")
    print(f"{len(paths)} of {len(paths)} passed: each gives its saved outputs, and runs as a page.")


def _outermost_folders(paths: Sequence[Path]) -> list[Path]:
    folders = {path.parent for path in paths}
    return sorted(folder for folder in folders if folders.isdisjoint(folder.parents))


def _notebooks(given: Sequence[Path], folder: Path) -> list[Path]:
    if not given or not folder.expanduser().exists():
        folder = prepare_folder(folder).path
    if not given:
        return sorted({folder / TEMPLATE, *own_notebooks(folder)})
    found = []
    for path in (locate(path, folder) for path in given):
        if not (inside := own_notebooks(path) if path.is_dir() else [path]):
            raise DosError(f"{path} holds no notebook of your own.")
        found += inside
    return list(dict.fromkeys(found))


def _check(path: Path, ids: Ids) -> tuple[list[str], list[str]]:
    """What fails the notebook, and what its author should merely know."""
    try:
        notebook = read_notebook(path)
    except DosError as error:
        return [str(error)], []
    if not any(cell.get("outputs") for cell in notebook["cells"]):
        return [f"No output is saved in it, so there is nothing to compare.\n{RUN_AND_SAVE}"], []
    run = _compare_outputs(path)
    clashes, notes = ids.add(notebook, path, run.blocks)
    on_page = page_problems(notebook, path) if run.reached_the_end else ()
    problems = [*run.problems, *on_page]
    elsewhere = () if problems else _without_a_kernel(notebook, path)
    return [*problems, *clashes], [*left_out(notebook, path), *notes, *elsewhere]


def _without_a_kernel(notebook: Any, path: Path) -> Iterator[str]:
    try:
        try_out(path, path.name, notebook, Memory(), reading.CELL_SECONDS)
    except DosError as error:
        yield f"It runs in Jupyter, but not in a live class or on paper.\n{error}"


def _compare_outputs(path: Path) -> "_Run":
    run = _Run(path)
    # Neither the teacher's own pytest settings nor other plugins have a say.
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="")
    alone = ["-c", os.devnull, "--noconftest", "-p", "no:cacheprovider", "--capture=no"]
    strict = ["--nbval", "--nbval-current-env", f"--nbval-cell-timeout={CELL_SECONDS}"]
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        status = pytest.main([*alone, f"--rootdir={path.parent}", *strict], plugins=[nbval, run])
    if status == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    if status != pytest.ExitCode.OK and not run.problems:
        run.problems.append(f"The test could not run (pytest ended with {status!r}).")
    return run


class _Notebook(nbval.IPyNbFile):  # type: ignore[misc]
    """A notebook under nbval that sees only the outputs that JupyterLab saves.

    What an `Output` widget catches, as in `interact`, is not saved.
    """

    def setup(self) -> None:
        super().setup()
        self.sanitize_patterns[r" at 0x[0-9a-fA-F]+"] = ""
        self._catching: dict[str, str] = {}
        self.new_ids()

    def new_ids(self) -> list[tuple[str, str]]:
        """Ask the kernel, in a way that leaves no name and no output there."""
        module = "__import__('importlib').import_module('dos_edu.hosts.jupyter.block_ids')"
        reply = self.kernel.kc.execute(
            "", user_expressions={"ids": f"{module}.new_ids()"}, silent=True, reply=True, timeout=60
        )
        return list(reply["content"]["user_expressions"]["ids"]["data"]["application/json"])

    def get_kernel_message(self, timeout: float | None = None, stream: str = "iopub") -> Any:
        while True:
            message = super().get_kernel_message(timeout, stream)
            kind, content = message["msg_type"], message["content"]
            if kind == "comm_msg" and "msg_id" in (state := content["data"].get("state", {})):
                self._catching[content["comm_id"]] = state["msg_id"]
            is_caught = message["parent_header"].get("msg_id") in self._catching.values()
            if not (is_caught and kind in ("stream", "display_data")):
                return message


class _Run:
    """A pytest plugin that collects one notebook, and notes what goes wrong in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[str] = []
        self.blocks: list[BlockWithId] = []
        self.reached_the_end = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> bool:
        """By hand, since pytest reads brackets in a file's name as parameters."""
        try:
            cells = list(_Notebook.from_parent(session, path=self.path).collect())
        except Exception as error:  # nbformat has many ways to refuse a file.
            self.problems.append(f"Jupyter cannot read it ({str(error).partition(chr(10))[0]}).")
            cells = []
        session.items, session.testscollected = cells, len(cells)
        # nbval compares nothing for a cell that was not run, and calls that a pass.
        unrun = [
            c for c in cells if c.cell.source.strip() and c.cell.get("execution_count") is None
        ]
        self.problems += [
            f"{_name(item)}\nIt was not run before the notebook was saved.\n{RUN_AND_SAVE}"
            for item in unrun
            if not item.options["skip"]
        ]
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, Any]:
        report = yield
        if report.failed:
            errors = [out for out in item.test_outputs or () if out.output_type == "error"]
            if errors:
                item.session.shouldfail = "Later cells would fail for the same reason."
                why = raised(errors[0])
            elif "outputs differ" in str(call.excinfo.value):
                why = "\n".join(_difference(item.cell.outputs, item.test_outputs))
            else:
                why = str(call.excinfo.value)
            self.problems.append(f"{_name(item)}\n{why}")
        if call.when == "call" and not item.session.shouldfail and item.parent.kernel.is_alive():
            made = item.parent.new_ids()
            self.blocks += [BlockWithId(name, asks, item.cell_num) for name, asks in made]
            self.reached_the_end = item is item.session.items[-1]
        return report


def _name(item: Any) -> str:
    return cell_name(item.cell_num, item.cell.source)


def _difference(saved: list[Any], fresh: list[Any]) -> Iterator[str]:
    yield "Its output is not the one that is saved."
    changes = [line for line in ndiff(_lines(saved), _lines(fresh)) if line[0] in "-+"]
    for sign, label in (("-", "saved:"), ("+", "now:  ")):
        lines = [line[2:302] for line in changes if line[0] == sign] or ["(nothing)"]
        yield from (f"  {label} {line}" for line in lines[:_LINES_SHOWN] if changes)
    if not changes:
        yield "  The text is the same, but the picture or formula differs."
    yield f"If the new output is right, save it. {RUN_AND_SAVE}"
    yield "If it changes each time, give what is random a seed."


def _lines(outputs: list[Any]) -> list[str]:
    texts = (out.get("text") or out.get("data", {}).get("text/plain", "") for out in outputs)
    return [line for text in texts for line in re.sub(r"\x1b\[[\d;]*m", "", text).splitlines()]
