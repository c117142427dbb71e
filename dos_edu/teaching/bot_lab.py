"""An experiment between bots: runs of a size chosen in advance, each with a verdict."""

from collections.abc import Sequence
from random import Random
from time import monotonic

from dos_edu.game.bots import Bot
from dos_edu.game.dealing import as_seed, next_seed
from dos_edu.game.rules import require_choice
from dos_edu.i18n import _, percent
from dos_edu.maths.simulation import Results, Tournament, interval
from dos_edu.teaching.feedback import Feedback

SIZES = (100, 1000, 10_000)
RUNS_KEPT = 6
SECONDS_PER_STEP = 0.15


class BotLab:
    """It follows the wins of the first bot, or with `measure="first_player"` of whoever starts."""

    def __init__(self, bots: Sequence[Bot | str], measure: str, seed: int | None = None) -> None:
        require_choice("measure", measure, ("first_bot", "first_player"))
        self.names = Tournament(bots, 0, "classic").results.names
        self.bots, self.measure, self.fair = bots, measure, 1 / len(bots)
        self._rng = Random(as_seed(seed))
        self.runs: list[Tournament] = []
        self.size = 0
        self.running = False

    def start(self, size: int) -> None:
        fresh = Tournament(self.bots, next_seed(self._rng), "classic")
        self.runs = [*(run for run in self.runs if run.results.rounds), fresh][-RUNS_KEPT:]
        self.size, self.running = size, True

    def stop(self) -> None:
        self.running = False

    def step(self) -> None:
        run, deadline = self.runs[-1], monotonic() + SECONDS_PER_STEP
        self.running = False  # It stays so if a bot fails.
        while run.results.rounds < self.size and monotonic() < deadline:
            run.play_round()
        self.running = run.results.rounds < self.size

    def wins(self, results: Results) -> int:
        return results.wins[0] if self.measure == "first_bot" else results.first_player_wins

    @property
    def subject(self) -> str:
        return self.names[0] if self.measure == "first_bot" else _("the first player")

    @property
    def feedback(self) -> Feedback:
        if not self.runs:
            return Feedback(_("Choose how many rounds to play. Each run gets new cards."))
        if self.running:
            return Feedback(_("Playing…"))
        results = self.runs[-1].results
        if results.rounds < self.size:
            return Feedback(_("Stopped early. Choosing when to stop can fool you, so no verdict."))
        low, high = interval(self.wins(results), results.rounds)
        if low > self.fair:
            text = _("A difference is shown: {name} wins more often than {fair}.")
        elif high < self.fair:
            text = _("A difference is shown: {name} wins less often than {fair}.")
        else:
            text = _(
                "No difference is shown, because the interval includes {fair}. "
                "There may be a small one, or none."
            )
        text = text.format(name=self.subject, fair=percent(self.fair, 0))
        return Feedback(text, "info" if low <= self.fair <= high else "good")
