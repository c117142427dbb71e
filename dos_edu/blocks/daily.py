"""The puzzle of a day, which follows from the date alone."""

from contextlib import suppress
from datetime import date
from itertools import combinations
from random import Random
from typing import NamedTuple

from dos_edu.blocks.base import MarkedBlock, wrong_argument
from dos_edu.blocks.puzzle import PlayPuzzle, Puzzle
from dos_edu.game.best_turn import best_turn, best_turn_found, sheds
from dos_edu.game.card import Card, Cards, is_wild
from dos_edu.game.dealing import Deal, shuffled
from dos_edu.game.matching import COLOR_KINDS
from dos_edu.game.moves import Move, match_moves
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import N_, _

_CARDS = list(dict.fromkeys(card for card in PRESETS["classic"].deck if not is_wild(card)))


class _Shape(NamedTuple):
    """A kind of puzzle. `matches` has the number of cards that go on each center card."""

    prompt: str
    matches: tuple[int, ...]
    hand_size: int
    bonus: int = 0


# They take turns. A change here, or in how they are dealt, changes every day's puzzle.
_SHAPES = (
    _Shape(N_("Can you get rid of {count} cards in one turn?"), (2, 2), 5),
    _Shape(N_("Can you get rid of all your cards in one turn?"), (2, 2, 1), 5),
    _Shape(N_("Can you get rid of all your cards? You need a color bonus."), (2, 1), 4, bonus=1),
)


def puzzle_of(day: date) -> Puzzle:
    rng, shape = Random(day.toordinal()), _SHAPES[day.toordinal() % len(_SHAPES)]
    while True:
        if (table := _lay_out(shape, rng)) and _is_good(table, shape):
            hand, center, moral = str(table.hand), str(table.center), N_("The puzzle is solved!")
            return Puzzle(
                shape.prompt, hand, center, "best", opponent="W2", moral=moral, free_tries=True
            )


def _lay_out(shape: _Shape, rng: Random) -> Deal | None:
    """Center cards of different numbers, and a hand with the cards that fit them."""
    pile = shuffled(_CARDS, rng)
    center, hand = [pile.pop() for _match in shape.matches], list[Card]()
    if len({card.number for card in center}) < len(center):
        return None
    for target, size in zip(center, shape.matches, strict=True):
        fitting = (move.cards for move in match_moves(pile[:12], [target]))
        if not (played := next((cards for cards in fitting if len(cards) == size), None)):
            return None
        hand += played
        pile = [card for card in pile if card not in played]
    hand = [*hand, *reversed(pile)][: shape.hand_size]
    return Deal(Cards(shuffled(hand, rng)), Cards(shuffled(center, rng)))


def _is_good(table: Deal, shape: _Shape) -> bool:
    """Single matches are not enough, and some match that fits leads away from the goal."""
    goal, moves = sum(shape.matches) + shape.bonus, match_moves(table.hand, table.center)
    singles = [move for move in moves if len(move.cards) == 1]
    by_singles = sum(
        max((sheds(move) for move in singles if move.target == target), default=0)
        for target in table.center
    )
    doubles = [move for move in moves if len(move.cards) == 2]
    is_bonus_needless = shape.bonus and any(
        one.target != other.target and {*one.cards, *other.cards} == {*table.hand}
        for one, other in combinations(doubles, 2)
    )
    return (
        not is_bonus_needless
        and by_singles < goal == best_turn(table.hand, table.center).cards_shed
        and any(_most_after(move, table) < goal for move in moves)
    )


def _most_after(move: Move, table: Deal) -> int:
    hand = [card for card in table.hand if card not in move.cards]
    center = [card for card in table.center if card != move.target]
    return len(move.cards) + best_turn_found(hand, center, move.kind in COLOR_KINDS).cards_shed


def read_day(day: object) -> date:
    if isinstance(day, date):
        return day
    if isinstance(day, str):
        with suppress(ValueError):
            return date.fromisoformat(day.strip())
    raise wrong_argument("day", _("a date such as '2026-09-30'"), day)


class DatedPuzzle(PlayPuzzle):
    """The block of `lessons.daily_puzzle` with a day."""

    def __init__(self, day: date | str | None, id: str | None) -> None:
        MarkedBlock.__init__(self, id)
        self.puzzle = puzzle_of(read_day(day))
