"""A recorded move of a game or a puzzle, in a teacher's words."""

from contextlib import suppress

from dos_edu.errors import DosError
from dos_edu.game.card import card_name
from dos_edu.game.moves import Action, Move, read_move
from dos_edu.game.refusals import RULES
from dos_edu.i18n import N_, _
from dos_edu.learner.answers import WRONG, Answer
from dos_edu.learner.slips import kind_of

_WORDS = {
    Action.MATCH: N_("{cards} on {target}"),
    Action.LAY: N_("Laid {cards}"),
    Action.DRAW: N_("Tapped “Draw”"),
    Action.END: N_("Tapped “Done”"),
    Action.CALL: N_("Tapped “DOS!”"),
    Action.CATCH: N_("Tapped “Caught you!”"),
}


def _move_in(answer: Answer) -> Move | None:
    """What was typed or chosen is no move, even if it is "draw". A puzzle's words have an arrow."""
    if "→" in answer.question or not (answer.task or answer.class_task):
        with suppress(DosError):
            move = read_move(answer.given)
            if str(move) == answer.given and move.action in _WORDS:
                return move
    return None


def given_in_words(answer: Answer) -> str:
    """Any answer but a move is as it was given."""
    if not (move := _move_in(answer)):
        return answer.given
    cards, target = " + ".join(map(card_name, move.cards)), move.target and card_name(move.target)
    return _(_WORDS[move.action]).format(cards=cards, target=target)


def why_wrong(answer: Answer) -> str:
    """For a move, whose cards may add up and still be refused."""
    if not (answer.verdict == WRONG and answer.slip and _move_in(answer)):
        return ""
    return _(RULES.get(answer.slip) or kind_of(answer.slip).name)
