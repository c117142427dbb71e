"""The rules course and a game, by clicks alone."""

from functools import partial

import pytest
from playwright.sync_api import expect

from dos_edu import cards, score
from dos_edu.activities.play.page import PlayView
from dos_edu.activities.rules.stages import STAGES, Puzzle, Spot
from dos_edu.blocks.puzzle import goal_of, set_up, shortest_way
from dos_edu.game.moves import END
from tests.browser import harness
from tests.browser.bare import PHONE, show_desk
from tests.browser.playing import click, control, fill, shown_cards, small_controls, stop_the_clock


def make(page, move):
    hand = shown_cards(page, "hand") if move.cards else []
    for card in move.cards:
        click(page, f"hand-{hand.index(card)}")
        hand[hand.index(card)] = None
    if move.target:
        click(page, f"center-{shown_cards(page, 'center').index(move.target)}")
    elif move == END and control(page, "skip-bonus").count():
        click(page, "skip-bonus", "end")
    else:
        click(page, move.action)


def solve(page, position):
    if isinstance(position, Puzzle):
        table = set_up(position)
        for move in shortest_way(table, goal_of(position, table)):
            make(page, move)
    elif isinstance(position, Spot):
        click(page, f"hand-{position.answer(cards(position.cards))}")
    else:
        click(page, f"points-{score(position.cards)}")


def test_the_whole_rules_course(open_lesson):
    page = open_lesson("en/01_rules.ipynb", reduced_motion="reduce")
    for stage in sorted(STAGES, key=lambda stage: not stage.essential):
        for position in stage.positions:
            click(page, "next")
            solve(page, position)
        expect(page.get_by_role("heading", level=1)).to_have_text(stage.title)
        expect(page.get_by_role("img", name="Stars: 3 of 3")).to_be_visible()
    assert harness.axe_violations(page) == []
    click(page, "next")
    expect(page.get_by_text("Second Edition")).to_be_visible()
    click(page, "map")
    expect(page.locator(".stop.done")).to_have_count(len(STAGES))
    assert (harness.axe_violations(page), small_controls(page)) == ([], [])


def follow_the_coach(page):
    click(page, "hint")
    while page.inner_text(".bubble p").strip().endswith("?"):  # The early hints are questions.
        click(page, "hint")
    glowing = page.locator(".dos button.lit").evaluate_all("all => all.map(el => el.dataset.key)")
    click(page, *sorted(glowing, key=lambda key: not key.startswith("hand")))


def test_a_round_is_played_to_its_end_and_scored(open_lesson, server):
    path = server.add_notebook("scratch/play.ipynb", "from dos_edu import lessons\nlessons.play(1)")
    page = open_lesson(path, reduced_motion="reduce", color_scheme="dark")
    assert harness.axe_violations(page) == []
    stop_the_clock(page)
    click(page, "length-200", "start", "next")
    assert harness.axe_violations(page) == []
    while not control(page, "show").count():
        if control(page, "hint").count():
            expect(control(page, "call")).to_be_visible()
            expect(control(page, "catch")).to_be_visible()
        if control(page, "next").count():
            click(page, "next")
        else:
            follow_the_coach(page)
    total = score(shown_cards(page, "hand"))
    click(page, "show")
    expect(page.locator(".scores")).to_contain_text(str(total))
    assert harness.axe_violations(page) == []

    click(page, "menu", "tab-referee")
    fill(page, center="red 7", played="R3 R4")
    expect(page.locator(".bubble")).to_contain_text("double color match")


LISTEN = """() => {
  const status = document.querySelector("[role=status]");
  window.heard = [];
  new MutationObserver(() => heard.push(status.textContent)).observe(status, { childList: true });
}"""


def test_a_bot_plays_with_no_tap_and_each_step_is_announced(new_page):
    page = new_page(**PHONE, reduced_motion="reduce")
    show_desk(page, partial(PlayView, seed=10))
    page.evaluate(LISTEN)
    click(page, "start")
    expect(control(page, "hint")).to_be_visible(timeout=harness.TIMEOUT * 1000)
    assert page.evaluate("heard")[1:-1] == [
        "Robo's turn",
        "1 + 3 = 4. Robo plays green 1 + blue Wild # on red 4.",
        "1 new card fills the center row.",
    ]


@pytest.mark.journey
def test_passing_the_device_and_a_reload_show_no_hand_and_lose_nothing(open_lesson, server):
    path = server.add_notebook("scratch/pass.ipynb", "from dos_edu import lessons\nlessons.play(1)")
    page = open_lesson(path, reduced_motion="reduce")
    click(page, "against-people", "start", "next")
    while control(page, "hint").count():
        follow_the_coach(page)
    expect(page.locator(".bubble")).to_contain_text("Pass the device")
    assert (shown_cards(page, "hand"), harness.axe_violations(page)) == ([], [])
    click(page, "next")
    hand = shown_cards(page, "hand")
    page.reload()
    expect(control(page, "uncover")).to_be_visible()
    assert shown_cards(page, "hand") == []
    click(page, "uncover")
    assert shown_cards(page, "hand") == hand

    click(page, "menu", "tab-pad", "naming")
    fill(page, **{"name-0": "Ann"})
    fill(page, left="3 5 10")
    page.reload()
    expect(page.locator(".scores")).to_contain_text("Ann")
    expect(page.locator(".totals")).to_contain_text("18")
    assert (harness.axe_violations(page), small_controls(page)) == ([], [])
