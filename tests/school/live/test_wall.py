"""What the projector's window shows while the teacher works at the board."""

import json
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

import pytest
from bs4 import BeautifulSoup

from dos_edu.school.live import board
from dos_edu.school.live.database import ClassRow
from dos_edu.ui.desk import Desk
from tests.school.live.in_process import TASK, Laptop

OTHER = replace(TASK, activity="build", seed=3)
QR_CODE = "the QR code"


@pytest.fixture
def laptop(tmp_path, caplog):
    laptop = Laptop(tmp_path)
    laptop.paste("Quoll", "Zebu")
    yield laptop
    laptop.stop()
    assert not caplog.get_records("call")  # The desk logs a bug, and goes on.


@pytest.fixture
def running(laptop):
    """Both pupils have missed question 2, which is on the projector."""
    draft(laptop, TASK, "start-task")
    for name in ("Quoll", "Zebu"):
        laptop.join(name).answer("10")
    tap(laptop, "tab-projector", "wall-questions", "question-2")
    assert projected(laptop) == (TASK, 2)
    return laptop


def tap(laptop, *keys):
    for key in keys:
        laptop.tap(key)
    laptop.school.save_board()


def draft(laptop, task, *keys):
    laptop.tap("tab-task")
    laptop.tap("reopen", {"code": task.code})
    tap(laptop, *keys)


def wall(laptop):
    desk = Desk(partial(board.Wall, school=laptop.school), laptop.school.profiles)
    desk.refresh()
    assert "Quoll" not in desk.html
    return desk


def projected(laptop):
    desk = wall(laptop)
    projector = desk.view.projector
    return QR_CODE if "welcome" in desk.html else (projector.shown, projector.number)


def answers_on_wall(laptop):
    return [b.text for b in BeautifulSoup(wall(laptop).html, "html.parser").select(".given b")]


def test_a_draft_leaves_the_running_question_on_the_wall(running):
    tap(running, "reveal", "tab-results", "practice-.*", "activity-build", "new")
    assert "goes on until you start this task" in running.text
    running.restart()
    assert projected(running) == (TASK, 2)
    assert wall(running).view.projector.exercise.done


def test_a_draft_is_shown_when_asked_for_and_stays_as_it_was(running):
    draft(running, OTHER, "to-projector", "tab-task", "new")
    assert (projected(running), running.room.task) == ((OTHER, 0), TASK)
    tap(running, "tab-projector", "own-task")
    assert projected(running) == (TASK, 0)


@pytest.mark.parametrize("task", [TASK, OTHER])
def test_a_new_go_begins_at_its_warm_up(running, task):
    draft(running, task)
    assert ("This task is running" in running.text) == (task == TASK)
    tap(running, "start-task")
    assert projected(running) == (task, 0)


@pytest.mark.parametrize("is_other_shown", [False, True])
@pytest.mark.parametrize("by_hand", [False, True])
def test_the_next_lesson_begins_with_the_qr_code(running, by_hand, is_other_shown):
    if is_other_shown:
        draft(running, OTHER, "to-projector")
    if by_hand:
        tap(running, "tab-live", "end-lesson", "really-end")
    else:
        running.school.enter(ClassRow())
    assert projected(running) == QR_CODE
    draft(running, TASK, "start-task")
    running.restart()
    assert projected(running) == QR_CODE


def test_what_is_projected_before_anyone_joins_stays_for_that_lesson(laptop):
    draft(laptop, OTHER, "to-projector")
    laptop.join("Zebu")
    assert projected(laptop) == (OTHER, 0)


def test_what_was_projected_in_an_empty_room_is_gone_the_next_day(laptop, monkeypatch):
    class Tomorrow(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(days=1)

    draft(laptop, OTHER, "to-projector")
    monkeypatch.setattr(board, "date", Tomorrow)
    assert projected(laptop) == QR_CODE
    assert laptop.keys("pause")  # The board opens on Live.


def test_a_draft_has_codes_for_homework_without_being_started(laptop):
    draft(laptop, OTHER)
    assert f"Support {OTHER.on_track('support').code} Core {OTHER.code}" in laptop.text
    assert laptop.room.task is None


def test_answers_are_shown_for_one_question_and_only_on_request(running):
    assert answers_on_wall(running) == []
    tap(running, "class-answers")
    assert answers_on_wall(running) == ["2"]
    tap(running, "previous")
    assert answers_on_wall(running) == []


def test_a_closed_class_invites_nobody_to_scan(laptop):
    assert "Scan" in wall(laptop).html
    tap(laptop, "tab-live", "close")
    assert "Scan" not in wall(laptop).html


def test_the_boards_saved_place_holds_no_name(running):
    tap(running, "class-answers", "tab-results")
    assert "Zebu" not in json.dumps(running.school.database.board())
