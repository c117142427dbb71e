"""What a live class serves, and at which address."""

import asyncio
import logging
import socket
from contextlib import suppress
from time import monotonic

from tornado.ioloop import PeriodicCallback
from tornado.web import Application, RedirectHandler

from dos_edu.hosts.addresses import reachable_at
from dos_edu.hosts.web_server import listen
from dos_edu.i18n import LANGUAGES
from dos_edu.school.live.handlers import BoardPage, Picture, PupilPage, RulesPage
from dos_edu.school.live.school import School
from dos_edu.school.live.shelf import Shelf
from dos_edu.school.live.sockets import BoardSocket, PupilSocket
from dos_edu.time_share import sharing_time

NETWORK_SECONDS = 2  # Between looks at this computer's addresses.
LESSON_SECONDS = 0.5  # Between looks at the teacher's notebooks.


async def run_class(
    school: School, host: str, sockets: list[socket.socket], stop: asyncio.Event | None = None
) -> None:
    app = application(school)
    watch = PeriodicCallback(lambda: _follow_network(app, host), NETWORK_SECONDS * 1000)
    # Tasks inherit this, and each of them can lead to a redraw that calls a teacher's function.
    with sharing_time(school.function_failed):
        watch.start()
        lessons = asyncio.create_task(_follow_lessons(school.shelf))
        await listen(app, sockets, stop)
    lessons.cancel()
    watch.stop()


async def _follow_lessons(shelf: Shelf) -> None:
    """A change counts once two looks agree, so a file is not read while it is being written."""
    earlier = None
    while True:
        began = monotonic()
        look = await asyncio.to_thread(shelf.scan)
        pause = max(LESSON_SECONDS, monotonic() - began)  # The folder may be huge.
        if look == earlier:
            try:
                shelf.notice(look)
            except Exception:  # The next save must still be noticed.
                logging.getLogger("dos_edu").exception("The lessons cannot be followed")
        earlier = look
        await asyncio.sleep(pause)


async def _follow_network(app: Application, host: str) -> None:
    school: School = app.settings["school"]
    with suppress(OSError):  # While adapters come and go. The next look will do.
        found = await asyncio.to_thread(reachable_at, host)  # It is slow on Windows.
        if found == school.addresses:
            return
        before, gone = school.address, school.addresses.keys() - found.keys()
        school.addresses = found
        for tablet in [*app.settings["sockets"]]:
            if tablet.request.host_name in gone:
                tablet.drop("This address is gone.", frees_name=True)  # The child must scan again.
        school.changed()
        if school.address != before:
            print(f"The network has changed. Pupils open:  {school.address}", flush=True)


def application(school: School) -> Application:
    return Application(
        [
            ("/", PupilPage),
            ("/socket", PupilSocket),
            (r"/picture/(\w+)", Picture),
            (f"/({'|'.join(LANGUAGES)})/rules.html", RulesPage),
            (r"/(?:\w+/)*(?:index\.html|\w+\.ipynb)", RedirectHandler, {"url": "/"}),
            ("/board(/wall)?", BoardPage),
            ("/board(/wall)?/socket", BoardSocket),
        ],
        school=school,
        sockets={},
        compress_response=True,
        log_function=lambda _handler: None,  # An address may hold the token.
    )
