import json
from dataclasses import replace

import pytest

from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.class_task.task import ACTIVITIES, ClassTask, sums_with_totals
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.blocks.card_sum import TappedSum
from dos_edu.learner.answers import Answer
from dos_edu.ui.desk import Desk, Host
from tests.activities.sums.test_practice import answer
from tests.devices import Page

TASK = ClassTask("fill", "to-10", "numbers-only", 2026)


def started(task=TASK):
    page = Page(ClassTaskView)
    page.tap("link-task", task.code)
    page.tap("who", {"nickname": "Ann"})
    return page


def finish(desk, *, stumble=False):
    run = desk.view.run
    while not run.shows_result:
        if run.task.is_lesson:
            desk.press("answer", {"answer": str(run.current.question.answer)})
        elif isinstance(run.current, TappedSum):
            desk.act(run.current.reveal)
        else:
            desk.act(lambda: answer(run.current, stumble))
        desk.press("next")


@pytest.mark.parametrize("track", TRACKS)
@pytest.mark.parametrize("activity", ACTIVITIES)
def test_every_task_ends_in_a_challenge_that_is_kept_and_never_marked(activity, track):
    page = started(TASK.as_activity(activity).on_track(track))
    finish(page.desk)
    page.tap("challenge")
    before, challenge = page.stored["Ann"], page.view.challenge
    for number in (1, challenge.totals[0] - 1, 1):
        page.tap(f"supply-{number - 1}")
    page.tap("hand-0")
    assert (len(challenge.matches), challenge.best) == (1, 2)
    shown = page.html
    page.reload()
    assert page.html == shown
    page.tap("back")
    page.tap("challenge")
    assert page.html == shown
    assert page.stored["Ann"] == before


def test_a_full_challenge_hand_takes_no_more():
    page = started()
    finish(page.desk)
    page.tap("challenge")
    for _ in range(7):
        page.tap("supply-0")
    assert len(page.view.challenge.hand) == 5


@pytest.mark.parametrize(
    ("total", "numbers", "words"),
    [
        (7, (3, 4, 3, 4, 3), "Nobody can"),
        (7, (3, 4, 3, 4, 1), "Your best yet"),
        (8, (3, 5, 3, 5, 3), "Your best yet"),
        (8, (4, 4, 4, 4, 4), "Nobody can"),
        (8, (1, 1, 1, 1, 1), "another way"),
    ],
)
def test_the_challenge_says_when_a_hand_cannot_be_beaten(total, numbers, words):
    page = started(replace(TASK, focus=sums_with_totals(total)))
    finish(page.desk)
    page.tap("challenge")
    for number in numbers:
        page.tap(f"supply-{number - 1}")
    assert words in page.html


def test_the_result_card_does_not_show_the_track():
    pages = [started(TASK.on_track(track)) for track in TRACKS]
    for page in pages:
        finish(page.desk)
    assert len({page.html.split("<details>")[0] for page in pages}) == 1


def test_the_score_is_folded_away_on_the_result_card():
    page = started()
    finish(page.desk, stumble=True)
    card, folded = page.html.split("<details>")
    assert "Finished!" in card
    assert "of 10" not in card
    assert "0 of 10" in folded


def test_a_place_from_before_the_challenge_opens():
    page = started()
    steps = [[["hint"]]]
    place = {"code": TASK.code, "run": {"steps": steps, "result": False}, "unfinished": {}}
    [key] = [key for key in page.storage if page.stored["Ann"].id in key and "place" in key]
    page.storage[key] = json.dumps(place)
    page.reload()
    assert page.view.run.steps == steps


def test_a_link_with_a_wrong_code_says_so_and_leaves_the_work():
    page = started()
    page.tap("link-task", "<b>2345-6789")
    assert 'role="alert"' in page.html
    assert page.view.run.task == TASK


def test_in_a_live_class_the_host_hands_the_tablet_on():
    calls = []
    desk = Desk(ClassTaskView, host=Host(hand_on=lambda: calls.append("next")))
    by_hand = {"begin", "who", "keep", "again", "link-task"}
    assert not by_hand & desk.controls.now.keys()
    desk.act(lambda: desk.view.offer(TASK))
    assert not by_hand & desk.controls.now.keys()
    finish(desk)
    assert not by_hand & desk.controls.now.keys()
    desk.press("next-child")
    assert (calls, desk.view.run.shows_result) == (["next"], True)


def test_doing_a_task_again_is_a_new_go_and_every_answer_is_kept_in_its_own_words():
    page = started()
    asked = page.view.run.current
    finish(page.desk, stumble=True)
    page.desk.act(lambda: page.view.begin(TASK, page.view.run.go + 1))
    finish(page.desk)
    first, second = page.profiles.progress.goes.values()
    assert (first.marks, second.marks) == ("0" * 10, "1" * 10)
    assert page.profiles.progress.class_tasks[TASK.code] == first.marks
    *_miss, right = (each for each in first.answers if each.number == 1)
    question = f"{asked.known} + ? = {asked.target.number}"
    assert (right.question, right.given, right.verdict) == (question, str(asked.missing), "later")


@pytest.mark.parametrize("task", [TASK, replace(TASK, activity="counting")])
def test_without_saved_steps_a_go_goes_on_from_the_answers(task):
    page = started(task)
    go, size = page.view.run.go, page.view.run.size
    for number, verdict in ((1, "first"), (2, "wrong"), (3, "later"), (size, "first")):
        placed = {"class_task": task.code, "go": go, "number": number, "size": size}
        page.profiles.record(Answer(verdict=verdict, **placed))
    for _ in range(2):
        page.catch_up()
        page.reload()
        assert (page.view.question_number(), len(page.profiles.progress.answers)) == (2, 4)
    finish(page.desk)
    page.catch_up()
    page.reload()
    assert page.view.run.shows_result
    marks = page.profiles.progress.goes[task.code, go].marks
    assert marks == page.view.run.marks == "100".ljust(size, "1")
