from sympy import Poly, Symbol

from dos_edu import explain_chance


def test_the_derivation_holds_the_count_in_its_polynomial():
    derivation = explain_chance("double", "R7")
    assert Poly(derivation.polynomial, Symbol("t")).nth(7) == 3784915496
    assert "binomial(107, 7)" in str(derivation.expression)
