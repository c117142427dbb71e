"""Lesson 04: setting up a game, the scenes of one in progress, and the tabs beside it."""

from dataclasses import replace
from functools import partial
from random import Random

from dos_edu.activities.play.real_table import RefereeView, ScorePadView
from dos_edu.activities.play.sitting import Player, Scene, Sitting
from dos_edu.activities.play.tally import values_in_words
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks import turn
from dos_edu.blocks.turn import player_tag
from dos_edu.game.bots import BOTS
from dos_edu.game.dealing import as_seed, next_seed
from dos_edu.game.game import highest, require_table
from dos_edu.game.matching import Kind
from dos_edu.game.notation import cards
from dos_edu.game.round import HAND_SIZE
from dos_edu.game.rules import Rules
from dos_edu.i18n import N_, _, ngettext
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.controls import whole_number
from dos_edu.ui.desk import Desk
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import (
    Row,
    card_picture,
    card_row,
    rule_sets,
    rules_choice,
    stage,
    sum_pictures,
)

_BOT_NAMES = (N_("Robo"), N_("Pixel"), N_("Beep"))
_LEVELS = {"random": N_("Easy"), "greedy": N_("Medium"), "planner": N_("Hard")}
_LENGTHS = {
    "one-round": N_("One round"),
    "places": N_("Play on for places"),
}


class Play(LearnerView):
    def __init__(self, desk: Desk, seed: int | None = None, rules: Rules | str = "classic") -> None:
        super().__init__(desk)
        self._rng = Random(as_seed(seed))
        self.tab, self.against, self.level = "game", "bots", "random"
        self.players, self.length, self.coach = 2, "one-round", True
        self.sets, self.preset = rule_sets(rules)
        given = self.sets[self.preset]
        require_table(self.players, given)
        if self.preset == "own":
            self.length = str(given.winning_score) if given.ending == "points" else given.ending
        self._goals = sorted({100, 200, given.winning_score})
        self.sitting: Sitting | None = None
        self.setting_up = True
        self.referee, self.pad = (
            RefereeView(self.sets, self.preset),
            ScorePadView(self.sets, self.preset),
        )

    def describe(self) -> str:
        return _("Run this cell to play a game, ask the referee, or keep score.")

    def start(self) -> None:
        rules = self.sets[self.preset]
        if self.length.isdigit():
            rules = replace(rules, ending="points", winning_score=int(self.length))
        else:
            rules = replace(rules, ending=self.length)
        self.sitting = Sitting(
            self._seated(), rules, next_seed(self._rng), self.locker, coach=self.coach
        )
        self.setting_up = False

    def _seated(self) -> list[Player]:
        if self.against == "people":
            return [Player(_("Player {number}").format(number=n + 1)) for n in range(self.players)]
        bots = [Player(_(name), BOTS[self.level]) for name in _BOT_NAMES]
        return [Player(_("You")), *bots][: self.players]

    def toggle_coach(self) -> None:
        self.coach = not self.coach
        if self.sitting:
            self.sitting.use_coach(self.coach)

    def render(self) -> Html:
        if self.sitting and not self.setting_up:
            leave = partial(setattr, self, "setting_up", True)
            tools = join(self._coach_button(), ui.button("menu", _("Menu"), leave))
            again = ui.primary("again", _("Play again"), self.start, "again")
            return ui.lesson_page(_("Play DOS"), sitting_view(self.sitting, again), tools=tools)
        tabs = {
            "game": join(icon("cards"), _("Play a game")),
            "referee": join(icon("flag"), _("Referee")),
            "pad": join(icon("pencil"), _("Score pad")),
        }
        body = {"game": self._set_up, "referee": self.referee.render, "pad": self.pad.render}
        toolbar = tag("div.toolbar", ui.setting(self, "tab", _("Activity"), tabs))
        return self.page(_("Play DOS"), toolbar, body[self.tab]())

    def _coach_button(self) -> Html:
        pressed = str(self.coach).lower()
        return ui.button("coach", _("Coach"), self.toggle_coach, icon="bulb", aria_pressed=pressed)

    def _set_up(self) -> Html:
        against = {
            "bots": join(icon("bot"), _("Against bots")),
            "people": join(icon("person"), _("Pass and play")),
        }
        counts: dict[int, Child] = {n: join(n, icon("person")) for n in (2, 3, 4)}
        levels = {key: _(name) for key, name in _LEVELS.items()}
        lengths = {key: _(name) for key, name in _LENGTHS.items()}
        lengths |= {str(n): _("To {points} points").format(points=n) for n in self._goals}
        resume = partial(setattr, self, "setting_up", False)
        unfinished = self.sitting is not None and self.sitting.scene is not Scene.OVER
        seated = (
            player_tag(player.name, HAND_SIZE, is_bot=player.bot is not None, active=False)
            for player in self._seated()
        )
        felt = tag(
            "div.felt.roomy",
            tag("div.players", seated),
            tag("div.cards", (card_picture(card) for card in cards("R3 Y4 G5 B6 W2"))),
            tag(
                "div.settings",
                ui.labeled(self, "against", _("Opponents"), against),
                ui.labeled(self, "players", _("Players"), counts),
                self.against == "bots" and ui.labeled(self, "level", _("Level"), levels),
            ),
            ui.row(
                unfinished and ui.button("resume", _("Back to the game"), resume, icon="undo"),
                ui.button("start", _("Deal"), self.start, "btn.call.number", icon="cards"),
            ),
        )
        side = (
            ui.labeled(self, "length", _("Game length"), lengths),
            rules_choice(self.sets, self.preset, partial(setattr, self, "preset")),
            tag("p.note", values_in_words(self.sets[self.preset])),
            ui.row(self._coach_button()),
        )
        return join(
            ui.bubble(Feedback(_("Who is playing? Choose, then tap “Deal”."))), stage(felt, *side)
        )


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
        for draw in sitting.game.dealer_draws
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
            sitting.coach and ui.hint_button(sitting.hint),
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
