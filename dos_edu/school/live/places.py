"""Which of a pupil's answers were given in the round, game or block that they have open."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from dos_edu.activities.catalog import LESSONS
from dos_edu.blocks.sharing import run_id
from dos_edu.learner.answers import Answer
from dos_edu.learner.profiles import STATE
from dos_edu.school.live.lesson_work import BLOCK_OF
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import FREE_CHOICE
from dos_edu.ui.desk import Desk

_look = attrgetter("question", "given", "verdict")


class DatedState(NamedTuple):
    """A saved state, with the recorded answers in it. Undated steps have none."""

    state: str
    answers: frozenset[Answer] = frozenset()

    @property
    def time(self) -> int:
        return max((answer.time for answer in self.answers), default=0)


def places(pupil: Pupil) -> dict[str, DatedState]:
    """By state key, for each lesson of free choice in which something has been answered."""
    found = {}
    for page, key in state_keys().items():
        state = pupil.profiles.saved_state(key)
        if state and (steps := _answers_in(page, state, pupil.plan.lang)):
            found[key] = DatedState(state, _recorded(steps, pupil))
    return found


def saved_states(pupil: Pupil) -> dict[str, str]:
    mine, records = f"{STATE}{pupil.row.id}:", pupil.profiles.records
    return {key.removeprefix(mine): text for key, text in records.items() if key.startswith(mine)}


def block_places(pupil: Pupil) -> dict[str, DatedState]:
    """By state key, for each block of a notebook that they have tapped."""
    states, answers = saved_states(pupil), defaultdict(list)
    for answer in pupil.progress.answers:
        answers[answer.task].append(answer)
    # A deck under `explore` has a state of its own, and is no part of the page.
    ids = {key: key.removeprefix("deck-") for key in states if key.startswith("deck-")}
    ids |= {key: states[BLOCK_OF + key] for key in states if BLOCK_OF + key in states}
    return {
        key: DatedState(states[key], frozenset(answers[id] + answers[run_id(id)]))
        for key, id in ids.items()
    }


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
