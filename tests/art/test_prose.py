import pytest

from dos_edu import DosError
from dos_edu.art.prose import in_one_line, prose

DELIMITERS = ["$@$", "$ @ $", "$@ $", "$ @$", "$$@$$", "$$ @ $$", "$$\n@\n$$", r"\(@\)", r"\[ @ \]"]


@pytest.mark.parametrize("around", DELIMITERS)
def test_tex_is_drawn_in_any_delimiters(around):
    half = around.replace("@", r"\frac{1}{2}")
    assert in_one_line(f"Is {half} of $10 {half}?") == "Is 1/2 of $10 1/2?"
    assert prose(half) == prose(r"$\frac{1}{2}$")


def test_a_plain_formula_may_have_spaces_too():
    assert in_one_line("For $ n $ cards, $ 2 + 3 $ or $ 2^n $.") == "For n cards, 2+3 or 2^n."


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $10",
        "$5 + $10 = $ ___",
        "$ 5 + $ 10",
        "5 $ + 10 $ = ?",
        "5$ or 10$",
        "In $ or in $ per card",
        "$ ___ and $ ___",
        "From $5-$10 (or [so])",
    ],
)
def test_prices_stay_text(text):
    assert prose(text) == text


def test_a_price_beside_a_formula():
    assert in_one_line(r"$5, $n$, \$6 and \(k\) for $7") == "$5, n, $6 and k for $7"


def test_tex_that_python_has_spoiled_is_named():
    with pytest.raises(DosError, match="an r before"):
        prose("\\(\frac12\\)")
