import re
from html import unescape
from math import comb, prod
from time import process_time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Poly, Symbol, expand, sympify

from dos_edu import (
    DosError,
    Rules,
    cards,
    chance,
    count_hands,
    explain_chance,
    held,
    match_count,
    points,
)
from dos_edu.i18n import language
from dos_edu.maths.measures import KINDS
from tests.strategies import tables

t = Symbol("t")
COLORS = ["red", "yellow", "green", "blue"]
SIGNS = ["__ge__", "__gt__", "__le__", "__lt__", "__eq__", "__ne__"]


def comparisons(quantities, most):
    def compare(quantity, sign, number):
        return getattr(quantity, sign)(number)

    return st.builds(compare, quantities, st.sampled_from(SIGNS), st.integers(-1, most))


def combined(simple):
    def joined(parts):
        both = st.builds(lambda a, b: a & b, parts, parts)
        return both | st.builds(lambda a, b: a | ~b, parts, parts)

    return st.recursive(simple, joined, max_leaves=4)


def is_even(card):
    return card.number in (2, 4, 6, 8, 10)


about_held = comparisons(st.sampled_from([*COLORS, 2, 7, "#", "W2 R3", is_even]).map(held), 3)
about_matches = comparisons(st.sampled_from(list(KINDS)).map(match_count), 3)
events = combined(about_held | about_matches | comparisons(st.builds(points), 60))


def number(text):
    return int(text.replace(",", ""))


def lines(working):
    return [line.strip() for line in str(working).splitlines() if line.startswith("  ")]


def product_in(line):
    """The factors of a written line, multiplied as a reader would."""
    written = re.sub(r" \[.*?\]", "", line.split(": ")[-1].split("; [t")[0])
    written = re.sub(r"(\d)t", r"\1*t", written).replace("t x", "t*x")
    return sympify(written.replace("×", "*").replace("−", "-"))


@given(tables(hand=14, center=3), events, st.none() | events, st.integers(0, 6))
def test_the_expression_and_the_last_line_are_the_chance(table, event, condition, size):
    rest, center, _ = table
    question = (center, min(size, len(rest)), Rules(deck=rest + center))
    if condition is not None and not count_hands(condition, *question):
        with pytest.raises(DosError, match="cannot happen"):
            explain_chance(event, *question, given=condition)
        return
    working = explain_chance(event, *question, given=condition)
    exact = chance(event, *question, given=condition)
    assert working.expression.doit() == exact
    ending = f"= {exact}" if exact.q == 1 else f"{exact.p:,} / {exact.q:,}"
    assert ending in str(working).splitlines()[-1]
    assert "^" not in re.sub(r'aria-label=".*?"', "", working._repr_html_())


@given(combined(about_held), st.integers(0, 9))
def test_each_product_for_held_cards_is_a_whole_hand_and_they_add_up(event, size):
    working = explain_chance(event, "R7", size)
    assert working.expression.doit() == chance(event, "R7", size)
    counts = []
    for line in lines(working):
        if line.startswith("C("):
            factors = [(int(n), int(k)) for n, k in re.findall(r"C\((\d+), (\d+)\) \[.", line)]
            counts.append(number(line.split(" = ")[-1]))
            assert sum(k for _n, k in factors) == size
            assert prod(comb(*factor) for factor in factors) == counts[-1]
        elif "more products" in line:
            counts.append(number(line.split(": ")[-1]))
        elif line.startswith("In all"):
            assert number(line.split(": ")[-1]) == sum(counts)


@given(tables(hand=14, center=3), st.sampled_from(list(KINDS)))
def test_the_written_factors_make_the_polynomial_of_hands_with_no_match(table, kind):
    rest, center, _ = table
    rules, size = Rules(deck=rest + center), min(len(rest), 3)
    working = explain_chance(kind, center, size, rules)
    without = [count_hands(match_count(kind) == 0, center, n, rules) for n in range(len(rest) + 1)]
    assert [Poly(working.polynomial, t).nth(n) for n in range(len(rest) + 1)] == without
    *cases, _total = lines(working)
    if not cases[-1].startswith("All other cases"):
        assert expand(sum(map(product_in, cases)) - working.polynomial) == 0
    if len(cases) > 1:
        assert sum(number(case.split(" = ")[-1]) for case in cases) == without[size]


def test_the_released_polynomial_and_expression_keep_their_values():
    working, u = explain_chance("double", "R7"), t + 1
    assert working.polynomial == u**31 * (8 * t + (2 * u**12 - 1) ** 2 * (u**12 + u**8 - 1))
    assert "binomial(107, 7)" in str(working.expression)
    assert explain_chance(match_count("double") >= 1, "R7") == working
    assert explain_chance(held("red") >= 1, "R7").polynomial is None


def test_the_factors_come_in_order_under_their_cases():
    assert lines(explain_chance("double", "R7")) == [
        "no #: ((1 + t)^12 + (1 + t)^8 − 1) [1 or 6, not both]"
        " × ((1 + t)^12 + (1 + t)^12 − 1) [2 or 5, not both]"
        " × ((1 + t)^12 + (1 + t)^12 − 1) [3 or 4, not both]"
        " × (1 + t)^31 [any of 7–10]; [t^7] = 3,779,025,248",
        "one #: 8t [one #] × (1 + t)^31 [any of 7–10] × 1 [no 1–6]; [t^7] = 5,890,248",
        "Hands with no double matches: [t^7] N(t) = 3,784,915,496",
    ]


