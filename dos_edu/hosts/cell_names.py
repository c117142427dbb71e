"""The names that a code cell takes from other cells, and those that it leaves them."""

import ast
import dis
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager


class Names(NamedTuple):
    """The names in the compiled code of a cell, which has no comment and no text."""

    needs: set[str]
    assigns: set[str]
    imports: set[str]
    attributes: set[str]  # What it takes from a module or an object, as in `lessons.question`.

    @property
    def defines(self) -> set[str]:
        return self.assigns | self.imports


def plain_python(code: str) -> str:
    """`code` with IPython's own syntax, such as `%time`, spelled out."""
    return str(TransformerManager().transform_cell(code))  # type: ignore[no-untyped-call]


def names_in(code: str) -> Names:
    """Code that is not Python has none."""
    names = Names(set(), set(), set(), set())
    try:
        compiled = compile(plain_python(code), "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (SyntaxError, ValueError):
        return names
    for previous, step in pairwise(_steps(compiled)):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in names.defines:
            names.needs.add(step.argval)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"):
            names.attributes.add(step.argval)
        elif step.opname in ("STORE_NAME", "STORE_GLOBAL", "DELETE_NAME"):
            is_alias = previous.opname == "IMPORT_FROM" and previous.argval != step.argval
            is_import = previous.opname.startswith("IMPORT") and not is_alias
            (names.imports if is_import else names.assigns).add(step.argval)
    return names


def constants_passed(code: str, *functions: str) -> list[object]:
    """The constant arguments of its calls to `functions`, in the order of the lines."""
    try:
        nodes = ast.walk(ast.parse(plain_python(code)))
    except (SyntaxError, ValueError):
        return []
    calls = sorted((node for node in nodes if isinstance(node, ast.Call)), key=lambda c: c.lineno)
    return [
        argument.value
        for call in calls
        if getattr(call.func, "attr", getattr(call.func, "id", None)) in functions
        for argument in (*call.args, *(keyword.value for keyword in call.keywords))
        if isinstance(argument, ast.Constant)
    ]


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    """The cell's own in order, and then those of its functions, which run later."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _steps(constant)
