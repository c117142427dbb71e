"""A move is one step of a turn, as one tap would make it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from itertools import combinations
from operator import attrgetter

from dos_edu.errors import DosError, shown
from dos_edu.game.card import Card
from dos_edu.game.matching import Kind, Match, fit
from dos_edu.game.rules import PRESETS
from dos_edu.game.spelling import read_text
from dos_edu.i18n import _


class Action(StrEnum):
    """The sort of a move."""

    MATCH = "match"
    DRAW = "draw"
    LAY = "lay"
    END = "end"
    CALL = "call"
    CATCH = "catch"
    PASS = "pass"


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """One thing that a player does, in which `cards` leave the hand.

    A match puts them on the center card `target`, and has a `kind`.
    """

    action: Action
    cards: tuple[Card, ...] = ()
    target: Card | None = None
    kind: Kind | None = field(init=False, compare=False)

    def __post_init__(self) -> None:
        # Never given, so that a move changed with `dataclasses.replace` cannot keep a false kind.
        reading = self.target and fit(self.target, *self.cards)
        object.__setattr__(self, "kind", reading.kind if reading else None)

    def __repr__(self) -> str:
        played = "+".join(map(str, self.cards))
        return f"{played} on {self.target}" if self.target else f"{self.action} {played}".strip()


DRAW, END = Move(Action.DRAW), Move(Action.END)
CALL, CATCH, PASS = Move(Action.CALL), Move(Action.CATCH), Move(Action.PASS)
_BY_NAME = {str(move): move for move in (DRAW, END, CALL, CATCH, PASS)}


def match_move(played: Iterable[Card], target: Card) -> Move:
    """An attempt to match. Its `kind` is None if the cards do not fit."""
    return Move(Action.MATCH, tuple(sorted(played, key=hash)), target)


def move_of(match: Match, hand: Sequence[Card], center: Sequence[Card]) -> Move:
    return match_move((hand[index] for index in match.hand_indices), center[match.center_index])


@cache
def lay_move(card: Card) -> Move:
    return Move(Action.LAY, (card,))


def read_move(text: object) -> Move:
    """A move from its text form."""
    plain = unicodedata.normalize("NFKC", text).strip() if isinstance(text, str) else ""
    if plain.lower() in _BY_NAME:
        return _BY_NAME[plain.lower()]
    if plain.lower().startswith("lay ") and len(laid := read_text(plain[4:])) == 1:
        return lay_move(laid[0])
    if len(sides := re.split(r"(?i)\bon\b", plain)) == 2:
        played, targets = map(read_text, sides)
        if played and len(targets) == 1:
            return match_move(played, targets[0])
    message = _("{move} is not a move. Write R3+B4 on R7, lay R3, draw, end, call, catch or pass.")
    raise DosError(message.format(move=shown(text)))


_code_of = attrgetter("_code")
_BY_CODE = {card._code: card for rules in PRESETS.values() for card in rules.deck}


class _MatchesOn(dict[tuple[int, ...], Move | None]):
    """A cache of the matches on one target. Card codes are much faster keys than cards."""

    def __init__(self, target: Card) -> None:
        self.target = target

    def __missing__(self, codes: tuple[int, ...]) -> Move | None:
        move = match_move((_BY_CODE[code] for code in codes), self.target)
        return self.setdefault(codes, move if move.kind else None)


_MATCHES_ON = {code: _MatchesOn(card).__getitem__ for code, card in _BY_CODE.items()}


def match_moves(hand: Iterable[Card], center: Iterable[Card]) -> list[Move]:
    """Every different match. Copies of a card are alike, so they give one move."""
    codes = sorted(map(_code_of, hand))
    plays = [*zip(codes), *combinations(codes, 2)]
    if len(set(codes)) < len(codes):
        plays = list(dict.fromkeys(plays))
    moves: list[Move] = []
    for target in dict.fromkeys(map(_code_of, center)):
        moves += filter(None, map(_MATCHES_ON[target], plays))
    return moves
