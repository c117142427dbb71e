"""The scenes of a game in progress."""

from functools import partial

from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.game import highest
from dos_edu.game.matching import Kind
from dos_edu.i18n import _, ngettext
from dos_edu.teaching.sitting import Scene, Sitting
from dos_edu.teaching.tally import values_in_words
from dos_edu.teaching.typed import whole_number
from dos_edu.widgets import controls as ui
from dos_edu.widgets import turn
from dos_edu.widgets.exercises import hint_button
from dos_edu.widgets.table import Row, card_row, stage, sum_pictures


def sitting_view(sitting: Sitting, again: Child) -> Html:
    if sitting.scene is Scene.DEALER:
        body = stage(_dealer_draws(sitting), ui.row(_onward(sitting)))
    elif sitting.scene is Scene.SCORING:
        body = _scoring(sitting)
    elif sitting.scene is Scene.OVER:
        stars = sitting.game.places[0] in sitting.people and ui.stars(3)
        players = tag("div.felt", tag("div.players", _players(sitting)))
        body = join(players, tag("div.panel.finish", stars, _scoreboard(sitting), again))
    else:
        body = _playing(sitting)
    return join(ui.bubble(sitting.feedback), body)


def _dealer_draws(sitting: Sitting) -> Html:
    rows = (
        Row(
            list(draw.values()),
            lit=[list(draw).index(seat) for seat in highest(draw)],
            below={i: tag("b", sitting.players[seat].name) for i, seat in enumerate(draw)},
        )
        for draw in sitting.game._dealer_draws
    )
    drawn = (card_row(row, f"draw-{i}", _("Cards")) for i, row in enumerate(rows))
    return tag("div.felt.roomy", drawn, data_key="felt")


def _turn_of(sitting: Sitting, seat: int) -> str:
    if sitting.people == [seat]:
        return _("Your turn")
    return _("{name}'s turn").format(name=sitting.players[seat].name)


def _onward(sitting: Sitting) -> Html:
    following = None if sitting.scene is Scene.COACH else sitting.up_next
    label = _("Next") if following is None else _turn_of(sitting, following)
    return ui.primary("next", label, sitting.proceed)


def _players(sitting: Sitting) -> list[Html]:
    scored = sitting.rules.ending == "points"
    return [
        turn.player_tag(
            player.name,
            len(sitting.table.hands[seat]),
            is_bot=player.bot is not None,
            active=seat
            == (sitting.game.places[0] if sitting.scene is Scene.OVER else sitting.mover),
            note=scored and tag("span.points", icon("star"), sitting.scores[seat]),
        )
        for seat, player in enumerate(sitting.players)
    ]


def _playing(sitting: Sitting) -> Html:
    playing = sitting.scene is Scene.TURN
    hidden = sitting.scene is Scene.BETWEEN and len(sitting.people) > 1
    if playing:
        undo = sitting.undo if sitting.undoable else None
        shown: Child = (
            tag("h2", _turn_of(sitting, sitting.mover), data_announce=True),
            sum_pictures(sitting.feedback.picture)
            or turn.turn_strip(_("This turn"), sitting.moves),
        )
        controls: Child = (
            ui.button("undo", _("Undo"), undo, icon="undo"),
            sitting.coach and hint_button(sitting.hint),
            turn.done_button(sitting),
        )
    else:
        shown = _better_turn(sitting) if sitting.scene is Scene.COACH else _last_turn(sitting)
        controls = _onward(sitting)
    felt = turn.felt(sitting, _players(sitting), playing=playing, calls=True, hidden=hidden)
    return stage(felt, shown, ui.row(controls))


def _better_turn(sitting: Sitting) -> Html:
    assert sitting.better
    bonus = sitting.better.bonus
    text = ngettext("Then lay {count} bonus card.", "Then lay {count} bonus cards.", bonus)
    strip = turn.turn_strip(_("A better turn"), sitting.better.moves, announce=True)
    return join(strip, bonus > 0 and tag("p.goal", text.format(count=bonus)))


def _last_turn(sitting: Sitting) -> Html:
    drawn = sum(move.kind is Kind.DOUBLE_COLOR for move in sitting.moves)
    text = ngettext(
        "Everyone else draws {count} card.", "Everyone else draws {count} cards.", drawn
    )
    strip = turn.turn_strip(sitting.players[sitting.mover].name, sitting.moves, announce=True)
    return join(strip, drawn > 0 and tag("p.goal", text.format(count=drawn), data_announce=True))


def _scoring(sitting: Sitting) -> Html:
    tally = sitting.tally
    assert tally
    values = dict(enumerate(map(str, tally.values))) if tally.shows_values else {}
    felt = tag(
        "div.felt.roomy",
        card_row(Row(tally.cards, badges=values), "hand", _("Cards")),
        tag("p.caption", values_in_words(sitting.rules)),
        data_key="felt",
    )
    entry = ui.form(
        "total",
        lambda typed: sitting.add_up(whole_number(typed["total"])),
        ui.field("total", _("Points"), inputmode="numeric"),
        ui.submit(_("Check")),
        ui.button("show", _("Add for me"), partial(sitting.add_up, None)),
    )
    onward = ui.row(ui.primary("next", _("Next"), sitting.proceed))
    return stage(felt, _scoreboard(sitting), onward if tally.done else entry)


def _scoreboard(sitting: Sitting) -> Html:
    if sitting.rules.ending != "points":
        return tag("ol.places", (tag("li", sitting.players[s].name) for s in sitting.game.places))
    rows = (
        tag("tr", tag("th", player.name, scope="row"), tag("td", points))
        for player, points in zip(sitting.players, sitting.scores, strict=True)
    )
    goal = _("First to {points} points").format(points=sitting.rules.winning_score)
    return tag("table.scores", tag("caption", goal), rows)
