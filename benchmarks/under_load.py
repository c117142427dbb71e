"""Pages opened on an overloaded machine: python -m benchmarks.under_load [openings] [burners]"""

import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from statistics import median

from playwright.sync_api import Error

from benchmarks.lesson_speed import BLOCKS, LESSON
from tests.browser import harness

AT_ONCE = 5
LIMIT = 180  # Seconds for an opening, and so for a burner.
BURN = f"import time\nend = time.monotonic() + {LIMIT}\nwhile time.monotonic() < end: pass"

# A page is live when every block is drawn and the kernel has answered a tap on the last one.
STATE = """() => {
  const outputs = [...document.querySelectorAll(".page-widget")];
  const desks = outputs.map((output) => output.querySelector(".dos"));
  if (document.readyState !== "loading" && desks.length && desks.every(Boolean)) {
    const desk = desks.findLast((desk) => desk.querySelector("[data-do]"));
    if (window.tapped && !desk.dataset.busy) return "live";
    if (!window.tapped) desk.querySelector("[data-do]").click();
    window.tapped = true;
  }
  return document.querySelector("#not-open:not([hidden]), .alert.lost") ? "button" : "dead end";
}"""


@contextmanager
def burner():
    with subprocess.Popen([sys.executable, "-c", BURN]) as process:
        try:
            yield
        finally:
            process.kill()


class Opening:
    def __init__(self, page, address):
        self.page, self.state, self.loads, self.seconds = page, "dead end", 0, 0.0
        page.on("request", self.count_load)
        self._start = time.monotonic()
        page.goto(address, wait_until="commit", timeout=LIMIT * 1000)

    def count_load(self, request):
        self.loads += request.is_navigation_request()

    def is_over(self):
        if self.state != "live":
            try:
                self.state = self.page.evaluate(STATE)
            except Error:  # It is reloading.
                self.state = "dead end"
            self.seconds = time.monotonic() - self._start
        return self.state == "live" or self.seconds > LIMIT

    @property
    def outcome(self):
        return "live after a reload" if self.state == "live" and self.loads > 1 else self.state


def open_together(pages, addresses, burners):
    with ExitStack() as load:
        for _ in range(burners):
            load.enter_context(burner())
        waiting = openings = list(map(Opening, pages, addresses))
        while waiting := [opening for opening in waiting if not opening.is_over()]:
            time.sleep(1)
    for opening in openings:
        opening.page.remove_listener("request", opening.count_load)
    return openings


def main(count=50, burners=2):
    with harness.running_server() as server, harness.chromium() as browser:
        blocks = server.add_notebook("blocks.ipynb", "from dos_edu import lessons", *BLOCKS * 5)
        paths = ["start.ipynb", LESSON, "start.ipynb", LESSON, blocks]
        addresses = map(server.address, islice(cycle(paths), count))
        # With no graphics card, the bouncing cards would take most of the time.
        pages = [browser.new_page(reduced_motion="reduce") for _ in range(AT_ONCE)]
        done = []
        while batch := list(islice(addresses, AT_ONCE)):
            done += open_together(pages, batch, burners)
            server.end_kernels()
            outcomes = dict(Counter(opening.outcome for opening in done))
            times = [opening.seconds for opening in done]
            print(f"{outcomes}: median {median(times):.0f} s, slowest {max(times):.0f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
