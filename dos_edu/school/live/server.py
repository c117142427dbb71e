"""The web server of a live class: three pages, two kinds of socket, and their limits."""

import asyncio
import threading
import webbrowser
from contextlib import closing
from pathlib import Path

from tornado.web import Application, RedirectHandler

from dos_edu.hosts.addresses import EVERYWHERE, LOOPBACK, reachable_at, web_address
from dos_edu.hosts.web_server import listen, open_port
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


def serve(folder: Path, host: str, port: int, *, open_browser: bool) -> None:
    """Until Ctrl-C."""
    with closing(Database(folder)) as database:
        sockets = open_port(host, port)
        school = School(database, reachable_at(host), sockets[0].getsockname()[1])
        own = web_address(LOOPBACK if host in EVERYWHERE else host, school.port)
        board = f"{own}board?token={database.setting('token')}"
        print(f"Pupils open:  {school.address}\nYour board:   {board}")
        print(f"The classes are kept in {folder}. Press Ctrl-C here to stop.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[board], daemon=True).start()
        asyncio.run(listen(application(school), sockets))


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
