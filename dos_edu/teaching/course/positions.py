"""The three kinds of position that a stage is made of. Texts are marked with `N_`."""

from collections.abc import Callable
from dataclasses import dataclass

from dos_edu.game.card import Cards


@dataclass(frozen=True)
class Play:
    """A turn to play through the engine, against one opponent.

    `goal` lists what must happen, in any order: match, single, double, color, double_color, draw,
    lay, end, call, catch, out, a wild that is used (W2, #), or best, for shedding the most.
    `trap` lists moves whose last is the tempting mistake, and `slip` is the reason it must get.
    """

    prompt: str
    hand: str
    center: str
    goal: str
    trap: str
    slip: str
    pile: str = ""  # The next cards to be drawn.
    opponent: str = "R1 G1 B4 Y5 R3"
    before: str = ""  # The opponent's turn, just played.
    moral: str = ""  # Said at the end.


@dataclass(frozen=True)
class Spot:
    """Cards of which one is to be tapped. `trap` is the position of the tempting one."""

    prompt: str
    cards: str
    answer: Callable[[Cards], int]
    trap: int
    reason: str
    moral: str


@dataclass(frozen=True)
class Points:
    """Cards to score."""

    prompt: str
    cards: str
    moral: str = ""


Position = Play | Spot | Points


@dataclass(frozen=True)
class Stage:
    """`check` stands for the stage in the final check. `essential` ones are enough to play."""

    id: str
    title: str
    cards: str
    positions: tuple[Position, ...]
    check: Position | None = None
    essential: bool = False
    with_calls: bool = False  # The buttons for calling and catching are on the table.
    guided: bool = True  # The first position shows its moves.
