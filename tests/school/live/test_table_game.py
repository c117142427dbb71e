"""A game that pupils share, tapped on their own desks, without a server."""

import json
import re
from functools import partial
from html import unescape
from random import Random

import pytest

from dos_edu.activities.play.seat import Scene
from dos_edu.game.bots import BOTS, decide
from dos_edu.game.card import positions
from dos_edu.game.dealing import shuffled
from dos_edu.game.moves import CALL, DRAW, END, Action
from dos_edu.game.notation import cards
from dos_edu.game.round import Phase, Round
from dos_edu.i18n import language
from dos_edu.learner.profiles import Profiles
from dos_edu.school.live import table_game, table_patience
from dos_edu.school.live.table_game import Table
from dos_edu.school.live.table_patience import ANSWER_SECONDS, ASK_SECONDS, GONE_SECONDS
from dos_edu.school.live.table_view import SeatView
from dos_edu.ui.desk import Desk

NAMES = ("Ann", "Ben", "Cy", "Di")


@pytest.fixture(autouse=True)
def _seeds(monkeypatch):
    monkeypatch.setattr(table_game, "_secret_seed", partial(Random(1).getrandbits, 62))


@pytest.fixture
def wait(monkeypatch):
    passed = [0]
    monkeypatch.setattr(table_patience, "monotonic", lambda: sum(passed))
    return passed.append


@pytest.fixture
def dealt(monkeypatch):
    """Gives a party at the first chair's turn, with these cards."""

    def party_with(center, *hands, pupils, **options):
        def deal(_players, _first, rules, rng):
            held = [list(cards(hand)) for hand in hands]
            return Round(held, list(cards(center)), shuffled(rules.deck, Random(0)), rng)

        monkeypatch.setattr(Round, "dealt", deal)
        party = Party(pupils, len(hands), **options)
        party.tap(0, "next")
        return party

    return party_with


def keys_for(move, hand, center):
    picks = [f"hand-{index}" for index in positions(move.cards, hand)]
    if move.target:
        return [*picks, f"center-{list(center).index(move.target)}"]
    return [*picks, "lay"] if move.action is Action.LAY else [str(move)]


class Party:
    """Pupils on the first chairs of a table, and bots on the others."""

    def __init__(self, pupils, size=None, **options):
        self.profiles, self.asleep = [Profiles() for _ in range(pupils)], set()
        self.rng = Random(0)
        self.sit_at(Table(size or pupils, **options))

    def sit_at(self, table):
        self.table, self.desks = table, []
        for chair, profiles in enumerate(self.profiles):
            table.sit(chair, NAMES[chair], profiles)
        for chair, profiles in enumerate(self.profiles):
            leave, is_away = partial(table.leave, chair), self.asleep.__contains__
            view = partial(SeatView, table=table, chair=chair, leave=leave, is_away=is_away)
            self.desks.append(Desk(view, profiles))

    def restart(self):
        self.sit_at(Table.restore(json.loads(json.dumps(self.table.save()))))

    def keys(self, chair):
        self.desks[chair].refresh()
        return self.desks[chair].controls.now

    def text(self, chair):
        self.desks[chair].refresh()
        return " ".join(unescape(re.sub("<[^>]+>", " ", self.desks[chair].html)).split())

    def tap(self, chair, *keys):
        for key in keys:
            assert key in self.keys(chair), self.text(chair)
            self.desks[chair].receive({"id": object(), "key": key, "arguments": []})
            assert 'role="alert"' not in self.desks[chair].html, self.text(chair)

    def watch(self):
        for chair in range(len(self.desks)):
            while self.table.seats[chair].unseen:
                self.tap(chair, "next")

    def step(self, bot="greedy", forgets=False):
        """The next pupil who is waited for does one thing."""
        chair = self.table.waits_for[0]
        seat = self.table.seats[chair]
        if seat.unseen:
            self.tap(chair, "timer")
        elif seat.tally and not seat.tally.done:
            self.tap(chair, "show")
        elif seat.scene is not Scene.TURN:
            self.tap(chair, "catch" if seat.table.phase is Phase.CATCHING else "next")
        else:
            move = decide(BOTS[bot], seat.table, self.rng)
            move = END if forgets and move == CALL else move
            self.tap(chair, *["skip-bonus"] * (move == END and seat.keeps_bonus))
            self.tap(chair, *keys_for(move, seat.hand, seat.table.center))

    def sums(self, chair):
        return [answer.right for answer in self.profiles[chair].progress.answers if answer.right]


