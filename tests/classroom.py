"""The real `dos-edu class` on loopback, and clients that send what a browser would."""

import json
import re
import secrets
import subprocess
from contextlib import contextmanager
from html import unescape
from select import select

from websocket import create_connection

from dos_edu.school.live.changes import CUT
from dos_edu.school.live.lesson_work import PAGE
from tests.browser.harness import DOS_EDU, LOOPBACK, TIMEOUT, free_port

_PLACE = r'data-part="([^"]+)">'


class Class:
    """Without `has_lessons` it can start the release 64e49e1 too, which had no such option."""

    def __init__(self, folder, has_lessons=True):
        self.folder, self.port, self.has_lessons = folder, free_port(), has_lessons
        self.lessons = folder.parent / "lessons"  # The teacher's notebooks.
        self.lessons.mkdir(exist_ok=True)
        self.log = folder.parent / "class.log"
        self.start()

    def start(self):
        options = ["--dir", self.folder, "--host", LOOPBACK, "--port", str(self.port)]
        options += ["--lessons", self.lessons] if self.has_lessons else []
        with self.log.open("ab") as errors:
            self.process = subprocess.Popen(
                [DOS_EDU, "class", *options, "--no-browser"],
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        lines = [self.process.stdout.readline().decode() for _ in range(2)]
        assert all(lines), self.log.read_text()
        self.url, self.board_url = re.findall(r"http://\S+", "".join(lines))
        self.token = self.board_url.partition("token=")[2]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def connect(self, path, **options):
        url = f"ws://{LOOPBACK}:{self.port}{path}"
        options |= {"http_no_proxy": [LOOPBACK], "skip_utf8_validation": True}
        return Client(create_connection(url, TIMEOUT, **options))

    def board(self, path="/board"):
        return self.connect(f"{path}/socket?token={self.token}")

    def tablet(self, device=None, tab=None):
        device, tab = device or secrets.token_hex(16), tab or secrets.token_hex(16)
        client = self.connect(f"/socket?device={device}&tab={tab}")
        client.device, client.tab = device, tab
        return client

    def enroll(self, names):
        board = self.board()
        board.tap("tab-classes")
        board.tap("names", {"names": "\n".join(names)})
        board.tap("add-names")
        return board


@contextmanager
def running_class(folder, has_lessons=True):
    live = Class(folder / "classes", has_lessons)
    try:
        yield live
    finally:
        live.kill()
    assert live.log.read_text() == ""


class Screen:
    """What one desk shows, and a way to tap it. A block of a notebook has its key as `part`."""

    def __init__(self, client, part=""):
        self.client, self.part = client, part

    @property
    def screen(self):
        return self.client.screens[self.part]

    def send(self, **message):
        message = {"id": secrets.token_hex(8)} | message
        self.client.socket.send(json.dumps(message | ({"part": self.part} if self.part else {})))
        while self.screen["answered"] != message["id"]:
            self.client.read()

    def tap(self, key, *arguments):
        assert key in self.keys(".*?"), self.text
        self.send(key=key, arguments=arguments, seen=self.screen["version"])

    def until(self, text):
        while text not in self.text:
            self.client.read()

    def keys(self, pattern):
        return re.findall(rf'data-(?:do|submit)="({pattern})"', self.screen["html"])

    @property
    def text(self):
        return _words(self.screen["html"])


class Client(Screen):
    """`heard` has the latest messages, and `wire` every one as it was sent."""

    def __init__(self, socket):
        super().__init__(self)
        self.socket, self.screens, self.heard, self.wire = socket, {}, [], []
        self.read()

    def read(self):
        text = self.socket.recv()
        if not text:
            raise ConnectionAbortedError
        message = json.loads(text)
        part = message.get("part", "")
        if "pieces" in message:
            parts = self.screens[part]["html"].split(CUT)
            message["html"] = CUT.join(
                message["pieces"].get(str(n), p) for n, p in enumerate(parts)
            )
        if part or "html" in message:
            self.screens[part] = message
        self.heard = [*self.heard[-50:], message]
        self.wire.append(text)

    def read_news(self):
        """Read what has been sent by now, and ask for nothing."""
        while select([self.socket.sock], [], [], 0)[0]:
            self.socket.send("ping")  # What waits may only be the server's own ping.
            self.read()
            while self.heard[-1]:
                self.read()

    def catch_up(self):
        """Read all that the server has to show by now."""
        self.send(key="", arguments=[])
        self.socket.send("ping")
        self.read()
        while self.heard[-1]:
            self.read()

    def scroll_to(self, section):
        name = next(name for name, number in self.screens[PAGE]["rows"] if number == section)
        self.socket.send(json.dumps({"part": name}))
        self.catch_up()

    @property
    def page_html(self):
        """The notebook as it is now, with each block in its place."""
        self.catch_up()
        rows = self.screens[PAGE]["rows"] if self.screen.get("notebook") == "shown" else ()
        html = "".join(self.screens[name]["cell"] for name, _section in rows)
        return re.sub(_PLACE, lambda at: at[0] + self.screens[at[1]]["html"], html)

    @property
    def page_text(self):
        return _words(self.page_html)

    def until_page(self, text):
        while text not in self.page_text:
            self.read()

    def blocks(self, text=""):
        """Those of the notebook that have this key, or show this text."""
        found = (Screen(self, key) for key in re.findall(_PLACE, self.page_html))
        return [block for block in found if text == block.part or text in block.text]

    def block(self, text):
        return self.blocks(text)[0]


def _words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())
