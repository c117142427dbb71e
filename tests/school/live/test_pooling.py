import re
from fractions import Fraction
from itertools import count
from random import Random
from statistics import stdev

import pytest

from dos_edu import held, lessons, points
from dos_edu.blocks import sharing
from dos_edu.blocks.block import as_descriptions
from dos_edu.hosts.parts.running import Placed
from dos_edu.learner.answers import GUESS
from dos_edu.learner.profiles import Profiles
from dos_edu.maths.simulation import interval
from dos_edu.maths.tally import Tally, together
from dos_edu.school.live.block_marks import mark_of
from dos_edu.school.live.pooling import can_reveal, pooled
from dos_edu.school.live.pooling_guesses import grouped
from dos_edu.time_share import Allowance, sharing_time
from dos_edu.ui.desk import Desk, Host
from tests.hosts.test_reading import write_lesson
from tests.school.live.in_process import Laptop


@pytest.fixture(autouse=True)
def _same_hands_at_every_run(monkeypatch):
    seeds = count(10**9)
    monkeypatch.setattr(sharing.secrets, "randbits", lambda _bits: next(seeds))


class Class:
    """Pupils at one block, with as much of a room as pooling needs."""

    def __init__(self, make, size, lang="en"):
        with as_descriptions():
            self.block = make()
        vars(self.block)["id"] = vars(self.block).get("id") or "block"
        self.placed, self.is_revealed = Placed(self.block, lang, "", self.block.id), False
        self.desks = [self.desk(Profiles()) for _ in range(size)]

    def desk(self, profiles):
        host = Host(is_revealed=lambda: self.is_revealed)
        return Desk(self.block.make_view, profiles, self.placed.lang, host)

    def views(self, _key):
        return {desk: desk.view for desk in self.desks}

    def press(self, *keys):
        for desk in self.desks:
            tap(desk, *keys)

    def reopen(self):
        self.desks = [self.desk(desk.profiles) for desk in self.desks]

    def reveal(self):
        self.is_revealed = True
        for desk in self.desks:
            desk.refresh()

    @property
    def html(self):
        return pooled(self, self.placed, self.is_revealed)

    @property
    def text(self):
        return " ".join(re.sub("<[^>]+>", " ", self.html).split())

    @property
    def bars(self):
        return [int(number) for number in re.findall(r"</i><b>(\d+)</b>", self.html)]


def tap(desk, *keys):
    for key in keys:
        assert key in desk.controls.now
        desk.press(key)


def doubles(**more):
    return lambda: lessons.simulate("double", "R7", seed=1, **more)


def given(desk):
    return [(a.task, a.given, a.verdict) for a in desk.profiles.progress.answers]


def test_thirty_runs_of_100_hands_scatter_as_the_margin_of_error_says():
    room = Class(doubles(), 30)
    room.press("batch")
    room.reveal()
    hits, exact = [desk.view.sample.hits for desk in room.desks], room.block.trial.mean
    assert stdev(hits) == pytest.approx((100 * exact * (1 - exact)) ** 0.5, rel=0.3)
    held_it = sum(interval(each, 100)[0] <= exact <= interval(each, 100)[1] for each in hits)
    assert f"Intervals that hold it {held_it} of 30" in room.text
    assert room.html.count("<circle") == 30
    assert room.html.partition("runs missing")[2].count("<circle") == 30 - held_it
    for hands in (100, 3000):
        low, high = interval(sum(hits) * hands / 3000, hands)
        assert f"Hands: {hands:,} ± {50 * (high - low):.1f} " in f"{room.text} "


def test_a_lopsided_interval_gets_no_plus_or_minus_sign():
    room = Class(lambda: lessons.simulate(held("red") >= 0, ""), 1)
    room.press("batch")
    assert room.text.endswith("Hands: 100 −3.7 +0")


def test_the_pool_weighs_by_hands():
    room = Class(doubles(), 3)
    few, many, _idle = room.desks
    tap(few, "one")
    tap(many, "thousand")
    hits = few.view.sample.hits + many.view.sample.hits
    assert f"The whole class {hits / 1001:.1%} Hands: 1,001" in room.text
    assert room.html.count("<circle") == 2


@pytest.mark.parametrize(
    ("make", "first"),
    [
        (doubles(), []),
        (lambda: lessons.chance_explorer(1), []),
        (lambda: lessons.chance_explorer(1, guess="single"), ["guess-2"]),
    ],
)
def test_each_hand_counts_once_through_new_runs_and_restarts(make, first):
    room, seen = Class(make, 2), set()
    room.press(*first)
    for run in range(1, 4):
        room.press("batch")
        before, records = room.html, list(map(given, room.desks))
        room.reopen()
        assert (room.html, list(map(given, room.desks))) == (before, records)
        assert f"Hands: {200 * run}" in room.text
        assert before.count("<circle") == 2
        for desk in room.desks:
            seen.add(str(getattr(desk.view, "explorer", desk.view).sample.recent[-1]))
        room.press("restart", "restart")
        room.reopen()
    assert len(seen) == 6
    assert "Hands: 600 From earlier runs: 600" in room.text


