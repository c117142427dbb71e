"""A question with a typed answer."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from numbers import Rational, Real
from typing import Any, ClassVar

import sympy

from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, tag
from dos_edu.art.prose import in_one_line, prose
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import (
    MarkedBlock,
    MarkedView,
    Reason,
    footer,
    read_prose,
    read_reason,
    wrong_argument,
)
from dos_edu.blocks.block import Trait
from dos_edu.blocks.question_marking import FormulaKey, Given, Key, Known
from dos_edu.errors import DosError
from dos_edu.game.notation import CardsLike, read_hand
from dos_edu.game.rules import Rules, require_whole_number
from dos_edu.i18n import _, current_language, ngettext
from dos_edu.learner.answers import HINT
from dos_edu.learner.exercise import Exercise, Step, step
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.effort import limited_to
from dos_edu.maths.formulas import Formula
from dos_edu.maths.typed.context import Context, read_contexts
from dos_edu.maths.typed.grammar import Unreadable
from dos_edu.maths.typed.words import without_asked_unit
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, fingerprint
from dos_edu.ui.table import Row, card_row

MAX_DECIMALS = 15
MAX_MARKED_AGAIN = 10  # The latest steps of one question.
_NOT_YET_SAID = "…"


def _right_answer(view: "QuestionView") -> object:
    """The right answer, for the author's own checks. It is not sent to the browser."""
    return getattr(view.question.answer, "expression", view.question.answer)


class TypedAnswerBlock(MarkedBlock):
    """A block that is answered by typing: one question, or a drill of them."""

    traits: ClassVar = MarkedBlock.traits | {
        "value": Trait(lambda view: view.attempt.value),
        "tries": Trait(lambda view: len(view.attempt.tries), int),
    }
    properties: ClassVar = {"answer": _right_answer}

    def submit(self, view: "QuestionView", text: object) -> None:
        """Answer as a learner does.

        Args:
            text: What the learner types, such as "C(7,2)". A number is typed as it prints.
        """
        view.attempt.answer(str(text)[: ui.MAX_ANSWER + 1])


class Question(TypedAnswerBlock):
    """The block of `lessons.question`, which describes the arguments. It also marks answers."""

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
        id: str | None = None,
    ) -> None:
        super().__init__(id)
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
        self.working = read_prose("solution", solution, may_be_empty=True)
        self.solution = self.working or _("The answer is {answer}.").format(answer=shown)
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

    def make_view(self, desk: Desk) -> "QuestionView":
        return QuestionView(desk, self, self.id)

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

    @cached_property
    def _allowance(self) -> int:
        return self._key.allowance()

    @property
    def key_id(self) -> str:
        """It changes with what is right, and with the language, which says what 1,500 means."""
        return fingerprint(self.answer, self.decimals, current_language())

    def mark(self, typed: str, hints_taken: int = 0) -> tuple[Given, Feedback]:
        """The value that was typed, and what to say. A `DosError` says that it is unreadable."""
        number = None if isinstance(self.answer, Formula) else self.answer
        with limited_to(self._allowance):
            marks = [
                self._mark(typed, context, hints_taken < len(self.hints))
                for context in read_contexts(in_one_line(self.text), number)
            ]
        return next((mark for mark in marks if mark[1].tone == "good"), marks[0])

    def _mark(self, typed: str, context: Context, has_hint: bool) -> tuple[Given, Feedback]:
        try:
            return self._key.mark(typed, context, has_hint)
        except Unreadable:
            letters = self.answer.letters if isinstance(self.answer, Formula) else ()
            return self._key.mark(without_asked_unit(typed, self.text, letters), context, has_hint)


