"""A written answer is kept whole, can be revised, and is never marked."""

import json

import pytest
from bs4 import BeautifulSoup

from dos_edu import DosError, lessons
from dos_edu.blocks.explain import Explain
from dos_edu.learner.answers import MAX_WRITTEN
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.progress import read_progress
from dos_edu.school.live.sockets import MAX_MESSAGE
from dos_edu.ui.desk import Desk
from tests.devices import Page

WHY = Explain("Why?", id="why")


def box(page):
    return BeautifulSoup(page.html, "html.parser").textarea


def given(page):
    return [answer.given for answer in page.view.profiles.progress.answers]


def test_a_paragraph_keeps_its_lines_in_a_file_and_on_another_device():
    text = ("1/2 <b>of</b> them\n\n" + "あ" * MAX_WRITTEN)[:MAX_WRITTEN]
    page = Page(WHY.make_view)
    page.tap("write", {"text": text})
    progress = page.view.profiles.progress
    assert (progress.tasks, [day.answered for day in progress.days.values()]) == ({}, [0])
    assert read_progress(progress.to_json()) == progress
    elsewhere = Profiles()
    elsewhere.load(progress.to_json().encode())
    assert box(Desk(WHY.make_view, elsewhere)).text == "\n" + text


def test_the_longest_answer_fits_in_a_message_from_a_tablet():
    key, part = f"draft-{'x' * 60}-{'0' * 16}", "x" * 60
    tap = {"id": 1 / 3, "key": key, "part": part, "seen": 2**40, "arguments": ["あ" * MAX_WRITTEN]}
    assert len(json.dumps(tap, ensure_ascii=False).encode()) < MAX_MESSAGE


def test_a_draft_outlasts_a_reload_and_is_no_answer():
    page = Page(WHY.make_view)
    page.tap(box(page)["data-draft"], "Because ")
    page.reload()
    assert (box(page).text, given(page)) == ("\nBecause ", [])
    assert "Not saved yet" in page.html


def test_an_answer_can_be_revised_and_taken_back():
    page = Page(WHY.make_view)
    for text in ("", "One", " One\r\n", "Two", " ", ""):
        page.tap("write", {"text": text})
    assert (given(page), page.view.written) == (["One", "Two", ""], "")
    assert "Write your answer in the box first" in page.html


def test_an_answer_that_is_too_long_stays_in_the_box():
    page = Page(WHY.make_view)
    page.tap("write", {"text": "x" * (MAX_WRITTEN + 1)})
    assert "1,001 characters, and there is room for 1,000" in page.html
    assert (len(box(page).text.strip()), given(page)) == (MAX_WRITTEN + 1, [])


def test_marks_that_nobody_sees_are_left_out():
    page = Page(WHY.make_view)
    page.tap("write", {"text": "a\x00\u202eb\t c\ud800\n\n\n\nd"})
    assert given(page) == ["ab c?\n\nd"]


def test_each_learner_has_a_box_of_their_own():
    page = Page(Explain("Kept with no id?").make_view)
    page.desk.act(lambda: page.profiles.name("Ann", as_new_learner=True))
    page.tap("write", {"text": "Mine"})
    page.reload()
    anns = box(page)
    page.desk.act(lambda: page.profiles.name("Ben", as_new_learner=True))
    assert (anns.text.strip(), box(page).text.strip()) == ("Mine", "")
    assert anns["data-draft"] != box(page)["data-draft"]


def test_a_guest_keeps_their_box_when_their_work_gets_a_record():
    page = Page(WHY.make_view)
    key = box(page)["data-draft"]
    page.tap(key, "Half")
    page.tap("write", {"text": "Half"})
    assert page.profiles.learner
    assert box(page)["data-draft"] == key


@pytest.mark.parametrize("wrong", [{"text": ""}, {"hint": ["a"]}, {"id": "a b"}])
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(DosError, match=f"{next(iter(wrong))} must be"):
        lessons.explain(**{"text": "Why?"} | wrong)
