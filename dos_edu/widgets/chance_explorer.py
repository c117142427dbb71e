"""Set up a table, deal hands, and watch their share near the exact chance."""

from functools import partial

from dos_edu.art.diagrams import convergence
from dos_edu.art.markup import Html, join, tag
from dos_edu.game.card import positions
from dos_edu.game.notation import MAX_HAND
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import N_, _, decimal, percent
from dos_edu.maths.simulation import interval
from dos_edu.teaching.chance_explorer import MAX_HANDS, Explorer, Sample
from dos_edu.teaching.feedback import Feedback
from dos_edu.widgets import controls as ui
from dos_edu.widgets.card_picker import CardPicker
from dos_edu.widgets.screen import View
from dos_edu.widgets.table import Row, card_row

_EVENTS = {
    "single": N_("Single"),
    "double": N_("Double"),
    "any": N_("Any"),
    "color": N_("Color bonus"),
    "double_color": N_("Double color"),
}
_DECKS = {"classic": N_("Classic"), "numbers-only": N_("Numbers only")}


class ExplorerView(View):
    def __init__(self, explorer: Explorer) -> None:
        self.explorer, self.picker = explorer, CardPicker()

    def describe(self) -> str:
        text = _("Explorer: hands of {size} cards, dealt against {center}.")
        center = " ".join(map(str, self.explorer.center))
        return text.format(size=self.explorer.hand_size, center=center)

    def render(self) -> Html:
        explorer = self.explorer
        felt = tag(
            "div.felt",
            tag("p.caption", _("Center row. Tap a card to take it away.")),
            card_row(Row(explorer.center, explorer.remove), "center", _("Center row")),
            tag("p.caption", _("Add a card")),
            self.picker.render(PRESETS[explorer.preset], explorer.add),
        )
        results = (
            self._results(explorer.sample)
            if explorer.sample
            else ui.bubble(Feedback(_("Tap a card to put it in the center row.")))
        )
        return tag("div.explorer.panel", felt, self._settings(), results)

    def _settings(self) -> Html:
        explorer, size = self.explorer, self.explorer.hand_size

        def resizer(key: str, sign: str, label: str, to: int) -> Html:
            action = partial(explorer.resize, to) if 1 <= to <= MAX_HAND else None
            return ui.button(key, sign, action, "btn.round", aria_label=label)

        stepper = tag(
            "div.stepper",
            resizer("fewer", "−", _("One card fewer"), size - 1),
            tag("output", size, aria_label=_("Cards in hand")),
            resizer("more", "+", _("One card more"), size + 1),
        )
        return tag(
            "div.settings",
            ui.captioned(_("Cards in hand"), stepper),
            ui.named_choice("deck", _("Deck"), _DECKS, explorer.preset, explorer.use),
            ui.named_choice("event", _("Kind of match"), _EVENTS, explorer.event, explorer.ask),
        )

    def _results(self, run: Sample) -> Html:
        one = None if run.running or run.is_over else run.deal
        buttons = ui.row(
            ui.button(
                "run",
                _("Stop") if run.running else _("Deal many hands"),
                None if run.is_over else run.toggle,
                "btn.primary",
            ),
            ui.button("one", _("Deal one hand"), one, icon="cards"),
            ui.button("restart", _("Start again"), self.explorer.restart, icon="again"),
        )
        return join(
            buttons,
            tag("div.readings", convergence(run.trail, float(run.exact), MAX_HANDS), _legend(run)),
            _shown_hand(run),
            ui.bubble(run.feedback),
            ui.ticker("step", run.step) if run.running else None,
        )


def _legend(run: Sample) -> Html:
    share = span = "–"
    if run.hands:
        share = percent(run.hits / run.hands, 2)
        span = " – ".join(percent(end) for end in interval(run.hits, run.hands))
    counted = _("{hits} of {hands}").format(hits=decimal(run.hits), hands=decimal(run.hands))
    entries = [
        ("exact", _("Exact chance"), _exact_percent(run), str(run.exact).replace("/", " / ")),
        ("dealt", _("Hands with a match"), share, counted),
        ("band", _("95% interval"), span, None),
    ]
    rows = (
        tag(f"div.{kind}", tag("dt", name), tag("dd", tag("b", value), tag("small", detail)))
        for kind, name, value, detail in entries
    )
    return tag("dl.legend", rows)


def _exact_percent(run: Sample) -> str:
    """A chance that is only nearly certain must not read as 100%."""
    written = percent(float(run.exact), 2)
    return written if (run.exact * 10_000).is_integer else f"≈ {written}"


def _shown_hand(run: Sample) -> Html | None:
    if not run.shown:
        return None
    lit = positions(run.first_match(run.shown), run.shown)
    caption = _("This hand has such a match.") if lit else _("This hand has no such match.")
    hand = card_row(Row(run.shown, lit=lit), "hand", caption)
    return tag("div.felt.dealt-hand", tag("p.caption", caption), hand, data_key="dealt-hand")
