"""Starting and stopping a live class."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from dos_edu.hosts.addresses import EVERYWHERE, LOOPBACK, reachable_at, web_address
from dos_edu.hosts.web_server import open_port
from dos_edu.school.live.database_writer import tidied_if_killed
from dos_edu.school.live.mending import mend_before_copying
from dos_edu.school.live.restoring import open_or_offer_copy
from dos_edu.school.live.school import School
from dos_edu.school.live.web_app import run_class

# Ctrl-C, a computer that shuts down, and a terminal that is closed.
ENDINGS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
# New objects between collections. With Python's usual few, what a tap is still using counts as
# old, and that soon has the collector go through the desks of the whole class.
YOUNG_OBJECTS = 50_000


def serve(
    folder: Path, host: str, port: int, *, lessons: Path, open_browser: bool, restore: bool = False
) -> None:
    """Until one of the `ENDINGS`."""
    gc.set_threshold(YOUNG_OBJECTS)
    database = open_or_offer_copy(folder, is_agreed=restore)
    with tidied_if_killed(database.path), closing(database):
        sockets = open_port(host, port)
        mend_before_copying(database)
        school = School(database, reachable_at(host), sockets[0].getsockname()[1], lessons)
        database.on_refusal = school.worked
        with suppress(OSError):
            os.chdir(lessons)  # A teacher's function may read a file at a tap.
        school.room.reading  # noqa: B018 - So that tablets that come back find their lesson.
        with database.copies.kept_up(database.backup):
            ending = asyncio.run(_run(school, host, sockets, open_browser))
    if ending == signal.SIGINT:
        raise KeyboardInterrupt
    sys.exit(128 + ending)


async def _run(school: School, host: str, sockets: list[socket.socket], open_browser: bool) -> int:
    """Returns the signal that ended it. That takes effect between two taps."""
    loop, stop, ending = asyncio.get_running_loop(), asyncio.Event(), 0

    def end(number: int, _frame: object) -> None:
        nonlocal ending
        if not ending:  # A second Ctrl-C must not cut the last copy short.
            ending = number
            loop.call_soon_threadsafe(stop.set)

    for each in ENDINGS:
        if signal.getsignal(each) != signal.SIG_IGN:  # As under nohup.
            signal.signal(each, end)
    for name in ("asyncio", "tornado.application"):  # It depends on Tornado's version.
        logging.getLogger(name).addFilter(_is_no_cancellation)
    _announce(school, host, open_browser)
    await run_class(school, host, sockets, stop)
    return ending


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """Stopping cancels each socket that rests after a tap, which Tornado takes for an error."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def _announce(school: School, host: str, open_browser: bool) -> None:
    own = web_address(LOOPBACK if host in EVERYWHERE else host, school.port)
    board = f"{own}board?token={school.database.setting('token')}"
    folder = school.database.path.parent
    print(f"Pupils open:  {school.address}\nYour board:   {board}")
    print(f"Your own lessons are those in {school.shelf.folder}.")
    print(f"The classes are kept in {folder}. Press Ctrl-C here to stop.", flush=True)
    if refusal := school.database.refusal:
        print(f"Nothing can be saved ({refusal.reason}), but you can export.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[board], daemon=True).start()
