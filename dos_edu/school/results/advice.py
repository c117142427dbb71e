"""What to teach next, and who needs help with what."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from statistics import median_high
from typing import NamedTuple

from dos_edu.activities.rules.stages import STAGES, Stage
from dos_edu.activities.sums.path import PASSED, PathStep
from dos_edu.i18n import _, ngettext
from dos_edu.learner.answers import WRONG
from dos_edu.learner.slips import OTHER
from dos_edu.learner.standing import AT_ONCE, FACTS, UNANSWERED, Fact, is_finished
from dos_edu.school.results import topics
from dos_edu.school.results.given import Given
from dos_edu.school.results.goes import ClassGo, Track
from dos_edu.school.results.lesson_work import LessonWork, lessons_of
from dos_edu.school.results.report import (
    Findings,
    common_slips,
    fact_states,
    paths_begun,
    stages_done,
)
from dos_edu.school.results.topics import Topic
from dos_edu.school.results.work import Score, Work, score

RECENT = timedelta(13)  # Two weeks, with the last day.
TASKS_FOR_A_PUPIL, HARD_IN_A_LESSON = 3, 2


class Advice(NamedTuple):
    """A suggestion of what to teach next, with its reason."""

    title: str
    why: str
    topic: Topic | None


class Need(NamedTuple):
    """Something that one pupil needs help with."""

    text: str
    topic: Topic | None = None


class Adviser:
    """Advice from the work since the day `first`, about the `pupils` who did any.

    That day is the period's first, or else two weeks before the class's latest work.
    """

    def __init__(self, findings: Findings) -> None:
        in_class = [pupil for pupil in findings.pupils if not pupil.has_left]
        chosen = findings.period.first
        self.first = first = chosen or _two_weeks_back(in_class)
        recent = [
            Work(p.pupil, False, first, not chosen and _undated_until(p) >= first) for p in in_class
        ]
        self.pupils = [pupil for pupil in recent if pupil.took_part]
        self.absent = [pupil for pupil in recent if not pupil.took_part]
        self.leaves_out_older = not chosen and any(
            min(p.progress.days, default=first) < first or (p.has_undated and not q.has_undated)
            for p, q in zip(in_class, recent, strict=True)
        )
        self._states, self._done = fact_states(self.pupils), stages_done(self.pupils)
        self._slips = common_slips(self.pupils)
        self._goes = list(self._latest(findings.goes))
        self._lessons = lessons_of(self.pupils)

    def _latest(self, goes: list[ClassGo]) -> Iterator[ClassGo]:
        """The recent goes, each without the pupils who have had a newer go at that task."""
        counted, seen = {pupil.label: pupil for pupil in self.pupils}, set()
        for go in goes:
            if go.days and not go.reaches(self.first):
                continue
            entries = [
                entry._replace(pupil=pupil)
                for entry in go.entries
                if (pupil := counted.get(entry.pupil.label))
                and (go.days or pupil.has_undated)
                and (pupil, go.core) not in seen
            ]
            seen |= {(entry.pupil, go.core) for entry in entries}
            if entries:
                yield replace(go, entries=entries)

    def teach_next(self) -> list[Advice]:
        """Only what concerns a good part of the class. The rest is in `needs_help`."""
        if not self.pupils:
            return []
        found = [*self._weak_facts(), *self._usual_slips(), *self._hard_question()]
        found += [*self._hard_lesson_tasks(), *self._hard_steps()]
        return [*found, *self._next_stage(), *self._untried_facts()]

    def _is_common(self, some: int, among: int) -> bool:
        return 4 * some >= among and some >= min(2, len(self.pupils))

    def _tried(self, fact: Fact) -> int:
        return len(self.pupils) - self._states[fact]["new"]

    def _weak_facts(self) -> Iterator[Advice]:
        missed = {fact: self._states[fact]["missed"] for fact in FACTS}
        weak = [fact for fact in FACTS if self._is_common(missed[fact], self._tried(fact))]
        if worst := sorted(weak, key=lambda fact: -missed[fact])[:3]:
            each = _("{sum}: {missed} of {tried} missed it last time.")
            why = (
                each.format(sum=_written(f), missed=missed[f], tried=self._tried(f)) for f in worst
            )
            title = _("Practice {sums}").format(sums=_sums(worst))
            yield Advice(title, "\n".join(why), topics.of_sums(worst))

    def _usual_slips(self) -> Iterator[Advice]:
        for kind, pupils, _times in self._slips[:2]:
            if kind is not OTHER and self._is_common(pupils, len(self.pupils)):
                seen = _("Pupils with this slip: {count} of {total}.")
                seen = seen.format(count=pupils, total=len(self.pupils))
                yield Advice(_(kind.name), f"{seen}\n{_(kind.remedy)}", topics.of_slip(kind))

    def _hard_question(self) -> Iterator[Advice]:
        """The hardest on each track of the newest go that has one. Of undated goes, the hardest."""
        hard = [(go, found) for go in self._goes if (found := self._hardest(go))]
        if hard:
            go, found = max(hard, key=lambda each: (each[0].time, each[1][0][0]))
            for _wrong, number, track in found:
                yield _going_through(go, track, number)

    def _hardest(self, go: ClassGo) -> list[tuple[int, int, Track]]:
        """For each track with a hard question: how many missed it, and its number."""
        taking_part = {entry.pupil for entry in go.entries}
        # Who was there and has not begun may be on any track.
        waiting = sum(_was_there(p, go) for p in self.pupils if p not in taking_part)
        found = []
        for track in go.tracks:
            among = len(track.entries) + waiting
            hard = [
                (answered - right, number, track)
                for number, (right, answered) in enumerate(track.scores(), 1)
                if 2 * right < answered and self._is_common(answered - right, among)
            ]
            if hard:
                found.append(max(hard, key=lambda question: question[0]))
        return sorted(found, key=lambda question: -question[0])

    def _hard_lesson_tasks(self) -> Iterator[Advice]:
        """The most missed of the newest lesson that has any."""
        for lesson in self._lessons:
            missed = {n: sum(task.missed_by.values()) for n, task in lesson.questions.items()}
            among = len(lesson.pupils)
            if hard := [n for n, count in missed.items() if self._is_common(count, among)]:
                for number in sorted(hard, key=lambda n: -missed[n])[:HARD_IN_A_LESSON]:
                    yield _going_back_to(lesson, number)
                return

    def _hard_steps(self) -> Iterator[Advice]:
        """In fact families and in scoring, the first step that holds back much of the class."""
        for title, steps in paths_begun(self.pupils).items():
            for step in steps:
                held = sum(_is_held_at(step, pupil) for pupil in self.pupils)
                if self._is_common(held, len(self.pupils)):
                    why = _("{count} of {total} who played it have not yet earned two stars.")
                    yield Advice(
                        _("Teach “{step}” in {lesson}").format(step=_(step.name), lesson=title),
                        why.format(count=held, total=self._done[step.id]),
                        topics.of_step(step.id),
                    )
                    break

    def _next_stage(self) -> Iterator[Advice]:
        if not any(self._done[stage.id] for stage in STAGES):
            return
        for stage in sorted(STAGES, key=lambda stage: not stage.essential):
            if not self._most_finished(stage):
                why = _("Finished by {count} of {total}.")
                yield Advice(
                    _("Teach the rules stage “{stage}”").format(stage=_(stage.title)),
                    why.format(count=self._done[stage.id], total=len(self._there_for(stage))),
                    topics.of_stage(stage),
                )
                return

    def _most_finished(self, stage: Stage) -> bool:
        return 3 * self._done[stage.id] >= 2 * len(self._there_for(stage))

    def _there_for(self, stage: Stage) -> list[Work]:
        return self._given_the_chance(stage.id, lambda pupil: stage.id in pupil.progress.stages)

    def _given_the_chance(self, work: str, has_done: Callable[[Work], bool]) -> list[Work]:
        """All but those who were away whenever the class, not just a few, did a stage or sum."""
        if not len(self.pupils) / 4 < sum(map(has_done, self.pupils)) < len(self.pupils):
            return self.pupils
        if not (days := self._days_of[work]):
            return self.pupils
        return [pupil for pupil in self.pupils if has_done(pupil) or days & pupil.days]

    @cached_property
    def _days_of(self) -> dict[str, set[date]]:
        """The recent days on which each stage and each sum was worked on."""
        days = defaultdict(set)
        for pupil in self.pupils:
            for answer in pupil.answers:
                if work := answer.stage or answer.right or answer.missed:
                    days[work].add(answer.day)
        return days

    def _is_new_to_most(self, fact: Fact) -> bool:
        def has_tried(pupil: Work) -> bool:
            return pupil.progress.fact(fact).state != "new"

        twice = 2 * self._tried(fact)
        return twice < len(self.pupils) and twice < len(
            self._given_the_chance(str(fact), has_tried)
        )

    def _untried_facts(self) -> Iterator[Advice]:
        untried = list(filter(self._is_new_to_most, FACTS))
        if untried and any(map(self._tried, FACTS)):
            lowest = [fact for fact in untried if fact.total == untried[0].total]
            yield Advice(
                _("Introduce {sums}").format(sums=_sums(lowest)),
                _("Not yet tried by most of the class."),
                topics.of_sums(lowest),
            )

    def needs_help(self) -> list[tuple[Work, list[Need]]]:
        """The pupils with most to work on come first."""
        needs = [(pupil, found) for pupil in self.pupils if (found := list(self._needs(pupil)))]
        return sorted(needs, key=lambda each: (-len(each[1]), -len(each[0].facts_in("missed"))))

    def _needs(self, pupil: Work) -> Iterator[Need]:
        progress = pupil.progress
        missed, tried = pupil.facts_in("missed"), len(FACTS) - len(pupil.facts_in("new"))
        if len(missed) >= 2 and 4 * len(missed) >= tried:
            text = _("Sums missed last time: {sums}").format(sums=_sums(missed))
            yield Need(text, topics.of_sums(missed, drawn=3))
        in_all = {slip.kind: slip.times for slip in self._slips}
        for kind, times in pupil.slips.most_common():
            # Slips add up with practice, so a count matters only beside the others' average.
            others = (in_all[kind] - times) / max(len(self.pupils) - 1, 1)
            if kind is not OTHER and times >= max(5, 3 * others):
                text = ngettext("{slip} ({count} time)", "{slip} ({count} times)", times)
                yield Need(text.format(slip=_(kind.name), count=times), topics.of_slip(kind))
        for go, track, marks in self._marks[pupil][:TASKS_FOR_A_PUPIL]:
            yield from _need_in(go, track, marks)
        for lesson in [each for each in self._lessons if pupil in each.pupils][:TASKS_FOR_A_PUPIL]:
            yield from _need_in_lesson(lesson, pupil)
        for title, steps in paths_begun([pupil]).items():
            if step := next((step for step in steps if _is_held_at(step, pupil)), None):
                text = _("{lesson}: one star at “{step}”").format(lesson=title, step=_(step.name))
                yield Need(text, topics.of_step(step.id))
        if behind := self._behind[pupil]:
            titles = _(", ").join(_(stage.title) for stage in behind)
            text = _("Rules stages still to do: {stages}").format(stages=titles)
            yield Need(text, topics.of_stage(behind[0]))
        solved = any(map(progress.has_solved, progress.tasks))
        finished = any(map(is_finished, progress.class_tasks.values()))
        # A guess or a written answer leaves nothing unfinished.
        is_unmarked = pupil.task_answers and not (progress.tasks or progress.class_tasks)
        if not (tried or progress.stages or solved or finished or is_unmarked):
            yield Need(_("Has not finished anything yet"))

    @cached_property
    def _marks(self) -> dict[Work, list[tuple[ClassGo, Track, str]]]:
        marks = defaultdict(list)
        for go in self._goes:
            for track in go.tracks:
                for entry in track.entries:
                    marks[entry.pupil].append((go, track, entry.marks))
        return marks

    @cached_property
    def _behind(self) -> dict[Work, list[Stage]]:
        behind = defaultdict(list)
        for stage in STAGES:
            if stage.essential and self._most_finished(stage):
                for pupil in self._there_for(stage):
                    if stage.id not in pupil.progress.stages:
                        behind[pupil].append(stage)
        return behind


def _is_held_at(step: PathStep, pupil: Work) -> bool:
    """They have played it lately, and have never passed it."""
    is_weak = 0 < pupil.progress.stages.get(step.id, 0) < PASSED
    return is_weak and any(answer.stage == step.id for answer in pupil.answers)


def _undated_until(pupil: Work) -> date:
    return max((entry.saved.date() for entry in pupil.progress.undated), default=date.min)


def _two_weeks_back(pupils: list[Work]) -> date:
    """From the middle pupil's last day, so that one wrong clock or holiday's work moves nothing."""
    last = [max([_undated_until(p), *p.progress.days]) for p in pupils if p.took_part]
    return max(median_high(last or [date.min]), date.min + RECENT) - RECENT


def _was_there(pupil: Work, go: ClassGo) -> bool:
    return any(day in go.days for day in pupil.days) if go.days else pupil.has_undated


def _going_through(go: ClassGo, track: Track, number: int) -> Advice:
    words, given = track.questions()[number - 1]
    why = _how_it_went(words, track.scores()[number - 1], given)
    title = _("Go through question {number} of {task}").format(number=number, task=go.name(track))
    return Advice(title, why, track.topic(number))


def _going_back_to(lesson: LessonWork, number: int) -> Advice:
    task = lesson.tasks[number - 1]
    why = _how_it_went(task.words, task.score, task.given().get(task.words, []))
    title = _("Go through question {number} of {task}").format(number=number, task=lesson.title)
    return Advice(title, why, topics.of_lesson_task(task.id))


def _how_it_went(words: str, first_tries: Score, given: list[Given]) -> str:
    right, answered = first_tries
    why = [
        words,
        _("Right at the first try: {right} of {total}.").format(right=right, total=answered),
    ]
    if usual := next((each for each in given if each.look == WRONG and len(each.names) > 1), None):
        text = _("{count} pupils answered “{answer}”.")
        why.append(text.format(count=len(usual.names), answer=usual.text))
    return "\n".join(filter(None, why))


def _need_in(go: ClassGo, track: Track, marks: str) -> Iterator[Need]:
    right, answered = score(marks)
    # One miss at the start of a task says little, and stretch is meant to be hard.
    is_telling = (answered > 1 or is_finished(marks)) and track.track != "stretch"
    if 2 * right < answered and is_telling:
        text = (
            _("{task}: {right} of {total} right at the first try")
            if is_finished(marks)
            else _("{task}, started: {right} of {total} right at the first try so far")
        )
        first = next(n for n, mark in enumerate(marks, 1) if mark not in (AT_ONCE, UNANSWERED))
        yield Need(
            text.format(task=go.name(track), right=right, total=answered), track.topic(first)
        )


def _need_in_lesson(lesson: LessonWork, pupil: Work) -> Iterator[Need]:
    tried = [task.missed_by[pupil] for task in lesson.questions.values() if pupil in task.missed_by]
    if len(tried) >= 3 and 2 * (right := tried.count(False)) < len(tried):
        text = _("{task}: {right} of {total} right at the first try")
        yield Need(text.format(task=lesson.title, right=right, total=len(tried)))


def _written(fact: Fact) -> str:
    return f"{fact.small}\u00a0+\u00a0{fact.large}"


def _sums(facts: Iterable[Fact]) -> str:
    return _(", ").join(map(_written, facts))