def test_hands_from_the_authors_seed_stay_with_those_who_are_alone():
    room = Class(doubles(), 0)
    alone = [Desk(room.block.make_view) for _ in range(2)]
    for desk in alone:
        tap(desk, "batch")
        assert "Exact chance" in desk.html
    assert alone[0].html == alone[1].html
    room.desks = [room.desk(desk.profiles) for desk in alone]
    assert "Nobody" in room.text


def test_hands_that_are_set_aside_stay_out_of_the_pool():
    room = Class(doubles(given=held("#") >= 1), 2)
    room.press("batch")
    kept = sum(desk.view.sample.hands for desk in room.desks)
    assert kept < 150
    assert f"Hands: {kept} " in room.text


@pytest.mark.parametrize(
    ("make", "first"),
    [
        (doubles(), []),
        (doubles(guess=True), ["guess-2"]),
        (lambda: lessons.simulate(points(), ""), []),
        (lessons.chance_explorer, []),
        (lambda: lessons.chance_explorer(guess="single"), ["guess-2"]),
    ],
)
def test_no_screen_depends_on_the_exact_value_until_it_is_revealed(make, first, monkeypatch):
    room = Class(make, 1)
    (desk,) = room.desks
    trial = getattr(desk.view, "explorer", desk.view).sample.trial
    room.press(*first, "batch")

    def screens():
        desk.refresh()
        return desk.html, room.html

    hidden = screens()
    with monkeypatch.context() as patch:
        patch.setattr(trial, "mean", Fraction(1, 99))
        patch.setattr(trial, "exact", {0: Fraction(98, 99), 1: Fraction(1, 99)})
        assert screens() == hidden
    assert can_reveal(room.placed)
    room.reveal()
    assert all(re.search("Exact chance|Expected value", screen) for screen in screens())


def test_an_explorer_pools_the_table_that_most_pupils_deal_for():
    room = Class(lessons.chance_explorer, 4)
    room.press("batch")
    for desk in room.desks[:3]:
        tap(desk, "fewer", "batch", "one")
    room.reopen()
    assert "Deal hands of 6 against R7" in room.text
    assert "Hands: 303 " in room.text
    assert "other settings: 1" in room.text
    for desk in room.desks[:2]:
        tap(desk, "more", "one")
    assert "Hands: 402 From earlier runs: 300" in room.text


def test_an_experiment_pools_its_rounds():
    room = Class(lambda: lessons.experiment(["greedy", "random"]), 2)
    for _run in range(2):
        for desk in room.desks:
            desk.act(lambda desk=desk: desk.view.start(10))
            while desk.view.is_running:
                tap(desk, "step")
        before = room.html
        room.reopen()
        assert room.html == before
    wins = sum(int(text.split()[0]) for desk in room.desks for _id, text, _v in given(desk))
    assert f"{wins / 40:.1%} Rounds played: 40 From earlier runs: 20" in room.text
    assert not can_reveal(room.placed)


def test_the_hands_of_an_edited_function_leave_the_pool():
    def reading(least):
        return lambda: lessons.simulate(lambda hand: len(hand) >= least, "R7", 2)

    before = Class(reading(2), 1)
    before.press("batch", "restart", "batch")
    for least, shown in ((2, "class 100.0% Hands: 200"), (3, "Nobody")):
        after = Class(reading(least), 0)
        after.desks = [after.desk(before.desks[0].profiles)]
        assert shown in after.text


def test_a_run_goes_on_after_a_function_has_had_to_rest(monkeypatch):
    room = Class(lambda: lessons.simulate(lambda hand: True, "R7", 2), 1)
    room.press("batch", "run")
    with monkeypatch.context() as patch, sharing_time(print):
        patch.setattr(Allowance, "seconds", lambda _self: 0)
        room.press("step")
        assert "Wait a moment" in room.desks[0].html
        room.reopen()
    room.press("batch")
    assert "Hands: 200" in room.text


def test_the_rounds_of_an_edited_bot_leave_the_pool():
    def after_editing(bot):
        room = Class(lambda: lessons.experiment([bot, "random"]), 0)
        room.desks = [room.desk(desk.profiles)]
        return room.text

    first = Class(lambda: lessons.experiment([lambda view: view.legal_moves[0], "random"]), 1)
    (desk,) = first.desks
    desk.act(lambda: desk.view.start(2))
    while desk.view.is_running:
        tap(desk, "step")
    assert "Rounds played: 2" in after_editing(lambda view: view.legal_moves[0])
    assert "Nobody" in after_editing(lambda view: view.legal_moves[-1])


