"""15 tables beside 30 pupils who play bots, on loopback: python -m benchmarks.tables

Each class has a server of its own, with the board and the projector open. They play in turns,
so that whatever else slows the machine slows them alike.
"""

import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random
from select import select

import psutil

from benchmarks.live_lesson import percentile, replies
from tests.classroom import running_class

TABLES, PUPILS, GOAL = 15, 30, 1.5
ROUNDS = 4
# The least and the most seconds between one pupil's taps, and how long each round lasts.
PACES = {"0.5 to 1.5 s between taps": (0.5, 1.5, 15), "No pause": (0, 0, 4)}
_LIT = re.compile(r'<button class="[^"]*\blit\b[^>]*data-do="([^"]+)"')


class Player:
    """It knows only what its screen shows. It follows the hints, and watches every step."""

    def __init__(self, tablet):
        self.tablet, self.rng, self.planned = tablet, Random(tablet.tab), []

    def next_key(self):
        html, keys = self.tablet.screen["html"], self.tablet.keys(".*?")
        if 'data-next="timer"' in html:
            return "timer"
        if "hint" not in keys:
            self.planned = []
            return next((key for key in ("next", "again", "start") if key in keys), None)
        if not self.planned and not re.search("Look at the|Which card goes|How many", html):
            lit = _LIT.findall(html)
            self.planned = sorted(lit, key=lambda key: not key.startswith("hand"))
        return self.planned.pop(0) if self.planned else "hint"

    def listen(self, seconds):
        """Until something comes, or the time is up."""
        if select([self.tablet.socket.sock], [], [], max(seconds, 0))[0]:
            self.tablet.read_news()

    def play(self, least, most, seconds):
        """The milliseconds until each reply."""
        times, end = [], time.monotonic() + seconds
        while time.monotonic() < end:
            time.sleep(self.rng.uniform(least, most))
            self.listen(0)
            if key := self.next_key():
                start = time.perf_counter()
                self.tablet.send(key=key, arguments=[], seen=self.tablet.screen["version"])
                times.append(1000 * (time.perf_counter() - start))
                assert 'role="alert"' not in self.tablet.screen["html"], self.tablet.text
            else:
                self.listen(end - time.monotonic())
        return times


class Playing:
    """A class that plays bots, or sits at tables of `size`."""

    def __init__(self, stack, size=None):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        live, count = stack.enter_context(running_class(folder)), TABLES * size if size else PUPILS
        self.title = f"{TABLES} tables of {size}" if size else f"{PUPILS} against bots"
        board = live.enroll(f"pupil{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(count))
        board.tap("move-tables" if size else "move-04_play")
        self.players = [Player(live.tablet()) for _ in range(count)]
        for number, player in enumerate(self.players):
            player.tablet.tap(f"name-{number}")
        if size:
            board.tap(f"table-size-{size}")
            board.tap("seat-anew")
        self.screens, self.server = (
            (board, live.board("/board/wall")),
            psutil.Process(live.process.pid),
        )
        self.times, self.work = [], 0

    def answer_pings(self):
        for client in (*self.screens, *(player.tablet for player in self.players)):
            client.read_news()

    def play(self, pace, others):
        before = sum(self.server.cpu_times()[:2])
        with ThreadPoolExecutor(len(self.players)) as pool:
            playing = [pool.submit(player.play, *pace) for player in self.players]
            while not all(future.done() for future in playing):
                for screen in self.screens:
                    screen.read_news()
                time.sleep(0.2)
        self.times += [each for future in playing for each in future.result()]
        self.work += 1000 * (sum(self.server.cpu_times()[:2]) - before)
        for other in others:
            other.answer_pings()


def main(rounds=ROUNDS):
    with ExitStack() as stack:
        classes = []
        for size in (None, 2, 4):
            classes.append(Playing(stack, size))
            for one in classes:
                one.answer_pings()
        for title, pace in PACES.items():
            for one in classes * rounds:
                one.play(pace, classes)
            print(f"{title}:")
            peer = percentile(classes[0].times)
            for one in classes:
                taps, ratio = len(one.times), percentile(one.times) / peer
                print(
                    f"  {one.title}: {taps} taps, {one.work / taps:.1f} ms of work each, ", end=""
                )
                print(f"{replies(one.times)} ({ratio:.2f}×)")
                one.times, one.work = [], 0
    print(f"The goal is at most {GOAL}×.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
