"""Lesson 01: the map of stages, and the positions of one stage."""

from collections.abc import Mapping
from functools import partial

from dos_edu.activities.rules.course import (
    PointsAttempt,
    SpotAttempt,
    StageExercise,
    StageRun,
    can_play,
    next_stage,
)
from dos_edu.activities.rules.rulebook import editions
from dos_edu.activities.rules.rules_page import rules_link
from dos_edu.activities.rules.stages import STAGES, Stage
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks import puzzle, turn
from dos_edu.blocks.puzzle import PuzzleAttempt
from dos_edu.i18n import N_, _
from dos_edu.learner.exercise import Exercise
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import Row, card_fan, card_row, stage, sum_pictures


class RulesCourse(LearnerView):
    """The page of lesson 01: a map of the stages, or the stage that is being played."""

    state_key = "rules"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.run: StageRun | None = None
        self.shows_uno = False
        self._shaky: list[Stage] = []

    @property
    def to_review(self) -> list[Stage]:
        return (self.run and self.run.to_review) or self._shaky

    @property
    def stars(self) -> Mapping[str, int]:
        return self.profiles.progress.stages

    def current_exercise(self) -> Exercise | None:
        return self.run.current if self.run else None

    def describe(self) -> str:
        titles = ", ".join(_(each.title) for each in STAGES)
        return _("Run this cell to learn the rules: {stages}").format(stages=titles)

    def open(self, chosen: Stage | None) -> None:
        self._shaky = [each for each in self.to_review if each is not chosen]
        self.run, self.shows_uno = StageRun(chosen, self.profiles) if chosen else None, False

    def open_uno(self) -> None:
        self.open(None)
        self.shows_uno = True

    def save(self) -> SavedState:
        run = self.run and [self.run.stage.id, self.run.steps]
        return {"visit": run, "uno": self.shows_uno, "shaky": [s.id for s in self._shaky]}

    def restore(self, state: SavedState) -> None:
        stages = {each.id: each for each in STAGES}
        self.shows_uno, self._shaky = state["uno"], [stages[name] for name in state["shaky"]]
        if state["visit"]:
            name, steps = state["visit"]
            self.run = StageRun(stages[name], self.profiles)
            self.run.replay(steps)

    def render(self) -> Html:
        to_map = ui.button("map", _("Map"), partial(self.open, None), icon="map")
        if self.shows_uno:
            onward = ui.row(_play_link("btn.primary"), rules_link(self.desk.host))
            return self.page(_("Coming from UNO"), from_uno(), onward, tools=to_map)
        if self.run:
            return self.page(_(self.run.stage.title), self._position(self.run), tools=to_map)
        rules = rules_link(self.desk.host, compact=True)
        return self.page(_("Learn the rules"), self._map(), tools=rules)

    def _map(self) -> Html:
        if can_play(self.stars):
            text = _("You know enough to play! The other stages teach the rest.")
        else:
            text = _("Learn by playing. The stages with a flag are all you need to start.")
        uno = ui.button(
            "stage-uno",
            join(card_fan("R7 Y7"), tag("b", _("Coming from UNO"))),
            self.open_uno,
            "stop",
        )
        return join(
            ui.bubble(Feedback(text)),
            tag("div.row.go", self._onward(), can_play(self.stars) and _play_link()),
            tag("div.map", map(self._stop, STAGES), uno),
        )

    def _stop(self, each: Stage) -> Html:
        flag = tag("span.flag", icon("flag"), role="img", aria_label=_("Needed to start"))
        label = join(
            card_fan(each.cards),
            tag("b", _(each.title)),
            ui.stars(self.stars.get(each.id, 0)),
            each.essential and flag,
        )
        state = "done" if each.id in self.stars else ""
        style = f"stop.{'next' if each is self._next() else state}"
        return ui.button(f"stage-{each.id}", label, partial(self.open, each), style)

    def _next(self) -> Stage | None:
        return self.to_review[0] if self.to_review else next_stage(self.stars)

    def _onward(self) -> Html:
        if following := self._next():
            label = _("Next: {stage}").format(stage=_(following.title))
            return ui.primary("next", label, partial(self.open, following))
        return ui.primary("next", _("Coming from UNO"), self.open_uno)

    def _position(self, run: StageRun) -> Html:
        attempt = run.current
        if run.done:
            top = join(ui.finish(run.stars), self.file_offer())
            return position_view(attempt, run.stage, top, self._after_stage(run), is_last=True)
        onward = ui.primary("next", _("Next"), run.advance) if attempt.done else None
        return position_view(attempt, run.stage, ui.meter(run.solved, run.size), onward)

    def _after_stage(self, run: StageRun) -> Html:
        again = (
            ui.button(f"stage-{each.id}", _(each.title), partial(self.open, each), icon="again")
            for each in run.to_review
        )
        ready = run.stage.essential and can_play(self.stars)
        return join(
            bool(run.to_review) and tag("p.goal", _("Have another look at these stages:")),
            again,
            ready and (tag("p.goal", _("You know enough to play!")), _play_link()),
            self._onward(),
        )


