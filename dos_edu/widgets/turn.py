"""The table during a turn, for the rules course and for whole games."""

from collections.abc import Sequence
from functools import partial

from dos_edu.art.cards import card_back
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.matching import kind_name
from dos_edu.game.moves import CALL, CATCH, DRAW, END, Action, Move
from dos_edu.i18n import _, ngettext
from dos_edu.teaching.narration import addends
from dos_edu.teaching.seat import Seat
from dos_edu.widgets.controls import button, row
from dos_edu.widgets.table import Row, card_picture, card_row, hand_area


def player_tag(name: str, held: int, *, is_bot: bool, active: bool, note: Child = None) -> Html:
    count = ngettext("{count} card", "{count} cards", held).format(count=held)
    return tag(
        "div.player.active" if active else "div.player",
        icon("bot" if is_bot else "person"),
        tag("b", name),
        tag("span.backs", (tag("i") for _card in range(min(held, 10)))),
        tag("span", count, data_key=count),
        note,
        aria_current=active,
    )


def _step(move: Move) -> Html | None:
    if move.target and move.kind:
        parts = addends(move)
        played = [
            card_picture(card, None if card.number else f"= {number}")
            for card, number in zip(move.cards, parts, strict=True)
        ]
        target = card_picture(move.target, None if move.target.number else f"= {sum(parts)}")
        written = tag("span.written", Html(" + ".join(played)), " = ", target)
        return tag("li", written, tag("small", kind_name(move.kind)))
    if move.action is Action.LAY:
        return tag("li", card_picture(move.cards[0]), tag("small", _("laid")))
    if move.action is Action.DRAW:
        return tag("li", tag("div.card", card_back()), tag("small", _("drew a card")))
    return tag("li.shout", _("DOS!")) if move.action is Action.CALL else None


def turn_strip(label: str, moves: Sequence[Move], *, announce: bool = False) -> Html | None:
    """A turn as its sums."""
    steps = join(map(_step, moves))
    if not steps:
        return None
    spoken = announce and tag("span.sr-only", _in_words(moves), data_announce=True)
    return tag("div.strip", tag("h2", label), tag("ol", steps), spoken, data_key=f"strip-{label}")


def _in_words(moves: Sequence[Move]) -> str:
    words = {Action.DRAW: _("drew a card"), Action.LAY: _("laid"), Action.CALL: _("DOS!")}
    return ", ".join(
        f"{' + '.join(map(str, addends(move)))} = {sum(addends(move))}"
        if move.kind
        else words[move.action]
        for move in moves
        if move.kind or move.action in words
    )


def face_down(count: int) -> Html:
    return tag("div.cards", [tag("div.card", card_back())] * count, data_key="face-down")


def _glow(seat: Seat, action: Action) -> str:
    return "lit" if seat.pointer and seat.pointer.action is action else ""


def felt(seat: Seat, players: Child, *, playing: bool, calls: bool, hidden: bool = False) -> Html:
    """The table. Unless `playing` it is only a picture. With `hidden`, the hand lies face down."""
    table = seat.table
    pile = button(
        "draw",
        join(card_back(), tag("span.badge", _("Draw"))),
        partial(seat.attempt, DRAW) if playing else None,
        f"card.pile.{_glow(seat, Action.DRAW)}",
        aria_label=_("Draw"),
    )
    gap = (
        playing
        and table.can_lay
        and button("lay", _("Lay here"), seat.tap_gap, f"card.gap.{_glow(seat, Action.LAY)}")
    )
    center = Row(table.center, seat.tap_center if playing else None, lit=seat.lit_center)
    held = Row(seat.hand, seat.tap_hand if playing else None, seat.picked, seat.lit_hand)
    return tag(
        "div.felt.turn",
        tag("div.players", players),
        tag("p.caption", _("Center row"), aria_hidden=True),
        tag("div.middle", pile, card_row(center, "center", _("Center row")), gap),
        (tag("p.caption", _("The hands are hidden.")), face_down(3)) if hidden else hand_area(held),
        calls and _call_buttons(seat),
        data_key="felt",
    )


def _move_button(seat: Seat, move: Move, label: str, picture: str, style: str = "btn") -> Html:
    style = f"{style}.{_glow(seat, move.action)}"
    return button(str(move), label, partial(seat.attempt, move), style, icon=picture)


def done_button(seat: Seat) -> Html:
    ready = END in seat.table.legal_moves()
    return _move_button(seat, END, _("Done"), "check", "btn.primary" if ready else "btn")


def _call_buttons(seat: Seat) -> Html:
    """Always both, so that they give nothing away."""
    return row(
        _move_button(seat, CALL, _("DOS!"), "shout", "btn.call"),
        _move_button(seat, CATCH, _("Caught you!"), "catch"),
    )
