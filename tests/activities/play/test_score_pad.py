import re

import pytest

from dos_edu import DosError, cards
from dos_edu.activities.play.page import PlayView
from dos_edu.activities.play.score_pad import ScorePad, read_values
from dos_edu.game.rules import PRESETS
from tests.devices import Page


def pad_with(*rounds):
    pad = ScorePad(dict(PRESETS), "classic")
    pad.rename(["Ann", "Ben", "", ""])
    for winner, typed in rounds:
        pad.choose(winner)
        pad.write(typed)
    return pad


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("3 5 10", [3, 5, 10]),
        ("３、５", [3, 5]),
        ("3+5, 5", [3, 5, 5]),
        (" １６０", [160]),
        ("red 7, wild dos", [7, 20]),
        ("7 red 7 wild dos 4 #", [7, 20, 7, 4, 40]),
        ("3 W2", [20, 3]),
    ],
)
def test_what_is_typed(typed, values):
    assert read_values(typed, PRESETS["classic"]) == values


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("3 2", "type W2"),
        ("12 5", "shows 12"),
        ("10 " * 9, "shows 10"),
        ("", "First tap"),
        ("99999", "Points"),
        ("0", "Points"),
        ("3 cats", "cats"),
    ],
)
def test_what_cannot_be_read_says_why(typed, why):
    pad = pad_with()
    with pytest.raises(DosError, match=why):
        pad.write(typed)
    assert pad.rounds == []


@pytest.mark.parametrize(
    ("typed", "values"), [("2", [2]), ("3 2", [3, 2]), ("2 W2 R2", [20, 2, 2]), ("2 " * 8, [2] * 8)]
)
def test_with_numbers_only_a_2_scores_2(typed, values):
    assert read_values(typed, PRESETS["numbers-only"]) == values


def test_a_second_nickname_is_shown_the_way_to_the_pad():
    page = Page(PlayView)
    page.become("Mom")
    page.become("Ann")
    assert "pad-of" not in page.html
    page.tap("tab-pad")
    page.tap("write-0", {"left": "59"})
    page.tap("tab-game")
    page.become("Ben")
    for tab in ("pad", "game"):
        page.tap(f"tab-{tab}")
        assert re.findall(r"Open (\w+)\S+s pad", page.html) == ["Ann"]
    page.tap(f"pad-of-{page.stored['Ann'].id}")
    assert (page.view.tab, page.view.pad.pad.totals) == ("pad", [59, 0])
    assert "pad-of" not in page.html


def test_undo_takes_back_each_thing_in_turn():
    pad, seen = pad_with((0, "30")), []
    for deed in (
        lambda: pad.add(*cards("G#")),
        lambda: pad.add(*cards("R3")),
        lambda: pad.remove(0),
        lambda: pad.choose(1),
        pad.write,
        lambda: pad.use("wild-dos-40"),
        lambda: pad.rename(["A", "B", "C", ""]),
        lambda: pad.correct(0),
        pad.strike,
        pad.restart,
    ):
        seen.append((pad.totals, [*pad.left], pad.names, pad.winner, pad.preset, pad.feedback))
        deed()
    for before in reversed(seen):
        pad.undo()
        assert (pad.totals, pad.left, pad.names, pad.winner, pad.preset, pad.feedback) == before


def test_a_correction_keeps_the_cards_being_counted():
    pad = pad_with((0, "30"), (1, "40"))
    pad.add(*cards("R3"))
    pad.correct(0)
    pad.choose(1)
    pad.write()
    assert (pad.totals, pad.left) == ([0, 70], list(cards("R3")))


def test_the_first_to_the_goal_wins_and_no_round_follows():
    pad = pad_with((0, "150"), (1, "210"))
    for deed in (lambda: pad.write("90"), lambda: pad.add(*cards("R3"))):
        with pytest.raises(DosError, match="over"):
            deed()
    pad.correct(0)
    pad.write("200")
    assert pad.totals == [200, 0]
    assert pad.feedback.text == "Ann wins the game! The rounds after the win do not count."


def test_another_rule_set_says_that_old_rounds_stay():
    pad = pad_with((0, "W2"))
    pad.use("wild-dos-40")
    assert "keep their points" in pad.feedback.text
    pad.write("W2")
    assert pad.totals == [60, 0]


def test_old_games_do_not_pile_up():
    pad = pad_with()
    for _ in range(50):
        pad.write("5")
        pad.restart()
    assert (len(pad.steps), pad.names) == (3, ["Ann", "Ben"])
