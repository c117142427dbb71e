"""Lesson 04: setting up a game, the scenes of one in progress, and the tabs beside it."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass, replace
from functools import partial

from dos_edu.activities.play.controller import GameController, Player, Scene
from dos_edu.activities.play.referee_view import RefereeView
from dos_edu.activities.play.score_pad import default_name
from dos_edu.activities.play.score_pad_view import ScorePadView
from dos_edu.activities.play.tally import values_in_words
from dos_edu.activities.rules.rules_page import rules_link
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks import turn
from dos_edu.blocks.turn import player_tag
from dos_edu.game.bots import BOTS
from dos_edu.game.dealing import Dice, next_seed
from dos_edu.game.game import highest, require_table
from dos_edu.game.matching import Kind
from dos_edu.game.notation import cards
from dos_edu.game.round import HAND_SIZE
from dos_edu.game.rules import Rules
from dos_edu.i18n import N_, _, ngettext
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.profiles import STATE
from dos_edu.ui import controls as ui
from dos_edu.ui.controls import whole_number
from dos_edu.ui.desk import Desk, SavedState, state_key_for
from dos_edu.ui.learners import LearnerView, nicknames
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


_TABS = ("game", "referee", "pad")


@dataclass
class GameSettings:
    """The choices made before the deal. With a seed and the steps, they replay a game."""

    preset: str
    against: str = "bots"
    level: str = "random"
    players: int = 2
    length: str = "one-round"
    coach: bool = True

    def rules(self, sets: dict[str, Rules]) -> Rules:
        if self.length.isdigit():
            return replace(sets[self.preset], ending="points", winning_score=int(self.length))
        return replace(sets[self.preset], ending=self.length)

    def seated(self) -> list[Player]:
        if self.against == "people":
            return [Player(default_name(seat)) for seat in range(self.players)]
        bots = [Player(_(name), BOTS[self.level]) for name in _BOT_NAMES]
        return [Player(_("You")), *bots][: self.players]


class PlayView(LearnerView):
    """The page of lesson 04: a game, the referee and the score pad."""

    def __init__(self, desk: Desk, seed: int | None = None, rules: Rules | str = "classic") -> None:
        super().__init__(desk)
        self._dice = Dice(seed)
        self.sets, preset = rule_sets(rules)
        given = self.sets[preset]
        self.state_key = state_key_for(
            "play", seed, None if preset == "classic" else astuple(given)
        )
        self.tab, self.chosen = "game", GameSettings(preset)
        require_table(self.chosen.players, given)
        if preset == "own":
            to_points = given.ending == "points"
            self.chosen.length = str(given.winning_score) if to_points else given.ending
        self._goals = sorted({100, 200, given.winning_score})
        self.controller: GameController | None = None
        self.setting_up, self.asking, self.covered = True, False, False
        self._leaves_for_pad = False
        self.referee, self.pad = RefereeView(self.sets, preset), ScorePadView(self.sets, preset)

    def describe(self) -> str:
        return _("Run this cell to play a game, ask the referee, or keep score.")

    @property
    def is_running(self) -> bool:
        return self.controller is not None and not self.controller.done

    def start(self) -> None:
        self._sit_down(replace(self.chosen), next_seed(self._dice))
        self.resume()

    def _sit_down(self, menu: GameSettings, seed: int) -> GameController:
        rules = menu.rules(self.sets)
        self.controller = GameController(
            menu.seated(), rules, seed, self.profiles, coach=menu.coach
        )
        self._dealt = menu
        return self.controller

    def resume(self) -> None:
        """Anyone may hold the device by now, so a hand stays covered until its owner asks."""
        self.setting_up = self.asking = False
        self.covered = self.controller is not None and self.controller.shows_a_secret

    def show_tab(self, tab: str) -> None:
        self.tab, self.asking = _TABS[_TABS.index(tab)], False

    def toggle_coach(self) -> None:
        self.chosen.coach = not self.chosen.coach
        if self.controller:
            self.controller.use_coach(self.chosen.coach)

    def _open_pad_of(self, learner: str) -> None:
        self._leaves_for_pad = True
        self.profiles.choose(learner)

    def carry_over_from(self, previous: LearnerView) -> None:
        super().carry_over_from(previous)
        if isinstance(previous, PlayView) and previous._leaves_for_pad:
            self.tab, self.setting_up = "pad", True

    def save(self) -> SavedState:
        controller = self.controller
        return {
            "tab": self.tab,
            "menu": asdict(self.chosen),
            "dice": self._dice.mark,
            "game": controller and [asdict(self._dealt), controller.game.seed, controller.steps],
            "playing": not self.setting_up,
            "referee": self.referee.save(),
            "pad": self.pad.save(),
        }

    def restore(self, state: SavedState) -> None:
        self.show_tab(state["tab"])
        self.chosen, self._dice = GameSettings(**state["menu"]), Dice(*state["dice"])
        self.chosen.rules(self.sets)  # A damaged menu must fail here, and not when it is drawn.
        self.chosen.seated()
        self.referee.restore(state["referee"])
        self.pad.restore(state["pad"])
        if state["game"]:
            menu, seed, steps = state["game"]
            self._sit_down(GameSettings(**menu), seed).replay(steps)
            if state["playing"]:
                self.resume()

    def render(self) -> Html:
        if self.controller and not self.setting_up:
            leave = partial(setattr, self, "setting_up", True)
            rules = rules_link(self.desk.host, compact=True)
            tools = join(rules, self._coach_button(), ui.button("menu", _("Menu"), leave))
            if self.covered:
                shown = _covered(self.controller, partial(setattr, self, "covered", False))
            else:
                again = ui.button("again", _("Play again"), self.start, "btn.primary", icon="again")
                shown = game_view(self.controller, again)
            return ui.lesson_page(_("Play DOS"), shown, tools=tools)
        tabs = {
            "game": join(icon("cards"), _("Play a game")),
            "referee": join(icon("flag"), _("Referee")),
            "pad": join(icon("pencil"), _("Score pad")),
        }
        body = {"game": self._set_up, "referee": self.referee.render, "pad": self.pad.render}
        toolbar = tag("div.toolbar", ui.choice("tab", _("Activity"), tabs, self.tab, self.show_tab))
        shown = self._ask() if self.asking else body[self.tab]()
        rules = rules_link(self.desk.host, compact=True)
        return self.page(_("Play DOS"), toolbar, self._other_pads(), shown, tools=rules)

    def _other_pads(self) -> Html | None:
        """A family's pad must not seem lost when someone else types a nickname."""
        is_wanted = self.tab == "pad" or (self.tab == "game" and self.controller is None)
        buttons = [
            ui.button(
                f"pad-of-{learner}",
                _("Open {name}'s pad").format(name=name),
                partial(self._open_pad_of, learner),
                icon="pencil",
            )
            for learner, name in nicknames(self.profiles.learners()).items()
            if is_wanted and learner != self.profiles.progress.id and self._uses_pad(learner)
        ]
        text = tag("p", _("Each nickname has its own score pad."))
        return tag("div.row.other-pads", text, buttons, data_key="other-pads") if buttons else None

    def _uses_pad(self, learner: str) -> bool:
        with suppress(LookupError, TypeError, ValueError):  # No state, or a damaged one.
            state = json.loads(self.profiles.records[f"{STATE}{learner}:{self.state_key}"])
            return len(state["pad"]["steps"]) > 1
        return False

    def _coach_button(self) -> Html:
        pressed = str(self.chosen.coach).lower()
        return ui.button("coach", _("Coach"), self.toggle_coach, icon="bulb", aria_pressed=pressed)

    def _ask(self) -> Html:
        assert self.controller
        yes = ui.button("really-start", _("Yes, deal again"), self.start, icon="cards")
        no = ui.row(ui.primary("resume", _("Back to the game"), self.resume, "undo"))
        felt = tag("div.felt.roomy.asking-first", tag("div.players", _players(self.controller)), no)
        question = Feedback(_("A game is going on. End it, and deal again?"))
        return join(ui.bubble(question, offer=yes), felt)

    def _set_up(self) -> Html:
        menu = self.chosen
        against = {
            "bots": join(icon("bot"), _("Against bots")),
            "people": join(icon("person"), _("Pass and play")),
        }
        counts: dict[int, Child] = {n: join(n, icon("person")) for n in (2, 3, 4)}
        levels = {key: _(name) for key, name in _LEVELS.items()}
        lengths = {key: _(name) for key, name in _LENGTHS.items()}
        lengths |= {str(n): _("To {points} points").format(points=n) for n in self._goals}
        deal = partial(setattr, self, "asking", True) if self.is_running else self.start
        seated = (
            player_tag(player.name, HAND_SIZE, is_bot=player.bot is not None, active=False)
            for player in menu.seated()
        )
        felt = tag(
            "div.felt.roomy",
            tag("div.players", seated),
            tag("div.cards", (card_picture(card) for card in cards("R3 Y4 G5 B6 W2"))),
            tag(
                "div.settings",
                ui.labeled(menu, "against", _("Opponents"), against),
                ui.labeled(menu, "players", _("Players"), counts),
                menu.against == "bots" and ui.labeled(menu, "level", _("Level"), levels),
            ),
            ui.row(
                self.is_running
                and ui.button("resume", _("Back to the game"), self.resume, icon="undo"),
                ui.button("start", _("Deal"), deal, "btn.call.number", icon="cards"),
            ),
        )
        side = (
            ui.labeled(menu, "length", _("Game length"), lengths),
            rules_choice(self.sets, menu.preset, partial(setattr, menu, "preset")),
            tag("p.note", values_in_words(self.sets[menu.preset])),
            ui.row(self._coach_button()),
        )
        return join(
            ui.bubble(Feedback(_("Who is playing? Choose, then tap “Deal”."))), stage(felt, *side)
        )


