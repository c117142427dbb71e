"""Running a page's code with no kernel. It needs no Jupyter, so a browser's worker can do it."""

import ast
import builtins
import io
import linecache
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from contextvars import Context
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple, NoReturn

from dos_edu.art.markup import Html
from dos_edu.blocks.block import Block, presenter
from dos_edu.errors import DosError
from dos_edu.hosts.parts.outputs import output_html, printed_html
from dos_edu.i18n import _, current_language, use_language
from dos_edu.learner.answers import Place
from dos_edu.time_limit import call_with_time_limit
from dos_edu.ui.desk import Desk, Host

# They draw through a kernel. matplotlib would open a window on the teacher's laptop instead.
_KERNEL_LIBRARIES = {"anywidget", "ipykernel", "ipywidgets", "matplotlib", "traitlets"}
_IPYTHON_SYNTAX = re.compile(r"^\s*(\w+\s*=\s*)?[%!?]|\?\s*$|\bawait\b")


class NeedsKernel(DosError):
    """The cell does something that only works in Jupyter. The message says what."""


class Placed(NamedTuple):
    """A block on a page, with the language in which it was made and a line that describes it.

    In a reading it has a `key`, which stays the same while other cells are edited.
    """

    block: Block
    lang: str
    text: str
    key: str = ""
    place: Place = Place()  # For the report.


class Ran(NamedTuple):
    """What a cell showed, in order, and the error that ended it."""

    outputs: tuple[Html | Placed, ...]
    error: DosError | None = None


class Runner:
    """Runs the cells of one notebook, which share their names. Each may take `seconds`."""

    def __init__(self, seconds: int | None = None) -> None:
        self._seconds, self._lang, self._count = seconds, "en", 0
        own: dict[str, object] = {"__import__": self._import, "display": self._display}
        own["get_ipython"] = partial(self.refuse, "get_ipython()")
        self._names: dict[str, Any] = {"__name__": "__main__", "__builtins__": vars(builtins) | own}
        self._outputs: list[Html | Placed] = []
        self._printed = io.StringIO()
        self._refusal: NeedsKernel | None = None

    def run(self, code: str) -> Ran:
        """In a context of its own, since a notebook chooses its language for the whole process."""
        return Context().run(self._run, code)

    def _run(self, code: str) -> Ran:
        self._outputs, self._refusal, error, outer = [], None, None, current_language()
        presenter.set(lambda block: StandIn(block, self.refuse))
        use_language(self._lang)
        try:
            if self._seconds:
                call_with_time_limit(self._execute, code, seconds=self._seconds)
            else:
                self._execute(code)
        except DosError as failure:
            error = failure
        except Exception as failure:
            error = DosError(f"{type(failure).__name__}: {failure}")
        finally:
            self._lang = current_language()
            use_language(outer)
        self._flush()
        return Ran(tuple(self._outputs), self._refusal or error)

    def _execute(self, code: str) -> None:
        """As in Jupyter, the value of the last line is shown, unless a semicolon follows it."""
        self._count += 1
        file = f"<cell {self._count} of {id(self):x}>"
        linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
        try:
            tree = ast.parse(code, file)
            compile(tree, file, "exec", dont_inherit=True)
        except SyntaxError as error:
            line = [*code.splitlines(), ""][(error.lineno or 1) - 1]
            if _IPYTHON_SYNTAX.search(line):
                self.refuse(line.strip())
            raise
        last = tree.body[-1] if tree.body else None
        is_shown = isinstance(last, ast.Expr) and not _has_semicolon(code, last)
        with redirect_stdout(self._printed):
            body = ast.Module(tree.body[:-1] if is_shown else tree.body, [])
            exec(compile(body, file, "exec", dont_inherit=True), self._names)
            if is_shown and isinstance(last, ast.Expr):
                value = compile(ast.Expression(last.value), file, "eval", dont_inherit=True)
                if (result := eval(value, self._names)) is not None:
                    self._display(result)

    def _display(self, *values: object, **options: object) -> None:
        if options:
            self.refuse(f"display({', '.join(options)}=…)")
        self._flush()
        for value in values:
            self._outputs.append(value.placed if type(value) is StandIn else output_html(value))

    def _flush(self) -> None:
        if text := self._printed.getvalue():
            self._outputs.append(printed_html(text))
            self._printed.seek(0)
            self._printed.truncate()

    def _import(self, name: str, *how: Any, **named: Any) -> ModuleType | SimpleNamespace:
        top = name.partition(".")[0]
        if top in _KERNEL_LIBRARIES:
            self.refuse(top)
        module = builtins.__import__(name, *how, **named)
        if top != "IPython":
            return module
        if module.__name__ != "IPython.display":
            self.refuse(top)
        redraws = {n: partial(self.refuse, n) for n in ("clear_output", "update_display")}
        return SimpleNamespace(**vars(module) | redraws | {"display": self._display})

    def refuse(self, what: str, *_arguments: object, **_options: object) -> NoReturn:
        """It is remembered, as the notebook's code or a block may catch the error."""
        self._refusal = NeedsKernel(_("It uses {what}, which needs Jupyter.").format(what=what))
        raise self._refusal


def _has_semicolon(code: str, last: ast.stmt) -> bool:
    line = code.splitlines()[(last.end_lineno or 1) - 1].encode()
    return line[last.end_col_offset :].lstrip().startswith(b";")


class StandIn:
    """What a notebook gets in place of a widget. A cell can read the values that it begins with.

    To change it, or to read it later from a function, takes one kernel for each learner.
    """

    block: Block
    placed: Placed
    _desk: Desk
    _refuse: Callable[[str], NoReturn]

    def __init__(self, block: Block, refuse: Callable[[str], NoReturn]) -> None:
        desk = Desk(block.make_view, lang=current_language(), host=Host(is_preview=True))
        placed = Placed(block, desk.lang, desk.describe())
        vars(self).update(block=block, placed=placed, _desk=desk, _refuse=refuse)

    def __getattr__(self, name: str) -> object:
        with suppress(KeyError):
            return self.block.properties[name](self._desk.view)
        is_in_cell = sys._getframe(1).f_code.co_name == "<module>"
        if name in self.block.traits and is_in_cell:
            return self.block.traits[name].get(self._desk.view)
        if name.startswith("_"):
            raise AttributeError(name)
        self._refuse(f".{name}")

    def __setattr__(self, name: str, value: object) -> None:
        self._refuse(f".{name} =")

    def __repr__(self) -> str:
        return self.placed.text
