"""The teacher sets a task, and shows its deals on a projector."""

from dataclasses import replace
from functools import partial

from dos_edu.activities.sums.class_task import TASK_LEVELS, ClassTask
from dos_edu.activities.sums.levels import LEVELS
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.blocks.matches import wild_values
from dos_edu.game.dealing import as_seed
from dos_edu.game.matching import double_matches
from dos_edu.i18n import N_, _
from dos_edu.learner.feedback import SumPicture
from dos_edu.ui import controls as ui
from dos_edu.ui.controls import whole_number
from dos_edu.ui.table import Row, stage, sum_chip, sum_pictures, table, under_center

_ACTIVITIES = {
    "find": N_("Find them all"),
    "fill": N_("Fill in the sum"),
    "build": N_("Build the bond"),
}
_SUMMARIES = {
    "find": N_("Five hands. Pupils tap every pair that adds up to a center card."),
    "fill": N_("Ten sums like 3 + ? = 7. Pupils tap the missing card."),
    "build": N_("Ten totals. Pupils tap the two cards that make each."),
}
_DECKS = {"numbers-only": N_("Numbers only"), "classic": N_("Classic")}


def _full_screen() -> Html:
    return tag("button.btn", icon("expand"), _("Full screen"), type="button", data_full_screen=True)


class SetTaskTab:
    def __init__(self) -> None:
        self.task = ClassTask("find", "to-10", "numbers-only", as_seed(None))
        self.hand = self.revealed = 0

    def change(self, name: str, value: object) -> None:
        self.task = replace(self.task, **{name: value})  # type: ignore[arg-type]
        self.show_hand(0)

    def show_hand(self, number: int) -> None:
        self.hand, self.revealed = number, 0

    def _choice(self, name: str, label: str, options: dict[str, str]) -> Html:
        chosen = getattr(self.task, name)
        return ui.named_choice(name, label, options, chosen, partial(self.change, name))

    def _dealing(self) -> Html:
        return join(
            self._choice("level", _("Level"), {key: LEVELS[key].name for key in TASK_LEVELS}),
            self._choice("deck", _("Deck"), _DECKS),
            ui.form(
                "seed",
                lambda typed: self.change("seed", whole_number(typed["seed"])),
                ui.field("seed", _("Deal code"), str(self.task.seed), inputmode="numeric"),
                ui.submit(_("OK")),
                ui.button(
                    "new", _("New cards"), lambda: self.change("seed", as_seed(None)), icon="cards"
                ),
            ),
        )

    def render(self) -> Html:
        board = tag(
            "div.felt.roomy.board",
            tag("p.caption", _("Task code")),
            tag("p.task-code", self.task.code, data_announce=True),
            tag("p.caption", _("Open “Class task” on the start page, and type this code.")),
            ui.row(_full_screen()),
            data_screenful=True,
        )
        settings = (self._choice("activity", _("Activity"), _ACTIVITIES), self._dealing())
        note = _(
            "Everyone gets the same cards, and ends on a result card that you can read in passing."
        )
        notes = (
            _(_SUMMARIES[self.task.activity]),
            _("“Numbers only” has plain 2s and no # cards. The deal code picks the cards."),
        )
        help_text = tag("p.note.footer", " ".join(notes))
        return join(
            tag("div.panel.settings", settings, help_text), board, tag("p.note.footer", note)
        )

    def render_projector(self) -> Html:
        deal = self.task.deal(self.hand)
        found = double_matches(deal.hand, deal.center)
        shown, complete = found[: self.revealed], self.revealed > len(found)
        latest = shown[-1] if shown and not complete else None
        in_hand, in_center = wild_values(deal, latest) if latest else ({}, {})
        center = Row(
            deal.center,
            lit=[latest.center_index] if latest else [],
            badges=in_center,
            below=under_center(deal, shown, partial(sum_chip, deal), complete=complete),
        )
        hand = Row(deal.hand, lit=latest.hand_indices if latest else (), badges=in_hand)
        if latest:
            words = tag("p.equation", str(latest), data_announce=True)
        else:
            text = (
                _("There are no more sums.")
                if complete
                else _("Which two cards add up to a center card?")
            )
            words = tag("h2", text, data_announce=True)
        reveal = None if complete else partial(setattr, self, "revealed", self.revealed + 1)
        side = (
            words,
            sum_pictures(SumPicture(latest.addends, latest.total) if latest else None),
            ui.row(
                ui.button("reveal", _("Show a sum"), reveal, "btn.primary", icon="eye"),
                ui.button(
                    "next", _("Next hand"), partial(self.show_hand, self.hand + 1), icon="cards"
                ),
                _full_screen(),
            ),
        )
        projected = tag(
            "div.projector",
            stage(table(center, hand, hand_label=_("Hand")), *side),
            data_screenful=True,
        )
        return join(projected, tag("div.panel.settings", self._dealing()))
