"""A calculation that cannot be done yet, as a tree."""

from fractions import Fraction
from typing import NamedTuple


class Operation(NamedTuple):
    """An operation of `calculate` that has to wait, as for the value of a letter."""

    operation: str
    operands: tuple["Term", ...]


Term = Fraction | str | Operation  # A str is a letter, or PI.
PI = "π"
