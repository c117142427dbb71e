"""The static site beside bare Pyodide: python -m benchmarks.site [SITE]

Every opening has an empty cache, and the cases take turns, so that a busy moment slows them alike.
The server is that of `site --serve`. Bytes are those of the bodies that it sends, compressed.
"""

import asyncio
import shutil
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.lesson_speed import click_ms
from dos_edu.hosts.site.build import build_site
from dos_edu.hosts.site.python import fetch_pyodide
from dos_edu.hosts.site.server import SiteFile, application
from tests.browser import harness
from tests.browser.static_site import running, wait_until_run

# Bits a second, seconds before each reply, and openings.
LINKS = {"Loopback": (None, 0, 7), "10 Mbit/s, 20 ms": (10e6, 0.02, 3)}
PIECE = 1 << 15
PEER = """<script>
  const worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = () => (window.started = true);
</script>"""
PEERS_WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""


class Link:
    """One line for all connections. A browser's own throttle would miss a worker's requests."""

    def __init__(self, speed, delay):
        self.speed, self.delay, self.sent = speed, delay, []
        self._free_at = 0

    async def carry(self, size):
        """Wait until `size` more bytes have got through."""
        self.sent[-1] += size
        if self.speed:
            self._free_at = max(self._free_at, time.perf_counter() - 0.005) + 8 * size / self.speed
            await asyncio.sleep(self._free_at - time.perf_counter())


def add_peers(site, scratch):
    """Pyodide as npm has it, and with the standard library compiled as the site's is."""
    fetch_pyodide(stock := site / "stock", scratch)
    (stock / "index.html").write_text(PEER)
    (stock / "worker.js").write_text(PEERS_WORKER)
    compiled = shutil.copytree(stock, site / "compiled")
    shutil.copy(next(site.glob("app-*/python/python_stdlib.zip")), compiled)


def open_peer(folder, page, root):
    page.goto(f"{root}{folder}/", wait_until="commit")
    page.wait_for_function("window.started")


def tap_lesson(page, root):
    page.goto(f"{root}en/02_double_matches.html", wait_until="commit")
    page.wait_for_function("document.body?.matches('.page-ready')")
    click_ms(page, '[data-key="deal"]', ".dos .cards.hand")


def run_essay(page, root):
    page.goto(f"{root}en/05_counting.html", wait_until="commit")
    wait_until_run(page)


CASES = {
    "Bare Pyodide": partial(open_peer, "stock"),
    "Bare Pyodide, library compiled": partial(open_peer, "compiled"),
    "Lesson 02, first tap answered": tap_lesson,
}
ONCE = {"Lesson 05, last cell run": run_essay}
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


def compare(browser, site, link, openings):
    class OverTheLink(SiteFile):
        body = b""

        def write(self, chunk):
            self.body += chunk

        async def get(self, path, include_body=True):
            await asyncio.sleep(link.delay)
            await super().get(path, include_body)
            link.sent += [0] * bool(self.body)
            for start in range(0, len(self.body), PIECE):
                await link.carry(len(piece := self.body[start : start + PIECE]))
                super().write(piece)
                self.flush()

        def write_error(self, *_status, **_details):
            pass

    def measure(opening):
        link.sent.clear()
        with browser.new_context() as context:
            page = context.new_page()
            page.set_default_timeout(harness.TIMEOUT * 1000)
            start = time.perf_counter()
            opening(page, f"http://{harness.LOOPBACK}:{port}/")
            seconds = time.perf_counter() - start
            return seconds, sum(link.sent) / 1e6, len(link.sent), page.evaluate(FIRST_PAINT) or 0

    with running(application(site, OverTheLink)) as port:
        if not link.speed:
            for opening in (CASES | ONCE).values():  # The server compresses each file once.
                measure(opening)
        turns = [[measure(opening) for opening in CASES.values()] for _ in range(openings)]
        rows = dict(zip(CASES, zip(*turns, strict=True), strict=True))
        rows |= {name: [measure(opening)] for name, opening in ONCE.items()}
    peer = median(run[0] for run in rows["Bare Pyodide"])
    for name, runs in rows.items():
        seconds, megabytes, requests, paint = map(median, zip(*runs, strict=True))
        print(
            f"  {name}: {seconds:.1f} s ({min(runs)[0]:.1f} to {max(runs)[0]:.1f}), "
            f"{seconds / peer:.2f}×, {megabytes:.2f} MB in {requests:.0f} requests"
            + (f", first paint {paint:.0f} ms" if paint else ""),
            flush=True,
        )


def main(scratch):
    site = scratch / "site"
    if sys.argv[1:]:
        shutil.copytree(sys.argv[1], site)
    else:
        build_site(site)
    size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    print(f"Site: {size / 1e6:.1f} MB")
    add_peers(site, scratch)
    with harness.chromium() as browser:
        for name, (speed, delay, openings) in LINKS.items():
            print(name)
            compare(browser, site, Link(speed, delay), openings)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
