"""What fact families and scoring share: a question about a few cards, and the block for one."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from dos_edu.art.markup import Child, Html
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import MarkedBlock, MarkedView, frame
from dos_edu.blocks.find import stars_for
from dos_edu.errors import DosError
from dos_edu.game.card import Card, Cards
from dos_edu.i18n import _
from dos_edu.learner.exercise import Exercise
from dos_edu.ui.controls import finish
from dos_edu.ui.desk import Desk

Shown = tuple[Card | str, ...]  # Cards, and the signs between them.


class TappedSum(Exercise, ABC):
    """A question about a few cards, answered by tapping.

    It never reaches the chart of sums. Its cards give too much away to show that a sum is known,
    and a miss may be about the subtraction or the tens.
    """

    cards: Cards
    request: str  # What to do, for someone who has only paper.

    def is_pictured(self, pictures: str) -> bool:
        """A hint or a reason may speak of the picture, so it comes with them in any case."""
        is_helped = not self.done and self.stumbles > 0
        return pictures == "all" or is_helped or (pictures == "feedback" and self.done)

    @property
    @abstractmethod
    def shown(self) -> Shown:
        """The question as cards and signs. It gives no answer away."""

    @property
    @abstractmethod
    def on_paper(self) -> list[tuple[str, str]]:
        """Before any step: each line with question marks to fill in, and the line solved."""

    @property
    def key(self) -> list[str]:
        return [solved for _line, solved in self.on_paper]

    @abstractmethod
    def answer(self, given: object) -> None:
        """Answer from a notebook."""

    @abstractmethod
    def reveal(self) -> None:
        """Give the next right answer, for the projector."""

    @abstractmethod
    def draw(self, when_done: Child, top: Child, pictures: str = "all") -> Html:
        """The arguments are those of `question_view`."""


class CardSumView(MarkedView):
    """A table with one question, and stars at the end."""

    def __init__(self, desk: Desk, question: TappedSum, id: str | None) -> None:
        super().__init__(desk, id, *question.shown, *question.key)
        self.question = question
        self.set_exercise(question)

    def render(self) -> Html:
        stars = self.question.done and finish(stars_for(self.question.stumbles))
        return frame(self.question.draw(None, stars), self.marks_and_footer())

    def describe(self) -> str:
        return f"{self.question.request} {' '.join(map(str, self.question.shown))}"

    def picture(self) -> Html:
        cards = [part for part in self.question.shown if isinstance(part, Card)]
        return notice_svg("DOS", f"{self.question.request} {self.question.prompt}", cards)


def check_arguments(cards: object, seed: object, **for_cards: object) -> None:
    """One function shows either an author's cards or the activity, and ignores no argument."""
    if cards is not None and seed is not None:
        raise DosError(_("Give cards or a seed, not both."))
    for name, value in for_cards.items():
        if cards is None and value is not None:
            raise DosError(_("{name} goes with your own cards. Give cards too.").format(name=name))


class CardSumBlock(MarkedBlock):
    """The block of `lessons.fact_families` and `lessons.score_hand`, when they are given cards."""

    def __init__(self, ask: Callable[[], TappedSum], id: str | None) -> None:
        super().__init__(id)
        self.ask = ask

    def make_view(self, desk: Desk) -> CardSumView:
        return CardSumView(desk, self.ask(), self.id)

    def submit(self, view: CardSumView, answer: object) -> None:
        """Answer as a learner does.

        Args:
            answer: The number that is asked for, or for a whole family a sum such as "7 - 3 = 4".
        """
        view.question.answer(answer)
