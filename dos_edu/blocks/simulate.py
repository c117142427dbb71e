"""Hands dealt at random for an author's question, to set beside a guess and the exact value."""

from contextlib import suppress
from functools import cache, cached_property
from itertools import islice
from random import Random
from typing import Any, ClassVar

from dos_edu.art.markup import Html, tag
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import read_id, wrong_argument
from dos_edu.blocks.block import Block, Trait
from dos_edu.blocks.readings import deal_buttons, dealt_hand, readings, verdict
from dos_edu.blocks.sharing import RunsView, behavior, own_seed
from dos_edu.errors import DosError
from dos_edu.game.dealing import as_seed
from dos_edu.game.notation import MAX_HAND, CardsLike
from dos_edu.game.rules import Rules, require_whole_number
from dos_edu.i18n import _, current_language, decimal, percent
from dos_edu.learner.answers import GUESS
from dos_edu.learner.feedback import Feedback
from dos_edu.maths.answers import parse_answer
from dos_edu.maths.events import read_condition
from dos_edu.maths.measures import read_space
from dos_edu.maths.sampling import BATCH, Sample, Trial
from dos_edu.maths.tally import Tally, together
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, state_key_for
from dos_edu.ui.table import Row, card_row

GUESSES = (0.1, 0.3, 0.5, 0.7, 0.9, 0.01, 0.99)  # Released records store the first five's places.
MAX_AVERAGE = 10**9


def _terms(trial: Trial) -> list[tuple[str, str]]:
    asked = [(_("Look for") if trial.is_event else _("Keep track of"), str(trial.asked))]
    return asked if trial.given is None else [*asked, (_("Given"), str(trial.given))]


def in_words(trial: Trial) -> str:
    size, center = decimal(trial.space.hand_size), trial.space.center
    text = _("Deal hands of {size} against {center}.") if center else _("Deal hands of {size}.")
    terms = (_("{name}: {words}.").format(name=name, words=words) for name, words in _terms(trial))
    problem = trial.problem.splitlines()[:1]
    return " ".join([text.format(size=size, center=center), *terms, *problem])


@cache
def _options(guesses: tuple[float, ...], _language: str) -> dict[int, str]:
    return {GUESSES.index(share): percent(share, 0) for share in sorted(guesses)}


class SimulationView(RunsView):
    """A panel that deals hands. If it `asks` for a guess, they come one by one until then."""

    tells = True  # Whether a learner who is alone sees the exact value, once any guess is made.
    guesses: tuple[float, ...] = GUESSES

    def __init__(
        self, desk: Desk, trial: Trial, seed: int | None, id: str | None, *, asks: bool
    ) -> None:
        super().__init__(desk, id)
        self.trial, self.asks, self.keeps_progress = trial, asks, asks
        self.guess: float | None = None
        self.is_share = trial.is_event
        self.earlier = Tally()  # In a class, the runs before this one stay in the pool.
        self._deals: SavedState = {}
        self._begin(own_seed() if self.in_class else as_seed(seed), 0)

    def _begin(self, seed: int, skipped: int) -> None:
        self._seed, self._skipped, self._rng = seed, skipped, Random(seed)
        for _hand in islice(self.trial.hands(self._rng), skipped):
            pass
        self.sample = Sample(self.trial, self._rng)

    def restart(self) -> None:
        """The seed's hands go on, so that each run is another."""
        self.record_run()
        self.earlier, self.recorded = together([self.earlier, self.latest]), 0
        self._skipped += self.sample.dealt
        self.sample = Sample(self.trial, self._rng)

    @property
    def latest(self) -> Tally:
        return self.sample.tally

    @property
    def is_running(self) -> bool:
        return self.sample.running

    @property
    def is_waiting(self) -> bool:
        return self.asks and self.guess is None and not self.sample.problem

    def choose(self, position: int) -> None:
        self.make_guess(GUESSES[position])

    def make_guess(self, guess: float) -> None:
        if self.id and guess != self.guess:
            self.record(self.id, percent(guess, 0) if self.is_share else decimal(guess), GUESS)
        self.guess = guess

    def type_guess(self, typed: dict[str, str]) -> None:
        average = parse_answer(typed["guess"], self.desk.lang)
        if abs(average) > MAX_AVERAGE:
            raise DosError(_("That is far from any average here. Try a smaller number."))
        self.make_guess(float(average))

    def save(self) -> SavedState:
        # A browser stores a run once. A class stores each step, as an edit can come at any time.
        if self.in_class or not self.sample.running:
            self._deals = (
                {"run": self.sample.result(), "earlier": self.earlier}
                if self.in_class
                else {"seed": self._seed, "skipped": self._skipped, "dealt": self.sample.dealt}
            )
        return {"guess": self.guess} | self._deals

    def restore(self, state: SavedState) -> None:
        self.guess = None if state["guess"] is None else float(state["guess"])
        if self.in_class:
            self.earlier = Tally(*state["earlier"])
            self.sample.go_on_from(state["run"])
        else:
            self._begin(as_seed(state["seed"]), state["skipped"])
            self.sample.deal_batch(state["dealt"])
        self.recorded = self.sample.hands

    @property
    def feedback(self) -> Feedback:
        run = self.sample
        if self.is_waiting:
            if run.dealt:
                return Feedback(_("Deal a few more. Then guess, and the lesson goes on."))
            return Feedback(_("Deal a few hands, and then make a guess."))
        if self.guess is None or run.running or run.problem:
            return verdict(run, is_withheld=self.is_withheld)
        if run.dealt < BATCH:
            return Feedback(_("A few hands can fool you. Test your guess on hundreds."))
        if run.mean is None or not self.trial.is_event:
            return verdict(run, is_withheld=self.is_withheld)
        if run.hands < 10 * BATCH:
            text = _("You guessed {guess}, and the share is {share} so far. Is it still moving?")
        else:
            text = _("You guessed {guess}. The share has settled near {share}.")
        return Feedback(text.format(guess=percent(self.guess, 0), share=percent(run.mean, 0)))

    @property
    def question(self) -> str:
        return in_words(self.trial)

    def describe(self) -> str:
        return self.question

    def picture(self) -> Html:
        heading = _("Predict") if self.asks else _("Simulation")
        return notice_svg(heading, self.describe(), self.trial.space.center)

    def render(self) -> Html:
        run, center = self.sample, self.trial.space.center
        terms = (
            tag("div", tag("dt", name), tag("dd", words)) for name, words in _terms(self.trial)
        )
        target = bool(center) and tag(
            "div.target",
            tag("p.caption", _("Center row"), aria_hidden=True),
            card_row(Row(center), "center", _("Center row")),
        )
        tells = not self.is_withheld if self.in_class else self.tells
        work = not self.trial.problem and (
            tag("div.felt", target, dealt_hand(run)),
            deal_buttons(run, None if self.is_waiting else self.restart, in_class=self.in_class),
            self.asks and self._asking(),
            not self.is_waiting and readings(run, self.guess, tells=tells, in_class=self.in_class),
        )
        return tag(
            f"div.simulation.panel.{'guessing' if self.asks else ''}",
            tag("dl.terms", terms),
            work,
            ui.bubble(self.feedback),
            data_holds_page=self.is_waiting,
        )

    def _asking(self) -> Html:
        if not self.trial.is_event:
            written = "" if self.guess is None else decimal(self.guess)
            field = ui.field("guess", _("Your guess"), written, inputmode="decimal")
            form = ui.form("guess", self.type_guess, field, ui.submit(_("Guess")))
            question = _("What will the average of many hands be?")
            return tag("div.asking", tag("p.ask", question), form)
        if self.trial.given is None:
            question = _("What share of all hands have it?")
        else:
            question = _("Of the hands that are kept, what share have it?")
        options = _options(self.guesses, current_language())
        chosen = -1 if self.guess is None else GUESSES.index(self.guess)
        choice = ui.choice("guess", question, options, chosen, self.choose)
        return tag("div.asking", tag("p.ask", question), choice)


