"""How a learner's last go at a class task bears on the track that is suggested."""

from dataclasses import replace
from itertools import product

import pytest

from dos_edu.activities.class_task.suggestion import suggest_track
from dos_edu.activities.class_task.task import ACTIVITIES, ClassTask
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.learner.progress import Progress
from dos_edu.learner.standing import FACTS, FactRecord
from tests.pupils import answered, undated

FILL = ClassTask("fill", "to-10", "numbers-only", 7)


def with_history(recent):
    return undated(facts={str(fact): FactRecord(5, recent.count("1"), recent) for fact in FACTS})


def after(progress, task, marks, go=1):
    for number, mark in enumerate(marks, 1):
        verdict = "first" if mark == "1" else "wrong"
        place = {"class_task": task.code, "go": go, "number": number, "size": len(marks)}
        answered(progress, verdict=verdict, **place)
    return progress


@pytest.mark.parametrize("recent", ["", "00000", "10111"])
def test_a_faultless_go_never_leads_down(recent):
    order = list(TRACKS)
    for done, asked, track, now in product(("fill", "find"), ACTIVITIES, TRACKS, TRACKS):
        task = ClassTask("fill", "to-10", "numbers-only", 8).as_activity(asked)
        worked = replace(task, seed=7).as_activity(done if task.skill == "sums" else asked)
        progress = after(with_history(recent), worked.on_track(track), "1" * 10)
        suggested = suggest_track(progress, task, now)
        assert order.index(suggested) >= max(order.index(track), order.index(now))


@pytest.mark.parametrize(
    ("recent", "now", "marks", "suggested"),
    [
        ("10111", "stretch", "1111111000", "stretch"),
        ("11111", "stretch", "1100000000", "core"),
        ("00000", "stretch", "0000000000", "core"),  # One track at a time.
        ("00001", "core", "1100000000", "support"),
        ("11111", "core", "1100000000", "core"),  # A bad day leads neither up nor down.
        ("11111", "core", "1111111111", "stretch"),
        ("10111", "support", "111111", "core"),
        ("", "stretch", "00", "stretch"),  # Too little to go by.
        ("", "support", "", "support"),
    ],
)
def test_the_last_go_decides_which_way_a_learner_may_move(recent, now, marks, suggested):
    progress = after(with_history(recent), FILL.on_track(now), marks)
    assert suggest_track(progress, FILL, now) == suggested


def test_only_the_newest_go_counts():
    stretch = FILL.on_track("stretch")
    progress = after(after(Progress(), stretch, "1" * 10), stretch, "0" * 10, go=2)
    assert suggest_track(progress, FILL, "stretch") == "core"
    assert suggest_track(after(progress, stretch, "1" * 10, go=3), FILL, "stretch") == "stretch"


def test_undated_marks_count_and_an_unknown_code_does_no_harm():
    marks = {"K7M2PX": "000", FILL.on_track("stretch").code: "1" * 10}
    assert suggest_track(undated(class_tasks=marks), FILL) == "stretch"
    assert suggest_track(undated(class_tasks={"K7M2PX": "000"}), FILL) == "core"
