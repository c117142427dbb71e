import json
import re
from itertools import combinations
from random import Random

import pytest

from dos_edu.activities.play.page import PlayView
from dos_edu.activities.play.referee import PossiblePlays
from dos_edu.game.rules import Rules
from tests.devices import Page


def asking(question):
    page = Page(PlayView)
    page.tap("tab-referee")
    page.tap(f"question-{question}")
    return page


def type_in(page, **fields):
    page.tap(next(k for k in page.desk.controls.now if k.startswith("ask")), fields)


def test_every_way_to_play_is_listed_once():
    rng, rules = Random(1), Rules()
    for _ in range(100):
        dealt = rng.sample(list(rules.deck), 12)
        options = PossiblePlays(rules, dealt[:3], dealt[3:])
        expected = set()
        for place, target in enumerate(dealt[:3]):
            for played in [*combinations(dealt[3:], 1), *combinations(dealt[3:], 2)]:
                low, high = (sum(card.number or n for card in played) for n in (1, 10))
                if low <= (target.number or 10) and high >= (target.number or 1):
                    expected.add((place, *sorted(map(str, played))))
        listed = [
            (match.center_index, *sorted(str(options.hand[i]) for i in match.hand_indices))
            for match in options.matches
        ]
        assert sorted(listed) == sorted(expected)


def test_a_tapped_table_is_answered_and_kept():
    page = asking("options")
    for key in ("pick-6", "pick-3", "pick-2", "pick-3", "color-B", "pick-6"):
        page.tap(key)
    options = page.view.referee.adviser.options
    assert (str(options.center), str(options.hand)) == ("R7 R4", "R3 R4 B7")
    assert "You have 3 matches. The best turn gets rid of 3 cards." in page.html
    before = page.html
    page.reload()
    assert page.html == before


@pytest.mark.parametrize("typo", ["R33", "", "R7 R7", "<b>", "R3 " * 500])
@pytest.mark.parametrize(("question", "field"), [("legal", "played"), ("options", "hand")])
def test_a_typo_leaves_no_answer(question, field, typo):
    page = asking(question)
    for text, is_answered in (("R3 R4", True), (typo, False), ("B7", True)):
        type_in(page, center="R7", **{field: text})
        for _ in range(2):
            assert ("bubble good" in page.html) is is_answered
            assert ("bubble wrong" in page.html) is not is_answered
            assert is_answered or "Every match" not in page.html
            page.reload()


@pytest.mark.parametrize(("question", "field"), [("legal", "played"), ("options", "hand")])
def test_check_keeps_the_cards_that_were_tapped(question, field):
    page = asking(question)
    assert 'placeholder="e.g. R7' in page.html
    for key in ("pick-9", "adding-hand", "pick-4", "pick-4"):
        page.tap(key)
    answered = page.html
    fields = dict(re.findall(r'<input name="(\w+)" value="([^"]*)"', answered))
    assert fields == {"center": "R10", field: "R5 R5"}
    type_in(page, **fields)
    assert page.html == answered
    type_in(page, center="R10", **{field: "R55"})
    type_in(page, center="", **{field: " "})
    assert page.html == answered


def test_a_place_from_before_the_second_question_opens():
    page = asking("options")
    key = f"place:guest:{page.view.state_key}"
    old = {"rules": "classic", "shown": ["R7", "B7"], "color": "B"}
    page.storage[key] = json.dumps(json.loads(page.storage[key]) | {"referee": old})
    page.reload()
    assert "Legal. A single number match!" in page.html