class Simulate(Block):
    """The block of `lessons.simulate`."""

    traits: ClassVar = {
        "hands": Trait(lambda view: view.sample.hands, int),
        "hits": Trait(lambda view: view.sample.hits, int),
    }

    def __init__(
        self,
        event: object,
        center: CardsLike,
        hand_size: int,
        rules: Rules | str,
        *,
        given: object,
        guess: bool,
        seed: int | None,
        id: str | None,
    ) -> None:
        if not isinstance(guess, bool):
            raise wrong_argument("guess", _("True or False"), guess)
        self.guess, self.id = guess, read_id(id)
        self.seed = None if seed is None else as_seed(seed)
        size = require_whole_number("hand_size", hand_size, 1, MAX_HAND)
        self.trial = Trial(event, read_space(center, size, rules), read_condition(given))

    @cached_property
    def _behavior(self) -> object:
        return behavior(self.trial.functions)

    def make_view(self, desk: Desk) -> SimulationView:
        trial, space = self.trial, self.trial.space
        view = SimulationView(desk, trial, self.seed, self.id, asks=self.guess)
        if self.id and not trial.problem:
            asked = repr(trial.asked), repr(trial.given), trial.is_event, self.guess, self.seed
            table = space.center, space.hand_size, *space.rules.deck
            view.keeps_progress = True
            view.state_key = state_key_for("simulate", self.id, *asked, *table)
            if view.in_class:  # Hands that were dealt alone may come from the author's seed.
                view.state_key = state_key_for("pooled", view.state_key, self._behavior)
        return view

    def submit(self, view: SimulationView, guess: object) -> None:
        """Make the guess, as a learner does.

        Args:
            guess: For an event, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9 or 0.99. For a quantity, any number.
        """
        if not self.guess:
            raise DosError(_("This simulation asks for no guess. Give it guess=True."))
        if not self.trial.is_event:
            view.make_guess(_number(guess))
        elif (share := _number(guess)) in GUESSES:
            view.make_guess(share)
        else:
            wanted = _("one of the options ({options})").format(options=str(sorted(GUESSES))[1:-1])
            raise wrong_argument("guess", wanted, guess)


def _number(value: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if abs(number := float(value)) <= MAX_AVERAGE:
            return number
    raise wrong_argument("guess", _("a number"), value)