def screen(desk):
    """Without what only names a timed step."""
    desk.refresh()
    return re.sub("<span hidden.*?</span>", "", desk.html)


@pytest.mark.parametrize(
    ("pupils", "size", "length"), [(2, 2, "100"), (2, 3, "one-round"), (4, 4, "one-round")]
)
def test_a_restart_at_any_time_changes_no_screen_and_no_record(pupils, size, length):
    party, steps = Party(pupils, size, length=length), 0
    while not party.table.is_over:
        party.step(forgets=True)
        if (steps := steps + 1) % 9 == 0:
            party.watch()
            before = [screen(desk) for desk in party.desks], party.table.save()
            records = [dict(profiles.records) for profiles in party.profiles]
            party.restart()
            assert ([screen(desk) for desk in party.desks], party.table.save()) == before
            assert [profiles.records for profiles in party.profiles] == records
    assert not any(name in json.dumps(party.table.save()) for name in NAMES)


def with_other_secrets(party, chair):
    """That chair's screen, had the draw pile and all other hands held different cards."""
    seat, (odd,) = party.table.seats[chair], cards("Y#")
    rounds = {id(table): table for table in (seat.table, seat.game.round)}.values()
    piles = [table.draw_pile for table in rounds]
    piles += [h for at in (*rounds, *seat.unseen) for n, h in enumerate(at.hands) if n != chair]
    kept = [pile.copy() for pile in piles]
    for pile in piles:
        pile[:] = [odd] * len(pile)
    shown = screen(party.desks[chair])
    for pile, held in zip(piles, kept, strict=True):
        pile[:] = held
    return shown


def test_no_screen_depends_on_a_hidden_card():
    party = Party(2, 3, length="100")
    while not party.table.is_over:
        party.step(forgets=True)
        for chair, desk in enumerate(party.desks):
            if "hint" in party.keys(chair):
                party.tap(chair, "hint")
            assert with_other_secrets(party, chair) == screen(desk)


def after_two_cards(dealt, *shout, **options):
    party = dealt("R7 G9", "B7 Y1 Y3", "B1 B3 B4 B6", "R1 R3 R4 R6", pupils=3, **options)
    party.tap(0, "coach", "hand-0", "center-0", *shout, "end")
    party.watch()
    return party


def test_the_next_pupil_is_asked_in_the_same_way_whether_or_not_the_call_was_made(dealt):
    missed, called = after_two_cards(dealt), after_two_cards(dealt, "call")
    assert "Did Ann call “DOS!”?" in missed.text(1)
    for chair in range(3):
        # What was played can be looked up, as it could be heard at a real table.
        words = [p.text(chair).replace("match DOS!", "match") for p in (missed, called)]
        assert words[0] == words[1]
        assert missed.keys(chair).keys() == called.keys(chair).keys()
    for party, held in ((missed, 4), (called, 2)):
        party.tap(2, "catch")
        assert party.table.waits_for == [1]
        assert len(party.table.game.hands[0]) == 2
        party.tap(1, "catch")
        assert len(party.table.game.hands[0]) == held
    assert "Ann did call" in called.text(1)


def test_a_missed_call_cannot_be_made_late_or_caught_late(dealt):
    party = after_two_cards(dealt)
    party.tap(0, "call")
    assert party.table.game.round.phase is Phase.CATCHING
    party.tap(1, "next", "catch")
    assert (len(party.table.game.hands[0]), party.table.seats[1].scene) == (2, Scene.TURN)


