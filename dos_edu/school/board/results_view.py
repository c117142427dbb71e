"""The class report on the teacher's page, where it has a period, buttons and lines that open."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from typing import TypeVar

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import N_, _
from dos_edu.school.file_names import saved_name
from dos_edu.school.results.as_csv import answers_csv, report_csv
from dos_edu.school.results.as_html import report_body, report_page
from dos_edu.school.results.hand_ins import HandIns
from dos_edu.school.results.html_parts import Medium
from dos_edu.school.results.period import ALL_TIME, Period, read_period
from dos_edu.school.results.report import Findings
from dos_edu.school.results.topics import Topic
from dos_edu.school.results.weeks import monday_of
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk

T = TypeVar("T")
AT_FIRST, MORE = 10, 50  # Lines of a list of tasks.
_SPANS = {
    "all": N_("All work"),
    "today": N_("Today"),
    "week": N_("This week"),
    "month": N_("Four weeks"),
    "dates": N_("Choose dates"),
}


class ResultsView(Medium):
    """It draws only the lines that are open, so a year's report is as light as a week's."""

    def __init__(
        self, desk: Desk, project: Callable[[Topic], object], practice: Callable[[Topic], object]
    ) -> None:
        self._desk, self._project, self._practice = desk, project, practice
        self._span, self._dates = "all", ALL_TIME
        self._is_open: dict[str, bool] = {}
        self._lines: dict[str, int] = {}
        self._findings: Findings | None = None

    @property
    def period(self) -> Period:
        today = date.today()
        monday = monday_of(today)
        firsts = {"all": None, "today": today, "week": monday, "month": monday - timedelta(weeks=3)}
        if self._span == "dates":
            return self._dates
        return Period(firsts[self._span], firsts[self._span] and today)

    def save(self) -> list[str]:
        return [self._span, str(self._dates.first or ""), str(self._dates.last or "")]

    def restore(self, state: list[str]) -> None:
        span, first, last = state
        self._span, self._dates = span if span in _SPANS else "all", read_period(first, last)

    def render(self, hand_ins: HandIns, more_buttons: Child) -> Html:
        findings = self._findings = Findings(hand_ins, self.period, self._findings)

        def saving(
            key: str, label: str, file: str, write: Callable[[HandIns, Period], str], style: str
        ) -> Html:
            def save() -> None:
                name, kind = saved_name(hand_ins.title, file), file.rpartition(".")[2]
                self._desk.download(name, write(hand_ins, self.period), f"text/{kind}")

            action = save if findings.pupils else None
            return ui.button(f"results-{key}", label, action, style, icon="download", once=True)

        buttons = tag(
            "div.row.class-results",
            saving("html", _("Save the report"), "class-results.html", report_page, "btn.primary"),
            saving("csv", _("Save for a spreadsheet"), "class-results.csv", report_csv, "btn"),
            saving("answers", _("Save every answer"), "class-answers.csv", answers_csv, "btn"),
            more_buttons,
        )
        return join(buttons, self._period_choice(), report_body(findings, self))

    def _period_choice(self) -> Html:
        spans = {span: _(name) for span, name in _SPANS.items()}
        choice = ui.choice("period", _("Period"), spans, self._span, self._choose)
        _span, first, last = self.save()
        form = self._span == "dates" and ui.form(
            "period-days",
            self._set_dates,
            ui.field("first", _("First day"), first, type="date"),
            ui.field("last", _("Last day"), last, type="date"),
            ui.submit(_("OK")),
        )
        return tag("div.report-period", choice, form, data_key="report-period")

    def _choose(self, span: str) -> None:
        if span == "dates" and self._dates == ALL_TIME:
            self._dates = self.period
        self._span = span

    def _set_dates(self, typed: dict[str, str]) -> None:
        self._dates = read_period(typed["first"], typed["last"])

    def actions(self, key: str, title: str, topic: Topic) -> Html:
        """The title is part of each name, so a tap is dropped if the findings change under it."""
        actions = {
            "project": (_("Project this"), "eye", partial(self._project, topic)),
            "practice": (_("Practice this"), "flag", partial(self._practice, topic)),
        }
        buttons = (
            ui.button(f"{name}-{key}", label, action, icon=sign, aria_label=f"{label}: {title}")
            for name, (label, sign, action) in actions.items()
        )
        return tag("div.finding-actions", buttons)

    def newest(self, key: str, items: Sequence[T]) -> tuple[Sequence[T], Child]:
        lines = self._lines.get(key, AT_FIRST)
        if len(items) <= lines:
            return items, None
        label = _("Show older ones ({count} more)").format(count=len(items) - lines)
        more = partial(self._lines.update, {key: lines + MORE})
        button = ui.button(f"older-{key}", label, more, once=True)
        return items[:lines], tag("div.report-older", button)

    def fold(self, key: str, place: int, head: Html, body: Callable[[], Child]) -> Html:
        is_open = self._is_open.get(key, place == 0)
        button = ui.button(
            f"fold-{key}",
            head,
            partial(self._is_open.update, {key: not is_open}),
            "fold-head",
            meaning=f"{key} {is_open}",  # Its figures change while the class works.
            aria_expanded="true" if is_open else "false",
        )
        return tag("div.fold", button, is_open and tag("div.fold-body", body()), data_key=key)
