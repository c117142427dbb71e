"""Serve a built site as a school might. Shared by the site's test and its benchmark."""

import asyncio
import json
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import Page

from dos_edu.cli import main
from dos_edu.hosts.jupyter.folder import prepare_folder
from dos_edu.hosts.site import offline
from dos_edu.hosts.site.server import SiteFile, application
from dos_edu.hosts.web_server import listen, open_port
from tests.browser import broken
from tests.browser.harness import LOOPBACK, TIMEOUT, free_port, give_up

OWN = "class 3b/week 1/たし算 #9"
KERNEL_CELLS = [
    new_markdown_cell("# With a slider"),
    new_code_cell("import ipywidgets\nipywidgets.IntSlider(7, description='Cards')"),
]
SLOW_CELLS = [
    new_code_cell('from dos_edu import lessons\nlessons.question("Two?", 2)'),
    new_code_cell("import segno"),  # A test holds it back.
    new_code_cell('lessons.choose("Guess!", [1, 2])'),
    new_code_cell("from sympy import Symbol, expand\nexpand((1 + Symbol('x')) ** 20)"),
]


def build_site(out: Path, scratch: Path) -> None:
    """Build the lessons, with a teacher's own among them."""
    folder = prepare_folder(scratch).path
    cells = [
        new_code_cell('from dos_edu import lessons\nlessons.header("en")'),
        new_markdown_cell("# Our nines"),
        new_code_cell("import numpy", metadata={"tags": ["notebook-only"]}),
        new_code_cell("secret = 20 + 1\nprint('Twice:', 2 * secret)"),
    ]
    (folder / OWN).parent.mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells), folder / f"{OWN}.ipynb")
    nbformat.write(new_notebook(cells=broken.cells()), folder / "broken.ipynb")
    nbformat.write(new_notebook(cells=KERNEL_CELLS + broken.cells()), folder / "kernel.ipynb")
    nbformat.write(new_notebook(cells=SLOW_CELLS), folder / "slow.ipynb")
    assert main(["--dir", str(folder), "site", str(out), "--add"]) == 0


def publish_new_version(site: Path) -> str:
    """Change a site as a new build would, and give the name of that build.

    Each English notebook gains a cell, and the worker's script needs a file that is new.
    """
    (old,) = site.glob("app-*")
    new = old.rename(site / offline.UNNAMED)
    (new / "files.json").unlink()
    for path in new.glob("files/en/*.ipynb"):
        notebook = json.loads(path.read_bytes())
        cell = {"cell_type": "markdown", "id": "news", "metadata": {}, "source": "What is new"}
        path.write_text(json.dumps({**notebook, "cells": [*notebook["cells"], cell]}))
    (new / "news.js").write_text("// What is new")
    (new / "worker.js").write_bytes(b'import "./news.js";' + (new / "worker.js").read_bytes())
    for path in site.rglob("*.html"):
        path.write_bytes(path.read_bytes().replace(old.name.encode(), new.name.encode()))
    offline.finish(site)
    return (site / "current.txt").read_text()


class Host:
    """A web host that can be stopped and started. A browser's own cache may keep nothing from it.

    For a path that ends in something in `faulty`, it sends a web page, as some hosts do.
    With a `refusal`, it answers every request with that status.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.port, self.sent, self.faulty = folder, free_port(), [], ()
        self.refusal = None

    def start(self) -> None:
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                host.sent.append(self.path)
                if host.refusal:
                    self.send_error(host.refusal)
                    return
                if self.path.endswith(host.faulty):
                    self.path = "/"
                super().do_GET()

            def end_headers(self):
                self.send_header("Cache-Control", "no-store")
                super().end_headers()

            def log_message(self, *_details):
                pass

        handler = partial(Handler, directory=self.folder)
        self._server = ThreadingHTTPServer((LOOPBACK, self.port), handler)
        self._server.socket.listen(128)
        Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()


@contextmanager
def serving(folder: Path, lost=()) -> Iterator[tuple[int, list[tuple[str, int]]]]:
    """Give the port, and a list that grows with the path and status of each download.

    A request gets no reply while its path contains something in `lost`.
    """
    requests = []

    class Noting(SiteFile):
        async def get(self, path, include_body=True):
            if include_body and any(part in self.request.uri for part in lost):
                self.detach().close()
            else:
                await super().get(path, include_body)

        def flush(self, include_footers=False):
            if self.request.method == "GET" and not self._headers_written:
                requests.append((self.request.path, self.get_status()))
            return super().flush(include_footers)

    with running(application(folder, Noting)) as port:
        yield port, requests


@contextmanager
def running(app) -> Iterator[int]:
    """Give the port of the kit's web server, which runs `app` in a thread."""
    sockets, started = open_port(LOOPBACK, 0), Future()

    async def run():
        stop = asyncio.Event()
        started.set_result(partial(asyncio.get_running_loop().call_soon_threadsafe, stop.set))
        await listen(app, sockets, stop)

    thread = Thread(target=lambda: asyncio.run(run()), daemon=True)
    thread.start()
    try:
        yield sockets[0].getsockname()[1]
    finally:
        started.result()()
        thread.join()


@contextmanager
def stock_nginx(folder: Path, scratch: Path) -> Iterator[int]:
    """Give the port of an nginx that has the media types it came with, and no other setting."""
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        give_up("This test needs nginx.")
    port = free_port()
    built_with = subprocess.run([nginx, "-V"], capture_output=True, text=True).stderr
    types = Path(re.search(r"--conf-path=(\S+)", built_with)[1]).with_name("mime.types")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (scratch / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            include {types}; default_type application/octet-stream; access_log off;
            {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{ listen {LOOPBACK}:{port}; root "{folder}"; }}
        }}""")
    with subprocess.Popen([nginx, "-p", scratch, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            while not (scratch / "nginx.pid").exists():  # It is written once the port is open.
                assert server.poll() is None, "nginx did not start"
                time.sleep(0.05)
            yield port
        finally:
            server.terminate()


def wait_until_run(page: Page, failing_cells: int = 0) -> Page:
    """Wait for the last cell of a lesson page."""
    done = ".page-ready:not(:has(.page-cell[aria-busy])), #failed:not([hidden])"
    page.wait_for_selector(done, state="attached", timeout=2 * TIMEOUT * 1000)
    failures = page.locator("#failed").is_visible(), page.locator(".page-error").count()
    assert failures == (False, failing_cells), [m.text for m in page.console_messages()]
    return page
