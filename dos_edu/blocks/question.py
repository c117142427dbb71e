"""A question with a typed answer, as its author wrote it."""

import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

import sympy

from dos_edu.art.prose import in_one_line
from dos_edu.blocks.base import Reason, read_prose, read_reason, wrong_argument
from dos_edu.blocks.question_marking import FormulaKey, Key, Known
from dos_edu.errors import DosError
from dos_edu.game.notation import CardsLike, read_hand
from dos_edu.game.rules import Rules, require_whole_number
from dos_edu.i18n import _, ngettext
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.formulas import Formula
from dos_edu.maths.typed.context import Context, read_contexts
from dos_edu.maths.typed.grammar import Unreadable
from dos_edu.maths.typed.words import without_asked_unit

MAX_DECIMALS = 15


class Question:
    """What an author wrote, checked. `lessons.question` describes the arguments."""

    def __init__(
        self,
        text: str,
        answer: object,
        *,
        hints: Iterable[str] = (),
        wrong: Mapping[Any, Reason] | None = None,
        solution: str = "",
        cards: CardsLike = "",
        decimals: int | None = None,
        rules: Rules | str = "classic",
    ) -> None:
        self.text, self.cards = read_prose("text", text), read_hand(cards, rules)
        self.decimals = (
            None
            if decimals is None
            else require_whole_number("decimals", decimals, 0, MAX_DECIMALS)
        )
        is_formula = isinstance(answer, sympy.Expr) and bool(answer.free_symbols)
        self.answer = Formula(answer) if is_formula else self._number("answer", answer)
        if not isinstance(hints, Iterable):
            raise wrong_argument("hints", _("a list of texts"), hints)
        self.hints = [
            read_prose("hints", h) for h in ([hints] if isinstance(hints, str) else hints)
        ]
        shown = f"${sympy.latex(answer)}$" if is_formula else answer
        self.solution = read_prose("solution", solution, may_be_empty=True) or _(
            "The answer is {answer}."
        ).format(answer=shown)
        if not isinstance(wrong, Mapping | None):
            raise wrong_argument("wrong", _("a dict from a wrong answer to its reason"), wrong)
        reasons = [(value, read_reason(reason)) for value, reason in (wrong or {}).items()]
        self._key: Key | FormulaKey
        if isinstance(self.answer, Formula):
            rivals = [(self._rival(self.answer, value), said) for value, said in reasons]
            self._key = FormulaKey(self.answer, rivals)
        else:
            numbers = [(self._known("wrong", value), said) for value, said in reasons]
            self._key = Key(self._known("answer", answer), numbers, self.decimals)

    @property
    def calls_right_wrong(self) -> bool:
        """Whether `wrong` lists the answer. The answer wins, as a drill can do that by chance."""
        return self._key.calls_right_wrong

    def _rival(self, answer: Formula, value: object) -> Formula:
        is_sympy = isinstance(value, sympy.Expr)
        return answer.rival(value if is_sympy else sympy.Rational(self._number("wrong", value)))

    def _known(self, name: str, value: object) -> Known:
        is_float = isinstance(value, float | sympy.Float) and self.decimals is not None
        return Known(self._number(name, value), is_float)

    def _number(self, name: str, value: Any) -> Fraction:
        if isinstance(value, sympy.Expr) and not value.free_symbols:
            value = value.doit()
            if value.is_extended_real and value.is_finite and not value.is_Number:
                if self.decimals is None:
                    message = _("{value} is not a fraction. Give decimals=, such as decimals=2.")
                    raise DosError(message.format(value=value))
                return Fraction(str(value.evalf(2 * MAX_DECIMALS)))
        if isinstance(value, Rational) and not isinstance(value, bool):
            return Fraction(int(value.numerator), int(value.denominator))
        if (
            isinstance(value, Real | Decimal)
            and not isinstance(value, bool)
            and math.isfinite(value)
        ):
            simple = Fraction(float(value)).limit_denominator(10**6)  # Python's 1 / 6 means 1/6.
            is_meant = math.isclose(simple, value, rel_tol=1e-14)
            if is_meant:
                return simple
            is_rounded = float(f"{float(value):.12g}") != float(value)
            if is_rounded and isinstance(value, float) and self.decimals is None:
                message = _(
                    "Python has rounded {value}. Use sympy, such as Rational(a, b) for a / b."
                )
                raise DosError(message.format(value=value))
            return Fraction(str(float(value)))
        raise wrong_argument(name, _("a number or a sympy expression"), value)

    @property
    def form(self) -> str:
        """How to write the answer."""
        if isinstance(self.answer, Formula):
            return _("Give a formula in {letters}.").format(letters=", ".join(self.answer.letters))
        if self.decimals is None:
            return _("Give the exact number, or a calculation that makes it.")
        return ngettext(
            "Give an exact fraction, or a decimal correct to {places} place.",
            "Give an exact fraction, or a decimal correct to {places} places.",
            self.decimals,
        ).format(places=self.decimals)

    def mark(self, typed: str, hints_taken: int = 0) -> tuple[sympy.Expr, Feedback]:
        """The value that was typed, and what to say. A `DosError` says that it is unreadable."""
        number = None if isinstance(self.answer, Formula) else self.answer
        marks = [
            self._mark(typed, context, hints_taken < len(self.hints))
            for context in read_contexts(in_one_line(self.text), number)
        ]
        return next((mark for mark in marks if mark[1].tone == "good"), marks[0])

    def _mark(self, typed: str, context: Context, has_hint: bool) -> tuple[sympy.Expr, Feedback]:
        try:
            return self._key.mark(typed, context, has_hint)
        except Unreadable:
            letters = self.answer.letters if isinstance(self.answer, Formula) else ()
            return self._key.mark(without_asked_unit(typed, self.text, letters), context, has_hint)
