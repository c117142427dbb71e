"""Reading a typed answer as an exact number or a formula. The text is never run as code."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from sympy import Rational

from dos_edu.errors import DosError
from dos_edu.i18n import DECIMAL_COMMA, _, language
from dos_edu.maths.arithmetic import calculate

MAX_LENGTH = 200
MAX_DEPTH = 20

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
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵏᵐ", "₀₁₂₃₄₅₆₇₈₉₊₋ₙₖₘ"
_SMALL = str.maketrans(_RAISED + _LOWERED, "0123456789+-nkm" * 2)

_SPACED = r"[1-9][0-9]{0,2}(?: [0-9]{3}(?![0-9]))+"
_NUMBER = rf"(?:{_SPACED}|[.,]?[0-9]+)(?:[.,][0-9]+)*"
_WHOLE_NUMBER = rf"{_SPACED}|[0-9]+"
_LETTER = r"[^\W\d_]"
MINUS_ONE = Fraction(-1)


class Answer(NamedTuple):
    """`may_be_rounded` says that the text held a decimal or a percentage."""

    value: Fraction
    may_be_rounded: bool


class Step(NamedTuple):
    """An operation of `calculate` that has to wait, as for the value of a letter."""

    operation: str
    operands: tuple["Term", ...]


Term = Fraction | str | Step  # A str is a letter.


def parse_answer(text: str, lang: str = "en") -> Rational:
    """The exact number that a learner typed. The text is never run as code.

    Args:
        text: A number or a calculation: "21", "1/6", "25%", "C(7,2)", "7!/(2!*5!)".
        lang: "en", "nb" or "ja". It decides what a comma or a point means.
    """
    value = read_answer(text, lang).value
    return Rational(value.numerator, value.denominator)


def read_answer(text: str, lang: str) -> Answer:
    value, may_be_rounded = read_term(text, lang, letters=())
    assert isinstance(value, Fraction)  # Without letters, no step waits.
    return Answer(value, may_be_rounded)


def read_term(text: str, lang: str, letters: tuple[str, ...]) -> tuple[Term, bool]:
    """What the text says, and whether it may be rounded."""
    with language(lang):
        if not isinstance(text, str):
            raise _unreadable(letters)
        if len(text) > MAX_LENGTH:
            message = _("That text is too long. Use at most {limit} characters.")
            raise DosError(message.format(limit=MAX_LENGTH))
        parser = _Parser(_normalize(text), letters, decimal_comma=lang in DECIMAL_COMMA)
        value = parser.sum()
        if parser.rest:
            raise _unreadable(letters)
        return value, parser.may_be_rounded


def _normalize(text: str) -> str:
    text = re.sub("[¼-¾⅐-⅞]", lambda m: f"({unicodedata.normalize('NFKC', m[0])})", text)
    text = " ".join(text.translate(_PLAIN).split())

    def choose(match: re.Match[str]) -> str:
        return f"({match[1]})C({match[2]})".translate(_SMALL)

    text = re.sub(rf"(?<![0-9])([{_RAISED}{_LOWERED}]+)[cC]([{_LOWERED}]+)(?![0-9])", choose, text)
    return re.sub(f"[{_RAISED}]+", lambda m: f"^({m[0].translate(_SMALL)})", text)


class _Parser:
    """Recursive descent. Each method reads one thing from the front of `rest`."""

    def __init__(self, text: str, letters: tuple[str, ...], *, decimal_comma: bool) -> None:
        self.rest = text
        self.letters = letters
        self.decimal_comma = decimal_comma
        self.may_be_rounded = False
        self.last = ""
        self.depth = 0
        self.commas_separate = False

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.match(pattern, self.rest, re.IGNORECASE)

    def take(self, pattern: str) -> str | None:
        match = self.sees(pattern)
        if not match:
            return None
        self.last, self.rest = match[0], self.rest[match.end() :].lstrip()
        return self.last

    def letter(self, typed: str) -> str | None:
        return next((name for name in (typed, typed.swapcase()) if name in self.letters), None)

    def apply(self, operation: str, *operands: Term) -> Term:
        numbers = [operand for operand in operands if isinstance(operand, Fraction)]
        if len(numbers) < len(operands):
            return Step(operation, operands)
        if self.letters and operation == "^" and numbers[1].denominator > 1:  # A root.
            return Step(operation, operands)
        return calculate(operation, *numbers)

    def sum(self) -> Term:
        value = self.product()
        while sign := self.take("[+-]"):
            value = self.apply("+", value, self.signed(sign, self.product()))
        return value

    def product(self) -> Term:
        value, dividing = self.power(), False
        while True:
            if self.take("/"):
                divisor = self.power()
                if dividing or self.last == "%":  # 1/2/3, or 100/3%
                    raise _needs_parentheses()
                factor, dividing = self.apply("^", divisor, MINUS_ONE), True
            elif self.take(r"\*") or (not self.letter("x") and self.take(r"x(?= ?[\w(.,√+-])")):
                factor, dividing = self.power(), False
            elif self.sees("[0-9(]") or (self.letters and self.sees(f"{_LETTER}|√")):
                factor = self.unsigned_factor(value)
                if dividing:  # 1/2n
                    raise _needs_parentheses()
            else:
                return value
            value = self.apply("*", value, factor)

    def unsigned_factor(self, before: Term) -> Term:
        """The textbook's 2!5!, 2n and n(n-1), but not 1 1/2 or n2."""
        if self.last == "!":
            return self.power()
        if self.letters and (self.last == ")" or not self.sees(r"[0-9]++(?! ?(\^|\*\*|!))")):
            factor = self.power()
            if not (isinstance(before, Fraction) and isinstance(factor, Fraction)):
                return factor
        raise DosError(_("A sign is missing between two numbers. Write 1 + 1/2 or 2 * 3."))

    def power(self) -> Term:
        sign = self.take("[+-]")
        value = self.counted()
        if self.take(r"\^|\*\*"):
            exponent = self.signed(self.take("[+-]"), self.counted())
            if self.take(r"\^|\*\*"):
                raise _needs_parentheses()
            value = self.apply("^", value, exponent)
        return self.signed(sign, value)

    def signed(self, sign: str | None, value: Term) -> Term:
        return self.apply("*", MINUS_ONE, value) if sign == "-" else value

    def counted(self) -> Term:
        value = self.atom()
        if self.take("!"):
            return self.apply("!", value)
        # 7C2, nCk and nC(k-1), but 2C(n,2) is a product.
        if not self.letter("c") and self.take(rf"c(?= ?([0-9]|{_LETTER}|\([^,;()]*\)))"):
            return self.apply("C", value, self.atom())
        return value

    def atom(self) -> Term:
        is_a_factor = self.letter("c") and not self.sees(r"c ?\(([^()]|\([^()]*\))*[,;]")
        if self.take(r"binomial ?\(") or (not is_a_factor and self.take(r"c ?\(")):
            outside, self.commas_separate = self.commas_separate, True
            value = self.apply("C", self.enclosed("[,;]"), self.enclosed(r"\)"))
            self.commas_separate = outside
            return value
        if self.take(r"\("):
            return self.enclosed(r"\)")
        if self.letters and self.sees(f"{_LETTER}|√"):
            return self.named()
        digits = self.take(_WHOLE_NUMBER if self.commas_separate else _NUMBER)
        if digits is None or (digits == "0" and self.sees("x[0-9]")):
            raise _unreadable(self.letters)
        plain = _with_decimal_point(digits, self.decimal_comma)
        percent = self.take("%")
        self.may_be_rounded |= "." in plain or bool(percent)
        return Fraction(plain) / (100 if percent else 1)

    def named(self) -> Term:
        if self.take(r"factorial ?\("):
            return self.apply("!", self.enclosed(r"\)"))
        if self.take(r"sqrt(?= ?\()|√(?! ?√)"):
            return self.apply("^", self.atom(), Fraction(1, 2))
        if typed := self.take(_LETTER):
            if letter := self.letter(typed):
                return letter
            message = _("“{letter}” is not in this question. Write your formula with {letters}.")
            raise DosError(message.format(letter=typed, letters=", ".join(self.letters)))
        raise _unreadable(self.letters)

    def enclosed(self, closing: str) -> Term:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise DosError(_("That is too many parentheses. Work out a part first."))
        value = self.sum()
        if not self.take(closing):
            raise _unreadable(self.letters)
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


def _unreadable(letters: tuple[str, ...]) -> DosError:
    if letters:
        message = _("Type a formula, like 3{n} + 1, {n}({n}+2), 4^{n}, {n}! or C({n},5).")
        return DosError(message.format(n=letters[0]))
    return DosError(_("Type a number or a calculation, like 15, 1/6, 25%, 3*4 or C(7,2)."))


def _needs_parentheses() -> DosError:
    return DosError(_("That can be read in two ways. Add parentheses to show what comes first."))
