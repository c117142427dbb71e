"""Cards on paper. A file holds each face once, however many sheets show it."""

import re
from collections.abc import Iterable

from dos_edu.art.cards import HEIGHT, NIGHT, PALETTE, WIDTH, card_svg
from dos_edu.art.markup import Html, tag
from dos_edu.game.card import Card, card_name
from dos_edu.game.rules import PRESETS


def _id(card: Card) -> str:
    return str(card).replace("#", "x")


def card_row(cards: Iterable[Card]) -> Html:
    pictures = (
        tag("svg", tag("use", href=f"#{_id(card)}"), role="img", aria_label=card_name(card))
        for card in cards
    )
    return tag("span.cards", pictures)


def faces_for(body: Html) -> Html:
    """Each card face that `body` uses, drawn once."""
    used = set(re.findall(r'<use href="#(\w+)"', body))
    faces = dict.fromkeys(card for rules in PRESETS.values() for card in rules.deck)
    symbols = (
        tag(
            "symbol",
            card_svg(card),
            id=name,
            viewBox=f"0 0 {WIDTH} {HEIGHT}",
            color=PALETTE[card.color][0] if card.color else NIGHT,
        )
        for card in faces
        if (name := _id(card)) in used
    )
    return tag("svg.faces", symbols, aria_hidden=True)