def game_view(controller: GameController, again: Child) -> Html:
    if controller.scene is Scene.DEALER:
        body = stage(_dealer_draws(controller), _onward(controller))
    elif controller.scene is Scene.SCORING:
        body = _scoring(controller)
    elif controller.scene is Scene.OVER:
        stars = controller.game.places[0] in controller.people and ui.stars(3)
        players = tag("div.felt", tag("div.players", _players(controller)))
        body = join(players, tag("div.panel.finish", stars, _scoreboard(controller), again))
    else:
        body = _playing(controller)
    return join(_bubble(controller), body)


def _bubble(controller: GameController) -> Html:
    if controller.uncovers_next:
        offer = _uncover_button("next", _next_label(controller), controller.proceed)
    elif controller.tally and not controller.tally.done:
        offer = ui.button("show", _("Add for me"), partial(controller.add_up, None))
    else:
        return turn.seat_bubble(controller)
    return ui.bubble(controller.feedback, offer=offer)


def _uncover_button(key: str, label: str, uncover: Callable[[], object]) -> Html:
    return ui.button(key, label, uncover, "btn.primary", icon="eye", once=True)


def _covered(controller: GameController, uncover: Callable[[], object]) -> Html:
    text = _("Pass the device to {next}.").format(next=controller.players[controller.mover].name)
    felt = turn.felt(controller, _players(controller), playing=False, calls=False, hidden=True)
    offer = _uncover_button("uncover", _turn_of(controller, controller.mover), uncover)
    return join(ui.bubble(Feedback(text), offer=offer), stage(felt))


