"""What a live class serves, and at which address."""

import asyncio
import socket
from contextlib import suppress

from tornado.ioloop import PeriodicCallback
from tornado.web import Application, RedirectHandler

from dos_edu.hosts.addresses import reachable_at
from dos_edu.hosts.web_server import listen
from dos_edu.i18n import LANGUAGES
from dos_edu.school.live.handlers import BoardPage, PupilPage, RulesPage
from dos_edu.school.live.school import School
from dos_edu.school.live.sockets import BoardSocket, PupilSocket

NETWORK_SECONDS = 2  # Between looks at this computer's addresses.


async def run_class(
    school: School, host: str, sockets: list[socket.socket], stop: asyncio.Event | None = None
) -> None:
    app = application(school)
    watch = PeriodicCallback(lambda: _follow_network(app, host), NETWORK_SECONDS * 1000)
    watch.start()
    await listen(app, sockets, stop)
    watch.stop()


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
