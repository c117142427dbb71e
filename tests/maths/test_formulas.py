import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import I, Rational, Symbol, binomial, factorial, sin, sqrt, symbols

from dos_edu import DosError
from dos_edu.maths.formulas import Formula

n, k, x, p, c, N = symbols("n k x p c N")
PAIRS = Formula(binomial(n, 2))

EQUAL = {
    binomial(n, 2): "n(n-1)/2 C(n,2) nC2 ₙC₂ n!/(2!(n-2)!) (n²−n)/2 ½n(n-1) Ｎ（Ｎ－１）／２ "
    "C(n,n-2) 0.5n(n-1) nx(n-1)/2 C(n+1,2)-n n(n-1)^2/(2n-2) (n-1)n/2",
    binomial(n, k): "nCk n!/(k!(n-k)!) C(n-1,k-1)+C(n-1,k) nC(n-k) (n/k)C(n-1,k-1)",
    (1 + x) ** 3: "1+3x+3x^2+x³ (X+1)(x+1)^2",
    2**n: "2ⁿ 2*2ⁿ⁻¹ 4^(n/2) (-2)^n(-1)^n 6^n/3^n",
    n * 2**n: "n2^n",
    1 - Rational(5, 6) ** n: "1-(5/6)^n (6^n-5^n)/6^n",
    1 / sqrt(n): "1/√n sqrt(n)/n n^(-1/2) n^-0.5 sqrt(2)/sqrt(2n)",
    sqrt(p * (1 - p) / n): "sqrt(p)sqrt(1-p)/sqrt(n)",
    sqrt(n - 20): "sqrt(4n-80)/2",
    binomial(365, n) * factorial(n) / 365**n: "365!/((365-n)!365^n)",
    binomial(2 * n, n) / (n + 1): "C(2n,n)-C(2n,n+1) (2n)!/(n!(n+1)!)",
    2 ** binomial(n, 2): "2^(n(n-1)/2)",
    c * (n + 1): "c(n+1) nc+c cC(n+1,1)",
    N - n: "-n+N",
}
UNEQUAL = {
    binomial(n, 2): "3 n^2/2 C(n,2)+C(n,60) C(n,2)+C(n,n-300) C(n,2)+C(0,n-77) C(n,2)+10^-900 "
    "C(n,2)+sqrt((n-5000)^2)+n-5000 1/(n-n) (-1)^nC(n,2)",
    1 / sqrt(n): "1/sqrt(n)+10^-900 1/n",
    binomial(n, k): "C(k,n) C(n,k)+C(0,n-77)C(0,k-53)",
    N - n: "n-N",
}


@pytest.mark.parametrize(("table", "is_equal"), [(EQUAL, True), (UNEQUAL, False)])
def test_equality(table, is_equal):
    for expression, texts in table.items():
        wanted = Formula(expression)
        for text in texts.split():
            assert (wanted.read(text, "en") == wanted) is is_equal, text


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("n", "Right for n = 3, but for n = 4 it gives 4,"),
        ("3", "Right for n = 3, but for n = 4 it gives 3,"),
        ("n^2+1", "For n = 1 your formula gives 2,"),
        ("sqrt(n+1)+1/7", "For n = 1 your formula gives ≈ 1.55707,"),
        ("C(n,2)+C(n,60)", "Right for n = 1, 2, 3, 4, but for n = 100 "),
        ("C(n,2)+C(0,n-77)", "That is right for some values"),
        ("1/(n-n)", "That formula gives no number"),
    ],
)
def test_a_wrong_formula_is_told_where(text, sentence):
    assert PAIRS.compare(PAIRS.read(text, "en")).startswith(sentence)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["n^(n^n)", "(n!)!", "(n+1)^9999", "n!" * 50, "((n^99)^99)^99", "C(n,10^9)"], "too large"),
        (["n^n^n", "1/2n"], "two ways"),
        (["k(k-1)/2", "x(x-1)/2", "2x", "sin(n)", "import os"], "formula with n"),
        (["n2", "1 1/2n"], "sign is missing"),
        (["", "n+", "n!!", "√" * 150, None], "Type a formula"),
    ],
)
def test_refusals_say_why(texts, message):
    for text in texts:
        with pytest.raises(DosError, match=message):
            PAIRS.read(text, "en")


@pytest.mark.parametrize(
    ("expression", "cause"),
    [(sin(n), "sin"), (I * n, "I"), (Symbol("size"), "size"), ("n", "sympy"), (n**n**n, "large")],
)
def test_an_author_is_told_what_cannot_be_checked(expression, cause):
    with pytest.raises(DosError, match=cause):
        Formula(expression)


@settings(max_examples=25, deadline=None)
@given(st.lists(st.integers(-9, 9), min_size=1, max_size=5), st.integers(0, 90))
def test_a_product_equals_its_expansion_and_nothing_near_it(roots, start):
    expression = n
    for root in roots:
        expression *= n - root
    wanted, text = Formula(expression), str(expression.expand())
    assert wanted.read(text, "en") == wanted
    assert wanted.read(f"{text} + C(n,{start})", "en") != wanted


TEXTS = st.recursive(
    st.sampled_from(["n", "0", "1", "2", "99", "(-1)", "(1/2)"]),
    lambda parts: st.builds(
        str.format,
        st.sampled_from(
            ["({}+{})", "({}-{})", "({}*{})", "({}/{})", "({}^{})", "C({},{})", "({}!)", "sqrt({})"]
        ),
        parts,
        parts,
    ),
    max_leaves=8,
)


@settings(deadline=None)
@given(TEXTS | st.text(max_size=20) | st.text("n012+-*/^!()C,√²", max_size=12))
def test_any_text_is_judged_or_refused(text):
    try:
        typed = PAIRS.read(text, "en")
    except DosError:
        return
    assert typed == PAIRS or PAIRS.compare(typed).endswith(".")
