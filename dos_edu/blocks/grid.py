"""Listing every pair of a hand in a grid whose rows and columns are its cards."""

from functools import partial
from itertools import combinations

from dos_edu.art.cards import card_svg
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, tag
from dos_edu.art.tables import table_svg
from dos_edu.blocks.block import Block
from dos_edu.errors import DosError
from dos_edu.game.card import Cards, card_name
from dos_edu.game.matching import fit
from dos_edu.game.notation import CardsLike, cards, read_hand
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.exercise import NO_RECORDER, Exercise, Recorder, step
from dos_edu.learner.feedback import Feedback
from dos_edu.ui.controls import bubble, button, row
from dos_edu.ui.desk import Desk, SavedState, View, state_key_for
from dos_edu.ui.table import Row, card_row

MAX_CARDS = 10


class ListPairs(Block):
    """The block of `lessons.pair_grid`."""

    def __init__(self, hand: CardsLike, center: CardsLike, rules: Rules | str = "classic") -> None:
        self.hand, self.center = read_hand(hand, rules), read_hand(center, rules)
        cards(self.hand + self.center, rules)  # One deck has to supply both.
        if not 2 <= len(self.hand) <= MAX_CARDS or len(self.center) != 1:
            message = _("The grid takes a hand of 2 to {limit} cards and one center card.")
            raise DosError(message.format(limit=MAX_CARDS))

    def make_view(self, desk: Desk) -> "PairGridView":
        return PairGridView(desk, self.hand, self.center)


class PairGrid(Exercise):
    """An exercise to list every pair of a hand. `listed` has one (row, column) for each pair."""

    def __init__(self, hand: Cards, center: Cards, recorder: Recorder = NO_RECORDER) -> None:
        super().__init__(_("Tap a square to pair the cards of its row and its column."), recorder)
        self.hand, self.center = hand, center
        self.listed: set[tuple[int, int]] = set()
        self.last: tuple[int, int] | None = None

    @property
    def missing(self) -> list[tuple[int, int]]:
        pairs = combinations(range(len(self.hand)), 2)
        return [(a, b) for a, b in pairs if not {(a, b), (b, a)} & self.listed]

    def is_match(self, row: int, column: int) -> bool:
        return fit(self.center[0], self.hand[row], self.hand[column]) is not None

    @step("pair")
    def tap(self, row: int, column: int) -> None:
        self.last = (row, column)
        self.note(given=f"{self.hand[row]} + {self.hand[column]}")
        if row == column:
            text = _("A card cannot pair with itself.")
            self.tell(Feedback(text, "wrong", "paired-with-itself"))
        elif (column, row) in self.listed:
            text = _("You have that pair already. The order of two cards does not matter.")
            self.tell(Feedback(text, "wrong", "counted-twice"))
        else:
            self.listed.add((row, column))
            self.tell(self._praise(row, column) if self.missing else self._summary())

    @step("fill")
    def fill(self) -> None:
        self.listed.update(self.missing)
        self.last = None
        self.tell(self._summary())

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


class PairGridView(View):
    """A grid with a square for each two cards of a hand."""

    keeps_progress = True

    def __init__(self, desk: Desk, hand: Cards, center: Cards) -> None:
        super().__init__(desk)
        self._new_grid = partial(PairGrid, hand, center, self.profiles)
        self.restart()
        self.state_key = state_key_for("grid", self.grid.hand, self.grid.center)

    def save(self) -> SavedState:
        return {"steps": self.grid.steps}

    def restore(self, state: SavedState) -> None:
        self.grid.replay(state["steps"])

    def restart(self) -> None:
        self.grid = self._new_grid()

    def describe(self) -> str:
        return _("A grid of the pairs of {hand}. Pairs so far: {count}.").format(
            hand=self.grid.hand, count=len(self.grid.listed)
        )

    def picture(self) -> Html:
        return table_svg(self.grid.center, self.grid.hand)

    def render(self) -> Html:
        grid = self.grid
        indices = range(len(grid.hand))
        head = tag("tr", tag("td"), (self._heading(index, "col") for index in indices))
        body = (
            tag("tr", self._heading(a, "row"), (tag("td", self._square(a, b)) for b in indices))
            for a in indices
        )
        side = tag(
            "div.pair-side",
            tag("p.note", _("Center row"), aria_hidden=True),
            card_row(Row(grid.center), "center", _("Center row")),
            bubble(grid.feedback),
            row(
                button("fill", _("Fill in the rest"), grid.fill if grid.missing else None),
                button("restart", _("Start again"), self.restart, icon="again"),
            ),
        )
        squares = tag("table", head, body, aria_label=_("Pairs of your hand"))
        return tag("div.pair-grid", tag("div.felt", squares), side)

    def _heading(self, index: int, scope: str) -> Html:
        last = self.grid.last
        lit = last is not None and last[scope == "col"] == index
        face = card_svg(self.grid.hand[index], named=True)
        return tag("th.lit" if lit else "th", face, scope=scope)

    def _square(self, a: int, b: int) -> Html:
        grid = self.grid
        first, second = grid.hand[a], grid.hand[b]
        face: Child = None
        if (a, b) in grid.listed:
            style, label = "listed", _("{first} and {second}: listed")
            face = [card_svg(first), card_svg(second)]
            if grid.is_match(a, b):
                style, label = "listed.match", _("{first} and {second}: a double match")
                face = [face, icon("star")]
        elif (b, a) in grid.listed:
            style, label, face = "mirror", _("{first} and {second}: the same pair"), icon("again")
        elif a == b:
            style, label, face = "itself", _("{first} with itself"), icon("none")
        else:
            style, label = "", _("{first} and {second}")
        return button(
            f"pair-{a}-{b}",
            face,
            partial(grid.tap, a, b),
            f"square.{style}.{'last' if grid.last in ((a, b), (b, a)) else ''}",
            aria_label=label.format(first=card_name(first), second=card_name(second)),
        )
