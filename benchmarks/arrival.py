"""A class that all arrive at once, beside an earlier commit: python -m benchmarks.arrival

A tap on a name costs all the server's work from then until every tablet that waits shows that name
as taken. The board is open, and all ask for compression, as browsers do.
"""

import asyncio
import json
import os
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import psutil
from tornado.httpclient import HTTPRequest
from tornado.websocket import WebSocketClosedError, websocket_connect

from dos_edu.school.live.changes import CUT
from tests.classroom import running_class

EARLIER = "64e49e1"  # The release that drew the names anew for each tablet.
ROOT = Path(__file__).parents[1]
WAITING, TAPS = 300, 5
NAMES = [f"Kim {chr(65 + n // 26)}{chr(97 + n % 26)}" for n in range(WAITING + TAPS)]
PATIENCE = 300  # Seconds.


class Screen:
    """It reads all the time, so that it answers pings while the others are served."""

    def __init__(self):
        self.html, self.version, self.characters, self._news = "", None, 0, asyncio.Event()

    async def open(self, live, path):
        url = live.url.replace("http", "ws") + path
        request = HTTPRequest(url, connect_timeout=PATIENCE, request_timeout=PATIENCE)
        self.socket = await websocket_connect(
            request, on_message_callback=self._hear, compression_options={}
        )
        await self.until("<button")

    def _hear(self, text):
        self._news.set()
        if text is None:
            self.html = None
            return
        message, self.characters = json.loads(text), self.characters + len(text)
        if "pieces" in message:
            pieces = (message["pieces"].get(str(n), p) for n, p in enumerate(self.html.split(CUT)))
            message["html"] = CUT.join(pieces)
        if "html" in message:
            self.html, self.version = message["html"], message["version"]

    async def until(self, text):
        """A server that is too busy to hear its pongs closes sockets, which `arrive` counts."""
        while self.html is not None and text not in self.html:
            await self._news.wait()
            self._news.clear()

    async def take_name(self, number):
        tap = {"id": 1, "key": f"name-{number}", "arguments": [], "seen": self.version}
        with suppress(WebSocketClosedError):
            await self.socket.write_message(json.dumps(tap))
        await self.until("Pick a lesson.")


async def cost(server, jobs):
    """The seconds of the server's work, and those on the clock."""
    work, start = sum(server.cpu_times()[:2]), time.perf_counter()
    await asyncio.wait_for(asyncio.gather(*jobs), PATIENCE)
    return sum(server.cpu_times()[:2]) - work, time.perf_counter() - start


async def arrive(live):
    server = psutil.Process(live.process.pid)
    board, tablets = Screen(), [Screen() for _ in range(WAITING + TAPS)]
    await board.open(live, f"board/socket?token={live.token}")
    paths = (f"socket?device={n:032x}&tab={n:032x}" for n in count())
    opening = await cost(server, (tablet.open(live, next(paths)) for tablet in tablets))
    taps, heard = [], tablets[-1].characters
    for n in range(TAPS):
        told = (tablet.until(f"{NAMES[n]}</b><small>Taken") for tablet in tablets[n + 1 :])
        taps.append(await cost(server, [tablets[n].take_name(n), *told]))
    sent = (tablets[-1].characters - heard) / TAPS
    rush = await cost(server, (t.take_name(n) for n, t in enumerate(tablets) if n >= TAPS))
    lost = sum(tablet.html is None for tablet in tablets)
    for screen in (board, *tablets):
        screen.socket.close()
    tap = tuple(map(mean, zip(*taps, strict=True)))
    costs = {"All open the page": opening, "One taps a name": tap, "The rest all tap": rush}
    return costs, sent, lost


def measure(title, source):
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, PYTHONPATH=str(source)),
        running_class(Path(folder), has_lessons=source == ROOT) as live,
    ):
        board = live.enroll(NAMES)
        board.tap("tab-live")
        board.socket.close()
        costs, sent, lost = asyncio.run(arrive(live))
    print(f"{title}: a tap sends {sent:.0f} characters to each of {WAITING} who wait")
    for step, (work, seconds) in costs.items():
        print(f"  {step}: {work:.2f} s of work, {seconds:.2f} s on the clock")
    print(f"  Connections lost: {lost}")
    return costs["One taps a name"][0]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as earlier:
        packed = subprocess.check_output(["git", "archive", EARLIER], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", earlier], input=packed, check=True)
        before = measure(EARLIER, earlier)
    print(f"A tap costs {measure('Now', ROOT) / before:.3f} of what it did")
