"""A tablet on a slow network, beside an earlier commit: python -m benchmarks.slow_network

Chromium reaches a live class through a stand-in on loopback that delays and throttles. The times
run from the start of each step, and the bytes are those that came to the tablet.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import sympy
from playwright.sync_api import TimeoutError as NeverAppeared

from benchmarks.arrival import EARLIER, ROOT
from dos_edu.blocks.question import Question, QuestionAttempt
from tests.browser.harness import chromium
from tests.browser.playing import click, control
from tests.classroom import running_class
from tests.slow_network import slow_network

BITS_PER_SECOND, DELAY = 100_000, 0.1  # 30 tablets on 3 Mbit/s. The delay is for each direction.
PATIENCE = 60
HEAVY = "=".join(["n^0.1234"] * 16)


def steps(page, link):
    page.goto(link.url)
    control(page, "name-0").wait_for()
    yield "The page and the names"
    click(page, "name-0")
    rules = page.locator('a[href*="01_rules"]').first
    rules.wait_for()
    yield "The lessons"
    rules.click()
    control(page, "stage-deck").wait_for()
    yield "Lesson 01, the largest screen"
    click(page, "next")
    yield "A tap in it"
    page.reload()
    control(page, "hand-on").wait_for()
    yield "A reload"


def measure(browser, title, source):
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, PYTHONPATH=str(source)),
        running_class(Path(folder), has_lessons=source == ROOT) as live,
        slow_network(live.port, BITS_PER_SECOND, DELAY) as link,
        browser.new_context(reduced_motion="reduce") as context,
    ):
        live.enroll(f"Pupil {chr(65 + n // 26)}{chr(97 + n % 26)}" for n in range(30))
        context.set_default_timeout(1000 * PATIENCE)
        print(f"{title}, at {BITS_PER_SECOND // 1000} kbit/s:")
        start, before = time.perf_counter(), 0
        try:
            for step in steps(context.new_page(), link):
                seconds, size = time.perf_counter() - start, link.bytes["down"] - before
                print(f"  {step}: {seconds:.1f} s, {size / 1000:.1f} kB")
                start, before = time.perf_counter(), link.bytes["down"]
        except NeverAppeared:
            print(f"  The next screen had not appeared after {PATIENCE} s")
        print(f"  Sockets opened: {len(link.sockets)}")


def measure_marking():
    n = sympy.Symbol("n")
    question = Question("How many pairs?", n * (n - 1) / 2)
    attempt, start = QuestionAttempt(question), time.process_time()
    attempt.answer(HEAVY)
    print(f"Refusing n^0.1234 sixteen times: {time.process_time() - start:.2f} s of work")
    for power in range(100, 200):
        attempt.answer(f"n^0.{power}1")
    again, start = QuestionAttempt(question), time.process_time()
    again.replay(attempt.steps)
    assert again.feedback == attempt.feedback
    print(f"Coming back to 100 such powers: {time.process_time() - start:.2f} s of work")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as earlier, chromium() as browser:
        packed = subprocess.check_output(["git", "archive", EARLIER], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", earlier], input=packed, check=True)
        measure(browser, "Now", ROOT)
        measure(browser, EARLIER, earlier)
    measure_marking()
