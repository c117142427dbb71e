"""The real `dos-edu class` on loopback, and clients that send what a browser would."""

import json
import re
import secrets
import subprocess
from contextlib import contextmanager
from html import unescape
from itertools import count

from websocket import create_connection

from dos_edu.school.live.changes import CUT
from tests.browser.harness import DOS_EDU, LOOPBACK, TIMEOUT, free_port


class Class:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.log = folder.parent / "class.log"
        self.start()

    def start(self):
        options = ["--dir", self.folder, "--host", LOOPBACK, "--port", str(self.port)]
        with self.log.open("ab") as errors:
            self.process = subprocess.Popen(
                [DOS_EDU, "class", *options, "--no-browser"], stdout=subprocess.PIPE, stderr=errors
            )
        lines = [self.process.stdout.readline().decode() for _ in range(2)]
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
def running_class(folder):
    live = Class(folder / "classes")
    try:
        yield live
    finally:
        live.kill()
    assert live.log.read_text() == ""


class Client:
    def __init__(self, socket):
        self.socket, self.heard, self._ids = socket, [], count()
        self._name = secrets.token_hex(4)
        self.read()

    def read(self):
        text = self.socket.recv()
        if not text:
            raise ConnectionAbortedError
        message = json.loads(text)
        if "pieces" in message:
            parts = self.screen["html"].split(CUT)
            message["html"] = CUT.join(
                message["pieces"].get(str(n), p) for n, p in enumerate(parts)
            )
        if "html" in message:
            self.screen = message
        self.heard = [*self.heard[-50:], message]

    def send(self, **message):
        message = {"id": f"{self._name}-{next(self._ids)}"} | message
        self.socket.send(json.dumps(message))
        while self.screen["answered"] != message["id"]:
            self.read()

    def tap(self, key, *arguments):
        assert key in self.keys(".*?"), self.text
        self.send(key=key, arguments=arguments, seen=self.screen["version"])

    def until(self, text):
        while text not in self.text:
            self.read()

    def keys(self, pattern):
        return re.findall(rf'data-(?:do|submit)="({pattern})"', self.screen["html"])

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", self.screen["html"])).split())
