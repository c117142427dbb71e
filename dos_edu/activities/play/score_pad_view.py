"""The score pad's tab, for people who play with real cards."""

from collections import Counter
from functools import partial

from dos_edu.activities.play.referee_view import HOLDS_FOCUS, EntryView
from dos_edu.activities.play.score_pad import MAX_NAME, ScorePad, default_name
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.game.card import Card, Color
from dos_edu.game.game import MAX_PLAYERS
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.adding_up import values_in_words
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import SavedState, fingerprint
from dos_edu.ui.table import CardPicker, Row, card_row, rules_choice, stage


class ScorePadView(EntryView):
    """The tab that shows a score pad."""

    def __init__(self, sets: dict[str, Rules], preset: str) -> None:
        self.pad, self.picker = ScorePad(sets, preset), CardPicker()
        self.is_naming = False

    def save(self) -> SavedState:
        return {"steps": self.pad.steps, "color": self.picker.color.value}

    def restore(self, state: SavedState) -> None:
        self.pad.restore(state["steps"])
        self.picker.color = Color(state["color"])

    def render(self) -> Html:
        pad = self.pad
        take_back = self._checked(pad.undo) if pad.can_undo else None
        undo = ui.button("undo", _("Undo"), take_back, icon="undo")
        restart = ui.button("restart", _("New game"), self._checked(pad.restart), icon="again")
        if pad.is_open:
            body = stage(self._counting(), self._sheet(), self._entry(undo))
        else:
            body = stage(self._won(), self._sheet(), ui.row(undo, self._naming_button()))
        rules = rules_choice(pad.sets, pad.preset, self._checked(pad.use))
        said = ui.bubble(self._said(pad.feedback), offer=not pad.is_open and restart)
        settings = ui.row(rules, pad.is_open and restart)
        if self.is_naming:  # The names come up from below the table, where a phone hides them.
            return join(said, tag("div.panel", self._names()), body, tag("div.panel", settings))
        return join(said, body, tag("div.panel", self._names(), settings))

    def _add(self, card: Card) -> None:
        """Color does not count, so nobody need choose it. When one runs out, another stands in."""
        spare = Counter(self.pad.rules.deck) - Counter(self.pad.left)
        alike = (other for other in spare if other.number == card.number)
        self.pad.add(card if card in spare else next(alike, card))

    def _naming_button(self) -> Html:
        return ui.button(
            "naming",
            _("Change names"),
            partial(setattr, self, "is_naming", not self.is_naming),
            "btn.naming",
            icon="pencil",
            aria_expanded=str(self.is_naming).lower(),
        )

    def _rename(self, typed: dict[str, str]) -> None:
        self.pad.rename([typed[f"name-{seat}"] for seat in range(MAX_PLAYERS)])
        self.is_naming = False

    def _counting(self) -> Html:
        pad, label = self.pad, _("Who went out?")
        # The sheet may lie below the screen, so the totals are here too.
        names = {
            seat: join(name, tag("small", icon("star"), total, aria_hidden=True))
            for seat, (name, total) in enumerate(zip(pad.names, pad.totals, strict=True))
        }
        winner = ui.choice("winner", label, names, pad.winner, self._checked(pad.choose))
        return tag(
            "div.felt",
            tag("div.row.went-out", ui.captioned(label, winner), self._naming_button()),
            card_row(Row(pad.left, self._checked(pad.remove)), "shown", _("Cards")),
            self.picker.render(pad.rules, self._checked(self._add)),
            tag("p.caption", values_in_words(pad.rules)),
            **HOLDS_FOCUS,
        )

    def _won(self) -> Html:
        pad = self.pad
        assert pad.champion is not None
        return tag(
            "div.felt.roomy",
            tag("div.finish", ui.stars(3), tag("b.champion", pad.names[pad.champion])),
            tag("p.caption", _("The game is over. Correct a round, or tap “New game”.")),
        )

    def _entry(self, undo: Html) -> Html:
        pad, is_new = self.pad, self.pad.correcting is None
        form = ui.form(
            # A new key empties the field.
            f"write-{len(pad.rounds)}" if is_new else f"rewrite-{pad.correcting}",
            self._checked(lambda typed: pad.write(typed["left"])),
            ui.field(
                "left", _("Or type cards or points"), placeholder="3 5 10 W2", data_key="left"
            ),
            ui.submit(_("Write it down")),
            undo,
        )
        strike = ui.button("strike", _("Remove the round"), self._checked(pad.strike), icon="none")
        keep = ui.button("keep", _("Leave it as it is"), self._checked(pad.keep))
        # Unwrapped, the row would go above the sheet on a narrow screen, and push the pencils.
        return join(form, not is_new and tag("div.correcting", ui.row(strike, keep)))

    def _names(self) -> Html:
        names = [*self.pad.names, "", ""][:MAX_PLAYERS]
        form = ui.form(
            "names",
            self._checked(self._rename),
            (
                ui.field(f"name-{seat}", default_name(seat), name, maxlength=MAX_NAME)
                for seat, name in enumerate(names)
            ),
            ui.submit(_("Use these names")),
        )
        return tag("div", form, data_key=fingerprint(*names))  # So the fields follow an undo.

    def _sheet(self) -> Html:
        pad = self.pad
        heads = (tag("th", name, scope="col") for name in pad.names)
        return tag(
            "table.scores.pad",
            tag("caption", _("First to {points} points").format(points=pad.rules.winning_score)),
            tag("tr", tag("td"), heads),
            map(self._line, range(len(pad.rounds))),
            tag("tr.totals", tag("td", "="), (tag("td", total) for total in pad.totals)),
        )

    def _line(self, index: int) -> Html:
        pad, is_chosen = self.pad, index == self.pad.correcting
        winner, points = pad.rounds[index]
        correct = ui.button(
            f"round-{index}",
            index + 1,
            self._checked(pad.keep if is_chosen else partial(pad.correct, index)),
            icon="pencil",
            aria_label=_("Correct round {number}").format(number=index + 1),
            aria_pressed=str(is_chosen).lower(),
        )
        written = points if index < len(pad.counted) else tag("s", points)
        cells = (tag("td", written if seat == winner else "–") for seat in range(len(pad.names)))
        return tag("tr.chosen" if is_chosen else "tr", tag("th", correct, scope="row"), cells)
