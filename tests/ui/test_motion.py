"""Drops and timed steps, as the desk gets them from a browser."""

from itertools import count

import pytest

from dos_edu import cards
from dos_edu.activities.sums.double_matches import typed_deal
from dos_edu.art.markup import join
from dos_edu.blocks.find import FindAll
from dos_edu.blocks.matches import MatchList
from dos_edu.ui import motion
from dos_edu.ui.desk import Desk, View
from dos_edu.ui.table import Row, table

_ids = count()


class Laying(View):
    """A dropped card leaves the hand, and a timer counts."""

    def __init__(self, desk):
        super().__init__(desk)
        self.hand, self.laid, self.steps = list(cards("R3 B4 G5")), [], 0

    def lay(self, center, index):
        self.laid.append(f"{self.hand.pop(index)} on {center}")

    def step(self):
        self.steps += 1

    def render(self):
        center = Row(cards("R7 B9"), lambda _index: None, drop=self.lay)
        timer = motion.after(60, "timer", self.step, self.steps)
        return join(table(center, Row(self.hand, lambda _index: None)), timer)

    def describe(self):
        return ", ".join(self.laid)


def send(desk, seen, key, *arguments):
    desk.receive({"id": next(_ids), "key": key, "arguments": list(arguments), "seen": seen})


def test_a_drop_counts_only_while_its_card_is_where_it_was():
    desk = Desk(Laying)
    seen = desk.screen["version"]
    for card in ("hand-1", "hand-1", "hand-2", "hand-0"):
        send(desk, seen, "onto-center-1", card)
    assert desk.describe() == "B4 on 1, R3 on 1"


@pytest.mark.parametrize("card", ["center-0", "timer", "hand-9", "hand--1", 0, None, ["hand-0"]])
def test_only_a_card_of_the_hand_can_be_dropped(card):
    desk = Desk(Laying)
    before = desk.html
    send(desk, desk.screen["version"], "onto-center-1", card)
    assert desk.html == before


def test_a_timed_step_outlasts_a_tap_and_is_taken_once():
    desk = Desk(Laying)
    seen = desk.screen["version"]
    send(desk, seen, "onto-center-0", "hand-0")
    for _tab in range(2):
        send(desk, seen, "timer")
    assert desk.view.steps == 1
    send(desk, desk.screen["version"], "timer")
    assert desk.view.steps == 2


def test_two_drops_are_a_pair_only_on_one_center_card():
    find = FindAll(typed_deal("R3 B4 G1 Y6", "R7 B9"))
    for target, index in [(1, 0), (0, 1), (0, 1)]:
        find.drop(target, index)
    assert (find.picked, find.steps) == (1, [])
    find.drop(0, 0)
    assert ([str(match) for match in find.found], find.stumbles) == (["3 + 4 = 7"], 0)
    find.drop(1, 2)
    find.drop(1, 3)
    assert (len(find.found), find.picked, find.target) == (1, None, None)


def test_two_dropped_cards_show_their_sum_if_they_have_one():
    explore = MatchList(typed_deal("R3 B4 Y9", "R7"))
    for index in (2, 1):
        explore.drop(0, index)
    assert (explore.chosen, explore.card) == (None, 1)
    explore.drop(0, 0)
    assert (str(explore.chosen), explore.card) == ("3 + 4 = 7", None)
