"""A deck to tap cards from."""

from typing import ClassVar

from dos_edu.art.markup import Html, tag
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import frame
from dos_edu.blocks.block import Block, Trait
from dos_edu.game.card import Card, Cards
from dos_edu.game.notation import CardsLike, read_hand
from dos_edu.game.rules import Rules, as_rules
from dos_edu.i18n import _
from dos_edu.ui.desk import Desk, View
from dos_edu.ui.table import CardPicker, Row, card_row


class PickerView(View):
    """A row of chosen cards, above the deck from which more can be added."""

    def __init__(self, desk: Desk, chosen: Cards, rules: Rules) -> None:
        super().__init__(desk)
        self.chosen, self.rules, self.picker = chosen, rules, CardPicker()

    def add(self, card: Card) -> None:
        self.chosen = read_hand([*self.chosen, card], self.rules)

    def remove(self, index: int) -> None:
        self.chosen = Cards(self.chosen[:index] + self.chosen[index + 1 :])

    def render(self) -> Html:
        caption = _("Tap a card to take it away.") if self.chosen else _("No cards yet.")
        felt = tag(
            "div.felt.picking",
            tag("p.caption", caption),
            card_row(Row(self.chosen, self.remove), "shown", _("Chosen cards")),
            tag("p.caption", _("Add a card")),
            self.picker.render(self.rules, self.add),
        )
        return frame(felt)

    def describe(self) -> str:
        return ": ".join([_("Chosen cards"), str(self.chosen) or "–"])

    def picture(self) -> Html:
        return notice_svg(_("Chosen cards"), cards=self.chosen)


class PickCards(Block):
    """The block of `lessons.pick_cards`."""

    traits: ClassVar = {"value": Trait(lambda view: view.chosen, settable=True)}

    def __init__(self, cards: CardsLike, rules: Rules | str) -> None:
        self.cards, self.rules = read_hand(cards, rules), as_rules(rules)

    def make_view(self, desk: Desk) -> PickerView:
        return PickerView(desk, self.cards, self.rules)

    def read(self, name: str, value: CardsLike) -> Cards:
        return read_hand(value, self.rules)

    def set(self, view: PickerView, name: str, value: CardsLike) -> None:
        view.chosen = self.read(name, value)
