"""What a class's work shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.activities.rules.stages import STAGES
from dos_edu.i18n import N_, _, ngettext
from dos_edu.learner.progress import (
    AT_ONCE,
    FACTS,
    FIRST_TRY,
    SOLVED,
    STARTED,
    UNANSWERED,
    Fact,
    Progress,
    is_finished,
)
from dos_edu.learner.slips import OTHER, SlipKind, slips_of
from dos_edu.school.results import topics
from dos_edu.school.results.hand_ins import PupilResult
from dos_edu.school.results.topics import Topic, task_named

MAX_TASKS = 100
STATES = {
    "owned": N_("Knows it"),
    "learning": N_("Learning"),
    "missed": N_("Missed last time"),
    "new": N_("Not tried"),
}


TASK_STATES = {
    FIRST_TRY: N_("Solved at the first try"),
    SOLVED: N_("Solved later"),
    STARTED: N_("Started"),
    None: N_("Not started"),
}


class Score(NamedTuple):
    """A count of answers, and of those that were right at the first try."""

    right: int
    answered: int


def score(marks: Iterable[str]) -> Score:
    given = [mark for mark in marks if mark != UNANSWERED]
    return Score(given.count(AT_ONCE), len(given))


def task_counts(progress: Progress) -> tuple[int, int, int]:
    """Lesson tasks that are solved, solved at the first try, and only started."""
    states = Counter(progress.tasks.values())
    return states[SOLVED] + states[FIRST_TRY], states[FIRST_TRY], states[STARTED]


class CommonSlip(NamedTuple):
    """A kind of mistake, with how many pupils made it and how often."""

    kind: SlipKind
    pupils: int
    times: int


class Advice(NamedTuple):
    """A suggestion of what to teach next, with its reason."""

    title: str
    why: str
    topic: Topic | None


class Need(NamedTuple):
    """Something that one pupil needs help with."""

    text: str
    topic: Topic | None = None


class TaskResults(NamedTuple):
    """The results on one track of a class task. Each track has its own questions."""

    code: str
    track: str
    name: str
    marks: list[tuple[PupilResult, str]]

    def topic(self, number: int) -> Topic | None:
        task = task_named(self.code)
        return topics.of_question(task, number) if task else None

    def questions(self) -> list[Score]:
        columns = zip_longest(*(marks for _pupil, marks in self.marks), fillvalue=UNANSWERED)
        return [score(column) for column in columns]


class Family(NamedTuple):
    """The tracks of one task. Together they go by the code of the core track."""

    code: str
    tracks: list[TaskResults]

    @property
    def has_tracks(self) -> bool:
        return any(task.track != "core" for task in self.tracks)

    def marks_of(self, pupil: PupilResult) -> dict[str, str]:
        """By track. A pupil who was moved has more than one."""
        done = pupil.progress.class_tasks
        return {task.track: done[task.code] for task in self.tracks if task.code in done}


def _families(marks: dict[str, list[tuple[PupilResult, str]]]) -> Iterator[Family]:
    codes: dict[str, dict[str, str]] = defaultdict(dict)
    for code in marks:
        task = task_named(code)
        core, track = (task.on_track("core").code, task.track) if task else (code, "core")
        codes[core][track] = code
    for core, by_track in codes.items():
        shared = core if len(by_track) > 1 else next(iter(by_track.values()))
        tracks = []
        for track in filter(by_track.__contains__, TRACKS):
            name = shared if list(by_track) == ["core"] else f"{shared} ({_(TRACKS[track])})"
            tracks.append(TaskResults(by_track[track], track, name, marks[by_track[track]]))
        yield Family(shared, tracks)


class Findings:
    """The class-wide figures that the report is made from."""

    def __init__(self, pupils: list[PupilResult]) -> None:
        self.pupils = pupils
        self.states = {f: Counter(p.progress.fact(f).state for p in pupils) for f in FACTS}
        self.finished = Counter(stage for pupil in pupils for stage in pupil.progress.stages)
        self._times: Counter[SlipKind] = Counter()
        makers: Counter[SlipKind] = Counter()
        marks = defaultdict(list)
        for pupil in pupils:
            slips = slips_of(pupil.progress)
            self._times.update(slips)
            makers.update(slips.keys())
            for code, marked in pupil.progress.class_tasks.items():
                marks[code].append((pupil, marked))
        self.slips = sorted(
            (CommonSlip(kind, makers[kind], times) for kind, times in self._times.items()),
            key=lambda slip: (slip.kind is OTHER, -slip.pupils, -slip.times, slip.kind),
        )
        codes = sorted(marks, key=lambda code: (-len(marks[code]), code))
        self.families = list(_families({code: marks[code] for code in codes[:MAX_TASKS]}))
        self.tasks = [task for family in self.families for task in family.tracks]
        self.tasks_left_out = len(codes) - len(self.tasks)
        takers = Counter(task for pupil in pupils for task in pupil.progress.tasks)
        commonest = sorted(takers, key=lambda task: (-takers[task], task))[:MAX_TASKS]
        self.lesson_tasks = sorted(commonest, key=_natural_order)  # Ids: the kit's and a teacher's.
        self.lesson_tasks_left_out = len(takers) - len(commonest)

    def tried(self, fact: Fact) -> int:
        return len(self.pupils) - self.states[fact]["new"]

    def _meant_for(self, task: TaskResults, family: Family) -> int:
        """Everyone but those on another track. Who has not begun may be on any."""
        on_tracks = map(family.marks_of, self.pupils)
        return sum(not tracks or task.track in tracks for tracks in on_tracks)

    def teach_next(self) -> list[Advice]:
        """Only what concerns a good part of the class. The rest is in `needs_help`."""
        found = [*self._weak_facts(), *self._usual_slips(), *self._hard_question()]
        return [*found, *self._next_stage(), *self._untried_facts()]

    def _is_common(self, some: int, among: int) -> bool:
        return 4 * some >= among and some >= min(2, len(self.pupils))

    def _weak_facts(self) -> Iterator[Advice]:
        missed = {fact: self.states[fact]["missed"] for fact in FACTS}
        weak = [fact for fact in FACTS if self._is_common(missed[fact], self.tried(fact))]
        if worst := sorted(weak, key=lambda fact: -missed[fact])[:3]:
            each = _("{sum}: {missed} of {tried} missed it last time.")
            why = (
                each.format(sum=written(f), missed=missed[f], tried=self.tried(f)) for f in worst
            )
            title = _("Practice {sums}").format(sums=_sums(worst))
            yield Advice(title, "\n".join(why), topics.of_sums(worst))

    def _usual_slips(self) -> Iterator[Advice]:
        for kind, pupils, _times in self.slips[:2]:
            if kind is not OTHER and self._is_common(pupils, len(self.pupils)):
                seen = _("Pupils with this slip: {count} of {total}.")
                seen = seen.format(count=pupils, total=len(self.pupils))
                yield Advice(_(kind.name), f"{seen}\n{_(kind.remedy)}", topics.of_slip(kind))

    def _hard_question(self) -> Iterator[Advice]:
        """The hardest of all, and with it the hardest of each other track of that task."""
        hardest = []
        tracks = [(family, task) for family in self.families for task in family.tracks]
        for family, task in tracks:
            among = self._meant_for(task, family)
            hard = [
                (answered - right, family.code, task, number, answered)
                for number, (right, answered) in enumerate(task.questions(), 1)
                if 2 * right < answered and self._is_common(answered - right, among)
            ]
            if hard:
                hardest.append(max(hard, key=lambda question: question[0]))
        hardest.sort(key=lambda question: -question[0])
        for wrong, code, task, number, answered in hardest:
            if code == hardest[0][1]:
                title = _("Go through question {number} of task {code}")
                why = _("Right at the first try: {right} of {total}.")
                yield Advice(
                    title.format(number=number, code=task.name),
                    why.format(right=answered - wrong, total=answered),
                    task.topic(number),
                )

    def _next_stage(self) -> Iterator[Advice]:
        if not any(self.finished[stage.id] for stage in STAGES):
            return
        for stage in sorted(STAGES, key=lambda stage: not stage.essential):
            if not self._most_finished(stage.id):
                why = _("Finished by {count} of {total}.")
                yield Advice(
                    _("Teach the rules stage “{stage}”").format(stage=_(stage.title)),
                    why.format(count=self.finished[stage.id], total=len(self.pupils)),
                    topics.of_stage(stage),
                )
                return

    def _most_finished(self, stage: str) -> bool:
        return 3 * self.finished[stage] >= 2 * len(self.pupils)

    def _untried_facts(self) -> Iterator[Advice]:
        untried = [fact for fact in FACTS if 2 * self.tried(fact) < len(self.pupils)]
        if untried and any(map(self.tried, FACTS)):
            lowest = [fact for fact in untried if fact.total == untried[0].total]
            yield Advice(
                _("Introduce {sums}").format(sums=_sums(lowest)),
                _("Not yet tried by most of the class."),
                topics.of_sums(lowest),
            )

    def needs_help(self) -> list[tuple[PupilResult, list[Need]]]:
        """The pupils with most to work on come first."""
        needs = [(pupil, found) for pupil in self.pupils if (found := list(self._needs(pupil)))]
        return sorted(needs, key=lambda each: (-len(each[1]), -len(facts_in(each[0], "missed"))))

    def _needs(self, pupil: PupilResult) -> Iterator[Need]:
        progress = pupil.progress
        missed, tried = facts_in(pupil, "missed"), len(FACTS) - len(facts_in(pupil, "new"))
        if len(missed) >= 2 and 4 * len(missed) >= tried:
            text = _("Sums missed last time: {sums}").format(sums=_sums(missed))
            yield Need(text, topics.of_sums(missed, drawn=3))
        for kind, times in slips_of(progress).most_common():
            # Slips add up with practice, so a count matters only beside the others' average.
            others = (self._times[kind] - times) / max(len(self.pupils) - 1, 1)
            if kind is not OTHER and times >= max(5, 3 * others):
                text = ngettext("{slip} ({count} time)", "{slip} ({count} times)", times)
                yield Need(text.format(slip=_(kind.name), count=times), topics.of_slip(kind))
        for task in self.tasks:
            marks = progress.class_tasks.get(task.code, "")
            right, answered = score(marks)
            # One miss at the start of a task says little, and stretch is meant to be hard.
            is_telling = (answered > 1 or is_finished(marks)) and task.track != "stretch"
            if 2 * right < answered and is_telling:
                text = (
                    _("Task {code}: {right} of {total} right at the first try")
                    if is_finished(marks)
                    else _("Task {code}, started: {right} of {total} right at the first try so far")
                )
                text = text.format(code=task.name, right=right, total=answered)
                first = next(n for n, m in enumerate(marks, 1) if m not in (AT_ONCE, UNANSWERED))
                yield Need(text, task.topic(first))
        expected = (s for s in STAGES if s.essential and self._most_finished(s.id))
        if behind := [stage for stage in expected if stage.id not in progress.stages]:
            titles = _listed(_(stage.title) for stage in behind)
            text = _("Rules stages still to do: {stages}").format(stages=titles)
            yield Need(text, topics.of_stage(behind[0]))
        solved = any(map(progress.has_solved, progress.tasks))
        finished = any(map(is_finished, progress.class_tasks.values()))
        if not (tried or progress.stages or solved or finished):
            yield Need(_("Has not finished anything yet"))


def _natural_order(task: str) -> list[str]:
    """Puts q2 before q10."""
    return [part.zfill(60) if part.isdigit() else part for part in re.split(r"(\d+)", task)]


def facts_in(pupil: PupilResult, state: str) -> list[Fact]:
    return [fact for fact in FACTS if pupil.progress.fact(fact).state == state]


def written(fact: Fact) -> str:
    return f"{fact.small}\u00a0+\u00a0{fact.large}"


def _sums(facts: Iterable[Fact]) -> str:
    return _listed(map(written, facts))


def _listed(items: Iterable[str]) -> str:
    return _(", ").join(items)
