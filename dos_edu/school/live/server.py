"""Starting and stopping a live class."""

import asyncio
import threading
import webbrowser
from contextlib import closing
from pathlib import Path

from dos_edu.hosts.addresses import EVERYWHERE, LOOPBACK, reachable_at, web_address
from dos_edu.hosts.web_server import open_port
from dos_edu.school.live.database import Database
from dos_edu.school.live.school import School
from dos_edu.school.live.web_app import run_class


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
        asyncio.run(run_class(school, host, sockets))
