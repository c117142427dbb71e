"""The class report for a spreadsheet: one row for each pupil."""

import csv
import io
import re

from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.activities.rules.stages import STAGES
from dos_edu.i18n import _, conventions
from dos_edu.languages import pattern
from dos_edu.learner.progress import FACTS, is_finished
from dos_edu.learner.slips import slips_of
from dos_edu.school.results.hand_ins import HandIns, PupilResult
from dos_edu.school.results.report import (
    STATES,
    TASK_STATES,
    Findings,
    facts_in,
    score,
    task_counts,
)

# Words that Excel reads as a date ("Jan 2") or as a truth value.
_CONVERTED = re.compile(
    rf"{pattern('spreadsheets', 'months')}[a-z]*[\s./-]*\d[\d\s,./-]*"
    f"|{pattern('spreadsheets', 'truth values')}",
    re.IGNORECASE,
)


def report_csv(hand_ins: HandIns) -> str:
    """Excel needs the byte order mark to read UTF-8, and semicolons where decimals take commas."""
    findings = Findings(hand_ins.pupils())
    needs = {p.progress.id: [need.text for need in found] for p, found in findings.needs_help()}
    rows = [_row(pupil, findings, needs.get(pupil.progress.id, [])) for pupil in findings.pupils]
    text = io.StringIO()
    delimiter = ";" if conventions().has_decimal_comma else ","
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([heading for heading, _value in row] for row in rows[:1])
    writer.writerows([value for _heading, value in row] for row in rows)
    return "\ufeff" + text.getvalue()


def is_report_csv(start: str) -> bool:
    """In any language. A spreadsheet saves it without all the quotes, and then it may hold more."""
    sums = "[,;]".join(re.escape(f'"{fact}"') for fact in FACTS)
    return bool(re.match(f'\ufeff("[^"]+"[,;]){{7}}{sums}[,;]', start))


def _row(pupil: PupilResult, findings: Findings, needs: list[str]) -> list[tuple[str, str | int]]:
    progress, slips = pupil.progress, slips_of(pupil.progress)
    solved, first_try, started = task_counts(progress)
    cells: list[tuple[str, str | int]] = [
        (_("Pupil"), _as_text(pupil.label)),
        (_("Needs help with"), " / ".join(needs)),
        (_("Sums known"), len(facts_in(pupil, "owned"))),
        (_("Sums missed last time"), len(facts_in(pupil, "missed"))),
        (_("Rules stages done"), sum(stage.id in progress.stages for stage in STAGES)),
        (_("Lesson tasks solved"), solved),
        (_("Solved at the first try"), first_try),
    ]
    cells += [(str(fact), _(STATES[progress.fact(fact).state])) for fact in FACTS]
    for stage in STAGES:
        heading = _("Stars: {stage}").format(stage=_(stage.title))
        cells.append((heading, progress.stages.get(stage.id, "")))
    for slip in findings.slips:
        cells.append((_("Slips: {slip}").format(slip=_(slip.kind.name)), slips[slip.kind]))
    for family in findings.families:
        marks = "".join(family.marks_of(pupil).values())
        right, answered = score(marks)
        cells += [  # Two columns, because Excel reads 4/5 as a date.
            (_("Task {code}: right").format(code=family.code), marks and right),
            (_("Task {code}: answered").format(code=family.code), marks and answered),
        ]
    for family in findings.families:
        done = family.marks_of(pupil)
        state = _("Started") if any(done.values()) else _("Not started")
        state = _("Finished") if any(map(is_finished, done.values())) else state
        cells.append((_("Task {code}: status").format(code=family.code), state))
        if family.has_tracks:
            tracks = " / ".join(_(TRACKS[track]) for track in done)
            cells.append((_("Task {code}: track").format(code=family.code), tracks))
    cells.append((_("Started, not solved"), started))
    for name in findings.lesson_tasks:
        heading = _("Lesson task {id}").format(id=name)
        cells.append((heading, _(TASK_STATES[progress.tasks.get(name)])))
    # A separator in a file's name would start a new cell if the spreadsheet expects the other one.
    file = _as_text(re.sub("[,;]", " ", " | ".join(pupil.files)))
    return [*cells, (_("Saved (UTC)"), f"{progress.saved:%Y-%m-%d %H:%M}"), (_("File"), file)]


def _as_text(text: str) -> str:
    """An apostrophe in front keeps a spreadsheet from seeing a formula, a number or a date."""
    return text if text[:1].isalpha() and not _CONVERTED.fullmatch(text) else f"'{text}"
