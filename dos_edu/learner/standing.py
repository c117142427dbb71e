"""What follows from a learner's answers: marks, stars, slips and the chart of sums."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from datetime import date, datetime
from functools import reduce
from itertools import starmap, zip_longest
from operator import attrgetter
from typing import Any, NamedTuple

from dos_edu.learner.answers import AFTER_A_MISS, CORRECTED, FIRST, HINT, WRONG, Answer

REMEMBERED = 5  # Results per fact.
OWNED_AFTER = 2  # First tries in a row.
STARTED, SOLVED, FIRST_TRY = 0, 1, 2
# A class task has one mark for each question.
UNANSWERED, MISSED, LATER, AT_ONCE = "-x01"
_MARKS = {FIRST: AT_ONCE, AFTER_A_MISS: LATER, WRONG: MISSED, HINT: MISSED}


class Fact(NamedTuple):
    """A sum such as 3 + 4, which also stands for 4 + 3. Its text, "3+4", is its stored id."""

    small: int
    large: int

    @property
    def total(self) -> int:
        return self.small + self.large

    def __str__(self) -> str:
        return f"{self.small}+{self.large}"


FACTS = tuple(Fact(a, total - a) for total in range(2, 11) for a in range(1, total // 2 + 1))


class FactRecord(NamedTuple):
    """A learner's results on one sum.

    `right` counts unaided first tries. `recent` has a 1 or a 0 per result, newest last.
    """

    asked: int = 0
    right: int = 0
    recent: str = ""

    def after(self, first_try: bool) -> "FactRecord":
        recent = f"{self.recent}{first_try:d}"[-REMEMBERED:]
        return FactRecord(self.asked + 1, self.right + first_try, recent)

    @property
    def state(self) -> str:
        """One of "new", "missed" (the last time), "learning" and "owned"."""
        if not self.recent:
            return "new"
        if self.recent.endswith("0"):
            return "missed"
        return "owned" if self.recent.endswith("1" * OWNED_AFTER) else "learning"


class SumTimes(NamedTuple):
    """The times at which a sum was last won or lost, and last asked."""

    since: int
    last: int


def is_finished(marks: str) -> bool:
    return bool(marks) and not {UNANSWERED, MISSED} & set(marks)


def _mark_after(first: str, then: str) -> str:
    """What happened first stands: a later right answer only completes a miss."""
    if first == MISSED and then in (LATER, AT_ONCE):
        return LATER
    return then if first == UNANSWERED else first


def _marks_after(first: str, then: str) -> str:
    return "".join(starmap(_mark_after, zip_longest(first, then, fillvalue=UNANSWERED)))


class Undated(NamedTuple):
    """The counters of formats 1 and 2, for the learner who had these `ids` when it was `saved`."""

    ids: frozenset[str]
    saved: datetime
    stages: dict[str, int]
    facts: dict[str, FactRecord]
    slips: dict[str, int]
    tasks: dict[str, int]
    class_tasks: dict[str, str]


def without_copies(entries: Iterable[Undated]) -> tuple[Undated, ...]:
    """Counters that share an id are copies of the same work, so the larger one stands."""
    kept: list[Undated] = []
    for entry in sorted(entries, key=lambda each: (len(each.ids), _age(each))):
        if copies := [other for other in kept if other.ids & entry.ids]:
            kept = [other for other in kept if other not in copies]
            entry = _larger(reduce(_added, copies), entry)
        kept.append(entry)
    return tuple(sorted(kept, key=_age))


def _age(entry: Undated) -> tuple[object, ...]:
    return entry.saved, sorted(entry.ids), sorted(entry.class_tasks.items())


def _larger(one: Undated, other: Undated) -> Undated:
    def larger(first: dict[str, Any], then: dict[str, Any]) -> dict[str, Any]:
        return first | {key: max(value, first.get(key, value)) for key, value in then.items()}

    first, then = sorted((one, other), key=_age)
    marks = {c: _marks_after(first.class_tasks.get(c, ""), m) for c, m in then.class_tasks.items()}
    counters = attrgetter("stages", "facts", "slips", "tasks")
    stages, facts, slips, tasks = map(larger, counters(first), counters(then))
    ids = first.ids | then.ids
    return Undated(ids, then.saved, stages, facts, slips, tasks, first.class_tasks | marks)


def _added(first: Undated, then: Undated) -> Undated:
    facts = dict(first.facts)
    for fact, new in then.facts.items():
        old = facts.get(fact, FactRecord())
        recent = (old.recent + new.recent)[-REMEMBERED:]
        facts[fact] = FactRecord(old.asked + new.asked, old.right + new.right, recent)
    slips = dict(Counter(first.slips) + Counter(then.slips))
    return _larger(first, then)._replace(facts=facts, slips=slips)


class Go(NamedTuple):
    """One go at a class task, with the title of the lesson in which it was last worked on."""

    marks: str = ""
    answers: tuple[Answer, ...] = ()
    lesson: str = ""


class Day(NamedTuple):
    """The questions of one day, those right at the first try, and the sums known at its end."""

    right: int = 0
    answered: int = 0
    known: int = 0


class Standing:
    """The results that a learner's answers add up to, when counted from the oldest on."""

    def __init__(self, undated: tuple[Undated, ...], answers: Iterable[Answer]) -> None:
        nothing = Undated(frozenset(), datetime.min, {}, {}, {}, {}, {})
        before = reduce(_added, undated) if undated else nothing
        self.stages, self.facts = dict(before.stages), dict(before.facts)
        self.slips, self.tasks = dict(before.slips), dict(before.tasks)
        self.class_tasks = dict(before.class_tasks)
        self.goes = {(code, 0): Go(marks) for code, marks in before.class_tasks.items()}
        self.latest: dict[str, Answer] = {}
        self.days: dict[date, Day] = {}
        self.held: dict[str, SumTimes] = {}  # The sums that are owned or once were, unless undated.
        self.newest = 0  # The `order` of the answer that was counted last.
        self._begun_undated = frozenset(before.tasks)
        self._missed_tasks: set[str] = set()
        self._known = {fact for fact, record in self.facts.items() if record.state == "owned"}
        for answer in sorted(answers, key=attrgetter("order")):
            self._count(answer)

    def after(self, answer: Answer) -> "Standing":
        """With one more answer, which is the newest. This one stays as it is."""
        later = copy(self)
        vars(later).update({name: copy(table) for name, table in vars(self).items()})
        later._count(answer)
        return later

    def retitled(self, new: Mapping[tuple[int, str], Answer]) -> "Standing":
        """With these answers, by their ids, in place of copies that differ only in their lesson."""
        later = copy(self)
        later.latest = {task: new.get(answer.id, answer) for task, answer in self.latest.items()}
        later.goes = dict(self.goes)
        for key in {(answer.class_task, answer.go) for answer in new.values() if answer.class_task}:
            answers = tuple(new.get(answer.id, answer) for answer in self.goes[key].answers)
            lesson = next((answer.lesson for answer in reversed(answers) if answer.lesson), "")
            later.goes[key] = Go(self.goes[key].marks, answers, lesson)
        return later

    def _count(self, answer: Answer) -> None:
        self.newest = answer.order
        if answer.slip:
            self.slips[answer.slip] = self.slips.get(answer.slip, 0) + 1
        if answer.stage:
            self.stages[answer.stage] = max(answer.stars, self.stages.get(answer.stage, 0))
        if fact := answer.right or answer.missed:
            self._count_sum(fact, answer)
        if answer.task:
            self._count_task(answer.task, answer)
        if answer.class_task:
            self._count_mark(answer.class_task, answer)
        if answer.verdict != CORRECTED:
            day, is_right = answer.day, answer.verdict == FIRST
            right, answered, _known = self.days.get(day, (0, 0, 0))
            answered += is_right or answer.first_miss
            self.days[day] = Day(right + is_right, answered, len(self._known))

    def _count_sum(self, fact: str, answer: Answer) -> None:
        record, was_owned = self.facts.get(fact, FactRecord()), fact in self._known
        # Cards that the learner has met before make no sum owned.
        if not (answer.right and answer.again and record.state == "learning"):
            record = self.facts[fact] = record.after(bool(answer.right))
            (self._known.add if record.state == "owned" else self._known.discard)(fact)
        if was_owned and answer.right:
            if not answer.again:  # Nor do such cards show that it is still known.
                since = self.held[fact].since if fact in self.held else answer.time
                self.held[fact] = SumTimes(min(since, answer.time), answer.time)
        elif was_owned or fact in self._known or fact in self.held:
            self.held[fact] = SumTimes(answer.time, answer.time)

    def _count_task(self, task: str, answer: Answer) -> None:
        """The first solution stands, and after a miss it is not at the first try."""
        self.latest[task] = answer
        if answer.state is None:
            return
        if answer.verdict == CORRECTED:
            self.tasks[task] = answer.state
        elif self.tasks.get(task, STARTED) == STARTED:
            # A block knows if undated work had a miss. In a class task, it always had.
            was_missed = bool(answer.class_task) and task in self._begun_undated
            was_missed |= task in self._missed_tasks
            self.tasks[task] = min(answer.state, SOLVED) if was_missed else answer.state
            if answer.first_miss:
                self._missed_tasks.add(task)

    def _count_mark(self, code: str, answer: Answer) -> None:
        def marked(marks: str) -> str:
            marks, at = marks.ljust(answer.size, UNANSWERED), answer.number - 1
            mark = _mark_after(marks[at], _MARKS.get(answer.verdict, UNANSWERED))
            return marks[:at] + mark + marks[at + 1 :]

        marks, answers, lesson = self.goes.get((code, answer.go), Go())
        self.goes[code, answer.go] = Go(marked(marks), (*answers, answer), answer.lesson or lesson)
        self.class_tasks[code] = marked(self.class_tasks.get(code, ""))
