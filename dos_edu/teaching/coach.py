"""Looking back at a turn: could it have shed more?"""

from collections.abc import Sequence
from typing import NamedTuple

from dos_edu.game.best_turn import best_turn_found
from dos_edu.game.card import Card
from dos_edu.game.moves import Move, move_of


class BetterTurn(NamedTuple):
    shed: int
    could_shed: int
    moves: list[Move]

    @property
    def bonus(self) -> int:
        return self.could_shed - sum(len(move.cards) for move in self.moves)


def better_turn(hand: Sequence[Card], center: Sequence[Card], cards_left: int) -> BetterTurn | None:
    """The best turn from `hand`, if it beats the one that ended with `cards_left`."""
    best, shed = best_turn_found(hand, center), len(hand) - cards_left
    if best.cards_shed <= shed:
        return None
    moves = [move_of(match, hand, center) for match in best.matches]
    return BetterTurn(shed, best.cards_shed, moves)
