"""A question with a typed answer, and a guess to tap."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.errors import DosError
from dos_edu.game.notation import cards
from dos_edu.i18n import _, current_language, ngettext
from dos_edu.learner.exercise import NO_JOURNAL, Exercise, Journal, step
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.answers import Answer, read_answer
from dos_edu.ui.controls import bubble, button, choice, form, submit
from dos_edu.ui.controls import field as text_field
from dos_edu.ui.desk import Desk, View
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import Row, card_row


@dataclass(frozen=True)
class Slip:
    """A usual mistake: its stable id, the value it leads to, and what to say about it."""

    id: str
    value: Fraction | int
    reason: str


@dataclass(frozen=True)
class Prediction:
    """A guess to make before seeing. It is never marked."""

    id: str
    question: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Task:
    """Texts are marked with `N_`. They may name `{answer}` and the keys of `figures`."""

    id: str
    question: str
    answer: Fraction | int
    slips: tuple[Slip, ...]
    hints: tuple[str, ...]
    solution: str
    figures: Mapping[str, object] = field(default_factory=dict)
    cards: str = ""  # Drawn beside the question.
    decimals: int | None = None  # How exact a decimal must be. None asks for the exact value.

    def say(self, text: str) -> str:
        return _(text).format(answer=self.answer, **self.figures)

    def precision(self) -> str:
        if self.decimals is None:
            return _("Give the exact number, or a calculation that makes it.")
        return ngettext(
            "Give an exact fraction, or a decimal correct to {places} place.",
            "Give an exact fraction, or a decimal correct to {places} places.",
            self.decimals,
        ).format(places=self.decimals)

    def judge(self, given: Answer) -> Feedback:
        if self._agrees(given, self.answer):
            return Feedback(_("That is right!"), "good")
        for slip in self.slips:
            if self._agrees(given, slip.value):
                return Feedback(self.say(slip.reason), "wrong", slip.id)
        if given.may_be_rounded and _is_rounding(given.value, self.answer):
            return Feedback(_("Close, but that is rounded too much."), "wrong", "rounded")
        if given.value > self.answer:
            return Feedback(_("That is too high. Check each step, or take a hint."), "wrong")
        return Feedback(_("That is too low. Check each step, or take a hint."), "wrong")

    def _agrees(self, given: Answer, value: Fraction | int) -> bool:
        # A fraction that is merely near the answer comes from wrong counting, not from rounding.
        if self.decimals is None or not given.may_be_rounded:
            return given.value == value
        return abs(given.value - value) <= Fraction(1, 2 * 10**self.decimals)


def _is_rounding(given: Fraction, exact: Fraction | int) -> bool:
    return any(given == round(exact, places) for places in range(1, 16))


class Attempt(Exercise):
    """`tries` holds the values given, each once."""

    def __init__(self, task: Task, journal: Journal = NO_JOURNAL) -> None:
        super().__init__("", journal)
        self.task, self.typed = task, ""
        self.tries: list[Fraction] = []
        self.hints_taken = 0
        self.solution_shown = self.solved = False

    @step("answer")
    def answer(self, text: str) -> None:
        """Check `text`. What cannot be read as a number does not count as a try."""
        if self.solved:
            return
        self.typed = text
        try:
            given = read_answer(text, current_language())
        except DosError as error:
            self.tell(Feedback(str(error)))
            return
        verdict, unaided = self.task.judge(given), not self.stumbles
        self.solved = verdict.tone == "good"
        if given.value in self.tries:
            self.tell(replace(verdict, slip=None))  # The same answer again is no new slip.
            return
        self.tries.append(given.value)
        if self.solved:
            self.tell(verdict)
            self.journal.update(lambda progress: progress.note_task(self.task.id, unaided))
        else:
            self.stumble(verdict)

    @property
    def has_hint(self) -> bool:
        return not self.solved and self.hints_taken < len(self.task.hints)

    @step("hint")
    def take_hint(self) -> None:
        if self.has_hint:
            self.hints_taken += 1
            self.stumble(Feedback(""))

    @step("solution")
    def show_solution(self) -> None:
        self.solution_shown = True
        if not self.solved:
            self.stumble(Feedback(""))


class TaskView(LearnerView):
    def __init__(self, desk: Desk, task: Task) -> None:
        super().__init__(desk)
        self.task, self.attempt = task, Attempt(task, self.locker)

    def describe(self) -> str:
        return _("Task: {question}").format(question=self.task.say(self.task.question))

    def render(self) -> Html:
        attempt, task = self.attempt, self.task
        solved = attempt.solved or task.id in self.locker.progress.tasks
        status = [icon("check"), _("Solved")] if solved else [icon("question"), _("Task")]
        question = tag(
            "div.question",
            tag("div", tag("p.status", status), tag("p.ask", task.say(task.question))),
            task.cards and card_row(Row(cards(task.cards)), "shown", _("Cards")),
        )
        entry = form(
            "answer",
            lambda typed: attempt.answer(typed["answer"]),
            text_field("answer", _("Your answer"), attempt.typed, readonly=attempt.solved),
            not attempt.solved and submit(_("Check")),
            self._help_button(),
        )
        return tag(
            "div.task.panel.solved" if solved else "div.task.panel",
            question,
            entry,
            tag("p.note", task.precision()),
            bubble(attempt.feedback) if attempt.feedback.text else None,
            self._help(),
            attempt.solved and (self.file_offer(), self.learner_panel(warn=False)),
            role="group",
            aria_label=task.say(task.question),
            data_task=task.id,
        )

    def _help_button(self) -> Html:
        """One button climbs through the hints to the solution."""
        attempt = self.attempt
        if attempt.has_hint:
            return button("help", _("Hint"), attempt.take_hint, icon="bulb")
        show = None if attempt.solution_shown else attempt.show_solution
        return button("help", _("Show the solution"), show, icon="eye")

    def _help(self) -> list[Html]:
        attempt = self.attempt
        steps = [("bulb", hint) for hint in self.task.hints[: attempt.hints_taken]]
        if attempt.solution_shown:
            steps.append(("book", self.task.solution))
        newest = len(steps) if attempt.solution_shown or not attempt.feedback.text else None
        return [
            tag(
                f"p.help.{kind}",
                icon(kind),
                tag("span", self.task.say(text), data_announce=number == newest),
                data_key=f"help-{number}",
            )
            for number, (kind, text) in enumerate(steps, 1)
        ]


class PredictionView(View):
    def __init__(self, desk: Desk, prediction: Prediction) -> None:
        super().__init__(desk)
        self.prediction = prediction
        self.guess = -1

    def describe(self) -> str:
        return _("Predict: {question}").format(question=_(self.prediction.question))

    def choose(self, option: int) -> None:
        self.guess = option

    def render(self) -> Html:
        question, waiting = _(self.prediction.question), self.guess < 0
        options = dict(enumerate(map(_, self.prediction.options)))
        return tag(
            "div.task.panel.prediction",
            tag("p.status", icon("eye"), _("Predict")),
            tag("p.ask", question),
            choice("guess", question, options, self.guess, self.choose),
            tag("p.note", _("Make a guess, and the lesson goes on."))
            if waiting
            else bubble(Feedback(_("Keep your guess in mind, and read on to test it."))),
            data_holds_page=waiting,
        )
