"""On a phone: what a tap changes is in view, cards keep still, and fingers do no harm."""

from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.play.page import PlayView
from dos_edu.activities.rules.page import RulesCourse
from dos_edu.activities.start import Start
from dos_edu.activities.sums.double_matches import DoubleMatches, typed_deal
from dos_edu.activities.sums.practice import Practice
from tests.browser.bare import PHONE, show_desk
from tests.browser.playing import (
    click,
    control,
    find_them_all,
    overflows,
    settle,
    small_controls,
    stop_the_clock,
)

SUMS = partial(DoubleMatches, seed=3)
WILDS = partial(SUMS, table=typed_deal("R3 B4 G# W2 Y5 R1 B#", "Y7 R#"))
OUT_OF_VIEW = """selector => [...document.querySelectorAll(selector)].filter((el) => {
  const { top, bottom } = el.getBoundingClientRect();
  return top < -1 || bottom > innerHeight + 1;
}).map((el) => el.outerHTML.slice(0, 80))"""


@pytest.fixture
def phone(new_page):
    page = new_page(**PHONE, reduced_motion="reduce")
    page.clock.install()
    return page


def assert_in_view(page, *selectors):
    page.clock.run_for(1500)
    for selector in selectors:
        assert page.locator(selector).count(), selector
        assert page.evaluate(OUT_OF_VIEW, selector) == []


@pytest.mark.parametrize(
    ("view", "taps", "shown"),
    [
        (SUMS, ["type"], ["[data-key=typing]"]),
        (WILDS, ["sum-1-5-6"], [".sum.lit", ".card.lit", ".bubble", ".pictures"]),
        (partial(Practice, seed=1), ["step-hands", "hint"], [".bubble", ".card"]),
        (RulesCourse, ["stage-uno", "learner"], ["[data-key=learners]"]),
        (
            partial(PlayView, seed=1),
            ["against-people", "players-4", "start", "next", "draw"],
            [".bubble", ".card", ".side .btn"],
        ),
    ],
)
def test_what_a_tap_changes_is_in_view(phone, view, taps, shown):
    show_desk(phone, view)
    click(phone, *taps)
    assert_in_view(phone, *shown)
    assert not overflows(phone)
    assert small_controls(phone) == []


def test_the_stars_and_the_next_button_are_in_view(phone):
    show_desk(phone, SUMS)
    click(phone, "level-to-10", "mode-find")
    before = phone.locator(".hand").bounding_box()
    find_them_all(phone, click)
    assert phone.locator(".hand").bounding_box() == before
    assert_in_view(phone, ".bubble", ".finish", "[data-key=next]")


@pytest.mark.parametrize(
    ("view", "first", "lang"),
    [
        (RulesCourse, "next", "ja"),
        (SUMS, "mode-fill", "nb"),
        (partial(Practice, seed=2), "step-hands", "nb"),
        (partial(PlayView, seed=2), "start", "en"),
    ],
)
def test_every_new_message_is_in_view(phone, view, first, lang):
    show_desk(phone, view, lang)
    stop_the_clock(phone)
    click(phone, first)
    rng, bubble = Random(1), phone.locator(".bubble")
    for _ in range(15):
        before = bubble.inner_text()
        keys = phone.locator(".stage [data-do]").evaluate_all("all => all.map(b => b.dataset.key)")
        click(phone, rng.choice(keys))
        if bubble.inner_text() != before:
            assert_in_view(phone, ".bubble")


def test_the_page_waits_for_a_pause_before_it_moves_cards(phone):
    show_desk(phone, WILDS, path="lab/tree/lesson.ipynb")  # A page of its own would not scroll.
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000 + 5"))
    phone.evaluate("scrollTo(0, 0)")
    before = control(phone, "sum-0-0-1").bounding_box()
    phone.touchscreen.tap(before["x"] + 9, before["y"] + 9)
    expect(phone.locator(".pictures")).to_be_attached()
    phone.clock.run_for(1000)
    assert control(phone, "sum-0-0-1").bounding_box() == before
    assert phone.evaluate(OUT_OF_VIEW, ".pictures")
    assert_in_view(phone, ".pictures")


def test_fingers_neither_zoom_nor_select(phone):
    show_desk(phone, SUMS)
    styles = phone.locator(".felt, .felt *").evaluate_all(
        "all => all.map(getComputedStyle).map(style => `${style.touchAction} ${style.userSelect}`)"
    )
    assert set(styles) == {"manipulation none", "pinch-zoom none"}  # The second can be dragged.


def test_a_code_is_not_corrected_nor_sent_by_the_enter_of_an_ime(phone):
    show_desk(phone, ClassTaskView)
    box = phone.locator("[name=code]")
    expect(box).to_have_attribute("autocorrect", "off")
    box.fill("あ")
    for composing in ({"isComposing": True}, {"keyCode": 229}):  # Safari gives only the second.
        box.dispatch_event("keydown", {"key": "Enter", **composing})
        settle(phone)
        assert phone.locator(".alert").count() == 0
    box.dispatch_event("keydown", {"key": "Enter"})
    expect(phone.locator(".alert")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "lang"), [("voila/render/start.ipynb", "ja"), ("lab/tree/start.ipynb", "en")]
)
def test_a_page_takes_the_language_but_jupyterlab_keeps_its_own(phone, path, lang):
    show_desk(phone, Start, path=path)
    click(phone, "language-ja")
    assert phone.locator("html").get_attribute("lang") == lang
    assert phone.title() == (phone.locator("h1").inner_text() if lang == "ja" else "Untitled")


def test_each_tile_has_a_picture_of_its_own(phone):
    show_desk(phone, Start)
    pictures = phone.locator(".tile .emblem > g").evaluate_all("all => all.map(g => g.innerHTML)")
    assert len(set(pictures)) == len(LESSONS)


def test_no_formula_is_cut_off(open_lesson):
    page = open_lesson("en/06_chance.ipynb", **PHONE)
    page.add_style_tag(content=".page-waits ~ * { height: auto !important; }")
    formulas = page.locator("mjx-container[display=true]")
    expect(formulas.nth(1)).to_be_attached()
    assert formulas.evaluate_all("all => all.filter(f => f.scrollWidth > f.clientWidth + 1)") == []
    assert not overflows(page)
