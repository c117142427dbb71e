"""Answer a notebook's coding exercises as a student would.

lesson = Lesson("en/05_counting.ipynb")  # Runs every code cell, in this process.
lesson.blocks  # The widget of each cell that gives an id.
lesson.exercises  # The ids given to `lessons.check`.
lesson.answer("counting.code_pairs", "def pairs(n): return binomial(n, 2)").solved
"""

import ast
import re

import nbformat

from dos_edu.i18n import current_language, use_language
from tools.refresh_notebooks import NOTEBOOKS


class Lesson:
    def __init__(self, path):
        notebook = nbformat.read(NOTEBOOKS / path, as_version=4)
        self.lang, self.exercises, self.blocks = notebook.metadata.dos_edu.lang, {}, {}
        self.names = {"display": print}  # A kernel has it without an import.
        for cell in notebook.cells:
            if cell.cell_type == "code":
                shown = self._run(cell.source, self.names)
                if named := re.search(r'\bid="(.*?)"', cell.source):
                    self.blocks[named[1]] = shown
                if "lessons.check(" in cell.source:
                    self.exercises[re.search(r'\bid="(.*?)"', cell.source)[1]] = cell.source

    def answer(self, exercise, code=""):
        """The check's widget, after `code` has been run. Nothing stays for the next answer."""
        return self._run(f"{code}\n{self.exercises[exercise]}", dict(self.names))

    def _run(self, source, names):
        before, (*body, last) = current_language(), ast.parse(source).body
        use_language(self.lang)
        try:
            if not isinstance(last, ast.Expr):
                return exec(source, names)
            exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
            return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
        finally:
            use_language(before)
