"""Which track of a class task suits a learner."""

from collections.abc import Iterable
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from dos_edu.activities.class_task.question_sets import QUESTION_SETS
from dos_edu.activities.class_task.task import ClassTask, read_task_code
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.errors import DosError
from dos_edu.learner.progress import Progress
from dos_edu.learner.standing import AT_ONCE, FACTS, FIRST_TRY, UNANSWERED, Fact

SUPPORT_BELOW, STRETCH_FROM = 0.6, 0.9  # Shares of answers that were right at the first try.
FEWEST_SUMS, FEWEST_QUESTIONS = 5, 3  # With fewer answers than these, there is too little to go by.
_difficulty = list(TRACKS).index


class Result(NamedTuple):
    """How many questions of one go were right at the first try."""

    track: str
    right: int
    answered: int


def suggest_track(progress: Progress, task: ClassTask, current: str = "core") -> str:
    """The learner's last go decides which way they may move from their `current` track.

    One go asks only a few of the sums, so the chart of sums alone would undervalue a good one.
    """
    by_record = _by_first_tries if task.skill in ("sums", "lesson") else _by_last_result
    track, last = by_record(progress, task) or current, last_result(progress, task)
    if last is None:
        return track
    if (share := last.right / last.answered) >= SUPPORT_BELOW:
        mastered = last.track if share >= STRETCH_FROM else current
        return max(track, current, mastered, key=_difficulty)
    return min(current, "core" if last.track == "stretch" else track, key=_difficulty)


def last_result(progress: Progress, task: ClassTask) -> Result | None:
    """Of the newest go with enough answers, at the skill that `task` trains."""
    codes = {task.on_track(track).code for track in TRACKS}  # Undated goes have no other order.
    for code, go in sorted(progress.goes, key=lambda key: (key[1], key[0] in codes), reverse=True):
        marks = progress.goes[code, go].marks.replace(UNANSWERED, "")
        with suppress(DosError):  # The code may come from a newer version.
            other = read_task_code(code)
            if other.skill == task.skill and len(marks) >= FEWEST_QUESTIONS:
                return Result(other.track, marks.count(AT_ONCE), len(marks))
    return None


def _by_last_result(progress: Progress, task: ClassTask) -> str | None:
    """For a skill that has no chart: by the last go, or else by the stars on the lesson's page."""
    if last := last_result(progress, task):
        share = last.right / last.answered
        if share >= STRETCH_FROM:
            return "core" if last.track == "support" else "stretch"
        return "support" if share < SUPPORT_BELOW else None
    step = "families.take-away" if task.skill == "families" else task.skill
    return {1: "support", 2: "core", 3: "stretch"}.get(progress.stages.get(step, 0))


def _by_first_tries(progress: Progress, task: ClassTask) -> str | None:
    """By the recent first tries at what the task asks, or failing that at anything of its kind.

    For "stretch", the learner must also have tried half of what the core track asks, including
    something that the support track leaves out.
    """
    if task.is_lesson:
        lesson = QUESTION_SETS[task.activity]
        asked = lesson.core
        own, fewest = _questions(progress, asked), FEWEST_QUESTIONS
        wider = _questions(progress, (i for each in QUESTION_SETS.values() for i in each.core))
        met = [task_id in progress.tasks for task_id in asked]
        on_support = lesson.part
    else:
        facts = task.on_track("core").facts
        own, wider, fewest = _sums(progress, facts), _sums(progress, FACTS), FEWEST_SUMS
        met = [bool(progress.fact(fact).recent) for fact in facts]
        on_support = 0 if task.focus else len(task.on_track("support").facts)
    tries = own if len(own) >= fewest else wider
    if len(tries) < fewest:
        return None
    if fmean(tries) < SUPPORT_BELOW:
        return "support"
    is_ready = fmean(met) >= 0.5 and any(met[on_support:])
    return "stretch" if is_ready and min(fmean(own), fmean(tries)) >= STRETCH_FROM else "core"


def _sums(progress: Progress, facts: Iterable[Fact]) -> list[bool]:
    return [result == "1" for fact in facts for result in progress.fact(fact).recent]


def _questions(progress: Progress, ids: Iterable[str]) -> list[bool]:
    return [progress.tasks[i] == FIRST_TRY for i in ids if i in progress.tasks]