def _dealer_draws(controller: GameController) -> Html:
    rows = (
        Row(
            list(draw.values()),
            lit=[list(draw).index(seat) for seat in highest(draw)],
            below={i: tag("b", controller.players[seat].name) for i, seat in enumerate(draw)},
        )
        for draw in controller.game.dealer_draws
    )
    drawn = (card_row(row, f"draw-{i}", _("Cards")) for i, row in enumerate(rows))
    return tag("div.felt.roomy", drawn, data_key="felt")


def _turn_of(controller: GameController, seat: int) -> str:
    if controller.people == [seat]:
        return _("Your turn")
    return _("{name}'s turn").format(name=controller.players[seat].name)


def _next_label(controller: GameController) -> str:
    following = None if controller.scene is Scene.COACH else controller.up_next
    return _("Next") if following is None else _turn_of(controller, following)


def _onward(controller: GameController) -> Html | None:
    if controller.uncovers_next:
        return None
    return ui.row(ui.primary("next", _next_label(controller), controller.proceed, once=True))


def _players(controller: GameController) -> list[Html]:
    scored = controller.rules.ending == "points"
    return [
        turn.player_tag(
            player.name,
            len(controller.table.hands[seat]),
            is_bot=player.bot is not None,
            active=seat
            == (controller.game.places[0] if controller.scene is Scene.OVER else controller.mover),
            note=scored and tag("span.points", icon("star"), controller.scores[seat]),
        )
        for seat, player in enumerate(controller.players)
    ]


