"""Who may ask for what, and how often. docs/classroom.md states these limits."""

import asyncio
import json
import re
import socket
from collections import Counter
from contextlib import suppress
from functools import partial
from hmac import compare_digest
from ipaddress import ip_address
from time import monotonic
from typing import Any

from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from dos_edu.activities.rules.rules_page import rules_html
from dos_edu.errors import DosError
from dos_edu.i18n import _, language
from dos_edu.languages import preferred
from dos_edu.school.live.board import Board, Wall
from dos_edu.school.live.page import shell
from dos_edu.school.live.school import School
from dos_edu.school.live.tablet import Tablet
from dos_edu.ui.desk import Desk, Message

MAX_MESSAGE, MAX_BOARD_MESSAGE = 4096, 10_000_000
BURST, PER_SECOND = 200, 40  # Messages on a pupil's socket.
MAX_WAITING = 500  # Sockets that hold no name.
MAX_PER_TAB = 4
GOING_AWAY, POLICY = 1001, 1008
REFRESH_SECONDS, MAX_REST_SECONDS = 0.2, 2


class Handler(RequestHandler):
    """The base of every request to a live class. It refuses a host name that is not ours."""

    @property
    def school(self) -> School:
        school: School = self.settings["school"]
        return school

    def set_default_headers(self) -> None:
        inline = "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
        policy = f"default-src 'none'; {inline}; connect-src ws:; frame-ancestors 'none'"
        self.set_header("Content-Security-Policy", policy)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-cache")

    def prepare(self) -> None:
        """Another site could point its own name at this computer, and so pass for its origin."""
        name, own = self.request.host_name.strip("[]"), socket.gethostname().lower()
        known = ("localhost", own, f"{own.partition('.')[0]}.local", *self.school.addresses)
        if name not in map(str.lower, known):
            try:
                ip_address(name)
            except ValueError:
                raise HTTPError(403) from None


class TeachersOnly(Handler):
    """A request that needs the token. A cookie keeps it, so that no address bar shows it."""

    def prepare(self) -> None:
        super().prepare()
        token, cookie = self.school.database.setting("token"), f"board-{self.school.port}"
        given = self.get_query_argument("token", None) or self.get_cookie(cookie) or ""
        if not compare_digest(given.encode(), token.encode()):
            raise HTTPError(403)
        self.set_cookie(cookie, token, path="/board", httponly=True, samesite="Strict")

    def write_error(self, status_code: int, **_details: Any) -> None:
        with language(self.school.room.lang):
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.finish(_("Open the board by the address that dos-edu class printed."))


class PupilPage(Handler):
    """The page that a tablet opens."""

    def get(self) -> None:
        self.finish(shell(self.school.room.lang, is_board=False))


class RulesPage(Handler):
    """The page with the rules of the game."""

    def get(self, lang: str) -> None:
        self.finish(rules_html(lang))


class BoardPage(TeachersOnly):
    """The page of the board, or of the projector's window."""

    def get(self, _wall: str | None) -> None:
        room = self.school.room
        if not room.row.lang:
            wishes = re.findall(r"\b[a-z]{2}\b", self.request.headers.get("Accept-Language", ""))
            room.speak(preferred(*wishes) or "en")
        self.finish(shell(room.lang, is_board=True))


class Socket(Handler, WebSocketHandler):
    """A WebSocket that sends the latest screen, never a backlog. Tornado checks the origin."""

    _timer: asyncio.TimerHandle | None = None
    _shown: Message | None = None
    _effort = 0.0

    def screen(self) -> Message:
        raise NotImplementedError

    def take(self, message: Message) -> None:
        raise NotImplementedError

    async def on_message(self, message: str | bytes) -> None:
        if message == "ping":
            if not self._is_backed_up:
                self.send({})
        elif tap := _read_tap(message):
            start = monotonic()
            self.take(tap)
            self.show()
            # Its next message is not read meanwhile, so costly taps leave the others their turn.
            await asyncio.sleep(min(monotonic() - start, MAX_REST_SECONDS))
        else:
            self.close(POLICY, "That is no tap.")

    @property
    def _is_backed_up(self) -> bool:
        stream = self.ws_connection and self.ws_connection.stream
        return bool(stream and stream.writing())

    def wake(self) -> None:
        """Changes are gathered, so that drawing for others takes at most a tenth of the time."""
        delay = max(REFRESH_SECONDS, 10 * self._effort)
        self._timer = self._timer or asyncio.get_running_loop().call_later(delay, self._show_late)

    def _show_late(self) -> None:
        self._timer, start = None, monotonic()
        self.show()
        self._effort = monotonic() - start

    def show(self) -> None:
        if self.ws_connection is None or self.ws_connection.is_closing():
            return
        if self._is_backed_up:
            self.wake()
            return
        with suppress(DosError):  # A full disk, which the next tap reports.
            if (screen := self.screen()) != self._shown:
                self._shown = screen
                self.send(screen)

    def send(self, message: Message) -> None:
        with suppress(WebSocketClosedError):
            sending = self.write_message(json.dumps(message))
            sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())


def _read_tap(text: str | bytes) -> Message | None:
    with suppress(ValueError, RecursionError):
        match json.loads(text):
            case {"open": str()} as message:
                return dict(message)
            case {"id": str() | int() | float(), "key": str(), "arguments": list()} as message:
                return dict(message) if isinstance(message.get("seen"), int | None) else None
    return None


class PupilSocket(Socket):
    """A tablet's connection, with limits on the size and the rate of its messages."""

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
        self._all[self] = None
        self.school.tablets.add(self.wake)
        self.tablet.arrive()
        self._make_room()
        self.show()

    def _make_room(self) -> None:
        """Past a limit the oldest socket goes, from whichever address has the most waiting."""
        twins = [other for other in self._all if other.tablet.tab == self.tablet.tab]
        if len(twins) > MAX_PER_TAB:
            twins[0].drop("This tab is open too many times.")
        seated = {pupil.row.tab for pupil in self.school.room.pupils}
        waiting = [other for other in self._all if other.tablet.tab not in seated]
        if len(waiting) > MAX_WAITING:
            ((busiest, _count),) = Counter(s.request.remote_ip for s in waiting).most_common(1)
            next(s for s in waiting if s.request.remote_ip == busiest).drop("Too many are waiting.")

    def drop(self, reason: str) -> None:
        self.close(POLICY, reason)
        self.on_close()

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

    def screen(self) -> Message:
        return self.tablet.screen()

    def on_close(self) -> None:
        if self in self._all:
            del self._all[self]
            self.school.tablets.discard(self.wake)
            self.tablet.depart(on_purpose=self.close_code in (1000, GOING_AWAY))


class BoardSocket(TeachersOnly, Socket):
    """The connection of the board, or of the projector's window."""

    def open(self, *path: str, **_named: str) -> None:
        self.set_nodelay(True)
        view = partial(Wall if path[0] else Board, school=self.school)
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

    def screen(self) -> Message:
        self.desk.refresh()
        return self.desk.screen

    def on_close(self) -> None:
        self.school.boards.discard(self.wake)