def test_a_bot_catches_for_a_pupil_who_is_away(dealt):
    party = after_two_cards(dealt, level="planner")
    party.table.stand_in(1)
    assert len(party.table.game.hands[0]) >= 4
    assert party.table.waits_for == [2]


@pytest.fixture
def party(dealt):
    """Ann can play 3 + 4 on 7."""
    return dealt("R7 G9", "B3 Y4 G4 Y5 B# Y10", "B1 B3 B4 B6", "R10 R10 B10 B10 Y8 G8", pupils=2)


def test_a_sum_counts_once_and_only_for_the_child_who_plays_it(party):
    match = ("hand-0", "hand-1", "center-0")
    party.tap(0, *match, "undo", *match)
    assert len(party.profiles[0].progress.answers) == 1
    party.tap(0, "undo", "hand-0", "hand-2", "center-0")
    assert party.sums(0) == ["3+4"]
    party.table.stand_in(0)
    while not party.table.is_over:
        party.step()
    assert party.sums(0) == ["3+4"]
    played = [step for chair, *step in party.table.save()["log"] if chair == 1]
    given = [answer.given for answer in party.profiles[1].progress.answers]
    assert given == [step[1] for step in played if " on " in str(step)]


@pytest.mark.parametrize(
    "keys",
    [
        "hand-0 hand-3 center-0 hand-0 hand-1 center-0",  # After a wrong pair.
        "hand-0 hand-4 center-0",  # With a #.
    ],
)
def test_a_sum_that_was_no_first_try_does_not_reach_the_chart(party, keys):
    party.tap(0, *keys.split())
    assert party.profiles[0].progress.answers[-1].verdict == "part"
    assert party.sums(0) == []


def test_a_hint_is_remembered_through_a_restart(dealt):
    party = dealt("R7 G1", "B3 Y4 Y10", "B1 B3", pupils=2)
    party.tap(0, "hint")
    party.restart()
    party.tap(0, "hand-0", "hand-1", "center-0")
    assert party.sums(0) == []


def test_a_move_that_is_taken_back_is_not_shown_afterward(party):
    party.tap(0, "hand-0", "hand-1", "center-0")
    assert "4 + 3 = 7" in party.text(1)
    party.tap(0, "undo")
    assert "Ann takes a move back." in party.text(1)
    assert "4 + 3" not in party.text(1)


def test_a_picked_card_or_a_hint_redraws_no_other_tablet(party):
    version, changes = party.table.version, party.table.changes
    party.tap(0, "hand-0")
    assert party.table.changes == changes
    party.tap(0, "center-1", "hint")
    assert party.table.version == version


def test_a_child_who_thinks_cannot_be_replaced(wait, party):
    for tap in ("here", "hand-0", "here"):
        wait(ASK_SECONDS + ANSWER_SECONDS - 1)
        assert "bot" not in party.keys(1)
        assert "Are you still there?" in party.text(0)
        party.tap(0, tap)
    wait(ASK_SECONDS - 1)
    party.tap(0, "patience")  # The tablet's own timer is no sign of a child.
    wait(ANSWER_SECONDS + 1)
    assert "bot" in party.keys(1)
    party.tap(0, "here")
    party.desks[1].press("bot")  # On a screen that is out of date.
    assert party.table.away == set()
    wait(ASK_SECONDS + ANSWER_SECONDS)
    party.table.rest()
    assert "bot" not in party.keys(1)


def test_the_others_go_on_without_a_tablet_that_sleeps_and_its_child_comes_back(wait, party):
    party.asleep.add(0)
    assert "patience" in party.keys(1)
    wait(GONE_SECONDS - 1)
    assert "bot" not in party.keys(1)
    wait(1)
    party.tap(1, "bot")
    party.watch()
    assert party.table.waits_for == [1]
    assert "Robot Ann" in party.text(1)
    party.asleep.clear()
    party.tap(0, "back")
    while party.table.waits_for != [0]:
        party.step()
    assert party.table.stage is not Scene.OVER
    assert "Robot Ann" not in party.text(1)


