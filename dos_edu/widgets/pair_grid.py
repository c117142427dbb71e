"""The grid in which a learner lists the pairs of a hand."""

from functools import partial

from dos_edu.art.cards import card_svg
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, tag
from dos_edu.game.card import card_name
from dos_edu.i18n import _
from dos_edu.teaching.pair_grid import PairGrid
from dos_edu.widgets.controls import bubble, button, row
from dos_edu.widgets.screen import View
from dos_edu.widgets.table import Row, card_row


class PairGridView(View):
    def __init__(self, grid: PairGrid) -> None:
        self.grid = grid

    def describe(self) -> str:
        return _("A grid of the pairs of {hand}. Pairs so far: {count}.").format(
            hand=self.grid.hand, count=len(self.grid.listed)
        )

    def render(self) -> Html:
        grid = self.grid
        places = range(len(grid.hand))
        head = tag("tr", tag("td"), (self._heading(place, "col") for place in places))
        body = (
            tag("tr", self._heading(a, "row"), (tag("td", self._square(a, b)) for b in places))
            for a in places
        )
        side = tag(
            "div.pair-side",
            tag("p.note", _("Center row"), aria_hidden=True),
            card_row(Row(grid.center), "center", _("Center row")),
            bubble(grid.feedback),
            row(
                button("fill", _("Fill in the rest"), grid.fill if grid.missing else None),
                button("restart", _("Start again"), grid.restart, icon="again"),
            ),
        )
        squares = tag("table", head, body, aria_label=_("Pairs of your hand"))
        return tag("div.pair-grid", tag("div.felt", squares), side)

    def _heading(self, place: int, scope: str) -> Html:
        last = self.grid.last
        lit = last is not None and last[scope == "col"] == place
        face = card_svg(self.grid.hand[place], named=True)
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
