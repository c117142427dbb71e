"""The views that a host shows without a notebook are those that the notebooks' pages show."""

import json
import subprocess
import sys

import pytest

from dos_edu.activities.catalog import LESSONS
from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.hosts.page_cells import page_of, source
from dos_edu.ui.desk import Desk


@pytest.mark.parametrize("name", [name for name in LESSONS if LESSONS[name].view])
def test_a_view_is_all_that_its_notebook_shows_as_a_page(name):
    notebook = json.loads((SHIPPED / "en" / f"{name}.ipynb").read_bytes())
    (cell,) = page_of(notebook, name)["cells"]
    *setup, last = source(cell).splitlines()
    exec("\n".join(setup), names := {})
    widget = eval(last, names)
    widget.close()
    assert Desk(LESSONS[name].view_class()).preview() == widget.desk.preview()


def loaded_by(code):
    program = f"{code}\nimport sys; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", program], text=True).split()


def test_a_page_loads_only_its_own_view():
    code = "from dos_edu.activities.catalog import LESSONS; LESSONS['04_play'].view_class()"
    modules = {lesson.view.partition(":")[0] for lesson in LESSONS.values()}
    assert modules & set(loaded_by(code)) == {"dos_edu.activities.play.page"}


def test_a_notebook_loads_nothing_of_the_school():
    code = "from dos_edu import lessons as l; l.start(), l.header('en'), l.puzzle('R7', 'B7')"
    assert [name for name in loaded_by(code) if name.startswith("dos_edu.school")] == []
