"""Lesson 03: the map of facts, and rounds of practice."""

from functools import partial
from itertools import groupby
from random import Random

from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.dealing import as_seed
from dos_edu.i18n import N_, _
from dos_edu.teaching.facts import FACTS, Fact
from dos_edu.teaching.feedback import Feedback
from dos_edu.teaching.find_all import stars_for
from dos_edu.teaching.locker import LOCKER
from dos_edu.teaching.practice import STEPS, PracticeRound, step_of
from dos_edu.teaching.progress import Progress
from dos_edu.widgets import controls as ui
from dos_edu.widgets.exercises import finish, question_view
from dos_edu.widgets.learners import LearnerView
from dos_edu.widgets.table import card_fan

_STATES = {
    "owned": ("star", N_("Yours!")),
    "learning": ("check", N_("Nearly")),
    "missed": ("again", N_("Try again")),
    "new": ("question", N_("Not tried")),
}


class Practice(LearnerView):
    def __init__(self, seed: int | None = None) -> None:
        self._rng = Random(as_seed(seed))
        self.round: PracticeRound | None = None
        self.pictures = True

    def describe(self) -> str:
        steps = ", ".join(_(step.name) for step in STEPS.values())
        return _("Run this cell to practice sums: {steps}").format(steps=steps)

    def restart(self) -> None:
        self.round = None

    def start(self, step: str) -> None:
        self.round = PracticeRound(step, LOCKER.progress, self._rng, LOCKER)

    def after_action(self) -> None:
        if self.round and self.round.done and LOCKER.progress.level != self.round.next_step:
            step = self.round.next_step
            LOCKER.update(lambda progress: setattr(progress, "level", step))

    def render(self) -> Html:
        if self.round is None:
            return self.page(_("Sum practice"), self._home(LOCKER.progress))
        toggle = partial(setattr, self, "pictures", not self.pictures)
        pressed = str(self.pictures).lower()
        tools = (
            ui.button("pictures", _("Pictures"), toggle, icon="eye", aria_pressed=pressed),
            ui.button("map", _("My sums"), self.restart, icon="map"),
        )
        return self.page(_(STEPS[self.round.step].name), self._round(self.round), tools=tools)

    def _home(self, progress: Progress) -> Html:
        owned = sum(progress.fact(fact).state == "owned" for fact in FACTS)
        text = _("Get a sum right twice in a row, and it is yours. You have {owned} of {total}.")
        current = step_of(progress)
        steps = (
            ui.button(
                f"step-{key}",
                join(card_fan(step.cards), tag("b", _(step.name))),
                partial(self.start, key),
                "stop.next" if key == current else "stop",
                aria_current=key == current,
            )
            for key, step in STEPS.items()
        )
        start = ui.primary("start", _("Practice"), partial(self.start, current))
        return join(
            ui.bubble(Feedback(text.format(owned=owned, total=len(FACTS)))),
            ui.row(start),
            tag("div.map.steps", steps),
            _fact_map(progress),
        )

    def _round(self, played: PracticeRound) -> Html:
        top: Child = ui.meter(played.solved, len(played.facts))
        onward = ui.primary("next", _("Next"), played.advance)
        if played.done:
            steps = list(STEPS)
            change = steps.index(played.next_step) - steps.index(played.step)
            news = {1: _("You move up a level!"), -1: _("Next come some easier ones.")}.get(change)
            stars = finish(stars_for(played.first_tries.count(False)))
            top = (stars, news and tag("p.goal", news, data_announce=True), self.file_offer())
            onward = ui.primary("again", _("Next round"), partial(self.start, played.next_step))
        pictures = "all" if self.pictures and not played.done else "none"
        return question_view(played.question, onward, top, pictures=pictures)


def _fact_map(progress: Progress) -> Html:
    def chip(fact: Fact) -> Html:
        state = progress.fact(fact).state
        picture, words = _STATES[state]
        written = f"{fact.small} + {fact.large}"
        label = f"{written} = {fact.total}: {_(words)}"
        mark = state != "new" and icon(picture)
        return tag(f"span.fact.{state}", written, mark, role="img", aria_label=label)

    columns = (
        tag("div.family", tag("b", total, aria_hidden=True), map(chip, facts))
        for total, facts in groupby(FACTS, key=lambda fact: fact.total)
    )
    legend = (
        tag(f"span.fact.{state}", icon(picture), _(words))
        for state, (picture, words) in _STATES.items()
        if state != "new"
    )
    return tag("div.felt.fact-map", tag("div.families", columns), ui.row(legend))
