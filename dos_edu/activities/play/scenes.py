"""The scenes of a game, drawn for one `Seat`. Of other hands they show only the size."""

from collections.abc import Callable, Sequence
from functools import partial

from dos_edu.activities.play.seat import Scene, Seat
from dos_edu.activities.play.story import Happening, Moment, words
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks import turn
from dos_edu.game.game import highest
from dos_edu.game.moves import CATCH, Move
from dos_edu.i18n import N_, _, ngettext
from dos_edu.learner.adding_up import values_in_words
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui import motion
from dos_edu.ui.table import Row, card_picture, card_row, stage, sum_pictures

# How many seconds a step stays. A sum takes a child longest to follow.
_SECONDS = {Happening.TURN: 1.0, Happening.MATCH: 2.8, Happening.REFILL: 1.4, Happening.DRAW: 1.4}
_OTHER_SECONDS, _SCENE_SECONDS = 2.4, 3.0
_WHY_NEW = {
    Happening.DRAW: N_("You drew a card."),
    Happening.DOUBLE_COLOR: N_("A double color match made you draw."),
    Happening.CAUGHT: N_("You forgot “DOS!” and had to draw."),
}


def game_view(seat: Seat, again: Child, notice: Child = None) -> Html:
    """`again` is shown when the game is over. A `notice` takes the place of the message bubble."""
    if seat.unseen:
        return _watching(seat, seat.unseen[0], notice)
    if (adding := seat.tally and seat.tally.in_steps) and not notice:
        done = ui.primary("next", _("Next"), partial(seat.add_up, None), once=True)
        return adding.draw(done, not adding.done and _add_for_me(seat))
    if seat.scene is Scene.DEALER:
        body = stage(_dealer_draws(seat), tag("h2", _("Who deals?")), _onward(seat))
    elif seat.scene is Scene.COACH:
        body = _better_turn(seat)
    elif seat.scene is Scene.SCORING:
        body = _scoring(seat)
    elif seat.scene is Scene.OVER:
        body = _ending(seat, again)
    else:
        body = _playing(seat)
    return join(notice or _bubble(seat), body)


def covered_view(seat: Seat, uncover: Callable[[], object]) -> Html:
    """A turn at a shared device, until its player asks to see the cards."""
    text = _("Pass the device to {next}.").format(next=seat.names[seat.mover])
    felt = turn.felt(seat, player_tags(seat), playing=False, calls=False, hidden=True)
    offer = _uncover_button("uncover", _turn_of(seat, seat.mover), uncover)
    return join(ui.bubble(Feedback(text), offer=offer), stage(felt, _heading(seat, seat.mover)))


def _uncovers_next(seat: Seat) -> bool:
    """Whether going on shows a hand that others at this device must not see."""
    is_between = seat.scene in (Scene.DEALER, Scene.BETWEEN) and seat.table.up_next is not None
    return seat.you is None and is_between


def _uncover_button(key: str, label: str, uncover: Callable[[], object]) -> Html:
    return ui.button(key, label, uncover, "btn.primary", icon="eye", once=True)


def _add_for_me(seat: Seat) -> Html:
    return ui.button("show", _("Add for me"), partial(seat.add_up, None))


def _bubble(seat: Seat) -> Html:
    offer = None
    if _uncovers_next(seat):
        offer = _uncover_button("next", _turn_of(seat, seat.table.up_next or 0), seat.proceed)
    elif seat.tally and not seat.tally.done:
        offer = _add_for_me(seat)
    elif seat.scene is Scene.TURN:
        return turn.seat_bubble(seat)
    return ui.bubble(seat.feedback, offer=offer)


def _turn_of(seat: Seat, player: int) -> str:
    if player == seat.you:
        return _("Your turn")
    return _("{name}'s turn").format(name=seat.names[player])


def _heading(seat: Seat, player: int, *, announce: bool = False) -> Html:
    return tag("h2", _turn_of(seat, player), data_announce=announce)


def player_tags(seat: Seat, moment: Moment | None = None) -> list[Html]:
    moment = moment or seat.story.now(seat.table, seat.mover)
    active = seat.game.places[0] if seat.scene is Scene.OVER else moment.mover
    scored = seat.game.rules.ending == "points"
    return [
        turn.player_tag(
            player.name,
            len(moment.hands[number]),
            is_bot=player.bot is not None,
            active=number == active,
            note=scored and tag("span.points", icon("star"), seat.scores[number]),
            key=None if number == seat.holder else f"player-{number}",
        )
        for number, player in enumerate(seat.players)
    ]


