"""Help for people who play with real cards: a referee and a score pad."""

import re
import unicodedata
from dataclasses import dataclass, field, replace

from dos_edu.activities.play.tally import values_in_words
from dos_edu.art.markup import Html, join, tag
from dos_edu.blocks.turn import verdict
from dos_edu.errors import DosError
from dos_edu.game.card import Card
from dos_edu.game.game import MAX_PLAYERS, MIN_PLAYERS, score
from dos_edu.game.moves import match_move
from dos_edu.game.notation import cards
from dos_edu.game.rules import Rules, require_whole_number
from dos_edu.i18n import _
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.controls import whole_number
from dos_edu.ui.table import CardPicker, Row, card_row, rules_choice, stage, sum_pictures

MAX_PLAYED = 3  # One more than is allowed, so that the referee can say so.


@dataclass
class Referee:
    """`shown` is the center card, and then the cards played on it."""

    rules: Rules
    shown: list[Card] = field(default_factory=list)

    def add(self, card: Card) -> None:
        self.shown = list(cards([*self.shown[:MAX_PLAYED], card], self.rules))

    def remove(self, index: int) -> None:
        self.shown = [card for i, card in enumerate(self.shown) if index and i != index]

    def type_in(self, center: str, played: str) -> None:
        if len(cards(center, self.rules)) != 1 or not cards(played, self.rules):
            raise DosError(_("Type one center card, and the cards that are played on it."))
        self.shown = list(cards([center, played], self.rules))

    @property
    def feedback(self) -> Feedback:
        if not self.shown:
            return Feedback(_("Is a play legal? First tap the center card."))
        if len(self.shown) == 1:
            return Feedback(_("Now tap the cards that are played on it."))
        said = verdict(match_move(self.shown[1:], self.shown[0]))
        ruling = _("Legal.") if said.tone == "good" else _("Not legal.")
        return replace(said, text=f"{ruling} {said.text}")


@dataclass
class ScorePad:
    """`rounds` holds each round's winner and points. `left` are the cards being counted."""

    rules: Rules
    names: list[str]
    rounds: list[tuple[int, int]] = field(default_factory=list)
    left: list[Card] = field(default_factory=list)
    last_game: list[tuple[int, int]] = field(default_factory=list)

    def restart(self) -> None:
        if self.rounds:
            self.last_game, self.rounds = self.rounds, []

    def undo(self) -> None:
        """Take back the last round, or on an empty pad the restart."""
        if self.rounds:
            self.rounds.pop()
        else:
            self.rounds, self.last_game = self.last_game, []

    def add(self, card: Card) -> None:
        self.left = list(cards([*self.left, card], self.rules))

    def write(self, winner: int, typed: str = "") -> None:
        """Score the cards tapped, or what was typed: a list of cards, or the points."""
        if typed.strip() and self.left:
            raise DosError(_("Either tap the cards or type, so that nothing is counted twice."))
        if re.fullmatch(r"[\d\s]*\d[\d\s]*", unicodedata.normalize("NFKC", typed)):
            points = whole_number(typed)
        else:
            points = score([typed, *self.left], self.rules)
        if not points:
            raise DosError(_("First tap or type the cards that are left, or type their points."))
        require_whole_number(_("Points"), points, 1, score(self.rules.deck, self.rules))
        self.rounds.append((winner, points))
        self.left = []

    @property
    def totals(self) -> list[int]:
        seats = range(len(self.names))
        return [sum(points for winner, points in self.rounds if winner == seat) for seat in seats]

    @property
    def feedback(self) -> Feedback:
        best = max(self.totals)
        if best >= self.rules.winning_score:
            name = self.names[self.totals.index(best)]
            return Feedback(_("{name} wins the game!").format(name=name), "good")
        if self.left:
            text = _("Points so far: {points}.")
            return Feedback(text.format(points=score(self.left, self.rules)))
        return Feedback(_("Choose who went out. Then tap the cards that the others have left."))


MAX_NAME = 20


class RefereeView:
    def __init__(self, sets: dict[str, Rules], preset: str) -> None:
        self.sets, self.picker = sets, CardPicker()
        self.use(preset)

    def use(self, preset: str) -> None:
        self.preset, self.referee = preset, Referee(self.sets[preset])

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
            tag("div.settings", rules_choice(self.sets, self.preset, self.use)),
        )


class ScorePadView:
    def __init__(self, sets: dict[str, Rules], preset: str) -> None:
        self.sets, self.picker, self.preset, self.winner = sets, CardPicker(), preset, 0
        self.pad = ScorePad(self.sets[self.preset], [self._default_name(i) for i in (0, 1)])

    @staticmethod
    def _default_name(seat: int) -> str:
        return _("Player {number}").format(number=seat + 1)

    def use(self, preset: str) -> None:
        self.preset, self.pad.rules, self.pad.left = preset, self.sets[preset], []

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
            tag(
                "div.panel", names, ui.row(rules_choice(self.sets, self.preset, self.use), restart)
            ),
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
