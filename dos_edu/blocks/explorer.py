"""A simulation for a table that the learner sets up, and one with a fixed table for a guess."""

from functools import partial
from random import Random

from dos_edu.art.markup import Html, join, tag
from dos_edu.blocks.block import Block
from dos_edu.blocks.readings import deal_buttons, dealt_hand, readings, verdict
from dos_edu.blocks.simulate import GUESSES, SimulationView
from dos_edu.errors import DosError
from dos_edu.game.card import Card
from dos_edu.game.dealing import as_seed, require_deck_size
from dos_edu.game.notation import MAX_HAND, cards
from dos_edu.game.rules import Rules, as_rules, require_choice
from dos_edu.i18n import N_, _
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.measures import SampleSpace, read_space
from dos_edu.maths.sampling import Sample, Trial
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, View, state_key_for
from dos_edu.ui.table import CardPicker, Row, card_row, rule_sets, rules_choice

MAX_ROW = 4


def _first_table(rules: Rules) -> SampleSpace:
    """Seven cards against a red 7, or as near as the deck allows."""
    deck, (seven,) = rules.deck, cards("R7")
    return read_space([seven if seven in deck else deck[-1]], min(7, len(deck) - 1), rules)


class Explorer:
    """A table that the learner sets up. Each change starts a new sample, given a center card."""

    def __init__(self, seed: int | None, rules: Rules) -> None:
        self._rng = Random(as_seed(seed))
        self.sets, self.preset = rule_sets(rules, ("classic", "numbers-only"))
        space = _first_table(self.rules)
        self.event, self.center, self.hand_size = "double", list(space.center), space.hand_size
        self.restart()

    @property
    def rules(self) -> Rules:
        return self.sets[self.preset]

    @property
    def largest_hand(self) -> int:
        return min(MAX_HAND, len(self.rules.deck) - len(self.center))

    def restart(self) -> None:
        self.hand_size = min(self.hand_size, self.largest_hand)
        space = read_space(self.center, self.hand_size, self.rules)
        self.sample = Sample(Trial(self.event, space), self._rng) if self.center else None

    def ask(self, event: str) -> None:
        self.event = event
        self.restart()

    def resize(self, hand_size: int) -> None:
        self.hand_size = hand_size
        self.restart()

    def use(self, preset: str) -> None:
        self.preset = preset
        self.center = [card for card in self.center if card in self.rules.deck]
        self.restart()

    def add(self, card: Card) -> None:
        if len(self.center) == MAX_ROW or self.largest_hand == 1:
            raise DosError(_("The center row is full. Tap one of its cards to take it away."))
        self.center = list(cards([*self.center, card], self.rules))
        self.restart()

    def remove(self, index: int) -> None:
        del self.center[index]
        self.restart()


_EVENTS = {
    "single": N_("Single"),
    "double": N_("Double"),
    "any": N_("Any"),
    "color": N_("Color bonus"),
    "single_color": N_("Single color"),
    "double_color": N_("Double color"),
}


class ExplorerView(View):
    """A panel with the table's settings, and a chart of the sample beside the exact chance."""

    def __init__(self, desk: Desk, explorer: Explorer) -> None:
        super().__init__(desk)
        self.explorer, self.picker = explorer, CardPicker()

    def describe(self) -> str:
        text = _("Explorer: hands of {size} cards, dealt against {center}.")
        center = " ".join(map(str, self.explorer.center))
        return text.format(size=self.explorer.hand_size, center=center)

    def render(self) -> Html:
        explorer = self.explorer
        felt = tag(
            "div.felt",
            tag("p.caption", _("Center row. Tap a card to take it away.")),
            card_row(Row(explorer.center, explorer.remove), "center", _("Center row")),
            tag("p.caption", _("Add a card")),
            self.picker.render(explorer.rules, explorer.add),
        )
        results = (
            self._results(explorer.sample)
            if explorer.sample
            else ui.bubble(Feedback(_("Tap a card to put it in the center row.")))
        )
        return tag("div.explorer.panel", felt, self._settings(), results)

    def _settings(self) -> Html:
        explorer, size = self.explorer, self.explorer.hand_size

        def resizer(key: str, sign: str, label: str, to: int) -> Html:
            action = partial(explorer.resize, to) if 1 <= to <= explorer.largest_hand else None
            return ui.button(key, sign, action, "btn.round", aria_label=label, data_repeats=True)

        stepper = tag(
            "div.stepper",
            resizer("fewer", "−", _("One card fewer"), size - 1),
            tag("output", size, aria_label=_("Cards in hand")),
            resizer("more", "+", _("One card more"), size + 1),
        )
        return tag(
            "div.settings",
            ui.captioned(_("Cards in hand"), stepper),
            rules_choice(explorer.sets, explorer.preset, explorer.use, "deck"),
            ui.named_choice("event", _("Kind of match"), _EVENTS, explorer.event, explorer.ask),
        )

    def _results(self, run: Sample) -> Html:
        return join(
            deal_buttons(run, self.explorer.restart),
            readings(run),
            bool(run.dealt) and tag("div.felt", dealt_hand(run), data_key="dealt-hand"),
            ui.bubble(verdict(run)),
        )


class GuessingView(SimulationView):
    """A simulation that never tells the exact chance, so that a lesson can go on to work it out."""

    tells = False
    guesses = GUESSES[:5]

    def __init__(self, desk: Desk, kind: str, seed: int | None, rules: Rules) -> None:
        super().__init__(desk, Trial(kind, _first_table(rules)), seed, asks=True)
        self.state_key = state_key_for("deal-guess", kind, *rules.deck)

    def save(self) -> SavedState:
        return {"guess": None if self.guess is None else GUESSES.index(self.guess)}

    def restore(self, state: SavedState) -> None:
        if state["guess"] is not None:
            self.choose(state["guess"])

    def describe(self) -> str:
        text = _("Deal hands of {size} cards against {center}, and guess how many match.")
        return text.format(size=self.trial.space.hand_size, center=self.trial.space.center)


class ChanceExplorer(Block):
    """The block of `lessons.chance_explorer`."""

    def __init__(self, seed: int | None, rules: Rules | str, guess: str | None) -> None:
        if guess is not None:
            require_choice("guess", guess, tuple(_EVENTS))
        self.seed = None if seed is None else as_seed(seed)
        self.rules, self.guess = as_rules(rules), guess
        require_deck_size(self.rules, 2)

    def make_view(self, desk: Desk) -> View:
        if self.guess is None:
            return ExplorerView(desk, Explorer(self.seed, self.rules))
        return GuessingView(desk, self.guess, self.seed, self.rules)
