"""Numbers in digits, in words and in kanji."""

import re
from fractions import Fraction
from functools import cache

from dos_edu import languages
from dos_edu.errors import DosError
from dos_edu.i18n import _, conventions, current_language
from dos_edu.languages import BY_CODE, merged, pattern
from dos_edu.maths.typed.characters import any_of, spells_letters, whole_words

SPACED = r"[1-9][0-9]{0,2}(?: [0-9]{3}(?![0-9]))+"
NUMBER = rf"(?:{SPACED}|[.,]?[0-9]+)(?:[.,][0-9]+)*"
AND = pattern("answers", "and")
_A, _ENDING = pattern("answers", "a"), pattern("answers", "fraction ending")
_BEFORE_TENS = languages.words("answers", "and before tens").split()
_PARTS = merged("fractions")
_WITH_ENDING = {
    word
    for known in BY_CODE.values()
    if known.answers.get("fraction ending")
    for word in known.fractions
}


def with_decimal_point(digits: str) -> str:
    """Drop the digit groups, or refuse a number whose comma or point could mean two things."""
    plain = digits.replace(" ", "")
    if conventions().has_decimal_comma:
        if len(re.findall("[.,]", plain)) > 1 or re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", plain):
            message = _("“{number}” can be read in two ways. Write 1,5 or 1500.")
            raise DosError(message.format(number=digits))
        return plain.replace(",", ".")
    if not re.fullmatch(r"([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d+)?", plain):
        if re.fullmatch(r"\d+,\d*[1-9]\d*", plain):
            ways = {"first": plain.replace(",", "."), "second": plain.replace(",", "").lstrip("0")}
            message = _("“{number}” can be read in two ways. Write {first} or {second}.")
            raise DosError(message.format(number=digits, **ways))
        message = _("“{number}” can be read in two ways. Write 1.5 or 1500.")
        raise DosError(message.format(number=digits))
    return plain.replace(",", "")


@cache
def _vocabulary(lang: str) -> tuple[dict[str, int], re.Pattern[str], re.Pattern[str]]:
    """The language's own words only: "to" is 2 in Norwegian, and a "billion" is 10¹²."""
    words = merged("number_characters") | dict(BY_CODE[lang].numbers)
    word = f"(?:{any_of(' '.join(words))})"
    token = f"(?:{word}|(?>{NUMBER}))"
    joint = rf"(?: ?{AND} ?| |(?<=[a-z])-(?=[a-z]))?"
    run = whole_words(rf"(?:{_A} (?={word}))?{token}(?:{joint}{token})*")
    return words, re.compile(f"{AND}|{token}", re.IGNORECASE), re.compile(run)


def in_digits(text: str, letters: tuple[str, ...]) -> str:
    """Rewrite "twenty-one", "40 tusen", "2万5000" and "two thirds"."""
    words, token, run = _vocabulary(current_language())

    def number(match: re.Match[str]) -> str:
        tokens = token.findall(match[0].lower())
        if not any(t in words and not spells_letters(t, letters) for t in tokens):
            return match[0]
        is_cut = len(tokens) > 1 and re.search(r"([/^]|\*\*) ?$", text[: match.start()])
        value = None if is_cut else _combined(tokens, words)  # 1/2 million
        if value is None:
            message = _("“{number}” is not one number. Write it in digits.")
            raise DosError(message.format(number=match[0]))
        return str(value) if value.denominator == 1 else f"({value})"

    def part(match: re.Match[str]) -> str:
        count, size = match[1] or "1", _PARTS.get(match[2].lower())
        lacks_ending = not match[3] and match[2].lower() in _WITH_ENDING
        is_ordinal = count != "1" and lacks_ending and size != 2  # "twenty fifth"
        return match[0] if is_ordinal or not size else f"({count}⁄{size})"

    text = re.sub(pattern("answers", "and a half"), lambda m: m[0].split()[0], text)
    text = run.sub(number, text)
    parts = rf"(?:(?<![0-9.,])([0-9]+)[ -]?|{_A} )?({any_of(' '.join(_PARTS))})({_ENDING})?"
    return re.sub(whole_words(parts), part, text)


def _combined(tokens: list[str], words: dict[str, int]) -> Fraction | None:
    """None unless each part fits in the places that the part before it left empty."""
    parts: list[tuple[Fraction, int]] = []  # A value, and the bound on what may follow it.
    if len(tokens) == 3 and tokens[1] in _BEFORE_TENS and 0 < words.get(tokens[0], 0) < 10:
        tokens = [tokens[2], tokens[0]]  # The older "enogtjue".
    for token, before in zip(tokens, ["", *tokens], strict=False):
        if re.fullmatch(AND, token):
            if words.get(before, 0) < 100:
                return None
        elif token not in words:
            if not re.fullmatch(NUMBER, token):
                return None
            parts.append((Fraction(with_decimal_point(token)), 0))
        elif (value := words[token]) >= 100 or token == "十":
            below = [part for part in parts if part[1] < value]
            del parts[len(parts) - len(below) :]
            count = _sum(below) if below else Fraction(1)
            if count is None:
                return None
            parts.append((count * value, value))
        else:
            parts.append((Fraction(value), 10 if value >= 20 else 0))
    return _sum(parts)


def _sum(parts: list[tuple[Fraction, int]]) -> Fraction | None:
    total = Fraction(0)
    for value, bound in reversed(parts):
        if total and (total >= bound or value % bound):
            return None
        total += value
    return total if all(value for value, _bound in parts[1:]) else None
