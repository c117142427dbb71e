"""Formulas as a browser gets them, with no MathJax to repair them."""

import pytest
from bs4 import BeautifulSoup

from dos_edu.art.prose import in_one_line, prose


def drawn(tex):
    return BeautifulSoup(prose(f"${tex}$"), "html.parser")


@pytest.mark.parametrize("name", ["aligned", "align", "align*", "split"])
def test_aligned_lines_are_rows_with_no_ampersand_and_no_number(name):
    rows = drawn(rf"\begin{{{name}}} a &= b \\ &= c \end{{{name}}}").select("mtr")
    assert [row.text for row in rows] == ["a=b", "=c"]


def test_a_long_formula_can_wrap_between_its_terms_and_a_short_one_cannot():
    pieces = drawn(r"\displaystyle y = -1000 \cdot 2 + (3000 + 4000)^2 - 5000").select("math")
    assert [piece.text for piece in pieces] == ["y", "=−1000·2", "+(3000+4000)2", "−5000"]
    assert {piece["displaystyle"] for piece in pieces} == {"true"}
    assert [sign.text for sign in pieces[1].select("[form=prefix]")] == ["−"]
    assert pieces[3].mo["form"] == "infix"
    assert len(drawn("a + b = c").select("math")) == 1
    assert len(drawn(r" \cdot ".join(["1000"] * 6)).select("math")) == 6


def test_a_power_of_a_binomial_has_the_whole_binomial_as_its_base():
    assert [part.text for part in drawn(r"\binom{n}{2}^3").msup.children] == ["(n2)", "3"]


@pytest.mark.parametrize(("tex", "gaps"), [(r"n \log n", 2), (r"\sin(x)", 0), ("2xy", 0)])
def test_a_name_stands_apart_from_letters(tex, gaps):
    assert len(drawn(tex).select("mspace")) == gaps


def test_a_box_around_the_whole_formula_stays():
    assert drawn(r"\boxed{3}").select_one("[notation=box]").text == "3"


def test_signs_stay_text():
    assert "<mo>&lt;</mo>" in prose("$a < b$")
    assert in_one_line(r"$\sin x < \frac{1}{2}$") == "sinx<1/2"
