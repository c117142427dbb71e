"""The class report for a spreadsheet, with a row for each pupil or for each answer."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache

from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.activities.rules.stages import STAGES
from dos_edu.activities.sums.path import PathStep
from dos_edu.i18n import LANGUAGES, N_, _, conventions, language
from dos_edu.languages import pattern
from dos_edu.learner.answers import (
    AFTER_A_MISS,
    CORRECTED,
    FIRST,
    GUESS,
    HINT,
    PART,
    WRITTEN,
    WRONG,
)
from dos_edu.learner.slips import kind_of
from dos_edu.learner.standing import FACTS, is_finished
from dos_edu.school.results.advice import Adviser
from dos_edu.school.results.goes import ClassGo, is_begun, place_of, shared_code
from dos_edu.school.results.hand_ins import HandIns
from dos_edu.school.results.lesson_work import LessonTask, chosen_id, natural_order
from dos_edu.school.results.period import ALL_TIME, Period
from dos_edu.school.results.report import STATES, TASK_STATES, Findings, paths_begun, task_counts
from dos_edu.school.results.work import Work, score

Cell = tuple[str, str | int]  # A heading and a value.
Columns = list[tuple[str, LessonTask]]
_VERDICTS = {
    FIRST: N_("Solved at the first try"),
    AFTER_A_MISS: N_("Solved later"),
    PART: N_("Right so far"),
    WRONG: N_("Wrong"),
    HINT: N_("Hint"),
    CORRECTED: N_("Marked again"),
    GUESS: N_("A guess"),
    WRITTEN: N_("A written answer"),
}
# Words that Excel reads as a date ("Jan 2") or as a truth value.
_CONVERTED = re.compile(
    rf"{pattern('spreadsheets', 'months')}[a-z]*[\s./-]*\d[\d\s,./-]*"
    f"|{pattern('spreadsheets', 'truth values')}",
    re.IGNORECASE,
)
# A question such as "3 + ? = 7", and a task code.
_PLAINLY_TEXT = re.compile(r"[\d?].*=|\d[0-9A-Z]{3}-(?=.*[A-Z])[0-9A-Z]{4}")


def _written(rows: Iterable[Iterable[str | int]]) -> str:
    """Excel needs the byte order mark to read UTF-8, and semicolons where decimals take commas."""
    text = io.StringIO()
    delimiter = ";" if conventions().has_decimal_comma else ","
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return "\ufeff" + text.getvalue()


def report_csv(hand_ins: HandIns, period: Period = ALL_TIME) -> str:
    """Teachers' formulas refer to the columns, so new ones go at the end."""
    findings = Findings(hand_ins, period)
    needs = {p.label: [need.text for need in found] for p, found in Adviser(findings).needs_help()}
    families, goes = _families(findings.pupils), [_go_columns(go) for go in findings.goes]
    marked, unmarked = _lesson_columns(findings)
    paths = paths_begun(findings.pupils)
    rows = [
        [
            *_overview(pupil, findings, needs.get(pupil.label, [])),
            *_class_tasks(pupil, families),
            *_lesson_tasks_and_files(pupil, findings, marked),
            *_taking_part(pupil),
            *_goes(pupil, goes),
            *_last_answers(pupil, unmarked),
            *_steps(pupil, paths),
        ]
        for pupil in findings.pupils
    ]
    headings = [[heading for heading, _value in row] for row in rows[:1]]
    return _written([*headings, *([value for _heading, value in row] for row in rows)])


def is_report_csv(start: str) -> bool:
    """In any language. A spreadsheet saves it without all the quotes, and then it may hold more."""
    sums = "[,;]".join(re.escape(f'"{fact}"') for fact in FACTS)
    return bool(re.match(f'\ufeff("[^"]+"[,;]){{7}}{sums}[,;]', start))


