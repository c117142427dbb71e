"""A live class after a school year: python -m benchmarks.storage

A pupil with a year of answers and a new one take turns. A tap is timed in processor time, until
its answer is on the disk and the next screen is drawn.
"""

import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median
from time import process_time

from dos_edu.learner.archive import Archive
from dos_edu.school.live.database import ClassRow, Database, PupilRow
from tests.pupils import busy_pupil
from tests.school.live.in_process import TASK, Laptop

PUPILS, DAYS, PER_DAY, GOES = 30, 190, 60, 20


def store_class(folder):
    row = ClassRow(lang="en", has_list=True)
    with closing(Database(folder)) as database:
        database.save_class(row)
        for n in range(PUPILS + 1):
            pupil, records = busy_pupil(f"Pupil {n}", DAYS if n else 0, PER_DAY, seed=n), {}
            Archive().write(records, pupil)
            database.save_pupil(PupilRow(pupil.id, row.id, n), records)
    return database.path


def timed(action, *arguments):
    start = process_time()
    result = action(*arguments)
    return result, process_time() - start


def taps(laptop):
    costs = {laptop.join(name): [] for name in ("Pupil 0", "Pupil 1")}
    for _go in range(GOES):
        laptop.room.send_everyone("class_task", TASK)
        for _question in TASK.questions():
            for child, seconds in costs.items():
                seconds.append(timed(child.answer, "1")[1] / 2)  # The answer, and "Next".
    return [1000 * median(seconds) for seconds in costs.values()]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        size = store_class(Path(folder)).stat().st_size / 1e6
        print(f"{PUPILS} pupils with {DAYS * PER_DAY} answers each: {size:.0f} MB")
        laptop, opening = timed(Laptop, Path(folder))
        _nothing, copying = timed(laptop.school.database.copies.renew)
        print(f"Checking and opening: {opening:.1f} s. A dated copy: {copying:.2f} s")
        new, old = taps(laptop)
        print(f"A tap: {new:.2f} ms on the first day, {old:.2f} ms after a year: {old / new:.2f}")
        laptop.stop()
