"""A pupil's go at a class task: the code, who they are, the questions and the result."""

from functools import partial
from itertools import count

from dos_edu.activities.class_task.challenge import Challenge, challenge_view
from dos_edu.activities.class_task.question_sets import QUESTION_SETS
from dos_edu.activities.class_task.task import ClassTask, exercise_view, read_task_code
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.learner.answers import milliseconds
from dos_edu.learner.exercise import Exercise, Series, Step
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.progress import MAX_NAME
from dos_edu.learner.standing import (
    AT_ONCE,
    FIRST_TRY,
    LATER,
    MISSED,
    SOLVED,
    STARTED,
    UNANSWERED,
    Go,
    is_finished,
)
from dos_edu.learner.sum_exercise import SumExercise
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState
from dos_edu.ui.learners import LearnerView, nicknames, who_buttons
from dos_edu.ui.table import card_fan

UNFINISHED_KEPT = 10
_TASK_STATES = {MISSED: STARTED, LATER: SOLVED, AT_ONCE: FIRST_TRY}


def _mark(question: Exercise) -> str:
    if question.done:
        return LATER if question.stumbles else AT_ONCE
    return MISSED if question.stumbles else UNANSWERED


class TaskRun(Series[Exercise]):
    """One pupil's run through a task. `go` is the time when it began, or when the class's did."""

    def __init__(self, task: ClassTask, profiles: Profiles, go: int | None = None) -> None:
        self.task, self.shows_result = task, False
        self.go = milliseconds() if go is None else go
        self._questions = task.questions()
        earlier = profiles.progress.class_tasks.get(task.code, "")
        for question, mark in zip(self._questions, earlier, strict=False):
            if isinstance(question, SumExercise):
                question.is_repeat = mark != UNANSWERED
        super().__init__(len(self._questions), profiles)

    def exercise(self, number: int) -> Exercise:
        return self._questions[number]

    @property
    def marks(self) -> str:
        return "".join(map(_mark, self.asked)).ljust(self.size, UNANSWERED)

    def review(self) -> None:
        question, number = self.current, len(self.asked)
        question.note(class_task=self.task.code, go=self.go, number=number, size=self.size)
        if self.task.is_lesson:
            task_id = QUESTION_SETS[self.task.activity].ids(self.task.track)[number - 1]
            question.note(task=task_id, state=_TASK_STATES.get(_mark(question)))

    def advance(self) -> None:
        self.shows_result = self.done
        if self.current.done and not self.done:
            super().advance()
            if self.current.done:
                self.advance()

    def catch_up(self, profiles: Profiles) -> None:
        """Skip what this go has solved without steps to show for it, as when work was moved."""
        was_open = not self.current.done
        go = profiles.progress.goes.get((self.task.code, self.go), Go())
        with profiles.replaying():
            for number, question, mark in zip(count(1), self._questions, go.marks, strict=False):
                given = [answer for answer in go.answers if answer.number == number]
                sums = [fact for answer in given if (fact := answer.right or answer.missed)]
                if (mark != UNANSWERED or sums) and not question.steps:
                    question.recall(int(mark in (MISSED, LATER)), int(is_finished(mark)), *sums)
        if was_open:
            self.advance()


