"""The table fills a page of its own and keeps its size, and stays modest in a notebook."""

from functools import partial
from pkgutil import resolve_name
from random import Random

import pytest
from playwright.sync_api import expect

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.activities.play.page import PlayView
from dos_edu.activities.play.real_cards import RealCards
from dos_edu.activities.sums.double_matches import DoubleMatches, typed_deal
from dos_edu.game.notation import cards
from dos_edu.ui.desk import View
from tests.browser.bare import show_desk
from tests.browser.harness import axe_violations
from tests.browser.playing import broken_words, click, control, cut_off_controls, keyboard
from tests.classroom import running_class

SCREENS = {
    "upright tablet": (768, 1024),
    "sideways tablet": (1024, 768),
    "laptop": (1366, 657),
    "phone": (390, 664),
    "sideways phone": (844, 390),
}
SUMS = partial(DoubleMatches, seed=3)
MEASURE = """() => {
  const [felt, card, page] = [".felt", ".felt .card", "html"].map((s) => document.querySelector(s));
  const { bottom, width } = (felt?.closest(".stage") ?? page).getBoundingClientRect();
  return {
    felt: [felt?.offsetWidth, felt?.offsetHeight],
    keys: [...document.querySelectorAll(".stage [data-do]")].map((el) => el.dataset.do),
    card: card?.offsetWidth,
    filled: Math.min(bottom / innerHeight, width / innerWidth),
    scrolls: page.scrollWidth > innerWidth || page.scrollHeight > innerHeight,
  };
}"""


def class_task(desk) -> View:
    view = ClassTaskView(desk)
    view.begin(ClassTask("find", "wilds", "classic", 3))
    return view


def lesson(name):
    return resolve_name(next(one.view for key, one in LESSONS.items() if key.endswith(name)))


@pytest.fixture
def page(new_page):
    page = new_page()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))  # No step goes by itself.
    return page


def resize(page, screen):
    width, height = SCREENS[screen]
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("dispatchEvent(new Event('resize'))")  # The browser's own waits for a frame.
    return page.evaluate(MEASURE)


def press(page, desk, key):
    desk.press(key)
    page.evaluate("screen => hear(screen)", desk.screen)
    return page.evaluate(MEASURE)


@pytest.mark.parametrize(
    ("view", "first"),
    [
        pytest.param(partial(PlayView, seed=2), ["start"], id="game"),
        pytest.param(lesson("rules"), ["stage-double"], id="rules"),
        pytest.param(SUMS, ["level-wilds"], id="double matches"),
        pytest.param(partial(lesson("practice"), seed=1), ["start"], id="practice"),
        pytest.param(class_task, [], id="class task"),
        pytest.param(partial(lesson("families"), seed=1), ["start"], id="families"),
        pytest.param(partial(lesson("scoring"), seed=1), ["start"], id="scoring"),
        pytest.param(lesson("daily_puzzle"), [], id="puzzle"),
    ],
)
def test_the_table_fills_the_screen_and_keeps_its_size(page, view, first):
    desk, rng = show_desk(page, view, "nb"), Random(1)  # It has the longest words.
    for key in first:
        assert key in desk.controls.now
        press(page, desk, key)
    for screen in SCREENS:
        size = resize(page, screen)["felt"]
        assert broken_words(page) == [], screen
        for _ in range(6):
            now = press(page, desk, rng.choice(page.evaluate(MEASURE)["keys"]))
            assert (now["felt"], now["scrolls"]) == (size, False), screen
            assert now["filled"] > 0.95


def test_a_hand_of_15_and_a_row_of_6_fit(page):
    desk = show_desk(page, partial(PlayView, seed=1))
    for key in ("players-4", "start"):
        press(page, desk, key)
    while "draw" not in desk.controls.now:
        press(page, desk, "next")
    before, table = {screen: resize(page, screen) for screen in SCREENS}, desk.view.controller.table
    table.hands[0][:] = cards("R1 B1 G1 Y1 R4 B5 G6 Y7 R8 B9 G10 W2 R# Y3 G4")
    table.center[:] = cards("R3 B4 G5 Y6 R7 B8")
    press(page, desk, "hand-0")
    assert page.locator(".hand .card").count() == 15
    for screen, roomy in before.items():
        now = resize(page, screen)
        assert (now["felt"], now["scrolls"]) == (roomy["felt"], False), screen
        assert cut_off_controls(page) == [], screen
        assert now["card"] < roomy["card"], screen


def test_a_new_cards_badge_leaves_its_dots_free(page):
    desk = show_desk(page, partial(PlayView, seed=1))
    press(page, desk, "start")
    while "draw" not in desk.controls.now:
        press(page, desk, "next")
    press(page, desk, "draw")
    for screen in SCREENS:
        resize(page, screen)
        badge, card = (page.locator(s).last.bounding_box() for s in (".new", ".hand .card"))
        assert badge["y"] + badge["height"] < card["y"] + card["height"] / 2, screen


