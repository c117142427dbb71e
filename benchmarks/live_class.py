"""`dos-edu class` beside the hub, on loopback: python -m benchmarks.live_class"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil

from benchmarks import classroom
from benchmarks.lesson_speed import ONE_BUTTON, click_ms, seconds_until_live
from tests.browser import harness
from tests.classroom import running_class

OPENINGS = 5


@contextmanager
def class_of(size):
    """Everyone is in lesson 02, as on the hub, and the board is open."""
    with tempfile.TemporaryDirectory() as folder, running_class(Path(folder)) as live:
        board = live.enroll(f"pupil{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(size))
        board.tap("move-02_double_matches")
        pupils = []
        for number in range(size):
            pupils.append(live.tablet())
            pupils[-1].tap(f"name-{number}")
            pupils[-1].tap("mode-find")
            for client in (board, *pupils) if number % 50 == 49 else ():
                client.send(key="", arguments=[])  # Reading also answers the server's pings.
        yield live, board, pupils


def play(pupil):
    rng, times = Random(pupil.tab), []
    for _ in range(classroom.MOVES):
        key, start = rng.choice(pupil.keys(r"hand-\d|hint|next")), time.perf_counter()
        pupil.tap(key)
        times.append(1000 * (time.perf_counter() - start))
        assert "went wrong" not in pupil.screen["html"]
    return times


def measure(size):
    with class_of(size) as (live, board, pupils), ThreadPoolExecutor(size + 1) as pool:
        server = psutil.Process(live.process.pid)
        before = sum(server.cpu_times()[:2])
        playing = [pool.submit(play, pupil) for pupil in pupils]
        while not all(future.done() for future in playing):
            board.send(key="", arguments=[])
            time.sleep(1)
        times = [each for future in playing for each in future.result()]
        work = 1000 * (sum(server.cpu_times()[:2]) - before) / len(times)
        memory, high = classroom.megabytes(server), quantiles(times, n=20)[-1]
    print(f"{size} pupils: {memory:.0f} MB, {work:.2f} ms of work per tap, ", end="")
    print(f"with no pause median {median(times):.0f} ms, 95th percentile {high:.0f} ms")
    return memory, high


def open_page(browser, live, name):
    with browser.new_context() as context:
        page, sizes = context.new_page(), []
        page.on("response", lambda reply: sizes.append(reply))
        frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        start = time.perf_counter()
        page.goto(live.url, wait_until="commit")
        click_ms(page, f'[data-key="name-{name}"]', "#desk")
        seconds = time.perf_counter() - start
        fetched = sum(reply.request.sizes()["responseBodySize"] for reply in sizes)
    return seconds, (fetched + sum(len(frame.encode()) for frame in frames)) / 1000


def first_tap():
    with (
        tempfile.TemporaryDirectory() as folder,
        running_class(Path(folder)) as live,
        harness.running_server() as server,
        harness.chromium() as browser,
    ):
        live.board().tap("move-02_double_matches")
        bare = server.add_notebook("bare.ipynb", ONE_BUTTON), ".bare", ".bare"
        runs = [
            (*open_page(browser, live, number), seconds_until_live(browser, server, *bare))
            for number in range(OPENINGS)
        ]
    ours, size, peer = map(median, zip(*runs, strict=True))
    print(f"Live: {ours:.2f} s after {size:.0f} kB; one button {peer:.2f} s ({ours / peer:.2f}×)")


if __name__ == "__main__":
    first_tap()
    memory, reply = measure(classroom.LEARNERS)
    measure(10 * classroom.LEARNERS)
    hub_memory, hub_reply = classroom.main()
    print(f"Beside the hub: 1/{hub_memory / memory:.0f} of its memory, ", end="")
    print(f"{reply / hub_reply:.2f} of its 95th percentile")
