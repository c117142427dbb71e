"""The class's decks side by side."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.art.pools import piles_chart
from dos_edu.blocks.deck import PILE_NAMES, DeckView, PickDeck, pile_sizes
from dos_edu.blocks.explore import Explore, ExploreView
from dos_edu.i18n import _, conventions

MAX_DESIGNS = 30
_FIGURE = re.compile(r"(.{1,60}): (-?\d[\d.,\u00a0]{0,12}%?)")


class Design(NamedTuple):
    """The sizes of a deck's piles, and the figure that the lesson worked out for it, if any."""

    sizes: tuple[int, ...]
    measure: str = ""
    figure: str = ""


def of_decks(block: PickDeck, views: Sequence[DeckView]) -> Html | None:
    return _picture(block, [Design(pile_sizes(view.rules)) for view in views])


def of_explorations(block: Explore, views: Sequence[ExploreView]) -> Html | None:
    """If the output begins with a named number, and only the deck decides it, that ranks them."""
    (name, deck), designs = next(iter(block.decks.items())), []
    for view in views:
        found = len(block.controls) == 1 and _FIGURE.fullmatch(view.first_line)
        designs.append(
            Design(pile_sizes(view.deck(name).rules), *(found.groups() if found else ()))
        )
    return _picture(deck, designs)


def _rank(design: Design) -> tuple[object, ...]:
    digits = re.sub("[%\u00a0]", "", design.figure)
    digits = digits.replace(",", "." if conventions().has_decimal_comma else "")
    is_number = bool(re.fullmatch(r"-?\d+(\.\d+)?", digits))
    return not is_number, float(digits) if is_number else 0, design


def _picture(block: PickDeck, designs: Sequence[Design]) -> Html | None:
    start = pile_sizes(block.rules)
    pupils = Counter(design for design in designs if design.sizes != start)
    if not pupils:
        return None
    ranked = sorted(pupils, key=_rank)
    # Both ends are kept, since only the lesson knows whether a low figure is good.
    half, left_out = MAX_DESIGNS // 2, max(0, len(ranked) - MAX_DESIGNS)
    shown = ranked[:half] + ranked[half + left_out :]
    top = max(*start, *(size for design in shown for size in design.sizes))
    measures = {design.measure for design in shown} - {""}
    cards = (
        tag(
            "li",
            tag(
                "p",
                len(measures) == 1 and tag("b", design.figure),
                tag("span", icon("cards"), sum(design.sizes)),
                pupils[design] > 1 and tag("span", icon("person"), pupils[design]),
            ),
            piles_chart(PILE_NAMES, design.sizes, start, top),
        )
        for design in shown
    )
    key = tag(
        "p.key",
        len(measures) == 1 and tag("b", *measures),
        tag("span.added", _("Cards added")),
        tag("span.taken", _("Cards taken away")),
        bool(left_out) and tag("span", _("Designs not shown: {count}").format(count=left_out)),
    )
    # The wall has room for two rows to three columns.
    columns = next(each for each in count(3) if each * (2 * each // 3) >= len(shown))
    return tag("div.designs", key, tag("ul", cards, style=f"--columns:{columns}"))
