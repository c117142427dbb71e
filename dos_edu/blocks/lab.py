"""An experiment between bots: runs of a size chosen in advance, each with a verdict."""

import io
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from time import monotonic

from dos_edu.art.charts import interval_chart
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.blocks.block import Block
from dos_edu.errors import DosError
from dos_edu.game.bots import Bot
from dos_edu.game.dealing import as_seed, next_seed
from dos_edu.game.rules import Rules, require_choice
from dos_edu.i18n import _, decimal, percent
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.simulation import Results, Tournament, interval
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, View

SIZES = (100, 1000, 10_000)
RUNS_KEPT = 6
SECONDS_PER_STEP = 0.15
LINES_SHOWN, MAX_SHOWN = 10, 1500  # Of what bots print: lines, and characters.


class FirstLines(io.StringIO):
    """A stream that keeps only the start of what bots print, which can be millions of lines."""

    def write(self, text: str) -> int:
        super().write(text[: MAX_SHOWN + 1 - self.tell()])
        return len(text)

    def shown(self) -> str:
        kept = self.getvalue()
        first = "".join(kept[:MAX_SHOWN].splitlines(keepends=True)[:LINES_SHOWN])
        return first.rstrip() if first == kept else f"{first}…"


class BotLab:
    """A series of tournaments. `measure` says whose wins count: the first bot's or player's."""

    def __init__(
        self,
        bots: Sequence[Bot | str],
        measure: str,
        seed: int | None = None,
        rules: Rules | str = "classic",
    ) -> None:
        self.names = Tournament(bots, 0, rules).results.names
        self.bots, self.measure, self.fair = bots, measure, 1 / len(bots)
        self.rules, self._rng = rules, Random(as_seed(seed))
        self.runs: list[Tournament] = []
        self.size = 0
        self.running = False
        self.printed, self.failure = FirstLines(), ""
        self._steps: Iterator[None] = iter(())

    def start(self, size: int) -> None:
        self.printed, self.failure = FirstLines(), ""
        fresh = Tournament(self.bots, next_seed(self._rng), self.rules, self.printed)
        self._steps = _steps(fresh, size)
        self.runs = [*(run for run in self.runs if run.results.rounds), fresh][-RUNS_KEPT:]
        self.size, self.running = size, True

    def stop(self) -> None:
        self.running = False

    def step(self) -> None:
        deadline = monotonic() + SECONDS_PER_STEP
        self.running = False  # It stays so if the kernel is interrupted.
        try:
            self.running = any(monotonic() > deadline for _pause in self._steps)
        except DosError as error:
            self.failure = str(error)
            del self.runs[-1]  # The rounds that a broken bot survived are no fair sample.

    def wins(self, results: Results) -> int:
        return results.wins[0] if self.measure == "first_bot" else results.first_player_wins

    @property
    def subject(self) -> str:
        return self.names[0] if self.measure == "first_bot" else _("the first player")

    @property
    def feedback(self) -> Feedback:
        if self.failure:
            return Feedback(self.failure.partition("\n")[0], "wrong")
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
        return Feedback(text, "good" if low > self.fair else "info")


def _steps(run: Tournament, rounds: int) -> Iterator[None]:
    for _round in range(rounds):
        yield
        yield from run.round_in_steps()


class BotLabView(View):
    """A panel with buttons that start a tournament, and a chart of the win rates."""

    def __init__(self, desk: Desk, lab: BotLab) -> None:
        super().__init__(desk)
        self.lab = lab

    def describe(self) -> str:
        return _("Experiment: {bots}").format(bots=" – ".join(self.lab.names))

    def render(self) -> Html:
        lab = self.lab
        starts = (
            ui.button(
                f"run-{size}",
                _("{count} rounds").format(count=decimal(size)),
                None if lab.running else partial(lab.start, size),
                "btn.primary",
            )
            for size in SIZES
        )
        rows = [
            (decimal(r.rounds), lab.wins(r) / r.rounds, interval(lab.wins(r), r.rounds))
            for r in (run.results for run in lab.runs)
            if r.rounds
        ]
        headings = (_("Rounds"), _("Won by {name}").format(name=lab.subject))
        played = lab.runs[-1].results.rounds if lab.runs else 0
        details, printed = lab.failure.partition("\n")[2], lab.printed.shown()
        return tag(
            "div.task.panel",
            tag("p.status", icon("bot"), self.describe()),
            ui.row(starts, ui.button("stop", _("Stop"), lab.stop if lab.running else None)),
            ui.bubble(lab.feedback),
            bool(details) and tag("pre.said", details),
            bool(printed) and [tag("p.note", _("Printed by the bots:")), tag("pre.said", printed)],
            lab.running and ui.ticker("step", lab.step),
            lab.running and tag("progress", value=played, max=lab.size, aria_label=_("Rounds")),
            bool(rows) and interval_chart(rows, lab.fair, headings),
        )


class Experiment(Block):
    """The block of `lessons.experiment`."""

    def __init__(self, bots: Sequence[Bot | str], measure: str, rules: Rules | str) -> None:
        require_choice("measure", measure, ("first_bot", "first_player"))
        Tournament(bots, 0, rules)  # It checks the bots and the rules.
        self.bots, self.measure, self.rules = bots, measure, rules

    def make_view(self, desk: Desk) -> BotLabView:
        return BotLabView(desk, BotLab(self.bots, self.measure, rules=self.rules))