def position_view(
    attempt: StageExercise, within: Stage, top: Child, when_done: Child, *, is_last: bool = False
) -> Html:
    controls: Child = None
    said = ui.bubble(attempt.feedback)
    if isinstance(attempt, PuzzleAttempt):
        felt, shown, said = _play_felt(attempt, within), _turns(attempt), turn.seat_bubble(attempt)
        controls = (ui.hint_button(attempt.hint), turn.done_button(attempt))
    else:
        felt, shown = _question_felt(attempt), None
    reminder = attempt.feedback.text != attempt.prompt and not attempt.done
    side = (
        top,
        reminder and tag("p.goal", attempt.prompt),
        None if is_last else sum_pictures(attempt.feedback.picture) or shown,
        ui.row(when_done if attempt.done else controls),
    )
    return join(said, stage(felt, *side))


def _play_link(style: str = "btn") -> Html:
    return tag(f"a.{style}", icon("cards"), _("Play a game"), href="04_play.ipynb")


def _play_felt(attempt: PuzzleAttempt, within: Stage) -> Html:
    held = len(attempt.table.hands[puzzle.OPPONENT])
    opponent = turn.player_tag(_("The other player"), held, is_bot=False, active=False, key="other")
    return turn.felt(attempt, opponent, playing=not attempt.done, calls=within.with_calls)


def _turns(attempt: PuzzleAttempt) -> Html | None:
    theirs = turn.turn_strip(_("The other player"), puzzle.read_moves(attempt.puzzle.before))
    return turn.turn_strip(_("This turn"), attempt.moves) or theirs


def _question_felt(attempt: SpotAttempt | PointsAttempt) -> Html:
    options: Child = None
    if isinstance(attempt, SpotAttempt):
        found = [attempt.spot.answer(attempt.cards)] if attempt.done else []
        shown = Row(attempt.cards, None if attempt.done else attempt.tap, lit=found, once=True)
    else:
        values = dict(enumerate(map(str, attempt.values))) if attempt.shows_values else {}
        shown = Row(attempt.cards, badges=values)
        options = not attempt.done and ui.row(
            ui.button(f"points-{n}", n, partial(attempt.answer, n), "btn.number", once=True)
            for n in attempt.options
        )
    hand = card_row(shown, "hand", _("Cards"))
    return tag("div.felt.roomy.valued", hand, options, data_key="felt")


_DIFFERENCES = (
    ("G7 Y4", N_("Two center cards"), N_("There is no single pile. You may match both cards.")),
    ("R3 B4 G7", N_("Sums"), N_("Two cards that add up to a center card are a match.")),
    ("R8 R3", N_("Color is not enough"), N_("The number must fit. Color only earns a bonus.")),
    ("W2 B#", N_("No action cards"), N_("There is no Skip, Reverse or Draw Two, only two wilds.")),
    ("Y9 B1", N_("Call at two cards"), N_("Call “DOS!” when you hold two cards, not one.")),
)


def from_uno() -> Html:
    tiles = (
        tag("li.tile", card_fan(cards), tag("span.words", tag("b", _(title)), tag("span", _(text))))
        for cards, title, text in _DIFFERENCES
    )
    return join(
        tag("ul.tiles.facts", tiles),
        tag("div.panel", tag("h2", _("Which box do you have?")), tag("p", editions())),
    )
