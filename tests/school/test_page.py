"""Setting a task, projecting it, and acting on the report."""

import json
import re
from dataclasses import replace

import pytest
import segno
from bs4 import BeautifulSoup

from dos_edu.activities.class_task.page import TaskRun
from dos_edu.activities.class_task.task import (
    ACTIVITIES,
    SUM_ACTIVITIES,
    TASK_LEVELS,
    ClassTask,
    read_task_code,
    sums_with_totals,
)
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.activities.rules.stages import STAGES
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.slips import KINDS
from dos_edu.learner.standing import Fact, FactRecord
from dos_edu.school.board.page import Teacher
from dos_edu.school.board.qr import qr_code
from dos_edu.school.paper.sheets import sheet_from_code
from dos_edu.school.results.topics import of_question, of_stage
from tests.devices import Page
from tests.pupils import undated

FILL = ClassTask("fill", "to-10", "numbers-only", 77)
LESSON = "voila/render/en/class_task.ipynb"


@pytest.fixture
def page(caplog):
    yield Page(Teacher)
    assert not caplog.get_records("call")  # The desk logs a bug, and goes on.


def shown(page, selector):
    return BeautifulSoup(page.html, "html.parser").select(selector)


def code_on(page):
    return shown(page, ".task-code")[0].text


def cards_in(element):
    return [card["aria-label"] for card in element.select("svg[aria-label]")]


def table_of(exercise):
    if hasattr(exercise, "question"):
        return exercise.prompt, exercise.question.cards
    return (
        exercise.prompt,
        getattr(exercise, "deal", None),
        getattr(exercise, "hand", None),
        getattr(exercise, "cards", None),
    )


def hand_in(page, *pupils):
    for number, pupil in enumerate(pupils):
        page.view.results.hand_ins.add(f"{number}.json", pupil.to_json().encode())
    page.tap("tab-results")


def test_the_code_holds_the_focus_and_the_track(page):
    for key in ("activity-build", "total-7", "focus-3+4", "focus-4+5", "track-stretch"):
        page.tap(key)
    task = read_task_code(code_on(page))
    assert (task.activity, task.track) == ("build", "stretch")
    assert task.focus == {Fact(1, 6), Fact(2, 5), Fact(4, 5)}
    assert page.view.task.task == task.on_track("core")
    page.tap("no-focus")
    assert read_task_code(code_on(page)) == replace(task, focus=frozenset())


@pytest.mark.parametrize(
    "task",
    [
        FILL,
        replace(FILL, level="wilds", deck="classic", focus=sums_with_totals(9), track="support"),
        replace(FILL, activity="chance", track="stretch"),
    ],
)
def test_a_code_reopens_its_task_and_a_mistyped_one_changes_nothing(page, task):
    page.tap("reopen", {"code": task.code.lower()})
    page.reload()
    assert code_on(page) == task.code
    page.tap("reopen", {"code": task.code[:-1]})
    assert shown(page, "[role=alert]")
    assert code_on(page) == task.code


def test_a_place_of_the_first_release_opens_at_its_hand():
    page = Page(Teacher)
    page.tap("new")
    [key] = (key for key in page.storage if key.endswith("teacher"))
    task = replace(FILL, activity="find")
    old = Page(Teacher, {key: json.dumps({"tab": "projector", "task": task.code, "hand": 2})})
    assert old.view.projector.exercise.deal == task.deal(2)


@pytest.mark.parametrize(
    ("address", "server", "link", "is_local"),
    [
        ("https://a.example/x/class_task.html", "/", "https://a.example/x/class_task.html", False),
        (f"http://me:pw@[::1]:88/{LESSON}?token=secret", "/", f"http://[::1]:88/{LESSON}", True),
        (f"http://localhost/{LESSON}", "/", f"http://localhost/{LESSON}", True),
        (
            f"https://a.example/j/user/ms-lee/{LESSON}",
            "/j/user/ms-lee/",
            f"https://a.example/j/hub/user-redirect/{LESSON}",
            False,
        ),
        ("http://localhost/class_task.ipynb", "/", None, False),
        ("file:///class_task.html", "/", None, False),
        ("http://[/class_task.html", "/", None, False),
    ],
)
def test_the_link_leads_pupils_to_the_task_and_holds_no_secret(
    page, address, server, link, is_local
):
    page.tap("address", address, server)
    page.tap("track-support")
    expected = [f"{link}#task={code_on(page)}"] if link else []
    assert [a["href"] for a in shown(page, ".task-link")] == expected
    assert len(shown(page, ".qr")) == len(expected)
    assert all(re.search(r'd="[^"]+"', qr_code(text, ""))[0] in page.html for text in expected)
    assert bool(shown(page, ".only-here")) == is_local


