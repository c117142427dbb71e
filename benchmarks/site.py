"""The static site beside bare Pyodide: python -m benchmarks.site [SITE]

Every opening has an empty cache, and the cases take turns, so that a busy moment slows them alike.
The server is that of `site --serve`. Bytes are those of the bodies that it sends, compressed.
"""

import asyncio
import json
import re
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
from tests.browser.static_site import running

# Bits a second, seconds before each reply, and openings.
LINKS = {"Loopback": (None, 0, 7), "10 Mbit/s, 20 ms": (10e6, 0.02, 3)}
PIECE = 1 << 15
PEER = """<script>
  const worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = () => (window.started = true);
</script>"""
PEERS_WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
# It asks for the packages at once, and unpacks them as Pyodide's own `loadPackage` does.
SYMPYS_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const packages = ["mpmath.zip", "sympy.zip"].map(async (file) => (await fetch(file)).arrayBuffer());
const pyodide = await loadPyodide();
for (const content of packages) pyodide.unpackArchive(await content, "wheel");
postMessage(pyodide.runPython("import sympy"));"""
ESSAY = "en/05_counting.html"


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
    """Pyodide as npm has it, with the site's compiled library, and with its sympy too."""
    fetch_pyodide(stock := site / "stock", scratch)
    (stock / "index.html").write_text(PEER)
    (stock / "worker.js").write_text(PEERS_WORKER)
    compiled = shutil.copytree(stock, site / "compiled")
    shutil.copy(next(site.glob("app-*/python/python_stdlib.zip")), compiled)
    algebra = shutil.copytree(compiled, site / "algebra")
    (algebra / "worker.js").write_text(SYMPYS_WORKER)
    for name in ("mpmath", "sympy"):
        shutil.copy(next(site.glob(f"app-*/python/{name}-*.zip")), algebra / f"{name}.zip")


def add_jupyter_page(site):
    """Lesson 05 as the site serves a lesson that needs a kernel."""
    page = (site / ESSAY).read_text("utf-8")
    config = re.search(r'id="lesson-config"[^>]*>([^<]+)', page)[1]
    in_jupyter = page.replace(config, json.dumps(json.loads(config) | {"worker": None}))
    (site / "en/in_jupyter.html").write_text(in_jupyter, "utf-8")


def open_peer(folder, page, root):
    page.goto(f"{root}{folder}/", wait_until="commit")
    page.wait_for_function("window.started")


def tap_lesson(page, root):
    page.goto(f"{root}en/02_double_matches.html", wait_until="commit")
    page.wait_for_function("document.body?.matches('.page-ready')")
    click_ms(page, '[data-key="deal"]', ".dos .cards.hand")


def answer_first_question(address, page, root):
    page.goto(root + address, wait_until="commit")
    page.evaluate(ANSWER)


# In the page, since Playwright would wait between its looks.
ANSWER = """async () => {
  async function appears(selector) {
    while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go, 10));
    return document.querySelector(selector);
  }
  const box = await appears('.page-cell:not([aria-busy]) .dos [name="answer"]');
  box.value = "6";
  box.form.requestSubmit();
  await appears('.dos [data-solved="true"]');
}"""
SYMPY, BARE, IN_JUPYTER = (
    "Pyodide, library compiled, sympy imported",
    "Lesson 05, first question answered",
    "Lesson 05 in JupyterLite, first question answered",
)
CASES = {
    "Bare Pyodide": partial(open_peer, "stock"),
    "Bare Pyodide, library compiled": partial(open_peer, "compiled"),
    "Lesson 02, first tap answered": tap_lesson,
    SYMPY: partial(open_peer, "algebra"),
    BARE: partial(answer_first_question, ESSAY),
    IN_JUPYTER: partial(answer_first_question, "en/in_jupyter.html"),
}
GOALS = {IN_JUPYTER: 0.5, SYMPY: 1.3}  # Lesson 05's time, as a share of each one's.
MAX_MEGABYTES = 13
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
            page.wait_for_function("!document.querySelector('.page-cell[aria-busy]')")  # All bytes.
            return seconds, sum(link.sent) / 1e6, len(link.sent), page.evaluate(FIRST_PAINT) or 0

    with running(application(site, OverTheLink)) as port:
        if not link.speed:
            for opening in CASES.values():  # The server compresses each file once.
                measure(opening)
        turns = [[measure(opening) for opening in CASES.values()] for _ in range(openings)]
        rows = dict(zip(CASES, zip(*turns, strict=True), strict=True))
    peer = median(run[0] for run in rows["Bare Pyodide"])
    for name, runs in rows.items():
        seconds, megabytes, requests, paint = map(median, zip(*runs, strict=True))
        print(
            f"  {name}: {seconds:.1f} s ({min(runs)[0]:.1f} to {max(runs)[0]:.1f}), "
            f"{seconds / peer:.2f}×, {megabytes:.2f} MB in {requests:.0f} requests"
            + (f", first paint {paint:.0f} ms" if paint else ""),
            flush=True,
        )
    seconds, megabytes, *_rest = map(median, zip(*rows[BARE], strict=True))
    for name, goal in GOALS.items():
        share = seconds / median(run[0] for run in rows[name])
        print(f"  Lesson 05 takes {share:.2f}× the time of “{name}” (goal: at most {goal})")
    print(f"  Lesson 05 fetches {megabytes:.2f} MB (goal: at most {MAX_MEGABYTES})", flush=True)


def main(scratch):
    site = scratch / "site"
    if sys.argv[1:]:
        shutil.copytree(sys.argv[1], site)
    else:
        build_site(site)
    size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    print(f"Site: {size / 1e6:.1f} MB")
    add_peers(site, scratch)
    add_jupyter_page(site)
    with harness.chromium() as browser:
        for name, (speed, delay, openings) in LINKS.items():
            print(name)
            compare(browser, site, Link(speed, delay), openings)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
