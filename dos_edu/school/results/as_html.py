"""The class report as HTML, the same on the teacher's page and in a file."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path

from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.activities.rules.stages import STAGES
from dos_edu.art.cards import card_svg
from dos_edu.art.markup import Child, Html, html_file, join, tag
from dos_edu.i18n import N_, _, current_language, ngettext
from dos_edu.learner.progress import (
    AT_ONCE,
    FACTS,
    FIRST_TRY,
    LATER,
    MISSED,
    SOLVED,
    STARTED,
    UNANSWERED,
    Fact,
    is_finished,
)
from dos_edu.school.results.hand_ins import HandIns, PupilResult
from dos_edu.school.results.report import (
    STATES,
    TASK_STATES,
    Family,
    Findings,
    TaskResults,
    facts_in,
    score,
    task_counts,
)
from dos_edu.school.results.topics import Topic, of_slip

Actions = Callable[[str, str, Topic], Child]  # Buttons, from a finding's key, title and topic.
SLIPS_SHOWN = 8
PUPILS_WITH_CARDS = 40  # More than a class. Past it, the pictures would swamp the page.
_SIGNS = {"owned": "✓", "learning": "◐", "missed": "✕", "started": "○", "new": "·"}
_TASK_LOOKS = {FIRST_TRY: "owned", SOLVED: "learning", STARTED: "started", None: "new"}
_MARKS = {
    AT_ONCE: ("owned", N_("Solved at the first try")),
    LATER: ("learning", N_("Solved later")),
    MISSED: ("missed", N_("Missed, not solved yet")),
    UNANSWERED: ("new", N_("Not finished")),
}


def report_page(hand_ins: HandIns) -> Html:
    """A whole file that needs no other."""
    title = _("Class results")
    body = tag("body", tag("main", tag("h1", title), report_body(hand_ins)))
    return html_file(title, None, body, class_="report-page", lang=current_language())


def is_report_page(start: str) -> bool:
    return start.startswith('<!doctype html>\n<html class="report-page" lang="')


def report_body(hand_ins: HandIns, actions: Actions = lambda *_finding: None) -> Html:
    findings = Findings(hand_ins.pupils())
    parts: tuple[Callable[[Findings], Html | None], ...] = (
        partial(_teach_next, actions),
        partial(_needs_help, actions),
        _heat_map,
        partial(_slips, actions),
        _stages,
        _class_tasks,
        _lesson_tasks,
        _files,
    )
    return tag(
        "div.class-report",
        tag("style", _style()),
        tag("p.report-tally", summary(len(findings.pupils), hand_ins.count), data_announce=True),
        _refused(hand_ins),
        [part(findings) for part in parts if findings.pupils],
    )


def summary(pupils: int, files: int) -> str:
    return _("Pupils: {pupils}. Files: {files}.").format(pupils=pupils, files=files)


@cache
def _style() -> Html:
    return Html(Path(__file__).with_name("report.css").read_text("utf-8"))


def _section(kind: str, title: str, *children: Child) -> Html:
    return tag(f"section.{kind}", tag("h2", title), *children, data_key=f"report-{kind}")


def _table(label: str, head: Child, rows: Child, foot: Child = None) -> Html:
    """It scrolls sideways by itself where the screen is narrow, also by keyboard."""
    table = tag("table", tag("thead", head), tag("tbody", rows), foot and tag("tfoot", foot))
    return tag("div.scrolls", table, role="group", aria_label=label, tabindex=0)


def _headings(*titles: Child) -> Html:
    return tag("tr", (tag("th", title, scope="col") for title in titles))


def _row(title: str, *cells: Child) -> Html:
    return tag("tr", tag("th", tag("bdi", title), scope="row"), *cells)


def _cells(*values: Child) -> Html:
    return join(tag("td", value) for value in values)


def _legend(names: Iterable[tuple[str, str]]) -> Html:
    keys = (tag("span", tag(f"i.is-{look}", _SIGNS[look]), _(name)) for look, name in names)
    return tag("p.report-legend", keys)


def _refused(hand_ins: HandIns) -> Html | None:
    if not hand_ins.refused:
        return None
    count = len(hand_ins.refused)
    title = ngettext("{count} file was left out", "{count} files were left out", count)
    items = (tag("li", tag("b", tag("bdi", file)), " ", why) for file, why in hand_ins.refused)
    return _section("refused", title.format(count=count), tag("ul", items))


def _cards(topic: Topic) -> Html:
    lines = (
        tag("div", (tag("b", x) if isinstance(x, str) else card_svg(x, named=True) for x in line))
        for line in topic.lines
        if line
    )
    return tag("div.finding-cards", lines)


def _about(actions: Actions, key: str, title: str, topic: Topic | None) -> Html | None:
    return join(_cards(topic), actions(key, title, topic)) if topic else None


def _teach_next(actions: Actions, findings: Findings) -> Html:
    cards = [
        tag("li", tag("h3", title), tag("p", why), _about(actions, str(number), title, topic))
        for number, (title, why, topic) in enumerate(findings.teach_next())
    ]
    nothing = tag("p", _("No difficulty is shared by much of the class."))
    return _section("teach-next", _("What to teach next"), tag("ol", cards) if cards else nothing)


def _needs_help(actions: Actions, findings: Findings) -> Html:
    cards = []
    for place, (pupil, needs) in enumerate(findings.needs_help()):
        lines = []
        for number, (text, topic) in enumerate(needs):
            shown = topic if place < PUPILS_WITH_CARDS else None
            lines.append((tag("p", text), _about(actions, f"need-{place}-{number}", text, shown)))
        cards.append(tag("li", tag("h3", tag("bdi", pupil.label)), lines))
    body = tag("ul", cards) if cards else tag("p", _("Nobody stands out in these files."))
    return _section("needs-help", _("Who needs help with what"), body)


def _heat_map(findings: Findings) -> Html | None:
    if not any(map(findings.tried, FACTS)):
        return None
    title, totals = _("Sums to 10"), [fact.total for fact in FACTS]
    groups = tag(
        "tr",
        tag("th", _("Pupil"), rowspan=2, scope="col"),
        (tag("th.starts", n, colspan=totals.count(n), scope="col") for n in sorted(set(totals))),
        tag("th.starts", _("Sums known"), rowspan=2, scope="col"),
    )
    sums = tag("tr", (tag(f"th.report-fact.{_edge(f)}", str(f), scope="col") for f in FACTS))
    rows = (
        _row(
            pupil.label,
            (_fact_cell(pupil, fact) for fact in FACTS),
            tag("td.starts", len(facts_in(pupil, "owned"))),
        )
        for pupil in findings.pupils
    )
    foot = [
        _row(
            _(STATES[state]),
            (tag(f"td.{_edge(fact)}", findings.states[fact][state]) for fact in FACTS),
            tag("td.starts"),
        )
        for state in ("owned", "missed")
    ]
    note = _("A pupil knows a sum after getting it right twice in a row, at once and with no hint.")
    table = _table(title, [groups, sums], rows, foot)
    return _section("heat-map", title, _legend(STATES.items()), table, tag("p.report-aside", note))


def _edge(fact: Fact) -> str:
    """A line stands before the first sum of each total."""
    return "starts" if fact.small == 1 else ""


def _fact_cell(pupil: PupilResult, fact: Fact) -> Html:
    record = pupil.progress.fact(fact)
    counts = _("{right} of {total} right at the first try")
    return tag(
        f"td.is-{record.state}.{_edge(fact)}",
        _SIGNS[record.state],
        aria_label=_(STATES[record.state]),
        title=counts.format(right=record.right, total=record.asked) if record.asked else None,
    )


def _slips(actions: Actions, findings: Findings) -> Html | None:
    if not findings.slips:
        return None
    title = _("Commonest slips")
    rows = (
        _row(
            _(kind.name),
            _cells(_bar(pupils, len(findings.pupils)), times),
            tag(
                "td",
                kind.remedy and _(kind.remedy),
                tag("div.example", _about(actions, f"slip-{number}", _(kind.name), of_slip(kind))),
            ),
        )
        for number, (kind, pupils, times) in enumerate(findings.slips[:SLIPS_SHOWN])
    )
    head = _headings(_("Slip"), _("Pupils"), _("Times"), _("What to try"))
    return _section("slips", title, _table(title, head, rows))


def _bar(some: int, total: int) -> Html:
    filled = tag("i", style=f"width:{100 * some / max(total, 1):.0f}%")
    return tag("span.report-share", tag("span", filled), _of(some, total))


def _of(some: int, total: int) -> str:
    return _("{done} of {total}").format(done=some, total=total)


def _stages(findings: Findings) -> Html | None:
    if not any(findings.finished[stage.id] for stage in STAGES):
        return None
    title = _("Rules stages done")
    head = _headings(_("Pupil"), *(_(stage.title) for stage in STAGES))
    rows = (
        _row(pupil.label, (_stars(pupil.progress.stages.get(s.id, 0)) for s in STAGES))
        for pupil in findings.pupils
    )
    foot = _row(_("Finished"), _cells(*(findings.finished[stage.id] for stage in STAGES)))
    return _section("rules-done", title, _table(title, head, rows, foot))


def _stars(earned: int) -> Html:
    label = _("Stars: {earned} of {total}").format(earned=earned, total=3)
    return tag("td.is-owned" if earned else "td.is-new", "★" * earned or "·", aria_label=label)


def _class_tasks(findings: Findings) -> Html | None:
    if not findings.tasks:
        return None
    note = _("A bar shows first tries that were right, among those who answered the question.")
    more = _("Tasks left out, done by the fewest pupils: {count}.")
    return _section(
        "class-tasks",
        _("Class tasks"),
        _legend(_MARKS.values()),
        tag("p.report-aside", note),
        map(_class_task, findings.families),
        tag("p", more.format(count=findings.tasks_left_out)) if findings.tasks_left_out else None,
    )


def _class_task(family: Family) -> Html:
    def named(task: TaskResults) -> Html:
        title = tag("h4", _(TRACKS[task.track]), " ", tag("small", task.code))
        return tag("div.one-track", title, _track(task))

    title = tag("h3", _("Task {code}").format(code=family.code))
    return tag("div.one-task", title, map(named if family.has_tracks else _track, family.tracks))


def _track(task: TaskResults) -> Html:
    questions = (
        tag("li", tag("b", _("Question {number}").format(number=number)), _bar(*counts))
        for number, counts in enumerate(task.questions(), 1)
    )
    pupils = (tag("li", tag("bdi", pupil.label), _marks(marks)) for pupil, marks in task.marks)
    finished = sum(is_finished(marks) for _pupil, marks in task.marks)
    tally = _("Finished: {finished}. Started: {started}.")
    return join(
        tag("p.report-aside", tally.format(finished=finished, started=len(task.marks) - finished)),
        tag("ul.report-questions", questions),
        tag("ul.report-marks", pupils),
    )


def _marks(marks: str) -> Html:
    looks = (_MARKS[mark][0] for mark in marks)
    signs = (tag(f"i.is-{look}", _SIGNS[look]) for look in looks)
    started = None if is_finished(marks) else tag("em", _("Started"))
    return join(started, tag("span", signs, role="img", aria_label=_of(*score(marks))))


def _lesson_tasks(findings: Findings) -> Html | None:
    if not (tasks := findings.lesson_tasks):
        return None
    title, pupils = _("Lesson tasks solved"), findings.pupils
    head = _headings(_("Pupil"), *(tag("bdi", task) for task in tasks))
    rows = (_row(p.label, (_task_cell(p.progress.tasks.get(t)) for t in tasks)) for p in pupils)
    foot = [
        _row(
            _(name),
            _cells(*(sum(p.progress.tasks.get(t) == state for p in pupils) for t in tasks)),
        )
        for state, name in TASK_STATES.items()
    ]
    more = _("Tasks left out, done by the fewest pupils: {count}.")
    left_out = findings.lesson_tasks_left_out
    return _section(
        "lesson-tasks",
        title,
        _legend((look, TASK_STATES[state]) for state, look in _TASK_LOOKS.items()),
        _table(_("Lesson tasks, pupil by pupil"), head, rows, foot),
        tag("p", more.format(count=left_out)) if left_out else None,
    )


def _task_cell(state: int | None) -> Html:
    look = _TASK_LOOKS[state]
    return tag(f"td.is-{look}", _SIGNS[look], aria_label=_(TASK_STATES[state]))


def _files(findings: Findings) -> Html:
    title = _("Pupils and their files")
    titles = [_("Pupil"), _("File"), _("Saved (UTC)")]
    if with_tasks := any(pupil.progress.tasks for pupil in findings.pupils):
        titles += [_("Lesson tasks solved"), _("Solved at the first try"), _("Started, not solved")]
    rows = []
    for label, files, progress in findings.pupils:
        names = (tag("div", tag("bdi", file)) for file in files)
        tasks = with_tasks and _cells(*task_counts(progress))
        rows.append(_row(label, _cells(names, f"{progress.saved:%Y-%m-%d %H:%M}"), tasks))
    note = _(
        "Files from one learner are merged. Several nicknames in one row mean a change of name, "
        "or children who shared a learner."
    )
    merged = any(len(pupil.files) > 1 or " / " in pupil.label for pupil in findings.pupils)
    table = _table(title, _headings(*titles), rows)
    return _section("hand-ins", title, table, merged and tag("p.report-aside", note))
