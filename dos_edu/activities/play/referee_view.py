"""The referee's tab."""

from collections.abc import Callable
from functools import partial

from dos_edu.activities.play.referee import CardEntry, PossiblePlays, Referee
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks.turn import turn_strip
from dos_edu.errors import DosError
from dos_edu.game.card import Cards, Color
from dos_edu.game.dealing import Deal
from dos_edu.game.matching import Kind
from dos_edu.game.moves import move_of
from dos_edu.game.notation import cards
from dos_edu.game.rules import Rules
from dos_edu.i18n import _, ngettext
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import SavedState
from dos_edu.ui.table import (
    CardPicker,
    Row,
    card_row,
    rules_choice,
    stage,
    sum_chip,
    sum_pictures,
    under_center,
)
from dos_edu.ui.taps import Action

# The table gets the focus of a card that is taken away. In a field, it would bring up a keyboard.
HOLDS_FOCUS = {"tabindex": -1, "data_autofocus": True}


class EntryView:
    """Says a `problem` with what was entered in its bubble. An alert would cover the controls."""

    problem = ""

    def _checked(self, action: Callable[..., object]) -> Callable[..., None]:
        def act(*arguments: object) -> None:
            self.problem = ""
            try:
                action(*arguments)
            except DosError as error:
                self.problem = str(error)

        return act

    def _said(self, feedback: Feedback) -> Feedback:
        return Feedback(self.problem, "wrong") if self.problem else feedback


class RefereeView(EntryView):
    """The tab that says whether a play is legal, and what a hand can play.

    The fields spell out the cards that were tapped, so that "Check" asks about those. A phone has
    room for the deck or for the best turn, and `hides_deck` chooses.
    """

    def __init__(self, sets: dict[str, Rules], preset: str) -> None:
        self.sets, self.picker, self.question = sets, CardPicker(), "legal"
        self.hides_deck = False
        self.use(preset)

    def use(self, preset: str) -> None:
        rules = self.sets[preset]
        self.preset, self.referee, self.adviser = preset, Referee(rules), CardEntry(rules)

    def ask(self, question: str) -> None:
        self.question = "options" if question == "options" else "legal"

    def save(self) -> SavedState:
        options = self.adviser.options
        return {
            "rules": self.preset,
            "shown": [*map(str, self.referee.shown)],
            "color": self.picker.color.value,
            "question": self.question,
            "table": [[*map(str, row)] for row in (options.center, options.hand)],
            "adding": self.adviser.adding,
            "problem": self.problem,
            "hides_deck": self.hides_deck,
        }

    def restore(self, state: SavedState) -> None:
        """A state from an earlier version has only the first three entries."""
        self.use(state["rules"])
        self.referee.shown = list(cards(state["shown"], self.referee.rules))
        self.picker.color = Color(state["color"])
        self.ask(state.get("question", ""))
        self.adviser.options = PossiblePlays(self.adviser.rules, *state.get("table", ()))
        self.adviser.add_to(state.get("adding", ""))
        self.problem = str(state.get("problem", ""))
        self.hides_deck = bool(state.get("hides_deck"))

    def render(self) -> Html:
        questions = {
            "legal": join(icon("check"), _("May I play this?")),
            "options": join(icon("search"), _("What can I play?")),
        }
        ask = ui.choice("question", _("Referee"), questions, self.question, self._checked(self.ask))
        rules = rules_choice(self.sets, self.preset, self._checked(self.use))
        body = self._legal() if self.question == "legal" else self._options()
        return join(tag("div.toolbar.questions", ask), body, tag("div.settings", rules))

    def _checked(self, action: Callable[..., object]) -> Callable[..., None]:
        checked = super()._checked(action)

        def act(*arguments: object) -> None:
            self.hides_deck = False
            checked(*arguments)

        return act

    def _start_again(self, clear: Callable[[], object]) -> Html:
        return ui.row(ui.button("clear", _("Start again"), self._checked(clear), icon="again"))

    def _legal(self) -> Html:
        referee, said = self.referee, self._said(self.referee.feedback)
        captions = {i: tag("p.caption", _("Played") if i else _("Center card")) for i in range(4)}
        shown = Row(referee.shown, self._checked(referee.remove), below=captions)
        felt = tag(
            "div.felt",
            card_row(shown, "shown", _("Cards")),
            self.picker.render(referee.rules, self._checked(referee.add)),
            **HOLDS_FOCUS,
        )
        center, played = str(Cards(referee.shown[:1])), str(Cards(referee.shown[1:]))
        typing = ui.form(
            "ask",
            self._checked(lambda typed: referee.type_in(typed["center"], typed["played"])),
            ui.field("center", _("Center card"), center, placeholder="R7"),
            ui.field("played", _("Played"), played, placeholder="R3 B4"),
            ui.submit(_("Check")),
            meaning=f"{center} {played}",
        )
        side = (sum_pictures(said.picture), typing, self._start_again(referee.clear))
        return join(ui.bubble(said), stage(felt, *side))

    def _options(self) -> Html:
        adviser, options = self.adviser, self.adviser.options
        felt = table_entry(adviser, self.picker, _("Your hand"), self._checked)
        typing = ui.form(
            "ask-options",
            self._checked(lambda typed: adviser.type_in(typed["center"], typed["hand"])),
            ui.field("center", _("Center row"), str(options.center), placeholder="R7 Y4"),
            ui.field("hand", _("Your hand"), str(options.hand), placeholder="R3 B4 W2"),
            ui.submit(_("Check")),
            meaning=f"{options.center}, {options.hand}",
        )
        answered = bool(options.matches) and not self.problem
        answer = answered and (_best_turn(options), _every_match(options))
        side = (answer, tag("div", self._start_again(adviser.clear)), tag("div.typing", typing))
        swap = ui.button(
            "swap-deck",
            _("Add a card") if self.hides_deck else _("Show me"),
            partial(setattr, self, "hides_deck", not self.hides_deck),
            "btn.swap-deck.is-hiding" if self.hides_deck else "btn.primary.swap-deck",
        )
        said = ui.bubble(self._said(adviser.feedback), offer=answered and swap)
        return join(said, stage(felt, *side))


