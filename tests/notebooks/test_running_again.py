"""A cell that is run again gives the same, at once or after any later cell."""

import pytest

from tests.notebooks.curious import Notebook
from tools.refresh_notebooks import NOTEBOOKS

LESSONS = [path.stem for path in sorted(NOTEBOOKS.glob("en/[0-9]*.ipynb"))]


@pytest.mark.parametrize("name", LESSONS)
def test_a_cell_gives_the_same_each_time(name):
    notebook = Notebook(name)
    first = {place: output.seen() for place, output in notebook.outputs.items()}
    twice_each = [place for place in first for _time in range(2)]
    for place in (*reversed(first), *twice_each):
        assert notebook.run(place).seen() == first[place], notebook.cells[place]
