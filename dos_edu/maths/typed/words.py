"""Words in an answer, rewritten as signs.

Only listed words are read. Any other might change the value, as "dozen" or "not" would.
"""

import re

from dos_edu.errors import DosError
from dos_edu.i18n import _, conventions
from dos_edu.languages import BY_CODE, LETTERS, pattern, roles, words
from dos_edu.languages.language import CHOOSE, OF, OUT_OF, OVER, UNDER, UNIT
from dos_edu.maths.typed.characters import any_of, spells_letters, whole_words
from dos_edu.maths.typed.numerals import AND, in_digits

PERCENTAGE_POINTS = words("answers", "percentage points")
HOW_MANY = pattern("questions", "how many")
_UNITS = any_of(words("answers", "units"))
_UNIT_RUN = re.compile(
    whole_words(
        f"{pattern('answers', 'before units')}?(?:{_UNITS})"
        f"(?:(?:{pattern('answers', 'between units')}| )?(?:{_UNITS}))*"
        f"|{pattern('answers', 'last units')}$"
    )
)
_FUNCTIONS = {
    "C": "binomial binom choose combin comb ncr",
    "P": "permut perm npr",
    "Q": "rational fraction",
}
_STAND_INS = {"out of": OUT_OF, "of": OF, "under": UNDER, "choose": CHOOSE}
_SIGNS = {_STAND_INS.get(role, role): words("signs", role) for role in roles("signs")}
_SIGNS["%"] += f" {PERCENTAGE_POINTS}"
_PHRASES = {
    rf"\( ?{UNIT} ?\)": UNIT,
    **{phrase: plain for known in BY_CODE.values() for phrase, plain in known.phrases.items()},
    rf"(?<![0-9.,])([0-9]+) ?(?:{AND}|と) ?(\(1⁄2\)|[0-9]+(?:/|分の)[0-9]+)$": r"(\1+\2)",
    r"(?<=[0-9])_(?=[0-9]{3}(?![0-9]))": " ",
}


def in_signs(text: str, letters: tuple[str, ...]) -> str:
    def rewrite(wanted: str, sign: str, text: str) -> str:
        return re.sub(wanted, lambda m: m[0] if spells_letters(m[0], letters) else sign, text)

    def unit(match: re.Match[str]) -> str:
        if not spells_letters(match[0], letters):
            return UNIT
        if match.string[: match.start()].endswith(" "):
            message = _("“{word}” may be a unit or a product. Leave it out, or write it with *.")
            raise DosError(message.format(word=match[0]))
        return match[0]

    text = re.sub(r"\b(?:math|sympy|sp)\.(?=[A-Za-z])", "", in_digits(text, letters))
    text = re.sub("(?<![0-9.,])([0-9])割(?!る)(?:([0-9])分(?!の))?(?:([0-9])厘)?", _wari, text)
    for name, spellings in _FUNCTIONS.items():
        called = r"(?= ?\((?:[^()]|\([^()]*\))*[,;])"
        text = re.sub(whole_words(any_of(spellings)) + called, name, text)
    text = rewrite(whole_words(any_of(_SIGNS["%"])), "%", text)  # Before the unit "points".
    text = _UNIT_RUN.sub(unit, text)
    for phrase, plain in _PHRASES.items():
        text = re.sub(phrase, plain, text)
    text = rewrite(whole_words("over"), OVER if conventions().over_chooses else OUT_OF, text)
    for sign, spellings in _SIGNS.items():
        text = rewrite(whole_words(any_of(spellings)), sign, text)
    return re.sub(f"(?<=[{UNIT}%])[ .!]*!$", "", text)  # No factorial, but a cheer.


def without_asked_unit(typed: str, question: str, letters: tuple[str, ...]) -> str:
    """After "How many apples?", "21 apples" is 21, whatever the word means."""
    asked = re.findall(
        rf"{HOW_MANY} ([{LETTERS}]{{2,}})|何([ァ-ヶー]+|[a-z]{{2,}}|[一-鿿])", question.lower()
    )
    for unit in map("".join, asked):
        if not spells_letters(unit, letters):
            typed = re.sub(rf"(?i)(?<=[\d)）!\s]){unit}(?=(です)?[\s.。!！]*$).*", "", typed)
    return typed


def _wari(match: re.Match[str]) -> str:
    """2割1分4厘 is 21.4%."""
    return f"0.{match[1]}{match[2] or ('0' if match[3] else '')}{match[3] or ''}"
