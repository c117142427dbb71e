"""Which of a pupil's answers were given in the round or game that they have open."""

import json
from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from dos_edu.activities.catalog import LESSONS
from dos_edu.learner.answers import Answer
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import FREE_CHOICE
from dos_edu.ui.desk import Desk

_look = attrgetter("question", "given", "verdict")


class Place(NamedTuple):
    """A saved state, with the recorded answers in it. Undated steps have none."""

    state: str
    answers: frozenset[Answer] = frozenset()

    @property
    def time(self) -> int:
        return max((answer.time for answer in self.answers), default=0)


def places(pupil: Pupil) -> dict[str, Place]:
    """By state key, for each lesson of free choice in which something has been answered."""
    found = {}
    for page, key in state_keys().items():
        state = pupil.profiles.saved_state(key)
        if state and (steps := _answers_in(page, state, pupil.plan.lang)):
            found[key] = Place(state, _recorded(steps, pupil))
    return found


@cache
def state_keys() -> dict[str, str]:
    return {page: Desk(LESSONS[page].view_class()).view.state_key for page in FREE_CHOICE}


def _answers_in(page: str, state: str, lang: str) -> Sequence[Answer]:
    """A state holds steps and no times, so a scratch learner takes the steps again."""
    desk = Desk(LESSONS[page].view_class(), lang=lang)
    desk.act(lambda: desk.view.restore(json.loads(state)))
    return desk.profiles.progress.answers


def _recorded(steps: Sequence[Answer], pupil: Pupil) -> frozenset[Answer]:
    """For each step, the newest answer that looks like it."""
    wanted, found = list(map(_look, steps)), set()
    for answer in reversed(pupil.progress.answers):
        if not answer.class_task and _look(answer) in wanted:
            wanted.remove(_look(answer))
            found.add(answer)
    return frozenset(found)