def _felt(seat: Seat, moment: Moment, *, playing: bool = False) -> Html:
    hand, new = [], []
    if seat.holder is not None:
        hand, new = moment.hands[seat.holder], moment.new[seat.holder]
    lying = {}
    if moment.event is Happening.MATCH and moment.move and moment.move.target:
        lying[moment.center.index(moment.move.target)] = _lying(moment.move)
    shown = turn.Shown(moment.center, hand, moment.discarded, lying, len(new), _why_new(new))
    return turn.felt(
        seat,
        player_tags(seat, moment),
        playing=playing,
        calls=bool(seat.unseen) or not seat.owes_answer,
        hidden=seat.holder is None,
        shown=shown,
        is_busy=bool(seat.unseen),
    )


def _why_new(causes: Sequence[Happening]) -> str:
    """One short sentence, however many causes there are."""
    if len(set(causes)) > 1:
        return _("You have new cards.")
    return _(_WHY_NEW[causes[0]]) if causes else ""


def _lying(move: Move) -> Html:
    """The played cards on their center card, with the sum."""
    parts = turn.addends(move)
    written = tag("b", f"{' + '.join(map(str, parts))} = {sum(parts)}")
    return tag("div.lying", tag("div", map(card_picture, move.cards)), written, data_key="lying")


def _watching(seat: Seat, moment: Moment, notice: Child) -> Html:
    said = words(moment, seat.names, seat.you)
    side = (
        _heading(seat, moment.mover),
        sum_pictures(said.picture),
        moment.event is Happening.CALL and motion.sound("call", seat.step_name),
        _pace(seat, _SECONDS.get(moment.event, _OTHER_SECONDS)),
    )
    return join(notice or ui.bubble(said), stage(_felt(seat, moment), *side))


def _pace(seat: Seat, seconds: float) -> Html:
    """A step goes by itself, unless the player has asked for time."""
    pause = ui.switch(
        "pause",
        _("Wait for me"),
        partial(setattr, seat, "is_paused", not seat.is_paused),
        icon="pause",
        is_on=seat.is_paused,
        data_autofocus=not seat.is_paused,
    )
    if seat.is_paused:
        step = ui.primary("step", _("Next"), seat.show_next, once=True)
        return tag("div.row", pause, step, data_harmless=True)
    timer = motion.after(seconds, "timer", seat.show_next, seat.step_name)
    return join(
        timer, ui.row(pause, ui.button("next", _("Skip"), seat.skip, icon="next", once=True))
    )


def _onward(seat: Seat, *others: Child) -> Html:
    if seat.goes_on_alone:
        return _pace(seat, _SCENE_SECONDS)
    if seat.owes_answer:
        return _answers(seat)
    has_button = seat.scene is not Scene.WAITING and not _uncovers_next(seat)
    return ui.row(*others, has_button and ui.primary("next", _("Next"), seat.proceed, once=True))


def _answers(seat: Seat) -> Html:
    """Neither is the one to tap, so they look alike and the focus stops one Tab short of them."""
    yes = ui.button("next", _("Yes, I heard it"), seat.proceed, icon="shout", once=True)
    catch = partial(seat.try_move, CATCH)
    no = ui.button("catch", _("No. Caught you!"), catch, icon="catch", once=True)
    return tag(
        "div.row.yes-or-no",
        yes,
        no,
        role="group",
        aria_label=seat.feedback.text,
        tabindex=-1,
        data_autofocus=True,
        data_key="yes-or-no",
    )


def _dealer_draws(seat: Seat) -> Html:
    rows = (
        Row(
            list(draw.values()),
            lit=[list(draw).index(player) for player in highest(draw)],
            below={i: tag("b", seat.names[player]) for i, player in enumerate(draw)},
        )
        for draw in seat.game.dealer_draws
    )
    drawn = (card_row(row, f"draw-{i}", _("Cards")) for i, row in enumerate(rows))
    return tag("div.felt.roomy", drawn, data_key="felt")


