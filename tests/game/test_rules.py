from collections import Counter
from dataclasses import FrozenInstanceError, replace

import pytest

from dos_edu import DosError, Rules, score


@pytest.mark.parametrize(("name", "eighth"), [("classic", "#"), ("numbers-only", "2")])
def test_the_deck(name, eighth):
    faces = dict.fromkeys("1345", 3) | dict.fromkeys([*"6789", "10", eighth], 2)
    expected = {color + face: n for color in "RYGB" for face, n in faces.items()} | {"W2": 12}
    assert Counter(map(str, Rules.preset(name).deck)) == expected
    assert sum(expected.values()) == 108


@pytest.mark.parametrize(
    ("hand", "rules", "points"),
    [
        ("R7 B10 W2 W2 G#", "classic", 97),
        ("R7 B10 W2 W2 G#", "wild-dos-40", 117),
        ("R2 W2", "numbers-only", 22),
        ("", "classic", 0),
        ("W2", replace(Rules(), wild_dos_points=2), 2),
    ],
)
def test_score(hand, rules, points):
    assert score(hand, rules) == points


def test_rules_are_frozen():
    with pytest.raises(FrozenInstanceError):
        Rules().winning_score = 1


@pytest.mark.parametrize("change", [{"ending": "never"}, {"winning_score": 0}, {"deck": 108}])
def test_a_bad_house_rule_is_refused_by_name(change):
    with pytest.raises(DosError, match=next(iter(change))):
        Rules(**change)
