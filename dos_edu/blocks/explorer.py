"""A simulation for a table that the learner sets up, and one with a fixed table for a guess."""

from collections.abc import Callable
from functools import lru_cache, partial
from random import Random

from dos_edu.art.markup import Html, join, tag
from dos_edu.blocks.base import read_id
from dos_edu.blocks.block import Block
from dos_edu.blocks.readings import deal_buttons, dealt_hand, readings, verdict
from dos_edu.blocks.sharing import RunsView, own_seed
from dos_edu.blocks.simulate import GUESSES, SimulationView, in_words
from dos_edu.errors import DosError
from dos_edu.game.card import Card, Cards
from dos_edu.game.dealing import as_seed, require_deck_size
from dos_edu.game.notation import MAX_HAND, cards
from dos_edu.game.rules import Rules, as_rules, require_choice
from dos_edu.i18n import N_, _
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.measures import read_space
from dos_edu.maths.sampling import Sample, Trial
from dos_edu.maths.tally import Tally, together
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, View, state_key_for
from dos_edu.ui.table import CardPicker, Row, card_row, rule_sets, rules_choice

MAX_ROW = 4


def _first_table(rules: Rules) -> tuple[tuple[Card, ...], int]:
    """Seven cards against a red 7, or as near as the deck allows."""
    deck, (seven,) = rules.deck, cards("R7")
    return (seven if seven in deck else deck[-1],), min(7, len(deck) - 1)


@lru_cache(maxsize=64)  # A class's pupils set up the same tables, and each is counted once.
def _trial(event: str, center: tuple[Card, ...], hand_size: int, rules: Rules) -> Trial:
    return Trial(event, read_space(center, hand_size, rules))


class Explorer:
    """A table that the learner sets up. Each change starts a new sample, given a center card."""

    def __init__(self, seed: int | None, rules: Rules) -> None:
        self.rng = Random(as_seed(seed))
        self.on_restart: Callable[[], object] = lambda: None  # Called while the old sample is here.
        self.sets, self.preset = rule_sets(rules, ("classic", "numbers-only"))
        center, self.hand_size = _first_table(self.rules)
        self.event, self.center = "double", list(center)
        self.restart()

    @property
    def rules(self) -> Rules:
        return self.sets[self.preset]

    @property
    def largest_hand(self) -> int:
        return min(MAX_HAND, len(self.rules.deck) - len(self.center))

    def restart(self) -> None:
        self.on_restart()
        self.hand_size = min(self.hand_size, self.largest_hand)
        asked = self.event, tuple(self.center), self.hand_size, self.rules
        self.sample = Sample(_trial(*asked), self.rng) if self.center else None
        center = " ".join(sorted(map(str, self.center)))
        self.table = f"{self.preset}|{self.event}|{self.hand_size}|{center}"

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


class ExplorerView(RunsView):
    """A panel with the table's settings, and a chart of the sample beside the exact chance."""

    def __init__(self, desk: Desk, explorer: Explorer, id: str | None) -> None:
        super().__init__(desk, id)
        self.explorer, self.picker = explorer, CardPicker()
        self.earlier: dict[str, Tally] = {}  # In a class, by table: the runs before this one.
        self.keeps_progress = bool(id) or self.in_class
        if self.in_class:
            self.state_key = state_key_for("explorer", id, *explorer.rules.deck)
            explorer.rng.seed(own_seed())
        explorer.on_restart = self._end_run

    def _end_run(self) -> None:
        self.record_run()
        self.recorded, table = 0, self.explorer.table
        if self.in_class and self.latest.size:
            self.earlier[table] = together([self.earlier.get(table, Tally()), self.latest])

    @property
    def latest(self) -> Tally:
        return self.explorer.sample.tally if self.explorer.sample else Tally()

    @property
    def is_running(self) -> bool:
        return bool(self.explorer.sample and self.explorer.sample.running)

    @property
    def question(self) -> str:
        assert self.explorer.sample
        trial = self.explorer.sample.trial
        size = _("Cards in all: {count}.").format(count=len(trial.space.rules.deck))
        return f"{in_words(trial)} {size}"

    def save(self) -> SavedState:
        explorer = self.explorer
        if not self.in_class:
            return {}
        run = explorer.sample.result() if explorer.sample else None
        table = [explorer.preset, explorer.event, explorer.hand_size, str(Cards(explorer.center))]
        return {"table": table, "run": run, "earlier": self.earlier}

    def restore(self, state: SavedState) -> None:
        explorer = self.explorer
        explorer.preset, explorer.event, explorer.hand_size, center = state["table"]
        explorer.center = list(cards(center, explorer.rules))
        explorer.restart()
        self.earlier = {table: Tally(*sums) for table, sums in state["earlier"].items()}
        if explorer.sample:
            explorer.sample.go_on_from(state["run"])
        self.recorded = self.latest.size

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
            deal_buttons(run, self.explorer.restart, in_class=self.in_class),
            readings(run, tells=not self.is_withheld),
            bool(run.dealt) and tag("div.felt", dealt_hand(run), data_key="dealt-hand"),
            ui.bubble(verdict(run, is_withheld=self.is_withheld)),
        )


class GuessingView(SimulationView):
    """A simulation that leaves the exact chance for the lesson to work out, or for a teacher."""

    tells = False
    guesses = GUESSES[:5]

    def __init__(
        self, desk: Desk, kind: str, seed: int | None, rules: Rules, id: str | None
    ) -> None:
        super().__init__(desk, _trial(kind, *_first_table(rules), rules), seed, id, asks=True)
        name = f"deal-{id}" if self.in_class else "deal-guess"
        self.state_key = state_key_for(name, kind, *rules.deck)

    def save(self) -> SavedState:
        if self.in_class:  # The pool needs the hands too.
            return super().save()
        return {"guess": None if self.guess is None else GUESSES.index(self.guess)}

    def restore(self, state: SavedState) -> None:
        if self.in_class:
            super().restore(state)
        elif state["guess"] is not None:
            self.choose(state["guess"])

    def describe(self) -> str:
        text = _("Deal hands of {size} cards against {center}, and guess how many match.")
        return text.format(size=self.trial.space.hand_size, center=self.trial.space.center)


class ChanceExplorer(Block):
    """The block of `lessons.chance_explorer`."""

    def __init__(
        self, seed: int | None, rules: Rules | str, guess: str | None, id: str | None = None
    ) -> None:
        if guess is not None:
            require_choice("guess", guess, tuple(_EVENTS))
        self.seed = None if seed is None else as_seed(seed)
        self.rules, self.guess = as_rules(rules), guess
        self.id = read_id(id)
        require_deck_size(self.rules, 2)

    def make_view(self, desk: Desk) -> View:
        if self.guess is None:
            return ExplorerView(desk, Explorer(self.seed, self.rules), self.id)
        return GuessingView(desk, self.guess, self.seed, self.rules, self.id)
