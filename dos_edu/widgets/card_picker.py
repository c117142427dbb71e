"""A way to name a card by tapping."""

from collections.abc import Callable

from dos_edu.art.markup import Html, join, tag
from dos_edu.game.card import Card, Color, color_name
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.widgets import controls as ui
from dos_edu.widgets.table import Row, card_row


class CardPicker:
    """Any card of a deck in at most two taps: a color, then a card."""

    def __init__(self) -> None:
        self.color = Color.RED

    def render(self, rules: Rules, add: Callable[[Card], object]) -> Html:
        kinds = {card for card in rules.deck if card.color in (self.color, None)}
        offered = sorted(kinds, key=lambda card: (card.number or 11, card.color is None))
        colors = {c: join(tag(f"i.swatch.{c}"), color_name(c)) for c in Color}
        return tag(
            "div.picker",
            ui.setting(self, "color", _("Color"), colors),
            card_row(Row(offered, lambda index: add(offered[index])), "pick", _("Cards")),
        )
