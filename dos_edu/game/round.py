"""One round, move by move. This is the kit's only rules engine."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from random import Random

from dos_edu.game.card import Card
from dos_edu.game.dealing import CENTER_SIZE, shuffled
from dos_edu.game.matching import COLOR_KINDS
from dos_edu.game.moves import CALL, CATCH, DRAW, END, PASS, Action, Move, lay_move, match_moves
from dos_edu.game.refusals import IllegalMove
from dos_edu.game.rules import Rules

HAND_SIZE = 7
PENALTY = 2


class Phase(Enum):
    """The part of a turn that has been reached, which decides the legal moves."""

    START = auto()  # Match or draw.
    DRAWN = auto()  # Match or lay.
    MATCHED = auto()  # Match again, or end.
    CLOSING = auto()  # The row is full again. Lay bonus cards, or end.
    CATCHING = auto()  # Between turns, after a missed call.
    OVER = auto()


# Plain names, as Python 3.11 is slow to look up an enum's members.
START, DRAWN, MATCHED, CLOSING, CATCHING, OVER = Phase
_CAN_MATCH = (START, DRAWN, MATCHED)


@cache
def _seats_after(player: int, players: int) -> tuple[int, ...]:
    return (*range(player + 1, players), *range(player))


@dataclass
class Round:
    """One round of a game: where every card is, and the moves that change that.

    The last card of `draw_pile` is its top. `turn` is whose turn it is, or just was.
    """

    hands: list[list[Card]]
    center: list[Card]
    draw_pile: list[Card]
    rng: Random
    turn: int = 0
    play_on: bool = False  # For second and third place.
    discard_pile: list[Card] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    phase: Phase = START
    bonus: int = 0  # Cards that the player may still lay for color matches.
    double_colors: int = 0
    owes_call: bool = False
    _has_called: bool = False
    _has_drawn: bool = False
    _standing_calls: set[int] = field(default_factory=set)
    _catchers: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._start_turn(self.turn)

    @classmethod
    def dealt(cls, players: int, first: int, rules: Rules, rng: Random) -> "Round":
        pile = shuffled(rules.deck, rng)
        hands = [[pile.pop() for _card in range(HAND_SIZE)] for _player in range(players)]
        center = [pile.pop() for _card in range(CENTER_SIZE)]
        return cls(hands, center, pile, rng, first, play_on=rules.ending == "places")

    def copy(self) -> "Round":
        """A twin to try moves on. It shares the random generator, which only a reshuffle uses."""
        twin = copy(self)
        vars(twin).update({k: v.copy() for k, v in vars(self).items() if isinstance(v, list | set)})
        twin.hands = [hand.copy() for hand in self.hands]
        return twin

    @property
    def player(self) -> int:
        """Who decides now."""
        return self._catchers[0] if self._catchers else self.turn

    def opponents(self, player: int) -> list[int]:
        """Those who still hold cards, in turn order after `player`."""
        return [seat for seat in _seats_after(player, len(self.hands)) if self.hands[seat]]

    @property
    def up_next(self) -> int | None:
        """Who plays next, between two turns."""
        if self.phase is OVER:
            return None
        return self.opponents(self.turn)[0] if self.phase is CATCHING else self.turn

    @property
    def can_lay(self) -> bool:
        return self.phase is DRAWN or (self.phase is CLOSING and self.bonus > 0)

    def ends_turn(self, move: Move) -> bool:
        """With a bonus earned, the first "end" only ends the matching."""
        return move.action is END.action and not (self.phase is MATCHED and self.bonus)

    def legal_moves(self) -> list[Move]:
        phase, hand = self.phase, self.hands[self.turn]
        if phase is OVER:
            return []
        if phase is CATCHING:
            return [CATCH, PASS]
        moves = match_moves(hand, self.center) if phase in _CAN_MATCH else []
        if self.can_lay:
            moves += map(lay_move, dict.fromkeys(hand))
        if phase is not DRAWN:
            moves.append(DRAW if phase is START else END)
        return [CALL, *moves] if self.owes_call else moves

    def broken_rule(self, move: Move) -> str | None:
        action, phase, hand = move.action, self.phase, self.hands[self.turn]
        if phase is OVER:
            return "over"
        if action in (Action.CALL, Action.CATCH):
            return None  # A needless one costs nothing.
        if phase is CATCHING:
            return None if action is Action.PASS else "catch-first"
        if any(hand.count(card) < move.cards.count(card) for card in move.cards):
            return "not-in-hand"
        match action:
            case Action.MATCH if phase not in _CAN_MATCH:
                return "matching-over"
            case Action.MATCH if move.target not in self.center:
                return "not-in-center"
            case Action.MATCH if move.kind is None:
                return "three-cards" if len(move.cards) > 2 else "no-match"
            case Action.DRAW if phase is not START:
                return "one-draw" if self._has_drawn else "draw-or-match"
            case Action.LAY if phase is START:
                return "draw-first"
            case Action.LAY if not self.can_lay:
                return "refill-first" if self.bonus else "no-bonus"
            case Action.LAY if len(move.cards) != 1:
                return "no-bonus"
            case Action.END if phase in (START, DRAWN):
                return "must-act" if phase is START else "must-lay"
            case Action.PASS:
                return "nothing-to-pass"
        return None

    def check(self, move: Move) -> None:
        if rule := self.broken_rule(move):
            raise IllegalMove(move, rule)

    def play(self, move: Move) -> None:
        self.check(move)
        self.apply(move)

    def apply(self, move: Move) -> None:
        """Make a move that is known to be legal."""
        _STEPS[move.action](self, move)

    def _match(self, move: Move) -> None:
        assert move.target
        self.center.remove(move.target)
        self.discard_pile += (move.target, *move.cards)
        if move.kind in COLOR_KINDS:
            self.bonus += 1
            self.double_colors += len(move.cards) == 2
        self.phase = MATCHED
        self._shed(move.cards)

    def _draw(self, _move: Move) -> None:
        self.phase, self._has_drawn = DRAWN, True
        if self._give(self.turn, 1):
            self._note_new_hand_size()

    def _lay(self, move: Move) -> None:
        if self.bonus:
            self.bonus -= 1
        self.phase = CLOSING
        self.center += move.cards
        self._shed(move.cards)

    def _end(self, move: Move) -> None:
        if self.ends_turn(move):
            self._end_turn()
        else:
            self._refill()
            self.phase = CLOSING

    def _call(self, _move: Move) -> None:
        if self.phase is not CATCHING:
            self._has_called |= self.owes_call or len(self.hands[self.turn]) == 2
            self.owes_call = False

    def _catch(self, _move: Move) -> None:
        if self._catchers:
            self._give(self.turn, PENALTY)
            self._next_turn()

    def _pass(self, _move: Move) -> None:
        del self._catchers[0]
        if not self._catchers:
            self._next_turn()

    def _shed(self, cards: tuple[Card, ...]) -> None:
        hand = self.hands[self.turn]
        for card in cards:
            hand.remove(card)
        self._standing_calls.discard(self.turn)
        self._note_new_hand_size()
        if not hand:
            self.places.append(self.turn)
            self.owes_call = False
            self._end_turn()

    def _note_new_hand_size(self) -> None:
        if len(self.hands[self.turn]) == 2 and not self._has_called:
            self.owes_call = True

    def _end_turn(self) -> None:
        self._refill()
        opponents = self.opponents(self.turn)
        if self.double_colors:
            for opponent in opponents:
                self._give(opponent, self.double_colors)
        if self._has_called and len(self.hands[self.turn]) == 2:
            self._standing_calls.add(self.turn)
        if self.places and not self.play_on:
            self.phase = OVER
        elif len(self.places) == len(self.hands) - 1:
            self.phase, self.places = OVER, self.places + opponents
        elif self.owes_call:
            self.phase, self._catchers = CATCHING, opponents
        else:
            self._start_turn(opponents[0])

    def _next_turn(self) -> None:
        self._catchers = []
        self._start_turn(self.opponents(self.turn)[0])

    def _start_turn(self, player: int) -> None:
        self.turn = player
        self.phase = START
        self.bonus = self.double_colors = 0
        self.owes_call = len(self.hands[player]) == 2 and player not in self._standing_calls
        self._has_called = self._has_drawn = False

    def _refill(self) -> None:
        if len(self.center) < CENTER_SIZE:
            self.center += self._take(CENTER_SIZE - len(self.center))

    def _give(self, player: int, count: int) -> list[Card]:
        if drawn := self._take(count):
            self.hands[player] += drawn
            self._standing_calls.discard(player)
        return drawn

    def _take(self, count: int) -> list[Card]:
        """Cards from the draw pile. With no discards left to shuffle in, there may be fewer."""
        taken: list[Card] = []
        while len(taken) < count and (self.draw_pile or self.discard_pile):
            if not self.draw_pile:
                self.draw_pile, self.discard_pile = shuffled(self.discard_pile, self.rng), []
            taken.append(self.draw_pile.pop())
        return taken


_STEPS: dict[Action, Callable[[Round, Move], None]] = {
    Action.MATCH: Round._match,
    Action.DRAW: Round._draw,
    Action.LAY: Round._lay,
    Action.END: Round._end,
    Action.CALL: Round._call,
    Action.CATCH: Round._catch,
    Action.PASS: Round._pass,
}
