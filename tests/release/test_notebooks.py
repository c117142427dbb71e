"""A teacher's kept copy of a released notebook still runs, and its page gives no answer away."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from dos_edu.hosts.page_cells import page_of
from tests.release.pins import HERE

KEPT = sorted(HERE.glob("*/notebooks/*.ipynb.json"))
TODAY = HERE.parents[1] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
HOLDS_AN_ANSWER = re.compile(r"lessons\.(question|choose|drill|check)\(")
TASK_ID = re.compile(r'(?:\bid=|lessons\.task\(|lessons\.predict\()"(.+?)"')

each_notebook = pytest.mark.parametrize("path", KEPT, ids=lambda p: f"{p.parts[-3]}-{p.stem}")


def texts(cell):
    return [output.get("text") or output.data["text/plain"] for output in cell.outputs]


@pytest.mark.slow
@each_notebook
def test_a_kept_copy_runs_and_gives_the_results_that_it_stores(path):
    then, now = (nbformat.read(path, 4) for _copy in range(2))
    NotebookClient(now, store_widget_state=False, coalesce_streams=True).execute()
    for old, new in zip(then.cells, now.cells, strict=True):
        if not old.get("execution_count"):
            assert [o.text for o in new.get("outputs", ()) if o.get("name") == "stderr"] == []
        elif any(WIDGET_VIEW in output.get("data", {}) for output in new.outputs):
            assert len(new.outputs) == len(old.outputs)  # A widget may be worded anew.
        else:
            assert texts(new) == texts(old)


@pytest.mark.parametrize("folder", ["en/", "en/My "], ids=["in place", "renamed"])
@pytest.mark.parametrize("is_unfolded", [False, True], ids=["folded", "unfolded"])
@each_notebook
def test_the_page_of_a_kept_copy_hides_the_code_that_holds_an_answer(path, is_unfolded, folder):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells if is_unfolded else ():
        cell.metadata.pop("jupyter", None)  # As JupyterLab saves a cell that someone has opened.
    page = page_of(notebook, folder + path.stem)
    shown = [page["cells"][place].source for place in page["shows_code"]]
    assert page["cells"]
    assert [source for source in shown if HOLDS_AN_ANSWER.search(source)] == []


def task_ids(path):
    cells = nbformat.read(path, 4).cells
    return {name for c in cells if c.cell_type == "code" for name in TASK_ID.findall(c.source)}


def test_the_lessons_keep_their_task_ids():
    then = set().union(*(task_ids(path) for path in KEPT if path.name[0].isdigit()))
    assert {"bonds.eight", "counting.pairs"} <= then
    assert then - set().union(*map(task_ids, TODAY.glob("en/*.ipynb"))) == set()
