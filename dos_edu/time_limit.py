"""Calling a learner's function, which may crash, wait for typing, or never end.

A browser's Python has no threads and no signals, so the running code itself is made to read the
clock. That cannot end one long call into C or the standard library, such as
`9**9**9` or `sleep(1000)`. In a live class, the alarm of `time_share` ends those too.
"""

import atexit
import builtins
import io
import linecache
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dis import opmap
from functools import cache
from itertools import takewhile
from threading import RLock, get_ident
from time import monotonic
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any, ClassVar, NoReturn, TextIO, TypeVar

from dos_edu.errors import DosError
from dos_edu.i18n import N_, _
from dos_edu.time_share import Sharing, sharing

SECONDS = 3  # For one call.
# Less than a page waits before it says that the lesson has stopped. A tablet's Python is slow.
TAP_SECONDS = 20 if sys.platform == "emscripten" else 4
MAX_PRINTED = 10_000  # Characters, for one call.
NOT_WORKING = N_("This part is not working. Tell your teacher, and go on with the rest.")
_QUICK = {*sys.stdlib_module_names, "dos_edu", "IPython"}
_LIBRARIES = {*_QUICK, "sympy", "mpmath", "numpy"}
_EXITS = ("_sitebuiltins", "IPython.core.autocall")  # Their exit() closes stdin, or the kernel.
# `while True: pass` is a jump to itself, which Python 3.11 does not count as a line.
_SPIN = bytes([opmap["JUMP_BACKWARD"], 1])
_monitoring: Any = getattr(sys, "monitoring", None)  # From Python 3.12.
_Result = TypeVar("_Result")


class CodeFailed(DosError):
    """An error that says what went wrong in which of a learner's lines. `__cause__` has more."""


class TooSlow(CodeFailed):
    """In a live class, the function has used up its time. It may work in a moment."""


def call_with_time_limit(
    function: Callable[..., _Result],
    *arguments: object,
    printed: TextIO | None = None,
    seconds: int = SECONDS,
) -> _Result:
    """What the function returns, or `CodeFailed`. It prints to `printed`, or else as usual."""
    if shared := sharing():
        return _in_class(shared, function, arguments, printed, seconds)
    return next(_attempt(function, arguments, printed, _new_watch(seconds)))


def _in_class(
    shared: Sharing,
    function: Callable[..., _Result],
    arguments: tuple[object, ...],
    printed: TextIO | None,
    seconds: int,
) -> _Result:
    """A pupil is shown no line of the teacher's code, as that may give an answer away."""
    allowance, watch = shared.allowance(function), _new_watch(seconds)
    slow = _("This is taking too long. Wait a moment, and try again.")
    if not (left := allowance.seconds()):
        raise TooSlow(slow)
    try:
        with allowance.spending(left, watch.interrupt):
            return next(_attempt(function, arguments, printed, watch))
    except CodeFailed as error:
        cause = None if isinstance(error.__cause__, CodeFailed) else error.__cause__
        shared.tell(str(error))
        raise (TooSlow(slow) if watch.is_late else CodeFailed(_(NOT_WORKING))) from cause


def _new_watch(seconds: int) -> "_Watch":
    return (_Monitor if _monitoring else _Tracer)(seconds)


def _attempt(
    function: Callable[..., _Result],
    arguments: tuple[object, ...],
    printed: TextIO | None,
    watch: "_Watch",
) -> Iterator[_Result]:
    """Code that is stopped inside `except` leaves its error current. A generator keeps that in."""
    page = _Printout()
    try:
        try:
            _console.enter(page, watch.refuse_input)
            watch.begin()
            result = _call(function, arguments)
        finally:
            watch.end()
            _console.leave()
            if page.tell():
                print(page.getvalue(), end="", file=printed)
    except (Exception, SystemExit, _Stop) as error:
        raise CodeFailed(watch.verdict or _explain(error)) from error
    if watch.verdict:  # A bare `except:` has caught the stop.
        raise CodeFailed(watch.verdict)
    yield result


def _call(function: Callable[..., _Result], arguments: tuple[object, ...]) -> _Result:
    """Its frame marks where the watched code begins. Only inside it may an alarm raise."""
    return function(*arguments)


