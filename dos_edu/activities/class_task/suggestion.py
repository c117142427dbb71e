"""Which track of a class task suits a learner."""

from collections.abc import Iterable
from statistics import fmean

from dos_edu.activities.class_task.question_sets import QUESTION_SETS
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.learner.progress import FACTS, FIRST_TRY, Fact, Progress

SUPPORT_BELOW, STRETCH_FROM = 0.6, 0.9  # Shares of answers that were right at the first try.
FEWEST_SUMS, FEWEST_QUESTIONS = 5, 3  # With fewer answers than these, there is too little to go by.


def suggest_track(progress: Progress, task: ClassTask) -> str:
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
        return "core"
    if fmean(tries) < SUPPORT_BELOW:
        return "support"
    is_ready = fmean(met) >= 0.5 and any(met[on_support:])
    return "stretch" if is_ready and min(fmean(own), fmean(tries)) >= STRETCH_FROM else "core"


def _sums(progress: Progress, facts: Iterable[Fact]) -> list[bool]:
    return [result == "1" for fact in facts for result in progress.fact(fact).recent]


def _questions(progress: Progress, ids: Iterable[str]) -> list[bool]:
    return [progress.tasks[i] == FIRST_TRY for i in ids if i in progress.tasks]
