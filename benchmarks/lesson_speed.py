"""Lesson 02 beside a page with one ipywidgets button: python -m benchmarks.lesson_speed"""

import gc
import time
from statistics import median

import psutil
from ipywidgets.widgets.widget import _instances

from dos_edu import lessons
from tests.browser import harness

LESSON = "en/02_double_matches.ipynb"
ONE_BUTTON = """
import ipywidgets
button = ipywidgets.Button(description="0").add_class("bare")
button.on_click(lambda b: setattr(b, "description", str(int(b.description) + 1)))
button
"""
TABLE = 'lessons.find_matches("R3 B4 G1 Y6", "R7")'
BLOCKS = [
    TABLE.replace("find", "show"),
    'lessons.choose("Which is more?", [3, 4], 4)',
    'lessons.puzzle("R7 B3 G4 Y5", "Y7 B6")',
    TABLE,
]
OPENINGS, CLICKS = 9, 100

# From the click to the end of the first frame that shows the kernel's reply.
CLICK_TO_REPAINT = """(button, watched) => new Promise(resolve => {
  const start = performance.now();
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  }).observe(document.querySelector(watched),
             {subtree: true, childList: true, characterData: true, attributes: true});
  button.click();
})"""


def click_ms(page, button, watched):
    return page.locator(button).evaluate(CLICK_TO_REPAINT, watched)


def seconds_until_live(browser, server, path, button, watched):
    """From asking for the page, with an empty cache, until its first click is answered."""
    with browser.new_context() as context:
        page = context.new_page()
        start = time.perf_counter()
        page.goto(server.address(path), wait_until="commit")
        click_ms(page, button, watched)
        elapsed = time.perf_counter() - start
    server.end_kernels()
    return elapsed


def in_the_browser():
    with harness.running_server() as server, harness.chromium() as browser:
        bare = server.add_notebook("bare.ipynb", ONE_BUTTON)
        cases = {
            "bare button": (bare, ".bare", ".bare"),
            "tap a card": (LESSON, '[data-key="hand-0"]', ".dos .lesson"),
            "deal again": (LESSON, '[data-key="deal"]', ".dos .lesson"),
        }
        # The cases take turns, so that a busy moment slows them all alike.
        openings = [
            [seconds_until_live(browser, server, *cases[n]) for n in ("bare button", "tap a card")]
            for _ in range(OPENINGS)
        ]
        peer, ours = map(median, zip(*openings, strict=True))
        print(f"Live: one button {peer:.2f} s, lesson 02 {ours:.2f} s ({ours / peer:.2f}×)")

        pages = {
            name: harness.show_lesson(browser.new_page(), server, path, ready=button)
            for name, (path, button, _) in cases.items()
        }
        times = {name: [] for name in cases}
        for _ in range(CLICKS):
            for name, (_, button, watched) in cases.items():
                times[name].append(click_ms(pages[name], button, watched))
                time.sleep(0.3)  # Or a page's next click would count as half of a double tap.
        for name, samples in times.items():
            ratio = median(samples) / median(times["bare button"])
            print(f"Click to repaint, {name}: {median(samples):.1f} ms ({ratio:.2f}×)")


def twenty_blocks():
    """Each in a cell of its own. A page is live when its last one answers."""
    with harness.running_server() as server, harness.chromium() as browser:
        start = "from dos_edu import lessons"
        asking = ['lessons.question("How many pairs?", 21, hints=["List them."])'] * 19
        buttons = ["import ipywidgets", *["ipywidgets.Button()"] * 19, ONE_BUTTON]
        last = f'{TABLE}.add_class("last")'
        tap = '.last [data-key="hand-0"]', ".last .lesson"
        cases = {
            "buttons": (server.add_notebook("a.ipynb", *buttons), ".bare", ".bare"),
            "blocks": (server.add_notebook("b.ipynb", start, *(BLOCKS * 5)[:19], last), *tap),
            "questions": (server.add_notebook("c.ipynb", start, *asking, last), *tap),
        }
        openings = [
            [seconds_until_live(browser, server, *case) for case in cases.values()]
            for _ in range(OPENINGS)
        ]
        times = [median(column) for column in zip(*openings, strict=True)]
        for name, seconds in zip(cases, times, strict=True):
            print(f"Live, 20 {name}: {seconds:.2f} s ({seconds / times[0]:.2f}×)")


def over_many_deals():
    screen = lessons.double_matches(seed=1)
    screen.press("level-wilds")
    for deals in range(1, 2001):
        screen.press("deal")
        if deals in (10, 1000, 2000):
            gc.collect()
            memory = psutil.Process().memory_info().rss / 1e6
            print(f"After {deals} deals: {len(_instances)} live widgets, {memory:.1f} MB")


if __name__ == "__main__":
    in_the_browser()
    twenty_blocks()
    over_many_deals()
