"""The lessons' own questions, as data that gettext can translate."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from dos_edu.blocks.question import Question
from dos_edu.i18n import _, decimal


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
    """One of the kit's own questions, before it is translated.

    Its texts are marked with `N_`. They may name `{answer}` and the keys of `figures`.
    """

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
        return _(text).format(answer=self._written_answer(), **self.figures)

    def _written_answer(self) -> str:
        """With its decimal, where one is accepted: few can tell how large 282872/516061 is."""
        if self.decimals is None:
            return str(self.answer)
        is_exact = (self.answer * 10**self.decimals).denominator == 1
        return f"{self.answer} {'=' if is_exact else '≈'} {decimal(self.answer, self.decimals)}"

    def translated(self) -> Question:
        return Question(
            self.say(self.question),
            self.answer,
            hints=map(self.say, self.hints),
            wrong={slip.value: (self.say(slip.reason), slip.id) for slip in self.slips},
            solution=self.say(self.solution),
            cards=self.cards,
            decimals=self.decimals,
            id=self.id,
        )
