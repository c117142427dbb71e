"""A learner on the hub, without a browser: the same requests and messages, but no drawing."""

import json
import re
import secrets
import time
from contextlib import suppress
from html import unescape
from queue import Queue
from threading import Thread

import requests
from websocket import WebSocketException, create_connection

from tests.browser.hub import PASSWORD

TIMEOUT = 200


def _listen(socket, inbox):
    """Reading all the time also answers the server's pings, as a browser does."""
    with suppress(WebSocketException, OSError):
        while text := socket.recv():
            inbox.put(text)


class Learner:
    def __init__(self, hub_url, name):
        self.hub_url, self.name = hub_url, name
        self.home = f"{hub_url}user/{name}/"
        self.http = requests.Session()
        self.http.trust_env = False
        self.storage = {}

    def get(self, url):
        reply = self.http.get(url, timeout=TIMEOUT, headers={"Sec-Fetch-Mode": "navigate"})
        reply.raise_for_status()
        return reply

    def log_in(self):
        """Ends on the start page."""
        url = f"{self.hub_url}hub/login"
        self.get(url)
        form = {"username": self.name, "password": PASSWORD, "_xsrf": self.http.cookies["_xsrf"]}
        self.http.post(url, form, timeout=TIMEOUT, allow_redirects=False).raise_for_status()
        reply, deadline = self.get(f"{self.hub_url}hub/"), time.monotonic() + TIMEOUT
        while "spawn-pending" in reply.url and time.monotonic() < deadline:
            time.sleep(0.5)
            reply = self.get(reply.url)
        assert "/voila/render/start.ipynb" in reply.url, reply.url
        self._read_page(reply.text)

    def _read_page(self, page):
        self.kernel = re.search(r'"kernelId": "([^"]+)"', page)[1]
        self.widgets = re.findall(r'"model_id": "(\w+)"', page)

    def open(self, path):
        self._read_page(self.get(f"{self.home}voila/render/{path}").text)
        request = self.http.prepare_request(requests.Request("GET", self.home))
        url = f"ws{self.home[4:]}api/kernels/{self.kernel}/channels"
        self.socket = create_connection(
            url, TIMEOUT, cookie=request.headers["Cookie"], http_no_proxy=["127.0.0.1"]
        )
        self.inbox = Queue()
        Thread(target=_listen, args=(self.socket, self.inbox), daemon=True).start()
        self._use(self.widgets[0])

    def turn_to(self, text):
        """Tap from now on in the first of the page's widgets that shows `text`."""
        for widget in self.widgets:
            self._use(widget)
            if text in self.text:
                return
        raise LookupError(text)

    def _use(self, widget):
        self.lines = self._state_of(widget).get("_lines")
        if self.lines:  # A plain button has none.
            self.state = self._state_of(self.lines["desk"])["state"]

    def _state_of(self, model):
        self._send(model, {"method": "request_state"})
        while (reply := self._receive())[0] != model or "state" not in reply[1]:
            pass
        return reply[1]["state"]

    def report_storage(self):
        self._tell("page", {"stored": self.storage, "language": "en"})

    def _tell(self, line, content):
        self._send(self.lines[line], {"method": "custom", "content": content})

    def close(self):
        """What the page does as it closes."""
        token = self.http.cookies.get("_xsrf", path=f"/user/{self.name}/")
        url = f"{self.home}voila/api/shutdown/{self.kernel}"
        self.http.post(url, {"_xsrf": token}, timeout=TIMEOUT).raise_for_status()

    def _send(self, model, data):
        header = {"msg_id": secrets.token_hex(8), "msg_type": "comm_msg", "version": "5.3"}
        message = {
            "channel": "shell",
            "header": header | {"session": self.name, "username": "", "date": ""},
            "parent_header": {},
            "metadata": {},
            "content": {"comm_id": model, "data": data},
        }
        self.socket.send(json.dumps(message))

    def _receive(self):
        while (message := json.loads(self.inbox.get(timeout=TIMEOUT)))["msg_type"] != "comm_msg":
            assert message["msg_type"] != "error", message
        return message["content"]["comm_id"], message["content"]["data"]

    def tap(self, key, *arguments):
        """Gives the seconds until the reply. Progress is then stored, as a browser would."""
        number, start = secrets.token_hex(4), time.perf_counter()
        self._tell("desk", {"id": number, "key": key, "arguments": arguments})
        while self.state["answered"] != number:
            model, data = self._receive()
            if model == self.lines["desk"]:
                self.state = data.get("state", {}).get("state", self.state)
            if store := data.get("content", {}).get("store"):
                self.storage |= {name: text for name, (_old, text) in store["changes"].items()}
                self._tell("page", {"written": store["name"], "language": "en"})
        return time.perf_counter() - start

    @property
    def text(self):
        return unescape(re.sub(r"<[^>]+>", " ", self.state["html"]))

    def keys(self, pattern):
        return re.findall(rf'data-do="({pattern})"', self.state["html"])
