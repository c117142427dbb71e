"""The blocks as widgets: their state as traits, and `submit` for code to play them."""

from typing import TYPE_CHECKING, Any

from traitlets import Any as AnyTrait
from traitlets import Bool, Int, Unicode, observe, validate

from dos_edu.blocks.base import Block, wrong_argument
from dos_edu.blocks.choice import ChoiceView
from dos_edu.blocks.find import FindView
from dos_edu.blocks.matches import Explore, MatchesView
from dos_edu.blocks.picker import PickerView
from dos_edu.blocks.puzzle import PuzzleView
from dos_edu.game.card import Card, Cards
from dos_edu.game.dealing import Deal
from dos_edu.game.moves import Move, read_move
from dos_edu.game.notation import CardsLike, read_center, read_hand
from dos_edu.game.rules import Rules
from dos_edu.hosts.jupyter.widget import DeskWidget
from dos_edu.i18n import _
from dos_edu.ui.controls import MAX_ANSWER

if TYPE_CHECKING:
    from dos_edu.blocks.question_view import QuestionView


class BlockWidget(DeskWidget):
    view: Block

    def show(self) -> None:
        super().show()
        with self.hold_trait_notifications():  # An observer of one trait finds the others new too.
            for name, value in self.view.traits().items():
                self.set_trait(name, value)


class MarkedWidget(BlockWidget):
    solved = Bool(read_only=True)
    feedback = Unicode(read_only=True)


class ShowMatches(BlockWidget):
    view: MatchesView
    hand = AnyTrait()
    center = AnyTrait()
    matches = AnyTrait(read_only=True)
    selected = AnyTrait(read_only=True)

    def __init__(self, hand: CardsLike, center: CardsLike, rules: Rules) -> None:
        self._rules = rules
        table = Deal(read_hand(hand, rules), read_center(center, rules))
        super().__init__(lambda desk: MatchesView(desk, table))

    @validate("hand", "center")
    def _read(self, proposal: Any) -> Cards:
        read = read_hand if proposal.trait.name == "hand" else read_center
        return read(proposal.value, self._rules)

    @observe("hand", "center")
    def _deal(self, _change: object) -> None:
        table = Deal(self.hand, self.center)
        if table != self.view.explore.deal:
            self._run(lambda: setattr(self.view, "explore", Explore(table)))


class PickCards(BlockWidget):
    view: PickerView
    value = AnyTrait()

    @validate("value")
    def _read(self, proposal: Any) -> Cards:
        return read_hand(proposal.value, self.view.rules)

    @observe("value")
    def _choose(self, _change: object) -> None:
        if self.value != self.view.chosen:
            self._run(lambda: setattr(self.view, "chosen", self.value))


class FindMatches(MarkedWidget):
    view: FindView
    found = AnyTrait(read_only=True)

    def __init__(self, table: Deal, rules: Rules, id: str | None) -> None:
        self._rules = rules
        super().__init__(lambda desk: FindView(desk, table, id))

    def submit(self, cards: CardsLike, target: Card | str | None = None) -> None:
        """Answer as a learner does.

        Args:
            cards: Two cards of the hand, such as "R3 B4". With none, it says "There is none".
            target: The center card that they are meant for. It may be left out.
        """
        played, targets = (read_hand(given, self._rules) for given in (cards, target or ""))
        if len(targets) > 1:
            raise wrong_argument("target", _("one center card"), target)
        if played:
            self._run(lambda: self.view.find.offer_cards(played, *targets))
        else:
            self._run(lambda: self.view.find.say_none())


class PuzzleWidget(MarkedWidget):
    view: PuzzleView

    def submit(self, move: Move | str) -> None:
        """Make one move, as a learner does. One that is illegal or misses the goal is explained.

        Args:
            move: A move or its text: "R3+B4 on R7", "end", "lay G5" or "draw".
        """
        chosen = move if isinstance(move, Move) else read_move(move)
        self._run(lambda: self.view.attempt.try_move(chosen))


class Ask(MarkedWidget):
    view: "QuestionView"
    value = AnyTrait(read_only=True)
    tries = Int(read_only=True)

    @property
    def answer(self) -> object:
        """The right answer, for the author's own checks. It is not sent to the browser."""
        answer = self.view.question.answer
        return getattr(answer, "expression", answer)

    def submit(self, text: object) -> None:
        """Answer as a learner does.

        Args:
            text: What the learner types, such as "C(7,2)". A number is typed as it prints.
        """
        self._run(lambda: self.view.attempt.answer(str(text)[: MAX_ANSWER + 1]))


class Drill(Ask):
    streak = Int(read_only=True)


class Choose(MarkedWidget):
    view: ChoiceView
    value = AnyTrait(read_only=True)

    def submit(self, option: object) -> None:
        """Tap an option, as a learner does.

        Args:
            option: One of the options.
        """
        position = self.view.choice.position("option", option)
        self._run(lambda: self.view.choosing.choose(position))
