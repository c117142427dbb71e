"""A path of steps, each played in short rounds. Fact families and scoring are such paths."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import ClassVar, NamedTuple

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.sums.chart import way_to
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks.card_sum import TappedSum
from dos_edu.game.dealing import as_seed
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.exercise import Exercise, Recorder, Series
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, state_key_for
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import card_fan, rule_sets

PASSED = 2  # Stars.
SCORING_RULES = ("classic", "wild-dos-40")  # A task code holds a position, with room for two.


class PathStep(NamedTuple):
    """One kind of question. Its `id` is the stage under which a learner's stars are kept."""

    id: str
    name: str
    cards: str  # Its picture.
    deal: Callable[[Random, Rules], Sequence[TappedSum]]


class PathRound(Series[TappedSum]):
    """A round at one step."""

    def __init__(self, step: PathStep, seed: int, rules: Rules, recorder: Recorder) -> None:
        self.step, self.seed = step, seed
        self._questions = step.deal(Random(seed), rules)
        super().__init__(len(self._questions), recorder)

    def exercise(self, number: int) -> TappedSum:
        return self._questions[number]

    def review(self) -> None:
        if self.done:
            self.current.note(stage=self.step.id, stars=self.stars)

    @property
    def stars(self) -> int:
        """Three if all were right at the first try, and two if two thirds were."""
        missed = sum(question.stumbles > 0 for question in self.asked)
        return 3 if not missed else PASSED if 3 * missed <= self.size else 1


def next_step(steps: Sequence[PathStep], stars: Mapping[str, int]) -> PathStep:
    """The first that is not passed, or else the last."""
    return next((step for step in steps if stars.get(step.id, 0) < PASSED), steps[-1])


class Path(LearnerView):
    """A map of the steps with the learner's stars, or the round that is being played."""

    lesson: ClassVar[str]  # Its name in the catalog, and that of the lesson which follows.
    leads_to: ClassVar[str]
    steps: ClassVar[tuple[PathStep, ...]]
    welcome: ClassVar[str]

    def __init__(self, desk: Desk, seed: int | None = None, rules: Rules | str = "classic") -> None:
        super().__init__(desk)
        self.rule_sets, self.rules = rule_sets(rules, SCORING_RULES)
        chosen = self.rule_sets[self.rules]
        own = None if self.rules == "classic" else (chosen, chosen.deck)
        self.state_key = state_key_for(self.lesson, seed, own)
        self._seed = None if seed is None else as_seed(seed)
        self.round: PathRound | None = None
        self.rounds, self.pictures, self.shows_map = 0, True, True

    def current_exercise(self) -> Exercise | None:
        return self.round.current if self.round and not self.shows_map else None

    def describe(self) -> str:
        steps = ", ".join(_(step.name) for step in self.steps)
        return _("Run this cell to practice: {steps}").format(steps=steps)

    def show_map(self) -> None:
        self.shows_map = True
        if self.round and self.round.done:
            self.round = None

    def open(self, step: PathStep) -> None:
        """Go on with the round that waits at `step`, or start one."""
        if not self.round or self.round.done or self.round.step is not step:
            seed = as_seed(None) if self._seed is None else self._seed + self.rounds
            self.round = PathRound(step, seed, self.rule_sets[self.rules], self.profiles)
            self.rounds += 1
        self.shows_map = False

    def save(self) -> SavedState:
        played = self.round and [self.round.step.id, self.round.seed, self.round.steps]
        settings = {"pictures": self.pictures, "rules": self.rules, "map": self.shows_map}
        return settings | {"round": played, "rounds": self.rounds}

    def restore(self, state: SavedState) -> None:
        self.pictures, self.shows_map = state["pictures"], state["map"]
        self.rules, self.rounds = state["rules"], state["rounds"]
        if state["round"]:
            name, seed, taken = state["round"]
            step = next(step for step in self.steps if step.id == name)
            self.round = PathRound(step, seed, self.rule_sets[self.rules], self.profiles)
            self.round.replay(taken)

    def settings(self) -> Child:
        """What the map has under "More"."""
        return None

    def render(self) -> Html:
        if self.round is None or self.shows_map:
            return self.page(_(LESSONS[self.lesson].title), self._map(), tools=self.settings())
        toggle = partial(setattr, self, "pictures", not self.pictures)
        tools = (
            ui.button("map", _("My stars"), self.show_map, icon="map"),
            ui.more(ui.switch("pictures", _("Pictures"), toggle, is_on=self.pictures, icon="eye")),
        )
        return self.page(_(self.round.step.name), self._round(self.round), tools=tools)

    def _has(self, step: PathStep) -> bool:
        return self.profiles.progress.stages.get(step.id, 0) >= PASSED

    @property
    def _is_finished(self) -> bool:
        return all(map(self._has, self.steps))

    def _map(self) -> Html:
        stars = self.profiles.progress.stages
        current = self.round.step if self.round else next_step(self.steps, stars)
        stops = (
            ui.button(
                f"step-{step.id}",
                (card_fan(step.cards), tag("b", _(step.name)), ui.stars(stars.get(step.id, 0))),
                partial(self.open, step),
                "stop.next" if step is current else "stop.done" if self._has(step) else "stop",
                aria_current=step is current,
            )
            for step in self.steps
        )
        if self._is_finished and not self.round:
            said = Feedback(_("You have done every step!"), "good")
            start = way_to(self.leads_to, self.desk.host)
        else:
            words = _("Back to the round") if self.round else _("Practice")
            said = Feedback(_(self.welcome))
            start = ui.primary("start", words, partial(self.open, current))
        return join(ui.bubble(said), tag("div.row.go", start), tag("div.map.step-map", stops))

    def _round(self, played: PathRound) -> Html:
        pictures = "all" if self.pictures and not played.done else "none"
        if not played.done:
            onward = ui.primary("next", _("Next"), played.advance)
            return played.current.draw(onward, ui.meter(played.solved, played.size), pictures)
        news, onward = self._after(played)
        top = ui.finish(played.stars), tag("p.goal", news, data_announce=True), self.file_offer()
        return played.current.draw(onward, top, pictures)

    def _after(self, played: PathRound) -> tuple[str, Html]:
        """What comes after a round, and the button that leads there."""
        if played.stars < PASSED:
            news, following = _("Play this step again to get more stars."), played.step
        elif self._is_finished:
            return _("You have done every step!"), way_to(self.leads_to, self.desk.host)
        else:  # A child who has chosen a later step is led on from there.
            after = self.steps.index(played.step) + 1
            in_turn = self.steps[after:] + self.steps[:after]
            following = next_step(in_turn, self.profiles.progress.stages)
            news = _("Next step: {step}").format(step=_(following.name))
        return news, ui.primary("again", _("Next round"), partial(self.open, following))
