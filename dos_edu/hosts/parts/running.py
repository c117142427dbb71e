"""Running a page's code with no kernel. It needs no Jupyter, so a browser's worker can do it."""

import ast
import builtins
import io
import linecache
import random
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from contextvars import Context
from functools import partial
from importlib import import_module
from inspect import ismodule
from pathlib import Path
from textwrap import dedent
from types import SimpleNamespace
from typing import Any, NamedTuple, NoReturn

from dos_edu.art.markup import Html
from dos_edu.blocks.block import Block, presenter
from dos_edu.errors import DosError
from dos_edu.game.dealing import as_seed, dealing_from
from dos_edu.hosts.parts.folder import Folder
from dos_edu.hosts.parts.outputs import output_html, printed_html
from dos_edu.i18n import _, current_language, speak_apart
from dos_edu.learner.answers import Place
from dos_edu.time_limit import call_with_time_limit, printing_to
from dos_edu.ui.desk import Desk, Host

# They draw through a kernel. matplotlib would open a window on the teacher's laptop instead.
_KERNEL_LIBRARIES = {"anywidget", "ipykernel", "ipywidgets", "matplotlib", "traitlets"}
_KERNEL_VALUES = {"model_id": "ipywidgets", "_repr_javascript_": "JavaScript"}  # By an attribute.
_IPYTHON_SYNTAX = re.compile(r"^\s*(\w+\s*=\s*)?[%!?]|\?\s*$|\bawait\b")
# These only set Jupyter up, and a page is the same without them.
_SETTING_UP = re.compile(r"^%(matplotlib|config|autoreload|(re)?load_ext +autoreload)\b.*", re.M)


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
    asks: str = ""  # What tells it from other blocks of its kind.


class Ran(NamedTuple):
    """What a cell showed, in order, and the error that ended it."""

    outputs: tuple[Html | Placed, ...]
    error: DosError | None = None


class Runner:
    """Runs the cells of one notebook, which share their names. Each may take `seconds`."""

    def __init__(self, seconds: int | None = None, folder: Folder | None = None) -> None:
        self._seconds, self._lang, self._count = seconds, "en", 0
        own: dict[str, object] = {"__import__": self._import, "display": self._display}
        self._folder, self._is_running, self._seeds_itself = folder, False, False
        own["open"] = self._open
        own["get_ipython"] = partial(self.refuse, "get_ipython()")
        self._names: dict[str, Any] = {"__name__": "__main__", "__builtins__": vars(builtins) | own}
        self._outputs: list[Html | Placed] = []
        self._printed = io.StringIO()
        self._refusal: NeedsKernel | None = None

    def run(self, code: str, seed: str = "") -> Ran:
        """With a `seed`, what the cell picks at random is the same at every run."""
        return Context().run(self._run, code, seed)

    def _run(self, code: str, seed: str) -> Ran:
        self._outputs, self._refusal, error = [], None, None
        presenter.set(lambda block: StandIn(block, self.refuse))
        speak_apart(self._lang)
        if seed and self._folder and not self._seeds_itself:
            random.seed(seed)
        self._seeds_itself |= bool(re.search(r"(?<!\w)seed\(", code))
        folder = self._folder.working() if self._folder else nullcontext()
        try:
            self._is_running = True
            with folder, dealing_from(seed) if seed else nullcontext():
                if self._seconds:
                    call_with_time_limit(self._execute, code, seconds=self._seconds)
                else:
                    self._execute(code)
        except DosError as failure:
            error = failure
        except (Exception, SystemExit) as failure:
            error = DosError(f"{type(failure).__name__}: {failure}")
        finally:
            self._lang, self._is_running = current_language(), False
        self._flush()
        return Ran(tuple(self._outputs), self._refusal or error)

    def _execute(self, code: str) -> None:
        """As in Jupyter, the value of the last line is shown, unless a semicolon follows it."""
        self._count += 1
        code = _SETTING_UP.sub("", dedent(code) if code.lstrip("\n")[:1].isspace() else code)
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
        with printing_to(self._printed):
            body = ast.Module(tree.body[:-1] if is_shown else tree.body, [])
            exec(compile(body, file, "exec", dont_inherit=True), self._names)
            if is_shown and isinstance(last, ast.Expr):
                value = compile(ast.Expression(last.value), file, "eval", dont_inherit=True)
                if (result := eval(value, self._names)) is not None:
                    self._display(result)

    def _display(self, *values: object, **options: object) -> None:
        if not self._is_running:  # In a block's function, at a tap. The block shows what it prints.
            print(*values, sep="\n")
            return
        if options:
            self.refuse(f"display({', '.join(options)}=…)")
        self._flush()
        for value in values:
            for mark, what in _KERNEL_VALUES.items():
                if hasattr(type(value), mark):
                    self.refuse(what)
            self._outputs.append(value.placed if type(value) is StandIn else output_html(value))

    def _flush(self) -> None:
        if text := self._printed.getvalue():
            self._outputs.append(printed_html(text))
            self._printed.seek(0)
            self._printed.truncate()

    def _open(self, file: Any, *how: Any, **named: Any) -> Any:
        """A function may open a file at a tap, when the process works in another folder."""
        is_named = isinstance(file, str | Path)
        found = self._folder.path / file if self._folder and is_named else file
        return open(found, *how, **named)  # noqa: PTH123

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> object:
        top, folder = name.partition(".")[0], self._folder
        if top in _KERNEL_LIBRARIES:
            self.refuse(top)
        is_late_helper = folder and not self._is_running and folder.has_module(top)
        with folder.importing() if folder and is_late_helper else nullcontext():
            module = builtins.__import__(name, globals, locals, fromlist, level)
            if folder and folder.is_helper(top):
                self._adopt(vars(module))
        if top == "random":
            return SimpleNamespace(**vars(module) | {"Random": _Random})
        return self._of_ipython(name, fromlist) if top == "IPython" else module

    def _of_ipython(self, name: str, fromlist: Sequence[str]) -> SimpleNamespace:
        """Only its ways to show things."""
        redraws = {n: partial(self.refuse, n) for n in ("clear_output", "update_display")}
        own = redraws | {"display": self._display}
        display = SimpleNamespace(**vars(import_module("IPython.display")) | own)
        if fromlist and name in ("IPython.display", "IPython.core.display"):
            return display
        if name not in ("IPython", "IPython.display") or set(fromlist or ()) - {"display"}:
            self.refuse("IPython")
        return SimpleNamespace(display=display)

    def _adopt(self, helper: dict[str, Any]) -> None:
        """A helper module shows things as a cell does, and needs a kernel for the same reasons."""
        for value in [*helper.values()]:
            home = value.__name__ if ismodule(value) else getattr(value, "__module__", "")
            if (top := str(home).partition(".")[0]) in _KERNEL_LIBRARIES:
                self.refuse(top)
        shows = helper.get("display")
        if shows is None or getattr(shows, "__module__", "").startswith("IPython"):
            helper["display"] = self._display

    def refuse(self, what: str, *_arguments: object, **_options: object) -> NoReturn:
        """It is remembered, as the notebook's code or a block may catch the error."""
        self._refusal = NeedsKernel(_("It uses {what}, which needs Jupyter.").format(what=what))
        raise self._refusal


class _Random(random.Random):
    """Without a seed, it takes one as the kit's deals do."""

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(as_seed(None) if a is None else a, version)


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
        text = desk.describe()
        placed = Placed(block, desk.lang, text, asks=getattr(desk.view, "asked", text))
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
