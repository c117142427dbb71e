"""The views that a host shows without a notebook are those that the notebooks' pages show."""

import json

import pytest

from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.hosts.page_cells import page_of, source
from dos_edu.hosts.views import VIEWS, view_of
from dos_edu.ui.desk import Desk


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_is_all_that_its_notebook_shows_as_a_page(name):
    notebook = json.loads((SHIPPED / "en" / f"{name}.ipynb").read_bytes())
    (cell,) = page_of(notebook, name)["cells"]
    *setup, last = source(cell).splitlines()
    exec("\n".join(setup), names := {})
    widget = eval(last, names)
    widget.close()
    assert Desk(view_of(name)).preview() == widget.desk.preview()