class QuestionAttempt(Exercise):
    """One learner's work on a question. `tries` tells the values given apart.

    Marking is costly, so the step of an answer keeps its result, and a replay marks nothing.
    The words and the value of the latest answer are worked out again if they are asked for.
    """

    def __init__(self, question: Question) -> None:
        super().__init__("")
        self.question, self.typed = question, ""
        self.tries: set[str] = set()
        self.hints_taken = 0
        self.shows_solution = False
        self._marked = lru_cache(maxsize=2)(self._mark)
        self._readable: tuple[str, int] | None = None  # The latest, and the hints taken by then.

    @cached_property
    def prompt(self) -> str:
        return in_one_line(self.question.text)

    @property
    def in_words(self) -> str:
        return f"{self.prompt} ({self.question.cards})" if self.question.cards else self.prompt

    @property
    def value(self) -> sympy.Expr | None:
        given = self._readable and self._marked(*self._readable)[0]
        return given.expression if given else None

    @property
    def feedback(self) -> Feedback:
        if self._feedback.text == _NOT_YET_SAID:
            said = self._marked(self.typed, self.hints_taken)[1]
            self._feedback = replace(said, slip=self._feedback.slip)
        return self._feedback

    def _mark(self, text: str, hints_taken: int) -> tuple[Given | None, Feedback]:
        try:
            return self.question.mark(text, hints_taken)
        except DosError as error:
            return None, Feedback(str(error))

    def answer(self, text: str) -> None:
        """Check `text`. What cannot be read does not count as a try."""
        given, said = self._marked(text, self.hints_taken)
        identity = given.identity if given else ""
        self._take(text, self.question.key_id, identity, said.slip, int(said.tone == "good"))

    @step("answer")
    def _take(self, text: str, _key: str, identity: str, slip: str | None, is_right: int) -> None:
        self.typed, self.done = text, bool(is_right)
        if text.strip():
            self.note(given=text, value=identity)
        if identity and identity not in self.tries and not is_right:
            self.stumble(Feedback(_NOT_YET_SAID, slip=slip))
        else:
            self.tell(Feedback(_NOT_YET_SAID))  # The same answer again is no new slip.
        if identity:
            self.tries.add(identity)
            self._readable = text, self.hints_taken

    def replay(self, steps: list[Step]) -> None:
        """An answer with no result, or with one from before the key changed, is marked again."""
        for number, taken in enumerate(steps):
            if taken[0] != "answer" or taken[2:3] == [self.question.key_id]:
                super().replay([taken])
            elif number >= len(steps) - MAX_MARKED_AGAIN:
                self.answer(taken[1])
            else:  # The learner went on, so it was wrong then.
                self._take(taken[1], self.question.key_id, fingerprint(taken[1]), None, 0)

    @property
    def has_hint(self) -> bool:
        return not self.done and self.hints_taken < len(self.question.hints)

    @step("help")
    def help(self) -> None:
        """Climb through the hints to the solution."""
        self.shows_solution = not self.has_hint
        self.hints_taken += self.has_hint
        self.note(verdict=HINT)
        self.stumble(Feedback(""))


def attempt_view(
    attempt: QuestionAttempt,
    status: Child,
    *below: Child,
    solved: bool,
    again: Child = None,
    **more: object,
) -> Html:
    question, said = attempt.question, attempt.feedback
    heading = tag(
        "div.question",
        tag("div", tag("div.status", status), tag("p.ask", prose(question.text))),
        bool(question.cards) and card_row(Row(question.cards), "shown", _("Cards")),
    )
    entry = ui.form(
        "answer",
        lambda typed: attempt.answer(typed["answer"][: ui.MAX_ANSWER + 1]),
        ui.field("answer", _("Your answer"), attempt.typed, readonly=attempt.done),
        not attempt.done and ui.submit(_("Check")),
        bool(question.hints) and ui.hint_button(attempt.help if attempt.has_hint else None, "help"),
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
        footer(again, _solution_button(attempt)),
        role="group",
        aria_label=in_one_line(question.text),
        **more,
    )


def _solution_button(attempt: QuestionAttempt) -> Child:
    if attempt.has_hint or attempt.shows_solution:
        return None
    show = partial(setattr, attempt, "shows_solution", True) if attempt.done else attempt.help
    return ui.button("solution", _("Show the solution"), show, "btn.quiet", icon="eye", once=True)


def _help(attempt: QuestionAttempt) -> list[Html]:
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


class QuestionView(MarkedView):
    """A panel with a question, a field for the answer, and hints."""

    def __init__(self, desk: Desk, question: Question, id: str | None) -> None:
        super().__init__(desk, id)
        self.ask(question)

    def ask(self, question: Question) -> None:
        self.question, self.attempt = question, QuestionAttempt(question)
        self.asked = fingerprint(question.text, question.cards)
        self.set_exercise(self.attempt)

    @property
    def has_begun(self) -> bool:
        return bool(self.attempt.tries or self.attempt.stumbles)

    def render(self) -> Html:
        solved = self.solved or self.was_solved
        status = [icon("question"), _("Task")]
        if solved:
            status = [icon("check"), _("Solved") if self.solved else _("Done before")]
        return self._panel(status, solved=solved)

    def _panel(self, status: Child, *below: Child, solved: bool, key: str | None = None) -> Html:
        return attempt_view(
            self.attempt,
            status,
            below,
            self.marks(),
            solved=solved,
            again=self.start_over_button(),
            data_task=self.id,
            data_key=key,
        )

    def describe(self) -> str:
        return _("Task: {question}").format(question=self.question.text)

    def picture(self) -> Html:
        return notice_svg(_("Task"), in_one_line(self.question.text), self.question.cards)
