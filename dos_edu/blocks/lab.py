"""An experiment between bots: runs of a size chosen in advance, each with a verdict."""

import io
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from random import Random
from time import monotonic

from dos_edu.art.charts import interval_chart
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.blocks.base import read_id
from dos_edu.blocks.block import Block
from dos_edu.blocks.sharing import RunsView, behavior, own_seed
from dos_edu.errors import DosError
from dos_edu.game.bots import Bot
from dos_edu.game.dealing import as_seed, next_seed
from dos_edu.game.rules import Rules, as_rules, require_choice
from dos_edu.i18n import _, decimal, percent
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.simulation import Results, Tournament, interval
from dos_edu.maths.tally import Tally, together
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, state_key_for

SIZES = (100, 1000, 10_000)
RUNS_KEPT = 6
SECONDS_PER_STEP = 0.15
SECONDS_IN_CLASS = 0.01  # There, every pupil's step holds up all the others.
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
        self.rules, self._rng = as_rules(rules), Random(as_seed(seed))
        self.runs: list[Tournament] = []
        self.size = 0
        self.running = False
        self.printed, self.failure = FirstLines(), ""
        self._steps: Iterator[None] = iter(())

    def start(self, size: int, seed: int | None = None) -> None:
        self.printed, self.failure = FirstLines(), ""
        seed = next_seed(self._rng) if seed is None else seed
        fresh = Tournament(self.bots, seed, self.rules, self.printed)
        self._steps = _steps(fresh, size)
        self.runs = [*(run for run in self.runs if run.results.rounds), fresh][-RUNS_KEPT:]
        self.size, self.running = size, True

    def stop(self) -> None:
        self.running = False

    def step(self, seconds: float | None = None) -> None:
        deadline = monotonic() + (seconds or SECONDS_PER_STEP)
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


def _tally(lab: BotLab, run: Tournament) -> Tally:
    wins = lab.wins(run.results)
    return Tally(run.results.rounds, wins, wins)


def _steps(run: Tournament, rounds: int) -> Iterator[None]:
    for _round in range(rounds):
        yield
        yield from run.round_in_steps()


class BotLabView(RunsView):
    """A panel with buttons that start a tournament, and a chart of the win rates."""

    def __init__(self, desk: Desk, lab: BotLab, id: str | None = None) -> None:
        super().__init__(desk, id)
        self.lab = lab
        self.earlier = Tally()  # The runs before the latest.
        self._restored = Tally()  # The latest run, if the class has been stopped since.
        self.keeps_progress = bool(id) or self.in_class

    @property
    def latest(self) -> Tally:
        lab = self.lab
        if lab.failure:
            return Tally()
        return _tally(lab, lab.runs[-1]) if lab.runs else self._restored

    @property
    def is_running(self) -> bool:
        return self.lab.running

    def start(self, size: int) -> None:
        self.record_run()
        self.earlier, self.recorded = together([self.earlier, self.latest]), 0
        self._restored = Tally()
        self.lab.start(size, own_seed() if self.in_class else None)

    def save(self) -> SavedState:
        return {"latest": self.latest, "earlier": self.earlier} if self.in_class else {}

    def restore(self, state: SavedState) -> None:
        self._restored, self.earlier = Tally(*state["latest"]), Tally(*state["earlier"])
        self.recorded = self._restored.size

    def describe(self) -> str:
        return _("Experiment: {bots}").format(bots=" – ".join(self.lab.names))

    def render(self) -> Html:
        lab = self.lab
        starts = (
            ui.button(
                f"run-{size}",
                _("{count} rounds").format(count=decimal(size)),
                None if lab.running else partial(self.start, size),
                "btn.primary",
            )
            for size in SIZES
        )
        runs = [self._restored, *(_tally(lab, run) for run in lab.runs)]
        rows = [(decimal(r.size), float(r.mean), interval(r.total, r.size)) for r in runs if r.size]
        step = partial(lab.step, SECONDS_IN_CLASS if self.in_class else None)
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
            lab.running and ui.ticker("step", step),
            lab.running and tag("progress", value=played, max=lab.size, aria_label=_("Rounds")),
            bool(rows) and interval_chart(rows, lab.fair, headings),
        )


class Experiment(Block):
    """The block of `lessons.experiment`."""

    def __init__(
        self, bots: Sequence[Bot | str], measure: str, rules: Rules | str, id: str | None = None
    ) -> None:
        require_choice("measure", measure, ("first_bot", "first_player"))
        Tournament(bots, 0, rules)  # It checks the bots and the rules.
        self.bots, self.measure, self.rules = bots, measure, rules
        self.id = read_id(id)

    @cached_property
    def _key_in_class(self) -> str:
        asked = self.id, self.measure, as_rules(self.rules).deck, behavior(self.bots)
        return state_key_for("experiment", *asked)

    def make_view(self, desk: Desk) -> BotLabView:
        view = BotLabView(desk, BotLab(self.bots, self.measure, rules=self.rules), self.id)
        view.state_key = self._key_in_class if view.in_class else ""
        return view