def test_held_cards_are_counted_by_the_shorter_of_an_event_and_its_opposite():
    working = explain_chance(held("red") >= 2, "R7")
    assert "opposite: hands with fewer than 2 red cards" in str(working)
    assert lines(working)[1].startswith("C(23, 1) [red cards] × C(84, 6) [other cards]")
    assert "opposite" not in str(explain_chance(held("red") >= 6, "R7"))


def test_piles_that_overlap_are_told_apart_by_name():
    line = lines(explain_chance((held("red") == 2) & (held(7) == 0), ""))[0]
    assert re.findall(r"C\((\d+), \d\) \[(.*?)\]", line) == [
        ("2", "red 7"),
        ("22", "red cards except red 7"),
        ("6", "cards with the number 7 except red 7"),
        ("78", "other cards"),
    ]


def test_a_condition_is_counted_first_and_becomes_the_denominator():
    text = str(explain_chance("double", "R7", given=held("#") >= 1))
    assert "C(107, 7) − 14,887,031,544 = 11,188,941,002" in text
    assert "P = 11,183,050,754 / 11,188,941,002 = 5,591,525,377 / 5,594,470,501 ≈ 99.95%" in text


@pytest.mark.parametrize(
    "event",
    [
        (match_count("double") >= 1) & (held("red") >= 2),
        (match_count("double") == 9) | (points() > 100) | (held(7) == 2),
        points() >= 50,
        match_count("double") >= 3,
    ],
)
def test_a_table_adds_up_to_all_hands(event):
    *rows, everything = lines(explain_chance(event, "R7"))
    subtotal = next(i for i, row in enumerate(rows) if row.startswith("Hands with"))
    counts = [number(row.split(": ")[-1]) if ": " in row else 0 for row in rows]
    assert counts[subtotal] == count_hands(event, "R7")
    assert sum(counts[:subtotal]) in (0, counts[subtotal])
    assert sum(counts[subtotal:]) == comb(107, 7) == number(everything.split(" = ")[-1])


def test_the_generating_function_of_points_has_the_count_in_its_terms():
    rules = Rules(deck=cards("R1 B1 G3 W2 R# Y9"))
    product = Poly(
        product_in(lines(explain_chance(points() >= 22, "", 2, rules))[0]), t, Symbol("x")
    )
    found = sum(count for (size, worth), count in product.terms() if size == 2 and worth >= 22)
    assert found == count_hands(points() >= 22, "", 2, rules)


def any_of(parts):
    return parts[0] | any_of(parts[1:]) if parts[1:] else parts[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("event", "center", "size"),
    [
        ("double_color", "R7 G8 B9 Y10 R5 G6 B4 Y3 R10 G9 B8 Y7", 30),
        ("color", "W2 R9 G8 B7 Y6", 7),
        ("double", "G#", 20),
        ((held("red") >= 7) & (held("blue") >= 7), "", 30),
        (any_of([held(n) == 2 for n in range(1, 8)]), "", 14),
        (any_of([points() == n for n in range(50, 150, 2)]), "", 7),
    ],
)
def test_long_working_is_cut_short_and_stays_exact(event, center, size):
    working = explain_chance(event, center, size)
    assert len(lines(working)) <= 18
    assert working.expression.doit() == chance(event, center, size)


@pytest.mark.slow
def test_too_much_work_is_refused_in_seconds():
    center, start = cards("R7 G8 B9 Y10"), process_time()
    event = any_of([match_count(on=card) == 40 for card in center]) & (points() == 300)
    with pytest.raises(DosError, match="simulate"):
        explain_chance(event, center, 30, given=held("red") >= 5)
    assert process_time() - start < 15


@pytest.mark.parametrize(
    ("event", "condition", "message"),
    [
        (lambda hand: True, None, "function of the hand"),
        ("any", (held(7) >= 1) & (lambda hand: True), "function of the hand"),
        (held("red"), None, "is a quantity"),
        ("any", held("#") >= 8, "cannot happen"),
        (match_count(on="B4") >= 1, None, "not in the center row"),
    ],
)
def test_bad_questions(event, condition, message):
    with pytest.raises(DosError, match=message):
        explain_chance(event, "R7", given=condition)


@pytest.mark.parametrize(
    ("lang", "words"), [("nb", "1 eller 6, ikke begge"), ("ja", "1か6の一方だけ")]
)
def test_it_speaks_the_lessons_language(lang, words):
    with language(lang):
        working = explain_chance("double", "R7")
        assert words in str(working)
        assert words in unescape(working._repr_html_())


def test_a_long_number_breaks_only_between_its_groups_of_digits():
    html = explain_chance(held("#") == 0, "", 30)._repr_html_()
    assert f"{comb(108, 30):,}" in html.replace("<wbr>", "")
    assert set(re.findall("(.)<wbr>", html)) == {","}
