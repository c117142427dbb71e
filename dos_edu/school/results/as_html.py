"""The class report as HTML, the same on the teacher's page and in a file."""

from functools import cache
from pathlib import Path

from dos_edu.activities.rules.stages import STAGES
from dos_edu.art.cards import card_svg
from dos_edu.art.markup import Child, Html, html_file, join, tag
from dos_edu.i18n import _, current_language, ngettext
from dos_edu.learner.standing import FACTS, Fact
from dos_edu.school.results.advice import Adviser
from dos_edu.school.results.hand_ins import HandIns
from dos_edu.school.results.html_parts import (
    SIGNS,
    Medium,
    aside,
    bar,
    cells,
    headings,
    legend,
    names,
    row,
    section,
    table,
)
from dos_edu.school.results.lessons_html import lesson_tasks
from dos_edu.school.results.period import ALL_TIME, Period, written_day
from dos_edu.school.results.report import (
    STATES,
    Findings,
    fact_states,
    paths_begun,
    stages_done,
    task_counts,
)
from dos_edu.school.results.tasks_html import class_tasks
from dos_edu.school.results.topics import Topic, of_slip
from dos_edu.school.results.weeks import MAX_WEEKS, charts, small_charts, weeks_of
from dos_edu.school.results.work import Work

SLIPS_SHOWN = 8
PUPILS_WITH_CARDS = 40  # More than a class. Past it, the pictures would swamp the page.


def report_page(hand_ins: HandIns, period: Period = ALL_TIME) -> Html:
    """A whole file that needs no other."""
    title = " · ".join(filter(None, (hand_ins.title, _("Class results"))))
    report = report_body(Findings(hand_ins, period), Medium())
    body = tag("body", tag("main", tag("h1", title), report))
    return html_file(title, None, body, class_="report-page", lang=current_language())


def is_report_page(start: str) -> bool:
    return start.startswith('<!doctype html>\n<html class="report-page" lang="')


def report_body(findings: Findings, medium: Medium) -> Html:
    hand_ins, count = findings.hand_ins, len(findings.pupils)
    left = sum(pupil.has_left for pupil in findings.pupils)
    tally = (
        _("Pupils: {count}").format(count=count - left)
        if hand_ins.is_live
        else summary(count - left, hand_ins.count)
    )
    leavers = _("Have left: {count}").format(count=left) if left else ""
    heading = " · ".join(filter(None, (str(findings.period), tally, leavers)))
    return tag(
        "div.class-report",
        tag("style", _style()),
        tag("p.report-tally", heading, data_announce=True),
        _refused(hand_ins),
        bool(count) and (_results(findings, medium), _files(findings)),
    )


def _results(findings: Findings, medium: Medium) -> Child:
    pupils, first = findings.pupils, findings.period.first
    text = _("Undated work from an earlier version is left out when a period has a first day.")
    undated = bool(first) and any(pupil.progress.undated for pupil in pupils) and aside(text)
    if not any(pupil.took_part for pupil in pupils):
        is_whole = findings.period == ALL_TIME
        nothing = (
            _("Nothing has been answered yet.")
            if is_whole
            else _("Nothing was answered in this period.")
        )
        return tag("section.nothing", tag("p", nothing), undated)
    adviser = Adviser(findings)
    return (
        undated,
        _teach_next(medium, adviser),
        _needs_help(medium, adviser),
        _absent(adviser),
        class_tasks(medium, findings),
        lesson_tasks(medium, findings),
        _weeks(findings),
        _heat_map(findings),
        _slips(medium, findings),
        _stages(findings),
        _paths(findings),
    )


def summary(pupils: int, files: int) -> str:
    return _("Pupils: {pupils}. Files: {files}.").format(pupils=pupils, files=files)


@cache
def _style() -> Html:
    return Html(Path(__file__).with_name("report.css").read_text("utf-8"))


