"""A pupil does the task whose code is on the board, and ends on a result card."""

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.i18n import _
from dos_edu.teaching.class_task import ClassTask, read_task_code
from dos_edu.teaching.feedback import Feedback
from dos_edu.teaching.locker import LOCKER
from dos_edu.teaching.practice import DOWN_BELOW, UP_FROM, Question
from dos_edu.teaching.progress import MAX_NAME
from dos_edu.widgets import controls as ui
from dos_edu.widgets.exercises import question_view
from dos_edu.widgets.learners import LearnerView
from dos_edu.widgets.table import card_fan


class ClassTaskView(LearnerView):
    def __init__(self) -> None:
        self.task: ClassTask | None = None
        self.questions: list[Question] = []
        self.asked = 0

    def describe(self) -> str:
        return _("Run this cell, and type the task code from the board.")

    def restart(self) -> None:
        self.task = None

    def begin(self, typed: dict[str, str]) -> None:
        task = read_task_code(typed["code"])
        if typed.get("nickname", "").strip():
            LOCKER.name(typed["nickname"], as_new_learner=False)
        self.task = task
        self.questions, self.asked = self.task.questions(LOCKER), 0

    def advance(self) -> None:
        self.asked += 1

    @property
    def marks(self) -> str:
        return "".join("0" if question.stumbles else "1" for question in self.questions)

    def after_action(self) -> None:
        finished = self.task and self.questions[-1].done
        if self.task and finished and self.task.code not in LOCKER.progress.class_tasks:
            code, marks = self.task.code, self.marks  # The first go is the one that counts.
            LOCKER.update(lambda progress: progress.class_tasks.setdefault(code, marks))

    def render(self) -> Html:
        if self.task is None:
            body = self._entry()
        elif self.asked < len(self.questions):
            solved = ui.meter(sum(q.done for q in self.questions), len(self.questions))
            onward = ui.primary("next", _("Next"), self.advance)
            body = question_view(self.questions[self.asked], onward, solved, pictures="all")
        else:
            body = self._result(self.task)
        return self.page(_("Class task"), body)

    def _entry(self) -> Html:
        box = ui.field("code", _("Task code"), placeholder="····-····")
        name = not LOCKER.progress.name and ui.field(
            "nickname", _("Your nickname"), maxlength=MAX_NAME
        )
        return join(
            ui.bubble(Feedback(_("Type the code from the board."))),
            tag(
                "div.felt.roomy.code-entry",
                card_fan("R3 Y4 B7"),
                ui.form("begin", self.begin, box, name, ui.submit(_("Start"))),
            ),
        )

    def _result(self, task: ClassTask) -> Html:
        marks, progress = self.marks, LOCKER.progress
        share = marks.count("1") / len(marks)
        band = "high" if share >= UP_FROM else "low" if share < DOWN_BELOW else "middle"
        ticks = (tag(f"i.mark-{mark}", icon("check" if mark == "1" else "again")) for mark in marks)
        first = progress.class_tasks.get(task.code, marks)
        again = _("First time: {right} of {total}").format(right=first.count("1"), total=len(first))
        card = tag(
            f"div.result.{band}",
            tag("h2", progress.name or _("Well done!")),
            tag("p.score", f"{marks.count('1')} / {len(marks)}", data_announce=True),
            tag("p", _("right at the first try"), data_announce=True),
            tag("div.marks", ticks),
            tag("p", task.code, first != marks and f" · {again}"),
        )
        another = ui.button("again", _("Another code"), self.restart, icon="again")
        return join(card, ui.row(self.save_button("keep"), another))
