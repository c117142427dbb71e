import subprocess
import sys

import pytest

from dos_edu.activities.sums.double_matches import DoubleMatches
from dos_edu.art.markup import tag
from dos_edu.learner.answers import Answer
from dos_edu.ui.controls import button
from dos_edu.ui.desk import Desk, View
from tests.devices import Page, Tab


class Counter(View):
    count = 0

    def add(self):
        self.count += 1

    def render(self):
        return tag("p", button("add", self.count, self.add), button("bug", "", lambda: 1 / 0))

    def describe(self):
        return f"Count {self.count}"


def test_a_message_delivered_twice_counts_once():
    desk = Desk(Counter)
    for number in (1, 1, 2):
        desk.receive({"id": number, "key": "add", "arguments": []})
    assert desk.describe() == "Count 2"


def test_a_bug_shows_one_apology_and_the_lesson_goes_on(capsys, logged):
    desk = Desk(Counter)
    for key in ("bug", "bug", "gone"):
        desk.press(key)
    assert desk.html.count("Something went wrong") == 1
    assert capsys.readouterr() == ("", "")
    assert logged().count("ZeroDivisionError") == 2
    desk.press("add")
    assert "Something went wrong" not in desk.html


TWO_DESKS = """
import sys
from dos_edu.activities.sums.double_matches import DoubleMatches
from dos_edu.i18n import current_language
from dos_edu.ui.desk import Desk

desks = {name: Desk(DoubleMatches, lang=lang) for name, lang in [("Ann", "nb"), ("Ben", "ja")]}
for name, desk in desks.items():
    desk.press("learner")
    desk.press("name-open", {"nickname": name})
ann, ben = desks.values()
before = ben.html, dict(ben.profiles.records)
for key in ("mode-find", "none", "hint"):
    ann.press(key)
ben.refresh()
assert (ben.html, ben.profiles.records) == before
assert (ann.profiles.progress.slips, ben.profiles.progress.slips) == ({"missed-pair": 1}, {})
assert "Hånden din" in ann.html and "Ben" not in ann.html
assert "手ふだ" in ben.html and "Ann" not in ben.html
assert current_language() == "en"
assert not {"anywidget", "ipywidgets", "traitlets", "IPython", "sympy"} & set(sys.modules)
"""


def test_two_desks_share_nothing_and_need_no_widget_library():
    result = subprocess.run([sys.executable, "-c", TWO_DESKS], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_guest_keeps_their_cards_when_another_tab_gets_a_nickname():
    guest = Page(DoubleMatches)
    guest.tap("deal")
    cards, other = guest.desk.describe(), Page(DoubleMatches, guest.storage)
    other.become("Ann")
    guest.catch_up()
    assert (guest.desk.describe(), "Ann" in guest.html) == (cards, False)
    guest.profiles.save()
    guest.reload()
    assert (guest.desk.describe(), "Ann" in guest.html) == (cards, False)


@pytest.mark.parametrize("hears_at_once", [True, False])
def test_tabs_without_a_nickname_are_one_learner(hears_at_once):
    first = Page(DoubleMatches)
    second = Page(lambda desk: DoubleMatches(desk, seed=1), first.storage)
    for page in (first, second, first):
        if hears_at_once:
            page.catch_up()
        for key in ("mode-find", "deal", "next", "hint", "none"):
            page.tap(key)
        page.profiles.record(Answer(slip="too-low"))
        page.catch_up()
    [progress] = Tab(first.storage).learners().values()
    assert progress.slips["too-low"] == 3
    for page in (first, second):
        assert Page(page.make_view, page.storage).view.save() == page.view.save()


@pytest.mark.parametrize("reloads", [False, True])
def test_a_tab_asks_who_is_there_when_another_tab_names_the_work_that_they_shared(reloads):
    first = Page(DoubleMatches)
    first.profiles.record(Answer(slip="too-low"))
    first.catch_up()
    second = Page(DoubleMatches, first.storage)
    second.become("Ann")
    first.reload() if reloads else first.catch_up()
    assert (first.profiles.progress.name, "Who is playing?" in first.html) == ("", not reloads)
    first.profiles.record(Answer(slip="too-high"))
    first.catch_up()
    slips = {name: progress.slips for name, progress in first.stored.items()}
    assert slips == {"Ann": {"too-low": 1}, "": {"too-high": 1}}


def test_two_notebooks_in_one_tab_both_take_the_nickname():
    storage, session = {}, {}
    first = Tab(storage, session)
    first.record(Answer(slip="too-low"))
    first.save()
    second = Tab(storage, session)
    second.name("Ann", as_new_learner=False)
    second.save()
    first.record(Answer(slip="too-low"))
    first.save()
    assert (first.progress.name, first.progress.slips) == ("Ann", {"too-low": 2})
