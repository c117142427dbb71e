"""Any event about a hand: known values, agreement with a listing, words, and named mistakes."""

import operator
from collections import Counter
from itertools import combinations
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational

from dos_edu import (
    DosError,
    Rules,
    cards,
    chance,
    count_hands,
    deal,
    distribution,
    held,
    match_count,
    matches,
    points,
    score,
)
from dos_edu.maths import counting
from tests.peers import COMPOUND
from tests.strategies import tables

# Computed apart from this project, for hands of 7: event, condition, center and chance.
KNOWN = [
    (held("red") >= 2, None, "R7", "6098765629/13037986273"),
    ("double", held("#") >= 1, "R7", "5591525377/5594470501"),
    (held("#") >= 1, "double", "R7", "5591525377/11145528525"),
    ((match_count("double") >= 1) & (held("red") >= 2), None, "R7", "50599696/126582391"),
    (
        (match_count(on="R7") >= 1) & (match_count(on="B4") >= 1),
        None,
        "R7 B4",
        "20704856043/24370067800",
    ),
    ("double_color", held("red") >= 3, "R7", "2366778483/4386911210"),
    (match_count("double") == 2, None, "R7 B4", "731304237/6092516950"),
    (points() >= 100, None, "R7", "3146085151/26075972546"),
    (
        (match_count("color") >= 1) & (match_count("double") == 0),
        None,
        "R7 B4",
        "257596413/12185033900",
    ),
]
KINDS = {
    "single": {"single_number", "single_color"},
    "double": {"double_number", "double_color"},
    "color": {"single_color", "double_color"},
    "single_color": {"single_color"},
    "double_color": {"double_color"},
    "any": {"single_number", "single_color", "double_number", "double_color"},
}
SIGNS = [operator.ge, operator.gt, operator.le, operator.lt, operator.eq, operator.ne]
FITS = [
    ("red", lambda card: str(card)[0] == "R"),
    ("blue", lambda card: str(card)[0] == "B"),
    (2, lambda card: str(card)[1:] == "2"),
    (4, lambda card: str(card)[1:] == "4"),
    ("#", lambda card: str(card)[1:] == "#"),
    ("W2 R3 B4", lambda card: str(card) in ("W2", "R3", "B4")),
    (lambda card: (card.number or 0) > 4, lambda card: (card.number or 0) > 4),
]


def quantities(center, rules):
    """Each with a plain function that finds it for one hand, by the rules engine."""

    def of_cards(what, fits):
        return held(what), lambda hand: sum(map(fits, hand))

    def of_matches(kind, on):
        row = center if on is None else [on]
        return match_count(kind, on), lambda hand: sum(
            match.kind in KINDS[kind] for match in matches(hand, row, rules)
        )

    return st.one_of(
        st.sampled_from(FITS).map(lambda fit: of_cards(*fit)),
        st.builds(of_matches, st.sampled_from(list(KINDS)), st.sampled_from([None, *center])),
        st.just((points(), lambda hand: score(hand, rules))),
    )


def events(center, rules):
    def compared(quantity, sign, number):
        return sign(quantity[0], number), lambda hand: sign(quantity[1](hand), number)

    def joined(sign, a, b):
        return sign(a[0], b[0]), lambda hand: sign(a[1](hand), b[1](hand))

    def larger(parts):
        opposite = parts.map(lambda part: (~part[0], lambda hand: not part[1](hand)))
        signs = st.sampled_from([operator.and_, operator.or_])
        return opposite | st.builds(joined, signs, parts, parts)

    numbers = st.integers(0, 3) | st.integers(-1, 50)
    simple = st.builds(compared, quantities(center, rules), st.sampled_from(SIGNS), numbers)
    return st.recursive(simple, larger, max_leaves=4)


@pytest.mark.parametrize(("event", "condition", "center", "expected"), KNOWN, ids=repr)
def test_known_chances(event, condition, center, expected):
    assert str(chance(event, center, given=condition)) == expected


@given(tables(hand=9, center=3), st.data())
def test_any_question_agrees_with_a_listing_of_every_hand(table, data):
    rest, center, _ = table
    rules = Rules(deck=rest + center, wild_dos_points=data.draw(st.sampled_from([0, 3, 20])))
    size = data.draw(st.integers(0, min(len(rest), 5)))
    (event, holds), (condition, allows) = (data.draw(events(center, rules)) for _ in range(2))
    quantity, value = data.draw(quantities(center, rules))
    hands, where = list(combinations(rest, size)), (center, size, rules)
    assert count_hands(event, *where) == sum(map(holds, hands)) == count_hands(holds, *where)
    if not (allowed := list(filter(allows, hands))):
        with pytest.raises(DosError, match="cannot happen"):
            chance(event, *where, given=condition)
        return
    share = Rational(sum(map(holds, allowed)), len(allowed))
    assert chance(event, *where, given=condition) == share == chance(event, *where, given=allows)
    values = Counter(map(value, allowed))
    found = distribution(quantity, *where, given=condition)
    assert dict(found) == {each: Rational(count, len(allowed)) for each, count in values.items()}
    assert found.mean == Rational(sum(values.elements()), len(allowed))
    assert list(found) == sorted(values)


