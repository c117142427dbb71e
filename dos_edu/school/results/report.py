"""The figures that a class report is made from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.sums.families import FactFamilies
from dos_edu.activities.sums.path import PathStep
from dos_edu.activities.sums.scoring import Scoring
from dos_edu.i18n import N_, _
from dos_edu.learner.progress import Progress
from dos_edu.learner.slips import OTHER, SlipKind
from dos_edu.learner.standing import FACTS, FIRST_TRY, SOLVED, STARTED, Fact
from dos_edu.school.results.goes import ClassGo, class_goes
from dos_edu.school.results.hand_ins import HandIns
from dos_edu.school.results.lesson_work import LessonWork, lessons_of
from dos_edu.school.results.period import ALL_TIME, Period
from dos_edu.school.results.work import Work

PATHS = (FactFamilies, Scoring)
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


def task_counts(pupil: Work) -> tuple[int, int, int]:
    """Lesson tasks that are solved, solved at the first try, and only started."""
    states = Counter(pupil.tasks.values())
    return states[SOLVED] + states[FIRST_TRY], states[FIRST_TRY], states[STARTED]


def fact_states(pupils: Sequence[Work]) -> dict[Fact, Counter[str]]:
    return {fact: Counter(pupil.progress.fact(fact).state for pupil in pupils) for fact in FACTS}


def stages_done(pupils: Iterable[Work]) -> Counter[str]:
    return Counter(stage for pupil in pupils for stage in pupil.progress.stages)


def paths_begun(pupils: Iterable[Work]) -> dict[str, Sequence[PathStep]]:
    """The steps of fact families and of scoring, by title, where anyone has a star."""
    done = stages_done(pupils)
    begun = (path for path in PATHS if any(done[step.id] for step in path.steps))
    return {_(LESSONS[path.lesson].title): path.steps for path in begun}


class CommonSlip(NamedTuple):
    """A kind of mistake, with how many pupils made it and how often."""

    kind: SlipKind
    pupils: int
    times: int


def common_slips(pupils: Sequence[Work]) -> list[CommonSlip]:
    makers = Counter(kind for pupil in pupils for kind in pupil.slips)
    slips = (CommonSlip(kind, n, sum(p.slips[kind] for p in pupils)) for kind, n in makers.items())
    return sorted(
        slips, key=lambda slip: (slip.kind is OTHER, -slip.pupils, -slip.times, slip.kind)
    )


class Findings:
    """A class's work in a period.

    Records that were cut at the period's end are taken from `earlier` findings if they are the
    same, since counting a year of answers again is slow.
    """

    def __init__(
        self, hand_ins: HandIns, period: Period = ALL_TIME, earlier: "Findings | None" = None
    ) -> None:
        self.hand_ins, self.period = hand_ins, period
        known = {p.progress.id: p.progress for p in earlier.pupils} if earlier else {}
        self.pupils: list[Work] = []
        for pupil in hand_ins.pupils():
            progress = _up_to_the_end(period, pupil.progress, known.get(pupil.progress.id))
            has_left = not progress.ids.isdisjoint(hand_ins.left)
            self.pupils.append(Work(pupil._replace(progress=progress), has_left, period.first))

    @cached_property
    def goes(self) -> list[ClassGo]:
        return [go for go in class_goes(self.pupils) if go.reaches(self.period.first)]

    @cached_property
    def slips(self) -> list[CommonSlip]:
        return common_slips(self.pupils)

    @cached_property
    def lessons(self) -> list[LessonWork]:
        return lessons_of(self.pupils)


def _up_to_the_end(period: Period, progress: Progress, known: Progress | None) -> Progress:
    if not (period.last and progress.answers and progress.answers[-1].day > period.last):
        return progress
    cut = progress.between(None, period.last)
    if known and (known.log, known.undated, known.saved) == (cut.log, cut.undated, cut.saved):
        return known
    return cut
