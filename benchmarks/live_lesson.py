"""Lesson 06 in `dos-edu class` beside the hub, on loopback: python -m benchmarks.live_lesson

A number after that is the size of the class, which is 30 unless given.
"""

import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from threading import Barrier

import psutil

from benchmarks.classroom import ARRIVAL_SECONDS, LEARNERS, megabytes
from benchmarks.hub_learner import Learner
from tests.browser.hub import running_hub
from tests.classroom import running_class

LESSON = "06_chance"
BATCHES = 10  # Taps on "Deal 100 hands", which both hosts have.
TURNS = 5  # The machine's speed drifts, so the two sizes of class take turns.
DEALT = re.compile(r"So far: [\d,]+ of ([\d,]+)")


def deal(simulation, together, key="batch", taps=BATCHES, total="1,000"):
    """The milliseconds until each reply."""
    together.wait()
    times = []
    for _ in range(taps):
        start = time.perf_counter()
        simulation.tap(key)
        times.append(1000 * (time.perf_counter() - start))
    assert DEALT.search(simulation.text)[1] == total
    return times


def all_deal(simulations, meanwhile=lambda: None, **how):
    with ThreadPoolExecutor(len(simulations)) as pool:
        together = Barrier(len(simulations))
        dealing = [pool.submit(deal, one, together, **how) for one in simulations]
        while not all(future.done() for future in dealing):
            meanwhile()
            time.sleep(0.2)
    return [each for future in dealing for each in future.result()]


def percentile(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def replies(times):
    return f"median {median(times):.0f} ms, 95th percentile {percentile(times):.0f} ms"


@contextmanager
def class_in_lesson(size):
    """Everyone has guessed at the first simulation. The board and the projector show its pool."""
    with tempfile.TemporaryDirectory() as folder, running_class(Path(folder)) as live:
        board = live.enroll(f"pupil{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(size))
        board.tap("tab-lesson")
        board.tap(f"start-{LESSON}")
        wall, pupils, simulations = live.board("/board/wall"), [], []
        for number in range(size):
            pupils.append(live.tablet())
            pupils[-1].tap(f"name-{number}")
            simulations.append(pupils[-1].block("Deal one hand"))
            simulations[-1].tap("guess-2")
            for client in (board, wall, *pupils) if number % 25 == 24 else ():
                client.catch_up()  # Reading also answers the server's pings.
        board.tap(f"block-{simulations[0].part}")
        board.tap("project-block")
        yield live, (board, wall), simulations


def in_class(size):
    with class_in_lesson(size) as (live, screens, simulations):
        server = psutil.Process(live.process.pid)

        def watch():
            for screen in screens:
                screen.read_news()

        before = sum(server.cpu_times()[:2])
        times = all_deal(simulations, watch)
        work = 1000 * (sum(server.cpu_times()[:2]) - before) / len(times)
        memory = sum(map(megabytes, [server, *server.children(True)]))
        at_once = all_deal(simulations, watch, key="thousand", taps=1, total="2,000")
    print(f"Class of {size}: {memory:.0f} MB, {work:.2f} ms of work per tap, {replies(times)}")
    print(f"  With one tap on “Deal 1,000 hands”, which only a class has: {replies(at_once)}")
    return memory, work, median(times), percentile(times)


def arrive(hub, number):
    time.sleep(number * ARRIVAL_SECONDS / LEARNERS)
    learner = Learner(hub.url, f"pupil{number:02}")
    learner.log_in()
    learner.close()
    learner.open(f"en/{LESSON}.ipynb")
    learner.report_storage()
    learner.turn_to("Deal one hand")
    learner.tap("guess-2")
    return learner


def on_hub(size):
    with (
        tempfile.TemporaryDirectory() as folder,
        running_hub(Path(folder)) as hub,
        ThreadPoolExecutor(size) as pool,
    ):
        learners = list(pool.map(partial(arrive, hub), range(size)))
        times, process = all_deal(learners), psutil.Process(hub.process.pid)
        memory = sum(map(megabytes, [process, *process.children(True)]))
        list(pool.map(Learner.close, learners))
    print(f"Hub of {size}: {memory:.0f} MB, {replies(times)}")
    return memory, percentile(times)


def main(size=LEARNERS):
    turns = [(in_class(size), in_class(10 * size)) for _ in range(TURNS)]
    small, large = ([*map(median, zip(*runs, strict=True))] for runs in zip(*turns, strict=True))
    for pupils, figures in ((size, small), (10 * size, large)):
        print(
            "Medians for {}: {:.0f} MB, {:.1f} ms of work, replies {:.0f} and {:.0f} ms".format(
                pupils, *figures
            )
        )
    (memory, work, _median, reply), (more_memory, more_work, *_replies) = small, large
    ratios = [10 * more[1] / one[1] for one, more in turns]
    print(f"Ten times the class: {more_memory / memory:.1f} times the memory, ", end="")
    print(f"{10 * more_work / work:.1f} times the work ({min(ratios):.1f} to {max(ratios):.1f})")
    hub_memory, hub_reply = on_hub(size)
    print(f"Beside the hub: 1/{hub_memory / memory:.0f} of its memory, ", end="")
    print(f"{reply / hub_reply:.2f} of its 95th percentile")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
