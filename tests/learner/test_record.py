"""The record of answers: merging, moving, periods, and how it lies in a store."""

from copy import copy
from datetime import date, timedelta
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_edu.learner import answers, profiles
from dos_edu.learner.answers import MAX_GIVEN, Answer
from dos_edu.learner.archive import PAGE
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.progress import MAX_BYTES, Progress, read_progress
from dos_edu.learner.standing import FactRecord
from tests.devices import Tab
from tests.pupils import busy_pupil, undated

BROWSER_ROOM = 2_500_000  # Characters. Safari counts two bytes for each, of 5 MB.
WORK = busy_pupil(days=3, per_day=8).answers
some_work = st.lists(st.sampled_from(WORK), unique=True)


def results(progress):
    tables = ("facts", "slips", "tasks", "stages", "class_tasks", "days")
    marks = {key: go.marks for key, go in progress.goes.items()}
    return [dict(getattr(progress, table)) for table in tables], marks


def with_work(work, **fields):
    return Progress(log=tuple(work), **fields)


@given(some_work)
def test_answers_count_the_same_in_whichever_order_they_arrive(work):
    progress = Progress()
    for answer in [*work, *work[:2]]:
        progress.add(answer)
    assert results(progress) == results(with_work(sorted(work)))


@given(st.lists(some_work, min_size=3, max_size=3))
def test_merging_in_any_order_counts_each_answer_once(copies):
    whole = with_work({answer for work in copies for answer in work})
    for order in permutations(copies):
        merged = Progress()
        for work in (*order, order[0]):
            merged.merge(read_progress(with_work(work).to_json()))
        assert (merged.answers, results(merged)) == (whole.answers, results(whole))


def test_undated_work_adds_up_for_two_records_but_not_for_two_copies_of_one():
    home, school = (undated(id, facts={"3+4": FactRecord(2, 1, "01")}) for id in ("a" * 16, None))
    later = undated(home.id, facts={"3+4": FactRecord(3, 2, "011")})
    for order in permutations((home, school, later)):
        merged = Progress()
        for each in (*order, *order):
            merged.merge(each)
        assert merged.facts["3+4"][:2] == (5, 3)


@given(some_work)
def test_moved_work_counts_for_one_child_and_an_old_file_does_not_bring_it_back(moved):
    ann, ben = with_work(WORK), Progress()
    old_ann = copy(ann)
    ann.give_up(moved)
    ben.take(moved)
    ann.merge(old_ann)
    assert results(ann) == results(with_work(set(WORK) - set(moved)))
    assert results(ben) == results(with_work(moved))

    old_ann, old_ben = (read_progress(each.to_json()) for each in (ann, ben))
    ann.take(ben.answers)
    ben.give_up(ben.answers)
    ann.merge(old_ann)
    ben.merge(old_ben)
    assert (results(ann), ben.answers) == (results(with_work(WORK)), ())


def test_what_a_child_gave_up_leaves_none_of_its_words_in_their_file():
    ann = with_work(WORK)
    ann.give_up(WORK)
    assert "?" not in ann.to_json()


def test_a_period_has_its_own_days_and_undated_work_is_before_them_all():
    pupil = undated(slips={"too-low": 1})
    pupil.log, yesterday = WORK, date.today() - timedelta(1)
    assert pupil.between(yesterday, yesterday).answers == WORK[16:]
    assert "too-low" not in pupil.between(yesterday, None).slips
    earlier = pupil.between(None, yesterday - timedelta(1))
    assert (earlier.answers, earlier.slips["too-low"]) == (WORK[:16], 1)


def test_a_year_fits_a_file_and_a_browser_and_a_tap_writes_one_page():
    year, tab = busy_pupil(days=365, per_day=60), Tab({})
    file = year.to_json().encode()
    tab.load(file)
    tab.save()
    assert len(file) < MAX_BYTES
    assert sum(map(len, tab.storage.values())) < BROWSER_ROOM / 5
    tab.record(Answer(right="3+4"))
    assert len(tab.news()["store"]["changes"]) == 2
    assert Tab(tab.storage).progress.answers == year.answers


@pytest.mark.parametrize("count", [PAGE - 1, PAGE, 2 * PAGE - 1])
def test_two_tabs_lose_nothing_where_a_page_ends(count):
    first = Tab({})
    first.load(busy_pupil(days=1, per_day=count).to_json().encode())
    first.save()
    tabs = first, Tab(first.storage)
    for tab in tabs * 2:
        tab.record(Answer(slip="too-low"))
    for tab in tabs * 2:
        tab.save()
    for tab in (*tabs, Tab(first.storage)):
        assert (len(tab.progress.answers), tab.progress.slips["too-low"]) == (count + 4, 4)


def test_a_damaged_page_is_reported_and_left_as_it_is():
    tab = Tab({})
    tab.load(busy_pupil(days=5).to_json().encode())
    tab.save()
    page = f"answers:{tab.learner}:1"
    tab.storage[page] = tab.storage[page][:-40]
    before, again = dict(tab.storage), Tab(tab.storage)
    again.record(Answer(slip="too-low"))
    again.save()
    assert "damaged" in again.problems()[f"learner:{tab.learner}"]
    assert {key for key in before if before[key] != again.storage[key]} == {"current"}


def test_erasing_leaves_no_page():
    tab = Tab({})
    tab.load(busy_pupil(days=5).to_json().encode())
    tab.erase()
    tab.save()
    assert set(tab.storage) <= {"current"}


@pytest.mark.parametrize("given", ["a\nb", "\ud83d", "9" * 10_000, "\u2028<b>\x00"])
def test_whatever_was_typed_can_be_saved_and_read_again(given):
    learner = Profiles()
    learner.record(Answer(question=given, given=given))
    [answer] = read_progress(learner.progress.to_json().encode()).answers
    assert answer == learner.progress.answers[0]
    assert 0 < len(answer.given) <= MAX_GIVEN


def test_a_clock_that_is_set_back_keeps_the_order(monkeypatch):
    learner = Profiles()
    learner.record(Answer(missed="3+4"))
    monkeypatch.setattr(profiles, "milliseconds", lambda: answers.milliseconds() - 3_600_000)
    learner.record(Answer(right="3+4"))
    assert learner.progress.facts["3+4"].recent == "01"


def test_a_record_that_is_too_long_for_one_file_is_saved_as_several(monkeypatch):
    pupil = busy_pupil("さくら", days=5)
    assert list(pupil.files()) == [pupil.file_name]
    monkeypatch.setattr("dos_edu.learner.progress.MAX_BYTES", 9_000)
    files, tab = pupil.files(), Tab({})
    assert len(files) > 2
    for text in reversed(files.values()):
        tab.load(text.encode())
    assert tab.progress.answers == pupil.answers
    assert tab.progress.facts == pupil.facts


@given(some_work.filter(bool))
def test_new_titles_stand_as_if_all_were_counted_again_and_outlast_an_older_copy(some):
    progress, older = with_work(WORK), with_work(WORK)
    progress.retitle([answer._replace(lesson="Again") for answer in some])
    assert progress.goes == with_work(progress.log).goes
    progress.merge(older)
    assert {a.id for a in progress.answers if a.lesson == "Again"} == {a.id for a in some}
