"""Feedback on a typed number is true, whatever the task."""

import re
import warnings
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from dos_edu import DosError, lessons
from dos_edu.activities.questions import all_tasks, find_task
from dos_edu.blocks.question import Question
from dos_edu.i18n import LANGUAGES, language

QUESTIONS = {name: task.translated() for name, task in all_tasks().items()}
NUMERIC = [name for name, question in QUESTIONS.items() if isinstance(question.answer, Fraction)]


def written(value, places, *, percent=False, cut=False):
    scaled = Decimal(value.numerator * (100 if percent else 1)) / value.denominator
    digits = scaled.quantize(Decimal(1).scaleb(-places), ROUND_DOWN if cut else ROUND_HALF_UP)
    return f"{digits:f}" + "%" * percent


@settings(max_examples=500, deadline=None)
@given(
    st.fractions(-3, 3, max_denominator=2000) | st.integers(-99, 99).map(lambda k: Fraction(k, 80)),
    st.integers(0, 4),
    st.integers(1, 6),
    st.integers(-2, 2),
    st.booleans(),
    st.sampled_from([Fraction, float]),
)
def test_a_decimal_is_right_if_rounded_half_up(answer, decimals, places, off, percent, kind):
    typed = written(answer + Fraction(off, 10**places), places)
    is_right = Decimal(typed) == Decimal(written(answer, max(places, decimals)))
    if percent and places >= 2:
        typed = f"{Decimal(typed).scaleb(2):f}%"
    said = Question("?", kind(answer), decimals=decimals).mark(typed)[1]
    assert (said.tone == "good") == is_right


@pytest.mark.parametrize(
    ("answer", "decimals", "right", "wrong"),
    [
        ("1/8", 2, "0.13 0.125 0.1250 13% 12.5% 1.3e-1", "0.12 12% 0.1 0.130 0.12*1"),
        ("-1/8", 2, "-0.13", "-0.12 0.13"),
        ("1/3", 2, "0.33 0.333 33.3% 1-0.667 1-0.666", "0.338 0.334 0.330 0.3 1-0.662 33/100"),
        ("2/3", 2, "0.67 0.667 0.666...", "0.666 0.66..."),
        ("1/1000", 2, "0.00 0.001", "-0.003 0.004 0"),
        ("999/1000", 2, "1.00 0.999", "1.003 0.996 1"),
        ("499/1000", 2, "0.5 0.50 50%", "0.500 1/2"),
        ("5/2", 0, "3 2.5", "2 2.6 3.0"),
        ("2.675", 2, "2.68", "2.67"),
    ],
)
def test_which_decimals_are_right(answer, decimals, right, wrong):
    for kind in (Fraction, float):
        question = Question("?", kind(Fraction(answer)), decimals=decimals)
        marks = {typed: question.mark(typed)[1] for typed in f"{right} {wrong}".split()}
        assert [typed for typed, said in marks.items() if said.tone == "good"] == right.split()


@pytest.mark.parametrize("name", NUMERIC)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_solution_writes_the_answer_in_a_way_that_is_accepted(name, lang):
    with language(lang):
        question = find_task(name).translated()
        numbers = re.findall(r"\d+(?:/\d+|\s?%)?", question.solution)
        assert "good" in [question.mark(typed)[1].tone for typed in numbers]


@pytest.mark.parametrize("name", NUMERIC)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_rounding_of_a_right_answer_is_blamed_on_a_slip(name, lang):
    question = QUESTIONS[name]
    for places in range(8):
        for percent in (False, True):
            text = written(question.answer, places, percent=percent)
            with language(lang):
                said = question.mark(text.replace(".", ",") if lang == "nb" else text)[1]
            if text not in ("0", "1"):
                assert said.tone == "good" or said.slip == "rounded", text


@pytest.mark.parametrize("name", NUMERIC)
def test_a_slip_is_named_from_its_decimal(name):
    for slip in find_task(name).slips:
        if Fraction(slip.value).denominator > 1:
            assert QUESTIONS[name].mark(written(slip.value, 6))[1].slip == slip.id


@settings(max_examples=400, deadline=None)
@given(st.data(), st.sampled_from(NUMERIC), st.integers(1, 6), st.booleans(), st.booleans())
def test_a_named_slip_fits_and_is_no_rounding(data, name, places, percent, cut):
    task, right = find_task(name), QUESTIONS[name].answer
    slips = [(Fraction(slip.value), slip.id) for slip in task.slips]
    near = data.draw(st.sampled_from([right, *(value for value, _id in slips)]))
    place = Fraction(1, 10 ** (places + 2 * percent))
    text = written(near + data.draw(st.integers(-3, 3)) * place, places, percent=percent, cut=cut)
    (value, *_how_written), said = QUESTIONS[name].mark(text)
    if said.slip not in (None, "rounded", "missing-percent", "percent-sign"):
        assert abs(value - right) > place / 2
        assert any(abs(value - v) <= place / 2 for v, slip in slips if slip == said.slip)


