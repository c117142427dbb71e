"""The connections of tablets and of the board. docs/class-network.md states their limits."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from time import monotonic
from typing import Any

from tornado.ioloop import PeriodicCallback
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from dos_edu.errors import DosError
from dos_edu.school.live.board import Board, Wall
from dos_edu.school.live.changes import as_changes
from dos_edu.school.live.handlers import Handler, TeachersOnly
from dos_edu.school.live.tablet import Tablet
from dos_edu.school.results.zips import MAX_ZIP
from dos_edu.ui.desk import Desk, Message

MAX_MESSAGE = 4096
MAX_BOARD_MESSAGE = MAX_ZIP * 3 // 2  # In base64, and with the small files that came before it.
BURST, PER_SECOND = 200, 40  # Messages on a pupil's socket.
MAX_TABLETS = 450  # The server's other connections are left for pages and for the board.
MAX_PER_TAB = 4
PING_SECONDS, MAX_UNANSWERED = 10, 3
NORMAL, GOING_AWAY, POLICY, FULL = 1000, 1001, 1008, 1013
REFRESH_SECONDS, MAX_REST_SECONDS = 0.2, 2
TABLE_SECONDS = 0.05  # Until a classmate's move shows.


class Socket(Handler, WebSocketHandler):
    """A WebSocket that sends the latest screen, never a backlog. Tornado checks the origin."""

    _timer: asyncio.TimerHandle | None = None
    _shown: Mapping[str, Message] = {}
    _effort = 0.0

    def get_compression_options(self) -> dict[str, Any]:
        return {"mem_level": 5}  # The default needs 110 kB more for each tablet.

    def screens(self) -> dict[str, Message]:
        """By part. A page of one desk has only the part ""."""
        raise NotImplementedError

    def take(self, message: Message) -> None:
        raise NotImplementedError

    async def on_message(self, message: str | bytes) -> None:
        self.school.end_old_lesson()
        if message == "ping":
            if not self._is_backed_up:
                self.send({})
        elif tap := _read_tap(message):
            start = monotonic()
            self.take(tap)
            if not self.show() and not self._is_backed_up:
                self.send({})  # The page waits for a sign of life.
            # Its next message is not read meanwhile, so costly taps leave the others their turn.
            await asyncio.sleep(min(monotonic() - start, MAX_REST_SECONDS))
        else:
            self.close(POLICY, "That is no tap.")

    @property
    def _is_backed_up(self) -> bool:
        stream = self.ws_connection and self.ws_connection.stream
        return bool(stream and stream.writing())

    def wake(self, soonest: float = REFRESH_SECONDS) -> None:
        """Changes are gathered, so that drawing for others takes at most a tenth of the time."""
        delay = max(soonest, 10 * self._effort)
        self._timer = self._timer or asyncio.get_running_loop().call_later(delay, self._show_late)

    def _show_late(self) -> None:
        self._timer, start = None, monotonic()
        self.show()
        self._effort = monotonic() - start

    def show(self) -> bool:
        """Send the parts that have changed, and say whether any had."""
        if self.ws_connection is None or self.ws_connection.is_closing():
            return False
        if self._is_backed_up:
            self.wake()
            return False
        before = self._shown
        with suppress(DosError):  # A full disk, which the next tap reports.
            self._shown = self.screens()
        news = {part: now for part, now in self._shown.items() if now != before.get(part)}
        for part, screen in news.items():
            self.send(as_changes(before.get(part), screen) | ({"part": part} if part else {}))
        return bool(news)

    def send(self, message: Message) -> None:
        with suppress(WebSocketClosedError):
            sending = self.write_message(json.dumps(message))
            sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())


def _read_tap(text: str | bytes) -> Message | None:
    with suppress(ValueError, RecursionError):
        match json.loads(text):
            case {"part": part} if not isinstance(part, str):
                return None
            case {"open": str() as page} as message:
                return {"id": message.get("id"), "open": page}
            case {"part": part, **rest} if not rest:  # The row to which a pupil has scrolled.
                return {"part": part}
            case {"id": str() | int() | float(), "key": str(), "arguments": list()} as message:
                return dict(message) if isinstance(message.get("seen"), int | None) else None
    return None


class PupilSocket(Socket):
    """A tablet's connection, with limits on the size and the rate of its messages."""

    _unanswered = 0  # Pings.

    @property
    def max_message_size(self) -> int:
        return MAX_MESSAGE

    @property
    def _all(self) -> dict["PupilSocket", None]:
        """Oldest first."""
        sockets: dict[PupilSocket, None] = self.settings["sockets"]
        return sockets

    def prepare(self) -> None:
        super().prepare()
        device, tab = (self.get_query_argument(name) for name in ("device", "tab"))
        if not all(re.fullmatch("[0-9a-f]{32}", secret) for secret in (device, tab)):
            raise HTTPError(400)
        self.tablet = Tablet(self.school, device, tab)

    def open(self, *_path: str, **_named: str) -> None:
        self.set_nodelay(True)
        self._allowance, self._counted = float(BURST), monotonic()
        self._pinging = PeriodicCallback(self._ping, PING_SECONDS * 1000)
        self._pinging.start()
        self._all[self] = None
        self.school.tablets.add(self.wake)
        self.school.at_table[self.tablet.tab].add(self._wake_soon)
        self.tablet.arrive()
        self._make_room()
        self.show()

    def _wake_soon(self) -> None:
        self.wake(TABLE_SECONDS)

    def _make_room(self) -> None:
        """Past a limit the oldest socket goes, from whichever address has the most waiting."""
        twins = [other for other in self._all if other.tablet.tab == self.tablet.tab]
        if len(twins) > MAX_PER_TAB:
            twins[0].drop("This tab is open too many times.")
        if len(self._all) > MAX_TABLETS:
            seated = {pupil.row.tab for pupil in self.school.room.pupils}
            newest = {other.tablet.tab: other for other in self._all}
            needed = {newest[tab] for tab in seated & newest.keys()}
            spare = [other for other in self._all if other not in needed]
            ((busiest, _count),) = Counter(s.request.remote_ip for s in spare).most_common(1)
            next(s for s in spare if s.request.remote_ip == busiest).drop("It is full.", FULL)

    def _ping(self) -> None:
        """Tornado's own pings give a slow network less time, and end as a closed page does."""
        self._unanswered += 1
        if self._unanswered > MAX_UNANSWERED:
            self.drop("No answer.")
        else:
            with suppress(WebSocketClosedError):
                self.ping()

    def on_pong(self, _data: bytes) -> None:
        self._unanswered = 0

    def drop(self, reason: str, code: int = POLICY, *, frees_name: bool = False) -> None:
        self.close(code, reason)
        self._leave(on_purpose=frees_name)

    async def on_message(self, message: str | bytes) -> None:
        now = monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted) * PER_SECOND) - 1
        self._counted = now
        if self._allowance < 0:
            self.drop("Too many messages.")
        elif self in self._all:
            await super().on_message(message)

    def take(self, message: Message) -> None:
        self.tablet.receive(message)

    def screens(self) -> dict[str, Message]:
        return self.tablet.screens()

    def on_close(self) -> None:
        self._leave(on_purpose=self.close_code in (NORMAL, GOING_AWAY))

    def _leave(self, *, on_purpose: bool) -> None:
        if self in self._all:
            del self._all[self]
            self._pinging.stop()
            self.school.tablets.discard(self.wake)
            self.school.at_table[self.tablet.tab].discard(self._wake_soon)
            self.tablet.depart(on_purpose=on_purpose)


class BoardSocket(TeachersOnly, Socket):
    """The connection of the board, or of the projector's window."""

    @property
    def max_message_size(self) -> int:
        return MAX_BOARD_MESSAGE

    def open(self, *path: str, **_named: str) -> None:
        self.set_nodelay(True)
        self.school.end_old_lesson()
        # One view for good, so that a tap on the projector leaves the board's open panels alone.
        view = cache(partial(Wall if path[0] else Board, school=self.school))
        self.desk = Desk(view, self.school.profiles, self.school.room.lang)
        self.school.boards.add(self.wake)
        self.show()

    def take(self, message: Message) -> None:
        if "key" in message:
            self.desk.receive(message)
            with suppress(DosError):  # Only the open tab would be forgotten.
                self.school.save_board()
            for download in self.desk.take_downloads():
                self.send(download)
            self.school.worked()

    def screens(self) -> dict[str, Message]:
        self.desk.refresh()
        return {"": self.desk.screen}

    def on_close(self) -> None:
        self.school.boards.discard(self.wake)