def _overview(pupil: Work, findings: Findings, needs: list[str]) -> Iterator[Cell]:
    progress, (solved, first_try, _started) = pupil.progress, task_counts(pupil)
    yield _("Pupil"), _as_text(pupil.label)
    yield _("Needs help with"), _as_text(" / ".join(needs))
    yield _("Sums known"), len(pupil.facts_in("owned"))
    yield _("Sums missed last time"), len(pupil.facts_in("missed"))
    yield _("Rules stages done"), sum(stage.id in progress.stages for stage in STAGES)
    yield _("Lesson tasks solved"), solved
    yield _("Solved at the first try"), first_try
    for fact in FACTS:
        yield str(fact), _(STATES[progress.fact(fact).state])
    for stage in STAGES:
        yield _("Stars: {stage}").format(stage=_(stage.title)), progress.stages.get(stage.id, "")
    for slip in findings.slips:
        yield _("Slips: {slip}").format(slip=_(slip.kind.name)), pupil.slips[slip.kind]


def _families(pupils: list[Work]) -> dict[str, dict[str, str]]:
    """The code of each track of each task. The tasks that most pupils have done come first."""
    takers = Counter(code for pupil in pupils for code in pupil.class_tasks)
    families: dict[str, dict[str, str]] = defaultdict(dict)
    for code in sorted(takers, key=lambda code: (-takers[code], code)):
        core, track = place_of(code)
        families[core][track] = code
    return {shared_code(codes.values()): codes for codes in families.values()}


def _class_tasks(pupil: Work, families: dict[str, dict[str, str]]) -> Iterator[Cell]:
    begun = {code for (code, _began), go in pupil.progress.goes.items() if is_begun(go)}
    first_marks = {code: marks for code, marks in pupil.class_tasks.items() if code in begun}
    for name, codes in families.items():
        marks = "".join(first_marks.get(code, "") for code in codes.values())
        right, answered = score(marks)  # Two columns, because Excel reads 4/5 as a date.
        yield _("Task {code}: right").format(code=name), marks and right
        yield _("Task {code}: answered").format(code=name), marks and answered
    for name, codes in families.items():
        done = {t: first_marks[codes[t]] for t in TRACKS if codes.get(t) in first_marks}
        state = _("Started") if done else _("Not started")
        state = _("Finished") if any(map(is_finished, done.values())) else state
        yield _("Task {code}: status").format(code=name), state
        if list(codes) != ["core"]:
            yield _("Task {code}: track").format(code=name), " / ".join(_(TRACKS[t]) for t in done)


def _lesson_columns(findings: Findings) -> tuple[Columns, Columns]:
    """Marked tasks stand by their ids, as released. All others are in their lesson's order."""
    by_id, by_words, unmarked = [], [], []
    for lesson in findings.lessons:
        for number, task in enumerate(lesson.tasks, 1):
            words = f"{lesson.title}, {number}: {task.words}"
            if task.states and chosen_id(task.id):
                by_id.append((task.id, task))
            elif task.states:
                by_words.append((words, task))
            if task.answers and not task.is_marked:
                unmarked.append((words, task))
    return sorted(by_id, key=lambda column: natural_order(column[0])) + by_words, unmarked


def _last_answers(pupil: Work, tasks: Columns) -> Iterator[Cell]:
    for name, task in tasks:
        answers = task.answers.get(pupil)
        yield _as_text(name), _as_text(answers[-1].given) if answers else ""


def _lesson_tasks_and_files(pupil: Work, findings: Findings, tasks: Columns) -> Iterator[Cell]:
    yield _("Started, not solved"), task_counts(pupil)[2]
    for name, task in tasks:
        yield _inert(_("Lesson task {id}").format(id=name)), _(TASK_STATES[task.states.get(pupil)])
    yield _("Saved (UTC)"), f"{pupil.progress.saved:%Y-%m-%d %H:%M}"
    # A separator in a file's name would start a new cell if the spreadsheet expects the other one.
    files = re.sub("[,;]", " ", " | ".join(pupil.pupil.files))
    yield _("File"), "" if findings.hand_ins.is_live else _as_text(files)


