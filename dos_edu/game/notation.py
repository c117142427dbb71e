"""Cards as arguments, checked against a deck and the size limits."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from dos_edu.errors import DosError, shown
from dos_edu.game.card import Card, Cards, unknown_card
from dos_edu.game.rules import Rules, as_rules
from dos_edu.game.spelling import MAX_TEXT, read_text
from dos_edu.i18n import _, ngettext

MAX_HAND = 30
MAX_CENTER = 20

CardsLike = str | Card | Iterable[Card | str]


class DealtCards(Cards):
    """Cards that the kit has dealt. They need no check against a deck, and have no size limit."""

    __slots__ = ()


def cards(text: CardsLike, rules: Rules | str = "classic") -> Cards:
    """A tuple of cards that the deck can supply.

    Args:
        text: Such as "R3 B4 G# W2" or "red 3, wild dos", or a list of cards or texts.
        rules: A `Rules`, or the name of a preset.

    Example:
        >>> from dos_edu import cards
        >>> cards("R3, green #, wild dos")
        (R3, G#, W2)
    """
    ruleset = as_rules(rules)
    found = any_cards(text, MAX_TEXT + len(ruleset.deck))
    for card, count in Counter(found).items():
        _require_copies(card, count, ruleset._copies[card])
    return found


def any_cards(text: object, most: int = MAX_TEXT) -> Cards:
    """Unlike `cards`, it knows no deck. It reads only the first `most` items of a list."""
    found: list[Card] = []
    for item in islice(_items(text), most):
        if not isinstance(item, Card | str):
            raise DosError(unknown_card(shown(item)))
        found += read_text(item) if isinstance(item, str) else [item]
    return Cards(found)


def _items(value: Any) -> Iterable[object]:
    if isinstance(value, str | bytes | Mapping):
        return [value]
    try:
        items: Iterable[object] = iter(value)
    except TypeError:
        return [value]
    return items


def _require_copies(card: Card, wanted: int, available: int) -> None:
    if not available:
        message = _("This deck has no {card}. Check the card, or choose another deck.")
        if card.number == 2 and card.color:
            message = _("This deck has no {card}. Write W2, or choose the numbers-only deck.")
        raise DosError(message.format(card=card))
    if wanted > available:
        raise DosError(
            ngettext(
                "The deck has only {available} copy of {card}, not {wanted}.",
                "The deck has only {available} copies of {card}, not {wanted}.",
                available,
            ).format(card=card, available=available, wanted=wanted)
        )


def read_hand(hand: CardsLike, rules: Rules | str) -> Cards:
    return _limited(hand, rules, MAX_HAND, _("A hand holds at most {limit} cards, not {count}."))


def read_center(center: CardsLike, rules: Rules | str) -> Cards:
    message = _("The center row holds at most {limit} cards, not {count}.")
    return _limited(center, rules, MAX_CENTER, message)


def _limited(text: CardsLike, rules: Rules | str, limit: int, message: str) -> Cards:
    ruleset = as_rules(rules)
    if isinstance(text, DealtCards):
        return text
    found = cards(text, ruleset)
    if len(found) > limit:
        raise DosError(message.format(limit=limit, count=len(found)))
    return found