class _Console:
    """It stands in for `sys.stdout` and `input`, and gives each thread its own.

    A class reads a notebook in one thread while it answers taps in another.
    """

    def __init__(self) -> None:
        self._lock = RLock()
        self._entered: dict[int, list[tuple[TextIO, Callable[..., str]]]] = {}
        self._outer: tuple[TextIO, Callable[..., str]] = sys.stdout, input

    def enter(self, page: TextIO, ask: Callable[..., str] | None = None) -> None:
        with self._lock:
            if not self._entered:
                self._outer = sys.stdout, builtins.input
                sys.stdout, builtins.input = self, self._ask
            own = page, ask or self._own[1]
            self._entered.setdefault(get_ident(), []).append(own)

    def leave(self) -> None:
        with self._lock:
            entered = self._entered[get_ident()]
            entered.pop()
            if not entered:
                del self._entered[get_ident()]
            if not self._entered:
                sys.stdout, builtins.input = self._outer

    @property
    def _own(self) -> tuple[TextIO, Callable[..., str]]:
        return self._entered.get(get_ident(), [self._outer])[-1]

    def _ask(self, prompt: object = "", /) -> str:
        return self._own[1](prompt)

    def __getattr__(self, name: str) -> object:
        return getattr(self._own[0], name)


_console = _Console()


@contextmanager
def printing_to(page: TextIO) -> Iterator[None]:
    """As `redirect_stdout`, but only for this thread."""
    _console.enter(page)
    try:
        yield
    finally:
        _console.leave()


class _Stop(BaseException):
    """The signal that ends a call. It is not an `Exception`, so libraries let it through."""


class _Printout(io.StringIO):
    """What a call prints, up to `MAX_PRINTED` characters."""

    def write(self, text: str) -> int:
        super().write(text[: MAX_PRINTED - self.tell()])
        return len(text)


class _Watch(ABC):
    """The clock of one call. `verdict` says why the call was stopped."""

    def __init__(self, limit: int) -> None:
        self.verdict, self.is_late, self._limit = "", False, limit
        self._seconds = self._calls = 0
        self._due = monotonic() + 1

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def end(self) -> None: ...

    def refuse_input(self, _prompt: object = "", /) -> NoReturn:
        problem = _("Nobody can answer input() here. Use the function's arguments.")
        self.verdict = self.verdict or _placed(problem, _callers(sys._getframe()))
        raise _Stop

    def interrupt(self, frame: FrameType) -> None:
        """For an alarm, which can ring anywhere. It rings again if this is a bad moment."""
        is_inside = any(f.f_code is _call.__code__ for f, _n in walk_stack(frame))
        if is_inside and not _is_importing(frame):
            problem = _placed(_("It takes too long for a whole class to wait."), _callers(frame))
            self.verdict, self.is_late = self.verdict or problem, True
            # Inside the watch itself, it is left to the next step.
            if frame.f_globals is not globals() or frame.f_code is _call.__code__:
                raise _Stop

    def _on_call(self, frame: FrameType, module: object) -> None:
        if module in _EXITS:
            self._stop(frame, _problem(SystemExit()))
        self._calls += 1
        if self._calls % 32:
            return
        # Python's own limit would be met in the watch, and that would end a trace.
        if _is_deeper_than(sys.getrecursionlimit() - 100):
            self._stop(frame, _problem(RecursionError()))
        if monotonic() > self._due:
            self._count_a_second(frame)

    def _on_step(self, frame: FrameType) -> None:
        if self.verdict:
            self._stop(frame, "")  # Again, for a bare `except:` may have caught it.
        if monotonic() > self._due:
            self._count_a_second(frame)

    def _count_a_second(self, frame: FrameType) -> None:
        """One by one, so that a laptop's sleep counts as one. An import is not counted."""
        self._due = monotonic() + 1
        if _is_importing(frame):
            return
        self._seconds += 1
        if self._seconds >= self._limit:
            self.is_late = True
            text = _("It was still running after {seconds} seconds. Is there a loop with no end?")
            self._stop(frame, text.format(seconds=self._limit))

    def _stop(self, frame: FrameType, problem: str) -> NoReturn:
        is_starting = frame.f_lineno == frame.f_code.co_firstlineno  # Then the caller says more.
        callers = _callers(frame)
        self.verdict = self.verdict or _placed(problem, callers[is_starting:] or callers)
        raise _Stop