def _refused(hand_ins: HandIns) -> Html | None:
    if not hand_ins.refused:
        return None
    count = len(hand_ins.refused)
    title = ngettext("{count} file was left out", "{count} files were left out", count)
    items = (tag("li", tag("b", tag("bdi", file)), " ", why) for file, why in hand_ins.refused)
    return section("refused", title.format(count=count), tag("ul", items))


def _cards(topic: Topic) -> Html:
    lines = (
        tag("div", (tag("b", x) if isinstance(x, str) else card_svg(x, named=True) for x in line))
        for line in topic.lines
        if line
    )
    return tag("div.finding-cards", lines)


def _about(medium: Medium, key: str, title: str, topic: Topic | None) -> Html | None:
    return join(_cards(topic), medium.actions(key, title, topic)) if topic else None


def _teach_next(medium: Medium, adviser: Adviser) -> Html:
    cards = [
        tag("li", tag("h3", title), tag("p", why), _about(medium, str(number), title, topic))
        for number, (title, why, topic) in enumerate(adviser.teach_next())
    ]
    body = (
        tag("ol", cards) if cards else tag("p", _("No difficulty is shared by much of the class."))
    )
    since = _("The advice leaves out slips and class tasks from before {day}.")
    note = adviser.leaves_out_older and aside(since.format(day=written_day(adviser.first)))
    return section("teach-next", _("What to teach next"), body, note)


def _needs_help(medium: Medium, adviser: Adviser) -> Html:
    cards = []
    for place, (pupil, needs) in enumerate(adviser.needs_help()):
        lines = []
        for number, (text, topic) in enumerate(needs):
            shown = topic if place < PUPILS_WITH_CARDS else None
            lines.append((tag("p", text), _about(medium, f"need-{place}-{number}", text, shown)))
        cards.append(tag("li", tag("h3.report-name", tag("bdi", pupil.label)), lines))
    body = tag("ul", cards) if cards else tag("p", _("Nobody stands out."))
    return section("needs-help", _("Who needs help with what"), body)


def _absent(adviser: Adviser) -> Html | None:
    if not adviser.absent:
        return None
    text = _("Not counted in the advice, since they were absent or answered nothing:")
    absent = names(pupil.label for pupil in adviser.absent)
    return tag("p.report-aside.absent", text, " ", absent, data_key="report-absent")


def _weeks(findings: Findings) -> Html | None:
    weeks = {pupil: weeks_of(pupil.progress, findings.period) for pupil in findings.pupils}
    if not (mondays := sorted({monday for each in weeks.values() for monday in each})):
        return None
    title = _("Week by week")
    head = headings(_("Pupil"), _("Right at the first try"), _("Sums known"), _("Last answer"))
    rows = (
        row(p.name, cells(*small_charts(each, mondays[-MAX_WEEKS:]), written_day(max(p.days))))
        for p, each in weeks.items()
        if each
    )
    in_class = [each for pupil, each in weeks.items() if each and not pupil.has_left]
    leavers = [each for pupil, each in weeks.items() if each and pupil.has_left]
    note = _("A pupil's figures are from their last week.")
    undated = any(pupil.has_undated for pupil in weeks) and _("Undated work is in no week.")
    body = charts(in_class, leavers), table(title, head, rows), aside(note, " ", undated)
    return section("over-time", title, body)


def _heat_map(findings: Findings) -> Html | None:
    states = fact_states(findings.pupils)
    if all(states[fact]["new"] == len(findings.pupils) for fact in FACTS):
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
        row(
            pupil.name,
            (_fact_cell(pupil, fact) for fact in FACTS),
            tag("td.starts", len(pupil.facts_in("owned"))),
        )
        for pupil in findings.pupils
    )
    foot = [
        row(
            _(STATES[state]),
            (tag(f"td.{_edge(fact)}", states[fact][state]) for fact in FACTS),
            tag("td.starts"),
        )
        for state in ("owned", "missed")
    ]
    note = _("A pupil knows a sum after getting it right twice in a row, at once and with no hint.")
    note += " " + _("The same cards count only once.")
    grid = table(title, [groups, sums], rows, foot)
    notes = aside(note), _lasting(findings)
    return section("heat-map", title, legend(STATES.items()), grid, notes)


