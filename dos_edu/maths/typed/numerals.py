"""Numbers in digits, in words and in kanji."""

import re
from fractions import Fraction
from functools import cache

from dos_edu.errors import DosError
from dos_edu.i18n import DECIMAL_COMMA, _, current_language
from dos_edu.maths.typed.characters import any_of, spells_letters, whole_words

SPACED = r"[1-9][0-9]{0,2}(?: [0-9]{3}(?![0-9]))+"
NUMBER = rf"(?:{SPACED}|[.,]?[0-9]+)(?:[.,][0-9]+)*"


def _table(words: str, *values: int) -> dict[str, int]:
    rows = zip(words.split(), values, strict=True)
    return {word: value for spellings, value in rows for word in spellings.split("/")}


_UP_TO_NINETY = (*range(20), *range(20, 100, 10))
_KANJI = _table("〇/零/ゼロ 一 二 三 四 五 六 七 八 九", *range(10))
_KANJI |= _table("十 百 千 万 億 兆", 10, 100, 1000, 10**4, 10**8, 10**12)
_ENGLISH = _table(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred thousand million billion",
    *(*_UP_TO_NINETY, 100, 1000, 10**6, 10**9),
)
_NORWEGIAN = _table(
    "null en/én/ett/ein to tre fire fem seks sju/syv åtte ni ti elleve tolv tretten fjorten femten "
    "seksten sytten atten nitten tjue/tyve tretti/tredve førti femti seksti sytti åtti nitti "
    "hundre tusen million/millioner milliard/milliarder",
    *(*_UP_TO_NINETY, 100, 1000, 10**6, 10**9),
)
_PARTS = _table(
    "half/halv/halve/halvparten/halvdel/半分 third/tredel/tredjedel "
    "quarter/fourth/kvart/firedel/fjerdedel fifth/femdel/femtedel sixth/seksdel/sjettedel "
    "seventh/sjudel/sjuendedel eighth/åttedel/åttendedel ninth/nidel/niendedel "
    "tenth/tidel/tiendedel hundredth/hundredel thousandth/tusendel",
    *(*range(2, 11), 100, 1000),
)


def with_decimal_point(digits: str) -> str:
    """Drop the digit groups, or refuse a number whose comma or point could mean two things."""
    plain = digits.replace(" ", "")
    if current_language() in DECIMAL_COMMA:
        if len(re.findall("[.,]", plain)) > 1 or re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", plain):
            message = _("“{number}” can be read in two ways. Write 1,5 or 1500.")
            raise DosError(message.format(number=digits))
        return plain.replace(",", ".")
    if not re.fullmatch(r"([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d+)?", plain):
        message = _("“{number}” can be read in two ways. Write 1.5 or 1500.")
        raise DosError(message.format(number=digits))
    return plain.replace(",", "")


@cache
def _vocabulary(lang: str) -> tuple[dict[str, int], re.Pattern[str], re.Pattern[str]]:
    """The language's own words only: "to" is 2 in Norwegian, and a "billion" is 10¹²."""
    words = _KANJI | (_NORWEGIAN if lang == "nb" else _ENGLISH)
    word = f"(?:{any_of(' '.join(words))})"
    token = f"(?:{word}|(?>{NUMBER}))"
    joint = r"(?: ?(?:and|og) ?| |(?<=[a-z])-(?=[a-z]))?"
    run = whole_words(rf"(?:a (?={word}))?{token}(?:{joint}{token})*")
    return words, re.compile(f"and|og|{token}", re.IGNORECASE), re.compile(run)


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
        is_ordinal = count != "1" and not match[3] and size != 2  # "twenty fifth"
        return match[0] if is_ordinal or not size else f"({count}⁄{size})"

    text = re.sub("og en halv", "og halv", text)
    text = run.sub(number, text)
    parts = rf"(?:(?<![0-9.,])([0-9]+)[ -]?|a )?({any_of(' '.join(_PARTS))})(s|er)?"
    return re.sub(whole_words(parts), part, text)


def _combined(tokens: list[str], words: dict[str, int]) -> Fraction | None:
    """None unless each part fits in the places that the part before it left empty."""
    parts: list[tuple[Fraction, int]] = []  # A value, and the bound on what may follow it.
    if len(tokens) == 3 and tokens[1] == "og" and 0 < words.get(tokens[0], 0) < 10:
        tokens = [tokens[2], tokens[0]]  # The older "enogtjue".
    for token, before in zip(tokens, ["", *tokens], strict=False):
        if token in ("and", "og"):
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
