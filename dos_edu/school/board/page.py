"""The teacher's page: one tab for each job."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from dos_edu.activities.class_task.task import ClassTask, read_task_code
from dos_edu.activities.rules.stages import Stage
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.dealing import as_seed
from dos_edu.i18n import _
from dos_edu.school.board.class_results_tab import ClassResultsTab
from dos_edu.school.board.projector import WARM_UP, Projector
from dos_edu.school.board.results_view import ResultsView
from dos_edu.school.board.set_task_tab import SetTaskTab
from dos_edu.school.board.worksheets_tab import WorksheetsTab
from dos_edu.school.results.hand_ins import HandIns
from dos_edu.school.results.topics import Topic
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, View

STYLES = Html(Path(__file__).with_name("teacher.css").read_text("utf-8"))
_SHEETS = {
    "find": "sums",
    "fill": "missing-addend",
    "build": "sums",
    "families": "fact-families",
    "scoring": "scoring",
    "counting": "counting",
    "chance": "chance",
}


class Teacher(View):
    """The teacher's page, with a tab for each job."""

    state_key = "teacher"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.tab = "task"
        self.projector, self.task = Projector(), SetTaskTab(desk.host, self.project, self._on_paper)
        self.projector.follow(self.own_task())
        self.paper, self.results = (
            WorksheetsTab(desk),
            ClassResultsTab(desk.host, self.results_view),
        )
        self._report = ResultsView(
            desk, lambda topic: self.project(topic.shown, topic.number), self.practice
        )

    def describe(self) -> str:
        return _("Run this cell to set a task, make worksheets, or read the class's results.")

    def save(self) -> SavedState:
        """Names and results are left out: a shared computer must not keep them."""
        return {
            "tab": self.tab,
            "task": self.task.shown.code,
            "projector": self.projector.save(),
            "period": self._report.save(),
        }

    def restore(self, state: SavedState) -> None:
        self.tab = state["tab"]
        self.task.open(read_task_code(state["task"]))
        self.projector.follow(self.own_task())
        if "period" in state:
            self._report.restore(state["period"])
        if "projector" in state:
            self.projector.restore(state["projector"])
        elif state["hand"] or self.tab == "projector":  # As the first release stored it.
            self.projector.show(number=int(state["hand"]) + 1)

    def own_task(self) -> ClassTask | None:
        """What the projector shows, unless something else is put on it."""
        return self.task.shown

    def catch_up(self) -> None:
        self.projector.follow(self.own_task())

    def tabs(self) -> dict[str, tuple[Child, Callable[[], Html]]]:
        return {
            "task": (join(icon("flag"), _("Set a task")), self.task.render),
            "projector": (join(icon("eye"), _("Projector")), self.projector.render),
            "paper": (join(icon("pencil"), _("Worksheets")), self.paper.render),
            "results": (join(icon("star"), _("Class results")), self.results.render),
        }

    def render(self) -> Html:
        tabs = self.tabs()
        labels = {key: label for key, (label, _body) in tabs.items()}
        toolbar = tag("div.toolbar.teacher-tabs", ui.setting(self, "tab", _("Activity"), labels))
        page = ui.lesson_page(_("For teachers"), toolbar, tabs[self.tab][1](), sounds=False)
        return join(tag("style", STYLES), page)

    def project(self, shown: ClassTask | Stage | None = None, number: int = WARM_UP) -> None:
        """Put something on the projector: by default the task that is being set."""
        self.projector.show(shown, number)
        self.tab = "projector"

    def practice(self, topic: Topic) -> None:
        if topic.practice:
            self.task.open(replace(topic.practice, seed=as_seed(None)))
            self.tab = "task"
        else:
            self.paper.extras |= {"rules", "cards"}
            self.tab = "paper"
            self.paper.show("rules")

    def _on_paper(self, task: ClassTask) -> Callable[[], object] | None:
        return partial(self._make_worksheet, task) if task.activity in _SHEETS else None

    def _make_worksheet(self, task: ClassTask) -> None:
        self.paper.open(_SHEETS[task.activity], task.level, task.deck, task.focus)
        self.tab = "paper"

    def results_view(self, hand_ins: HandIns, *more_buttons: Child) -> Html:
        """The report, with buttons that save it and that act on its findings."""
        return self._report.render(hand_ins, more_buttons)
