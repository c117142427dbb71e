"""The web server that shares a live class or a built site with a classroom."""

import asyncio
import socket
import sys
from contextlib import suppress

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from dos_edu.errors import DosError

OPEN_FILES = 4096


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
    server.add_sockets(sockets)
    await (stop or asyncio.Event()).wait()
    server.stop()
    await server.close_all_connections()


def _allow_open_files() -> None:
    """Each connection needs one, and macOS allows only 256 at first."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
