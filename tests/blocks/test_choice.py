from fractions import Fraction

import pytest
from sympy import Rational, Symbol, binomial, sqrt

from dos_edu import DosError, cards
from dos_edu.blocks.choice import Choice

n = Symbol("n")


@pytest.mark.parametrize(
    "twins",
    [
        (0.5, Rational(1, 2)),
        (1 / 3, Fraction(1, 3)),
        (0.1 + 0.2, 0.3),
        (1, 1.0),
        (1, True),
        (2**0.5, sqrt(2)),
        ("Six", "Six "),
        ("a b", "a\u00a0 b\u200b"),
        ("é", "e\u0301"),
        ("６", 6),
        ("$6$", 6),
        ("1/2", Rational(1, 2)),
        (r"\( \frac12 \)", Rational(1, 2)),
    ],
    ids=str,
)
def test_twins_are_refused(twins):
    with pytest.raises(DosError, match="equal or look the same"):
        Choice("?", [twins[0], "Other", twins[1]], "Other")


@pytest.mark.parametrize(
    "options",
    [
        ("0.5", "1/2"),
        ("2²", "22"),
        (r"$2\frac{1}{2}$", r"$\frac{21}{2}$"),
        (0, 1e-16),
        (0.9999999999, 1),
        (n**2, 2 * n),
        (cards("R3 B4"), cards("R3 G4")),
    ],
    ids=str,
)
def test_options_that_are_only_near_are_told_apart(options):
    assert [Choice("?", options, option).answer for option in options] == [0, 1]


def test_the_answer_may_be_written_in_another_way():
    assert Choice("?", [1, Rational(1, 2)], 0.5).answer == 1


def test_two_forms_of_one_formula_get_a_warning_and_stay_two_options():
    forms = [binomial(n, 2), n * (n - 1) / 2]
    with pytest.warns(UserWarning, match="equal or look the same"):
        assert Choice("Which has no binomial?", forms, forms[1]).answer == 1
