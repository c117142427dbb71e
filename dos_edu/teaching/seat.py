"""A person at the table: taps become moves, and hints point at the next one."""

from abc import ABC, abstractmethod
from dataclasses import replace

from dos_edu.game.card import Card, positions
from dos_edu.game.moves import Action, Move, lay_move, match_move
from dos_edu.game.round import Round
from dos_edu.i18n import N_, _
from dos_edu.teaching.feedback import Feedback, SumPicture
from dos_edu.teaching.narration import addends

TOP_HINT = 4
_PLAIN_HINTS = {
    Action.DRAW: N_("Tap the draw pile."),
    Action.LAY: N_("Tap the glowing card, then the empty place in the center row."),
    Action.END: N_("Tap “Done”."),
    Action.CALL: N_("You have held two cards. Tap “DOS!”"),
    Action.CATCH: N_("They held two cards and did not call. Tap “Caught you!”"),
}


class Seat(ABC):
    """`pointer` is the move that the hints are about, and `hints` how far they have climbed."""

    def __init__(self, table: Round, feedback: Feedback) -> None:
        self.table, self.feedback = table, feedback
        self.clear()

    @property
    @abstractmethod
    def hand(self) -> list[Card]: ...

    @abstractmethod
    def attempt(self, move: Move) -> None:
        """Play `move`, or say why not."""

    @abstractmethod
    def advice(self) -> Move:
        """A good move to make now."""

    def clear(self) -> None:
        self.picked: list[int] = []
        self.pointer: Move | None = None
        self.hints = 0

    def tap_hand(self, index: int) -> None:
        self.feedback = self.feedback.calmed()
        if index in self.picked:
            self.picked.remove(index)
        else:
            self.picked.append(index)

    def tap_center(self, index: int) -> None:
        if not self.picked:
            self.feedback = Feedback(_("First tap one or two cards in your hand."))
            return
        picked, self.picked = self.picked, []
        self.attempt(match_move([self.hand[i] for i in picked], self.table.center[index]))
        if self._is_half_a_sum(self.feedback):
            text = " ".join([self.feedback.text, _("For a sum, tap both cards first.")])
            self.feedback = replace(self.feedback, text=text)

    @staticmethod
    def _is_half_a_sum(feedback: Feedback) -> bool:
        parts, target = feedback.picture or ((), 0)
        return feedback.tone == "wrong" and len(parts) == 1 and parts[0] < target

    def tap_gap(self) -> None:
        if len(self.picked) != 1:
            self.feedback = Feedback(_("First choose just one card in your hand."))
            return
        self.attempt(lay_move(self.hand[self.picked.pop()]))

    def hint(self) -> None:
        """Climb one rung: the center card, one of the cards, the picture, the answer."""
        move = self.pointer = self.advice()
        self.picked = []
        if move.action is not Action.MATCH:
            self.hints, self.feedback = TOP_HINT, Feedback(_(_PLAIN_HINTS[move.action]))
            return
        parts = addends(move)
        self.hints = TOP_HINT if self.hints and len(parts) == 1 else min(self.hints + 1, TOP_HINT)
        ladder = (
            _("Look at the glowing center card. What can you play on it?"),
            _("Use the glowing card in your hand. Which card goes with it?"),
            _("You have {first}. How many more make {total}?"),
            _("Tap what glows in your hand, then the glowing center card."),
        )
        text = ladder[self.hints - 1].format(first=parts[0], total=sum(parts))
        picture = SumPicture(parts[:1], sum(parts)) if self.hints == 3 else None
        self.feedback = Feedback(text, picture=picture)

    @property
    def lit_center(self) -> list[int]:
        target = self.pointer.target if self.pointer else None
        return [self.table.center.index(target)] if target else []

    @property
    def lit_hand(self) -> list[int]:
        return positions(self.pointer.cards[: self.hints // 2] if self.pointer else (), self.hand)
