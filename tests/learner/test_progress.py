import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_edu import DosError
from dos_edu.learner.progress import Fact, Progress, read_progress
from tests import devices

VERSION_1 = (Path(__file__).parents[1] / "fixtures/progress-v1.json").read_text("utf-8")
KEY = "learner:5f0c2a9d41e7b386"


def changed(**fields):
    return json.dumps(json.loads(VERSION_1) | fields)


UNREADABLE = {
    "cut short": (VERSION_1[:200], "damaged"),
    "empty": ("", "damaged"),
    "four stars": (changed(stages={"deck": 4}), "damaged"),
    "more right than asked": (
        changed(facts={"1+1": {"asked": 1, "right": 2, "recent": ""}}),
        "damaged",
    ),
    "newer": (changed(version=3), "newer version"),
    "a notebook": ('{"cells": []}', "not a progress file"),
    "nested": ("[" * 100_000, "not a progress file"),
    "huge": (" " * 200_001, "too large"),
}
unreadable = pytest.mark.parametrize(("text", "message"), UNREADABLE.values(), ids=UNREADABLE)


class Tab(devices.Tab):
    def note_slip(self, slip):
        self.update(lambda progress: progress.note_slip(slip))

    def note_sum(self, addends, first_try):
        self.update(lambda progress: progress.note_sum(Fact(*sorted(addends)), first_try))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_opens_whole(encoding):
    progress = read_progress(VERSION_1.replace("\n", "\r\n").encode(encoding))
    assert json.loads(progress.to_json()) == json.loads(changed(version=2, joined=[]))
    assert progress.fact(Fact(3, 4)).state == "owned"


@unreadable
def test_an_unreadable_file_is_refused_and_changes_nothing(text, message):
    tab = Tab({KEY: VERSION_1, "current": KEY[8:]})
    with pytest.raises(DosError, match=message):
        tab.load(text.encode())
    assert (tab.news().get("store"), tab.progress.name) == (None, "Blå ねこ")


@unreadable
def test_an_unreadable_record_is_reported_and_never_overwritten(text, message):
    tab = Tab({KEY: text, "current": KEY[8:]})
    tab.note_slip("too-low")
    with pytest.raises(DosError, match="left untouched"):
        tab.load(VERSION_1.encode())
    tab.save()
    assert (tab.storage[KEY], tab.progress.slips) == (text, {"too-low": 1})
    assert message in tab.problems()[KEY]


@given(
    st.sampled_from(list(json.loads(VERSION_1))), st.sampled_from([None, -1, "?", [], {"a": []}])
)
def test_any_wrong_field_is_refused_or_harmless(name, value):
    try:
        progress = read_progress(changed(**{name: value}))
    except DosError:
        return
    assert (name, progress.name) == ("name", "?")


@given(st.lists(st.tuples(st.integers(0, 1), st.booleans()), max_size=20))
def test_two_tabs_lose_nothing_in_any_order(steps):
    storage = {KEY: VERSION_1, "current": KEY[8:]}
    tabs = [Tab(storage), Tab(storage)]
    for tab, plays in steps:
        tabs[tab].note_sum((4, 3), first_try=True) if plays else tabs[tab].exchange()
    for tab in tabs:
        tab.save()
    assert Tab(storage).progress.fact(Fact(3, 4)).asked == 6 + sum(plays for _, plays in steps)


def test_children_share_a_device_and_each_can_erase_their_own():
    tab = Tab({})
    tab.note_slip("too-low")
    tab.name(" Fox ", as_new_learner=False)
    tab.name("Owl", as_new_learner=True)
    with pytest.raises(DosError, match="already here"):
        tab.name("fox", as_new_learner=True)
    tab.save()
    assert {p.name: p.slips for p in Tab(tab.storage).learners().values()} == {
        "Fox": {"too-low": 1},
        "Owl": {},
    }
    tab.erase()
    tab.save()
    assert [p.name for p in Tab(tab.storage).learners().values()] == ["Fox"]


