"""Reading cards as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from dos_edu.errors import DosError
from dos_edu.game.card import NUMBERS, WILD_DOS, Card, Color, color_words, unknown_card
from dos_edu.i18n import _

MAX_TEXT = 2000

_JOINING_WORDS = r"(?:and|plus|an?|the|og|pluss|e[nt]|ett)(?![a-zæøå])|と|や|たす|です"
_BLANK = r"[\s,;、。・+/|.()\[\]\"'\u200b\ufeff]"
_SEPARATORS = re.compile(rf"(?:{_BLANK}|[&!?「」“”«»]|{_JOINING_WORDS})*", re.IGNORECASE)
_WILD = r"(?:wild|ワイルド|わいるど)[\s・-]*"
_OTHER_COLOR_WORDS = {
    "R": "rødt røde rod roed アカ レッド",
    "Y": "gult gule キイロ イエロー",
    "G": "grønt grønne gronn groenn ミドリ グリーン",
    "B": "blått bla blaa アオ ブルー",
}
_FACE_WORDS = (
    "# ♯ hash シャープ",
    "one en én ett ener 一 いち",
    "two to toer 二 に",
    "three tre treer 三 さん",
    "four fire firer 四 よん",
    "five fem femmer 五 ご",
    "six seks sekser 六 ろく",
    "seven sju syv sjuer syver 七 なな しち",
    "eight åtte åtter 八 はち",
    "nine ni nier 九 きゅう",
    "ten ti tier 十 じゅう",
)
_FACES = {word: face for face, words in enumerate(_FACE_WORDS) for word in words.split()}


@cache
def _colors() -> dict[str, Color]:
    others = _OTHER_COLOR_WORDS.items()
    return {word: Color(color) for color, words in others for word in words.split()} | color_words()


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


@cache
def _card_patterns() -> list[re.Pattern[str]]:
    colors = _any_of(_colors())
    color = rf"(?P<color>{colors})(?:色|いろ)?い?"
    joint = r"[\sのー-]*"
    wild_dos = rf"(?:{_WILD}(?:dos|ドス|2)|w\s*2|2w|dos|ドス)"
    # A Latin word must stand apart from its color, or "Ben" would be a blue 1.
    face = rf"(?P<face>[0-9]+|(?:(?<![a-zæøå])|(?![a-zæøå]))(?:{_any_of(_FACES)}))"
    color_first = rf"(?:{_WILD})?{color}{joint}(?:{_WILD}(?=[#♯]))?{face}(?:-?er)?"
    card_word = r"(?:[\sの-]*(?:card|kort|カード))?"
    # "R3B4" is two cards, but "R3x" and "R3.5" are none.
    boundary = rf"(?=$|[^\w#♯]|{colors}|w|dos|ワ|{_JOINING_WORDS})(?![.][0-9])"
    # No card word here: in "3 røde kort" the number counts cards.
    face_first = rf"(?:{_WILD})?(?P<face>[0-9]+|[#♯]){joint}(?:(?:of|in|i) )?{color}(?![a-zæøå])"
    patterns = (rf"(?:{wild_dos}|{color_first}){card_word}{boundary}", face_first)
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


def read_text(text: str) -> list[Card]:
    if len(text) > MAX_TEXT:
        raise DosError(
            _("That text is too long. Use at most {limit} characters.").format(limit=MAX_TEXT)
        )
    plain = rest = unicodedata.normalize("NFKC", text)
    found = []
    while rest := _SEPARATORS.sub("", rest, count=1):
        match = next(filter(None, (pattern.match(rest) for pattern in _card_patterns())), None)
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