@pytest.mark.parametrize(
    ("typed", "words", "slip"),
    [
        ("18%", "rounded too much", "rounded"),
        ("0.2", "rounded too much", "rounded"),
        ("0.177", "cut off", "rounded"),
        ("17.7%", "cut off", "rounded"),
        ("17.8", "add the percent sign", "missing-percent"),
        ("18", "add the percent sign", "missing-percent"),
        ("19/107*100", "add the percent sign", "missing-percent"),
        ("0.178%", "divides the number by 100", "percent-sign"),
        ("0.176", "Center", "center-still-in-deck"),
        ("82%", "Opposite", "complement"),
        ("1-0.178", "Opposite", "complement"),
        ("0.8", "too high", None),
        ("0.1763", "too low", None),
        ("0.1779", "last digits", "rounded"),
        ("0.180", "too high", None),
        ("18/100", "too high", None),
        ("0", "too low", None),
        ("19/107 ≈ 0.18", "right", None),
    ],
)
def test_what_is_said(typed, words, slip):
    wrong = {
        Fraction(19, 108): ("Center", "center-still-in-deck"),
        Fraction(88, 107): ("Opposite", "complement"),
    }
    said = Question("?", Fraction(19, 107), decimals=3, wrong=wrong).mark(typed)[1]
    assert (words in said.text, said.slip) == (True, slip)


def test_21_percent_has_not_forgotten_the_center_card():
    slips = [QUESTIONS["counting.share"].mark(text)[1].slip for text in ("21%", "21.0%")]
    assert slips == ["rounded", "center-still-in-deck"]


@pytest.mark.parametrize(
    ("answer", "typed", "slip"),
    [
        (26075972546, "2.6e10", "rounded"),
        (26075972546, "26 billion", "rounded"),
        (1214, "about 1200", "rounded"),
        (21, "20", None),
        (21, "2100", None),
    ],
)
def test_a_count_is_called_rounded_only_when_it_looks_so(answer, typed, slip):
    assert Question("?", answer).mark(typed)[1].slip == slip


def test_a_decimal_that_fits_two_slips_names_neither():
    question = Question("?", 1, wrong={0.331: "One", 0.334: "Other"}, decimals=2)
    assert "too low" in question.mark("0.33")[1].text


@pytest.mark.parametrize(
    ("answer", "typed", "words"),
    [
        (21, "21!", "factorial"),
        (1214, "1214！", "factorial"),
        (2.5, "2·5", "decimal point"),
        (3.5, "7//2", "rounds down"),
    ],
)
def test_a_sign_whose_other_meaning_is_right_is_asked_about(answer, typed, words):
    with pytest.raises(DosError, match=words):
        Question("?", answer).mark(typed)


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("How many apples?", "21 Apples."),
        ("How many dozen?", "21 dozen"),
        ("Hvor mange kroner?", "21 kroner"),
        ("何円ですか。", "２１円です"),
        ("何cmですか。", "21cm"),
    ],
)
def test_the_unit_that_a_question_asks_for_is_read(text, typed):
    assert Question(text, 21).mark(typed)[1].tone == "good"
    with pytest.raises(DosError, match="might change"):
        Question("How many?", 21).mark(typed)


def test_a_root_is_right_for_an_irrational_answer():
    question = Question("?", 1 / sympy.sqrt(1000), decimals=3)
    tones = [question.mark(text)[1].tone for text in ("1/√1000 ≈ 0.032", "√10/100", "1/√1001")]
    assert tones == ["good", "good", "wrong"]


@given(st.integers(1, 10**12), st.integers(1, 10**12))
def test_the_fraction_that_a_float_came_from_is_right(top, bottom):
    question = Question("?", top / bottom, decimals=3)
    assert question.mark(f"{top}/{bottom}")[1].tone == "good"


def test_a_fraction_that_is_only_near_a_float_is_wrong():
    question = Question("?", 1 - (88 / 107) ** 7, decimals=3, wrong={(88 / 107) ** 7: "Opposite"})
    said = [question.mark(text)[1] for text in ("1-(88/107)^7", "(88/107)^7", "7455/10000")]
    assert (said[0].tone, said[1].text, said[2].tone) == ("good", "Opposite", "wrong")


@pytest.mark.parametrize(
    ("answer", "same"), [(6, 6.0), (sympy.sympify("n*(n-1)"), sympy.sympify("n**2-n"))]
)
def test_an_author_is_warned_of_a_right_answer_among_the_wrong(answer, same):
    with pytest.warns(UserWarning, match="lists the right answer") as warned:
        block = lessons.question("?", answer, wrong={same: "No."})
    block.submit(str(answer))
    assert (block.solved, warned[0].filename) == (True, __file__)


def test_a_drill_may_list_its_answer_as_wrong_by_chance():
    with warnings.catch_warnings(action="error"):
        drill = lessons.drill(lambda rng: lessons.question("2 + 2?", 4, wrong={2 * 2: "Add."}))
        drill.submit("4")
    assert drill.solved
