import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from zlib import crc32

import pytest

from dos_edu import DosError, best_turn, lessons
from dos_edu.activities.sums.daily_puzzle import DailyPuzzle
from dos_edu.blocks.daily import puzzle_of
from dos_edu.blocks.puzzle import PuzzleAttempt, set_up
from dos_edu.game.matching import COLOR_KINDS
from dos_edu.game.moves import Action, read_move
from dos_edu.ui.desk import Desk
from tests.activities.sums.children import Clock
from tests.devices import Kernel, Page

DAYS = [date(2026, 1, 1) + timedelta(n) for n in range(2 * 365)]


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch, datetime(2026, 9, 30, 23, 50))


def solve(attempt):
    while not attempt.done:
        attempt.try_move(attempt.advice())


def every_turn(table, made=()):
    """By the engine alone, as the matches that each turn makes."""
    yield made
    for move in table.legal_moves():
        if move.action is Action.MATCH:
            then = table.copy()
            then.apply(move)
            yield from every_turn(then, (*made, move))


def test_each_day_needs_a_double_match_and_has_a_match_that_leads_astray():
    for day in DAYS:
        puzzle = puzzle_of(day)
        size, turns = len(puzzle.hand.split()), list(every_turn(set_up(puzzle)))
        played = {turn: sum(len(move.cards) for move in turn) for turn in turns}
        shed = {t: min(size, played[t] + sum(m.kind in COLOR_KINDS for m in t)) for t in turns}
        best = [turn for turn in turns if shed[turn] == max(shed.values())]
        assert shed[best[0]] == best_turn(puzzle.hand, puzzle.center).cards_shed >= 4
        assert all(any(len(move.cards) == 2 for move in turn) for turn in best)
        assert {turn[0] for turn in turns if turn} - {turn[0] for turn in best}
        assert ("bonus" in puzzle.prompt) == all(played[turn] < shed[turn] for turn in best)
        assert ("all your" in puzzle.prompt) == (shed[best[0]] == size)
        cards = f"{puzzle.hand} {puzzle.center}".split()
        assert len(set(cards)) == len(cards) <= 8
        assert not {"W", "#"} & set("".join(cards))
        attempt = PuzzleAttempt(puzzle)
        solve(attempt)
        assert attempt.stumbles == 0
    assert len(set(map(puzzle_of, DAYS))) == len(DAYS)


def test_the_puzzles_are_pinned_and_owe_nothing_to_the_order_of_a_set():
    tables = [(p.hand, p.center) for p in map(puzzle_of, DAYS[:365])]
    assert crc32(str(tables).encode()) == 1575749302
    code = (
        "from datetime import date; from dos_edu.blocks.daily import puzzle_of;"
        "print([(p.hand, p.center) for p in (puzzle_of(date(2026, 1, n)) for n in range(1, 32))])"
    )
    other = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert other.stdout.strip() == str(tables[:31])


@pytest.mark.parametrize(("zone", "day"), [(540, 31), (0, 30), (-600, 30), (-720, 29), (840, 31)])
def test_the_day_is_the_browsers_though_the_cell_ran_first(monkeypatch, zone, day):
    hour = 16 if zone > 0 else 11
    Clock(monkeypatch, datetime(2026, 12, 30, hour, tzinfo=UTC))
    kernel = Kernel()
    widget = lessons.daily_puzzle()
    kernel.browser._receive({"stored": {}, "zone": zone})
    assert f'datetime="2026-12-{day}"' in widget.desk.html
    assert widget.desk.view.attempt.puzzle == puzzle_of(date(2026, 12, day))


def test_at_midnight_an_untouched_puzzle_makes_way(clock):
    page = Page(DailyPuzzle)
    clock.wait(minutes=20)
    page.catch_up()
    assert page.view.attempt.puzzle == puzzle_of(date(2026, 10, 1))
    assert "Thursday" in page.html


