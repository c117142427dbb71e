"""The page from which a laptop starts and stops a live class, with no terminal."""

import asyncio
import os
import re
import subprocess
import sys
import threading
from collections.abc import Iterable

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from tornado.web import authenticated

from dos_edu.activities.rules.rules_page import plain_page
from dos_edu.art.emblems import emblem
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, tag
from dos_edu.hosts.jupyter import CLASS_VARIABLE
from dos_edu.hosts.jupyter.settings import START_PAGE
from dos_edu.i18n import LANGUAGES, _, language

ROUTE = "/dos-edu/{lang}/class"


class LiveClass:
    """`dos-edu class` as a process of its own, so that tablets can never reach Jupyter."""

    def __init__(self, *arguments: str) -> None:
        self._arguments, self._lock = arguments, threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self.board = self.problem = ""

    @property
    def is_running(self) -> bool:
        return bool(self.board and self._process and self._process.poll() is None)

    def start(self, *, restore: bool = False) -> None:
        """Wait until it has printed the board's address, or has ended and said why."""
        with self._lock:
            if self.is_running:
                return
            command = [sys.executable, "-P", "-u", "-m", "dos_edu", "class", "--no-browser"]
            self.board = self.problem = ""
            self._process = subprocess.Popen(
                [*command, *self._arguments, *["--restore"] * restore],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            )
            assert self._process.stdout
            said = []
            for line in self._process.stdout:
                if found := re.search(r"http://\S+/board\?token=\S+", line):
                    self.board = found[0]
                    threading.Thread(target=_echo, args=[self._process], daemon=True).start()
                    return
                said.append(line)
            self._process.communicate()
            self.problem = "".join(said).removeprefix("dos-edu: ").strip()

    def stop(self) -> None:
        with self._lock:
            if self._process:
                self._process.terminate()
                self._process.wait()
            self.board = self.problem = ""


def _echo(process: subprocess.Popen[str]) -> None:
    """What the class says later belongs in our window. A pipe that nobody read would block it."""
    assert process.stdout
    with process.stdout as lines:
        sys.stdout.writelines(lines)


class ClassHandler(JupyterHandler):
    """Starting opens the laptop to its network, so it takes a button and not just a link."""

    def initialize(self, live: LiveClass) -> None:
        self.live = live

    @authenticated
    def get(self, lang: str) -> None:
        with language(lang):
            self.finish(str(class_page(self.live, Html(self.xsrf_form_html()))))

    @authenticated
    async def post(self, lang: str) -> None:
        wish = self.get_argument("do")
        if wish == "stop":
            await asyncio.to_thread(self.live.stop)
        else:
            await asyncio.to_thread(self.live.start, restore=wish == "restore")
        self.redirect(ROUTE.format(lang=lang), status=303)


def class_page(live: LiveClass, xsrf: Html) -> Html:
    def button(wish: str, label: str, style: str = "") -> Html:
        return tag(
            "form", xsrf, tag(f"button.{style}", label, name="do", value=wish), method="post"
        )

    controls: Iterable[Child]
    if live.is_running:
        text = _("The class is running. Your board shows the code that pupils scan.")
        label = icon("next"), _("Open the board")
        board = tag("a.big", label, href=live.board, target="dos-edu-board")
        controls = board, button("stop", _("Stop the class"))
    else:
        text = _(
            "Pupils join from their tablets, over the same Wi-Fi as this computer. "
            "If the computer asks whether Python may use the network, allow it."
        )
        controls = [button("start", _("Start a live class"), "big")]
    problem, has_copy, _how = live.problem.partition("To go on from that, run")
    if has_copy:
        controls = [button("restore", _("Restore it, and start the class"), "big")]
    failure = problem and tag(
        "div.box",
        tag("h2", _("The class did not start")),
        tag("p", problem, lang="en"),
        role="alert",
    )
    hint = tag("small", _("The class also stops when you close the window that runs dos-edu."))
    body = tag("div.launch", emblem("tablets"), tag("p", text), failure, controls, hint)
    return plain_page(_("A live class"), START_PAGE, body)


def offer_class(server: ServerApp, live: LiveClass) -> None:
    """Only a laptop's own server does this. On a hub or Binder, no tablet could reach the class."""
    pattern = ROUTE.format(lang=f"({'|'.join(LANGUAGES)})")
    server.web_app.add_handlers(".*$", [(pattern, ClassHandler, {"live": live})])  # type: ignore[no-untyped-call]
    os.environ[CLASS_VARIABLE] = ROUTE
