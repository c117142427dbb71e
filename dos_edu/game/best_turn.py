"""The turn that sheds most cards, by branch and bound over the center cards."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.game.card import Card, Pictured, positions
from dos_edu.game.matching import COLOR_KINDS, Match, fit
from dos_edu.game.moves import Move, match_moves
from dos_edu.game.notation import CardsLike, read_center, read_hand
from dos_edu.game.rules import Rules
from dos_edu.i18n import _

STEP_BUDGET = 3_000_000  # Matches looked at. Not a time, so that every machine gives one result.


@dataclass(frozen=True)
class Turn(Pictured):
    """The matches of one turn. `cards_shed` counts their cards and the bonus cards laid."""

    matches: tuple[Match, ...]
    cards_shed: int
    _hand: Sequence[Card] = field(default=(), repr=False, compare=False)
    _center: Sequence[Card] = field(default=(), repr=False, compare=False)

    def _repr_svg_(self) -> str:
        from dos_edu.art.tables import turn_svg

        return turn_svg(self._center, self._hand, self.matches, self.cards_shed)


def best_turn(hand: CardsLike, center: CardsLike, rules: Rules | str = "classic") -> Turn:
    """The matches that shed most without drawing. Ties go to more double color matches.

    Args:
        hand: The cards held, as text ("R3 B4 G#") or as a list of cards.
        center: The center row, such as "R7" or "R7 Y8".
        rules: A `Rules`, or the name of a preset.

    Example:
        >>> from dos_edu import best_turn
        >>> turn = best_turn("R3 R4 B9 G1", "R7 Y9")
        >>> len(turn.matches), turn.cards_shed
        (2, 4)
    """
    search = _Search(read_hand(hand, rules), read_center(center, rules))
    if not search.is_exact:
        raise DosError(_("There are too many ways to play this table. Try fewer cards."))
    return search.turn()


def best_turn_found(hand: Sequence[Card], center: Sequence[Card], bonus: int = 0) -> Turn:
    """For bots and the coach, who must answer on any table. `bonus` is already earned."""
    return _Search(hand, center, bonus).turn()


def sheds(move: Move) -> int:
    """The cards of a match, and its bonus card."""
    return len(move.cards) + (move.kind in COLOR_KINDS)


class _Option(NamedTuple):
    """A match to try, with how many cards it sheds and, as bit fields, which it uses."""

    sheds: int
    uses: int
    move: Move


class _OutOfSteps(Exception):
    """The signal that a search has used up its steps."""


class _Search:
    """A search for the turn that sheds most.

    The unplayed cards are one integer, `free`, with a bit field that counts each kind of card.
    The top bit of each field is a guard: taking a card that is not there borrows from it.
    """

    def __init__(self, hand: Sequence[Card], center: Sequence[Card], bonus: int = 0) -> None:
        self.hand, self.center = hand, center
        width = len(hand).bit_length() + 1
        unit = {card: 1 << width * place for place, card in enumerate(Counter(hand))}
        self.guards = sum(unit.values()) << width - 1

        def options(target: Card) -> list[_Option]:
            moves = sorted(match_moves(hand, [target]), key=sheds, reverse=True)
            return [_Option(sheds(m), sum(unit[card] for card in m.cards), m) for m in moves]

        # The center card with fewest matches goes first, before others take its cards.
        choices = sorted(enumerate(map(options, center)), key=lambda item: len(item[1]))
        self.positions = [position for position, found in choices if found]
        self.options = [found for _position, found in choices if found]
        self.double_colors = [[o.uses for o in found if o.sheds == 3] for found in self.options]
        self.known_double_colors: dict[tuple[int, int], int] = {}
        self.visited: set[tuple[int, int, int, int]] = set()
        self.steps = 0
        self.best_score = (-1, 0)
        self.best: tuple[Move | None, ...] = ()
        self.is_exact = False
        with suppress(_OutOfSteps):
            self.branch((), self.guards + sum(unit[card] for card in hand), len(hand), bonus, 0)
            self.is_exact = True

    def branch(
        self, chosen: tuple[Move | None, ...], free: int, held: int, shed: int, doubles: int
    ) -> None:
        depth = len(chosen)
        if depth == len(self.options):
            score = (min(shed, len(self.hand)), doubles)
            if score > self.best_score:
                self.best_score, self.best = score, chosen
            return
        if (state := (depth, free, shed, doubles)) in self.visited:
            return
        self.visited.add(state)
        # The first descent is not bounded, so there is a good turn even if the steps run out.
        bound = self.bound(depth, free, held, shed, doubles) if self.best else None
        for gain, uses, move in self.options[depth]:
            if bound and bound <= self.best_score:
                return
            if (free - uses) & self.guards == self.guards:
                rest = (free - uses, held - len(move.cards), shed + gain, doubles + (gain == 3))
                self.branch((*chosen, move), *rest)
                bound = bound or self.bound(depth, free, held, shed, doubles)
        self.branch((*chosen, None), free, held, shed, doubles)

    def bound(self, depth: int, free: int, held: int, shed: int, doubles: int) -> tuple[int, int]:
        """No turn that goes on from here scores more."""
        guards, gains = self.guards, 0
        for options in self.options[depth:]:
            self.spend(len(options))
            gains += next(
                (min(g, 2) for g, uses, _m in options if (free - uses) & guards == guards), 0
            )
        more = self.most_double_colors(depth, free, held)
        return min(shed + gains + more, len(self.hand)), doubles + more

    def most_double_colors(self, depth: int, free: int, held: int) -> int:
        limit = min(held // 2, len(self.options) - depth)
        if limit == 0:
            return 0
        if (most := self.known_double_colors.get((depth, free))) is None:
            self.spend(len(self.double_colors[depth]) + 5)
            most = 0
            for uses in self.double_colors[depth]:
                if most < limit and (free - uses) & self.guards == self.guards:
                    most = max(most, 1 + self.most_double_colors(depth + 1, free - uses, held - 2))
            if most < min(limit, len(self.options) - depth - 1):
                most = max(most, self.most_double_colors(depth + 1, free, held))
            self.known_double_colors[depth, free] = most
        return most

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > STEP_BUDGET:
            raise _OutOfSteps

    def turn(self) -> Turn:
        unplayed: list[Card | None] = list(self.hand)
        found = []
        for position, move in sorted(zip(self.positions, self.best, strict=True)):
            if move is None:
                continue
            indices = sorted(positions(move.cards, unplayed))
            unplayed = [None if i in indices else card for i, card in enumerate(unplayed)]
            reading = fit(self.center[position], *(self.hand[index] for index in indices))
            assert reading
            found.append(Match(position, tuple(indices), *reading))
        return Turn(tuple(found), self.best_score[0], self.hand, self.center)
