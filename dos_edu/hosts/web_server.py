"""The web server that shares a live class or a built site with a classroom."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import add_accept_handler, bind_sockets
from tornado.web import Application

from dos_edu.errors import DosError

OPEN_FILES = 4096
MAX_CONNECTIONS = 500  # On Windows, Tornado waits with select(), which fails past 512 sockets.


def open_port(host: str, port: int) -> list[socket.socket]:
    if not 0 <= port <= 65535:
        raise DosError("A port is a number from 1 to 65535.")
    _allow_open_files()
    try:
        return bind_sockets(port, host or "0.0.0.0", backlog=1024)  # A class connects at once.
    except (OSError, UnicodeError) as error:
        raise DosError(f"Cannot serve on port {port} ({error}). Check --port and --host.") from None


async def listen(
    app: Application, sockets: list[socket.socket], stop: asyncio.Event | None = None
) -> None:
    server = HTTPServer(app, max_body_size=1024, idle_connection_timeout=10, body_timeout=10)
    door = _Door(server, sockets)
    await (stop or asyncio.Event()).wait()
    door.shut()
    await server.close_all_connections()


class _Door:
    """Lets in up to `MAX_CONNECTIONS`. The others wait in the system's queue for their turn."""

    def __init__(self, server: HTTPServer, sockets: list[socket.socket]) -> None:
        self._server, self._sockets, self._inside = server, sockets, 0
        self._stop_accepting: list[Callable[[], None]] = []
        self._adjust()

    def shut(self) -> None:
        sockets, self._sockets = self._sockets, []
        self._adjust()
        for each in sockets:
            each.close()

    def _adjust(self) -> None:
        if self._inside >= MAX_CONNECTIONS or not self._sockets:
            while self._stop_accepting:
                self._stop_accepting.pop()()
        elif not self._stop_accepting:
            self._stop_accepting = [add_accept_handler(s, self._let_in) for s in self._sockets]

    def _let_in(self, connection: socket.socket, address: Any) -> None:
        self._count(1)
        self._server.handle_stream(_Stream(connection, lambda: self._count(-1)), address)

    def _count(self, change: int) -> None:
        self._inside += change
        self._adjust()


class _Stream(IOStream):
    """A connection that reports its end. The HTTP server loses sight of one that is a WebSocket."""

    def __init__(self, connection: socket.socket, ended: Callable[[], None]) -> None:
        super().__init__(connection)
        self._ended = ended

    def close_fd(self) -> None:
        self._ended()
        super().close_fd()


def _allow_open_files() -> None:
    """Each connection needs one, and macOS allows only 256 at first."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
