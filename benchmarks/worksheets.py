"""`dos-edu worksheet` for 30 and 300 pupils, start-up included: python -m benchmarks.worksheets"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from dos_edu.school.paper.sheets import KINDS, levels_of

REPEATS = 5
COMMAND = [sys.executable, "-c", "from dos_edu.cli import main; raise SystemExit(main())"]


def measure(folder, pupils, options):
    names, output = folder / "class.csv", folder / "sheets.html"
    rows = ["First name,Last name", *(f"Pupil,Number {n}" for n in range(pupils))]
    names.write_text("\n".join(rows), "utf-8")
    times = []
    for seed in range(REPEATS):
        arguments = ["worksheet", *options, "--seed", str(seed), "--names", names, "-o", output]
        start = time.perf_counter()
        subprocess.run([*COMMAND, *arguments], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    assert output.read_text("utf-8").count('class="page sheet') == pupils
    return f"{pupils} pupils {median(times):.2f} s, {output.stat().st_size / 1000:.0f} kB"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for kind in KINDS:
            for level in levels_of(kind) or [""]:
                options = ["--kind", kind, *(["--level", level] if level else [])]
                results = (measure(Path(scratch), pupils, options) for pupils in (30, 300))
                print(f"{kind:15}{level:12}{'; '.join(results)}")