def _lasting(findings: Findings) -> Html | None:
    note = _("This is where each pupil stood at the end of the period, and includes earlier work.")
    return aside(note) if findings.period.first else None


def _edge(fact: Fact) -> str:
    """A line stands before the first sum of each total."""
    return "starts" if fact.small == 1 else ""


def _fact_cell(pupil: Work, fact: Fact) -> Html:
    record = pupil.progress.fact(fact)
    counts = _("{right} of {total} right at the first try")
    return tag(
        f"td.is-{record.state}.{_edge(fact)}",
        SIGNS[record.state],
        aria_label=_(STATES[record.state]),
        title=counts.format(right=record.right, total=record.asked) if record.asked else None,
    )


def _slips(medium: Medium, findings: Findings) -> Html | None:
    if not findings.slips:
        return None
    title, among = _("Commonest slips"), sum(pupil.took_part for pupil in findings.pupils)
    rows = (
        row(
            _(kind.name),
            cells(bar(pupils, among), times),
            tag(
                "td",
                kind.remedy and _(kind.remedy),
                tag("div.example", _about(medium, f"slip-{number}", _(kind.name), of_slip(kind))),
            ),
        )
        for number, (kind, pupils, times) in enumerate(findings.slips[:SLIPS_SHOWN])
    )
    head = headings(_("Slip"), _("Pupils"), _("Times"), _("What to try"))
    return section("slips", title, table(title, head, rows))


def _stages(findings: Findings) -> Html | None:
    done = stages_done(findings.pupils)
    if not any(done[stage.id] for stage in STAGES):
        return None
    names = {stage.id: stage.title for stage in STAGES}
    return _star_table(findings, "rules-done", _("Rules stages done"), names)


def _paths(findings: Findings) -> Child:
    note = _(
        "The best round at each step. Three stars mean all right at the first try, and two mean "
        "at least two thirds. A pupil moves on with two."
    )
    return [
        _star_table(
            findings, f"rules-done.path-{number}", title, {s.id: s.name for s in steps}, aside(note)
        )
        for number, (title, steps) in enumerate(paths_begun(findings.pupils).items())
    ]


def _star_table(
    findings: Findings, kind: str, title: str, stages: dict[str, str], note: Child = None
) -> Html:
    done = stages_done(findings.pupils)
    head = headings(_("Pupil"), *map(_, stages.values()))
    rows = (
        row(pupil.name, (_stars(pupil.progress.stages.get(stage, 0)) for stage in stages))
        for pupil in findings.pupils
    )
    foot = row(_("Finished"), cells(*(done[stage] for stage in stages)))
    return section(kind, title, table(title, head, rows, foot), note, _lasting(findings))


def _stars(earned: int) -> Html:
    label = _("Stars: {earned} of {total}").format(earned=earned, total=3)
    return tag("td.is-owned" if earned else "td.is-new", "★" * earned or "·", aria_label=label)


def _files(findings: Findings) -> Html | None:
    if findings.hand_ins.is_live:
        return None
    title = _("Pupils and their files")
    titles = [_("Pupil"), _("File"), _("Saved (UTC)")]
    if with_tasks := any(pupil.tasks for pupil in findings.pupils):
        titles += [_("Lesson tasks solved"), _("Solved at the first try"), _("Started, not solved")]
    rows = []
    for work in findings.pupils:
        files = (tag("div", tag("bdi", file)) for file in work.pupil.files)
        tasks = with_tasks and cells(*task_counts(work))
        rows.append(row(work.name, cells(files, f"{work.progress.saved:%Y-%m-%d %H:%M}"), tasks))
    note = _(
        "Files from one learner are merged. Several nicknames in one row mean a change of name, "
        "or children who shared a learner."
    )
    merged = any(len(work.pupil.files) > 1 or " / " in work.label for work in findings.pupils)
    return section("hand-ins", title, table(title, headings(*titles), rows), merged and aside(note))
