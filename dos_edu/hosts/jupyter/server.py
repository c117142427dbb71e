"""JupyterLab and Voila for one computer: on loopback, behind a token."""

import secrets
import signal
import socket
import threading
import warnings
import webbrowser
from pathlib import Path

from jupyter_server.serverapp import ServerApp

from dos_edu.errors import DosError
from dos_edu.hosts.addresses import LOOPBACK
from dos_edu.hosts.jupyter.class_route import LiveClass, offer_class
from dos_edu.hosts.jupyter.folder import prepare_folder
from dos_edu.hosts.jupyter.settings import START_PAGE, lesson_settings
from dos_edu.i18n import _


def serve(folder: Path, port: int, *, open_browser: bool) -> None:
    """Serve the lessons from `folder` until Ctrl-C."""
    _check_port(port)
    lessons = prepare_folder(folder)
    token = secrets.token_hex(24)

    # Settings given here win over the user's own Jupyter files.
    c = lesson_settings(lessons.path)
    c.IdentityProvider.token = token
    c.ServerApp.ip = LOOPBACK
    c.ServerApp.port = port
    c.ServerApp.port_retries = 0
    c.ServerApp.base_url = "/"
    c.ServerApp.open_browser = False
    c.ServerApp.allow_root = True  # Containers often have no other user.
    c.ServerApp.log_level = c.LabApp.log_level = "ERROR"
    server = ServerApp.instance(config=c)
    with warnings.catch_warnings(record=True):  # Voila turns on warnings about Jupyter's code.
        server.initialize([])
    live = LiveClass("--lessons", str(lessons.path))
    offer_class(server, live)
    # Jupyter's own handler asks first, and on Windows or with no terminal skips the kernels.
    signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))

    address = f"http://{LOOPBACK}:{port}{START_PAGE}?token={token}"
    for name in lessons.outdated:
        print(_("Kept your own {name}. Rename it to get the newest version.").format(name=name))
    print(_("Your lessons are in {folder}.").format(folder=lessons.path))
    print(_("Open this address in a browser. Press Ctrl-C here to stop."))
    # Said from the running loop, so that the address works as soon as it is seen.
    server.io_loop.add_callback(_announce, address, open_browser)
    try:
        server.start()
    finally:
        live.stop()


def _announce(address: str, open_browser: bool) -> None:
    print(f"\n    {address}\n", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _check_port(port: int) -> None:
    if not 1 <= port <= 65535:
        raise DosError(_("A port is a number from 1 to 65535."))
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        raise DosError(
            _(
                "Port {port} is busy or not allowed. If dos-edu is already running, use the "
                "address it printed. Otherwise choose another port with --port."
            ).format(port=port)
        ) from error
