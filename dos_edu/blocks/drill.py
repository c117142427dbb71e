"""A drill: question after question of one kind."""

import random
from collections.abc import Callable
from copy import copy
from inspect import signature
from random import Random
from typing import ClassVar

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.art.prose import in_one_line
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import wrong_argument
from dos_edu.blocks.block import Trait, as_descriptions
from dos_edu.blocks.question import Question, QuestionView, TypedAnswerBlock
from dos_edu.game.dealing import SEEDS, as_seed, dealing_from
from dos_edu.game.rules import require_whole_number
from dos_edu.i18n import _, ngettext
from dos_edu.time_limit import TAP_SECONDS, CodeFailed, call_with_time_limit
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, fingerprint


class Drill(TypedAnswerBlock):
    """The block of `lessons.drill`. Without a `seed`, each view picks one of its own."""

    traits: ClassVar = TypedAnswerBlock.traits | {"streak": Trait(lambda view: view.streak, int)}

    def __init__(
        self,
        make: Callable[[Random], object],
        seed: int | None = None,
        in_a_row: int | None = None,
        id: str | None = None,
    ) -> None:
        super().__init__(id)
        try:
            signature(make).bind(None)
        except (TypeError, ValueError):
            raise wrong_argument("make", _("a function of one argument, rng"), make) from None
        self._make, self.seed = make, None if seed is None else as_seed(seed)
        self.goal = None if in_a_row is None else require_whole_number("in_a_row", in_a_row, 1, 20)
        self.sample: Question | None = None  # The first question that was made.

    def make_view(self, desk: Desk) -> "DrillView":
        return DrillView(desk, self)

    def question(self, rng: Random) -> Question:
        """A mistake in the first is the author's to see. In a later one, it is `CodeFailed`."""
        if self.sample:
            return call_with_time_limit(self._question, rng, seconds=TAP_SECONDS)
        self.sample = self._question(rng)
        return self.sample

    def _question(self, rng: Random) -> Question:
        # A question must come back after a reload, even if `make` picks without its `rng`.
        seed, outer = str(copy(rng).random()), random.getstate()
        random.seed(seed)
        try:
            with as_descriptions(Question), dealing_from(seed):
                made = self._make(rng)
        finally:
            random.setstate(outer)
        if isinstance(view := getattr(made, "view", None), QuestionView):
            return view.question  # It is one of several widgets that were made beforehand.
        if not isinstance(made, Question):
            raise wrong_argument(_("What make returns"), "question(...)", made)
        return made


def _first_seed(desk: Desk, drill: Drill) -> int:
    """A pupil in a class keeps her numbers through a restart, even before she has answered."""
    if drill.seed is None and desk.host.is_preview:
        return 0
    if drill.seed is None and desk.host.hand_on:
        return int(fingerprint(desk.profiles.progress.id, drill.id), 16) % SEEDS
    return as_seed(drill.seed)


class DrillView(QuestionView):
    """A panel with a drill's current question. `streak` counts first tries in a row, unhelped."""

    def __init__(self, desk: Desk, drill: Drill) -> None:
        self.drill, self.goal = drill, drill.goal
        self.seed = _first_seed(desk, drill)
        self.number = self._streak_before = self._failed = 0
        self._was_complete = False
        self.problem: CodeFailed | None = None  # Why there is no question to show.
        self._unopened: SavedState | None = None  # Stored work that waits for its question.
        super().__init__(desk, self._made_or_sample(0), drill.id)

    def save(self) -> SavedState:
        if self._unopened:
            return self._unopened
        run = {"seed": self.seed, "number": self.number}
        return super().save() | run | {"streak": self._streak_before}

    def restore(self, state: SavedState) -> None:
        if self.drill.seed is None or state["seed"] == self.seed:
            self.seed, self.number = state["seed"], state["number"]
            self._streak_before = state["streak"]
            self.ask(self._made_or_sample(self.number))
            self._unopened = state if self.problem else None
            if not self.problem:
                super().restore(state)

    def reopen(self) -> bool:
        if self.problem:
            return False
        # One question that has changed does not undo the others.
        self.task_state.solved &= self.solved
        return super().reopen()

    def _mark_record_again(self) -> None:
        """Only the last question's steps are kept, and the same words may have come before."""

    def starting_over(self) -> SavedState:
        return super().starting_over() | {"number": 0, "streak": 0, "go": {}}

    @property
    def is_complete(self) -> bool:
        return self.solved if self.goal is None else self.streak >= self.goal

    @property
    def was_solved(self) -> bool:
        return self.profiles.progress.has_solved(self.id) or self._was_complete

    def _made(self, number: int) -> Question:
        return self.drill.question(Random(self.seed + number * SEEDS))

    def _made_or_sample(self, number: int) -> Question:
        """The sample is not shown. It only keeps the view whole while there is a `problem`."""
        try:
            question, self.problem = self._made(number), None
        except CodeFailed as error:
            if not self.drill.sample:
                raise
            question, self.problem = self.drill.sample, error
        return question

    def _try_again(self) -> None:
        """The same numbers first, since the function may only have had to wait its turn."""
        with self.profiles.replaying():
            self.restore(self.save())
        if self.problem:
            self.another()

    @property
    def streak(self) -> int:
        return 0 if self.attempt.stumbles else self._streak_before + self.solved

    def another(self) -> None:
        first = max(self.number, self._failed) + 1
        for number in range(first, first + 9):
            try:
                question = self._made(number)
            except CodeFailed:
                self._failed = number  # The next tap tries other numbers.
                raise
            if (question.text, question.cards) != (self.question.text, self.question.cards):
                break
        if self.attempt.stumbles:
            self.task_state.is_first = False
        self._was_complete |= self.is_complete
        self.number, self._streak_before = number, self.streak
        self.problem = self._unopened = None
        self.ask(question)

    def render(self) -> Html:
        if self.problem:
            again = ui.button("again", _("Try again"), self._try_again, icon="again")
            failure = tag("div.failure", tag("p", str(self.problem)), data_announce=True)
            status = tag("div.status", icon("again"), _("Drill"))
            return tag("div.task.panel", status, failure, ui.row(again), data_task=self.id)
        streak = ngettext("{count} in a row", "{count} in a row", self.streak)
        is_done = self.is_complete or self.was_solved
        status = join(
            icon("check" if self.goal and is_done else "again"),
            _("Drill"),
            self.goal and ui.meter(self.goal if is_done else self.streak, self.goal),
            self.streak > 0 and tag("span.streak", icon("star"), streak.format(count=self.streak)),
        )
        style = "btn.primary" if self.solved else "btn"
        another = ui.button(
            "another", _("Another like this"), self.another, style, icon="next", data_autofocus=True
        )
        # A new key empties the field.
        return self._panel(status, ui.row(another), solved=self.solved, key=f"drill-{self.number}")

    def describe(self) -> str:
        return _("Drill: {question}").format(question=self.question.text)

    def picture(self) -> Html:
        return notice_svg(_("Drill"), in_one_line(self.question.text), self.question.cards)