class _Monitor(_Watch):
    """A watch that sees calls and loops, except in the kit and the standard library.

    Switching events on for each move would make a tournament four times slower. So they stay on,
    and code that is not being watched disables its own events the first time it runs.
    """

    TOOL = 4  # One of the two ids that Python has not reserved.
    active: ClassVar[dict[int, "_Monitor | None"]] = {}  # By thread.
    must_restart = False

    def begin(self) -> None:
        if _monitoring.get_tool(self.TOOL) is None:
            start, jump = _monitoring.events.PY_START, _monitoring.events.JUMP
            _monitoring.use_tool_id(self.TOOL, "dos_edu")
            _monitoring.register_callback(self.TOOL, start, self._on_event)
            _monitoring.register_callback(self.TOOL, jump, self._on_event)
            _monitoring.set_events(self.TOOL, start | jump)
            atexit.register(self._uninstall)
        if _Monitor.must_restart:
            _Monitor.must_restart = False
            _monitoring.restart_events()
        self._outer = self.active.get(get_ident())
        self.active[get_ident()] = self

    def end(self) -> None:
        self.active[get_ident()] = self._outer

    @classmethod
    def _uninstall(cls) -> None:
        """A closing interpreter empties this module, and then still runs code that has events."""
        _monitoring.set_events(cls.TOOL, 0)
        _monitoring.free_tool_id(cls.TOOL)

    @staticmethod
    def _on_event(_code: object, offset: int, jump_to: int | None = None) -> object:
        frame = sys._getframe(1)
        module = frame.f_globals.get("__name__")
        if _is_quick(module) or (jump_to or 0) > offset:
            return _monitoring.DISABLE
        watch = _Monitor.active.get(get_ident())
        if watch is None:
            if any(_Monitor.active.values()):
                return None  # Another thread is being watched.
            _Monitor.must_restart = True
            return _monitoring.DISABLE
        if watch.verdict and _is_library(module):
            return None  # It may be tidying up.
        if jump_to is None and not watch.verdict:
            watch._on_call(frame, module)
        else:
            watch._on_step(frame)
        return None


class _Tracer(_Watch):
    """The watch for Python 3.11. It follows a learner's every line, and a library's calls."""

    def begin(self) -> None:
        # Kept, because Python may call it once more after a stop inside a garbage collection.
        self._outer, self._trace = sys.gettrace(), self._on_frame
        sys.settrace(self._trace)

    def end(self) -> None:
        sys.settrace(self._outer)

    def _on_frame(self, frame: FrameType, _event: str, _value: object) -> Any:
        module = frame.f_globals.get("__name__")
        if _is_quick(module):
            return None
        self._on_call(frame, module)
        if _is_library(module):
            return None
        if _SPIN in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, _value: object) -> None:
        if event not in ("return", "exception"):
            self._on_step(frame)

    def _stop(self, frame: FrameType, problem: str) -> NoReturn:
        frame.f_trace = _WhenDropped(lambda: self._resume(frame))
        super()._stop(frame, problem)

    def _resume(self, frame: FrameType) -> None:
        if not _is_library(frame.f_globals.get("__name__")):
            frame.f_trace = self._on_line
        sys.settrace(self._trace)


class _WhenDropped:
    """A trace function that does nothing, but runs an action when Python drops it.

    When a trace function raises, Python ends all tracing and then drops the frame's `f_trace`.
    That is the one moment at which tracing can be switched on again.
    """

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __call__(self, *_event: object) -> None:
        pass

    def __del__(self) -> None:
        self._action()


@cache
def _is_quick(module: object) -> bool:
    return _package(module) in _QUICK and module not in _EXITS


@cache
def _is_library(module: object) -> bool:
    return _package(module) in _LIBRARIES


def _package(module: object) -> str:
    """A named tuple's constructor runs in a made-up module."""
    return "collections" if str(module).startswith("namedtuple_") else str(module).partition(".")[0]


def _is_deeper_than(frames: int) -> bool:
    try:
        return bool(sys._getframe(frames))
    except ValueError:
        return False


def _is_importing(frame: FrameType) -> bool:
    return any("importlib._bootstrap" in f.f_code.co_filename for f, _n in _callers(frame))


def _callers(frame: FrameType) -> list[tuple[FrameType, int]]:
    """From `frame` outward, as far as the watch reaches."""
    return list(takewhile(lambda at: at[0].f_code is not _call.__code__, walk_stack(frame)))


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
