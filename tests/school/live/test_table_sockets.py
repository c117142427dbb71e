"""Whole games on the real server, with a look at every message that a tablet is sent."""

import json
import re
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from dos_edu.activities.play.seat import Scene
from dos_edu.art.cards import card_face, small_card
from dos_edu.game.bots import decide, planner_bot
from dos_edu.game.card import card_name
from dos_edu.game.game import Game
from dos_edu.game.moves import CALL, END
from dos_edu.game.rules import Rules
from dos_edu.school.live.database import Database
from dos_edu.school.live.mending import open_records
from dos_edu.school.live.sockets import BURST
from dos_edu.school.live.table_game import Table
from tests import classroom
from tests.school.live.test_table_game import NAMES, keys_for

_BY_TEXT = {text: card for card in Rules().deck for text in (str(card), card_name(card))}
_WRITTEN = re.compile(
    r"\b(?:[RGBYW]|red |green |blue |yellow )(?:\d+|#|Wild #)|Wild DOS(?! counts)"
)


def cards_in(wire):
    """However they are given: as a picture, by name or as a code, in any field."""
    text = wire.replace('\\"', '"').replace("\\u2013", "–")
    drawn = {c for c in set(_BY_TEXT.values()) if card_face(c) in text or small_card(c) in text}
    return drawn | {_BY_TEXT[found] for found in _WRITTEN.findall(text)}


def seen_lately(game, chair, since):
    """That chair's cards and those face up, from two turns before move `since`."""
    again, seen, starts = Game(len(game.scores), game.seed, game.rules), [], [0]
    for move in [*game.moves, None]:
        table, mover = again.round, again.round.turn
        seen.append({*table.hands[chair], *table.center, *table.discard_pile[-1:]})
        if move:
            again.play(move)
            seen[-1] |= {*move.cards, *table.hands[chair], *table.center}
            starts += [len(seen)] * (again.round.turn != mover and len(seen) < since)
    dealer = {card for draw in game.dealer_draws for card in draw.values() if not since}
    return dealer.union(*seen[starts[-2:][0] :])


class Pupils:
    """Tablets at one table. What to tap is worked out from the game that the server has stored."""

    def __init__(self, live, count, bots=0, length="one-round"):
        self.live, self.rng, self.checked, self.heard = live, Random(0), 0, Counter()
        board = live.enroll(NAMES[:count])
        self.tablets = [live.tablet() for _ in range(count)]
        for number, tablet in enumerate(self.tablets):
            tablet.tap(f"name-{number}")
        board.tap("tab-live")
        board.tap("move-tables")
        board.tap(f"game_length-{length}")
        for tablet in self.tablets:
            tablet.catch_up()
            tablet.wire.clear()  # The start page has cards for decoration.
            tablet.tap("table-1")
        for _ in range(bots):
            tablet.tap("add-bot")
        if tablet.keys("deal"):
            tablet.tap("deal")

    def stored(self, query):
        with closing(sqlite3.connect(self.live.folder / "classes.sqlite")) as sql:
            return [text for (text,) in sql.execute(query)]

    def look(self):
        """Let every tablet watch what has happened, and check all that it was sent."""
        table = Table.restore(json.loads(*self.stored("SELECT state FROM tables")))
        game = table.game
        for chair, tablet in enumerate(self.tablets):
            tablet.catch_up()
            while re.search(r"timer/\d+-watching", tablet.screen["html"]):
                tablet.send(key="timer", arguments=[])
            sent = "".join(tablet.wire)
            self.heard[tablet] += len(tablet.wire)
            tablet.wire.clear()
            if self.heard[tablet] > BURST / 2:  # It reloads, or it would be cut off for its speed.
                self.tablets[chair] = self.live.tablet(tablet.device, tablet.tab)
                tablet.socket.shutdown()
            assert not cards_in(sent) - seen_lately(game, chair, self.checked), "A card leaked"
            assert not re.search(f"{game.seed}|{game.seed:x}", sent), "The seed leaked"
        self.checked = len(game.moves)
        return table

    def next_taps(self, table):
        """With hints, better turns, missed calls and catches."""
        seat = table.seats[table.waits_for[0]]
        tablet = self.tablets[seat.chair]
        if seat.scene is not Scene.TURN:
            is_catching = seat.is_asked and self.rng.random() < 0.5
            return tablet, tablet.keys("show") or ["catch" if is_catching else "next"]
        move = decide(planner_bot, seat.table, self.rng)
        move = END if move == CALL and self.rng.random() < 0.5 else move
        first = ["hint"] * (self.rng.random() < 0.3)
        first += ["skip-bonus"] * (move == END and seat.keeps_bonus)
        return tablet, first + keys_for(move, seat.hand, seat.table.center)

    def play(self, steps=10**4):
        for _ in range(steps):
            if (table := self.look()).is_over:
                break
            tablet, keys = self.next_taps(table)
            for key in keys:
                tablet.tap(key)
        return self.look()


