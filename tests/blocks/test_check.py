"""`check` looks at what a function does, however it hands over its result."""

import math
import subprocess
import sys
from collections import Counter, deque
from fractions import Fraction
from itertools import combinations, count, groupby, repeat
from random import Random

import numpy as np
import pytest
import sympy

from dos_edu import DosError, cards
from dos_edu.blocks.check import verdict

n = sympy.Symbol("n")
LONG = list(range(50))


class Pile:
    def __init__(self, size):
        self.size, self.itself = size, self


def returning(got, wanted):
    """Each is a value, or a function that makes it."""
    f, reference = (v if callable(v) and v is not n else lambda v=v: v for v in (got, wanted))
    return verdict(f, reference, [()])


SAME = [
    (np.arange(3), np.arange(3)),
    (np.eye(2), [[1, 0], [0, 1]]),
    (np.array([0.1 + 0.2, np.nan]), np.array([0.3, np.nan])),
    (np.bool(True), True),
    (sympy.true, True),
    (np.int64(3), sympy.Integer(3)),
    (sympy.Matrix([[n * (n + 1)]]), sympy.Matrix([[n * n + n]])),
    (lambda: (k for k in range(3)), lambda: iter([0, 1, 2])),
    (lambda: combinations("abc", 2), [("a", "b"), ("a", "c"), ("b", "c")]),
    (lambda: count(0, 2), lambda: (2 * k for k in count())),
    (lambda: {"a": [map(abs, [-1])]}, {"a": [[1]]}),
    (lambda: groupby("aab"), [("a", ["a", "a"]), ("b", ["b"])]),
    (range(3), (0, 1, 2)),
    (range(10**15), range(10**15)),
    (deque([1]), {"a": 1}.values()),
    (cards("R3 B4"), list(cards("R3 B4"))),
    ({0.1 + 0.2, 1}, frozenset({0.3, 1})),
    (Counter("aab"), {"b": 1, "a": 2.0}),
    (1.1e-16, 0),
    (0, 1.1e-16),
    (-2.2e-16, 1.1e-16),
    (sum([0.1] * 100) - 10, 0.0),
    (1e-30, Fraction(1, 10**30)),
    (math.nan, float("nan")),
    (math.inf, sympy.oo),
    (0.5 * n, n / 2),
    (Pile(3), Pile(3)),
]
DIFFERENT = [
    (1e-12, 0, "gives 1e-12, but it should give 0."),
    (0, 1e-12, "should give 1e-12"),
    (1e-12, 2e-12, "should give 2e-12"),
    (0.0, 0.5**100, "gives 0.0"),
    (0.0, Fraction(1, 10**16), "gives 0.0"),
    (Fraction(1, 10**16), 0, "should give 0."),
    (26075972547.0, 26075972546, "should give 26075972546."),
    (math.nan, 0, "gives nan"),
    (True, 1, "gives True, but it should give 1."),
    ([0], [False], "gives [0], but it should give [False]."),
    ("1", 1.0, "gives '1'"),
    ("ab", ["a", "b"], "gives 'ab'"),
    ({1, 2}, [1, 2], "gives {1, 2}"),
    (np.zeros(2), 0, "should give 0."),
    (np.zeros((2, 1)), np.zeros(2), "gives array"),
    (range(10**15), range(10**15 + 1), "should give range"),
    (lambda: iter([1]), [2], "f() gives [1], but it should give [2]."),
    (count, [0, 1], "count() should not have 2 at [2]."),
    ([0, 1], count, "f() lacks 2 at [2]."),
    (lambda: repeat(0), count, "f()[1] is 0, but it should be 1."),
    ([*LONG, 7], [*LONG, 8], "f()[50] is 7, but it should be 8."),
    (np.arange(5000) % 4000, np.arange(5000), "f()[4000] is 0, but it should be 4000."),
    ({"a": [LONG, [1]]}, {"a": [LONG, [2]]}, "f()['a'][1][0] is 1, but it should be 2."),
    ({"a": LONG}, {"a": LONG, "b": 0}, "f() lacks 0 at ['b']."),
    (set(LONG) - {31}, set(LONG), "f() lacks 31."),
    (set(LONG), set(LONG) - {31}, "f() should not have 31."),
    ("a" * 200 + "b" + "a" * 200, "a" * 401, "gives …" + "a" * 16 + "b"),
    (Pile(3), Pile(4), "'size': 4"),
    (lambda: 10**5000, 1, "should give 1."),
    (lambda: (1 / k for k in (1, 0)), [1, 2], "stopped with an error. ZeroDivisionError"),
]


