"""Looking back at a turn: could it have shed more?"""

from collections.abc import Sequence
from typing import NamedTuple

from dos_edu.game.best_turn import best_turn_found
from dos_edu.game.card import Card
from dos_edu.game.moves import Move, match_move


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
    moves = [
        match_move((hand[index] for index in match.hand_indices), center[match.center_index])
        for match in best.matches
    ]
    return BetterTurn(shed, best.cards_shed, moves)
