"""A teacher's function that fails or is slow while a whole class taps."""

import time

import pytest

from dos_edu import lessons, time_share
from dos_edu.blocks.block import as_descriptions
from dos_edu.learner.profiles import Profiles
from dos_edu.time_share import sharing_time
from dos_edu.ui.desk import Desk


@pytest.fixture
def told(monkeypatch):
    """What the teacher is told. Time is short, and none is earned back."""
    for name, value in {"SAVED_UP": 0.3, "AT_LEAST": 0.1, "OVERDRAFT": 0.25, "SHARE": 0}.items():
        monkeypatch.setattr(time_share, name, value)
    failures = []
    with sharing_time(failures.append), as_descriptions():
        yield failures


def spin():
    while True:
        pass


@pytest.mark.parametrize("hang", [spin, lambda: time.sleep(1000), lambda: 9**9**9])
def test_thirty_pupils_wait_for_a_hanging_function_only_a_few_times(told, monkeypatch, hang):
    block = lessons.explore(lambda n: hang() if n == 1 else "fine", n=range(3))
    other = lessons.explore(lambda n: f"number {n}", n=range(3))
    desks = [Desk(block.make_view) for _pupil in range(30)]
    for desk in desks:
        desk.press("n-on")
        assert "taking too long" in desk.html
    assert 1 <= len(told) <= 4
    assert "number 0" in Desk(other.make_view).html
    monkeypatch.setattr(time_share, "SHARE", 1e9)
    desks[0].press("n-on")
    assert "fine" in desks[0].html


def test_pupils_share_a_slow_output_but_not_a_quick_one(told, monkeypatch):
    for slow, count in ((0, 1), (1e9, 3)):
        monkeypatch.setattr("dos_edu.blocks.explore.SLOW", slow)
        calls = []
        block = lessons.explore(lambda n, calls=calls: calls.append(n), n=[0])
        for _pupil in range(3):
            Desk(block.make_view)
        assert len(calls) == count


def test_only_the_teacher_sees_the_line_that_failed(told):
    desk = Desk(lessons.explore(lambda n: 4242 / n, n=range(3)).make_view)
    assert "Tell your teacher" in desk.html
    assert "4242" not in desk.html
    assert "4242 / n" in told[0]


def test_a_drill_that_fails_keeps_its_pupils_work_and_goes_on(told):
    is_broken = False

    def make(rng):
        return 1 / 0 if is_broken else lessons.question(f"Say 1, not {rng.random()}.", 1)

    drill, profiles = lessons.drill(make, id="ones"), Profiles()
    desk = Desk(drill.make_view, profiles)
    desk.press("answer", {"answer": "1"})
    asked, is_broken = desk.describe(), True
    desk.press("another")
    assert ("Tell your teacher" in desk.html, desk.view.solved) == (True, True)
    desk = Desk(drill.make_view, profiles)
    desk.press("again")
    assert "Say 1" not in desk.html
    is_broken = False
    desk.press("again")
    assert (desk.describe(), desk.view.streak) == (asked, 1)
