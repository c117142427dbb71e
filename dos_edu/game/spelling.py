"""Reading cards as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from dos_edu.errors import DosError
from dos_edu.game.card import NUMBERS, WILD_DOS, Card, Color, color_words, unknown_card
from dos_edu.i18n import _
from dos_edu.languages import LETTERS, merged, pattern, words

MAX_TEXT = 2000

_JOINING_WORDS = pattern("cards", "between cards", after=f"(?![{LETTERS}])")
_BLANK = r"[\s,;、。・+/|.()\[\]\"'\u200b\ufeff]"
_SEPARATORS = re.compile(rf"(?:{_BLANK}|[&!?「」“”«»]|{_JOINING_WORDS})*", re.IGNORECASE)
_WILD = rf"{pattern('cards', 'wild')}[\s・-]*"
_FACES = {"#": 0, "♯": 0, **merged("card_numbers")}


@cache
def _colors() -> dict[str, Color]:
    forms = {w: c for c in Color for w in words("cards", f"{c.name.lower()} forms").split()}
    return forms | color_words()


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


@cache
def _card_patterns() -> list[re.Pattern[str]]:
    colors = _any_of(_colors())
    color = rf"(?P<color>{colors}){pattern('cards', 'color ending')}?"
    joint, dos, letter = r"[\sのー-]*", pattern("cards", "dos"), f"[{LETTERS}]"
    wild_dos = rf"(?:{_WILD}(?:{dos}|2)|w\s*2|2w|{dos})"
    # A Latin word must stand apart from its color, or "Ben" would be a blue 1.
    face = rf"(?P<face>[0-9]+|(?:(?<!{letter})|(?!{letter}))(?:{_any_of(_FACES)}))"
    ending, of = pattern("cards", "number ending"), pattern("cards", "before color")
    color_first = rf"(?:{_WILD})?{color}{joint}(?:{_WILD}(?=[#♯]))?{face}{ending}?"
    card_word = rf"(?:[\sの-]*{pattern('cards', 'card')})?"
    # "R3B4" is two cards, but "R3x" and "R3.5" are none.
    boundary = rf"(?=$|[^\w#♯]|{colors}|w|dos|ワ|{_JOINING_WORDS})(?![.][0-9])"
    # No card word here: in "3 røde kort" the number counts cards.
    face_first = rf"(?:{_WILD})?(?P<face>[0-9]+|[#♯]){joint}(?:{of} )?{color}(?!{letter})"
    forms = (rf"(?:{wild_dos}|{color_first}){card_word}{boundary}", face_first)
    return [re.compile(form, re.IGNORECASE) for form in forms]


def read_text(text: str) -> list[Card]:
    if len(text) > MAX_TEXT:
        raise DosError(
            _("That text is too long. Use at most {limit} characters.").format(limit=MAX_TEXT)
        )
    plain = rest = unicodedata.normalize("NFKC", text)
    found = []
    while rest := _SEPARATORS.sub("", rest, count=1):
        match = next(filter(None, (form.match(rest) for form in _card_patterns())), None)
        if not match:
            word = re.match(r"[^\s,;、]+(?: +[0-9#]+\b)?", rest)
            raise DosError(unknown_card(word[0][:30] if word else rest[:30]))
        found.append(_card(match))
        rest = rest[match.end() :]
    if not found and not re.fullmatch(f"{_BLANK}*", plain):  # "and" or "?" is no empty hand.
        raise DosError(unknown_card(plain.strip()[:30]))
    return found


def _card(match: re.Match[str]) -> Card:
    if not match["color"]:
        return WILD_DOS
    color, face = _colors().get(match["color"].lower()), match["face"].lower()
    number = int(face) if face.isdecimal() else _FACES.get(face, -1) or None
    if color is None or (number is not None and number not in NUMBERS):
        raise DosError(unknown_card(match[0][:30]))
    return Card(color, number)
