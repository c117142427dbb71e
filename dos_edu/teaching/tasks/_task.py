"""A task as data, and one learner's attempt at it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from dos_edu.errors import DosError
from dos_edu.i18n import _, current_language, ngettext
from dos_edu.maths.answers import Answer, read_answer
from dos_edu.teaching.feedback import Feedback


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


@dataclass
class Attempt:
    """`tries` holds the values given and `slips` the ids of the mistakes, each once."""

    task: Task
    tries: list[Fraction] = field(default_factory=list)
    slips: list[str] = field(default_factory=list)
    hints_taken: int = 0
    solution_shown: bool = False
    solved: bool = False
    solved_first_try: bool = False  # And with no hint or solution. Only this shows mastery.
    feedback: Feedback | None = None

    def answer(self, text: str) -> None:
        """Check `text`. What cannot be read as a number does not count as a try."""
        if self.solved:
            return
        try:
            given = read_answer(text, current_language())
        except DosError as error:
            self.feedback = Feedback(str(error))
            return
        self.feedback = self.task.judge(given)
        self.solved = self.feedback.tone == "good"
        unaided = not (self.tries or self.hints_taken or self.solution_shown)
        self.solved_first_try = self.solved and unaided
        if given.value not in self.tries:
            self.tries.append(given.value)
        if self.feedback.slip and self.feedback.slip not in self.slips:
            self.slips.append(self.feedback.slip)

    @property
    def has_hint(self) -> bool:
        return not self.solved and self.hints_taken < len(self.task.hints)

    def take_hint(self) -> None:
        if self.has_hint:
            self.hints_taken += 1
            self.feedback = None

    def show_solution(self) -> None:
        self.solution_shown = True
        if not self.solved:
            self.feedback = None
