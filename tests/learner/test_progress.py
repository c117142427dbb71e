import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_edu import DosError
from dos_edu.learner.locker import Locker
from dos_edu.learner.progress import Fact, read_progress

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
    "newer": (changed(version=2), "newer version"),
    "a notebook": ('{"cells": []}', "not a progress file"),
    "nested": ("[" * 100_000, "not a progress file"),
    "huge": (" " * 200_001, "too large"),
}
unreadable = pytest.mark.parametrize(("text", "message"), UNREADABLE.values(), ids=UNREADABLE)


class Tab(Locker):
    """A locker with the browser's half of the exchange."""

    def __init__(self, storage):
        super().__init__()
        self.storage = storage
        self.receive(dict(storage))

    def exchange(self):
        request = self.request()
        if request and all(
            self.storage.get(k) == pair[0] for k, pair in request["changes"].items()
        ):
            for key, (_, text) in request["changes"].items():
                self.storage.pop(key, None) if text is None else self.storage.update({key: text})
            self.receive(written=request["name"])
        else:
            self.receive(dict(self.storage))

    def note_slip(self, slip):
        self.update(lambda progress: progress.note_slip(slip))

    def note_sum(self, addends, first_try):
        self.update(lambda progress: progress.note_sum(Fact(*sorted(addends)), first_try))

    def save(self):
        for _try in range(3):  # It may find that another tab was quicker.
            self.exchange()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_opens_whole(encoding):
    progress = read_progress(VERSION_1.replace("\n", "\r\n").encode(encoding))
    assert json.loads(progress.to_json()) == json.loads(VERSION_1)
    assert progress.fact(Fact(3, 4)).state == "owned"


@unreadable
def test_an_unreadable_file_is_refused_and_changes_nothing(text, message):
    tab = Tab({KEY: VERSION_1, "current": KEY[8:]})
    with pytest.raises(DosError, match=message):
        tab.load(text.encode())
    assert (tab.request(), tab.progress.name) == (None, "Blå ねこ")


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


def test_loading_an_older_file_takes_nothing_away():
    tab = Tab({})
    tab.load(VERSION_1.encode())
    tab.update(lambda progress: progress.note_stage("single", 3))
    tab.note_sum((2, 6), first_try=True)
    before = tab.progress
    tab.load(VERSION_1.encode())
    assert (tab.progress.stages, tab.progress.facts) == (before.stages, before.facts)
    assert len(tab.learners()) == 1
