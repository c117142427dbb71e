"""Moves in words: what one earned, why one was refused, and what can be done now."""

from dos_edu.game.matching import Kind, fit
from dos_edu.game.moves import Action, Move
from dos_edu.game.refusals import IllegalMove
from dos_edu.game.round import Phase, Round
from dos_edu.i18n import N_, _, ngettext
from dos_edu.teaching.diagnosis import diagnose
from dos_edu.teaching.feedback import Feedback, SumPicture

_EARNS = {
    Kind.SINGLE_NUMBER: N_("A single number match!"),
    Kind.DOUBLE_NUMBER: N_("A double number match!"),
    Kind.SINGLE_COLOR: N_("A single color match! You earn a bonus: lay one card."),
    Kind.DOUBLE_COLOR: N_("A double color match! You may lay one card, and the others draw one."),
}


def addends(move: Move) -> tuple[int, ...]:
    assert move.target
    reading = fit(move.target, *move.cards)
    assert reading
    return reading.addends


def is_half_color(move: Move) -> bool:
    """A double number match in which one card has the center card's color."""
    color = move.target.color if move.target else None
    shares = color is not None and any(card.color == color for card in move.cards)
    return move.kind is Kind.DOUBLE_NUMBER and shares


def verdict(move: Move) -> Feedback:
    """Whether an attempt to match fits, and what it earns."""
    assert move.target
    if move.kind is None:
        return diagnose(move.target, move.cards)
    parts = addends(move)
    sentences = [_(_EARNS[move.kind])]
    if is_half_color(move):
        sentences.append(_("One card of the color is not enough for a bonus."))
    if len(parts) == 1:
        return Feedback(" ".join(sentences), "good")
    written = _("{sum}.").format(sum=f"{parts[0]} + {parts[1]} = {sum(parts)}")
    return Feedback(" ".join([written, *sentences]), "good", picture=SumPicture(parts, sum(parts)))


def refusal(error: IllegalMove) -> Feedback:
    if error.rule in ("no-match", "three-cards"):
        return verdict(error.move)
    return Feedback(error.reason, "wrong", error.rule)


def what_now(table: Round) -> str:
    """What the player may do. It does not tell whether a match exists, or a call is due."""
    if table.phase is Phase.START:
        return _("Tap one or two of your cards, then a center card. Or draw a card.")
    if table.phase is Phase.DRAWN:
        return _("Make a match now, or tap a card and lay it in the center row.")
    if table.phase is Phase.MATCHED:
        return _("Match again if you can. Then tap “Done”.") if table.center else _("Tap “Done”.")
    if not table.bonus:
        return _("Tap “Done”.")
    return ngettext(
        "Bonus! Tap a card and lay it in the center row.",
        "Bonus! You may lay {count} cards in the center row.",
        table.bonus,
    ).format(count=table.bonus)


def after_move(table: Round, move: Move) -> Feedback:
    """What `move` did, and what comes next in the same turn."""
    if move.action is Action.CALL:
        return Feedback(" ".join([_("DOS!"), what_now(table)]), "good")
    if move.action is not Action.MATCH:
        return Feedback(what_now(table))
    said = verdict(move)
    return Feedback(f"{said.text} {what_now(table)}", "good", picture=said.picture)


def forgot_to_call() -> Feedback:
    return Feedback(_("Wait! You have held two cards. What do you call?"), "wrong", "missed-call")


def needless(move: Move) -> Feedback:
    if move.action is Action.CALL:
        text = _("Call “DOS!” in your own turn, when you hold two cards. No harm done.")
    else:
        text = _("There is no missed call to catch right now. No harm done.")
    return Feedback(text, "info", f"needless-{move.action}")