def test_a_phone_shows_the_score_pads_names_and_undo(page):
    desk = show_desk(page, partial(PlayView, seed=1), "nb")
    resize(page, "phone")
    for key in ("tab-pad", "pick-3"):
        press(page, desk, key)
    for key in ("winner-1", "naming", "pick-10", "undo"):
        expect(control(page, key)).to_be_in_viewport(ratio=0.99)
    press(page, desk, "naming")
    expect(page.locator("[name=name-3]")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("screen", ["phone", "sideways phone"])
def test_a_phone_beside_real_cards_shows_the_answer_and_the_next_button(page, screen):
    desk = show_desk(page, RealCards, "nb")
    resize(page, screen)
    walk = {
        "box-menu aid-round dealer-deal deal-center center-turn": ("turn-referee", "back"),
        "aid-referee pick-6 pick-6": ("pick-10", "clear"),
        "question-options pick-6 pick-3 pick-0 pick-2 pick-3 pick-4 pick-5": ("pick-10",),
        "swap-deck": ("swap-deck",),
    }
    for keys, wanted in walk.items():
        for key in keys.split():
            press(page, desk, key)
        for shown in (page.locator(".bubble"), *(control(page, key) for key in wanted)):
            expect(shown).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".strip")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("path", "body", "fills"),
    [
        ("voila/render/lesson.ipynb", "", True),
        ("voila/render/lesson.ipynb", "page-essay", False),
        ("lab/tree/lesson.ipynb", "", False),
    ],
)
def test_only_a_page_of_its_own_is_filled(page, path, body, fills):
    desk = show_desk(page, SUMS, path=path)
    page.evaluate("name => document.body.className = name", body)
    press(page, desk, "deal")
    now = resize(page, "upright tablet")
    assert (now["felt"][1] > 600, now["card"] > 100) == (fills, fills)


def assert_fills(page):
    click(page, "to-find")
    now = page.evaluate(MEASURE)
    assert (now["filled"] > 0.95, now["card"] > 100, now["scrolls"]) == (True, True, False)


@pytest.mark.parametrize("host", ["jupyter page", "site page"])
def test_a_real_page_is_filled(new_page, address_of, host):
    page = new_page(viewport={"width": 768, "height": 1024})
    page.goto(address_of("en/02_double_matches"))
    page.locator(".dos[style*=fitted]").wait_for()
    assert_fills(page)


def test_a_tablet_in_a_live_class_is_filled(new_page, tmp_path):
    with running_class(tmp_path) as live:
        live.enroll(["Ann"])
        page = new_page(viewport={"width": 768, "height": 1024})
        page.goto(live.url)
        click(page, "name-0")
        page.get_by_role("link", name="Double matches").click()
        assert_fills(page)


def test_more_holds_the_rest_and_closes_again(new_page):
    page = new_page(viewport={"width": 390, "height": 664})
    show_desk(page, SUMS)
    menu, felt = page.locator(".menu"), page.locator(".felt").bounding_box()
    assert page.locator(".option:visible").count() == 0
    assert page.locator(".btn.primary:visible").count() == 1

    click(page, "more")
    assert (page.locator(".felt").bounding_box(), axe_violations(page)) == (felt, [])
    card = control(page, "hand-0").bounding_box()
    page.mouse.click(card["x"] + 9, card["y"] + 9)
    expect(menu).to_be_hidden()
    assert page.locator(".card.selected").count() == 0

    keyboard(page, "more")
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
    keyboard(page, "mode-fill")
    expect(page.locator(".card.gap")).to_be_visible()
    expect(menu).to_be_hidden()
    expect(control(page, "more")).to_be_focused()
    assert axe_violations(page) == []


def test_a_wild_in_a_sum_is_its_card_and_a_hash_says_its_number(page):
    show_desk(page, partial(SUMS, table=typed_deal("G# W2 Y5", "R7")))
    resize(page, "phone")
    terms = "all => all.map(term => [...term.children].map(part => part.textContent))"
    with_hash, with_dos = (control(page, f"sum-0-{first}-2") for first in (0, 1))
    assert with_hash.locator(".term").evaluate_all(terms) == [["#", "2"], ["5"]]
    assert with_dos.locator(".term").evaluate_all(terms) == [["2"], ["5"]]
    assert with_dos.locator(".small-card path").count() == 4  # A shape of each color.
    assert with_hash.locator(".small-card text").first.bounding_box()["height"] >= 20


@pytest.mark.parametrize("width", [1024, 1180, 1366])
def test_cards_that_tilt_as_they_are_dealt_are_fitted_as_they_will_lie(new_page, width):
    table = typed_deal("R3 R4 G5 W2 Y1 B6 G8", "R7 B9")
    fitted = []
    for motion in ("no-preference", "reduce"):
        page = new_page(viewport={"width": width, "height": 690})
        page.emulate_media(reduced_motion=motion)
        show_desk(page, partial(DoubleMatches, table=table))
        fitted.append(page.evaluate(MEASURE))
    assert fitted[0]["card"] == fitted[1]["card"]
    assert fitted[0]["felt"] == fitted[1]["felt"]
