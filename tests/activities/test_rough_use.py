"""Double taps, reloads, second tabs and second children: the record is what was answered."""

import re
from base64 import b64encode
from collections import defaultdict
from functools import partial
from random import Random

import pytest

from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.rules.page import RulesCourse
from dos_edu.activities.sums.double_matches import DoubleMatches
from dos_edu.activities.sums.practice import Practice
from dos_edu.blocks.choice import Choice
from dos_edu.blocks.drill import Drill
from dos_edu.blocks.question import Question, QuestionView
from dos_edu.game.matching import fit
from dos_edu.learner.standing import SOLVED, STARTED
from dos_edu.school.board.page import Teacher
from dos_edu.ui.taps import Once
from tests.devices import Page
from tests.pupils import undated

SEEDED = {
    "rules": RulesCourse,
    "double matches": partial(DoubleMatches, seed=1),
    "practice": partial(Practice, seed=1),
}


def any_tap(page, rng):
    keys = re.findall(r'data-(do|submit)="((?!learner)[^"]+)"', page.html)
    cards = [key for key in keys if key[1].startswith(("hand-", "center-", "next"))]
    kind, key = rng.choice(cards if cards and rng.random() < 0.8 else keys)
    typed = rng.choice(["", "7", "R3 B4", "R7"])
    return key, *[defaultdict(lambda: typed)] * (kind == "submit")


def work(page, name):
    progress = page.stored[name]
    return progress.level, [answer._replace(time=0, key="") for answer in progress.answers]


@pytest.mark.parametrize("lesson", SEEDED)
def test_a_rough_shared_tablet_records_what_a_calm_one_for_each_child_does(lesson, caplog):
    rng, shared = Random(lesson), Page(SEEDED[lesson])
    calm = {name: Page(SEEDED[lesson]) for name in ("Ann", "Ben")}
    for name, page in calm.items():
        page.become(name)
        shared.become(name)
    for _ in range(600):
        own = calm[name]
        if own.html == shared.html and not re.search("selected|alert|typing|wrong", own.html):
            if rng.random() < 0.1:
                shared.reload()
            elif rng.random() < 0.1:
                shared.become(name := "Ben" if name == "Ann" else "Ann")
                continue
            assert shared.view.save() == own.view.save()
        tap = any_tap(own, rng)
        own.tap(*tap)
        is_once = isinstance(shared.desk.controls.now[tap[0]].action, Once)
        shared.tap(*tap, times=rng.choice([1, 2, 3]) if is_once else 1)
        assert shared.view.save() == own.view.save()
    for name, page in calm.items():
        assert work(shared, name) == work(page, name)
        assert page.stored[name].slips
    assert caplog.text == ""


def begin(page, code, name):
    page.tap("begin", {"code": code})
    page.tap("who", {"nickname": name})


def card(page, *, right):
    asked = page.view.run.current
    fits = [bool(fit(asked.target, asked.given, one)) for one in asked.hand]
    return f"hand-{fits.index(right)}"


@pytest.mark.parametrize("seed", range(5))
def test_a_task_is_marked_as_it_was_answered(seed):
    rng, page, code = Random(seed), Page(ClassTaskView), "YYJR-Q2TM"
    truth = {"Ann": "", "Ben": ""}
    begin(page, code, "Ben")
    page.tap("next-child")
    page.tap("who", {"nickname": "Ann"})
    while min(len(marks.strip("x")) for marks in truth.values()) < 10:
        name, deed = page.profiles.progress.name, rng.choice("rrrwwLLNT")
        if deed == "L":
            page.reload()
        elif deed == "T":
            page = Page(ClassTaskView, page.storage)
        elif deed == "N":
            page.tap("next-child", times=2)
            page.tap(f"learner-is-{page.stored[rng.choice(list(truth))].id}", times=2)
        elif page.view.run.current.done:
            page.tap("next", times=2)
        else:
            page.tap(card(page, right=deed == "r"), times=2)
            marks = truth[name]
            if len(marks.strip("x")) < 10:  # Only the first go counts.
                mark = "x" if deed == "w" else "0" if marks.endswith("x") else "1"
                truth[name] = marks.removesuffix("x") + mark
        stored = {name: p.class_tasks.get(code, "").strip("-") for name, p in page.stored.items()}
        assert stored == truth


