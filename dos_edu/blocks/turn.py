"""A person's turn, for puzzles and whole games: moves in words, taps and hints, and the table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from dos_edu.art.cards import card_back, card_svg
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.card import Card, positions
from dos_edu.game.matching import Kind, fit, kind_name
from dos_edu.game.moves import CALL, CATCH, DRAW, END, Action, Move, lay_move, match_move, read_move
from dos_edu.game.refusals import IllegalMove
from dos_edu.game.round import Phase, Round
from dos_edu.i18n import N_, _, ngettext
from dos_edu.learner.answers import HINT
from dos_edu.learner.exercise import Exercise, Recorder, step
from dos_edu.learner.feedback import Feedback, SumPicture, diagnose, how_many_more
from dos_edu.ui.controls import bubble, button, row
from dos_edu.ui.motion import drop_target
from dos_edu.ui.table import Row, card_picture, card_row, hand_area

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


# These rules say only what may not be done.
_DEAD_ENDS = ("one-draw", "draw-or-match", "matching-over", "no-bonus", "refill-first")


def refusal(error: IllegalMove, table: Round) -> Feedback:
    """Why not, and what to do instead."""
    if error.rule in ("no-match", "three-cards"):
        return verdict(error.move)
    text = f"{error.reason} {what_now(table)}" if error.rule in _DEAD_ENDS else error.reason
    return Feedback(text, "wrong", error.rule)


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
    return Feedback(text)


TOP_HINT = 4
_PLAIN_HINTS = {
    Action.DRAW: N_("Tap the draw pile."),
    Action.LAY: N_("Tap the glowing card, then the empty place in the center row."),
    Action.END: N_("Tap “Done”."),
    Action.CALL: N_("You have held two cards. Tap “DOS!”"),
    Action.CATCH: N_("They held two cards and did not call. Tap “Caught you!”"),
}


class TurnExercise(Exercise, ABC):
    """A turn that a person plays by tapping. Hints are about the move `pointer`.

    `hints` counts how many of them have been given for that move.
    """

    may_draw = True

    def __init__(self, table: Round, prompt: str, recorder: Recorder) -> None:
        super().__init__(prompt, recorder)
        self.table = table
        self._mistakes: set[object] = set()  # Each with the position in which it was made.
        self.clear()

    @property
    @abstractmethod
    def hand(self) -> list[Card]: ...

    def try_move(self, move: Move) -> None:
        self._attempt_written(str(move))

    @step("move")
    def _attempt_written(self, move: str) -> None:
        played, table = read_move(move), self.table
        tried = (played, table.phase, len(table.draw_pile), tuple(self.hand), tuple(table.center))
        self.judge(played)
        if is_mistake := "slip" in self._notes:
            self._is_repeat = tried in self._mistakes
            self._mistakes.add(tried)
        if played.target or self.done or is_mistake:
            self.note(given=move)

    @abstractmethod
    def judge(self, move: Move) -> None:
        """Play `move`, or say why not."""

    @abstractmethod
    def advice(self) -> Move:
        """A good move to make now."""

    def clear(self) -> None:
        self.picked: list[int] = []
        self.pointer: Move | None = None
        self.hints = 0
        self._skips_bonus = False
        self._waits_on: int | None = None  # The center card on which a dropped card lies.

    def tap_hand(self, index: int) -> None:
        self.calm()
        self._waits_on = None
        if index in self.picked:
            self.picked.remove(index)
        else:
            self.picked.append(index)

    def tap_center(self, index: int) -> None:
        if not self.picked:
            self.tell(Feedback(_("First tap one or two cards in your hand.")))
            return
        picked, self.picked = self.picked, []
        self.try_move(match_move([self.hand[i] for i in picked], self.table.center[index]))
        if self._is_half_a_sum(self.feedback):
            text = " ".join([self.feedback.text, _("For a sum, tap both cards first.")])
            self.tell(replace(self.feedback, text=text, slip=None))

    @staticmethod
    def _is_half_a_sum(feedback: Feedback) -> bool:
        parts, target = feedback.picture or ((), 0)
        return feedback.tone == "wrong" and len(parts) == 1 and parts[0] < target

    def drop_on_center(self, index: int, dragged: int) -> None:
        """A card that is too low waits on its center card for a second one."""
        if self._waits_on not in (None, index):
            self.picked = []
        self._waits_on = None
        self.picked = [*dict.fromkeys([*self.picked, dragged])]
        low, target = self.hand[dragged].number, self.table.center[index].number
        may_match = self.table.phase is not Phase.CLOSING
        if may_match and len(self.picked) == 1 and low and target and low < target:
            self._waits_on = index
            text = _("Which card goes with {number} to make {target}?")
            picture = SumPicture((low,), target)
            self.tell(Feedback(text.format(number=low, target=target), picture=picture))
        else:
            self.tap_center(index)

    def drop_on_gap(self, dragged: int) -> None:
        self.picked = [dragged]
        self.tap_gap()

    def tap_gap(self) -> None:
        if len(self.picked) != 1:
            self.tell(Feedback(_("First choose just one card in your hand.")))
            return
        self.try_move(lay_move(self.hand[self.picked.pop()]))

    @property
    def has_bonus(self) -> bool:
        """Whether the player has a bonus to lay now."""
        return not self.done and self.table.phase is Phase.CLOSING and self.table.can_lay

    @property
    def keeps_bonus(self) -> bool:
        return self.has_bonus and not self._skips_bonus

    def skip_bonus(self) -> None:
        self._skips_bonus, self.picked = True, []
        self.tell(Feedback(_("Tap “Done”.")))

    def tap_done(self) -> None:
        """It gives up no bonus that was not skipped. A card that is chosen for one is laid."""
        if self.has_bonus and self.picked:
            self.tap_gap()
        elif self.keeps_bonus:
            self.tell(Feedback(_("You still have a bonus. Tap a card, then “Lay here”.")))
        else:
            self.try_move(END)

    @step("hint")
    def hint(self) -> None:
        self.stumbles += 1
        self.note(verdict=HINT)
        self.climb()

    def climb(self) -> None:
        """Climb one rung: the center card, one of the cards, the picture, the answer."""
        move = self.pointer = self.advice()
        self.picked = []
        if move.target is None:
            self.hints = TOP_HINT
            skip = _("Tap “Skip the bonus”, then “Done”.")
            is_skip = move == END and self.keeps_bonus
            self.tell(Feedback(skip if is_skip else _(_PLAIN_HINTS[move.action])))
            return
        parts = addends(move)
        self.hints = TOP_HINT if self.hints and len(parts) == 1 else min(self.hints + 1, TOP_HINT)
        ladder = (
            _("Look at the glowing center card. What can you play on it?"),
            _("Use the glowing card in your hand. Which card goes with it?"),
            how_many_more(move.cards[0], move.target, parts),
            _("Tap what glows in your hand, then the glowing center card."),
        )
        text = ladder[self.hints - 1]
        picture = SumPicture(parts[:1], sum(parts)) if self.hints == 3 else None
        self.tell(Feedback(text, picture=picture))

    @property
    def lit_center(self) -> list[int]:
        target = self.pointer.target if self.pointer else None
        return [self.table.center.index(target)] if target else []

    @property
    def lit_hand(self) -> list[int]:
        return positions(self.pointer.cards[: self.hints // 2] if self.pointer else (), self.hand)


def player_tag(
    name: str, held: int, *, is_bot: bool, active: bool, note: Child = None, key: str | None = None
) -> Html:
    """With a `key`, the player's cards fly to and from this tag."""
    count = ngettext("{count} card", "{count} cards", held).format(count=held)
    return tag(
        "div.player.active" if active else "div.player",
        icon("bot" if is_bot else "person"),
        tag("b", name),
        tag("span.backs", (tag("i") for _card in range(min(held, 10)))),
        tag("span", count, data_key=count),
        note,
        aria_current=active,
        data_key=key,
        data_holds=key and held,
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


def _glow(exercise: TurnExercise, action: Action) -> str:
    return "lit" if exercise.pointer and exercise.pointer.action is action else ""


class Shown(NamedTuple):
    """The cards on the felt. `lying` is drawn on center cards, and the last `new` are marked."""

    center: Sequence[Card]
    hand: Sequence[Card]
    discarded: Card | None
    lying: Mapping[int, Html] = MappingProxyType({})
    new: int = 0
    why_new: str = ""


def felt(
    exercise: TurnExercise,
    players: Child,
    *,
    playing: bool,
    calls: bool,
    hidden: bool = False,
    shown: Shown | None = None,
    is_busy: bool = False,
) -> Html:
    """The table, as it stands or as `shown`. Unless `playing` it is only a picture.

    With `hidden`, the hand lies face down. While it `is_busy`, nobody can call or catch.
    """
    table = exercise.table
    shown = shown or Shown(table.center, exercise.hand, next(reversed(table.discard_pile), None))
    draws = playing and exercise.may_draw
    pile = button(
        "draw",
        join(card_back(), tag("span.badge", _("Draw"))),
        partial(exercise.try_move, DRAW) if draws else None,
        f"card.pile.{_glow(exercise, Action.DRAW)}",
        once=True,
        aria_label=_("Draw"),
        data_pile="draw",
    )
    gap = (
        playing
        and table.can_lay
        and button(
            "lay",
            _("Lay here"),
            exercise.tap_gap,
            f"card.gap.{_glow(exercise, Action.LAY)}",
            once=True,
            **drop_target("lay", exercise.drop_on_gap),
        )
    )
    marks = dict.fromkeys(
        range(len(shown.hand) - shown.new, len(shown.hand)), tag("span.new", _("New"))
    )
    center, held = Row(shown.center, below=shown.lying), Row(shown.hand, below=marks)
    if not is_busy:
        center = replace(center, lit=exercise.lit_center)
        held = replace(held, selected=exercise.picked, lit=exercise.lit_hand)
    if playing:
        center = replace(center, tap=exercise.tap_center, once=True, drop=exercise.drop_on_center)
        held = replace(held, tap=exercise.tap_hand)
    discards = tag(
        "div.discards",
        tag("div.card", card_svg(shown.discarded)) if shown.discarded else None,
        role="img",
        aria_label=_("Discard pile"),
        data_key="discards",
        data_pile="discard",
    )
    hand = (
        (tag("p.caption", _("The hands are hidden.")), face_down(3))
        if hidden
        else hand_area(held, news=shown.why_new)
    )
    return tag(
        "div.felt.turn",
        tag("div.players", players),
        tag("p.caption", _("Center row"), aria_hidden=True),
        tag("div.middle", pile, card_row(center, "center", _("Center row")), gap, discards),
        tag("div.own", hand, data_takes="draw" if draws else None),
        calls and _call_buttons(exercise, is_busy),
        data_key="felt",
    )


def _move_button(
    exercise: TurnExercise, move: Move, label: str, picture: str, style: str, is_busy: bool = False
) -> Html:
    style = f"{style}.{_glow(exercise, move.action)}"
    action = exercise.tap_done if move == END else partial(exercise.try_move, move)
    return button(str(move), label, None if is_busy else action, style, icon=picture, once=True)


def seat_bubble(exercise: TurnExercise) -> Html:
    """The message, with the only way to give up a bonus."""
    skip = exercise.keeps_bonus and button(
        "skip-bonus", _("Skip the bonus"), exercise.skip_bonus, f"btn.{_glow(exercise, Action.END)}"
    )
    return bubble(exercise.feedback, offer=skip)


def done_button(exercise: TurnExercise) -> Html:
    ready = END in exercise.table.legal_moves() and not exercise.keeps_bonus
    return _move_button(exercise, END, _("Done"), "check", "btn.primary" if ready else "btn")


def _call_buttons(exercise: TurnExercise, is_busy: bool) -> Html:
    """Always both, so that they give nothing away."""
    return row(
        _move_button(exercise, CALL, _("DOS!"), "shout", "btn.call", is_busy),
        _move_button(exercise, CATCH, _("Caught you!"), "catch", "btn", is_busy),
    )
