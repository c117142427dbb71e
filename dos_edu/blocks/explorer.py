"""Hands dealt at random, to set beside a guess or an exact chance."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain, combinations
from random import Random

from dos_edu.art.charts import convergence
from dos_edu.art.markup import Html, join, tag
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.block import Block
from dos_edu.errors import DosError
from dos_edu.game.card import Card, positions
from dos_edu.game.dealing import as_seed, require_deck_size
from dos_edu.game.notation import MAX_HAND, cards
from dos_edu.game.rules import Rules, as_rules, require_choice
from dos_edu.i18n import N_, _, decimal, percent
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.exact import chance
from dos_edu.maths.measures import is_match, read_space
from dos_edu.maths.simulation import interval
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, View, state_key_for
from dos_edu.ui.table import CardPicker, Row, card_row, rule_sets, rules_choice

MAX_HANDS = 10_000
MAX_ROW = 4
BATCH = 100
GUESSES = (0.1, 0.3, 0.5, 0.7, 0.9)
_CARDS_PER_STEP = 1500  # Short enough for a tap on Stop to get through.
_STEPS_PER_SHOWN_HAND = 15  # A new hand at every step would only flicker.


class Sample:
    """The hands dealt for one event. `trail` has the hits and the hands after each step."""

    def __init__(
        self, event: str, center: Sequence[Card], hand_size: int, rules: Rules, rng: Random
    ) -> None:
        question = read_space(center, hand_size, rules)
        self.exact = chance(event, center, hand_size, rules)
        self._rest, self._size, self._rng = list(question.rest.elements()), hand_size, rng
        self._is_match = cache(partial(is_match, event, question.center))
        self.hits = self.hands = 0
        self.trail: list[tuple[int, int]] = []
        self.shown: list[Card] = []
        self.running = False

    @property
    def is_over(self) -> bool:
        return self.hands == MAX_HANDS

    def first_match(self, hand: Sequence[Card]) -> tuple[Card, ...]:
        plays = chain(combinations(hand, 1), combinations(hand, 2))
        return next((play for play in plays if self._is_match(*play)), ())

    def toggle(self) -> None:
        self.running = not self.running and not self.is_over

    def step(self) -> None:
        """Deal a few hands at first, while each one moves the share, and more later."""
        self.deal(self._stride)

    @property
    def _stride(self) -> int:
        return min(1 + self.hands // 25, _CARDS_PER_STEP // self._size)

    def deal_batch(self) -> None:
        """In steps too, so that the trail shows how the share moved."""
        goal = min(self.hands + BATCH, MAX_HANDS)
        while self.hands < goal:
            self.deal(min(self._stride, goal - self.hands))

    def deal(self, count: int = 1) -> None:
        count = min(count, MAX_HANDS - self.hands)
        if not count:
            return
        hands = [self._rng.sample(self._rest, self._size) for _hand in range(count)]
        self.hits += sum(bool(self.first_match(hand)) for hand in hands)
        self.hands += count
        if not self.running or len(self.trail) % _STEPS_PER_SHOWN_HAND == 0:
            self.shown = hands[-1]
        self.trail.append((self.hits, self.hands))
        self.running = self.running and not self.is_over

    @property
    def feedback(self) -> Feedback:
        if self.running:
            return Feedback(_("Dealing. Watch the share settle."))
        if not self.hands:
            return Feedback(_("Deal some hands. How close will they get to the exact chance?"))
        low, high = interval(self.hits, self.hands)
        # Rounding can put an end of the interval a hair inside 0 or 1.
        if low - 1e-9 <= self.exact <= high + 1e-9:
            text = _("Hands dealt: {count}. The exact chance lies inside the 95% interval.")
        else:
            text = _(
                "Hands dealt: {count}. The exact chance lies outside the 95% interval. "
                "That happens in about one run of 20."
            )
        return Feedback(text.format(count=decimal(self.hands)))


class Explorer:
    """A table that the learner sets up. Each change starts a new sample, given a center card."""

    def __init__(
        self, seed: int | None = None, rules: Rules | str = "classic", event: str = "double"
    ) -> None:
        self._rng = Random(as_seed(seed))
        self.sets, self.preset = rule_sets(rules, ("classic", "numbers-only"))
        deck, (seven,) = self.rules.deck, cards("R7")
        self.center = [seven if seven in deck else deck[-1]]
        self.event, self.hand_size = event, 7
        self.restart()

    @property
    def rules(self) -> Rules:
        return self.sets[self.preset]

    @property
    def largest_hand(self) -> int:
        return min(MAX_HAND, len(self.rules.deck) - len(self.center))

    def restart(self) -> None:
        self.hand_size = min(self.hand_size, self.largest_hand)
        choices = (self.event, self.center, self.hand_size, self.rules)
        self.sample = Sample(*choices, self._rng) if self.center else None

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
        exact = str(run.exact).replace("/", " / ")
        legend = _legend(
            ("exact", _("Exact chance"), _exact_percent(run), exact),
            _share_entry(run),
            _interval_entry(run),
        )
        label = _("Chart of the share of hands with a match. The exact chance is {chance}.")
        chart = convergence(
            run.trail,
            float(run.exact),
            MAX_HANDS,
            label.format(chance=percent(run.exact)),
            band=interval,
        )
        buttons = ui.row(
            _run_button(run, "btn.primary"),
            _one_button(run, "btn"),
            ui.button("restart", _("Start again"), self.explorer.restart, icon="again"),
        )
        return join(
            buttons,
            tag("div.readings", chart, legend),
            _shown_hand(run),
            ui.bubble(run.feedback),
            ui.ticker("step", run.step) if run.running else None,
        )


class Guessing:
    """A fixed table whose chance the learner guesses. Until then, hands come one by one."""

    def __init__(self, event: str, seed: int | None, rules: Rules | str) -> None:
        self.table = Explorer(seed, rules, event)
        self.guess: int | None = None  # A position in GUESSES.

    @property
    def sample(self) -> Sample:
        assert self.table.sample  # The center card cannot be taken away.
        return self.table.sample

    def choose(self, position: int) -> None:
        self.guess = range(len(GUESSES))[position]

    @property
    def feedback(self) -> Feedback:
        run = self.sample
        if self.guess is None:
            if run.hands:
                return Feedback(_("Deal a few more. Then guess, and the lesson goes on."))
            return Feedback(_("Deal a hand, and look for a match."))
        if run.running:
            return run.feedback
        if run.hands < BATCH:
            return Feedback(_("A few hands can fool you. Test your guess on hundreds."))
        if run.hands < 10 * BATCH:
            text = _("You guessed {guess}, and the share is {share} so far. Is it still moving?")
        else:
            text = _("You guessed {guess}. The share has settled near {share}.")
        guess, share = percent(GUESSES[self.guess], 0), percent(run.hits / run.hands, 0)
        return Feedback(text.format(guess=guess, share=share))


class GuessingView(View):
    """A panel that asks for a guess, and charts the sample beside it. It hides the chance."""

    keeps_progress = True

    def __init__(self, desk: Desk, guessing: Guessing) -> None:
        super().__init__(desk)
        self.guessing, self.table = guessing, guessing.table
        self.state_key = state_key_for("deal-guess", self.table.event, *self.table.rules.deck)

    def save(self) -> SavedState:
        return {"guess": self.guessing.guess}

    def restore(self, state: SavedState) -> None:
        if state["guess"] is not None:
            self.guessing.choose(state["guess"])

    def describe(self) -> str:
        text = _("Deal hands of {size} cards against {center}, and guess how many match.")
        return text.format(size=self.table.hand_size, center=self.table.center[0])

    def picture(self) -> Html:
        return notice_svg(_("Predict"), self.describe(), self.table.center)

    def render(self) -> Html:
        guessing, run, guess = self.guessing, self.guessing.sample, self.guessing.guess
        question = _("What share of all hands hold such a match?")
        options = {index: percent(share, 0) for index, share in enumerate(GUESSES)}
        chosen = -1 if guess is None else guess
        buttons = [_one_button(run, "btn.primary" if guess is None else "btn")]
        if guess is not None:
            batch = None if run.running or run.is_over else run.deal_batch
            label = _("Deal {count} hands").format(count=BATCH)
            buttons += [
                ui.button("batch", label, batch, "btn.primary", data_repeats=True),
                _run_button(run, "btn"),
                ui.button("restart", _("Start again"), self.table.restart, icon="again"),
            ]
        return tag(
            "div.explorer.guessing.panel",
            self._felt(run),
            ui.row(*buttons),
            tag(
                "div.asking",
                tag("p.ask", question),
                ui.choice("guess", question, options, chosen, guessing.choose),
            ),
            guess is not None and self._readings(run, GUESSES[guess]),
            ui.bubble(guessing.feedback),
            ui.ticker("step", run.step) if run.running else None,
            data_holds_page=guess is None,
        )

    def _felt(self, run: Sample) -> Html:
        kind = f"{_('Kind of match')}: {_(_EVENTS[self.table.event])}"
        center = card_row(Row(self.table.center), "center", _("Center card"))
        tally = bool(run.hands) and _("So far: {count}").format(count=_counted(run))
        return tag(
            "div.felt",
            tag("div.target", tag("p.caption", kind), center),
            tag("div.dealt-hand", _hand(run), tag("p.caption", tally)),
        )

    def _readings(self, run: Sample, guess: float) -> Html:
        label = _("Chart of the share of hands with a match, beside your guess.")
        legend = _legend(("exact", _("Your guess"), percent(guess, 0), None), _share_entry(run))
        chart = convergence(run.trail, guess, MAX_HANDS, label)
        return tag("div.readings", chart, legend)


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
        return GuessingView(desk, Guessing(self.guess, self.seed, self.rules))


def _one_button(run: Sample, style: str) -> Html:
    deal = None if run.running or run.is_over else run.deal
    return ui.button("one", _("Deal one hand"), deal, style, icon="cards", data_repeats=True)


def _run_button(run: Sample, style: str) -> Html:
    label = _("Stop") if run.running else _("Deal many hands")
    return ui.button("run", label, None if run.is_over else run.toggle, style)


_Entry = tuple[str, str, str, str | None]  # Its style, name, value and detail.


def _counted(run: Sample) -> str:
    return _("{hits} of {hands}").format(hits=decimal(run.hits), hands=decimal(run.hands))


def _share_entry(run: Sample) -> _Entry:
    share = percent(run.hits / run.hands, 2) if run.hands else "–"
    return "dealt", _("Hands with a match"), share, _counted(run)


def _interval_entry(run: Sample) -> _Entry:
    ends = interval(run.hits, run.hands) if run.hands else ()
    return "band", _("95% interval"), " – ".join(map(percent, ends)) or "–", None


def _legend(*entries: _Entry) -> Html:
    rows = (
        tag(f"div.{kind}", tag("dt", name), tag("dd", tag("b", value), tag("small", detail)))
        for kind, name, value, detail in entries
    )
    return tag("dl.legend", rows)


def _exact_percent(run: Sample) -> str:
    written = percent(run.exact, 2)
    return written if (run.exact * 10_000).is_integer or written[0] in "<>" else f"≈ {written}"


def _shown_hand(run: Sample) -> Html | None:
    return tag("div.felt.dealt-hand", _hand(run), data_key="dealt-hand") if run.shown else None


def _hand(run: Sample) -> Html | None:
    if not run.shown:
        return None
    singles = [card for card in run.shown if run.first_match([card])]
    lit = positions(singles or run.first_match(run.shown), run.shown)
    caption = _("This hand has such a match.") if lit else _("This hand has no such match.")
    return join(tag("p.caption", caption), card_row(Row(run.shown, lit=lit), "hand", caption))
