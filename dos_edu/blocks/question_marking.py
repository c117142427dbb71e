"""What to say to a typed answer. Nothing is said that might be untrue of how it was reached."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _, current_language, rounded
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.answers import TypedNumber, read_answer
from dos_edu.maths.effort import MAX_EFFORT
from dos_edu.maths.formulas import Formula
from dos_edu.maths.typed.context import Context
from dos_edu.maths.typed.grammar import unclear_dot, unclear_floor, unclear_over
from dos_edu.maths.typed.sides import MAX_LENGTH

Given = TypedNumber | Formula


class Known(NamedTuple):
    """A number that the author gave. A float stands for the number that it was rounded from."""

    value: Fraction
    is_float: bool = False

    def equals(self, other: Fraction) -> bool:
        if self.is_float and abs(other) < 10**300:
            return math.isclose(self.value, other, rel_tol=1e-12, abs_tol=1e-15 * bool(other))
        return self.value == other


def _unclear_cheer() -> DosError:
    return DosError(_("After a number, ! means factorial. Leave it out if you did not mean that."))


# Signs with a usual meaning and a rarer one. If only the rarer one is right, the learner is asked.
_OTHER_MEANINGS: dict[tuple[str, str], Callable[[], DosError]] = {
    (r"[!！]+\s*$", ""): _unclear_cheer,
    (r"(?<=\d)[·⋅∙](?=\d)", "."): unclear_dot,
    ("[/／]{2}", "/"): unclear_floor,
    (r"(?i)\bover\b", "/"): unclear_over,
}


def _praise() -> Feedback:
    return Feedback(_("That is right!"), "good")


class FormulaKey(NamedTuple):
    """An answer key for a formula: the right one, and the usual wrong ones."""

    right: Formula
    wrong: Sequence[tuple[Formula, Feedback]]

    @property
    def calls_right_wrong(self) -> bool:
        return any(formula == self.right for formula, _said in self.wrong)

    def allowance(self) -> int:
        """However hard the right formula is, there is room to give it with some working."""
        for formula, _said in self.wrong:
            formula.work_out()
        return MAX_EFFORT + 4 * self.right.work_out()

    def mark(self, typed: str, context: Context, _has_hint: bool) -> tuple[Given, Feedback]:
        given = self.right.read(typed, current_language(), context)
        known = [(self.right, _praise()), *self.wrong]
        said = next((said for formula, said in known if given == formula), None)
        return given, said or Feedback(self.right.compare(given), "wrong")


class Key(NamedTuple):
    """An answer key for a number: the right one, the usual wrong ones, and the decimals needed."""

    right: Known
    wrong: Sequence[tuple[Known, Feedback]]
    decimals: int | None

    @property
    def calls_right_wrong(self) -> bool:
        return any(self.right.equals(known.value) for known, _said in self.wrong)

    def allowance(self) -> int:
        return MAX_EFFORT

    def mark(self, typed: str, context: Context, has_hint: bool) -> tuple[Given, Feedback]:
        try:
            given = read_answer(typed, current_language(), context)
        except DosError:
            self._ask_about_signs(typed, context)
            raise
        if self._accepts(given, self.right):
            return given, _praise()
        self._ask_about_signs(typed, context)
        said = self._rounding(given) or self._slip(given) or self._percent(given)
        return given, said or self._direction(given, has_hint)

    def _direction(self, given: TypedNumber, has_hint: bool) -> Feedback:
        if given.may_be_rounded and self._rounds_alike(given, self.right):
            text = _("Close, but the last digits are not right. Round only at the end.")
            return Feedback(text, "wrong", "rounded")
        is_high = given.value > self.right.value
        if not has_hint:
            high, low = (
                _("That is too high. Check each step."),
                _("That is too low. Check each step."),
            )
        else:
            high = _("That is too high. Check each step, or take a hint.")
            low = _("That is too low. Check each step, or take a hint.")
        return Feedback(high if is_high else low, "wrong")

    def _ask_about_signs(self, typed: str, context: Context) -> None:
        if len(typed) > MAX_LENGTH:
            return
        for (sign, other), question in _OTHER_MEANINGS.items():
            meant = None
            if re.search(sign, typed):
                with suppress(DosError):
                    meant = read_answer(re.sub(sign, other, typed), current_language(), context)
            if meant and self._accepts(meant, self.right):
                raise question()

    def _accepts(self, given: TypedNumber, known: Known) -> bool:
        if known.equals(given.value):
            return True
        if self.decimals is None:
            return False
        if given.is_irrational and not (given.may_be_rounded or known.is_float):
            return abs(given.value - known.value) <= abs(known.value) / 10**25
        # A fraction that is merely near the answer comes from wrong counting, not from rounding.
        is_whole = self.decimals == 0 and given.value.denominator == 1
        if not (given.may_be_rounded or given.is_irrational or is_whole):
            return False
        if given.is_calculation or given.place is None:  # Its own numbers were rounded.
            return self._rounds_alike(given, known)
        asked = Fraction(1, 10**self.decimals)
        if given.goes_on and given.place < asked and given.is_start_of(known.value):
            return True
        return given.value == rounded(known.value, min(given.place, asked))  # 0.5 is 0.50.

    def _rounds_alike(self, given: TypedNumber, known: Known) -> bool:
        if self.decimals is None:
            return False
        place = Fraction(1, 10**self.decimals)
        return rounded(given.value, place) == rounded(known.value, place)

    def _is_rounded(self, given: TypedNumber) -> bool:
        exact = self.right.value
        if given.may_be_rounded or given.place is None:
            return given.is_rounding_of(exact)
        # A bare 20 for 21 is a miscount, and a bare 1 for a chance is a claim.
        whole = str(given.value)
        zeros = len(whole) - len(whole.rstrip("0"))
        place = Fraction(10**zeros if zeros >= 3 else 1)
        return abs(exact) > 1 and given._replace(place=place).is_rounding_of(exact)

    def _is_cut(self, given: TypedNumber) -> bool:
        is_decimal = given.may_be_rounded or self.decimals == 0
        return is_decimal and given.digits > 1 and given.is_start_of(self.right.value)

    def _rounding(self, given: TypedNumber) -> Feedback | None:
        is_rounded = self._is_rounded(given)
        if not (is_rounded or self._is_cut(given)):
            return None
        if self.decimals is None:
            text = _("Close, but that is rounded. Give the exact number.")
        elif is_rounded:
            text = _("Close, but that is rounded too much.")
        else:
            text = _("Close, but that is cut off, not rounded. Look at the next digit.")
        return Feedback(text, "wrong", "rounded")

    def _slip(self, given: TypedNumber) -> Feedback | None:
        for known, said in self.wrong:
            if known.equals(given.value):
                return said
        fitting = [said for known, said in self.wrong if self._fits(given, known)]
        kinds = {said.slip or said.text for said in fitting}
        return fitting[0] if len(kinds) == 1 else None

    def _fits(self, given: TypedNumber, known: Known) -> bool:
        if given.is_calculation and self._accepts(given, known):
            # Its own rounded numbers may have moved it as far from the right answer.
            gap = abs(given.value - self.right.value)
            return gap > 2 * abs(given.value - known.value)
        # One digit fits too many numbers to tell how it was reached.
        is_telling = given.may_be_rounded and given.digits > 1
        is_as_asked = bool(given.value) and self._accepts(given, known)
        return (is_telling or is_as_asked) and given.is_rounding_of(known.value)

    def _percent(self, given: TypedNumber) -> Feedback | None:
        def is_right_times(factor: Fraction) -> bool:
            place = given.place and given.place * factor
            is_decimal = given.may_be_rounded or (factor < 1 and place is not None)
            moved = given._replace(
                value=given.value * factor, may_be_rounded=is_decimal, place=place
            )
            is_near = moved.digits > 1 and (self._is_rounded(moved) or self._is_cut(moved))
            return bool(moved.value) and (is_near or self._accepts(moved, self.right))

        if given.has_percent:
            if is_right_times(Fraction(100)):
                text = _("Did you mean the percent sign? It divides the number by 100.")
                return Feedback(text, "wrong", "percent-sign")
        elif 0 < self.right.value < 1 and is_right_times(Fraction(1, 100)):
            text = _("Did you mean a percentage? Then add the percent sign, %.")
            return Feedback(text, "wrong", "missing-percent")
        return None
