"""Reading cards as people type them."""

import re
import unicodedata
from functools import cache

from dos_edu.errors import DosError
from dos_edu.game.card import NUMBERS, WILD_DOS, Card, color_words, unknown_card
from dos_edu.i18n import _

MAX_TEXT = 2000

_SEPARATORS = re.compile(r"[\s,;、。・+/|.()\[\]\"'\u200b\ufeff]*")
_WILD = r"(?:wild|ワイルド)[\s-]*"


@cache
def _card_pattern() -> re.Pattern[str]:
    colors = "|".join(map(re.escape, sorted(color_words(), key=len, reverse=True)))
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
    color, face = color_words().get(match["color"].lower()), match["face"]
    if color is None or (face.isdigit() and int(face) not in NUMBERS):
        raise DosError(unknown_card(match[0][:30]))
    return Card(color, int(face) if face.isdigit() else None)
