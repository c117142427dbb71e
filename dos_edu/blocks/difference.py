"""Whether two Python values say the same, and if not, where they first differ."""

import cmath
import sys
from collections import deque
from collections.abc import Iterator, Mapping, MappingView, Set
from contextlib import suppress
from itertools import zip_longest
from operator import is_not
from time import monotonic
from typing import Any, NamedTuple

ABSENT: Any = object()
MAX_ITEMS = 20_000  # Of one iterator, which may be endless.
MIN_ITEMS, SECONDS = 20, 1  # A slow one is read for so long.
_SIMPLE = {int, float, str, bool}  # Long lists of these take a short cut.
_ROWS = (list, tuple, range, deque, MappingView)


class Difference(NamedTuple):
    """The first point at which two values differ, with what each has there."""

    path: tuple[object, ...]  # Indices and keys.
    got: object
    wanted: object
    is_member: bool = False  # Of the set at `path`.


class _Start(list[object]):
    """The first items of an iterator that has more."""

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, ...]"


def unrolled(value: Any, deadline: float | None = None) -> object:
    """The value, with each iterator in it read into a list."""
    deadline = deadline or monotonic() + SECONDS
    if isinstance(value, Iterator):
        items: list[object] = []
        for item in value:
            items.append(unrolled(item, deadline))
            if len(items) > (MAX_ITEMS if monotonic() < deadline else MIN_ITEMS):
                return _Start(items)
        return items
    if isinstance(value, list | tuple | dict):
        old = list(value.values() if isinstance(value, dict) else value)
        new = old if set(map(type, old)) <= _SIMPLE else [unrolled(item, deadline) for item in old]
        if any(map(is_not, old, new)):
            return dict(zip(value, new, strict=True)) if isinstance(value, dict) else new
    return value


def difference(got: object, wanted: object) -> Difference | None:
    """Lists, tuples, ranges and arrays agree if their items do."""
    seen: dict[tuple[int, int], object] = {}  # A value may hold itself.

    def compare(got: Any, wanted: Any, path: tuple[object, ...]) -> Difference | None:
        is_simple = type(got) is type(wanted) and type(got) in _SIMPLE
        if got is wanted or (is_simple and got == wanted) or (id(got), id(wanted)) in seen:
            return None
        seen[id(got), id(wanted)] = got, wanted
        got, wanted = _plain(got), _plain(wanted)
        if isinstance(got, Set) and isinstance(wanted, Set):
            return _odd_member(got, wanted, path)
        if (parts := _parts(got, wanted)) is not None:
            found = (compare(ours, theirs, (*path, key)) for key, ours, theirs in parts)
            return next(filter(None, found), None)
        if type(got) is type(wanted) and (state := _state(wanted)):
            is_same = not compare(_state(got), state, path)
        elif _is_truth(got) or _is_truth(wanted):
            is_same = _is_truth(got) and _is_truth(wanted) and bool(got) == bool(wanted)
        else:
            is_same = are_equal(got, wanted, 1e-9) or _is_rounding_error(got, wanted)
        return None if is_same else Difference(path, got, wanted)

    return compare(got, wanted, ())


def _plain(value: Any) -> object:
    return value.tolist() if hasattr(value, "__array__") and hasattr(value, "tolist") else value


def _parts(got: Any, wanted: Any) -> Iterator[tuple[object, object, object]] | None:
    if isinstance(got, Mapping) and isinstance(wanted, Mapping):
        return ((key, got.get(key, ABSENT), wanted.get(key, ABSENT)) for key in {**wanted, **got})
    if not (isinstance(got, _ROWS) and isinstance(wanted, _ROWS)):
        return None
    if isinstance(got, range) and isinstance(wanted, range):  # They may be vast.
        return None
    known = min((len(row) for row in (got, wanted) if isinstance(row, _Start)), default=sys.maxsize)
    rows: Any = got, wanted
    pairs = zip(range(known), zip_longest(*rows, fillvalue=ABSENT), strict=False)
    return ((index, ours, theirs) for index, (ours, theirs) in pairs)


def _odd_member(
    got: Set[object], wanted: Set[object], path: tuple[object, ...]
) -> Difference | None:
    extra = [member for member in got if member not in wanted]
    for missing in (member for member in wanted if member not in got):
        twin = next((i for i, member in enumerate(extra) if not difference(member, missing)), None)
        if twin is None:
            return Difference(path, ABSENT, missing, is_member=True)
        del extra[twin]
    return Difference(path, extra[0], ABSENT, is_member=True) if extra else None


def _state(value: object) -> object:
    """The attributes of an object that has no == of its own."""
    with suppress(TypeError):
        if type(value).__eq__ is object.__eq__ and not callable(value):
            return value.__getstate__()
    return None


def _is_sympy(value: object, kind: str) -> bool:
    """Without importing sympy, which takes seconds on a tablet."""
    return "sympy" in sys.modules and isinstance(value, getattr(sys.modules["sympy"], kind))


def _is_truth(value: object) -> bool:
    return isinstance(value, bool) or type(value).__name__ in ("BooleanTrue", "BooleanFalse")


def _is_float(value: object) -> bool:
    return isinstance(value, float | complex) or _is_sympy(value, "Float")


def are_equal(first: Any, second: Any, tolerance: float) -> bool:
    """Equal numbers or formulas, however they are written. `tolerance` is for floats."""
    with suppress(Exception):  # A learner's own class may raise anything.
        if first == second:
            return True
        if isinstance(first, str | bytes) or isinstance(second, str | bytes):
            return False
        if _is_float(first) or _is_float(second):
            a, b = complex(first), complex(second)
            if cmath.isnan(a) or cmath.isnan(b):
                return cmath.isnan(a) and cmath.isnan(b)
            are_counts = a.real.is_integer() and b.real.is_integer() and 1 <= abs(a.real) < 1e13
            return cmath.isclose(a, b, rel_tol=min(tolerance, 1e-14) if are_counts else tolerance)
        if _is_sympy(first, "Expr") or _is_sympy(second, "Expr"):
            return _is_zero((first - second).doit())
    return False


def _is_zero(formula: Any) -> bool:
    """Simplifying is slow, and one example shows that most formulas are not 0."""
    letters = sorted(formula.free_symbols, key=str)
    example = formula.subs({x: 7 + 4 * i for i, x in enumerate(letters) if not x.is_nonpositive})
    return not example.is_nonzero and bool(formula.simplify().is_zero)


def _is_rounding_error(got: Any, wanted: Any) -> bool:
    """Whether both stand for 0, as 0.1 + 0.2 - 0.3 does. A chance of 1e-12 or 1e-30 does not."""
    with suppress(Exception):
        if wanted == 0:
            return _is_float(got) and bool(abs(got) < 1e-13)
        if _is_float(wanted) and 1e-18 < abs(wanted) < 1e-15:
            return bool(got == 0 or (_is_float(got) and abs(got) < 1e-15))
    return False
