"""Only certainty is 100%, and only impossibility 0%."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational

from dos_edu import DosError, lessons
from dos_edu.blocks.charts import labeled_bars
from dos_edu.blocks.diagrams import checked_diagram
from dos_edu.i18n import language, percent
from dos_edu.maths.simulation import Results, interval

TINY = Rational(1, 10**5000)


def test_how_a_share_is_written():
    shares = [0, TINY, 0.0004, 0.0625, 0.9994, 0.99955, 1 - TINY, 1]
    written = "0.0% <0.01% 0.04% 6.3% 99.9% 99.96% >99.99% 100.0%"
    assert list(map(percent, shares)) == written.split()
    assert [percent(share, 0) for share in (0.004, 0.125, 0.996)] == ["0.4%", "13%", "99.6%"]
    with language("nb"):
        assert percent(0.99955) == "99,96\u00a0%"


@given(st.floats(0, 1) | st.floats(0.999, 1), st.integers(0, 3))
def test_the_ends_are_kept_for_the_ends(share, places):
    shown = Fraction(percent(share, places).strip("<>%"))
    assert (shown == 0, shown == 100) == (share == 0, share == 1)


def bars(chances=None, **values):
    return repr(labeled_bars(values, None, "", chances)).splitlines()


def test_an_author_can_say_whether_bars_are_chances():
    assert bars(a=0.99955, b=1 - TINY) == ["Chance", "a: 99.96%", "b: >99.99%"]
    assert bars(False, a=0.5, b=0.004) == ["Value", "a: 0.50", "b: 0.004"]
    assert bars(True, a=1, b=0) == ["Chance", "a: 100.0%", "b: 0.0%"]
    with pytest.raises(DosError, match="from 0 to 1, not 2"):
        bars(True, a=2)
    with pytest.raises(DosError, match="chances must be"):
        bars("no", a=0.5)


def test_a_venn_diagram_tells_tiny_from_empty():
    def venn(*figures):
        return repr(checked_diagram("venn", figures, "classic"))

    assert "Neither: <0.01%" in venn(1 - TINY, 0, 0)
    assert "Neither: 0.0%" in venn(1 / 3, 2 / 3, 0)
    assert "Single: 100.0%" in venn(0.1 * 3 + 0.7, 0.1 + 0.2, 0.3)


def test_an_interval_reaches_an_end_only_if_every_round_does():
    for rounds in range(1, 300):
        assert (interval(0, rounds)[0], interval(rounds, rounds)[1]) == (0, 1)
    assert "9999/10000 = 99.99%" in repr(Results(["a", "b"], [9999, 1], 0, 0, 0, 0))


def test_a_float_that_misses_0_or_1_in_its_last_digit_is_still_a_chance():
    chart = lessons.bar_chart({"a": 0.5, "b": 1 - 0.9 - 0.1, "c": 1 + 2e-16, "d": 1 - 1e-16})
    assert repr(chart).splitlines()[1:] == ["a: 50.0%", "b: 0.0%", "c: 100.0%", "d: 100.0%"]
