"""The keypad of lesson 13 under a real finger."""

from functools import partial
from itertools import product

import pytest
from playwright.sync_api import expect

from dos_edu.activities.sums.scoring import Scoring
from dos_edu.blocks.card_sum import CardSumBlock
from dos_edu.blocks.scoring import read_scoring
from tests.browser.bare import PHONE, show_desk
from tests.browser.harness import axe_violations
from tests.browser.playing import settle


def test_a_phone_shows_it_all_and_takes_the_same_digit_twice(new_page):
    page = new_page(**PHONE)
    desk = show_desk(page, partial(Scoring, seed=1))
    desk.press("start")
    page.reload()
    assert desk.view.current_exercise().total == 11
    settle(page)
    for key in ("digit-1", "digit-1", "ok"):
        page.locator(f'[data-key="{key}"]').tap()
    expect(page.locator(".bubble.good")).to_contain_text("10 + 1 = 11")
    for part in (".keypad", ".ten-frame", '[data-key="next"]'):
        expect(page.locator(part).last).to_be_in_viewport(ratio=1)
    assert axe_violations(page) == []


def test_a_keyboard_types_on_the_keypad(new_page):
    page = new_page()
    desk = show_desk(page, partial(Scoring, seed=1))
    desk.press("start")
    page.reload()
    settle(page)
    for key in ("7", "Backspace", "1", "1", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".bubble.good")).to_contain_text("10 + 1 = 11")


@pytest.mark.parametrize("screen", [PHONE, {"viewport": {"width": 1024, "height": 768}}])
def test_the_points_of_a_card_cover_no_dots_and_no_other_card(new_page, screen):
    page = new_page(**screen)
    block = CardSumBlock(read_scoring("W2 G# R10 W2 B8 Y9 W2 R7 G6", "classic", None, True), None)
    show_desk(page, block.make_view)
    badges, dots = (
        [each.bounding_box() for each in page.locator(part).all()]
        for part in (".badge", ".card .dots, .card text")
    )
    assert len(badges) == 4
    for a, b in product(badges, dots):
        gaps = (
            max(a[at] - b[at] - b[size], b[at] - a[at] - a[size])
            for at, size in (("x", "width"), ("y", "height"))
        )
        assert max(gaps) >= 0
