"""Lesson 04: setting up a game, and the tabs that lead to the referee and the score pad."""

from dataclasses import replace
from functools import partial
from random import Random

from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.bots import BOTS
from dos_edu.game.dealing import as_seed, next_seed
from dos_edu.game.notation import cards
from dos_edu.game.round import HAND_SIZE
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import N_, _
from dos_edu.teaching.feedback import Feedback
from dos_edu.teaching.sitting import Player, Scene, Sitting
from dos_edu.teaching.tally import values_in_words
from dos_edu.widgets import controls as ui
from dos_edu.widgets.real_table import RefereeView, ScorePadView, rules_choice
from dos_edu.widgets.screen import View
from dos_edu.widgets.sitting import sitting_view
from dos_edu.widgets.table import card_picture, stage
from dos_edu.widgets.turn import player_tag

_BOT_NAMES = (N_("Robo"), N_("Pixel"), N_("Beep"))
_LEVELS = {"random": N_("Easy"), "greedy": N_("Medium"), "planner": N_("Hard")}
_LENGTHS = {
    "one-round": N_("One round"),
    "places": N_("Play on for places"),
    "100": N_("To 100 points"),
    "200": N_("To 200 points"),
}


class Play(View):
    def __init__(self, seed: int | None = None) -> None:
        self._rng = Random(as_seed(seed))
        self.tab, self.against, self.level = "game", "bots", "random"
        self.players, self.preset, self.length, self.coach = 2, "classic", "one-round", True
        self.sitting: Sitting | None = None
        self.setting_up = True
        self.referee, self.pad = RefereeView(), ScorePadView()

    def describe(self) -> str:
        return _("Run this cell to play a game, ask the referee, or keep score.")

    def start(self) -> None:
        rules = PRESETS[self.preset]
        if self.length.isdigit():
            rules = replace(rules, winning_score=int(self.length))
        else:
            rules = replace(rules, ending=self.length)
        self.sitting = Sitting(self._seated(), rules, next_seed(self._rng), coach=self.coach)
        self.setting_up = False

    def _seated(self) -> list[Player]:
        if self.against == "people":
            return [Player(_("Player {number}").format(number=n + 1)) for n in range(self.players)]
        bots = [Player(_(name), BOTS[self.level]) for name in _BOT_NAMES]
        return [Player(_("You")), *bots][: self.players]

    def toggle_coach(self) -> None:
        self.coach = not self.coach
        if self.sitting:
            self.sitting.coach = self.coach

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
        return ui.lesson_page(_("Play DOS"), toolbar, body[self.tab]())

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
            rules_choice(self.preset, partial(setattr, self, "preset")),
            tag("p.note", values_in_words(PRESETS[self.preset])),
            ui.row(self._coach_button()),
        )
        return join(
            ui.bubble(Feedback(_("Who is playing? Choose, then tap “Deal”."))), stage(felt, *side)
        )
