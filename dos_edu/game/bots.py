"""Bots. Each is a function from what a player may see to one of the legal moves."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TextIO

from dos_edu.errors import DosError
from dos_edu.game.best_turn import best_turn_found, sheds
from dos_edu.game.card import Card, Cards, is_wild
from dos_edu.game.dealing import pick
from dos_edu.game.moves import CALL, CATCH, PASS, Move, lay_move, move_of, read_move
from dos_edu.game.notation import DealtCards
from dos_edu.game.round import CATCHING, Round
from dos_edu.i18n import _
from dos_edu.time_limit import call_with_time_limit

FORGETS = 0.4  # How often the easiest bot misses a call, its own or another's.
MAX_IDLE_MOVES = 100


class BotView(NamedTuple):
    """The part of the table that a bot may see when it chooses a move.

    `others` holds the opponents' hand sizes in turn order, and `bonus` the cards earned.
    """

    hand: Cards
    center: Cards
    others: tuple[int, ...]
    legal_moves: tuple[Move, ...]
    rng: Random
    bonus: int


Bot = Callable[[BotView], Move | str]


def view_of(table: Round, rng: Random) -> BotView:
    hands, moves = table.hands, table.legal_moves()
    return BotView(
        DealtCards(hands[table.turn]),
        DealtCards(table.center),
        tuple([len(hands[seat]) for seat in table.opponents(table.turn)]),
        tuple(moves[1:] if table.owes_call else moves),  # Without "call".
        rng,
        table.bonus,
    )


def decide(bot: Bot, table: Round, rng: Random) -> Move:
    """The bot's next move, checked to be legal.

    Calls and catches are made for it, so it thinks only about cards.
    """
    if table.phase is CATCHING:
        return CATCH if _remembers(bot, rng) else PASS
    view = view_of(table, rng)
    move = bot(view)
    if not isinstance(move, Move):
        move = read_move(move)
    if table.owes_call and table.ends_turn(move) and _remembers(bot, rng):
        return CALL
    for offered in view.legal_moves:
        if move is offered:  # The usual case, and far quicker than going through the rules.
            return move
    table.check(move)
    return move


class TimeLimitedBot:
    """A learner's bot under a time limit. A plain error says if it hangs or gives no move."""

    def __init__(self, bot: Bot, printed: TextIO | None) -> None:
        self._bot, self._printed, self._idle = bot, printed, 0

    def __call__(self, view: BotView) -> Move:
        given: object = call_with_time_limit(self._bot, view, printed=self._printed)
        if given is None:
            raise DosError(_("It returned nothing. Is a return missing?"))
        move = given if isinstance(given, Move) else read_move(given)
        # These two are always allowed and change nothing, so the same bot is asked again.
        self._idle = self._idle + 1 if move.action in (CALL.action, CATCH.action) else 0
        if self._idle > MAX_IDLE_MOVES:
            message = _(
                "It returns “{move}” again and again, so its turn never ends. Calls and catches "
                "are made for it. Return one of the legal moves."
            )
            raise DosError(message.format(move=move))
        return move


def _remembers(bot: Bot, rng: Random) -> bool:
    return bot is not random_bot or rng.random() >= FORGETS


def random_bot(view: BotView) -> Move:
    """Any match. Without one it draws, and lays any card when it may."""
    return pick(_matches(view) or _other_moves(view), view.rng)


def greedy_bot(view: BotView) -> Move:
    """The match that sheds most right now."""
    matches = _matches(view)
    return max(matches, key=sheds) if matches else pick(_other_moves(view), view.rng)


def _matches(view: BotView) -> list[Move]:
    return [move for move in view.legal_moves if move.kind]


def _other_moves(view: BotView) -> Sequence[Move]:
    """Without a match: the cards to lay, or else "draw" or "end"."""
    return [move for move in view.legal_moves if move.cards] or view.legal_moves


def planner_bot(view: BotView) -> Move:
    """Plans the whole turn. It lays high cards, and keeps the wilds and low cards that add up."""
    if any(move.kind for move in view.legal_moves):
        plan = best_turn_found(view.hand, view.center, view.bonus)
        if plan.matches:
            return move_of(plan.matches[0], view.hand, view.center)
    if any(move.cards and not move.kind for move in view.legal_moves):
        return lay_move(max(view.hand, key=_awkwardness))
    return view.legal_moves[-1]  # Draw, or end.


def _awkwardness(card: Card) -> tuple[bool, int]:
    return not is_wild(card), card.number or 0


BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "planner": planner_bot}