@pytest.mark.parametrize(("got", "wanted"), SAME)
def test_equal_results_agree(got, wanted):
    assert returning(got, wanted).tone == "good"


@pytest.mark.parametrize(("got", "wanted", "words"), DIFFERENT, ids=range(len(DIFFERENT)))
def test_a_difference_is_shown(got, wanted, words):
    said = returning(got, wanted)
    assert words in said.text
    assert said.tone == "wrong"


def by_slice(h):
    h[:] = sorted(h)


@pytest.mark.parametrize(
    ("function", "reference", "tone", "words"),
    [
        (by_slice, list.sort, "good", "all 2"),
        (lambda h: None, list.sort, "info", "After f([3, 1, 2]): h is [3, 1, 2], but it should be"),
        (lambda h: h.reverse(), list.sort, "wrong", "h is [2, 1, 3], but it should be [1, 2, 3]."),
        (lambda h: sorted(h), list.sort, "wrong", "h is [3, 1, 2]"),
        (lambda h: h.clear(), lambda h: None, "wrong", "h is []"),
        (lambda h: h[-1], list.pop, "wrong", "it should be [3, 1]."),
        (lambda h: h.pop(), lambda h: h[-1], "good", "all 2"),
        (min, lambda h: h.sort() or h[0], "good", "all 2"),
        (by_slice, sorted, "info", "returns its answer"),
    ],
)
def test_a_change_in_place_counts(function, reference, tone, words):
    cases = [[3, 1, 2], [1]]
    said = verdict(function, reference, cases)
    assert (said.tone, words in said.text, cases) == (tone, True, [[3, 1, 2], [1]])


def test_any_kind_of_argument_can_be_changed():
    def grow(pile):
        pile.size += 1

    assert verdict(grow, grow, [Pile(1)]).tone == "good"
    assert verdict(lambda pile: None, grow, [Pile(1)]).tone != "good"
    assert verdict(lambda a: a.fill(2), lambda a: a.fill(0), [np.ones(2)]).tone == "wrong"
    assert verdict(sum, sum, [iter([1, 2])]).tone == "good"
    assert verdict(Random.shuffle, Random.shuffle, [(Random(1), LONG)]).tone == "good"


def test_a_usual_mistake_is_known_in_a_generator():
    wrong = {lambda k: range(k + 1): "One too many."}
    said = verdict(lambda k: iter(range(k + 1)), range, [2, 3], wrong)
    assert said.text.startswith("One too many. f(2) gives [0, 1, 2]")


def test_a_generator_that_never_yields_is_stopped(monkeypatch):
    monkeypatch.setattr("dos_edu.blocks.check.SECONDS", 1)
    assert "loop with no end" in returning(lambda: (k for k in count() if k < 0), []).text


def test_a_lazy_reference_that_fails_is_the_author_s_mistake():
    with pytest.raises(DosError, match="reference fails"):
        returning([1], lambda: (1 / k for k in [0]))


def test_checking_imports_neither_numpy_nor_sympy():
    code = (
        "import sys; from dos_edu.blocks.check import verdict; verdict(list, set, [[0.5]]);"
        "print({'numpy', 'sympy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_generator_can_be_a_case():
    said = [verdict(f, sum, [(n for n in range(4))]).tone for f in (lambda ns: sum([*ns]), max)]
    assert said == ["good", "wrong"]