@pytest.mark.parametrize(
    ("count", "bots", "length"),
    [(3, 1, "one-round"), pytest.param(2, 0, "100", marks=pytest.mark.slow)],
)
def test_a_tablet_is_sent_no_other_hand_no_draw_pile_and_no_seed(tmp_path, count, bots, length):
    with classroom.running_class(tmp_path) as live:
        pupils = Pupils(live, count, bots, length)
        table = pupils.play()
        assert table.is_over
        assert str(table.game.seed) not in "".join(pupils.stored("SELECT text FROM records"))


LEAKING = """#!{python}
from dos_edu.art.cards import card_svg
from dos_edu.art.markup import join, tag
from dos_edu.cli import main
from dos_edu.school.live.table_view import SeatView

render = SeatView.render
leak = lambda game, chair: {leak}
SeatView.render = lambda view: join(render(view), leak(view.table.game, view.chair))
main()
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "leak",
    [
        'tag("i", data_key=str(game.hands[chair - 1][-1]))',
        'tag("i", card_svg(game.draw_pile[-1]), hidden=True)',
        'tag("i", data_key=game.seed)',
    ],
)
def test_that_check_finds_a_leak(tmp_path, monkeypatch, leak):
    command = tmp_path / "leaking"
    command.write_text(LEAKING.format(python=sys.executable, leak=leak))
    command.chmod(0o700)
    monkeypatch.setattr(classroom, "DOS_EDU", command)
    with classroom.running_class(tmp_path) as live, pytest.raises(AssertionError, match="leaked"):
        Pupils(live, 4).play()


def test_a_killed_server_loses_no_move_and_counts_none_twice(tmp_path):
    with classroom.running_class(tmp_path) as live:
        pupils = Pupils(live, 2, 1)
        for steps, waits_for_reply in ((2, True), (0, False)):
            table = pupils.play(steps)
            tablet, (*picks, last) = pupils.next_taps(table)
            for key in picks:
                tablet.tap(key)
            tap = {"id": "last", "key": last, "arguments": [], "seen": tablet.screen["version"]}
            if waits_for_reply:
                tablet.send(**tap)
            else:
                tablet.socket.send(json.dumps(tap))
            live.kill()
            live.start()
            pupils.tablets = [live.tablet(old.device, old.tab) for old in pupils.tablets]
            log, before = pupils.look().save()["log"], table.save()["log"]
            assert log[: len(before)] == before
            assert len(log) - len(before) - picks.count("hint") in {1, int(waits_for_reply)}
            for each in pupils.tablets:
                each.send(**tap)  # Again, from a screen that has gone.
            assert pupils.look().save()["log"] == log
        log = pupils.play().save()["log"]
        ids = pupils.stored("SELECT pupil FROM chairs ORDER BY chair")
    with closing(Database(live.folder, read_only=True)) as database:
        for chair, pupil in enumerate(ids):
            answers = open_records(database, pupil)[1].progress.answers
            played = [step[-1] for step in log if step[0] == chair and " on " in str(step)]
            assert [answer.given for answer in answers if " on " in answer.given] == played
