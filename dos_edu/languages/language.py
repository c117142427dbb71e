"""What the kit has to know about a language, besides its translated messages."""

from collections.abc import Mapping
from typing import NamedTuple

# In a typed answer, these stand for words that have no sign. No keyboard types them.
UNIT, OUT_OF, OF, UNDER, CHOOSE, OVER = "\ue000\ue001\ue002\ue003\ue004\ue005"


class Language(NamedTuple):
    """One language's conventions, and the words that the kit reads in it. `en.py` explains each.

    A table of text maps a role to its words, which have spaces between them. A _ stands for a
    space within a word. A word is a regular expression, except where `en.py` says "plain".
    Only the name is required.
    """

    name: str
    browser_codes: tuple[str, ...] = ()
    letters: str = ""
    has_spaces: bool = True
    has_decimal_comma: bool = False
    colon_divides: bool = False
    over_chooses: bool = False
    numbers: Mapping[str, int] = {}
    number_characters: Mapping[str, int] = {}
    fractions: Mapping[str, int] = {}
    card_numbers: Mapping[str, int] = {}
    cards: Mapping[str, str] = {}
    answers: Mapping[str, str] = {}
    signs: Mapping[str, str] = {}
    phrases: Mapping[str, str] = {}
    questions: Mapping[str, str] = {}
    currencies: Mapping[str, str] = {}
    headers: Mapping[str, str] = {}
    class_lists: Mapping[str, str] = {}
    spreadsheets: Mapping[str, str] = {}
    prose_numbers: Mapping[str, int] = {}
    prose_scales: Mapping[str, int] = {}
    prose_article: str = ""


def numbered(words: str, *values: int) -> dict[str, int]:
    """The value of each word. Spellings of one value have a / between them, as in "sju/syv"."""
    rows = zip(words.split(), values, strict=True)
    return {word: value for spellings, value in rows for word in spellings.split("/")}