def _playing(seat: Seat) -> Html:
    playing = seat.scene is Scene.TURN
    felt = _felt(seat, seat.story.now(seat.table, seat.mover), playing=playing)
    if playing:
        undo = seat.undo if seat.undoable else None
        buttons = ui.row(
            ui.button("undo", _("Undo"), undo, icon="undo", data_rewinds=True),
            seat.coach and ui.hint_button(seat.hint),
            turn.done_button(seat),
        )
        heading = _heading(seat, seat.mover, announce=True)
        chime = motion.sound("turn", seat.mover)
        return stage(
            felt, heading, chime, sum_pictures(seat.feedback.picture), _recap(seat), buttons
        )
    may_watch = seat.you is None and seat.moves
    watch = may_watch and ui.button("watch", _("Watch the turn"), seat.watch_turn, icon="eye")
    is_past = seat.mover == seat.you or seat.table.up_next is None
    whose = not is_past and _heading(seat, seat.mover)
    return stage(felt, whose, _recap(seat), _onward(seat, watch or None))


def _recap(seat: Seat) -> Html | None:
    """The turn so far, or else the one before it, for whoever asks."""
    is_fresh = not seat.moves and seat.scene is not Scene.BETWEEN
    mover, moves = seat.turn_before if is_fresh else (seat.mover, seat.moves)
    strip = turn.turn_strip(seat.names[mover], moves)
    summary = tag("summary", _("What was played?"))
    return strip and tag("details.recap", summary, strip, data_key="recap")


def _better_turn(seat: Seat) -> Html:
    assert seat.better
    bonus = seat.better.bonus
    text = ngettext("Then lay {count} bonus card.", "Then lay {count} bonus cards.", bonus)
    strip = turn.turn_strip(_("A better turn"), seat.better.moves, announce=True)
    laid = bonus > 0 and tag("p.goal", text.format(count=bonus))
    return stage(tag("div.felt.roomy", strip, data_key="felt"), laid, _onward(seat))


def _scoring(seat: Seat) -> Html:
    tally = seat.tally
    assert tally
    in_steps = ui.button("in-steps", _("One card at a time"), tally.take_in_steps, icon="bulb")
    values = dict(enumerate(map(str, tally.values))) if tally.shows_values else {}
    felt = tag(
        "div.felt.roomy.valued",
        card_row(Row(tally.cards, badges=values), "hand", _("Cards")),
        tag("p.caption", values_in_words(seat.game.rules)),
        not tally.done and len(tally.cards) > 1 and ui.row(in_steps),
        data_key="felt",
    )
    entry = ui.form(
        "total",
        lambda typed: seat.add_up(ui.whole_number(typed["total"])),
        ui.field("total", _("Points"), inputmode="numeric"),
        ui.submit(_("Check")),
    )
    return stage(felt, _scoreboard(seat), _onward(seat) if tally.done else entry)


def _scoreboard(seat: Seat) -> Html:
    rows = (
        tag("tr", tag("th", name, scope="row"), tag("td", points))
        for name, points in zip(seat.names, seat.scores, strict=True)
    )
    goal = _("First to {points} points").format(points=seat.game.rules.winning_score)
    return tag("table.scores", tag("caption", goal), rows)


def _ending(seat: Seat, again: Child) -> Html:
    """A party for a winner at this screen. Whoever lost hears what they did well."""
    winner, *others = seat.game.places
    if winner in seat.people:
        title = _("You win!") if winner == seat.you else _("{name} wins!")
        confetti = tag("div.confetti", [tag("i")] * 24, aria_hidden=True)
        picture = join(confetti, tag("div.cup", icon("cup")), motion.sound("win"))
    else:
        title, picture = _("Good game!"), tag("div.cup.kind", icon("heart"))
    made = 0 if seat.you is None else seat.story.matches[seat.you]
    text = ngettext("You made {count} match.", "You made {count} matches.", made)
    felt = tag(
        "div.felt.roomy.ending",
        picture,
        tag("h2", title.format(name=seat.names[winner])),
        made > 0 and tag("p", text.format(count=made), data_announce=True),
        tag("div.players", player_tags(seat)),
        ui.row(again),
        data_key="felt",
    )
    if seat.game.rules.ending == "points":
        return stage(felt, _scoreboard(seat))
    places = (tag("li", seat.names[player]) for player in seat.game.places)
    return stage(felt, tag("ol.places", places)) if others else felt