class ClassTaskView(LearnerView):
    """The page on which a pupil types a task code and does the task.

    While there is a `task` but no `run`, the page asks who will do it.
    """

    state_key = "class-task"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.task: ClassTask | None = None
        self.run: TaskRun | None = None
        self.challenge: Challenge | None = None
        self.shows_challenge = False
        self._unfinished: dict[str, list[list[Step]]] = {}
        self._goes: dict[str, int] = {}  # Those of the unfinished tasks.

    def current_exercise(self) -> Exercise | None:
        return self.run.current if self.run and not self.run.shows_result else None

    def question_number(self) -> int | None:
        return len(self.run.asked) if self.run else None

    def describe(self) -> str:
        return _("Run this cell, and type the task code from the board.")

    @property
    def _is_live(self) -> bool:
        """Then the host knows who is here, sets the task and keeps the results."""
        return self.desk.host.hand_on is not None

    def offer(self, task: ClassTask | None) -> None:
        if task and self._is_live:
            self.begin(task)
        else:
            self._lay_out(task)

    def _lay_out(self, task: ClassTask | None) -> None:
        if self.run and not self.run.done:
            kept = [*self._unfinished.items(), (self.run.task.code, self.run.steps)]
            self._unfinished = dict(kept[-UNFINISHED_KEPT:])
            goes = self._goes | {self.run.task.code: self.run.go}
            self._goes = {code: go for code, go in goes.items() if code in self._unfinished}
        self.task, self.run, self.shows_challenge = task, None, False

    def begin(self, task: ClassTask, go: int | None = None) -> None:
        """The learner at the desk goes on with `task`, unless they are done or the go is new."""
        self._lay_out(task)
        steps, begun = self._unfinished.pop(task.code, None), self._goes.pop(task.code, 0)
        if steps is not None and go in (None, begun):
            self.run = TaskRun(task, self.profiles, begun)
            with self.profiles.replaying():
                self.run.replay(steps)
        else:
            self.run = TaskRun(task, self.profiles, go)
        if self.run.go or steps is None:
            self.run.catch_up(self.profiles)

    def carry_over_from(self, previous: LearnerView) -> None:
        super().carry_over_from(previous)
        assert isinstance(previous, ClassTaskView)
        if previous.task and previous.run:
            (self.begin if self.profiles.progress.name else self.offer)(previous.task)
        elif previous.task:
            self.offer(previous.task)

    def save(self) -> SavedState:
        run = self.run and {
            "steps": self.run.steps,
            "result": self.run.shows_result,
            "go": self.run.go,
        }
        challenge = self.challenge and self.challenge.save() | {
            "code": self.challenge.task.code,
            "shown": self.shows_challenge,
        }
        state = {"code": self.task and self.task.code, "run": run, "unfinished": self._unfinished}
        return state | {"goes": self._goes, "challenge": challenge}

    def restore(self, state: SavedState) -> None:
        self.task = read_task_code(state["code"]) if state["code"] else None
        self._unfinished, self._goes = state["unfinished"], state.get("goes", {})
        if self.task and state["run"]:
            self.run = TaskRun(self.task, self.profiles, state["run"].get("go", 0))
            self.run.replay(state["run"]["steps"])
            self.run.shows_result = state["run"]["result"]
            if self.run.go:  # Undated marks may be those of an earlier go.
                self.run.catch_up(self.profiles)
        if kept := state.get("challenge"):
            self.challenge = Challenge(read_task_code(kept["code"]))
            self.challenge.restore(kept)
            self.shows_challenge = kept["shown"]

    def _open_challenge(self, task: ClassTask) -> None:
        if self.challenge is None or self.challenge.task != task:
            self.challenge = Challenge(task)
        self.shows_challenge = True

    def _open_code(self, code: str) -> None:
        self.offer(read_task_code(code))

    def _next_child(self) -> None:
        if hand_on := self.desk.host.hand_on:
            hand_on()
        else:
            self.offer(self.task)

    def _sit_down(self, task: ClassTask, learner: str) -> None:
        self.profiles.choose(learner)
        self.begin(task)

    def _sign_up(self, task: ClassTask, typed: dict[str, str]) -> None:
        me = self.profiles.progress
        self.profiles.name(typed["nickname"], as_new_learner=bool(me.name or me.class_tasks))
        self.begin(task)

    def _next_child_button(self) -> Html:
        return ui.button("next-child", _("Next child"), self._next_child, icon="people")

    def render(self) -> Html:
        run = self.run
        tools: Child = None
        next_child = not self._is_live and self._next_child_button()  # Or the name is that button.
        if run is None and self._is_live:
            body = _prompt(_("Wait for your teacher to start a task."), card_fan("R3 Y4 B7"))
        elif self.task is None:
            body = self._entry()
        elif run is None:
            body = self._who(self.task)
        elif self.challenge and self.shows_challenge:
            back = partial(setattr, self, "shows_challenge", False)
            body = challenge_view(self.challenge, ui.button("back", _("Back"), back, icon="undo"))
            tools = (tag("span.finished", icon("flag"), _("Finished!")), next_child)
        elif run.shows_result:
            body = self._result(run.task, run.marks)
        else:
            onward = ui.primary("next", _("Next"), run.advance)
            meter = ui.meter(run.solved, run.size)
            body = exercise_view(run.current, onward, meter, run.task.pictures)
            tools = next_child
        link = not self._is_live and ui.from_link("task", self._open_code)
        return self.page(_("Class task"), body, link, tools=tools)

    def _entry(self) -> Html:
        box = ui.field("code", _("Task code"), placeholder="····-····")
        start = ui.submit(_("Start"))
        form = ui.form("begin", lambda typed: self._open_code(typed["code"]), box, start)
        return _prompt(_("Type the code from the board."), card_fan("R3 Y4 B7"), form)

    def _who(self, task: ClassTask) -> Html:
        names = nicknames({key: p for key, p in self.profiles.learners().items() if p.name})
        box = ui.field("nickname", _("Your nickname"), maxlength=MAX_NAME)
        return _prompt(
            _("Who are you? Tap your nickname, or type it.") if names else _("Type your nickname."),
            tag("p.caption", task.code),
            bool(names) and who_buttons(names, "", partial(self._sit_down, task)),
            ui.form("who", partial(self._sign_up, task), box, ui.submit(_("Start"))),
            ui.row(self._another_code()),
        )

    def _another_code(self) -> Html:
        return ui.button("again", _("Another code"), partial(self.offer, None), icon="again")

    def _result(self, task: ClassTask, marks: str) -> Html:
        """From across the room, every child's card looks the same, on every track."""
        progress = self.profiles.progress
        # Only a teacher starts a live go. Elsewhere a child could start again for a better count.
        first = marks if self._is_live else progress.class_tasks.get(task.code, marks)
        count = _("Right at the first try: {right} of {total}")
        praise = (
            _("You kept going, and you solved them all.")
            if LATER in marks
            else _("You looked carefully, and you solved them all.")
        )
        card = tag(
            "div.result",
            tag("p.finished", icon("flag"), _("Finished!"), data_announce=True),
            tag("h2", progress.name or _("Well done!")),
            tag("div.solved", [icon("star")] * 3, aria_hidden=True),
            tag("p", praise, data_announce=True),
            tag(
                "details",
                tag("summary", _("For the teacher")),
                tag("p", count.format(right=first.count(AT_ONCE), total=len(first))),
                tag("p", task.code),
            ),
        )
        more = ui.primary(
            "challenge", _("Try a challenge"), partial(self._open_challenge, task), "star"
        )
        by_hand = not self._is_live and (self.save_button("keep"), self._another_code())
        return join(card, ui.row(more, self._next_child_button()), by_hand and ui.row(by_hand))


def _prompt(text: str, *children: Child) -> Html:
    return join(ui.bubble(Feedback(text)), tag("div.felt.roomy.code-entry", children))
