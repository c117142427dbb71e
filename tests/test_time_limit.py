"""A learner's function ends, whatever it does. The clock is one that jumps at every look."""

import builtins
import io
import subprocess
import sys
from contextlib import suppress
from itertools import count

import pytest
import sympy

from dos_edu import best_turn, time_limit
from dos_edu.time_limit import CodeFailed, call_with_time_limit


@pytest.fixture(autouse=True)
def quick_clock(monkeypatch):
    monkeypatch.setattr(time_limit, "monotonic", count(0, 1 / 5000).__next__)


def one_line():
    while True: pass  # noqa: E701  # fmt: skip


def in_a_helper():
    return one_line()


def catches_errors():
    while True:
        with suppress(Exception):
            one_line()


def catches_everything():
    kept = []
    while True:
        try:
            while True:
                try:
                    one_line()
                except BaseException as error:
                    kept.append(error)
        except:  # noqa: E722
            one_line()


def in_a_comprehension():
    return sum(1 for _ in count())


def asks_the_kit():
    while best_turn("R3 B4 G7", "R7 B7"): pass  # noqa: E701  # fmt: skip


def recurses():
    return recurses()


def recurses_and_tries_again():
    while True:
        with suppress(Exception):
            recurses()


def asks():
    while True:
        with suppress(BaseException):
            input("Which card?")


def leaves():
    sys.exit()


def quits():
    exit()


def hides_the_stop():
    with suppress(BaseException):
        one_line()


def branches(depth=99):
    return depth and branches(depth - 1) + branches(depth - 1)


def finds_nothing():
    return next(iter([]))


def crashes():
    return sympy.Matrix([1])[5]


@pytest.mark.parametrize(
    ("function", "problem", "line"),
    [
        (one_line, "still running", "one_line: while True: pass"),
        (in_a_helper, "still running", "one_line: while True: pass"),
        (catches_errors, "still running", "one_line: while True: pass"),
        (catches_everything, "still running", "one_line: while True: pass"),
        (in_a_comprehension, "still running", "return sum(1 for _ in count())"),
        (asks_the_kit, "still running", "asks_the_kit: while best_turn("),
        (recurses, "calls itself", "recurses: return recurses()"),
        (recurses_and_tries_again, "calls itself", "recurses: return recurses()"),
        (asks, "Nobody can answer input()", 'asks: input("Which card?")'),
        (leaves, "calls exit()", "leaves: sys.exit()"),
        (quits, "calls exit()", "quits: exit()"),
        (hides_the_stop, "still running", "one_line: while True: pass"),
        (branches, "still running", "branches: "),
        (finds_nothing, "StopIteration", "finds_nothing: return next("),
        (crashes, "IndexError", "crashes: return sympy.Matrix([1])[5]"),
    ],
)
def test_it_ends_with_the_learners_line_and_leaves_python_as_it_was(function, problem, line):
    before = sys.gettrace(), sys.stdout, builtins.input
    with pytest.raises(CodeFailed) as caught:
        call_with_time_limit(function)
    said, place, *outer = str(caught.value).split("\n")
    assert problem in said
    assert line in place
    assert f"in {function.__name__}: " in [place, *outer][-1]
    assert (sys.gettrace(), sys.stdout, builtins.input) == before
    assert sys.exception() is None


def test_long_work_in_a_library_is_stopped_too(monkeypatch):
    monkeypatch.setattr(time_limit, "monotonic", count(0, 0.1).__next__)
    with pytest.raises(CodeFailed, match=r"(?s)still running.*sympy.expand"):
        call_with_time_limit(lambda x: sympy.expand((x + sympy.pi + 1) ** 500), sympy.Symbol("x"))


def test_a_function_that_has_run_unwatched_is_watched_again():
    def counts(limit):
        return sum(1 for _ in range(limit))

    assert call_with_time_limit(counts, 9) == counts(9)
    with pytest.raises(CodeFailed, match="still running"):
        call_with_time_limit(counts, 10**7)


def test_slow_and_deep_work_is_finished():
    def total(n):
        return n and n + total(n - 1)

    assert call_with_time_limit(total, 500) == 500 * 501 // 2
    assert call_with_time_limit(lambda: sum(n for n in range(2000))) == sum(range(2000))


def test_one_long_pause_is_forgiven(monkeypatch):
    monkeypatch.setattr(
        time_limit, "monotonic", lambda times=[0, 0]: times.pop() if times else 3600
    )
    assert call_with_time_limit(lambda: sum(n for n in range(9))) == 36


def test_printing_is_passed_on_up_to_a_limit(capsys):
    def chatters():
        while True:
            print("Hello " * 9)

    call_with_time_limit(print, "Hi")
    assert capsys.readouterr().out == "Hi\n"
    printed = io.StringIO()
    with pytest.raises(CodeFailed):
        call_with_time_limit(chatters, printed=printed)
    assert len(printed.getvalue()) == time_limit.MAX_PRINTED
    assert capsys.readouterr().out == ""


def test_python_closes_quietly_after_a_call():
    """An object may be finalized after the module has been emptied."""
    code = """if True:
        import os, sys
        from dos_edu import time_limit
        class Late:
            def __del__(self):
                pass
        sys.late, os.late, sys.kept = Late(), Late(), time_limit
        print(time_limit.call_with_time_limit(abs, -1))
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1\n", "")


STOPPED_IN_A_COLLECTION = """
import gc
from contextlib import suppress
from itertools import count
from dos_edu import time_limit

def nested(depth):
    return depth and nested(depth - 1)

def endless():
    while True:
        nested(20)

gc.callbacks.append(lambda phase, info: None)
gc.set_threshold(1)
for reads in range(1, 60):
    time_limit.monotonic = count(0, 1 / reads).__next__
    with suppress(time_limit.CodeFailed):
        time_limit.call_with_time_limit(endless)
"""


def test_a_stop_inside_a_garbage_collection_does_not_crash_python():
    command = [sys.executable, "-X", "dev", "-c", STOPPED_IN_A_COLLECTION]
    assert subprocess.run(command, capture_output=True).returncode == 0
