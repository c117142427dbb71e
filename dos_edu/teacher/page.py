"""The teacher's page: one tab for each job."""

from dos_edu.activities.sums.class_task import read_task_code
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.i18n import _, decimal
from dos_edu.learner.progress import MAX_BYTES
from dos_edu.teacher.report import MAX_FILES, HandIns
from dos_edu.teacher.report_csv import report_csv
from dos_edu.teacher.report_html import report_body, report_page
from dos_edu.teacher.report_zip import MB
from dos_edu.teacher.set_task import SetTaskTab
from dos_edu.teacher.worksheet_tab import WorksheetsTab
from dos_edu.ui import controls as ui
from dos_edu.ui.controls import Upload, upload
from dos_edu.ui.desk import Desk, Place, View


class Teacher(View):
    place = "teacher"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.tab = "task"
        self.task, self.paper, self.results = (
            SetTaskTab(),
            WorksheetsTab(desk),
            ClassResultsTab(desk),
        )

    def describe(self) -> str:
        return _("Run this cell to set a task, make worksheets, or read the class's results.")

    def save(self) -> Place:
        """Names and results are left out: a shared computer must not keep them."""
        return {"tab": self.tab, "task": self.task.task.code, "hand": self.task.hand}

    def restore(self, place: Place) -> None:
        self.tab, self.task.task = place["tab"], read_task_code(place["task"])
        self.task.show_hand(place["hand"])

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


class ClassResultsTab:
    MAX_ZIP = 5 * MB  # In base64 and after a batch of others, it fits Jupyter's 10 MB message.

    def __init__(self, desk: Desk) -> None:
        self.desk, self.hand_ins = desk, HandIns(self.MAX_ZIP)

    def render(self) -> Html:
        label = _("Choose the pupils' files or a zip, or drop them here")
        drop = upload("results-files", label, self._add, self.MAX_ZIP, many=True, style="btn.drop")
        report = report_body(self.hand_ins) if self.hand_ins.count else None
        below = self._buttons() if report else self._introduction()
        return join(tag("div.panel.class-results", drop, below, data_key="results"), report)

    def _introduction(self) -> Html:
        how = _(
            "Have each pupil save their progress as a file and hand it in. "
            "You will see what to teach next, and who needs help with what."
        )
        limits = _(
            "Up to {files} files of {size} kB each, or zips of {zip} MB. "
            "They are forgotten when you leave."
        )
        limits = limits.format(
            files=decimal(MAX_FILES), size=MAX_BYTES // 1000, zip=self.MAX_ZIP // MB
        )
        return join(tag("p", how), tag("p.note", limits))

    def _buttons(self) -> Html:
        page, table = (
            (self._save_page, self._save_table) if self.hand_ins.pupils() else (None, None)
        )
        return ui.row(
            ui.button("results-html", _("Save the report"), page, "btn.primary", icon="download"),
            ui.button("results-csv", _("Save for a spreadsheet"), table, icon="download"),
            ui.button("results-clear", _("Start over"), self._clear, icon="again"),
        )

    def _add(self, files: list[Upload]) -> None:
        for name, content in files:
            self.hand_ins.add(name, content)

    def _clear(self) -> None:
        self.hand_ins = HandIns(self.MAX_ZIP)

    def _save_page(self) -> None:
        self.desk.download("class-results.html", report_page(self.hand_ins), "text/html")

    def _save_table(self) -> None:
        self.desk.download("class-results.csv", report_csv(self.hand_ins), "text/csv")
