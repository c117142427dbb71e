"""A notebook in the hands of a learner who changes its cells and runs them again.

notebook = Notebook("02_double_matches")  # Runs every code cell, in this process.
notebook.change("deal(17)", "deal(18)")  # Edits the one cell with that text, and runs it.
notebook.run_all()
notebook.output("doubles.share")  # What the one cell with that text gave when it last ran.
"""

import ast
import io
import warnings
from contextlib import redirect_stdout
from functools import cache
from typing import NamedTuple

from IPython.core.formatters import DisplayFormatter
from ipywidgets import Widget

from dos_edu.i18n import language
from tools.notebook_catalogs import read_notebook
from tools.refresh_notebooks import NOTEBOOKS, WIDGET_VIEW

_FORMATTER = DisplayFormatter()


class Output(NamedTuple):
    printed: str
    displayed: list
    value: object

    def seen(self):
        """As a notebook would store it, where a drill always shows the same question."""
        bundles = (_FORMATTER.format(each)[0] for each in (*self.displayed, self.value))
        return self.printed, [bundle | {WIDGET_VIEW: None} for bundle in bundles]

    def close(self):
        for each in (*self.displayed, self.value):
            if isinstance(each, Widget):
                each.close()


@cache
def _compiled(source):
    body = ast.parse(source).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
    value = ast.fix_missing_locations(ast.Expression(last))
    return compile(ast.Module(body, []), "<cell>", "exec"), compile(value, "<cell>", "eval")


class Notebook:
    def __init__(self, name, lang="en"):
        cells = read_notebook(NOTEBOOKS / lang / f"{name}.ipynb").cells
        self.prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        self.shipped = [cell.source for cell in cells if cell.cell_type == "code"]
        self.cells, self.lang, self.names, self.outputs = list(self.shipped), lang, {}, {}
        self.run_all()

    def place(self, text):
        (place,) = (place for place, source in enumerate(self.shipped) if text in source)
        return place

    def output(self, text):
        return self.outputs[self.place(text)]

    def change(self, shipped, new):
        place = self.place(shipped)
        self.cells[place] = self.shipped[place].replace(shipped, new)
        return self.run(place)

    def run_all(self):
        for place in range(len(self.cells)):
            self.run(place)

    def run(self, place):
        if place in self.outputs:
            self.outputs[place].close()
        self.outputs[place] = self.try_out(self.cells[place])
        return self.outputs[place]

    def try_out(self, source):
        """Run code as a new cell. A warning is an error, since the learner would see it."""
        (body, last), displayed = _compiled(source), []
        self.names["display"] = lambda *shown: displayed.extend(shown)
        with (
            language(self.lang),
            redirect_stdout(io.StringIO()) as printed,
            warnings.catch_warnings(action="error", category=UserWarning),
        ):
            exec(body, self.names)
            value = eval(last, self.names)
        return Output(printed.getvalue(), displayed, value)


def reply(block, typed):
    """What a question says to an answer. The block itself stays unanswered."""
    return block.view.question.mark(str(typed))[1]