def test_every_task_asks_who_is_there():
    page = Page(ClassTaskView)
    begin(page, "YYJR-Q2TM", "Ann")
    page.tap("hint")
    page.tap("next-child")
    page.tap("again")
    page.tap("begin", {"code": "XNGE-62HQ"})
    assert "Who are you? Tap" in page.html
    page.tap("who", {"nickname": "Ben"})
    page.tap("hint")
    assert {name: [*p.class_tasks] for name, p in page.stored.items()} == {
        "Ann": ["YYJR-Q2TM"],
        "Ben": ["XNGE-62HQ"],
    }


def test_quick_taps_on_different_cards_all_count_but_not_on_a_hand_that_is_gone():
    page = Page(SEEDED["double matches"])
    page.tap("mode-find")
    seen, pair = page.desk.screen["version"], page.view.find.matches[0].hand_indices
    for number, key in enumerate([*(f"hand-{i}" for i in pair), "mode-fill", "hand-0", "hand-1"]):
        page.desk.receive({"id": -number - 1, "key": key, "arguments": [], "seen": seen})
    assert (len(page.view.find.found), page.view.quiz.steps) == (1, [[]])


def test_two_tabs_show_the_same_work_and_come_to_rest():
    first = Page(SEEDED["double matches"])
    first.become("Ann")
    second = Page(SEEDED["double matches"], first.storage)
    for key in ("mode-find", "level-to-10", "hint", "level-to-10"):
        first.tap(key)
    stored = dict(first.storage)
    for page in (second, first, second):
        page.catch_up()
    assert (second.html, second.view.find.hints, first.storage) == (first.html, 1, stored)


def test_help_taken_before_a_reload_still_counts_and_the_answer_comes_back():
    page = Page(lambda desk: QuestionView(desk, Question("How many?", 21, hints=["Hm."]), "mine"))
    page.tap("help")
    assert page.stored[""].tasks == {"mine": STARTED}
    page.reload()
    page.tap("answer", {"answer": "7*3"})
    page.reload()
    assert page.stored[""].tasks == {"mine": SOLVED}
    assert all(text in page.html for text in ("Hm.", 'value="7*3"', "That is right!"))
    changed = Page(lambda desk: QuestionView(desk, Question("How few?", 2), "mine"), page.storage)
    assert "7*3" not in changed.html


def numbered(rng):
    number = rng.randrange(10**6)
    return Question(f"Type {number}.", number)


@pytest.mark.parametrize(
    ("make_view", "keys"),
    [
        (Choice("Which?", ["a", "b"], id="guess").make_view, ["guess-1"]),
        (Drill(numbered, id="drill").make_view, ["another", "solution"]),
        (Teacher, ["activity-fill", "new", "level-to-5"]),
        (Practice, ["start", "hint", "pictures"]),
        (DoubleMatches, ["level-wilds", "deal"]),
    ],
)
def test_a_reload_goes_on_where_it_was(make_view, keys):
    page = Page(make_view)
    for key in keys:
        before = page.html
        page.tap(key)
        assert page.html != before
    before = page.html
    page.reload()
    assert page.html == before


@pytest.mark.parametrize("place", ["", "{", "[]", '{"visit": ["gone", []], "uno": 0, "shaky": []}'])
def test_a_damaged_place_starts_afresh(place, logged):
    page = Page(RulesCourse, {"place:guest:rules": place})
    assert page.view.save() == Page(RulesCourse).view.save()
    assert "cannot be opened" in page.html
    assert "cannot be restored" in logged()


def test_erasing_a_learner_leaves_nothing_of_them():
    page = Page(DoubleMatches)
    page.tap("deal")
    page.become("Ann")
    for key in ("learner", "erase", "really-erase"):
        page.tap(key)
    assert list(page.storage) == ["current"]


def test_a_loaded_file_is_confirmed_and_can_be_joined_with_its_namesake():
    page = Page(DoubleMatches)
    page.become("Ben")
    page.tap("learner")
    file = undated(name="Ben", stages={"deck": 3}).to_json().encode()
    page.tap("load", [{"name": "ben.json", "base64": b64encode(file).decode()}])
    assert "The file of Ben is loaded." in page.html
    page.tap("join")
    assert (len(page.profiles.learners()), page.stored["Ben"].stages) == (1, {"deck": 3})
