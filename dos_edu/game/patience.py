"""Calling a learner's function, which may crash, wait for typing, or never end.

A browser's Python has no threads and no signals, so a trace function watches the clock. It runs
between lines of Python, and cannot end one long call into C, such as `9**9**9` or `sleep(1000)`.
"""

import builtins
import io
import linecache
import sys
from collections.abc import Callable, Iterable, Iterator
from dis import opmap
from functools import cache
from itertools import takewhile
from time import monotonic
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any, NoReturn, TextIO, TypeVar

from dos_edu.errors import DosError
from dos_edu.i18n import _

SECONDS = 3  # For one call.
MAX_PRINTED = 10_000  # Characters, for one call.
_LIBRARIES = {*sys.stdlib_module_names, "dos_edu", "sympy", "mpmath", "numpy", "IPython"}
_EXITS = ("_sitebuiltins", "IPython.core.autocall")  # Their exit() closes stdin, or the kernel.
# `while True: pass` is a jump to itself, which Python 3.11 does not count as a line.
_SPIN = bytes([opmap["JUMP_BACKWARD"], 1])
_Result = TypeVar("_Result")


class CodeFailed(DosError):
    """Says what went wrong, and in which of the learner's lines. `__cause__` is the error."""


def patiently(
    function: Callable[..., _Result], *arguments: object, printed: TextIO | None = None
) -> _Result:
    """What the function returns, or `CodeFailed`. It prints to `printed`, or else as usual."""
    return next(_attempt(function, arguments, printed))


def _attempt(
    function: Callable[..., _Result], arguments: tuple[object, ...], printed: TextIO | None
) -> Iterator[_Result]:
    """Code that is stopped inside `except` leaves its error current. A generator keeps that in."""
    watch, page = _Watch(), _Page()
    trace, stdout, ask = sys.gettrace(), sys.stdout, builtins.input
    try:
        try:
            sys.stdout, builtins.input = page, watch.refuse_input
            sys.settrace(watch.on_call)
            result = function(*arguments)
        finally:
            sys.settrace(trace)
            sys.stdout, builtins.input = stdout, ask
            if page.tell():
                print(page.getvalue(), end="", file=printed)
    except (Exception, SystemExit, _Stop) as error:
        raise CodeFailed(watch.verdict or _explain(error)) from error
    yield result


class _Stop(BaseException):
    """Not an `Exception`, so that libraries let it through."""


class _Page(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MAX_PRINTED - self.tell()])
        return len(text)


class _Watch:
    """Follows the learner's code line by line, and a library only call by call."""

    def __init__(self) -> None:
        self.verdict = ""
        self._seconds = self._calls = 0
        self._due = monotonic() + 1

    def on_call(self, frame: FrameType, _event: str, _value: object) -> Any:
        module = frame.f_globals.get("__name__")
        if monotonic() > self._due:
            self._count_a_second(frame)
        if _is_library(module):
            if module in _EXITS:
                self._stop(frame, _problem(SystemExit()))
            return None
        self._calls += 1
        # Python's own limit would be met in this function, and that would end the watch.
        if not self._calls % 32 and _is_deeper_than(sys.getrecursionlimit() - 100):
            self.verdict = self.verdict or _placed(_problem(RecursionError()), _callers(frame)[1:])
            self._stop(frame, "")
        if _SPIN in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, _value: object) -> None:
        if event in ("return", "exception"):
            return
        if self.verdict:
            self._stop(frame, "")  # Again, for a bare `except:` may have caught it.
        if monotonic() > self._due:
            self._count_a_second(frame)

    def _count_a_second(self, frame: FrameType) -> None:
        """One by one, so that a laptop's sleep counts as one. An import is not counted."""
        self._due = monotonic() + 1
        if not any("importlib._bootstrap" in f.f_code.co_filename for f, _n in _callers(frame)):
            self._seconds += 1
        if self._seconds >= SECONDS:
            text = _("It was still running after {seconds} seconds. Is there a loop with no end?")
            self._stop(frame, text.format(seconds=SECONDS))

    def refuse_input(self, _prompt: object = "", /) -> NoReturn:
        self.verdict = _placed(
            _("Nobody can answer input() here. Use the function's arguments."),
            _callers(sys._getframe()),
        )
        raise _Stop

    def _stop(self, frame: FrameType, problem: str) -> NoReturn:
        self.verdict = self.verdict or _placed(problem, _callers(frame))
        frame.f_trace = _WhenDropped(lambda: self._resume(frame))
        raise _Stop

    def _resume(self, frame: FrameType) -> None:
        if not _is_library(frame.f_globals.get("__name__")):
            frame.f_trace = self._on_line
        sys.settrace(self.on_call)


class _WhenDropped:
    """When a trace function raises, Python ends all tracing and then drops the frame's `f_trace`.

    That is the one moment at which tracing can be switched on again.
    """

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __call__(self, *_event: object) -> None:
        pass

    def __del__(self) -> None:
        self._action()


@cache
def _is_library(module: object) -> bool:
    return str(module).partition(".")[0] in _LIBRARIES


def _is_deeper_than(frames: int) -> bool:
    try:
        return bool(sys._getframe(frames))
    except ValueError:
        return False


def _callers(frame: FrameType) -> list[tuple[FrameType, int]]:
    """From `frame` outward, as far as the watch reaches."""
    return list(takewhile(lambda at: at[0].f_code is not _attempt.__code__, walk_stack(frame)))


def _explain(error: BaseException) -> str:
    return _placed(_problem(error), reversed(list(walk_tb(error.__traceback__))))


def _problem(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return _("It calls exit(). Use return to leave a function.")
    if isinstance(error, RecursionError):
        return _("It calls itself again and again, and never gets to an answer.")
    if isinstance(error, DosError):
        return str(error)
    return f"{type(error).__name__}: {str(error)[:200]}".removesuffix(": ")


def _placed(problem: str, frames: Iterable[tuple[FrameType, int]]) -> str:
    """The problem, and the learner's innermost line. In a helper, also the line that led there."""
    own = [at for at in frames if at[1] and not _is_library(at[0].f_globals.get("__name__"))]
    lines = {}
    for frame, number in own[:1] + own[-1:]:
        code = frame.f_code
        line = linecache.getline(code.co_filename, number, frame.f_globals).strip()[:200]
        place = _("Line {number}, in {name}").format(number=number, name=code.co_name)
        lines[code.co_filename, number] = f"{place}: {line}".removesuffix(": ")
    return "\n".join([problem, *lines.values()])