def table_entry(
    adviser: CardEntry,
    picker: CardPicker,
    hand_label: str,
    guard: Callable[[Action], Action] = lambda action: action,
) -> Html:
    """A center row and a hand, above the deck from which they are tapped in."""

    def tray(name: str, label: str, held: Cards) -> Html:
        is_open, add_here = adviser.adding == name, guard(partial(adviser.add_to, name))
        choose = ui.button(f"adding-{name}", label, add_here, aria_pressed=str(is_open).lower())
        row = card_row(Row(held, guard(partial(adviser.remove, name))), name, label)
        return tag("div.tray.open" if is_open else "div.tray", choose, row)

    return tag(
        "div.felt.advising",
        tray("center", _("Center row"), adviser.options.center),
        tray("hand", hand_label, adviser.options.hand),
        picker.render(adviser.rules, guard(adviser.add)),
        **HOLDS_FOCUS,
    )


def _best_turn(options: PossiblePlays) -> Child:
    if options.best is None:
        return None
    moves = [move_of(match, options.hand, options.center) for match in options.best.matches]
    bonus = options.best.cards_shed - sum(len(move.cards) for move in moves)
    drawn = sum(move.kind is Kind.DOUBLE_COLOR for move in moves)
    lay = ngettext("Then lay {count} bonus card.", "Then lay {count} bonus cards.", bonus)
    draw = ngettext(
        "Everyone else draws {count} card.", "Everyone else draws {count} cards.", drawn
    )
    after = " ".join(text.format(count=n) for text, n in ((lay, bonus), (draw, drawn)) if n)
    return turn_strip(_("The best turn"), moves), after and tag("p.goal", after)


def _every_match(options: PossiblePlays) -> Html:
    deal = Deal(options.hand, options.center)
    chips = under_center(deal, options.matches, partial(sum_chip, deal))
    matched = {match.center_index for match in options.matches}
    below = {
        i: found if i in matched else tag("p.note", _("No match")) for i, found in chips.items()
    }
    row = card_row(Row(options.center, below=below), "matched", _("Every match"))
    return tag("div.every-match", tag("h2", _("Every match")), row, data_key="every-match")
