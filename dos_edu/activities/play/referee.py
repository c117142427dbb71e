"""The two questions that people with real cards ask: is this legal, and what can I play?"""

from dataclasses import dataclass, field, replace
from functools import cached_property

from dos_edu.blocks.turn import verdict
from dos_edu.errors import DosError
from dos_edu.game.best_turn import Turn, best_turn
from dos_edu.game.card import Card
from dos_edu.game.matching import Match, find_matches
from dos_edu.game.moves import match_move
from dos_edu.game.notation import CardsLike, cards, read_center, read_hand
from dos_edu.game.rules import Rules
from dos_edu.i18n import _, ngettext
from dos_edu.learner.feedback import Feedback

MAX_PLAYED = 3  # One more than is allowed, so that the referee can say so.
FULL_ROW = 2


@dataclass
class Referee:
    """A judge of one play. `shown` is the center card, and then the cards played on it."""

    rules: Rules
    shown: list[Card] = field(default_factory=list)

    def add(self, card: Card) -> None:
        self.shown = list(cards([*self.shown[:MAX_PLAYED], card], self.rules))

    def remove(self, index: int) -> None:
        self.shown = [card for i, card in enumerate(self.shown) if index and i != index]

    def clear(self) -> None:
        self.shown = []

    def type_in(self, center: str, played: str) -> None:
        if self.shown and not (center + played).strip():
            return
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


class PossiblePlays:
    """The plays that a hand has on a center row. One deck must hold all the cards."""

    def __init__(self, rules: Rules, center: CardsLike = (), hand: CardsLike = ()) -> None:
        self.rules = rules
        self.center, self.hand = read_center(center, rules), read_hand(hand, rules)
        cards([*self.center, *self.hand], rules)

    @cached_property
    def matches(self) -> list[Match]:
        """Single matches first. Two copies of a card give no second way to play."""
        ways: dict[object, Match] = {}
        for match in find_matches(self.hand, self.center):
            played = sorted(str(self.hand[index]) for index in match.hand_indices)
            ways.setdefault((match.center_index, *played), match)
        return sorted(ways.values(), key=lambda match: len(match.hand_indices))

    @cached_property
    def best(self) -> Turn | None:
        """None if there are too many ways to be sure."""
        try:
            return best_turn(self.hand, self.center, self.rules)
        except DosError:
            return None


class CardEntry:
    """A table that is entered card by card. `adding` names the row that gets the next one."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.clear()

    def clear(self) -> None:
        self.options, self.adding = PossiblePlays(self.rules), "center"

    def add_to(self, row: str) -> None:
        self.adding = "hand" if row == "hand" else "center"

    def add(self, card: Card) -> None:
        center, hand = list(self.options.center), list(self.options.hand)
        (hand if self.adding == "hand" else center).append(card)
        self.options = PossiblePlays(self.rules, center, hand)
        if len(center) == FULL_ROW:
            self.adding = "hand"

    def remove(self, row: str, index: int) -> None:
        """The next card takes its place, as one is most often removed to be corrected."""
        center, hand = list(self.options.center), list(self.options.hand)
        del (hand if row == "hand" else center)[index]
        self.options, self.adding = PossiblePlays(self.rules, center, hand), row

    def type_in(self, center: str, hand: str) -> None:
        if self.options.center and not (center + hand).strip():
            return
        options = PossiblePlays(self.rules, center, hand)
        if not (options.center and options.hand):
            raise DosError(_("Type at least one center card and one card of your hand."))
        self.options, self.adding = options, "hand"

    @property
    def feedback(self) -> Feedback:
        options = self.options
        if not options.center or (not options.hand and self.adding == "center"):
            return Feedback(_("Tap the cards that lie in the center row."))
        if not options.hand:
            return Feedback(_("Now tap the cards in your hand."))
        if not (count := len(options.matches)):
            return Feedback(_("No match. If these are all your cards, draw one."))
        found = ngettext("You have {count} match.", "You have {count} matches.", count)
        if options.best is None:
            best = _("There are too many ways to play this table. Try fewer cards.")
        else:
            best = ngettext(
                "The best turn gets rid of {count} card.",
                "The best turn gets rid of {count} cards.",
                options.best.cards_shed,
            ).format(count=options.best.cards_shed)
        return Feedback(f"{found.format(count=count)} {best}", "good")
