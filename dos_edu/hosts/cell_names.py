"""The names that a code cell takes from other cells, and those that it leaves them."""

import ast
import dis
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager


class Names(NamedTuple):
    needs: set[str]
    assigns: set[str]
    imports: set[str]

    @property
    def defines(self) -> set[str]:
        return self.assigns | self.imports


def plain_python(code: str) -> str:
    """`code` with IPython's own syntax, such as `%time`, spelled out."""
    return str(TransformerManager().transform_cell(code))  # type: ignore[no-untyped-call]


def names_in(code: str) -> Names:
    """Code that is not Python has none."""
    names = Names(set(), set(), set())
    try:
        compiled = compile(plain_python(code), "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (SyntaxError, ValueError):
        return names
    previous = ""
    for step in _steps(compiled):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in names.defines:
            names.needs.add(step.argval)
        elif step.opname in ("STORE_NAME", "STORE_GLOBAL", "DELETE_NAME"):
            (names.imports if previous.startswith("IMPORT") else names.assigns).add(step.argval)
        previous = step.opname
    return names


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    """The cell's own in order, and then those of its functions, which run later."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _steps(constant)