def test_with_nobody_at_the_table_the_game_stands_still(party):
    party.tap(0, str(DRAW))
    party.table.stand_in(1)
    party.table.stand_in(0)
    party.tap(0, "back")
    assert party.table.game.moves == [DRAW]
    party.tap(0, "hand-0", "lay")


def test_each_adds_up_their_own_cards_and_the_next_round_waits_for_both(dealt):
    party = dealt("R7 G9", "B7", "B3 W2", pupils=2, length="100")
    party.tap(0, "hand-0", "center-0")
    party.watch()
    assert "get 23 points" in party.text(0)
    assert "23" not in party.text(1)
    party.tap(0, "next")
    party.desks[1].press("total", {"total": "23"})
    assert party.table.waits_for == [1]
    party.tap(1, "next")
    assert (party.table.stage, party.table.seats[1].scores) == (Scene.TURN, [23, 0])
    assert [a.given for a in party.profiles[1].progress.answers] == ["23"]


def test_a_new_game_is_dealt_when_all_have_asked_for_it(dealt):
    party = Party(2, 3)
    party.tap(0, "coach")
    while not party.table.is_over:
        party.step()
    party.watch()
    seed, answers = party.table.game.seed, party.profiles[0].progress.answers
    party.tap(0, "again")
    party.restart()
    assert "Waiting for Ben." in party.text(0)
    assert "Ready for a new game: Ann." in party.text(1)
    party.tap(1, "again")
    party.restart()
    assert (party.table.stage, party.table.people) == (Scene.DEALER, {0, 1})
    assert party.table.game.seed != seed
    assert not party.table.seats[0].coach
    assert party.profiles[0].progress.answers == answers


@pytest.mark.parametrize(("lang", "names"), [("en", "Ann, Ben"), ("ja", "Ann、Ben")])
def test_those_who_are_waited_for_are_listed_as_the_language_does(lang, names):
    with language(lang):
        assert names in Party(2, 3).table.seats[2].feedback.text


def slips(party, chair=0):
    return dict(party.profiles[chair].progress.slips)


def test_a_refused_move_says_what_to_do_and_counts_once_in_a_position(dealt):
    party = dealt("R7 G9", "B7 Y9 Y1 Y3 Y4 Y5", "B1 B3 B4", pupils=2)
    party.tap(0, "hand-0", "center-0", "draw", "draw", "hint", "draw")
    assert "You cannot draw after a match. Match again if you can. Then tap “Done”." in party.text(
        0
    )
    party.restart()
    party.tap(0, "draw", *["hand-1", "hand-2", "center-0"] * 3)
    assert slips(party) == {"draw-or-match": 1, "too-low": 1}
    party.tap(0, "hand-0", "center-0", "draw", "draw")
    assert slips(party)["draw-or-match"] == 2


@pytest.mark.parametrize(
    ("keys", "reply", "missed"),
    [
        ("coach end", "catch", 1),
        ("coach end", "next", 1),
        ("end end", "catch", 1),  # Reminded, and caught all the same.
        ("end call end", "next", 1),
        ("call end", "catch", 0),
    ],
)
def test_a_missed_call_counts_once_for_whoever_missed_it(dealt, keys, reply, missed):
    party = dealt("R7 G9", "B7 Y1 Y3", "B1 B3 B4 B6", pupils=2)
    party.tap(0, "hand-0", "center-0", *keys.split())
    party.watch()
    party.tap(1, reply)
    party.restart()
    assert (slips(party), slips(party, 1)) == ({"missed-call": 1} if missed else {}, {})
    assert len(party.profiles[0].progress.answers) == 1 + missed


def test_those_who_wait_hear_what_the_next_pupil_is_asked(dealt):
    party = after_two_cards(dealt)
    assert "Ben checks if you called “DOS!”" in party.text(0)
    assert "Ben checks if Ann called “DOS!”" in party.text(2)
    party.tap(1, "next")
    assert "Waiting for Ben." in party.text(2)