@pytest.mark.parametrize("size", [3, 7])
@pytest.mark.parametrize("name", COMPOUND)
def test_icepool_agrees_on_compound_questions(name, size):
    ours, theirs = COMPOUND[name]
    assert ours(size) == theirs(size)


def test_the_mean_of_a_large_hand_is_that_of_its_cards():
    deck = Rules().deck
    assert distribution(points(), "", 30).mean == Rational(30 * score(deck), len(deck))


def test_a_hand_of_reds_is_hypergeometric():
    assert count_hands(held("red") == 3, "R7") == comb(23, 3) * comb(84, 4)


def test_held_goes_by_what_is_printed():
    def copies(what):
        return count_hands(held(what) == 1, "", 1)

    assert [copies(what) for what in (2, "2", "W2", "#", "red", " Red ", "R3 B4 R3")] == [
        *(12, 12, 12, 8, 24, 24, 6)
    ]


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (held("red") >= 2, "at least 2 red cards"),
        (~(held("red") >= 1), "no red cards"),
        (held(7) == 1, "exactly 1 card with the number 7"),
        ("double" & (points() < 50), "at least 1 double match and fewer than 50 points"),
    ],
    ids=repr,
)
def test_an_event_says_what_it_means(event, words):
    assert str(event) == words


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: (held(7) >= 1) and (held(3) >= 1), "Use & for and"),
        (lambda: not held(7) >= 1, "~ for not"),
        (lambda: 1 <= held(7) <= 3, "chains"),
        (lambda: held(7) >= 1 & held(3) >= 1, "parentheses"),
        (lambda: (held(7) >= 1) & held(3) >= 1, "parentheses"),
        (lambda: held(7) >= 1 & (held(3) >= 1), "parentheses"),
        (lambda: ~held(7) >= 1, "parentheses"),
        (lambda: chance(held("red"), "R7"), "is a quantity"),
        (lambda: chance("double", "R7", given=held("#")), "given= needs an event"),
        (lambda: chance("double", "R7", given="#"), r"held\('#'\) >= 1"),
        (lambda: chance("red", "R7"), r"held\('red'\) >= 1"),
        (lambda: chance(points, "R7"), "Call points"),
        (lambda: distribution(held(7) >= 1, "R7"), "needs a quantity"),
        (lambda: chance("double", "R7", given=held("#") > 7), "cannot happen"),
        (lambda: chance(match_count(on="B4") >= 1, "R7"), "not in the center"),
        (lambda: held("purple"), "purple"),
        (lambda: held(11), "from 1 to 10"),
        (lambda: held(7) >= 1.5, "whole number"),
        (lambda: held(7) > held(3), "whole number"),
        (lambda: held(7) + held(3), "only be compared"),
        (lambda: chance(held(lambda card: card.number > 5) >= 1, "R7"), "are None"),
        (lambda: chance(lambda hand: None, "R7", 1), "True or False"),
        (lambda: chance(lambda hand: True, "R7"), "simulate"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(DosError, match=message):
        call()


@pytest.mark.parametrize("limit", ["MAX_STEPS", "MAX_STATES"])
def test_a_question_past_either_limit_points_to_simulate(monkeypatch, limit):
    monkeypatch.setattr(counting, limit, 100)
    with pytest.raises(DosError, match="simulate"):
        distribution(match_count("color"), "R7 B4 G9", 12)
    assert chance(held("red") >= 1, "", 1) == Rational(2, 9)


def test_a_deal_with_a_fixed_center_takes_its_hand_from_the_rest():
    rules = Rules(deck="R7 R7 B1 B3")
    assert {deal(seed, 3, rules, center="R7").center for seed in range(9)} == {cards("R7")}
    assert Counter(deal(1, 3, rules, center="R7").hand) == Counter(cards("R7 B1 B3"))
    firsts = Counter(str(deal(seed, 1, rules, center="R7").hand) for seed in range(900))
    assert all(250 < count < 350 for count in firsts.values())
