"""The grammar of one calculation or formula. What could mean two things is refused."""

import re
from fractions import Fraction
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _, conventions
from dos_edu.languages.language import CHOOSE, OF, OUT_OF, OVER, UNDER, UNIT
from dos_edu.maths.arithmetic import PI, Operation, Term, calculate
from dos_edu.maths.typed.characters import LETTER
from dos_edu.maths.typed.numerals import NUMBER, SPACED, with_decimal_point

MAX_DEPTH = 20
MINUS_ONE = Fraction(-1)
_HAS_TWO_ARGUMENTS = r" ?\((?=(?:[^()]|\([^()]*\))*[,;])"
_SLASH = "[/⁄:]"
_TIMES_X = r"x(?= ?[\w(.,√+-])"


class Unreadable(DosError):
    """An error for text that is no calculation at all, rather than an unclear or large one."""


class Numeral(NamedTuple):
    """A number as it was written. `place` is the worth of its last digit."""

    value: Fraction
    place: Fraction
    is_decimal: bool  # With a decimal point, a percent sign or an exponent.


class Parser:
    """A recursive descent parser. Each method reads one thing from the front of `rest`."""

    def __init__(self, text: str, letters: tuple[str, ...]) -> None:
        self.text = self.rest = text
        self.letters = letters
        self.numerals: list[Numeral] = []
        self.whole_quotients: list[Term] = []  # Those of //, which a formula cannot round down.
        self.last = ""
        self.depth = 0
        self.commas_separate = False
        self.was_infix = False

    def read(self) -> Term:
        if re.search(r"±|\+/-|^\+-", self.rest):
            raise DosError(_("± stands for two numbers. Give one, without the ±."))
        if "・" in self.rest:
            raise DosError(_("“・” may mean times or divided by. Write × or /."))
        if re.search(r"(?<![0-9.,])0·[0-9]|[0-9]·(0[0-9]|[0-9]+ ?%)", self.rest):
            raise unclear_dot()
        value = self.sum()
        if self.rest:
            raise self.unreadable()
        return value

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.match(pattern, self.rest, re.IGNORECASE)

    def take(self, pattern: str) -> str | None:
        match = self.sees(pattern)
        if not match:
            return None
        self.last, self.rest = match[0], self.rest[match.end() :].lstrip()
        return self.last

    @property
    def behind(self) -> str:
        return self.text[: len(self.text) - len(self.rest)]

    def letter(self, typed: str) -> str | None:
        known = (*self.letters, PI)
        return next((name for name in (typed, typed.swapcase()) if name in known), None)

    def apply(self, operation: str, *operands: Term) -> Term:
        numbers = [operand for operand in operands if isinstance(operand, Fraction)]
        if len(numbers) < len(operands) or (operation == "^" and numbers[1].denominator > 1):
            return Operation(operation, operands)  # A letter or a root.
        return calculate(operation, *numbers)

    def divided(self, top: Term, bottom: Term) -> Term:
        return self.apply("*", top, self.apply("^", bottom, MINUS_ONE))

    def sum(self) -> Term:
        value = self.product()
        if self.sees(f"[{OUT_OF}{OF}]"):
            return self.share(value)
        while sign := self.take("[+-]"):
            value = self.apply("+", value, self.signed(sign, self.product()))
        if self.sees(f"[{OUT_OF}{OF}]"):  # 1 - 88 out of 107
            raise _needs_parentheses()
        return value

    def share(self, part: Term) -> Term:
        """19 of 107 divides, and 25% of 80 multiplies."""
        is_count = self.last != "%" and not (isinstance(part, Fraction) and part.denominator > 1)
        has_unit = self.last == UNIT
        divides = self.take(f"[{OUT_OF}{OF}]") == OUT_OF or is_count
        whole = self.power()
        if self.sees(f"[-+*·(0-9{OUT_OF}{OF}]|{_SLASH}") or self.letter(self.rest[:1]):
            raise _needs_parentheses()
        return self.portion(part, whole, has_unit) if divides else self.apply("*", part, whole)

    def portion(self, part: Term, whole: Term, has_unit: bool) -> Term:
        value = self.divided(part, whole)
        if has_unit and isinstance(value, Fraction) and value > 1:  # 21 pairs out of 7 cards
            raise DosError(_("It is unclear which number is the answer. Give only that one."))
        return value

    def product(self) -> Term:
        value, dividing, by_factorial = self.fraction(), False, False
        while True:
            if sign := self.take(f"//|{_SLASH}"):
                if sign == ":" and not conventions().colon_divides:
                    raise DosError(_("A ratio like 1:5 may mean 1/5 or 1/6. Write a fraction."))
                is_call = self.sees("factorial")
                value = self.divided(value, self.fraction())
                # 1/2/3 and 100/3%, but not 7!/3!/4!
                if (dividing and not by_factorial) or self.last == "%":
                    raise _needs_parentheses()
                by_factorial = bool(is_call) or self.last == "!"
                value, dividing = self.rounded_down(value) if sign == "//" else value, True
            elif self.take("[*·]") or (not self.letter("x") and self.take(_TIMES_X)):
                value, dividing = self.apply("*", value, self.fraction()), False
            elif self.sees(f"[0-9(√]|{LETTER}"):
                value = self.apply("*", value, self.unsigned_factor())
                if dividing:  # 1/2n
                    raise _needs_parentheses()
            else:
                return value

    def rounded_down(self, quotient: Term) -> Term:
        if isinstance(quotient, Fraction):
            return Fraction(quotient // 1)
        self.whole_quotients.append(quotient)
        return quotient

    def unsigned_factor(self) -> Term:
        """The textbook's 2!5!, 4(3), 2n and n(n-1), but not 1 1/2 or n2."""
        last, is_digit = self.last, self.last[-1].isdigit()
        if not self.letters and (is_digit or last in ("%", UNIT)) and self.sees(r"\("):
            is_decimal = self.numerals and self.numerals[-1].is_decimal
            repeats = is_decimal and self.sees(r"\([0-9.,% ]+\)")  # 0.1(6)
            if repeats or (self.behind.endswith(" ") and self.sees(r"\(.*\)$")):  # 21 (42/2)
                raise DosError(
                    _("The parentheses may or may not multiply. Put * or = before them.")
                )
        is_number = self.sees(r"[0-9]|\([0-9+]+⁄")
        is_raised = self.letter(last) and self.sees(r"[0-9]+ ?(\^|\*\*|!)")  # n2^n
        factor = self.fraction()
        if last == UNIT or (is_number and not is_raised and last not in ("!", ")")):
            raise DosError(_("A sign is missing between two numbers. Write 1 + 1/2 or 2 * 3."))
        if is_digit and self.was_infix:  # 2n choose n
            raise _needs_parentheses()
        return factor

    def fraction(self) -> Term:
        """107分の19 names the denominator first."""
        value = self.power()
        has_unit = self.last == UNIT
        if self.take(UNDER):
            value, self.was_infix = self.portion(self.power(), value, has_unit), True
            if self.sees(f"[+-][^{UNDER}]*$|{UNDER}"):
                raise _needs_parentheses()
        return value

    def power(self) -> Term:
        sign = self.take("[+-]")
        value = self.counted()
        if self.take(r"\^|\*\*"):
            exponent = self.signed(self.take("[+-]"), self.counted())
            runs_on = self.last.isdigit() and self.letter(self.rest[:1])  # 2^2n
            if self.take(r"\^|\*\*") or (runs_on and isinstance(value, Fraction)):
                raise _needs_parentheses()
            value = self.apply("^", value, exponent)
        self.take(UNIT)
        return self.signed(sign, value)

    def signed(self, sign: str | None, value: Term) -> Term:
        return self.apply("*", MINUS_ONE, value) if sign == "-" else value

    def counted(self) -> Term:
        before, value = self.behind, self.atom()
        # 7C2, nPk and nC(k-1), but 2C(n,2) is a product.
        known = "".join(f"|{letter}" for letter in self.letters)
        infix = rf"(c|p|(?-i:H))(?= ?([0-9]|\([^,;()]*\){known}))"
        kind = None
        if self.take("!"):
            value = self.apply("!", value)
        elif kind := self.take(f"{UNIT}? ?[{CHOOSE}{OVER}]"):
            value = self.chosen_in_words(before, value, kind[-1])
        elif not self.letter(self.rest[:1]) and (kind := self.take(infix)):
            value = self.count(kind, value, self.atom())
        self.was_infix = bool(kind)
        return value

    def chosen_in_words(self, before: str, total: Term, word: str) -> Term:
        chosen = self.atom()
        # n+1 choose 2, and n choose k - 1. Spaces settle it only among numbers.
        is_cut = re.search(". ?[+-]$", before) or (self.sees("[+-]") and self.behind[-1] != " ")
        if self.letters:
            is_cut = is_cut or (isinstance(total, Fraction) and re.search(". ?[+-] $", before))
            is_cut = is_cut or (isinstance(chosen, str) and self.sees("[+-] ?[0-9]"))
        if is_cut or self.letter(self.rest[:1]):
            raise _needs_parentheses()
        value = self.count("C", total, chosen)
        if word == OVER and value == 0:
            raise unclear_over()
        return value

    def count(self, kind: str, total: Term, chosen: Term) -> Term:
        """Combinations, permutations, or with H, combinations with repetition."""
        if kind == "H":
            total = self.apply("+", self.apply("+", total, chosen), MINUS_ONE)
        value = self.apply("C", total, chosen)
        return self.apply("*", value, self.apply("!", chosen)) if kind in "pP" else value

    def atom(self) -> Term:
        if name := self.take(f"[cpq]{_HAS_TWO_ARGUMENTS}"):
            outside, self.commas_separate = self.commas_separate, True
            first, second = self.enclosed("[,;]"), self.enclosed(r"\)")
            self.commas_separate, kind = outside, name[0].upper()
            return self.divided(first, second) if kind == "Q" else self.count(kind, first, second)
        if self.take(r"factorial ?\("):
            return self.apply("!", self.enclosed(r"\)"))
        if self.take(r"\("):
            return self.enclosed(r"\)")
        if self.take("√(?! ?√)"):
            value = self.atom()
            if self.last != ")" and (self.sees(r"\(") or self.letter(self.rest[:1])):  # √2n
                raise _needs_parentheses()
            return self.apply("^", value, Fraction(1, 2))
        if letter := self.letter(self.rest[:1]):
            self.take(".")
            return letter
        return self.number()

    def number(self) -> Fraction:
        digits = self.take(rf"{SPACED}|[0-9]+" if self.commas_separate else NUMBER)
        if digits is None or (digits == "0" and self.sees("x[0-9]")):
            raise self.unreadable()
        self.refuse_mixed_number(digits)
        plain = with_decimal_point(digits)
        exponent = None if self.letter("e") else self.take("e[+-]?[0-9]+")
        scale = calculate("^", Fraction(10), Fraction(exponent[1:] if exponent else 0))
        if percent := self.take("%"):
            scale /= 100
        value, places = calculate("*", Fraction(plain), scale), len(plain.partition(".")[2])
        self.numerals.append(
            Numeral(value, scale / 10**places, bool(places or exponent or percent))
        )
        return value

    def refuse_mixed_number(self, digits: str) -> None:
        """1 100/200 may be 1½. In 1 214/5 671 both numbers show that spaces group digits."""
        split = re.fullmatch("([0-9 ]+) ([1-9][0-9]{2})", digits)
        bottom = self.sees("/ ?([0-9]++)(?! [0-9]{3})")
        if split and bottom and int(split[2]) < int(bottom[1]):
            message = _("“{number}” can be read in two ways. Write {first} or {second}.")
            under = f"/{bottom[1]}"
            raise DosError(
                message.format(
                    number=digits + under,
                    first=digits.replace(" ", "") + under,
                    second=f"{split[1]} + {split[2]}{under}",
                )
            )

    def enclosed(self, closing: str) -> Term:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise DosError(_("That is too many parentheses. Work out a part first."))
        value = self.sum()
        if not self.take(closing):
            raise self.unreadable()
        self.depth -= 1
        return value

    def unreadable(self) -> Unreadable:
        word = self.sees(f"{LETTER}{{1,30}}")
        if word and self.letters:
            message = _("“{letter}” is not in this question. Write your formula with {letters}.")
            return Unreadable(message.format(letter=word[0], letters=", ".join(self.letters)))
        if word and self.numerals:
            message = _(
                "“{word}” might change the number. Type a number or a calculation without it."
            )
            return Unreadable(message.format(word=word[0]))
        return unreadable(self.letters)


def unreadable(letters: tuple[str, ...]) -> Unreadable:
    if letters:
        message = _("Type a formula, like 3{n} + 1, {n}({n}+2), 4^{n}, {n}! or C({n},5).")
        return Unreadable(message.format(n=letters[0]))
    return Unreadable(_("Type a number or a calculation, like 15, 1/6, 25%, 3*4 or C(7,2)."))


def unclear_dot() -> DosError:
    return DosError(_("“·” may mean times or a decimal point. Write 2 * 5 or 2.5."))


def unclear_over() -> DosError:
    return DosError(_("“over” may mean a fraction or “choose”. Write 7/2 or C(7,2)."))


def unclear_floor() -> DosError:
    return DosError(_("// divides and rounds down. For a fraction, write one /."))


def _needs_parentheses() -> DosError:
    return DosError(_("That can be read in two ways. Add parentheses to show what comes first."))
