"""A progress bar that leaves nothing behind, so that a notebook's output is repeatable."""

import sys
from time import monotonic
from typing import Any

from dos_edu.i18n import _

SECONDS_BETWEEN_UPDATES = 0.2
WIDTH = 30


class ProgressBar:
    """A bar in a notebook, a line in a terminal, and silent in a script's log."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._due = monotonic() + SECONDS_BETWEEN_UPDATES
        self._output: Any = None
        self._in_terminal = sys.stderr is not None and sys.stderr.isatty()

    def _bundle(self, html: str) -> dict[str, str]:
        text = _("Rounds to play: {count}").format(count=self._total)
        return {"text/plain": text, "text/html": f"<div>{html}</div>"}

    def __enter__(self) -> "ProgressBar":
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            self._output = ipython.display.display(self._bundle(""), raw=True, display_id=True)
        return self

    def show(self, done: int) -> None:
        if monotonic() < self._due:
            return
        self._due = monotonic() + SECONDS_BETWEEN_UPDATES
        count = f"{done}/{self._total}"
        if self._output:
            bar = f'<label><progress value="{done}" max="{self._total}"></progress> {count}</label>'
            self._output.update(self._bundle(bar), raw=True)
        elif self._in_terminal:
            bar = "#" * (WIDTH * done // self._total)
            print(f"\r[{bar:.<{WIDTH}}] {count}", end="", file=sys.stderr, flush=True)

    def __exit__(self, *_error: object) -> None:
        if self._output:
            self._output.update(self._bundle(""), raw=True)
        elif self._in_terminal:
            print(f"\r{' ' * (WIDTH + 30)}\r", end="", file=sys.stderr, flush=True)
