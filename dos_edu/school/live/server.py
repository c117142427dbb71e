"""The web server of a live class: three pages, two kinds of socket, and their limits."""

import asyncio
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RedirectHandler

from dos_edu.errors import DosError
from dos_edu.hosts.addresses import EVERYWHERE, LOOPBACK, reachable_at, web_address
from dos_edu.i18n import LANGUAGES
from dos_edu.school.live.database import Database
from dos_edu.school.live.handlers import (
    MAX_BOARD_MESSAGE,
    BoardPage,
    BoardSocket,
    PupilPage,
    PupilSocket,
    RulesPage,
)
from dos_edu.school.live.school import School

OPEN_FILES = 4096


def serve(folder: Path, host: str, port: int, *, open_browser: bool) -> None:
    """Until Ctrl-C."""
    if not 0 <= port <= 65535:
        raise DosError("A port is a number from 1 to 65535.")
    _allow_open_files()
    with closing(Database(folder)) as database:
        try:
            sockets = bind_sockets(port, host or "0.0.0.0", backlog=1024)
        except OSError as error:
            text = f"Cannot serve on port {port} ({error}). Check --port and --host."
            raise DosError(text) from None
        school = School(database, reachable_at(host), sockets[0].getsockname()[1])
        own = web_address(LOOPBACK if host in EVERYWHERE else host, school.port)
        board = f"{own}board?token={database.setting('token')}"
        print(f"Pupils open:  {school.address}\nYour board:   {board}")
        print(f"The classes are kept in {folder}. Press Ctrl-C here to stop.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[board], daemon=True).start()
        asyncio.run(_listen(school, sockets))


def application(school: School) -> Application:
    return Application(
        [
            ("/", PupilPage),
            ("/socket", PupilSocket),
            (f"/({'|'.join(LANGUAGES)})/rules.html", RulesPage),
            (r"/(?:\w+/)*(?:index\.html|\w+\.ipynb)", RedirectHandler, {"url": "/"}),
            ("/board(/wall)?", BoardPage),
            ("/board(/wall)?/socket", BoardSocket),
        ],
        school=school,
        sockets={},
        compress_response=True,
        log_function=lambda _handler: None,  # An address may hold the token.
        websocket_max_message_size=MAX_BOARD_MESSAGE,
        websocket_ping_interval=10,
    )


async def _listen(school: School, sockets: list[socket.socket]) -> None:
    server = HTTPServer(
        application(school), max_body_size=1024, idle_connection_timeout=10, body_timeout=10
    )
    server.add_sockets(sockets)
    await asyncio.Event().wait()


def _allow_open_files() -> None:
    """Each tablet needs one, and macOS allows only 256 at first."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
