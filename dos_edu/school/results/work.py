"""One pupil's work in a period."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from dos_edu.i18n import _
from dos_edu.learner.answers import Answer
from dos_edu.learner.progress import Progress
from dos_edu.learner.slips import SlipKind, kind_of, slips_of
from dos_edu.learner.standing import AT_ONCE, FACTS, UNANSWERED, Fact
from dos_edu.school.results.hand_ins import PupilResult


class Score(NamedTuple):
    """A count of answers, and of those that were right at the first try."""

    right: int
    answered: int


def score(marks: Iterable[str]) -> Score:
    given = [mark for mark in marks if mark != UNANSWERED]
    return Score(given.count(AT_ONCE), len(given))


class Work:
    """What a pupil has done from the day `first` on.

    `pupil.progress` reaches further back, since sums known and stages done last past a period.
    `has_undated` says whether their undated work counts.
    """

    def __init__(
        self, pupil: PupilResult, has_left: bool, first: date | None, has_undated: bool = False
    ) -> None:
        self.pupil, self.has_left, self.first = pupil, has_left, first
        self.label: str = pupil.label
        self.progress: Progress = pupil.progress
        self.has_undated = bool(self.progress.undated) and (has_undated or not first)

    @property
    def name(self) -> str:
        return _("{name} (has left)").format(name=self.label) if self.has_left else self.label

    @cached_property
    def answers(self) -> Sequence[Answer]:
        answers = self.progress.answers
        return answers[bisect_left(answers, self.first or date.min, key=attrgetter("day")) :]

    @property
    def took_part(self) -> bool:
        return bool(self.answers) or self.has_undated

    @cached_property
    def days(self) -> set[date]:
        return {day for day in self.progress.days if day >= (self.first or day)}

    @cached_property
    def slips(self) -> Counter[SlipKind]:
        if not self.first:
            return slips_of(self.progress)
        slips = Counter(kind_of(answer.slip) for answer in self.answers if answer.slip)
        if self.has_undated:
            slips += slips_of(Progress(undated=self.progress.undated))
        return slips

    @cached_property
    def tasks(self) -> Mapping[str, int]:
        """The lesson tasks that were worked on, as they stand."""
        tasks = self.progress.tasks
        if not self.first:
            return tasks
        latest = self.progress.latest
        return {
            t: state for t, state in tasks.items() if t in latest and latest[t].day >= self.first
        }

    @cached_property
    def task_answers(self) -> Mapping[str, list[Answer]]:
        """The answers under each task id, marked or not."""
        answers: dict[str, list[Answer]] = {}
        for answer in filter(attrgetter("task"), self.answers if self.progress.latest else ()):
            answers.setdefault(answer.task, []).append(answer)
        return answers

    @cached_property
    def class_tasks(self) -> Mapping[str, str]:
        """The first marks for each task code."""
        if not self.first:
            return self.progress.class_tasks
        marks: dict[str, str] = {}
        for (code, _began), go in self.progress.goes.items():
            if go.answers and go.answers[-1].day >= self.first:
                marks.setdefault(code, go.marks)
        return marks

    def facts_in(self, state: str) -> list[Fact]:
        return [fact for fact in FACTS if self.progress.fact(fact).state == state]
