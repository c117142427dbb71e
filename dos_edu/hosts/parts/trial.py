"""A first run of a notebook in a process of its own, where it can hang or crash at no cost."""

import faulthandler
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dos_edu.errors import DosError
from dos_edu.hosts.parts.keys import Memory
from dos_edu.hosts.parts.reading import Cell, read_lesson
from dos_edu.i18n import _, current_language, language

GRACE = 3  # Seconds for the usual time limit to stop a cell, since that can name the line.


class Stalled(DosError):
    """A cell could not be stopped, or it ended Python. No other process should run it."""


def try_out(file: Path, name: str, notebook: Any, earlier: Memory, seconds: int) -> None:
    """Raise what `Reading.checked` would, also for a cell that sleeps or ends Python."""
    order = json.dumps([str(file), name, notebook, earlier, seconds, current_language()])
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        last_word, timed_out = Path(folder, "last word"), Path(folder, "timed out")
        command = [sys.executable, "-P", "-m", __name__, str(last_word), str(timed_out)]
        quiet = subprocess.DEVNULL
        subprocess.run(command, input=order.encode(), stdout=quiet, stderr=quiet, check=False)
        if not last_word.exists():
            raise DosError(_("Python could not be started to try {name}.").format(name=name))
        if refusals := json.loads(last_word.read_bytes()):
            kind = Stalled if len(refusals) > 1 else DosError
            raise kind(refusals[-1 if timed_out.stat().st_size else 0])


def _run(last_word: Path, timed_out: Path) -> None:
    """Before each cell it writes what to say if that is the end: by a crash, or by the clock."""
    file, name, notebook, earlier, seconds, lang = json.loads(sys.stdin.buffer.read())

    def leave(*refusals: DosError) -> None:
        last_word.write_text(json.dumps(list(map(str, refusals))))

    def before(cell: Cell) -> None:
        slow = _("It was still running after {seconds} seconds. Is there a loop with no end?")
        ends = _("It stops Python altogether."), slow.format(seconds=seconds)
        leave(*(cell._replace(error=DosError(end)).refusal(name) for end in ends))
        # This clock needs no turn of the interpreter, so it ends even one long call into C.
        faulthandler.dump_traceback_later(seconds + GRACE, exit=True, file=log)

    with language(lang), timed_out.open("w") as log:
        try:
            read_lesson(Path(file), name, notebook, Memory(*earlier), seconds, before).checked()
            leave()
        except DosError as error:
            leave(error)


if __name__ == "__main__":
    _run(*map(Path, sys.argv[1:]))
    os._exit(0)  # It waits for no thread that a cell has started.
