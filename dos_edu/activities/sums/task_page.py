"""A pupil's go at a class task: the code, who they are, the questions and the result."""

from functools import partial

from dos_edu.activities.sums.class_task import ClassTask, read_task_code
from dos_edu.activities.sums.practice import DOWN_BELOW, UP_FROM
from dos_edu.activities.sums.questions import Quiz, question_view
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.learner.exercise import Exercise, Journal, Step
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import AT_ONCE, LATER, MAX_NAME, MISSED, UNANSWERED
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, Place
from dos_edu.ui.learners import LearnerView, nicknames, who_buttons
from dos_edu.ui.table import card_fan

UNFINISHED_KEPT = 10


def _mark(question: Exercise) -> str:
    if question.done:
        return LATER if question.stumbles else AT_ONCE
    return MISSED if question.stumbles else UNANSWERED


class TaskRun(Quiz):
    """One pupil's go at a task. Each answer is recorded as it is given, and the first counts."""

    def __init__(self, task: ClassTask, journal: Journal) -> None:
        self.task, self.shows_result = task, False
        super().__init__(task.questions(), journal)
        self.review()

    @property
    def marks(self) -> str:
        return "".join(map(_mark, self.asked)).ljust(self.size, UNANSWERED)

    def review(self) -> None:
        code, marks = self.task.code, self.marks
        self.journal.update(lambda progress: progress.note_marks(code, marks))

    def advance(self) -> None:
        self.shows_result = self.done
        super().advance()


class ClassTaskView(LearnerView):
    """`task` is the one on the desk. Until it has a `run`, the page asks who will do it."""

    place = "class-task"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.task: ClassTask | None = None
        self.run: TaskRun | None = None
        self._unfinished: dict[str, list[list[Step]]] = {}

    def describe(self) -> str:
        return _("Run this cell, and type the task code from the board.")

    def offer(self, task: ClassTask | None) -> None:
        if self.run and not self.run.done:
            kept = [*self._unfinished.items(), (self.run.task.code, self.run.steps)]
            self._unfinished = dict(kept[-UNFINISHED_KEPT:])
        self.task, self.run = task, None

    def begin(self, task: ClassTask) -> None:
        """The learner at the desk starts `task`, or goes on with it."""
        self.offer(task)
        self.run = TaskRun(task, self.locker)
        with self.locker.replaying():
            self.run.replay(self._unfinished.pop(task.code, []))

    def succeed(self, previous: LearnerView) -> None:
        super().succeed(previous)
        assert isinstance(previous, ClassTaskView)
        if previous.task and previous.run:
            (self.begin if self.locker.progress.name else self.offer)(previous.task)
        elif previous.task:
            self.offer(previous.task)

    def save(self) -> Place:
        run = self.run and {"steps": self.run.steps, "result": self.run.shows_result}
        return {"code": self.task and self.task.code, "run": run, "unfinished": self._unfinished}

    def restore(self, place: Place) -> None:
        self.task = read_task_code(place["code"]) if place["code"] else None
        self._unfinished = place["unfinished"]
        if self.task and place["run"]:
            self.run = TaskRun(self.task, self.locker)
            self.run.replay(place["run"]["steps"])
            self.run.shows_result = place["run"]["result"]

    def _sit_down(self, task: ClassTask, learner: str) -> None:
        self.locker.choose(learner)
        self.begin(task)

    def _sign_up(self, task: ClassTask, typed: dict[str, str]) -> None:
        me = self.locker.progress
        self.locker.name(typed["nickname"], as_new_learner=bool(me.name or me.class_tasks))
        self.begin(task)

    def render(self) -> Html:
        run, tools = self.run, None
        if self.task is None:
            body = self._entry()
        elif run is None:
            body = self._who(self.task)
        elif run.shows_result:
            body = self._result(run.task, run.marks)
        else:
            onward = ui.primary("next", _("Next"), run.advance)
            body = question_view(run.current, onward, ui.meter(run.solved, run.size), "all")
            tools = ui.button("next-child", _("Next child"), partial(self.offer, self.task))
        return self.page(_("Class task"), body, tools=tools)

    def _entry(self) -> Html:
        box = ui.field("code", _("Task code"), placeholder="····-····")
        form = ui.form(
            "begin",
            lambda typed: self.offer(read_task_code(typed["code"])),
            box,
            ui.submit(_("Start")),
        )
        return _prompt(_("Type the code from the board."), card_fan("R3 Y4 B7"), form)

    def _who(self, task: ClassTask) -> Html:
        names = nicknames({key: p for key, p in self.locker.learners().items() if p.name})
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
        progress = self.locker.progress
        share = marks.count("1") / len(marks)
        band = "high" if share >= UP_FROM else "low" if share < DOWN_BELOW else "middle"
        ticks = (tag(f"i.mark-{mark}", icon("check" if mark == "1" else "again")) for mark in marks)
        first = progress.class_tasks.get(task.code, marks)
        again = _("First time: {right} of {total}").format(right=first.count("1"), total=len(first))
        card = tag(
            f"div.result.band-{band}",
            tag("h2", progress.name or _("Well done!")),
            tag("p.score", f"{marks.count('1')} / {len(marks)}", data_announce=True),
            tag("p", _("right at the first try"), data_announce=True),
            tag("div.marks", ticks),
            tag("p", task.code, first != marks and f" · {again}"),
        )
        onward = ui.primary("next-child", _("Next child"), partial(self.offer, task), "person")
        return join(card, ui.row(self.save_button("keep"), self._another_code(), onward))


def _prompt(text: str, *children: Child) -> Html:
    return join(ui.bubble(Feedback(text)), tag("div.felt.roomy.code-entry", children))
