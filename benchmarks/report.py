"""`dos-edu report` for 30 and 300 pupils: python -m benchmarks.report"""

import io
import subprocess
import tempfile
import time
from contextlib import redirect_stderr
from pathlib import Path
from statistics import median

from dos_edu.cli import main
from tests.browser.harness import DOS_EDU
from tests.pupils import generated_class, write_files

SIZES, REPEATS = (30, 300), 7


def whole_command(arguments):
    """As a teacher waits for it, with the start of Python."""
    subprocess.run([DOS_EDU, *arguments], check=True, capture_output=True)


def work_alone(arguments):
    """Reading, reporting and writing: the part that grows with the class."""
    with redirect_stderr(io.StringIO()):
        assert main(arguments) == 0


def seconds(run, arguments):
    start = time.perf_counter()
    run(arguments)
    return time.perf_counter() - start


if __name__ == "__main__":
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            write_files(generated_class(size), Path(folder))
            for output in (Path(folder, "report.html"), Path(folder, "report.csv")):
                arguments = ["report", folder, "-o", str(output)]
                whole, work = (
                    median(seconds(run, arguments) for _ in range(REPEATS))
                    for run in (whole_command, work_alone)
                )
                print(
                    f"{size} pupils, {output.suffix}: {whole:.2f} s in all, "
                    f"{1000 * work / size:.2f} ms of work per pupil, "
                    f"{output.stat().st_size / 1000:.0f} kB"
                )