def _taking_part(pupil: Work) -> Iterator[Cell]:
    days = [pupil.progress.days[day] for day in pupil.days]
    part = _("Took part") if pupil.took_part else _("No work")
    yield _("Taking part"), _("Has left") if pupil.has_left else part
    yield _("Days with work"), len(days)
    yield _("Last answer"), str(max(pupil.days, default=""))
    yield _("Questions answered"), sum(day.answered for day in days)
    yield _("Right at the first try"), sum(day.right for day in days)


def _go_columns(go: ClassGo) -> tuple[str, dict[Work, str]]:
    """Its name, and each pupil's marks on all tracks. Undated work has its columns already."""
    marks: dict[Work, str] = defaultdict(str)
    for entry in go.entries:
        marks[entry.pupil] += entry.marks
    number = _("Go {number}").format(number=go.number)
    return f"{go.days.first} {go.title} ({go.code} {number})" if go.days else "", marks


def _goes(pupil: Work, goes: list[tuple[str, dict[Work, str]]]) -> Iterator[Cell]:
    for name, marks in goes:
        if name:
            right, answered = score(marks[pupil])
            yield _inert(_("{task}: right").format(task=name)), marks[pupil] and right
            yield _inert(_("{task}: answered").format(task=name)), marks[pupil] and answered


def _steps(pupil: Work, paths: Mapping[str, Sequence[PathStep]]) -> Iterator[Cell]:
    for title, steps in paths.items():
        for step in steps:
            heading = _("Stars: {stage}").format(stage=f"{title} / {_(step.name)}")
            yield heading, pupil.progress.stages.get(step.id, "")


def answers_csv(hand_ins: HandIns, period: Period = ALL_TIME) -> str:
    """Every answer of the period, pupil by pupil. The times are by this computer's clock."""
    return _written([_answer_headings(), *_answer_rows(Findings(hand_ins, period))])


def _answer_headings() -> list[str]:
    where = [_("Lesson"), _("Task code"), _("Go"), _("Question number"), _("Task id")]
    return [_("Pupil"), _("Time"), *where, _("Question"), _("Answer"), _("Result"), _("Slip")]


def is_answers_csv(start: str) -> bool:
    for lang in LANGUAGES:
        with language(lang):
            if start.startswith(_written([_answer_headings()]).rstrip()):
                return True
    return False


def _answer_rows(findings: Findings) -> Iterator[list[str | int]]:
    numbers = {(e.pupil, e.code, e.began): go.number for go in findings.goes for e in go.entries}
    verdicts, text = {verdict: _(name) for verdict, name in _VERDICTS.items()}, cache(_as_text)
    for pupil in findings.pupils:
        for answer in pupil.answers:
            is_number = answer.verdict != WRITTEN and re.fullmatch(
                "0|[1-9][0-9]{0,10}", answer.given
            )
            yield [
                text(pupil.label),
                datetime.fromtimestamp(answer.time // 1000).isoformat(" "),
                text(answer.lesson or answer.title),
                text(answer.class_task),
                numbers.get((pupil, answer.class_task, answer.go), ""),
                answer.number or "",
                text(chosen_id(answer.task)),
                text(answer.question),
                int(answer.given) if is_number else text(answer.given),
                verdicts.get(answer.verdict, ""),
                answer.slip and _(kind_of(answer.slip).name),
            ]


def _as_text(text: str) -> str:
    """An apostrophe in front keeps a spreadsheet from seeing a formula, a number or a date."""
    is_word = text[:1].isalpha() and not _CONVERTED.fullmatch(text)
    return _inert(text if is_word or not text or _PLAINLY_TEXT.match(text) else f"'{text}")


def _inert(text: str) -> str:
    """A spreadsheet that expects the other separator starts a new cell there, maybe a formula.

    It then also starts a new row at a line break.
    """
    return re.sub(r'([,;\r\n][\s"]*)(?=[-=+@])', r"\1'", text)
