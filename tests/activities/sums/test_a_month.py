"""A child comes back day after day, and taps the big button."""

from datetime import UTC, datetime
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.sums.chart import AFTER_THE_CHART
from dos_edu.activities.sums.families import FactFamilies
from dos_edu.activities.sums.practice import RETURNS, Practice
from dos_edu.activities.sums.returns import returning
from dos_edu.activities.sums.scoring import Scoring
from dos_edu.learner.answers import Answer
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.progress import read_progress
from dos_edu.learner.standing import FACTS, Fact, FactRecord
from dos_edu.school.results.hand_ins import HandIns
from dos_edu.school.results.report import Findings
from tests.activities.sums.children import Child, Clock
from tests.devices import Page
from tests.pupils import undated
from tests.school.live.in_process import Laptop

HARD = Fact(3, 4)
BIG_BUTTON = ".primary:is([data-key=start], [data-key=again])"
TROPHY = "All 25 sums are yours!"


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch, datetime(2026, 3, 2, 15))


def play_round(desk, child):
    """Returns the sums that came back, if the round was of those."""
    desk.press("start" if desk.view.shows_map else "again")
    played = desk.view.round
    planned = list(played.facts)
    desk.act(lambda: child.work_through(played.current))
    while not played.done:
        desk.press("next")
        desk.act(lambda: child.work_through(played.current))
    return planned if played.step == RETURNS else []


def visit(page, child=None, rounds=1):
    page.reload()
    page.tap("map")
    back = []
    for _ in range(rounds):
        if BeautifulSoup(page.html, "html.parser").select(BIG_BUTTON):
            back += play_round(page.desk, child or Child(None))
    page.tap("map")
    return back


def on_chart(html, state):
    chips = BeautifulSoup(html, "html.parser").select(f".families .fact.{state}")
    return {Fact(*map(int, chip.text.split(" + "))) for chip in chips}


def owner_of(facts):
    page = Page(Practice)
    for fact in [*facts, *facts]:
        page.profiles.record(Answer(right=str(fact)))
    page.catch_up()
    return page


def assert_the_report_agrees(page):
    hand_ins = HandIns()
    hand_ins.add_pupil(read_progress(page.profiles.progress.to_json()))
    (pupil,) = Findings(hand_ins).pupils
    for state in "owned", "learning", "missed", "new":
        assert set(pupil.facts_in(state)) == on_chart(page.html, state)
    days = pupil.progress.days
    assert days[page.profiles.today()].known == len(on_chart(page.html, "owned"))


def test_a_month_of_visits(clock):
    page, full, came_back = Page(lambda desk: Practice(desk, seed=1)), [], {}
    for day in range(31):
        if day % 7 < 5:  # Not at the weekend.
            has_forgotten = day in range(16, 22)
            came_back[day] = visit(page, Child(HARD if has_forgotten else None), rounds=4)
            if page.profiles.today() in page.profiles.progress.days:
                assert_the_report_agrees(page)
            assert on_chart(page.html, "owned") >= set(came_back[day]) - {HARD}
            assert (TROPHY in page.html) == (on_chart(page.html, "owned") == set(FACTS))
            full += [day] * (TROPHY in page.html)
            assert ("What next?" in page.html) == bool(full)
        clock.wait(days=1, minutes=-7)
    assert max(map(len, came_back.values())) == 6
    assert sum(map(bool, came_back.values())) > 15
    assert {fact for facts in came_back.values() for fact in facts} == set(FACTS)
    assert full[0] < 10
    assert [day for day in came_back if day > full[0] and day not in full] == [17, 18, 21]
    for name in AFTER_THE_CHART:
        assert name in LESSONS
        assert f'href="../en/{name}.ipynb"' in page.html


def test_each_rest_is_twice_the_last_up_to_a_month(clock):
    page, days = owner_of([HARD]), [0]
    for day in range(1, 100):
        clock.wait(days=1, minutes=-5)
        if returning(page.profiles):
            assert visit(page) == [HARD]
            days.append(day)
    assert [later - earlier for earlier, later in pairwise(days)] == [2, 4, 8, 16, 32, 32]


def test_a_miss_shows_and_the_sum_comes_back_until_it_is_owned_again(clock):
    page = owner_of(FACTS[:3])
    page.profiles.update(lambda progress: progress.reach_level("ways"))
    page.catch_up()
    clock.wait(days=2)
    assert set(visit(page, Child(FACTS[0]))) == set(FACTS[:3])
    assert on_chart(page.html, "missed") == {FACTS[0]}
    assert page.profiles.progress.level == "ways"
    for state in "learning", "owned":
        clock.wait(days=1)
        assert visit(page) == [FACTS[0]]
        assert FACTS[0] in on_chart(page.html, state)
    clock.wait(days=1)
    assert returning(page.profiles) == []


