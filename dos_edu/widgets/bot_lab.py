"""The view of an experiment between bots."""

from functools import partial

from dos_edu.art.charts import interval_chart
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.i18n import _, decimal
from dos_edu.maths.simulation import interval
from dos_edu.teaching.bot_lab import SIZES, BotLab
from dos_edu.widgets import controls as ui
from dos_edu.widgets.screen import View


class BotLabView(View):
    def __init__(self, lab: BotLab) -> None:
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
        return tag(
            "div.task.panel",
            tag("p.status", icon("bot"), self.describe()),
            ui.row(starts, ui.button("stop", _("Stop"), lab.stop if lab.running else None)),
            ui.bubble(lab.feedback),
            lab.running and ui.ticker("step", lab.step),
            lab.running and tag("progress", value=played, max=lab.size, aria_label=_("Rounds")),
            bool(rows) and interval_chart(rows, lab.fair, headings),
        )
