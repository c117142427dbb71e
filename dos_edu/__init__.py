"""A teaching kit for the card game DOS.

The names in `__all__` and in `dos_edu.lessons` are public. Every other module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dos_edu.errors import DosError
from dos_edu.game.best_turn import best_turn
from dos_edu.game.card import Card
from dos_edu.game.dealing import deal
from dos_edu.game.game import Game, score
from dos_edu.game.matching import Match, matches
from dos_edu.game.notation import cards
from dos_edu.game.refusals import IllegalMove
from dos_edu.game.rules import Rules
from dos_edu.maths.events import held, match_count, points
from dos_edu.maths.simulation import tournament

if TYPE_CHECKING:
    from dos_edu.maths.answers import parse_answer
    from dos_edu.maths.exact import chance, count_hands, distribution, double_match_counts
    from dos_edu.maths.working.derivation import explain_chance

__all__ = [
    "Card",
    "DosError",
    "Game",
    "IllegalMove",
    "Match",
    "Rules",
    "best_turn",
    "cards",
    "chance",
    "count_hands",
    "deal",
    "distribution",
    "double_match_counts",
    "explain_chance",
    "held",
    "match_count",
    "matches",
    "parse_answer",
    "points",
    "score",
    "tournament",
]

# These need sympy, which takes seconds to load in a browser.
_LAZY = {
    "chance": "dos_edu.maths.exact",
    "count_hands": "dos_edu.maths.exact",
    "distribution": "dos_edu.maths.exact",
    "double_match_counts": "dos_edu.maths.exact",
    "explain_chance": "dos_edu.maths.working.derivation",
    "parse_answer": "dos_edu.maths.answers",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'dos_edu' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__
