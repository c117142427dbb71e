"""A class on the documented hub, on loopback: python -m benchmarks.classroom"""

import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles

import nbformat
import psutil

from benchmarks.hub_learner import Learner
from benchmarks.lesson_speed import LESSON, ONE_BUTTON
from dos_edu.learner.progress import read_progress
from tests.browser.harness import kernels_under
from tests.browser.hub import running_hub
from tools.refresh_notebooks import KERNEL

LEARNERS, ARRIVAL_SECONDS, MOVES = 30, 180, 20


def arrive(hub, number):
    time.sleep(number * ARRIVAL_SECONDS / LEARNERS)
    learner, start = Learner(hub.url, f"pupil{number:02}"), time.perf_counter()
    learner.log_in()
    learner.close()
    learner.open(LESSON)
    seconds = time.perf_counter() - start
    learner.report_storage()
    learner.tap("learner")
    learner.tap("name-open", {"nickname": learner.name})
    learner.tap("mode-find")
    return learner, seconds


def play(learner, pause):
    rng, times = Random(learner.name), []
    for _ in range(MOVES):
        time.sleep(rng.uniform(*pause))
        times.append(learner.tap(rng.choice(learner.keys(r"hand-\d|hint|next"))))
        assert "went wrong" not in learner.text
        assert re.findall(r"pupil\d+", learner.text) == [learner.name]
    (record,) = (text for key, text in learner.storage.items() if key.startswith("learner:"))
    assert read_progress(record).name == learner.name
    return times


def megabytes(process):
    """Proportional set size, which splits shared libraries among their users."""
    return process.memory_full_info().pss / 1e6


def kernel_megabytes(hub, learner, path):
    learner.open(path)
    (kernel,) = (k for k in kernels_under(hub.process) if learner.kernel in str(k.cmdline()))
    size = megabytes(kernel)
    learner.close()
    return size


def report_memory(hub, learners):
    kernels = kernels_under(hub.process)
    lesson = median(map(megabytes, kernels))
    server = median(megabytes(kernel.parent()) for kernel in kernels)
    family = [psutil.Process(hub.process.pid), *psutil.Process(hub.process.pid).children(True)]
    total = sum(map(megabytes, family))
    print(f"Memory: {total:.0f} MB in all, each server {server:.0f} MB")

    first = learners[0]
    first.close()
    cells = [nbformat.v4.new_code_cell(ONE_BUTTON)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.write(notebook, hub.homes / first.name / "dos-edu-lessons/bare.ipynb")
    bare = kernel_megabytes(hub, first, "bare.ipynb")
    print(f"Kernel: lesson 02 {lesson:.1f} MB, one button {bare:.1f} MB ({lesson / bare:.2f}×)")
    print(f"Kernel: lesson 06 {kernel_megabytes(hub, first, 'en/06_chance.ipynb'):.1f} MB")
    return total


def main():
    """Gives the memory in all, and the 95th percentile of replies with no pause."""
    with (
        tempfile.TemporaryDirectory() as folder,
        running_hub(Path(folder)) as hub,
        ThreadPoolExecutor(LEARNERS) as pool,
    ):
        learners, waits = zip(*pool.map(partial(arrive, hub), range(LEARNERS)), strict=True)
        print(f"Log-in to lesson 02: median {median(waits):.1f} s, slowest {max(waits):.1f} s")
        for name, pause in {"0.5 to 1.5 s apart": (0.5, 1.5), "with no pause": (0, 0)}.items():
            times = [1000 * t for ts in pool.map(partial(play, pause=pause), learners) for t in ts]
            high = quantiles(times, n=20)[-1]
            print(f"Moves {name}: median {median(times):.0f} ms, 95th percentile {high:.0f} ms")
        memory = report_memory(hub, learners)
        list(pool.map(Learner.close, learners[1:]))
        print(f"Kernels left after the pages closed: {len(kernels_under(hub.process))}")
        errors = re.findall(r"^\[E .*", hub.log.read_text(errors="replace"), re.MULTILINE)
        print(f"Errors in the hub's log: {len(errors)}", *errors[:5], sep="\n")
    return memory, high


if __name__ == "__main__":
    main()
