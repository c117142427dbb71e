"""The class report for 30 and 300 pupils, and for a year of answers: python -m benchmarks.report"""

import io
import subprocess
import tempfile
import time
from contextlib import redirect_stderr
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from statistics import median

from dos_edu.cli import main
from dos_edu.school.board.page import Teacher
from dos_edu.school.results.as_csv import answers_csv, report_csv
from dos_edu.school.results.as_html import report_page
from dos_edu.ui.desk import Desk
from tests.browser.harness import DOS_EDU
from tests.pupils import busy_pupil, generated_class, write_files

SIZES, REPEATS = (30, 300), 7
PUPILS, SCHOOL_DAYS, ANSWERS_A_DAY = 30, 190, 60


def whole_command(arguments):
    """As a teacher waits for it, with the start of Python."""
    subprocess.run([DOS_EDU, *arguments], check=True, capture_output=True)


def work_alone(arguments):
    """Reading, reporting and writing: the part that grows with the class."""
    with redirect_stderr(io.StringIO()):
        assert main(arguments) == 0


def seconds(run, *arguments, repeats=REPEATS):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        run(*arguments)
        times.append(time.perf_counter() - start)
    return median(times)


def undated_files(size):
    with tempfile.TemporaryDirectory() as folder:
        write_files(generated_class(size), Path(folder))
        for output in (Path(folder, "report.html"), Path(folder, "report.csv")):
            arguments = ["report", folder, "-o", str(output)]
            whole, work = (seconds(run, arguments) for run in (whole_command, work_alone))
            print(
                f"{size} pupils, {output.suffix}: {whole:.2f} s in all, "
                f"{1000 * work / size:.2f} ms of work per pupil, "
                f"{output.stat().st_size / 1000:.0f} kB"
            )


def a_year():
    """With a class task on every day. The page is drawn again after each tap on it."""
    pupils = [busy_pupil(f"Pupil {n}", SCHOOL_DAYS, ANSWERS_A_DAY, n) for n in range(PUPILS)]
    print(f"{PUPILS} pupils with {sum(len(pupil.log) for pupil in pupils):,} answers:")
    desk = Desk(Teacher)
    hand_ins = desk.view.results.hand_ins
    for pupil in pupils:
        hand_ins.add_pupil(pupil)

    def show(what, *tap):
        first, again = seconds(partial(desk.press, *tap), repeats=1), seconds(desk.refresh)
        print(f"  {what}: {first:.2f} s, again {again:.3f} s, {len(desk.html) / 1000:.0f} kB")

    show("the page, all work", "tab-results")
    show("the page, four weeks", "period-month")
    desk.press("period-dates")
    half_way = date.today() - timedelta(SCHOOL_DAYS // 2)
    show("the page, the first half", "period-days", {"first": "", "last": str(half_way)})
    for write in (report_page, report_csv, answers_csv):
        size = len(write(hand_ins).encode())
        print(
            f"  {write.__name__}: {seconds(write, hand_ins, repeats=3):.2f} s, {size / 1e6:.1f} MB"
        )
    with tempfile.TemporaryDirectory() as folder:
        write_files(pupils, Path(folder))
        arguments = ["report", folder, "-o", str(Path(folder, "report.html"))]
        print(f"  dos-edu report, from files: {seconds(whole_command, arguments, repeats=1):.1f} s")


if __name__ == "__main__":
    for size in SIZES:
        undated_files(size)
    a_year()
