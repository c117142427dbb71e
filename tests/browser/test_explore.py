"""Sliders, a deck to change, plain ipywidgets and the mark of a message, as a student sees them."""

import pytest
from playwright.sync_api import expect

from dos_edu import lessons
from dos_edu.blocks.block import as_descriptions
from tests.browser.bare import PHONE, show_desk
from tests.browser.harness import axe_violations
from tests.browser.playing import click, control, overflows, settle, small_controls

CELLS = [
    """from dos_edu import chance, held, lessons
deck = lessons.pick_deck(id="mine")
lessons.explore(lambda rules: chance(held(7) >= 1, "", 1, rules), rules=deck)""",
    'lessons.explore(lambda rules, n: f"{n * len(rules.deck)} cards", rules=deck, n=range(1, 9))',
    """from ipywidgets import *
VBox([
    IntSlider(3, description="Cards in hand"), Dropdown(options=["red"], description="Color"),
    Text(description="Center"), Checkbox(description="Wilds"), Button(description="Deal"),
    ToggleButtons(options=["Single", "Double", "Color bonus", "Any match"], description="Kind"),
]).add_class("plain")""",
]


def show(page, call):
    with as_descriptions():
        return show_desk(page, call().make_view)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_page_on_a_phone_follows_the_deck_and_keeps_it(open_lesson, server, scheme):
    page = open_lesson(server.add_notebook("explore.ipynb", *CELLS), color_scheme=scheme, **PHONE)
    outputs = page.locator(".dos .output")
    expect(outputs).to_have_text(["2 / 27 ≈ 0.0741", "108 cards"])
    more = page.get_by_role("button", name="Add a card to pile 7").first
    more.tap()
    more.tap()
    after = ["1 / 11 ≈ 0.0909", "110 cards"]
    expect(outputs).to_have_text(after)
    page.reload()
    expect(outputs).to_have_text(after)

    plain = page.locator(".plain").locator("button, select, [type=text], .noUi-touch-area")
    plain = plain.or_(page.locator(".plain .widget-label-basic"))
    expect(plain).to_have_count(9)
    sizes = plain.evaluate_all("all => all.map(el => Math.min(el.offsetWidth, el.offsetHeight))")
    assert min(sizes) >= 44
    ink = page.locator(".dos").first.evaluate("el => getComputedStyle(el).color")
    expect(page.get_by_role("button", name="Deal")).to_have_css("color", ink)
    assert (overflows(page), small_controls(page), axe_violations(page)) == (False, [], [])


def test_a_slider_that_outruns_python_ends_where_it_was_left(new_page):
    page, calls = new_page(), []
    show(page, lambda: lessons.explore(lambda n: calls.append(n) or n * n, n=range(10, 60, 5)))
    page.evaluate("void (window.held = new Promise((go) => (window.go = go)))")
    slider = page.get_by_role("slider", name="n")
    for _ in range(4):
        slider.press("ArrowRight")
    page.evaluate("go()")
    expect(page.locator(".output")).to_have_text("900")
    settle(page)
    assert calls == [10, 15, 30]
    expect(slider).to_have_attribute("aria-valuetext", "30")
    expect(slider).to_be_focused()
    click(page, "n-back")
    expect(slider).to_have_value("3")


def test_the_buttons_of_a_pile_stay_under_the_finger(new_page):
    page = new_page(**PHONE)
    desk = show(page, lessons.pick_deck)
    more = control(page, "pile-1-more")
    box = more.bounding_box()
    for _ in range(14):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    settle(page)
    assert len(desk.view.pile("1")) == 24
    assert more.bounding_box() == pytest.approx(box, abs=3)  # A pressed button dips.


@pytest.mark.parametrize(
    ("call", "mark"),
    [
        (lambda: lessons.check(abs, abs, [1]), "plain-mark"),
        (lambda: lessons.pair_grid("R3 B4 G5", "R7"), "plain-mark"),
        (lambda: lessons.simulate("any", "R7"), "plain-mark"),
        (lambda: lessons.find_matches("R3 B4", "R7"), "mascot"),
        (lessons.rules, "mascot"),
    ],
)
def test_the_mascot_stays_with_the_cards(new_page, call, mark):
    page = new_page()
    show(page, call)
    assert mark in page.locator(".bubble > svg:visible").get_attribute("class")
