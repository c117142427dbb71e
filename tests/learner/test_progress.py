import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_edu import DosError
from dos_edu.learner.answers import Answer
from dos_edu.learner.progress import MAX_BYTES, Progress, read_progress
from dos_edu.learner.standing import Fact
from tests import devices
from tests.pupils import answered

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_1, VERSION_2, VERSION_3 = (
    (FIXTURES / f"progress-v{number}.json").read_text("utf-8") for number in (1, 2, 3)
)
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
    "newer": (changed(version=4), "newer version"),
    "a notebook": ('{"cells": []}', "not a progress file"),
    "nested": ("[" * 100_000, "not a progress file"),
    "huge": (" " * (MAX_BYTES + 1), "too large"),
}
unreadable = pytest.mark.parametrize(("text", "message"), UNREADABLE.values(), ids=UNREADABLE)


class Tab(devices.Tab):
    def note_slip(self, slip):
        self.record(Answer(slip=slip))

    def note_sum(self, addends, first_try):
        self.record(Answer(**{"right" if first_try else "missed": str(Fact(*sorted(addends)))}))


def assert_holds(progress, older_file):
    old = json.loads(older_file)
    facts = {fact: record._asdict() for fact, record in progress.facts.items()}
    assert (facts, progress.joined, progress.answers) == (old["facts"], old.get("joined", []), ())
    for name in ("id", "name", "level", "stages", "slips", "tasks", "class_tasks"):
        assert getattr(progress, name) == old[name]


@pytest.mark.parametrize("text", [VERSION_1, VERSION_2], ids=["1", "2"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_older_file_opens_whole_and_stays_so_when_saved_again(text, encoding):
    progress = read_progress(text.replace("\n", "\r\n").encode(encoding))
    assert_holds(progress, text)
    assert_holds(read_progress(progress.to_json()), text)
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


WRONG_VALUES = st.sampled_from([None, -1, "?", [], {"a": []}, 1e400, [[]], True])


@given(st.sampled_from([VERSION_1, VERSION_3]), WRONG_VALUES, st.data())
def test_any_wrong_field_is_refused_or_harmless(text, value, data):
    fields = json.loads(text)
    name = data.draw(st.sampled_from(list(fields)))
    try:
        read_progress(json.dumps(fields | {name: value}))
    except DosError:
        return
    assert (name, value) in [("name", "?"), ("joined", []), ("undated", []), ("answers", [])]


@given(st.sampled_from([*Answer._fields, "unknown"]), WRONG_VALUES)
def test_any_wrong_field_of_an_answer_is_refused_or_harmless(name, value):
    fields = json.loads(VERSION_3)
    row, at = fields["answers"][0], Answer._fields[:5]
    row.__setitem__(at.index(name), value) if name in at else row[-1].update({name: value})
    try:
        read_progress(json.dumps(fields))
    except DosError:
        return
    assert type(value) is type(getattr(Answer(), name))
    assert value != -1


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
    tab.record(Answer(stage="single", stars=3))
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
    assert json.loads(tab.storage[KEY])["version"] == 3
    assert_holds(Tab(tab.storage).progress, VERSION_1)


def test_a_version_3_file_opens_whole():
    progress = read_progress(VERSION_3)
    assert json.loads(progress.to_json()) == json.loads(VERSION_3)
    assert progress.fact(Fact(3, 4)) == (7, 4, "10110")
    assert progress.goes["97XZ-62ET", 1798534800000].marks == "01---"
    assert (progress.class_tasks["97XZ-62ET"], progress.tasks["chance.miss"]) == ("11011", 1)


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
    verdicts = {"x": ["wrong"], "0": ["wrong", "later"], "1": ["first"], "-": ["part"]}
    for go, marks in enumerate(goes, 1):
        for number, mark in enumerate(marks, 1):
            for verdict in verdicts[mark]:
                answered(progress, verdict=verdict, class_task="A", go=go, number=number, size=3)
    assert [go.marks for go in progress.goes.values()] == goes
    for mark, *given_marks in zip(progress.class_tasks["A"], *goes, strict=True):
        answers = "".join(given_marks).replace("-", "")
        assert (mark == "1", mark in "01") == (answers[:1] == "1", bool(answers.strip("x")))


@pytest.mark.parametrize("typed", ["\u200b", "\u200d \u2060", "\u3164", "\u2800", "\ufe0f", " "])
def test_a_nickname_must_be_visible(typed):
    with pytest.raises(DosError, match="Type a nickname"):
        Tab({}).name(typed, as_new_learner=True)
