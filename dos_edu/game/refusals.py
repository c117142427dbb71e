"""The rules that a move can break, each with a stable id."""

from dos_edu.errors import DosError
from dos_edu.game.moves import Move
from dos_edu.game.rules import require_choice
from dos_edu.i18n import N_, _

RULES = {
    "over": N_("The game is over."),
    "not-in-hand": N_("You can play only cards from your hand."),
    "not-in-center": N_("Match a card that is in the center row now. Each is matched only once."),
    "three-cards": N_("At most two cards go on one center card."),
    "no-match": N_("One card must have the center card's number, or two must add up to it."),
    "matching-over": N_("It is too late to match. New center cards wait for the next turn."),
    "one-draw": N_("You draw only one card in a turn."),
    "draw-or-match": N_("You cannot draw after a match."),
    "must-act": N_("First make a match, or draw a card."),
    "must-lay": N_("After drawing, make a match or lay one card in the center row."),
    "draw-first": N_("Draw a card before you lay one."),
    "refill-first": N_("Finish matching first. Bonus cards come after the row is filled up."),
    "no-bonus": N_("You may lay a card only for a color match, or after drawing with no match."),
    "catch-first": N_("Before the next turn starts, catch the missed call or pass."),
    "nothing-to-pass": N_("You cannot pass your turn."),
}


class IllegalMove(DosError):
    """An error for a move that the rules do not allow now. `reason` says why.

    Args:
        move: The move that was tried.
        rule: The id of the rule that it breaks, such as "no-match".

    Example:
        >>> from dos_edu import Game, IllegalMove
        >>> try:
        ...     Game(seed=1).play("end")
        ... except IllegalMove as error:
        ...     print(error.reason)
        First make a match, or draw a card.
    """

    def __init__(self, move: Move, rule: str) -> None:
        require_choice("rule", rule, tuple(RULES))
        self.move, self.rule = move, rule
        self.reason = _(RULES[rule])
        super().__init__(_("Cannot play “{move}”. {reason}").format(move=move, reason=self.reason))
