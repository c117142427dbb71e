"""A question with a typed answer, and a drill of such questions."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from numbers import Rational, Real
from random import Random
from typing import Any

import sympy

from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.art.prose import in_one_line, prose
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import MarkedBlock, Reason, read_prose, read_reason, wrong_argument
from dos_edu.blocks.question_marking import FormulaKey, Key, Known
from dos_edu.errors import DosError
from dos_edu.game.dealing import SEEDS, as_seed
from dos_edu.game.notation import CardsLike, read_hand
from dos_edu.game.rules import Rules, require_whole_number
from dos_edu.i18n import _, ngettext
from dos_edu.learner.exercise import NO_JOURNAL, Exercise, Journal, step
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.formulas import Formula
from dos_edu.maths.typed.grammar import Unreadable
from dos_edu.maths.typed.words import without_asked_unit
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, Place, fingerprint
from dos_edu.ui.table import Row, card_row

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
                    message = _(
                        "{value} cannot be typed exactly. Give decimals=, such as decimals=2."
                    )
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

    def mark(self, typed: str) -> tuple[sympy.Expr, Feedback]:
        """The value that was typed, and what to say. A `DosError` says that it is unreadable."""
        try:
            return self._key.mark(typed)
        except Unreadable:
            letters = self.answer.letters if isinstance(self.answer, Formula) else ()
            return self._key.mark(without_asked_unit(typed, self.text, letters))


class Attempt(Exercise):
    """`tries` holds the values given, each once, and `value` the latest."""

    def __init__(self, question: Question, journal: Journal = NO_JOURNAL) -> None:
        super().__init__("", journal)
        self.question, self.typed = question, ""
        self.tries: list[sympy.Expr] = []
        self.value: sympy.Expr | None = None
        self.hints_taken = 0
        self.shows_solution = False

    @step("answer")
    def answer(self, text: str) -> None:
        """Check `text`. What cannot be read does not count as a try."""
        self.typed = text
        try:
            self.value, said = self.question.mark(text)
        except DosError as error:
            self.tell(Feedback(str(error)))
            return
        is_new, self.done = self.value not in self.tries, said.tone == "good"
        self.tries += [self.value] * is_new
        if is_new and not self.done:
            self.stumble(said)
        else:
            self.tell(replace(said, slip=None))  # The same answer again is no new slip.

    @property
    def has_hint(self) -> bool:
        return not self.done and self.hints_taken < len(self.question.hints)

    @step("help")
    def help(self) -> None:
        """Climb through the hints to the solution."""
        self.shows_solution = not self.has_hint
        self.hints_taken += self.has_hint
        self.stumble(Feedback(""))


def attempt_view(
    attempt: Attempt, status: Child, *below: Child, solved: bool, **more: object
) -> Html:
    question, said = attempt.question, attempt.feedback
    heading = tag(
        "div.question",
        tag("div", tag("p.status", status), tag("p.ask", prose(question.text))),
        bool(question.cards) and card_row(Row(question.cards), "shown", _("Cards")),
    )
    entry = ui.form(
        "answer",
        lambda typed: attempt.answer(typed["answer"][: ui.MAX_ANSWER + 1]),
        ui.field("answer", _("Your answer"), attempt.typed, readonly=attempt.done),
        not attempt.done and ui.submit(_("Check")),
        _help_button(attempt),
    )
    return tag(
        "div.task.panel.solved" if solved else "div.task.panel",
        heading,
        entry,
        tag("p.note", question.form),
        # Other messages may quote what was typed, which stays as it is.
        bool(said.text) and ui.bubble(said, said.tone == "wrong" and prose(said.text)),
        _help(attempt),
        below,
        role="group",
        aria_label=in_one_line(question.text),
        **more,
    )


def _help_button(attempt: Attempt) -> Html:
    if attempt.has_hint:
        return ui.button("help", _("Hint"), attempt.help, icon="bulb")
    show = partial(setattr, attempt, "shows_solution", True) if attempt.done else attempt.help
    label = _("Show the solution")
    return ui.button("help", label, None if attempt.shows_solution else show, icon="eye")


def _help(attempt: Attempt) -> list[Html]:
    steps = [("bulb", hint) for hint in attempt.question.hints[: attempt.hints_taken]]
    if attempt.shows_solution:
        steps.append(("book", attempt.question.solution))
    newest = len(steps) if attempt.shows_solution or not attempt.feedback.text else None
    return [
        tag(
            f"p.help.{kind}",
            icon(kind),
            tag("span", prose(text), data_announce=number == newest),
            data_key=f"help-{number}",
        )
        for number, (kind, text) in enumerate(steps, 1)
    ]


class QuestionView(MarkedBlock):
    def __init__(self, desk: Desk, question: Question, id: str | None) -> None:
        super().__init__(desk, id)
        self.ask(question)

    def ask(self, question: Question) -> None:
        self.question, self.attempt = question, Attempt(question)
        self.asked = fingerprint(question.text, question.cards)
        self.set_exercise(self.attempt)

    def traits(self) -> dict[str, Any]:
        return super().traits() | {"value": self.attempt.value, "tries": len(self.attempt.tries)}

    def render(self) -> Html:
        solved = self.solved or self.locker.progress.has_solved(self.id)
        status = [icon("check"), _("Solved")] if solved else [icon("question"), _("Task")]
        return attempt_view(self.attempt, status, self.keeping(), solved=solved, data_task=self.id)

    def describe(self) -> str:
        return _("Task: {question}").format(question=self.question.text)

    def picture(self) -> Html:
        return notice_svg(_("Task"), in_one_line(self.question.text), self.question.cards)


class DrillView(QuestionView):
    """`streak` counts the questions in a row that were solved at the first try, with no help."""

    def __init__(
        self, desk: Desk, make: Callable[[Random], Question], seed: int | None, id: str | None
    ) -> None:
        self._make, self.seed = make, as_seed(0 if seed is None and desk.host.is_preview else seed)
        self.number = self._streak_before = 0
        self._given = seed
        super().__init__(desk, self._made(0), id)

    def save(self) -> Place:
        run = {"seed": self.seed, "number": self.number}
        return super().save() | run | {"streak": self._streak_before}

    def restore(self, place: Place) -> None:
        if self._given is None or place["seed"] == self.seed:
            self.seed, self.number = place["seed"], place["number"]
            self._streak_before = place["streak"]
            self.ask(self._made(self.number))
            super().restore(place)

    def _made(self, number: int) -> Question:
        return self._make(Random(self.seed + number * SEEDS))

    @property
    def streak(self) -> int:
        return 0 if self.attempt.stumbles else self._streak_before + self.solved

    def another(self) -> None:
        for number in range(self.number + 1, self.number + 10):
            question = self._made(number)
            if (question.text, question.cards) != (self.question.text, self.question.cards):
                break
        self.number, self._streak_before = number, self.streak
        self.ask(question)

    def traits(self) -> dict[str, Any]:
        return super().traits() | {"streak": self.streak}

    def render(self) -> Html:
        streak = ngettext("{count} in a row", "{count} in a row", self.streak)
        status = join(
            icon("again"),
            _("Drill"),
            self.streak > 0 and tag("span.streak", icon("star"), streak.format(count=self.streak)),
        )
        style = "btn.primary" if self.solved else "btn"
        another = ui.button(
            "another", _("Another like this"), self.another, style, icon="next", data_autofocus=True
        )
        below = (ui.row(another), self.keeping())
        # A new key empties the field.
        more = {"data_task": self.id, "data_key": f"drill-{self.number}"}
        return attempt_view(self.attempt, status, below, solved=self.solved, **more)

    def describe(self) -> str:
        return _("Drill: {question}").format(question=self.question.text)

    def picture(self) -> Html:
        return notice_svg(_("Drill"), in_one_line(self.question.text), self.question.cards)
