"""The one error type for bad input, and two helpers for checking an argument of any type."""

import operator
from contextlib import suppress
from typing import Any


class DosError(ValueError):
    """An error for input that the kit cannot use. The message names the cause and the fix.

    Example:
        >>> from dos_edu import DosError, cards
        >>> try:
        ...     cards("R7 R7 R7")
        ... except DosError as error:
        ...     print(error)
        The deck has only 2 copies of R7, not 3.
    """


def shown(value: object) -> str:
    """A value as an error message quotes it."""
    try:
        return repr(value)[:40]
    except ValueError:  # Python refuses to write the hugest integers.
        return "…"


def whole_number(value: Any) -> int | None:
    """The plain int for a whole number of Python, sympy or numpy. A bool is none."""
    with suppress(TypeError):
        return None if isinstance(value, bool) else int(operator.index(value))
    return None
