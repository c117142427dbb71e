"""The teacher's page: one tab for each job."""

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.i18n import _
from dos_edu.widgets import controls as ui
from dos_edu.widgets.class_results import ClassResultsTab
from dos_edu.widgets.screen import View
from dos_edu.widgets.set_task import SetTaskTab
from dos_edu.widgets.worksheets import WorksheetsTab


class Teacher(View):
    def __init__(self) -> None:
        self.tab = "task"
        self.task, self.paper, self.results = SetTaskTab(), WorksheetsTab(), ClassResultsTab()

    def describe(self) -> str:
        return _("Run this cell to set a task, make worksheets, or read the class's results.")

    def render(self) -> Html:
        tabs = {
            "task": join(icon("flag"), _("Set a task")),
            "projector": join(icon("eye"), _("Projector")),
            "paper": join(icon("pencil"), _("Worksheets")),
            "results": join(icon("star"), _("Class results")),
        }
        bodies = {
            "task": self.task.render,
            "projector": self.task.render_projector,
            "paper": self.paper.render,
            "results": self.results.render,
        }
        toolbar = tag("div.toolbar", ui.setting(self, "tab", _("Activity"), tabs))
        return ui.lesson_page(_("For teachers"), toolbar, bodies[self.tab]())
