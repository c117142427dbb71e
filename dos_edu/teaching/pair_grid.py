"""Listing every pair of a hand in a grid whose rows and columns are its cards."""

from itertools import combinations

from dos_edu.errors import DosError
from dos_edu.game.matching import fit
from dos_edu.game.notation import CardsLike, cards
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.teaching.feedback import Feedback

MAX_CARDS = 10


class PairGrid:
    """`listed` holds one square (row, column) for each pair found, and `last` the latest tap."""

    def __init__(self, hand: CardsLike, center: CardsLike, rules: Rules | str = "classic") -> None:
        self.hand, self.center = cards(hand, rules), cards(center, rules)
        cards(self.hand + self.center, rules)  # One deck has to supply both.
        if not 2 <= len(self.hand) <= MAX_CARDS or len(self.center) != 1:
            message = _("The grid takes a hand of 2 to {limit} cards and one center card.")
            raise DosError(message.format(limit=MAX_CARDS))
        self.restart()

    def restart(self) -> None:
        self.listed: set[tuple[int, int]] = set()
        self.last: tuple[int, int] | None = None
        self.feedback = Feedback(_("Tap a square to pair the cards of its row and its column."))

    @property
    def missing(self) -> list[tuple[int, int]]:
        pairs = combinations(range(len(self.hand)), 2)
        return [(a, b) for a, b in pairs if not {(a, b), (b, a)} & self.listed]

    def is_match(self, row: int, column: int) -> bool:
        return fit(self.center[0], self.hand[row], self.hand[column]) is not None

    def tap(self, row: int, column: int) -> None:
        self.last = (row, column)
        if row == column:
            text = _("A card cannot pair with itself.")
            self.feedback = Feedback(text, "wrong", "paired-with-itself")
        elif (column, row) in self.listed:
            text = _("You have that pair already. The order of two cards does not matter.")
            self.feedback = Feedback(text, "wrong", "counted-twice")
        else:
            self.listed.add((row, column))
            self.feedback = self._praise(row, column) if self.missing else self._summary()

    def fill(self) -> None:
        self.listed.update(self.missing)
        self.last = None
        self.feedback = self._summary()

    def _praise(self, row: int, column: int) -> Feedback:
        if self.is_match(row, column):
            text = _("Pairs so far: {count}. This one matches the center card!")
            return Feedback(text.format(count=len(self.listed)), "good")
        return Feedback(_("Pairs so far: {count}.").format(count=len(self.listed)))

    def _summary(self) -> Feedback:
        size = len(self.hand)
        text = _("That is every pair: {size} × {others} / 2 = {count}. Double matches: {matches}.")
        matches = sum(self.is_match(*square) for square in self.listed)
        return Feedback(
            text.format(size=size, others=size - 1, count=len(self.listed), matches=matches), "good"
        )