def test_a_qr_code_is_drawn_upright_with_a_quiet_zone():
    drawn, rows = qr_code("https://a.example/", "Join"), segno.make_qr("https://a.example/", "m")
    dark = {(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", drawn)}
    grid = list(rows.matrix_iter(border=4))
    assert dark == {(x, y) for y, row in enumerate(grid) for x, on in enumerate(row) if on}
    assert f'viewBox="0 0 {len(grid)} {len(grid)}"' in drawn


@pytest.mark.parametrize("track", TRACKS)
@pytest.mark.parametrize("activity", ACTIVITIES)
def test_the_projector_goes_through_the_pupils_questions(page, activity, track):
    task = FILL.as_activity(activity).on_track(track)
    run = TaskRun(task, Profiles())
    asked = [table_of(run.exercise(number)) for number in range(run.size)]
    page.tap("reopen", {"code": task.on_track("core").code})
    page.tap("tab-projector")
    page.tap(f"projected-track-{track}")
    assert shown(page, ".projector h2")[0].text == "Warm-up"
    assert table_of(page.view.projector.exercise) not in asked
    for number, question in enumerate(asked, 1):
        page.tap("next")
        assert shown(page, ".projector h2")[0].text == f"Question {number} of {run.size}"
        assert table_of(page.view.projector.exercise) == question
    assert shown(page, "[data-key=next]:not([data-do])")
    page.tap("previous")
    assert table_of(page.view.projector.exercise) == asked[-2]


@pytest.mark.parametrize("level", TASK_LEVELS)
@pytest.mark.parametrize("activity", SUM_ACTIVITIES)
def test_showing_sums_solves_every_question_and_records_nothing(page, activity, level):
    task = ClassTask(activity, level, "classic", 5)
    page.tap("reopen", {"code": task.code})
    page.tap("tab-projector")
    for number in range(1, len(task.questions()) + 1):
        page.tap(f"question-{number}")
        for _sum in range(12):
            if not page.view.projector.exercise.done:
                page.tap("reveal")
        assert page.view.projector.exercise.done
    assert not page.profiles.progress.facts


def test_tapped_cards_outlast_turning_back_and_a_reload(page):
    page.tap("reopen", {"code": FILL.code})
    question = FILL.questions()[0]
    right = [card.number for card in question.hand].index(question.missing)
    for key in ("tab-projector", "next", f"hand-{right}", "next", "reveal", "again"):
        page.tap(key)
    page.reload()
    assert not page.view.projector.exercise.done
    page.tap("previous")
    assert page.view.projector.exercise.done


def test_weak_sums_show_their_cards_and_become_a_task_and_a_worksheet(page):
    missed = {"2+5": FactRecord(1, 0, "0"), "4+5": FactRecord(1, 0, "0")}
    hand_in(page, *(undated(name=name, facts=missed) for name in ("Quoll", "Zebu")))
    numbers = [re.search(r"\d+", card)[0] for card in cards_in(shown(page, ".teach-next li")[0])]
    assert "".join(numbers) == "257459"
    page.tap("practice-0")
    assert read_task_code(code_on(page)).focus == {Fact(2, 5), Fact(4, 5)}
    page.tap("to-paper")
    page.tap("save-sheets")
    [saved] = page.desk.take_downloads()
    codes = set(re.findall(r"SB2-[\d-]+", saved["download"]["text"]))
    assert len(codes) == 30
    assert {sheet_from_code(code).focus for code in codes} == {(Fact(2, 5), Fact(4, 5))}


def test_the_missed_question_is_projected_on_its_track_and_without_names(page):
    task = FILL.on_track("support")
    marks = "110".ljust(len(task.questions()), "1")
    hand_in(page, *(undated(name=n, class_tasks={task.code: marks}) for n in ("Quoll", "Zebu")))
    own = page.view.task.task
    page.tap("project-0")
    assert table_of(page.view.projector.exercise) == table_of(task.questions()[2])
    assert not re.search("Quoll|Zebu", page.html + json.dumps(page.storage))
    page.tap("own-task")
    assert page.view.projector.shown == own
    page.tap("tab-results")
    page.tap("practice-0")
    practice = read_task_code(code_on(page))
    assert (practice.focus, practice.track) == ({task.questions()[2].fact}, "support")


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.ids.split()[0])
def test_every_slip_can_be_projected_and_practiced(page, kind):
    hand_in(page, undated(slips={kind.ids.split()[0]: 1}))
    page.tap("project-slip-0")
    assert shown(page, ".projector h2")[0].text.startswith("Question")
    before = page.html
    page.reload()
    assert page.html == before
    hand_in(page, undated(slips={kind.ids.split()[0]: 1}))
    page.tap("practice-slip-0")
    assert shown(page, ".task-code, .worksheets")


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.id)
def test_every_position_of_the_rules_can_be_projected(page, stage):
    assert any(of_stage(stage).lines)
    page.view.project(stage)
    page.catch_up()
    for number in range(1, len(stage.positions) + 1):
        page.tap(f"question-{number}")
        assert page.view.projector.number == number
        assert shown(page, ".projected .felt")


@pytest.mark.parametrize("level", TASK_LEVELS)
@pytest.mark.parametrize("activity", SUM_ACTIVITIES)
def test_every_question_has_cards_and_a_task_to_practice_it(activity, level):
    for seed, track in enumerate([*TRACKS] * 3):
        task = ClassTask(activity, level, "classic", seed, track=track)
        size = len(task.questions())
        for number in range(1, size + 1):
            topic = of_question(task, number)
            assert all(topic.lines)
            assert topic.practice.questions()
        assert of_question(task, size + 1) is None
