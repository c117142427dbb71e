"""A task that is checked in place."""

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.game.notation import cards
from dos_edu.i18n import _
from dos_edu.teaching.locker import LOCKER
from dos_edu.teaching.progress import FIRST_TRY, SOLVED
from dos_edu.teaching.tasks import Attempt
from dos_edu.widgets.controls import bubble, button, field, form, submit
from dos_edu.widgets.learners import LearnerView
from dos_edu.widgets.table import Row, card_row


class TaskView(LearnerView):
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.task = attempt.task
        self._typed = ""

    def restart(self) -> None:
        self.attempt, self._typed = Attempt(self.task), ""

    def describe(self) -> str:
        return _("Task: {question}").format(question=self.task.say(self.task.question))

    def render(self) -> Html:
        attempt, task = self.attempt, self.task
        solved = attempt.solved or task.id in LOCKER.progress.tasks
        status = [icon("check"), _("Solved")] if solved else [icon("question"), _("Task")]
        question = tag(
            "div.question",
            tag("div", tag("p.status", status), tag("p.ask", task.say(task.question))),
            task.cards and card_row(Row(cards(task.cards)), "shown", _("Cards")),
        )
        entry = form(
            "answer",
            self._check,
            field("answer", _("Your answer"), self._typed, readonly=attempt.solved),
            not attempt.solved and submit(_("Check")),
            self._help_button(),
        )
        return tag(
            "div.task.panel.solved" if solved else "div.task.panel",
            question,
            entry,
            tag("p.note", task.precision()),
            bubble(attempt.feedback) if attempt.feedback else None,
            self._help(),
            attempt.solved and (self.file_offer(), self.learner_panel(warn=False)),
            role="group",
            aria_label=task.say(task.question),
            data_task=task.id,
        )

    def _check(self, fields: dict[str, str]) -> None:
        attempt = self.attempt
        if attempt.solved:
            return
        self._typed, known = fields["answer"], len(attempt.slips)
        attempt.answer(self._typed)
        for slip in attempt.slips[known:]:
            LOCKER.note_slip(slip)
        if attempt.solved and self.task.id not in LOCKER.progress.tasks:
            LOCKER.keep_best(
                "tasks", self.task.id, FIRST_TRY if attempt.solved_first_try else SOLVED
            )

    def _help_button(self) -> Html:
        """One button climbs through the hints to the solution."""
        attempt = self.attempt
        if attempt.has_hint:
            return button("help", _("Hint"), attempt.take_hint, icon="bulb")
        show = None if attempt.solution_shown else attempt.show_solution
        return button("help", _("Show the solution"), show, icon="eye")

    def _help(self) -> list[Html]:
        attempt = self.attempt
        steps = [("bulb", hint) for hint in self.task.hints[: attempt.hints_taken]]
        if attempt.solution_shown:
            steps.append(("book", self.task.solution))
        newest = len(steps) if attempt.solution_shown or not attempt.feedback else None
        return [
            tag(
                f"p.help.{kind}",
                icon(kind),
                tag("span", self.task.say(text), data_announce=number == newest),
                data_key=f"help-{number}",
            )
            for number, (kind, text) in enumerate(steps, 1)
        ]