def test_an_average_has_students_interval():
    values = Random(1).choices(range(50), k=30)
    runs = (Tally(1, value, value**2) for value in values)
    low, high = together(runs).interval(is_share=False)
    assert (low + high) / 2 == pytest.approx(sum(values) / 30)
    assert (high - low) / 2 == pytest.approx(2.04523 * stdev(values) / 30**0.5, rel=1e-5)
    for unfit in (Tally(29, 40, 100), Tally(50, 100, 200)):  # Too few, and all alike.
        assert unfit.interval(is_share=False) is None


@pytest.mark.parametrize("asked", [held("red") >= 8, held("red") >= 0, held("red"), points()])
def test_one_hand_or_no_spread_can_be_drawn(asked):
    room = Class(lambda: lessons.simulate(asked, ""), 1)
    for key in ("one", "batch"):
        room.press(key)
        room.reveal()
        assert room.html.count("<circle") == 1
        assert not re.search(r'class="tick"[^>]*>(-|10[1-9]%)', room.html)


def test_a_guess_and_a_run_are_recorded_once():
    room = Class(doubles(guess=True, id="odds"), 1)
    (desk,) = room.desks
    room.press("one", "one", "guess-3", "guess-3", "batch")
    hits = desk.view.sample.hits
    room.reopen()
    room.desks[0].refresh()
    run = "odds.run", f"{hits} of 102 ({hits / 102:.1%})", ""
    assert given(desk) == [("odds", "70%", GUESS), run]
    assert room.bars == [0, 0, 0, 0, 1, 0, 0]
    room.press("one", "restart")
    assert " of 103 " in given(desk)[-1][1]


def test_without_an_id_nothing_is_recorded():
    with as_descriptions():
        desk = Desk(doubles(guess=True)().make_view)
    tap(desk, "guess-3", "batch", "restart")
    assert not given(desk)


def test_a_guess_counts_as_it_stands():
    room = Class(lambda: lessons.choose("Which?", ["<b>a", "b", "c"]), 3)
    tap(room.desks[0], "guess-0", "guess-2")
    tap(room.desks[1], "guess-2")
    assert room.bars == [0, 0, 2]
    assert "<b>a" not in room.html
    assert not can_reveal(room.placed)


def test_a_marked_choice_counts_first_tries_and_hides_the_right_one():
    room = Class(lambda: lessons.choose("Which?", ["a", "b", "c"], answer="c"), 2)
    tap(room.desks[0], "guess-0", "guess-1", "guess-0", "guess-2", "start-over", "guess-2")
    tap(room.desks[1], "guess-2")
    room.reopen()
    assert (room.bars, "marked" in room.html) == ([1, 0, 1], False)
    room.reveal()
    assert re.search(r'class="marked">.*>c<', room.html)


def test_a_wild_guess_leaves_the_others_apart():
    rows = grouped([-5e8, 41, 48, 50, 50, 55, 59.5, 60, 62, 70, 1e9])
    assert [number for _label, number in rows] == [1, 2, 4, 2, 1, 1]
    assert [rows[n][0] for n in (0, 2, -1)] == ["< 40", "50 – <60", "≥ 80"]


def test_designs_are_ranked_by_the_lessons_figure_and_recorded():
    def sevens(rules):
        return {"Sevens": sum(card.number == 7 for card in rules.deck)}

    room = Class(lambda: lessons.explore(sevens, rules=lessons.pick_deck(id="deck")), 4)
    assert "Nobody" in room.text
    for desk in room.desks[:2]:
        tap(desk, "rules-7-more", "rules-7-more")
    tap(room.desks[2], "rules-7-fewer")
    room.reopen()
    assert re.findall("<b>(.*?)</b>", room.html) == ["Sevens", "7", "10"]
    assert given(room.desks[0])[-1] == ("deck", "Cards in all: 110. 7: 8 → 10", "")
    tap(room.desks[2], "rules-reset")
    assert room.html.count("<li>") == 1
    assert given(room.desks[2])[-1][1] == "Cards in all: 108."


def test_a_design_stands_in_its_lesson_on_the_board_and_in_the_report(tmp_path):
    cell = 'lessons.explore(lambda rules: 1, rules=lessons.pick_deck(id="deck"))'
    write_lesson(tmp_path / "decks.ipynb", "# Decks", "from dos_edu import lessons", cell)
    laptop = Laptop(tmp_path / "classes", tmp_path)
    laptop.paste("Ann", "Bo")
    laptop.room.send_everyone("decks.ipynb")
    ((_cell, placed),) = laptop.room.reading.blocks()
    laptop.join("Ann").press(placed.key, "rules-7-more")
    assert laptop["Ann"].progress.latest["deck"].title == "Decks"
    assert mark_of(placed, laptop["Ann"]) != mark_of(placed, laptop["Bo"])
    laptop.tap("tab-results")
    assert "Cards in all: 109. 7: 8 → 9" in laptop.text
    laptop.stop()


def test_other_blocks_are_not_pooled():
    assert Class(lambda: lessons.explore(lambda n: n, n=range(3)), 1).html is None
