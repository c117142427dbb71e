"""The report's list of lessons, with what was answered in each of their blocks."""

from collections import Counter
from functools import partial

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.learner.answers import GUESS, HINT, WRITTEN, WRONG
from dos_edu.learner.standing import FIRST_TRY, SOLVED, STARTED
from dos_edu.school.results import html_parts as parts
from dos_edu.school.results.given import Given
from dos_edu.school.results.html_parts import SIGNS, Medium, bar
from dos_edu.school.results.lesson_work import LessonTask, LessonWork, chosen_id
from dos_edu.school.results.period import written_day
from dos_edu.school.results.report import TASK_STATES, Findings
from dos_edu.school.results.tasks_html import about_bars, fold_head, given_list, undated_note

WORDINGS_SHOWN = 6  # Of one task. A drill can have a question for each pupil and try.
_LOOKS = {FIRST_TRY: "owned", SOLVED: "learning", STARTED: "started", None: "new"}


def lesson_tasks(medium: Medium, findings: Findings) -> Html | None:
    if not findings.lessons:
        return None
    lessons, older = medium.newest("tasks", findings.lessons)
    folds = (
        medium.fold(f"lesson-{each.name}", place, _head(each), partial(_lesson, findings, each))
        for place, each in enumerate(lessons)
    )
    return parts.section("lesson-tasks", _("Lessons"), about_bars(), folds, older)


def _head(lesson: LessonWork) -> Html:
    latest, score = lesson.latest, lesson.score
    occasion = latest.lesson if latest and latest.lesson not in lesson.title else ""
    details = " · ".join(
        filter(None, (occasion, _("Pupils: {count}").format(count=len(lesson.pupils))))
    )
    when = written_day(latest.day) if latest else _("Undated")
    share = bar(*score) if score.answered else tag("span.report-share", _("Not marked"))
    return fold_head(tag("bdi", lesson.title), details, when, share)


def _lesson(findings: Findings, lesson: LessonWork) -> Html:
    questions = (
        tag(
            "li",
            tag("b", number),
            tag("p", tag("bdi", task.words), title=chosen_id(task.id) or None),
            bar(*task.score) if task.is_marked else tag("span.report-share", _kind(task)),
            _answers(task),
        )
        for number, task in enumerate(lesson.tasks, 1)
    )
    return join(tag("ol.report-questions", questions), _grid(findings, lesson))


def _kind(task: LessonTask) -> str:
    return {GUESS: _("A guess"), WRITTEN: _("A written answer")}.get(task.verdict, _("Not marked"))


def _answers(task: LessonTask) -> Child:
    if not task.latest:
        return undated_note()
    if task.verdict == WRITTEN:
        texts = (
            tag("li", tag("b", tag("bdi", pupil.name)), tag("div", answer.given, dir="auto"))
            for pupil, answer in task.last_answers().items()
        )
        return tag("ul.report-written", texts)
    given = task.given()
    listed = partial(given_list, is_marked=task.is_marked)
    if len(given) == 1:
        return listed(*given.values())
    worst = sorted(given, key=lambda words: -_misses(given[words]))
    shown = worst[:WORDINGS_SHOWN] if task.is_marked else worst
    wordings = (tag("li", tag("bdi", words), listed(given[words])) for words in shown)
    more = _("Not shown: {count}").format(count=len(worst) - len(shown))
    return tag("ul.report-wordings", wordings, shown != worst and tag("li", tag("small", more)))


def _misses(answers: list[Given]) -> int:
    return sum(len(each.names) for each in answers if each.look in (WRONG, HINT))


def _grid(findings: Findings, lesson: LessonWork) -> Child:
    """Its columns are the marked tasks, with their numbers in the list above it."""
    tasks = {number: task for number, task in enumerate(lesson.tasks, 1) if task.is_marked}
    if not tasks:
        return None
    numbers = (tag("span", number, title=task.words) for number, task in tasks.items())
    cell = {
        state: tag(f"td.is-{look}", SIGNS[look], aria_label=_(TASK_STATES[state]))
        for state, look in _LOOKS.items()
    }
    states = {p: [task.states.get(p) for task in tasks.values()] for p in findings.pupils}
    rows = (parts.row(pupil.name, map(cell.get, each)) for pupil, each in states.items())
    counts = [Counter(column) for column in zip(*states.values(), strict=True)]
    foot = [
        parts.row(_(name), parts.cells(*(count[state] for count in counts)))
        for state, name in TASK_STATES.items()
    ]
    legend = parts.legend((look, TASK_STATES[state]) for state, look in _LOOKS.items())
    head = parts.headings(_("Pupil"), *numbers)
    return legend, parts.table(_("Lesson tasks, pupil by pupil"), head, rows, foot)
