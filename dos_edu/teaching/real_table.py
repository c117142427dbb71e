"""Help for people who play with real cards: a referee and a score pad."""

import re
import unicodedata
from dataclasses import dataclass, field, replace

from dos_edu.errors import DosError
from dos_edu.game.card import Card
from dos_edu.game.moves import match_move
from dos_edu.game.notation import cards
from dos_edu.game.rules import Rules, require_whole_number
from dos_edu.game.scoring import score
from dos_edu.i18n import _
from dos_edu.teaching.feedback import Feedback
from dos_edu.teaching.narration import verdict
from dos_edu.teaching.typed import whole_number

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
