"""The referee and the score pad, for a game with real cards."""

from collections.abc import Callable

from dos_edu.art.markup import Html, join, tag
from dos_edu.game.game import MAX_PLAYERS, MIN_PLAYERS
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import N_, _
from dos_edu.teaching.real_table import Referee, ScorePad
from dos_edu.teaching.tally import values_in_words
from dos_edu.widgets import controls as ui
from dos_edu.widgets.card_picker import CardPicker
from dos_edu.widgets.table import Row, card_row, stage, sum_pictures

_PRESET_NAMES = {
    "classic": N_("Classic"),
    "wild-dos-40": N_("Wild DOS is 40"),
    "numbers-only": N_("Numbers only"),
}
MAX_NAME = 20


def rules_choice(chosen: str, choose: Callable[[str], object]) -> Html:
    return ui.named_choice("rules", _("Rule set"), _PRESET_NAMES, chosen, choose)


class RefereeView:
    def __init__(self) -> None:
        self.picker = CardPicker()
        self.use("classic")

    def use(self, preset: str) -> None:
        self.preset, self.referee = preset, Referee(PRESETS[preset])

    def render(self) -> Html:
        referee = self.referee
        captions = {i: tag("p.caption", _("Played") if i else _("Center card")) for i in range(4)}
        shown = card_row(Row(referee.shown, referee.remove, below=captions), "shown", _("Cards"))
        felt = tag("div.felt", shown, self.picker.render(referee.rules, referee.add))
        typing = ui.form(
            "ask",
            lambda typed: referee.type_in(typed["center"], typed["played"]),
            ui.field("center", _("Center card"), placeholder="R7"),
            ui.field("played", _("Played"), placeholder="R3 B4"),
            ui.submit(_("Check")),
        )
        clear = ui.row(ui.button("clear", _("Start again"), referee.shown.clear, icon="again"))
        return join(
            ui.bubble(referee.feedback),
            stage(felt, sum_pictures(referee.feedback.picture), typing, clear),
            tag("div.settings", rules_choice(self.preset, self.use)),
        )


class ScorePadView:
    def __init__(self) -> None:
        self.picker, self.preset, self.winner = CardPicker(), "classic", 0
        self.pad = ScorePad(PRESETS[self.preset], [self._default_name(i) for i in (0, 1)])

    @staticmethod
    def _default_name(seat: int) -> str:
        return _("Player {number}").format(number=seat + 1)

    def use(self, preset: str) -> None:
        self.preset, self.pad.rules, self.pad.left = preset, PRESETS[preset], []

    def rename(self, typed: dict[str, str]) -> None:
        """Empty fields at the end are empty seats, unless someone has scored there."""
        names = [typed[f"name-{seat}"].strip()[:MAX_NAME] for seat in range(MAX_PLAYERS)]
        taken = [seat for seat, name in enumerate(names) if name] + [
            w for w, _p in self.pad.rounds + self.pad.last_game
        ]
        seats = max([MIN_PLAYERS - 1, *taken]) + 1
        self.pad.names = [names[seat] or self._default_name(seat) for seat in range(seats)]
        self.winner = min(self.winner, seats - 1)

    def render(self) -> Html:
        pad = self.pad
        left = card_row(Row(pad.left, pad.left.pop), "shown", _("Cards"))
        felt = tag(
            "div.felt",
            ui.labeled(self, "winner", _("Who went out?"), dict(enumerate(pad.names))),
            left,
            self.picker.render(pad.rules, pad.add),
            tag("p.caption", values_in_words(pad.rules)),
        )
        entry = ui.form(
            f"write-{len(pad.rounds)}",  # A new key empties the field.
            lambda typed: pad.write(self.winner, typed["left"]),
            ui.field("left", _("Or type cards or points"), placeholder="R3 W2"),
            ui.submit(_("Write it down")),
            ui.button("undo", _("Undo"), pad.undo, icon="undo"),
        )
        names = ui.form(
            "names",
            self.rename,
            (
                ui.field(f"name-{seat}", self._default_name(seat), name, maxlength=MAX_NAME)
                for seat, name in enumerate([*pad.names, "", ""][:MAX_PLAYERS])
            ),
            ui.submit(_("Use these names")),
        )
        restart = ui.button("restart", _("New game"), pad.restart, icon="again")
        return join(
            ui.bubble(pad.feedback),
            stage(felt, self._sheet(), entry),
            tag("div.panel", names, ui.row(rules_choice(self.preset, self.use), restart)),
        )

    def _sheet(self) -> Html:
        pad = self.pad
        seats = range(len(pad.names))
        rounds = (
            tag("tr", (tag("td", points if seat == winner else "–") for seat in seats))
            for winner, points in pad.rounds
        )
        return tag(
            "table.scores",
            tag("caption", _("First to {points} points").format(points=pad.rules.winning_score)),
            tag("tr", (tag("th", name, scope="col") for name in pad.names)),
            rounds,
            tag("tr.totals", (tag("td", total) for total in pad.totals)),
        )
