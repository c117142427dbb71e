import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational

from dos_edu import DosError, parse_answer
from dos_edu.i18n import LANGUAGES

SAME = {
    "21": [
        "21",
        " 21 ",
        "２１",
        "C(7,2)",
        "c(7, 2)",
        "7C2",
        "₇C₂",
        "binomial(7,2)",
        "7!/(2!*5!)",
        "7!/(2!5!)",
        "7×6÷2",
        "7*6/2",
        "Ｃ（７，２）",
    ],
    "1/4": ["1/4", "0.25", ".25", "25%", "25 %", "¼", "１／４", "2^-2", "1 − 3/4"],
    "12": ["3×4", "3x4", "3·4", "2+2*5"],
    "8": ["2^3", "2**3", "2³"],
    "-4": ["-2^2"],
}


@pytest.mark.parametrize("lang", ["en", "nb", "ja"])
@pytest.mark.parametrize(("value", "spellings"), SAME.items())
def test_spellings_of_one_number(value, spellings, lang):
    for text in spellings:
        result = parse_answer(text, lang)
        assert isinstance(result, Rational)
        assert result == Rational(value), text


@pytest.mark.parametrize(
    ("text", "lang", "value"),
    [
        ("0,25", "nb", "1/4"),
        ("5,671", "nb", "5671/1000"),
        ("5 671", "nb", "5671"),
        ("5\u00a0671", "nb", "5671"),
        ("5,671", "en", "5671"),
        ("26,075,972,546", "ja", "26075972546"),
        ("1,234.5", "en", "2469/2"),
        ("C(107,100)", "en", "26075972546"),
    ],
)
def test_commas_and_groups_follow_the_language(text, lang, value):
    assert parse_answer(text, lang) == Rational(value)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (
            ["", "x", "1+", "(1", "0x10", "__import__('os')", None],
            "Type a number",
        ),
        (["0,25", "1,23,456", "1.2.3", "1/2/3", "7!/2!5!", "9^9^9"], "two ways"),
        (["1 1/2", "2 3", "0.5½", "21 pairs 3", "4C1 3C1"], "sign is missing"),
        (
            ["9^(9^9)", "99999!", "C(10^9,10^8)", "(10^999)^999", "1e99999999", "√2+" * 60 + "1"],
            "too large",
        ),
        (["1/0", "0^0"], "Dividing by 0"),
        (["0.5!", "(-1)!"], "whole numbers"),
        (["(" * 50 + "1" + ")" * 50], "too many parentheses"),
        (["1" * 201, "21 pairs " * 10**6], "too long"),
    ],
)
def test_refusals_say_why(texts, message):
    for text in texts:
        with pytest.raises(DosError, match=message):
            parse_answer(text)


def test_a_point_that_could_group_digits_is_refused_in_norwegian():
    with pytest.raises(DosError, match=r"1\.500"):
        parse_answer("1.500", "nb")


@given(st.fractions(max_denominator=10**12, min_value=-(10**12), max_value=10**12))
def test_every_fraction_is_read_back(value):
    assert parse_answer(str(value)) == Rational(value)


PIECES = (
    "0|1|7|21|0.5|100|+|-|*|/|//|^|!|(|)|C|P|,|.|%| |²|½|√|=|≈|:|e|p|…|·|万|十|分の|通り| pairs"
)
PIECES += "| of | over | choose | and |two|half|about |ca.|is |!|x"
TEXTS = st.text(max_size=30) | st.lists(st.sampled_from(PIECES.split("|")), max_size=9).map("".join)


@settings(max_examples=400, deadline=None)
@given(TEXTS, st.sampled_from(list(LANGUAGES)))
def test_any_text_is_read_or_refused(text, lang):
    try:
        result = parse_answer(text, lang)
    except DosError:
        return
    assert isinstance(result, Rational)


def test_a_decimal_comma_in_english_is_answered_with_the_learners_own_digits():
    with pytest.raises(DosError, match=r"Write 0\.78 or 78\."):
        parse_answer("0,78")
