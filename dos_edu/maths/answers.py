"""Reading a typed answer as an exact number. The text is never run as code."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from sympy import Rational

from dos_edu.errors import DosError
from dos_edu.i18n import DECIMAL_COMMA, _, language

MAX_LENGTH = 200
MAX_DEPTH = 20
MAX_DIGITS = 1000
MAX_FACTORIAL = 400  # 400! has 869 digits.

# Not NFKC, which would read 2² as 22 and 1½ as 11/2.
_PLAIN = {0xFF01 + i: chr(0x21 + i) for i in range(94)} | {
    ord(sign): plain
    for signs, plain in {
        "×·⋅∙": "*",
        "÷⁄∕": "/",
        "−–ー": "-",
        "、": ",",
        "。": ".",
        "\u200b\ufeff": "",
    }.items()
    for sign in signs
}
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_SMALL = str.maketrans(_RAISED + _LOWERED, "0123456789" * 2)

_SPACED = r"[1-9][0-9]{0,2}(?: [0-9]{3}(?![0-9]))+"
_NUMBER = rf"(?:{_SPACED}|[.,]?[0-9]+)(?:[.,][0-9]+)*"
_WHOLE_NUMBER = rf"{_SPACED}|[0-9]+"


class Answer(NamedTuple):
    """`may_be_rounded` says that the text held a decimal or a percentage."""

    value: Fraction
    may_be_rounded: bool


def parse_answer(text: str, lang: str = "en") -> Rational:
    """The exact number that a learner typed: `21`, `1/6`, `25%`, `C(7,2)`, `7!/(2!*5!)`."""
    value = read_answer(text, lang).value
    return Rational(value.numerator, value.denominator)


def read_answer(text: str, lang: str) -> Answer:
    with language(lang):
        if not isinstance(text, str):
            raise _unreadable()
        if len(text) > MAX_LENGTH:
            message = _("That text is too long. Use at most {limit} characters.")
            raise DosError(message.format(limit=MAX_LENGTH))
        parser = _Parser(_normalize(text), decimal_comma=lang in DECIMAL_COMMA)
        value = parser.sum()
        if parser.rest:
            raise _unreadable()
        return Answer(value, parser.may_be_rounded)


def _normalize(text: str) -> str:
    text = re.sub("[¼-¾⅐-⅞]", lambda m: f"({unicodedata.normalize('NFKC', m[0])})", text)
    text = " ".join(text.translate(_PLAIN).lower().split())
    choose = rf"[{_RAISED}{_LOWERED}]+c[{_LOWERED}]+"
    text = re.sub(rf"(?<![0-9]){choose}(?![0-9])", lambda m: m[0].translate(_SMALL), text)
    return re.sub(f"[{_RAISED}]+", lambda m: f"^({m[0].translate(_SMALL)})", text)


class _Parser:
    """Recursive descent. Each method reads one thing from the front of `rest`."""

    def __init__(self, text: str, *, decimal_comma: bool) -> None:
        self.rest = text
        self.decimal_comma = decimal_comma
        self.may_be_rounded = False
        self.last = ""
        self.depth = 0
        self.commas_separate = False

    def take(self, pattern: str) -> str | None:
        match = re.match(pattern, self.rest)
        if not match:
            return None
        self.last, self.rest = match[0], self.rest[match.end() :].lstrip()
        return self.last

    def sum(self) -> Fraction:
        value = self.product()
        while sign := self.take("[+-]"):
            other = self.product()
            value = _bounded(value + other if sign == "+" else value - other)
        return value

    def product(self) -> Fraction:
        value, dividing = self.power(), False
        while True:
            if self.take("/"):
                divisor = self.power()
                if dividing or self.last == "%":  # 1/2/3, or 100/3%
                    raise _needs_parentheses()
                value, dividing = value * _raise(divisor, -1), True
            elif self.take(r"[*x]"):
                value, dividing = value * self.power(), False
            elif self.last == "!" and re.match("[0-9(]", self.rest):  # The textbook's 2!5!
                if dividing:
                    raise _needs_parentheses()
                value *= self.power()
            elif re.match("[0-9(]", self.rest):
                raise DosError(_("A sign is missing between two numbers. Write 1 + 1/2 or 2 * 3."))
            else:
                return value
            _bounded(value)

    def power(self) -> Fraction:
        sign = self.sign()
        value = self.counted()
        if self.take(r"\^|\*\*"):
            exponent = self.sign() * self.counted()
            if self.take(r"\^|\*\*"):
                raise _needs_parentheses()
            value = _raise(value, _whole(abs(exponent)) * (-1 if exponent < 0 else 1))
        return sign * value

    def sign(self) -> int:
        return -1 if self.take("[+-]") == "-" else 1

    def counted(self) -> Fraction:
        value = self.atom()
        if self.take("!"):
            if _whole(value) > MAX_FACTORIAL:
                raise _too_large()
            return Fraction(math.factorial(int(value)))
        if self.take(r"c(?= ?[0-9])"):
            return _choose(value, self.atom())
        return value

    def atom(self) -> Fraction:
        if self.take(r"(?:c|binomial) ?\("):
            outside, self.commas_separate = self.commas_separate, True
            value = _choose(self.enclosed("[,;]"), self.enclosed(r"\)"))
            self.commas_separate = outside
            return value
        if self.take(r"\("):
            return self.enclosed(r"\)")
        digits = self.take(_WHOLE_NUMBER if self.commas_separate else _NUMBER)
        if digits is None or (digits == "0" and re.match("x[0-9]", self.rest)):
            raise _unreadable()
        plain = _with_decimal_point(digits, self.decimal_comma)
        percent = self.take("%")
        self.may_be_rounded |= "." in plain or bool(percent)
        return Fraction(plain) / (100 if percent else 1)

    def enclosed(self, closing: str) -> Fraction:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise DosError(_("That is too many parentheses. Work out a part first."))
        value = self.sum()
        if not self.take(closing):
            raise _unreadable()
        self.depth -= 1
        return value


def _with_decimal_point(digits: str, decimal_comma: bool) -> str:
    """Drop the digit groups, or refuse a number whose comma or point could mean two things."""
    plain = digits.replace(" ", "")
    if decimal_comma:
        if len(re.findall("[.,]", plain)) > 1 or re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", plain):
            message = _("“{number}” can be read in two ways. Write 1,5 or 1500.")
            raise DosError(message.format(number=digits))
        return plain.replace(",", ".")
    if not re.fullmatch(r"([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d+)?", plain):
        message = _("“{number}” can be read in two ways. Write 1.5 or 1500.")
        raise DosError(message.format(number=digits))
    return plain.replace(",", "")


def _whole(value: Fraction) -> int:
    if value.denominator != 1 or value < 0:
        raise DosError(_("Use whole numbers in an exponent, and none below 0 with ! or C."))
    return int(value)


def _digits(value: Fraction) -> float:
    return math.log10(max(abs(value.numerator), value.denominator))


def _bounded(value: Fraction) -> Fraction:
    if _digits(value) >= MAX_DIGITS:
        raise _too_large()
    return value


def _raise(base: Fraction, exponent: int) -> Fraction:
    if base == 0 and exponent <= 0:
        raise DosError(_("Dividing by 0 gives no number, and neither does 0^0."))
    if abs(exponent) > 10 * MAX_DIGITS or _digits(base) * abs(exponent) >= MAX_DIGITS:
        raise _too_large()
    return base**exponent


def _choose(total: Fraction, chosen: Fraction) -> Fraction:
    n, k = _whole(total), _whole(chosen)
    factors = min(k, n - k)  # C(n, k) is at most n to this power.
    if factors > MAX_DIGITS or (factors > 0 and factors * math.log10(n) >= MAX_DIGITS):
        raise _too_large()
    return Fraction(math.comb(n, k))


def _unreadable() -> DosError:
    return DosError(_("Type a number or a calculation, like 15, 1/6, 25%, 3*4 or C(7,2)."))


def _needs_parentheses() -> DosError:
    return DosError(_("That can be read in two ways. Add parentheses to show what comes first."))


def _too_large() -> DosError:
    return DosError(_("That number is too large. Check the powers and factorials."))