def test_a_tab_keeps_its_learner_when_another_tab_changes():
    storage = {KEY: VERSION_1, "current": KEY[8:]}
    first, second = Tab(storage), Tab(storage)
    second.name("Owl", as_new_learner=True)
    second.save()
    first.exchange()
    assert first.progress.name == "Blå ねこ"
    reloaded = [Tab(storage, tab.session).progress.name for tab in (first, second)]
    assert (reloaded, Tab(storage).progress.name) == (["Blå ねこ", "Owl"], "Owl")


def test_a_tab_with_no_learner_does_not_become_the_pupil_of_another_tab():
    storage = {}
    guest, other = Tab(storage), Tab(storage)
    guest.save()
    other.name("Owl", as_new_learner=True)
    other.save()
    guest.exchange()
    assert Tab(storage, guest.session).progress.name == ""
    guest.note_slip("too-low")
    guest.save()
    slips = {p.name: p.slips for p in Tab(storage).learners().values()}
    assert slips == {"": {"too-low": 1}, "Owl": {}}


def test_a_tab_whose_learner_was_erased_elsewhere_does_not_become_another():
    storage = {KEY: VERSION_1, "current": KEY[8:]}
    first, second = Tab(storage), Tab(storage)
    first.save()
    second.erase()
    second.name("Owl", as_new_learner=True)
    second.save()
    first.exchange()
    assert (first.progress.name, Tab(storage, first.session).progress.name) == ("", "")


def test_loading_an_older_file_takes_nothing_away():
    tab = Tab({})
    tab.load(VERSION_1.encode())
    tab.update(lambda progress: progress.note_stage("single", 3))
    tab.note_sum((2, 6), first_try=True)
    before = tab.progress
    tab.load(VERSION_1.encode())
    assert (tab.progress.stages, tab.progress.facts) == (before.stages, before.facts)
    assert len(tab.learners()) == 1


def test_a_version_1_record_is_rewritten_only_with_new_work_and_then_whole():
    tab = Tab({KEY: VERSION_1, "current": KEY[8:]})
    tab.save()
    assert tab.storage[KEY] == VERSION_1
    tab.update(lambda progress: None)
    tab.save()
    assert json.loads(tab.storage[KEY]) | {"saved": 0} == json.loads(
        changed(version=2, joined=[], saved=0)
    )


def test_a_version_2_file_opens_whole():
    text = (Path(__file__).parents[1] / "fixtures/progress-v2.json").read_text("utf-8")
    assert json.loads(read_progress(text).to_json()) == json.loads(text)


def test_a_file_from_a_device_that_is_behind_never_lowers_the_level():
    tab = Tab({KEY: changed(level="hands"), "current": KEY[8:]})
    tab.load(changed(level="bonds-5", saved="2099-01-01T00:00:00+00:00").encode())
    assert tab.progress.level == "hands"


def test_joined_learners_add_up_once_whichever_files_are_loaded_later():
    tab = Tab({})
    tab.name("blå ねこ", as_new_learner=False)
    tab.note_sum((3, 4), first_try=False)
    typed = tab.progress
    tab.load(VERSION_1.encode())
    tab.join(tab.namesake().id)
    for file in (typed.to_json(), VERSION_1, tab.progress.to_json()):
        tab.load(file.encode())
    assert [p.fact(Fact(3, 4)).asked for p in tab.learners().values()] == [6 + 1]


@given(st.lists(st.text("-x01", min_size=3, max_size=3), min_size=1))
def test_the_first_answer_to_each_question_stands(goes):
    progress = Progress()
    for marks in goes:
        progress.note_marks("A", marks)
    for mark, *given_marks in zip(progress.class_tasks["A"], *goes, strict=True):
        answers = "".join(given_marks).replace("-", "")
        assert (mark == "1", mark in "01") == (answers[:1] == "1", bool(answers.strip("x")))


@pytest.mark.parametrize("typed", ["\u200b", "\u200d \u2060", "\u3164", "\u2800", "\ufe0f", " "])
def test_a_nickname_must_be_visible(typed):
    with pytest.raises(DosError, match="Type a nickname"):
        Tab({}).name(typed, as_new_learner=True)
