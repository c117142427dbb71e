"""What a class did in the blocks of lessons, lesson by lesson and in each lesson's order."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from statistics import median

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.class_task.question_sets import QUESTION_SETS
from dos_edu.i18n import LANGUAGES, _
from dos_edu.learner.answers import (
    AFTER_A_MISS,
    AUTO,
    CORRECTED,
    FIRST,
    GUESS,
    HINT,
    WRITTEN,
    WRONG,
    Answer,
)
from dos_edu.learner.standing import FIRST_TRY, STARTED
from dos_edu.school.results.given import Given, with_later_apart
from dos_edu.school.results.topics import words_of_task
from dos_edu.school.results.work import Score, Work

# How the kit's own ids begin. In Jupyter, an answer knows nothing else of its lesson.
_KIT_LESSONS = {name: questions.notebook for name, questions in QUESTION_SETS.items()} | {
    "conditional": "09_conditional",
    "expected": "10_expected_value",
    "design": "11_design_a_deck",
    "families": "12_fact_families",
    "scoring": "13_scoring",
}
_MISSES = {WRONG, HINT, AFTER_A_MISS, CORRECTED}


@dataclass
class LessonTask:
    """A block of a lesson, the kit's or a teacher's. Undated work has `states` but no `answers`."""

    id: str
    states: dict[Work, int] = field(default_factory=dict)
    answers: dict[Work, list[Answer]] = field(default_factory=dict)

    @cached_property
    def latest(self) -> Answer | None:
        return max((answers[-1] for answers in self.answers.values()), default=None)

    @cached_property
    def placed(self) -> Answer | None:
        """The newest answer that knows where the block stands."""
        return max((a for each in self.answers.values() for a in each if a.notebook), default=None)

    @cached_property
    def words(self) -> str:
        words = (self.latest and self.latest.question) or words_of_task(self.id)
        asked = {answer.question for each in self.answers.values() for answer in each}
        if self.is_marked and len(asked) > 1:
            return _("Questions such as: {question}").format(question=words)
        return words or chosen_id(self.id) or _("Task")

    @property
    def verdict(self) -> str:
        return self.latest.verdict if self.latest else ""

    @property
    def is_marked(self) -> bool:
        return bool(self.states) and self.verdict not in (GUESS, WRITTEN)

    @cached_property
    def missed_by(self) -> dict[Work, bool]:
        """For each pupil with a first try. What is unsolved but going well is no miss."""
        missed = {}
        for pupil, state in self.states.items() if self.is_marked else ():
            verdicts = {answer.verdict for answer in self.answers.get(pupil, ())}
            if state != STARTED or not verdicts or verdicts & _MISSES:
                missed[pupil] = state != FIRST_TRY
            elif FIRST in verdicts:  # In a drill.
                missed[pupil] = False
        return missed

    @property
    def score(self) -> Score:
        return Score(len(self.missed_by) - sum(self.missed_by.values()), len(self.missed_by))

    def last_answers(self) -> dict[Work, Answer]:
        """Where nothing is marked, only a pupil's last word counts. They can also take it back."""
        return {pupil: answers[-1] for pupil, answers in self.answers.items() if answers[-1].given}

    def given(self) -> dict[str, list[Given]]:
        """By the question's words, which differ in a drill, between languages and after an edit."""
        asked = defaultdict(list)
        for pupil, answers in self.answers.items():
            for answer in answers if self.is_marked else answers[-1:]:
                asked[answer.question].append((pupil.label, answer))
        return {words: found for words, each in asked.items() if (found := with_later_apart(each))}


@dataclass
class LessonWork:
    """One lesson's tasks, in its order. `name` stays the same from one report to the next."""

    name: str
    title: str
    tasks: list[LessonTask]

    @cached_property
    def latest(self) -> Answer | None:
        return max((task.latest for task in self.tasks if task.latest), default=None)

    @cached_property
    def pupils(self) -> set[Work]:
        return {pupil for task in self.tasks for pupil in (*task.states, *task.answers)}

    @property
    def questions(self) -> dict[int, LessonTask]:
        """The dated, marked tasks by their numbers, without those that a class task asked."""
        numbered = enumerate(self.tasks, 1)
        return {n: t for n, t in numbered if t.is_marked and t.latest and not t.latest.class_task}

    @property
    def score(self) -> Score:
        scores = [task.score for task in self.tasks]
        return Score(sum(s.right for s in scores), sum(s.answered for s in scores))


def chosen_id(task: str) -> str:
    """Empty if the kit made it up."""
    return "" if task.startswith(AUTO) else task


def natural_order(task: str) -> list[str]:
    """Puts q2 before q10."""
    return [part.zfill(60) if part.isdigit() else part for part in re.split(r"(\d+)", task)]


def lessons_of(pupils: Sequence[Work]) -> list[LessonWork]:
    """The one that was last worked on comes first."""
    by_lesson = defaultdict(list)
    for task in _tasks_of(pupils):
        by_lesson[_lesson_of(task)].append(task)
    found = [LessonWork(name, _title(name, ts), _in_order(ts)) for name, ts in by_lesson.items()]
    return sorted(found, key=lambda lesson: -lesson.latest.time if lesson.latest else 0)


def _tasks_of(pupils: Sequence[Work]) -> list[LessonTask]:
    tasks: dict[str, LessonTask] = {}
    for pupil in pupils:
        for name in pupil.tasks.keys() | pupil.task_answers.keys():
            task = tasks.setdefault(name, LessonTask(name))
            if name in pupil.tasks:
                task.states[pupil] = pupil.tasks[name]
            if name in pupil.task_answers:
                task.answers[pupil] = pupil.task_answers[name]
    return [tasks[name] for name in sorted(tasks, key=natural_order)]


def _lesson_of(task: LessonTask) -> str:
    """Its notebook in any language, or else the first part of its id, or else only its day."""
    if task.placed:
        return re.sub(rf"^({'|'.join(LANGUAGES)})/|\.ipynb$", "", task.placed.notebook)
    start, dot, _rest = chosen_id(task.id).partition(".")
    if dot and start:
        return _KIT_LESSONS.get(start, start)
    return f"/{task.latest.day if task.latest else date.min}"


def _title(name: str, tasks: list[LessonTask]) -> str:
    if placed := max((task.placed for task in tasks if task.placed), default=None):
        return placed.title or name
    if name in LESSONS:
        return _(LESSONS[name].title)
    return _("Other tasks") if name.startswith("/") else name


def _in_order(tasks: list[LessonTask]) -> list[LessonTask]:
    """Without its place, a task stands where most pupils met it."""
    met: dict[Work, list[tuple[Answer, str]]] = defaultdict(list)
    for task in tasks:
        for pupil, answers in task.answers.items():
            met[pupil].append((answers[0], task.id))
    turns = defaultdict(list)
    for firsts in met.values():
        for turn, (_answer, name) in enumerate(sorted(firsts), 1):
            turns[name].append(turn)

    def place(task: LessonTask) -> tuple[float, bool, int]:
        if not (task.placed and task.placed.place):
            return median(turns[task.id] or [len(tasks) + 1]), True, 0
        # A block that was put in later has taken the number of the one below it.
        is_extra = any(task.id.startswith(f"{other.id}.") for other in tasks)
        return task.placed.place, is_extra, -task.placed.time

    return sorted(tasks, key=place)
