"""The report's lists of class tasks and lesson tasks, with what was answered."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import N_, _, current_language, ngettext
from dos_edu.learner.answers import AFTER_A_MISS, HINT, WRONG
from dos_edu.learner.standing import (
    AT_ONCE,
    FIRST_TRY,
    LATER,
    MISSED,
    SOLVED,
    STARTED,
    UNANSWERED,
    is_finished,
)
from dos_edu.school.results import html_parts as parts
from dos_edu.school.results.given import RIGHT, Given
from dos_edu.school.results.goes import ClassGo, Track
from dos_edu.school.results.html_parts import SIGNS, Medium, aside, bar
from dos_edu.school.results.period import written_day
from dos_edu.school.results.report import TASK_STATES, Findings, LessonTask
from dos_edu.school.results.work import score

_TASK_LOOKS = {FIRST_TRY: "owned", SOLVED: "learning", STARTED: "started", None: "new"}
_MARKS = {
    AT_ONCE: ("owned", N_("Solved at the first try")),
    LATER: ("learning", N_("Solved later")),
    MISSED: ("missed", N_("Missed, not solved yet")),
    UNANSWERED: ("new", N_("Not finished")),
}
_GIVEN_LOOKS = {
    RIGHT: ("owned", "✓"),
    AFTER_A_MISS: ("learning", "◐"),
    WRONG: ("missed", "✕"),
    HINT: ("started", ""),
    "": ("", "?"),
}


def class_tasks(medium: Medium, findings: Findings) -> Html | None:
    if not findings.goes:
        return None
    goes, older = medium.newest("goes", findings.goes)
    folds = (
        medium.fold(f"{go.core}-{go.number}", place, _go_head(go), partial(_go, findings, go))
        for place, go in enumerate(goes)
    )
    legend = parts.legend(_MARKS.values())
    return parts.section("class-tasks", _("Class tasks"), legend, _about_bars(), folds, older)


def _about_bars() -> Html:
    text = _("A bar shows first tries that were right, among those who answered the question.")
    return aside(text)


def _head(title: Child, details: Child, when: str, share: Html) -> Html:
    words = tag("span.fold-title", tag("b", title), " ", tag("small", details))
    return join(words, tag("span.fold-when", when), share)


def _go_head(go: ClassGo) -> Html:
    details = (
        go.activity != go.title and go.activity,
        go.code not in go.activity and go.code,
        go.number > 1 and _("Go {number}").format(number=go.number),
        _("Pupils: {count}").format(count=len({entry.pupil for entry in go.entries})),
    )
    share = bar(*score("".join(entry.marks for entry in go.entries)))
    return _head(tag("bdi", go.title), " · ".join(part for part in details if part), go.when, share)


def _go(findings: Findings, go: ClassGo) -> Html:
    def named(track: Track) -> Html:
        title = tag("h3", _(TRACKS[track.track]), " ", tag("small", track.code))
        return tag("div.one-track", title, _track(track))

    has_tracks = any(track.track != "core" for track in go.tracks)
    tracks = map(named if has_tracks else _track, go.tracks)
    if not go.days:
        return join(_undated(), tracks)
    there = {entry.pupil for entry in go.entries}
    others = [p.label for p in findings.pupils if p not in there and not p.has_left]
    return join(tracks, bool(others) and aside(_("No answers from:"), " ", parts.names(others)))


def _undated() -> Html:
    return aside(_("An earlier version kept these marks, but not the answers or their dates."))


def _track(track: Track) -> Html:
    questions = (
        tag("li", tag("b", number), tag("p", words), bar(*counts), _given(given))
        for number, ((words, given), counts) in enumerate(
            zip(track.questions(), track.scores(), strict=True), 1
        )
    )
    lang = current_language()
    pupils = (tag("li", tag("bdi", e.pupil.name), _marks(e.marks, lang)) for e in track.entries)
    finished = sum(is_finished(entry.marks) for entry in track.entries)
    tally = _("Finished: {finished}. Started: {started}.")
    return join(
        tag("ol.report-questions", questions),
        aside(tally.format(finished=finished, started=len(track.entries) - finished)),
        tag("ul.report-marks", pupils),
    )


def _given(answers: list[Given]) -> Html:
    """Each answer with how many gave it. Those who were not right are named."""
    items = []
    for text, look, names in answers:
        style, sign = _GIVEN_LOOKS[look]
        answer = tag(f"b.is-{style}" if style else "b", sign, " ", tag("bdi", text))
        who = look not in (RIGHT, AFTER_A_MISS) and tag("small", parts.names(names))
        count = ngettext("{count} pupil", "{count} pupils", len(names)).format(count=len(names))
        items.append(tag("li", answer, " ", tag("span", count), " ", who))
    return tag("ul.report-given", items)


@lru_cache(maxsize=4096)
def _marks(marks: str, _lang: str) -> Html:
    looks = (_MARKS[mark][0] for mark in marks)
    signs = (tag(f"i.is-{look}", SIGNS[look]) for look in looks)
    started = None if is_finished(marks) else tag("em", _("Started"))
    return join(started, tag("span", signs, role="img", aria_label=parts.some_of(*score(marks))))


def lesson_tasks(medium: Medium, findings: Findings) -> Html | None:
    if not findings.lesson_tasks:
        return None
    tasks, older = medium.newest("tasks", findings.lesson_tasks)
    folds = (
        medium.fold(
            f"task-{task.id}",
            place,
            _task_head(findings, place + 1, task),
            partial(_task, findings, task),
        )
        for place, task in enumerate(tasks)
    )
    legend = parts.legend((look, TASK_STATES[state]) for state, look in _TASK_LOOKS.items())
    title = _("Lesson tasks solved")
    body = _about_bars(), folds, older, legend, _grid(findings, tasks)
    return parts.section("lesson-tasks", title, body)


def _task_head(findings: Findings, number: int, task: LessonTask) -> Html:
    states = [pupil.tasks[task.id] for pupil in findings.pupils if task.id in pupil.tasks]
    when = written_day(task.latest.day) if task.latest else _("Undated")
    title = join(f"{number}. ", tag("bdi", task.words, title=task.id))
    lesson = task.latest and task.latest.lesson
    return _head(title, lesson, when, bar(states.count(FIRST_TRY), len(states)))


def _task(findings: Findings, task: LessonTask) -> Html:
    return _given(findings.given_to(task)) if task.latest else _undated()


def _grid(findings: Findings, tasks: Sequence[LessonTask]) -> Html:
    """Its columns have the numbers of the list above it."""
    numbers = (tag("span", n, title=task.words) for n, task in enumerate(tasks, 1))
    cell = {
        state: tag(f"td.is-{look}", SIGNS[look], aria_label=_(TASK_STATES[state]))
        for state, look in _TASK_LOOKS.items()
    }
    rows = (parts.row(p.name, (cell[p.tasks.get(t.id)] for t in tasks)) for p in findings.pupils)
    counts = [Counter(pupil.tasks.get(task.id) for pupil in findings.pupils) for task in tasks]
    foot = [
        parts.row(_(name), parts.cells(*(count[state] for count in counts)))
        for state, name in TASK_STATES.items()
    ]
    head = parts.headings(_("Pupil"), *numbers)
    return parts.table(_("Lesson tasks, pupil by pupil"), head, rows, foot)
