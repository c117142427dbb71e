"""A page runs no `notebook-only` cell, so nbval cannot tell whether the others need one."""

import nbformat
import pytest

from dos_edu.activities.catalog import LESSONS
from dos_edu.hosts.page_cells import page_of
from dos_edu.i18n import language
from tools.refresh_notebooks import NOTEBOOKS


@pytest.mark.parametrize("name", [name for name, lesson in LESSONS.items() if not lesson.view])
def test_the_cells_of_a_page_run_without_the_others(name):
    path = NOTEBOOKS / f"en/{name}.ipynb"
    names = {"display": lambda *shown: None}
    with language("en"):
        for cell in page_of(nbformat.read(path, as_version=4), path.name)["cells"]:
            if cell.cell_type == "code":
                exec(cell.source, names)
