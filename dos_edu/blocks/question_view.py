"""Answering a question, and a drill of such questions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import sympy

from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.art.prose import in_one_line, prose
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import MarkedBlock, footer
from dos_edu.blocks.question import Question
from dos_edu.errors import DosError
from dos_edu.game.dealing import SEEDS, as_seed
from dos_edu.game.rules import require_whole_number
from dos_edu.i18n import _, ngettext
from dos_edu.learner.exercise import NO_RECORDER, Exercise, Recorder, step
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, fingerprint
from dos_edu.ui.table import Row, card_row


class QuestionAttempt(Exercise):
    """`tries` holds the values given, each once, and `value` the latest."""

    def __init__(self, question: Question, recorder: Recorder = NO_RECORDER) -> None:
        super().__init__("", recorder)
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
            self.value, said = self.question.mark(text, self.hints_taken)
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


class QuestionView(MarkedBlock):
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

    def traits(self) -> dict[str, Any]:
        return super().traits() | {"value": self.attempt.value, "tries": len(self.attempt.tries)}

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


class DrillView(QuestionView):
    """`streak` counts the questions in a row that were solved at the first try, with no help."""

    def __init__(
        self,
        desk: Desk,
        make: Callable[[Random], Question],
        seed: int | None,
        id: str | None,
        in_a_row: int | None = None,
    ) -> None:
        self._make, self.seed = make, as_seed(0 if seed is None and desk.host.is_preview else seed)
        self.number = self._streak_before = 0
        self._was_complete = False
        self._given = seed
        self.goal = None if in_a_row is None else require_whole_number("in_a_row", in_a_row, 1, 20)
        super().__init__(desk, self._made(0), id)

    def save(self) -> SavedState:
        run = {"seed": self.seed, "number": self.number}
        return super().save() | run | {"streak": self._streak_before}

    def restore(self, state: SavedState) -> None:
        if self._given is None or state["seed"] == self.seed:
            self.seed, self.number = state["seed"], state["number"]
            self._streak_before = state["streak"]
            self.ask(self._made(self.number))
            super().restore(state)

    def reopen(self) -> bool:
        self.task_state.solved &= (
            self.solved
        )  # One question that has changed does not undo the others.
        return super().reopen()

    def starting_over(self) -> SavedState:
        return super().starting_over() | {"number": 0, "streak": 0, "go": {}}

    @property
    def is_complete(self) -> bool:
        return self.solved if self.goal is None else self.streak >= self.goal

    @property
    def was_solved(self) -> bool:
        return self.profiles.progress.has_solved(self.id) or self._was_complete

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
        if self.attempt.stumbles:
            self.task_state.is_first = False
        self._was_complete |= self.is_complete
        self.number, self._streak_before = number, self.streak
        self.ask(question)

    def traits(self) -> dict[str, Any]:
        return super().traits() | {"streak": self.streak}

    def render(self) -> Html:
        streak = ngettext("{count} in a row", "{count} in a row", self.streak)
        is_done = self.is_complete or self.was_solved
        status = join(
            icon("check" if self.goal and is_done else "again"),
            _("Drill"),
            self.goal and ui.meter(self.goal if is_done else self.streak, self.goal),
            self.streak > 0 and tag("span.streak", icon("star"), streak.format(count=self.streak)),
        )
        style = "btn.primary" if self.solved else "btn"
        another = ui.button(
            "another", _("Another like this"), self.another, style, icon="next", data_autofocus=True
        )
        # A new key empties the field.
        return self._panel(status, ui.row(another), solved=self.solved, key=f"drill-{self.number}")

    def describe(self) -> str:
        return _("Drill: {question}").format(question=self.question.text)

    def picture(self) -> Html:
        return notice_svg(_("Drill"), in_one_line(self.question.text), self.question.cards)
