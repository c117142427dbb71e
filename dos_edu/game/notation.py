"""Reading cards as people type them, and checking them against a deck."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice

from dos_edu.errors import DosError
from dos_edu.game.card import NUMBERS, WILD_DOS, Card, Cards, Color, color_name, unknown_card
from dos_edu.game.rules import Rules, as_rules
from dos_edu.i18n import LANGUAGES, _, language, ngettext

MAX_TEXT = 2000
MAX_HAND = 30
MAX_CENTER = 20

CardsLike = str | Card | Iterable[Card | str]

_SEPARATORS = re.compile(r"[\s,;、。・+/|.()\[\]\"'\u200b\ufeff]*")
_WILD = r"(?:wild|ワイルド)[\s-]*"
_KANA_AND_KANJI = {"赤": "あか", "黄色": "きいろ", "黄": "きいろ", "緑": "みどり", "青": "あお"}


class DealtCards(Cards):
    """Cards from a game in progress, which no size limit applies to."""

    __slots__ = ()


@cache
def _color_words() -> dict[str, Color]:
    words = dict(zip(("あか", "きいろ", "みどり", "あお"), Color, strict=True))
    words |= dict(zip(("rød", "gul", "grønn", "blå"), Color, strict=True))
    words |= {kanji: words[kana] for kanji, kana in _KANA_AND_KANJI.items()}
    for lang in LANGUAGES:
        with language(lang):
            words |= {color_name(color).lower(): color for color in Color}
    return words | {color.lower(): color for color in Color}


@cache
def _card_pattern() -> re.Pattern[str]:
    colors = "|".join(map(re.escape, sorted(_color_words(), key=len, reverse=True)))
    wild_dos = rf"(?:{_WILD}(?:dos|2)|w\s*2|dos)"
    colored = rf"(?:{_WILD})?(?P<color>{colors})[\sの-]*(?:{_WILD}(?=[#♯]))?(?P<face>[0-9]+|[#♯])"
    card_word = r"(?:[\s-]*(?:card|kort|カード))?"
    # "R3B4" is two cards, but "R3x" and "R3.5" are none.
    boundary = rf"(?=$|[^\w#♯]|{colors}|w|dos|ワ)(?![.][0-9])"
    return re.compile(rf"(?:{wild_dos}|{colored}){card_word}{boundary}", re.IGNORECASE)


def read_text(text: str) -> list[Card]:
    if len(text) > MAX_TEXT:
        raise DosError(
            _("That text is too long. Use at most {limit} characters.").format(limit=MAX_TEXT)
        )
    rest = unicodedata.normalize("NFKC", text)
    found = []
    while rest := _SEPARATORS.sub("", rest, count=1):
        match = _card_pattern().match(rest)
        if not match:
            word = re.match(r"[^\s,;、]+(?: +[0-9#]+\b)?", rest)
            raise DosError(unknown_card(word[0][:30] if word else rest[:30]))
        found.append(_card(match))
        rest = rest[match.end() :]
    return found


def _card(match: re.Match[str]) -> Card:
    if not match["color"]:
        return WILD_DOS
    color, face = _color_words().get(match["color"].lower()), match["face"]
    if color is None or (face.isdigit() and int(face) not in NUMBERS):
        raise DosError(unknown_card(match[0][:30]))
    return Card(color, int(face) if face.isdigit() else None)


def cards(text: CardsLike, rules: Rules | str = "classic") -> Cards:
    """Read "R3 B4 G# W2" or "red 3, wild dos" as a tuple of cards that the deck can supply."""
    ruleset = as_rules(rules)
    items = [text] if isinstance(text, str) or not isinstance(text, Iterable) else text
    found: list[Card] = []
    for item in islice(items, MAX_TEXT):
        if not isinstance(item, Card | str):
            raise DosError(unknown_card(repr(item)[:30]))
        found += read_text(item) if isinstance(item, str) else [item]
    for card, count in Counter(found).items():
        _require_copies(card, count, ruleset._copies[card])
    return Cards(found)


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
    if isinstance(text, DealtCards):
        return text
    found = cards(text, rules)
    if len(found) > limit:
        raise DosError(message.format(limit=limit, count=len(found)))
    return found
