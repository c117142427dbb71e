"""How long a table waits for a pupil before the others may go on with a bot."""

from time import monotonic

GONE_SECONDS = 20  # For a tablet that is off or at another page. A reload takes far less.
ASK_SECONDS = 90  # With no tap, before a pupil is asked if they are still there.
ANSWER_SECONDS = 60  # For any tap after that.


class Patience:
    """Since when each chair has been silent, and since when its tablet has been gone."""

    def __init__(self) -> None:
        self._heard: dict[int, float] = {}
        self._gone: dict[int, float] = {}

    def begin(self, *chairs: int) -> None:
        """They have just tapped, or are only now waited for."""
        for chair in chairs:
            self._heard[chair] = monotonic()
            self._gone.pop(chair, None)

    def note(self, chair: int, *, is_gone: bool) -> None:
        if is_gone:
            self._gone.setdefault(chair, monotonic())
        else:
            self._gone.pop(chair, None)

    def asks_at(self, chair: int) -> float:
        return self._heard[chair] + ASK_SECONDS

    def ends_at(self, chair: int) -> float:
        silent = self.asks_at(chair) + ANSWER_SECONDS
        return min(silent, self._gone.get(chair, silent) + GONE_SECONDS)


def seconds_until(moment: float) -> float:
    return moment - monotonic()