def test_only_new_cards_let_a_sum_rest_longer(clock):
    for again, due in (False, []), (True, [HARD]):
        profiles = owner_of([HARD]).profiles
        clock.wait(days=2)
        profiles.record(Answer(right=str(HARD), again=again))
        assert returning(profiles) == due


@pytest.mark.parametrize("away", ["a holiday", "undated work", "a clock that was ahead"])
def test_nothing_is_taken_away_and_six_come_back_a_day(clock, away):
    if away == "undated work":
        page = Page(Practice)
        old = undated(facts=dict.fromkeys(map(str, FACTS), FactRecord(2, 2, "11")))
        page.profiles.load(old.to_json().encode())
        page.catch_up()
    else:
        page = owner_of(FACTS)
        clock.wait(days=70 if away == "a holiday" else -700)
    page.reload()
    assert on_chart(page.html, "owned") == set(FACTS)
    assert len(on_chart(page.html, "is-back")) == 6
    asked = []
    for _day in range(5):
        asked.append(visit(page))
        page.reload()
        assert on_chart(page.html, "is-back") == set()
        clock.wait(days=1)
    assert list(map(len, asked[:4])) == [6] * 4
    assert {fact for facts in asked for fact in facts} == set(FACTS)


@pytest.mark.parametrize("days_ahead", [3, 700, 20_000])
def test_the_last_answer_stands_whatever_the_clock_said_before(clock, days_ahead):
    profiles = Profiles()
    clock.wait(days=days_ahead)
    for _ in range(2):
        profiles.record(Answer(right=str(HARD)))
    clock.wait(days=-days_ahead)
    results = "11"
    for result in "0110100":
        profiles.record(Answer(**{"right" if result == "1" else "missed": str(HARD)}))
        results += result
        for progress in profiles.progress, read_progress(profiles.progress.to_json()):
            assert progress.fact(HARD).recent == results[-5:]
        clock.wait(hours=15)


def test_sums_come_back_by_the_childs_own_calendar(monkeypatch):
    clock = Clock(monkeypatch, datetime(2026, 3, 2, 10, tzinfo=UTC))
    page = owner_of([HARD])
    clock.wait(hours=30)  # In Tokyo it is now Wednesday.
    for zone, due in (540, [HARD]), (0, []):
        page.profiles.store.receive(page.storage, zone=zone)
        assert returning(page.profiles) == due


def test_the_round_that_fills_the_chart_ends_with_the_cup(clock):
    page = owner_of(FACTS[1:])
    page.profiles.record(Answer(right=str(FACTS[0])))
    page.desk.act(lambda: page.view.start("bonds-5"))
    while FACTS[0] not in page.view.round.facts:
        page.desk.act(lambda: page.view.start("bonds-5"))
    page.tap("map")
    assert TROPHY not in page.html
    play_round(page.desk, Child(None))
    assert TROPHY in page.html
    page.tap("chart")
    assert "What next?" in page.html


def test_the_big_button_of_a_full_chart_leads_to_what_is_not_done_yet(clock):
    page = owner_of(FACTS)
    for lesson in FactFamilies, Scoring:
        for step in lesson.steps:
            assert f'data-key="to-{lesson.lesson}"' in page.html
            page.profiles.record(Answer(stage=step.id, stars=2))
            page.catch_up()
    assert 'data-key="to-daily_puzzle"' in page.html


def test_sums_come_back_also_after_the_stars_of_an_earlier_day(clock):
    page = owner_of([HARD])
    play_round(page.desk, Child(None))
    page.catch_up()
    clock.wait(days=2)
    page.reload()
    assert HARD in play_round(page.desk, Child(None))
    assert play_round(page.desk, Child(None)) == []


def test_a_round_of_sums_that_came_back_survives_a_reload_and_the_night(clock):
    page = owner_of(FACTS)
    clock.wait(days=2)
    page.reload()
    page.tap("start")
    page.tap("hint")
    html, answers = page.html, page.profiles.progress.answers
    clock.wait(days=1)
    page.reload()
    assert (page.html, page.profiles.progress.answers) == (html, answers)


def test_in_class_the_board_shows_a_sum_that_came_back_and_was_missed(clock, tmp_path):
    laptop = Laptop(tmp_path)
    laptop.paste("Ann")
    ann = laptop.join("Ann")
    for fact in [*FACTS[:2]] * 2:
        ann.pupil.profiles.record(Answer(right=str(fact), verdict="first"))
    clock.wait(days=2)
    ann.open("03_sum_practice")
    ann.tap("start")
    missed = ann.view.current_exercise().fact
    ann.answer("x")
    ann.tap("map")
    laptop.tap("tab-results")
    cells = BeautifulSoup(laptop.board.html, "html.parser").select
    chart = ann.screen()["html"]
    laptop.stop()
    assert on_chart(chart, "missed") == {missed}
    for state in "owned", "missed", "new":
        assert len(cells(f"td.is-{state}")) == len(on_chart(chart, state))
