"""The projector: a task's questions, or a stage of the rules, for the whole class to work at."""

from collections.abc import Callable
from functools import partial

from dos_edu.activities.class_task.task import ClassTask, exercise_view, read_task_code
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.activities.rules.course import StageExercise, attempt_at
from dos_edu.activities.rules.page import position_view
from dos_edu.activities.rules.stages import STAGES, Stage
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.blocks.card_sum import TappedSum
from dos_edu.blocks.find import FindAll
from dos_edu.blocks.missing_card import MissingCard
from dos_edu.game.matching import fit
from dos_edu.i18n import _
from dos_edu.learner.exercise import Exercise
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import SavedState

WARM_UP = 0
_FULL_SCREEN = (
    "document.fullscreenElement ? document.exitFullscreen()"
    " : this.closest('[data-screenful]')?.requestFullscreen?.()"
)


def full_screen() -> Html:
    return tag("button.btn", icon("expand"), _("Full screen"), type="button", onclick=_FULL_SCREEN)


class Projector:
    """The tab that shows questions to the class, one at a time. Nothing is recorded.

    It shows the teacher's `own` task, unless something else was put on it.
    `answers` draws what the class answered to a question of that task, without names.
    """

    def __init__(self) -> None:
        self.own: ClassTask | None = None
        self.answers: Callable[[ClassTask, int], Html] | None = None
        self.show()

    def follow(self, own: ClassTask | None) -> None:
        if own != self.own:
            self.own = own
            self.show()

    def show(self, other: ClassTask | Stage | None = None, number: int = WARM_UP) -> None:
        self._other, self._wanted, self.shows_answers = other, number, False
        self._dealt: dict[int, Exercise] = {}

    @property
    def is_empty(self) -> bool:
        return not (self._other or self.own)

    @property
    def shown(self) -> ClassTask | Stage:
        shown = self._other or self.own
        assert shown
        return shown

    @property
    def is_on_own_task(self) -> bool:
        shown, own = self.shown, self.own
        return bool(own and isinstance(shown, ClassTask) and shown.on_track(own.track) == own)

    @property
    def _exercises(self) -> dict[int, Exercise]:
        """By number. They are dealt when first needed, since those of a lesson load sympy."""
        if not self._dealt:
            shown = self.shown
            if isinstance(shown, Stage):
                attempts = (attempt_at(position, guided=False) for position in shown.positions)
                self._dealt = dict(enumerate(attempts, 1))
            else:
                self._dealt = dict(enumerate([shown.warm_up(), *shown.questions()]))
        return self._dealt

    @property
    def number(self) -> int:
        return max(min(self._exercises), min(self._wanted, max(self._exercises)))

    @property
    def exercise(self) -> Exercise:
        return self._exercises[self.number]

    def save(self) -> SavedState:
        shown = self._other or self.own
        state: SavedState = {
            "other": shown.id if isinstance(shown, Stage) else shown and shown.code,
            "number": self._wanted,
            "steps": [[n, each.steps] for n, each in self._dealt.items() if each.steps],
            "lifted": None,
            "answers": self.shows_answers,
        }
        if self._dealt and isinstance(find := self.exercise, FindAll):
            lifted = [find.picked, find.target]
            state["lifted"] = None if lifted == [None, None] else lifted
        return state

    def restore(self, state: SavedState) -> None:
        other, stages = state["other"], {stage.id: stage for stage in STAGES}
        self.show(other and (stages.get(other) or read_task_code(other)), int(state["number"]))
        self.shows_answers = bool(state.get("answers"))
        for number, steps in state["steps"]:
            self._exercises[number].replay(steps)
        if state["lifted"] and isinstance(find := self.exercise, FindAll):
            find.picked, find.target = state["lifted"]

    def _go(self, number: int) -> None:
        self._wanted, self.shows_answers = number, False  # They would give the answer away.

    def _take_track(self, task: ClassTask, track: str) -> None:
        self.show(task.on_track(track))

    def _again(self) -> None:
        worked, self._dealt = self._exercises, {}
        self._dealt = worked | {self.number: self._exercises[self.number]}

    def _reveal(self) -> None:
        exercise = self.exercise
        if isinstance(exercise, TappedSum):
            exercise.reveal()
        elif isinstance(exercise, MissingCard):
            fits = partial(fit, exercise.target, exercise.given)
            exercise.tap(next(index for index, card in enumerate(exercise.hand) if fits(card)))
        elif isinstance(exercise, FindAll):
            exercise.picked = None
            if exercise.left:
                exercise.offer(*exercise.left[0].hand_indices)
            else:
                exercise.say_none()

    def render(self) -> Html:
        shown, exercise = self.shown, self.exercise
        again = ui.button("again", _("Try again"), self._again, icon="again")
        if isinstance(shown, Stage):
            assert isinstance(exercise, StageExercise)
            body = position_view(exercise, shown, None, again)
        else:
            body = exercise_view(exercise, again, None, shown.pictures)
        question = tag("div.projected", body, data_key=f"projected-{self.number}")
        answers = self.shows_answers and self._answers
        return tag(
            "div.projector",
            self._heading(),
            tag("div.projection", question, answers and tag("div.panel.given", answers())),
            self._steering(),
            data_screenful=True,
            data_key="projector",
        )

    def _heading(self) -> Html:
        shown, text = self.shown, _("Question {number} of {total}")
        text = text.format(number=self.number, total=max(self._exercises))
        title = tag("h2", text if self.number else _("Warm-up"), data_announce=True)
        if isinstance(shown, Stage):
            source = tag("p.note", _(shown.title))
        else:
            names = {track: _(name) for track, name in TRACKS.items()}
            take = partial(self._take_track, shown)
            source = ui.choice("projected-track", _("Track"), names, shown.track, take)
        can_reveal = isinstance(self.exercise, FindAll | MissingCard | TappedSum)
        reveal = None if self.exercise.done else self._reveal
        revealing = can_reveal and ui.button("reveal", _("Show a sum"), reveal, icon="eye")
        can_go_back = self.own is not None and not self.is_on_own_task
        back = can_go_back and ui.button("own-task", _("Show your task"), self.show, icon="flag")
        tools = back, self._answers_switch(), revealing, full_screen()
        return tag("div.projector-bar", title, source, tools)

    @property
    def _answers(self) -> Callable[[], Html] | None:
        shown = self.shown
        if self.answers and isinstance(shown, ClassTask) and self.is_on_own_task and self.number:
            return partial(self.answers, shown, self.number)
        return None

    def _answers_switch(self) -> Html | None:
        flip = partial(setattr, self, "shows_answers", not self.shows_answers)
        return self._answers and ui.switch(
            "class-answers", _("Our answers"), flip, is_on=self.shows_answers, icon="person"
        )

    def _steering(self) -> Html:
        def step(by: int) -> Callable[[], object] | None:
            number = self.number + by
            return partial(self._go, number) if number in self._exercises else None

        numbers = {number: number or _("Warm-up") for number in self._exercises}
        return tag(
            "div.projector-bar.steering",
            ui.button("previous", _("Back"), step(-1), "btn.backward", icon="next"),
            ui.choice("question", _("Questions"), numbers, self.number, self._go),
            ui.button("next", _("Next"), step(1), "btn.primary", icon="next"),
        )