def _playing(controller: GameController) -> Html:
    playing = controller.scene is Scene.TURN
    hidden = controller.scene is Scene.BETWEEN and len(controller.people) > 1
    if playing:
        undo = controller.undo if controller.undoable else None
        shown: Child = (
            tag("h2", _turn_of(controller, controller.mover), data_announce=True),
            sum_pictures(controller.feedback.picture)
            or turn.turn_strip(_("This turn"), controller.moves),
        )
        controls: Child = ui.row(
            ui.button("undo", _("Undo"), undo, icon="undo"),
            controller.coach and ui.hint_button(controller.hint),
            turn.done_button(controller),
        )
    else:
        shown = (
            _better_turn(controller) if controller.scene is Scene.COACH else _last_turn(controller)
        )
        controls = _onward(controller)
    felt = turn.felt(controller, _players(controller), playing=playing, calls=True, hidden=hidden)
    return stage(felt, shown, controls)


def _better_turn(controller: GameController) -> Html:
    assert controller.better
    bonus = controller.better.bonus
    text = ngettext("Then lay {count} bonus card.", "Then lay {count} bonus cards.", bonus)
    strip = turn.turn_strip(_("A better turn"), controller.better.moves, announce=True)
    return join(strip, bonus > 0 and tag("p.goal", text.format(count=bonus)))


def _last_turn(controller: GameController) -> Html:
    drawn = sum(move.kind is Kind.DOUBLE_COLOR for move in controller.moves)
    text = ngettext(
        "Everyone else draws {count} card.", "Everyone else draws {count} cards.", drawn
    )
    strip = turn.turn_strip(
        controller.players[controller.mover].name, controller.moves, announce=True
    )
    return join(strip, drawn > 0 and tag("p.goal", text.format(count=drawn), data_announce=True))


def _scoring(controller: GameController) -> Html:
    tally = controller.tally
    assert tally
    values = dict(enumerate(map(str, tally.values))) if tally.shows_values else {}
    felt = tag(
        "div.felt.roomy",
        card_row(Row(tally.cards, badges=values), "hand", _("Cards")),
        tag("p.caption", values_in_words(controller.rules)),
        data_key="felt",
    )
    entry = ui.form(
        "total",
        lambda typed: controller.add_up(whole_number(typed["total"])),
        ui.field("total", _("Points"), inputmode="numeric"),
        ui.submit(_("Check")),
    )
    onward = ui.row(ui.primary("next", _("Next"), controller.proceed, once=True))
    return stage(felt, _scoreboard(controller), onward if tally.done else entry)


def _scoreboard(controller: GameController) -> Html:
    if controller.rules.ending != "points":
        return tag(
            "ol.places", (tag("li", controller.players[s].name) for s in controller.game.places)
        )
    rows = (
        tag("tr", tag("th", player.name, scope="row"), tag("td", points))
        for player, points in zip(controller.players, controller.scores, strict=True)
    )
    goal = _("First to {points} points").format(points=controller.rules.winning_score)
    return tag("table.scores", tag("caption", goal), rows)