def test_at_midnight_a_begun_puzzle_can_be_finished_and_leads_to_the_new_one(clock):
    page = Page(DailyPuzzle)
    page.tap("hint")
    clock.wait(minutes=20)
    page.catch_up()
    page.desk.act(lambda: solve(page.view.attempt))
    assert "Wednesday" in page.html
    assert "Stars: 2" in page.html
    assert "tomorrow" not in page.html
    page.tap("today")
    assert (page.view.day, page.view.attempt.steps) == (date(2026, 10, 1), [])


@pytest.mark.parametrize("is_solved", [True, False])
@pytest.mark.parametrize("days", [1, 40, -400])
def test_a_reload_keeps_the_days_work_and_another_day_has_its_own(clock, is_solved, days):
    page = Page(DailyPuzzle)
    page.tap("hint")
    page.desk.act(lambda: is_solved and solve(page.view.attempt))
    page.catch_up()
    html, answers = page.html, page.profiles.progress.answers
    page.reload()
    assert (page.html, page.profiles.progress.answers) == (html, answers)
    assert ("tomorrow" in html) == is_solved
    clock.wait(days=days)
    page.reload()
    assert (page.view.day, page.view.attempt.steps) == (clock.time.date(), [])


def test_what_a_notebook_stores_has_no_date(clock):
    before = Desk(DailyPuzzle).preview()
    clock.wait(days=1)
    assert Desk(DailyPuzzle).preview() == before


@pytest.mark.parametrize("day", ["2027-02-28", date(2027, 2, 28), datetime(2027, 2, 28, 23)])
def test_a_notebook_shows_any_days_puzzle_and_keeps_the_result(day):
    kernel = Kernel()
    widget = kernel.run(lambda: lessons.daily_puzzle(day, id="sunday"))
    attempt = widget.desk.view.attempt
    assert attempt.puzzle == puzzle_of(date(2027, 2, 28))
    while not widget.solved:
        widget.submit(attempt.advice())
    assert kernel.tasks == {"sunday": 2}


@pytest.mark.parametrize("day", ["2027-02-29", "today", "", 20270228, None])
def test_a_day_that_is_no_date_is_refused(day):
    with pytest.raises(DosError, match="day must be a date such as"):
        lessons.daily_puzzle(day, id="sunday")


@pytest.fixture
def new_years_eve(monkeypatch):
    """Yellow 5 fits green 5, but then the hand cannot be emptied."""
    Clock(monkeypatch, datetime(2026, 12, 31, 12))
    return Page(DailyPuzzle)


def play(page, move):
    page.desk.act(lambda: page.view.attempt.try_move(read_move(move)))


@pytest.mark.parametrize("way_back", ["undo", None])
def test_a_match_that_leads_astray_is_played_and_taken_back_for_free(new_years_eve, way_back):
    page = new_years_eve
    hand = page.view.attempt.hand.copy()
    for _try in range(3):
        play(page, "Y5 on G5")
        page.catch_up()
        page.reload()
        assert len(page.view.attempt.hand) == len(hand) - 1
        assert "Take it back" in page.html
        page.tap(way_back) if way_back else play(page, "end")
        assert (page.view.attempt.hand, page.view.attempt.moves) == (hand, [])
    page.desk.act(lambda: solve(page.view.attempt))
    assert "Stars: 3" in page.html
    assert "felt roomy solution" in page.html


def test_nothing_suggests_a_draw_and_only_a_wrong_sum_is_a_mistake(new_years_eve):
    page, attempt = new_years_eve, new_years_eve.view.attempt
    assert "draw" not in page.desk.controls.now
    for move in ("end", "draw", "R3 on Y3", "end"):
        play(page, move)
        assert "draw" not in attempt.feedback.text
    assert (len(attempt.moves), attempt.stumbles) == (1, 0)
    play(page, "G4 on G5")
    assert attempt.stumbles == 1
