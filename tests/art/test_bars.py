from collections import Counter

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from dos_edu import DosError, distribution, held, lessons, points
from dos_edu.art.charts import MAX_GROUPS, grouped_shares, histogram


def test_two_series_share_their_keys_and_one_scale():
    chart = lessons.bar_chart({"Mine": {2: 10, 1: 5}, "<Yours>": {1: 20, 0: 1}}, ("Wilds", "Hands"))
    lines = ["Wilds: Hands (Mine | <Yours>)", "0: – | 1", "1: 5 | 20", "2: 10 | –"]
    assert repr(chart).splitlines() == lines
    table = BeautifulSoup(chart.html, "html.parser")
    assert [heading.text for heading in table.select("thead th")] == ["Wilds", "Mine", "<Yours>"]
    widths = [bar["style"].split(";")[2] for bar in table.select("tbody div div")]
    assert widths == ["width:5.00%", "width:25.00%", "width:100.00%", "width:50.00%"]


def test_a_tally_beside_a_distribution_is_shown_as_shares():
    exact = distribution(held("red"), "", hand_size=1)
    chart = lessons.bar_chart({"Dealt": Counter([0, 0, 0]), "Exact": exact})
    assert repr(chart).splitlines()[1:] == ["0: 100.0% | 77.8%", "1: 0.0% | 22.2%"]


def test_a_long_distribution_is_grouped_and_a_plain_dict_is_not():
    worth = distribution(points(), "")
    assert "\n60–69: " in repr(lessons.bar_chart(worth))
    assert len(repr(lessons.bar_chart(dict(worth))).splitlines()) == 1 + len(worth)


@given(st.dictionaries(st.integers(-50, 900), st.integers(1, 10**6), min_size=1, max_size=60))
def test_groups_are_few_and_hold_each_value_once(counts):
    shares = grouped_shares({"": counts})[""]
    assert len(shares) <= MAX_GROUPS
    assert sum(shares.values()) == 1


def test_the_groups_stay_put_while_hands_are_dealt():
    exact = {value: 100 - abs(value - 100) for value in range(1, 200)}
    before, after = (
        repr(histogram({"Dealt": dealt, "Exact": exact}, "Points")).splitlines()
        for dealt in ({}, {25: 1, 39: 2, 199: 1})
    )
    assert [line.split(":")[0] for line in before] == [line.split(":")[0] for line in after]
    assert (before[2], after[2]) == ("20–39: – | 5.9%", "20–39: 75.0% | 5.9%")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"a": {1: 1}, "b": {1: 1}, "c": {1: 1}}, "two with names"),
        ({"a": {1: 1}, "b": 3}, "values must be a dict"),
        ({"a": {1: 1}, "b": {1: -1}}, "Each value"),
        ({"": {1: 1}, "b": {1: 1}}, "The name of a series"),
        ({"a": {"x": 1}, "b": distribution(held(7), "")}, "a whole number"),
    ],
)
def test_a_refusal_names_its_cause(values, cause):
    with pytest.raises(DosError, match=cause):
        lessons.bar_chart(values)
