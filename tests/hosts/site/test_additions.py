"""Which of a teacher's notebooks the bare worker can run."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from dos_edu.activities.catalog import TEMPLATE
from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.hosts.site.additions import why_jupyter

pytestmark = pytest.mark.slow  # Each notebook is first tried in a Python of its own.

ASK = "from dos_edu import lessons\nq = lessons.question('One?', 1)\n"
NOTE = "class Note:\n    def _repr_markdown_(self): return '*Hi*'\nNote()"


def reason(folder, cell):
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Ours"), cell]), folder / "ours.ipynb")
    return why_jupyter(folder / "ours.ipynb", "ours.ipynb")


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (new_code_cell("import ipywidgets"), "ipywidgets"),
        (new_code_cell("def later():\n    import ipywidgets"), "ipywidgets"),
        (new_code_cell("from IPython.display import HTML\nHTML('<b>7</b>')"), "IPython"),
        (new_code_cell("import pygments"), "pygments"),
        (new_code_cell("%time 1 + 1"), "%time"),
        (new_code_cell(ASK + "later = lambda: q.solved"), "q.solved"),
        (new_code_cell(NOTE), "Markdown"),
        (new_code_cell("import os\nos._exit(1)"), "stops Python"),
        (new_markdown_cell(r"$\cancelto{0}{x}$"), "MathJax"),
    ],
)
def test_what_the_worker_lacks_is_named_with_its_cell(tmp_path, cell, cause):
    assert "cell 2" in (why := reason(tmp_path, cell))
    assert cause in why


@pytest.mark.parametrize(
    "cell",
    [
        new_code_cell("import sympy, random\ndisplay(sympy.sqrt(2))"),
        new_code_cell("1 / 0"),
        new_code_cell(ASK + "q.solved"),
        new_code_cell("print('import ipywidgets')"),
        new_code_cell("import ipywidgets", metadata={"tags": ["notebook-only"]}),
        new_markdown_cell(r"It costs $5, or $$\binom{7}{2}$$"),
    ],
)
def test_anything_else_needs_no_jupyter(tmp_path, cell):
    assert reason(tmp_path, cell) is None


@pytest.mark.parametrize(
    "path",
    [SHIPPED / TEMPLATE, *sorted(SHIPPED.glob("en/[01]*.ipynb"))],
    ids=lambda path: path.stem,
)
def test_the_kits_notebooks_need_none_since_the_build_does_not_ask(path):
    assert why_jupyter(path, path.relative_to(SHIPPED).as_posix()) is None
