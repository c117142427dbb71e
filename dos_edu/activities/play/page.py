"""Lesson 04: setting up a game, saving it, and the tabs beside it."""

import json
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass, replace
from functools import partial

from dos_edu.activities.play.controller import GameController
from dos_edu.activities.play.first_round import FirstRound
from dos_edu.activities.play.referee_view import RefereeView
from dos_edu.activities.play.scenes import covered_view, game_view
from dos_edu.activities.play.score_pad import default_name
from dos_edu.activities.play.score_pad_view import ScorePadView
from dos_edu.activities.play.seat import Player
from dos_edu.activities.rules.rules_page import rules_link
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks.turn import player_tag
from dos_edu.game.bots import BOTS
from dos_edu.game.dealing import Dice, next_seed
from dos_edu.game.game import require_table
from dos_edu.game.notation import cards
from dos_edu.game.round import HAND_SIZE
from dos_edu.game.rules import Rules
from dos_edu.i18n import N_, _
from dos_edu.learner.adding_up import values_in_words
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.profiles import STATE
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, state_key_for
from dos_edu.ui.learners import LearnerView, nicknames
from dos_edu.ui.table import (
    card_picture,
    rule_sets,
    rules_choice,
)

BOT_NAMES = (N_("Robo"), N_("Pixel"), N_("Beep"))
BOT_LEVELS = {"random": N_("Easy"), "greedy": N_("Medium"), "planner": N_("Hard")}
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
        bots = [Player(_(name), BOTS[self.level]) for name in BOT_NAMES]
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
        self.aid, self.first_round = "", FirstRound()  # `RealCards` shows these.

    def describe(self) -> str:
        return _("Run this cell to play a game, ask the referee, or keep score.")

    @property
    def is_running(self) -> bool:
        return self.controller is not None and not self.controller.done

    def start(self) -> None:
        self._sit_down(replace(self.chosen), next_seed(self._dice))
        self.resume()

    def _deal(self) -> None:
        """It asks before it ends a game."""
        self.asking = self.is_running
        if not self.asking:
            self.start()

    def _sit_down(self, menu: GameSettings, seed: int) -> GameController:
        rules = menu.rules(self.sets)
        is_paused = self.controller is not None and self.controller.is_paused
        self.controller = GameController(
            menu.seated(), rules, seed, self.profiles, coach=menu.coach
        )
        self.controller.is_paused = is_paused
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
            self.tab, self.aid, self.setting_up = "pad", "pad", True

    def save(self) -> SavedState:
        controller = self.controller
        return {
            "tab": self.tab,
            "menu": asdict(self.chosen),
            "dice": self._dice.mark,
            "game": controller and [asdict(self._dealt), controller.game.seed, controller.steps],
            "watching": controller and [len(controller.unseen), controller.is_paused],
            "playing": not self.setting_up,
            "referee": self.referee.save(),
            "pad": self.pad.save(),
            "real-cards": [self.aid, *self.first_round.path],
        }

    def restore(self, state: SavedState) -> None:
        self.show_tab(state["tab"])
        self.chosen, self._dice = GameSettings(**state["menu"]), Dice(*state["dice"])
        self.chosen.rules(self.sets)  # A damaged menu must fail here, and not when it is drawn.
        self.chosen.seated()
        self.referee.restore(state["referee"])
        self.pad.restore(state["pad"])
        self.aid, *path = state.get("real-cards", [""])
        self.first_round.restore(path)
        if state["game"]:
            menu, seed, steps = state["game"]
            controller = self._sit_down(GameSettings(**menu), seed)
            controller.replay(steps)
            unseen, controller.is_paused = state.get("watching") or (0, False)
            del controller.unseen[: max(0, len(controller.unseen) - unseen)]
            if state["playing"]:
                self.resume()

    def render(self) -> Html:
        if self.controller and not self.setting_up:
            leave = partial(setattr, self, "setting_up", True)
            rules = rules_link(self.desk.host, compact=True)
            tools = join(rules, self._coach_button(), ui.button("menu", _("Menu"), leave))
            if self.covered:
                shown = covered_view(self.controller, partial(setattr, self, "covered", False))
            else:
                again = ui.button("again", _("Play again"), self.start, "btn.primary", icon="again")
                shown = game_view(self.controller, again)
            return ui.lesson_page(_("Play DOS"), shown, tools=tools)
        tabs = {
            "game": join(icon("cards"), _("Play a game")),
            "referee": join(icon("flag"), _("Referee")),
            "pad": join(icon("pencil"), _("Score pad")),
        }
        switch = ui.choice("tab", _("Activity"), tabs, self.tab, self.show_tab)
        if self.tab != "game":
            rules = rules_link(self.desk.host, compact=True)
            shown = self.referee.render() if self.tab == "referee" else self.pad.render()
            toolbar = tag("div.toolbar", switch)
            return self.page(_("Play DOS"), toolbar, self._other_pads(), shown, tools=rules)
        more = ui.more(switch, self._settings(), stays_open=True)
        shown = self._ask() if self.asking else self._set_up()
        return self.page(_("Play DOS"), self._other_pads(), shown, tools=more)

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
        is_on = self.chosen.coach
        return ui.switch("coach", _("Coach"), self.toggle_coach, is_on=is_on, icon="bulb")

    def _ask(self) -> Html:
        """Its "Yes" lies clear of "New game" before it, and of what uncovers a hand after it."""
        yes = ui.button("really-start", _("Yes, deal again"), self.start, icon="cards")
        no = ui.primary("resume", _("Back to the game"), self.resume, "undo")
        question = Feedback(_("A game is going on. End it, and deal again?"))
        return join(ui.bubble(question), tag("div.felt.roomy", ui.row(yes), _cards(), ui.row(no)))

    def _settings(self) -> Html:
        menu = self.chosen
        against = {
            "bots": join(icon("bot"), _("Against bots")),
            "people": join(icon("person"), _("Pass and play")),
        }
        counts: dict[int, Child] = {n: join(n, icon("person")) for n in (2, 3, 4)}
        levels = {key: _(name) for key, name in BOT_LEVELS.items()}
        lengths = {key: _(name) for key, name in _LENGTHS.items()}
        lengths |= {str(n): _("To {points} points").format(points=n) for n in self._goals}
        return join(
            ui.labeled(menu, "against", _("Opponents"), against),
            ui.labeled(menu, "players", _("Players"), counts),
            menu.against == "bots" and ui.labeled(menu, "level", _("Level"), levels),
            ui.labeled(menu, "length", _("Game length"), lengths),
            rules_choice(self.sets, menu.preset, partial(setattr, menu, "preset")),
            tag("p.note", values_in_words(self.sets[menu.preset])),
            ui.row(self._coach_button(), rules_link(self.desk.host)),
            ui.button("start-as-chosen", _("Play"), self._deal, "btn.call.as-chosen", icon="cards"),
        )

    def _set_up(self) -> Html:
        """One big button. It deals, or else leads back to the game that is going on."""
        seated = (
            player_tag(player.name, HAND_SIZE, is_bot=player.bot is not None, active=False)
            for player in self.chosen.seated()
        )
        big = partial(ui.button, style="btn.call.deal", data_autofocus=True)
        buttons = [big("start", _("Play"), self.start, icon="cards")]
        text = _("Tap “Play” to begin.")
        if self.is_running:
            buttons = [
                big("resume", _("Back to the game"), self.resume, icon="undo"),
                ui.button("start", _("New game"), self._deal, icon="cards"),
            ]
            text = _("Your game is waiting.")
        felt = tag(
            "div.felt.roomy",
            tag("div.players", seated),
            _cards(),
            map(ui.row, buttons),
        )
        return join(ui.bubble(Feedback(text)), felt)


def _cards() -> Html:
    return tag("div.cards", map(card_picture, cards("R3 Y4 B7 W2")))
