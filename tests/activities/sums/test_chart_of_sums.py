"""The chart of sums is true of a child, wherever the child has worked."""

import json
from functools import partial
from itertools import product
from pathlib import Path

import pytest

from dos_edu.activities.class_task.page import ClassTaskView, TaskRun
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.activities.sums.double_matches import DoubleMatches, typed_deal
from dos_edu.activities.sums.levels import LEVELS, level_deal
from dos_edu.activities.sums.practice import STEPS, Practice, PracticeRound, choose_facts
from dos_edu.blocks.find import FindAll, FindView
from dos_edu.game.dealing import Dice
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.standing import FACTS, Fact
from dos_edu.ui.desk import Desk
from tests.activities.class_task.test_class_task import cards_of
from tests.activities.sums.children import WAYS_TO_MISS, Child
from tests.devices import Page

SEVENS = typed_deal("R1 B2 G3 Y4 R5 B6", "G7")
PLACES = json.loads(Path(__file__).with_name("places-64e49e1.json").read_text())


def recent(recorder):
    return {fact: record.recent for fact, record in recorder.progress.facts.items()}


def finish(series, child):
    child.work_through(series.current)
    while not series.done:
        series.advance()
        child.work_through(series.current)
    return series


def practice(step, child, record, dice):
    facts = choose_facts(STEPS[step], record.progress, dice)
    return finish(PracticeRound(step, facts, dice, record, step), child)


def hands(child, record, dice):
    for _ in range(6):
        child.work_through(FindAll(level_deal(LEVELS["to-10"], dice.randrange(9999)), record))


def class_task(activity, track, child, record, dice):
    task = ClassTask(activity, "to-10", "numbers-only", dice.randrange(9999), track=track)
    finish(TaskRun(task, record), child)


WORK = {step: partial(practice, step) for step in STEPS} | {
    "double matches": hands,
    "task: find": partial(class_task, "find", "core"),
    "task: build": partial(class_task, "build", "stretch"),
}


@pytest.mark.parametrize("work", WORK)
def test_the_sum_that_is_always_missed_is_the_only_one_to_try_again(work):
    small, large = (Fact(1, 3), Fact(2, 2), Fact(2, 3)), (Fact(3, 4), Fact(2, 8), Fact(4, 4))
    who_met_it = 0
    for seed, (hard, way) in enumerate(product(small if "5" in work else large, WAYS_TO_MISS)):
        child, record, dice = Child(hard, way, seed), Profiles(), Dice(seed)
        for _ in range(4):
            WORK[work](child, record, dice)
        who_met_it += child.misses > 0
        assert record.progress.fact(hard).state == ("missed" if child.misses else "new")
        assert not any("0" in record.progress.fact(fact).recent for fact in set(FACTS) - {hard})
        assert any(record.progress.fact(fact).state == "owned" for fact in FACTS)
    assert who_met_it >= 5


@pytest.mark.parametrize("step", list(STEPS)[:-1])
def test_the_repeats_of_one_hard_sum_hold_nobody_back(step):
    for seed in range(10):
        record, dice = Profiles(), Dice(seed)
        facts = choose_facts(STEPS[step], record.progress, dice)
        played = finish(PracticeRound(step, facts, dice, record, step), Child(facts[0], seed=seed))
        assert played.change == 1


@pytest.mark.parametrize(
    ("pairs", "results", "singles"),
    [
        ("16 25 34", {"1+6": "1", "2+5": "1", "3+4": "1"}, []),
        ("35 16 25 34", {}, ["1+6", "2+5", "3+4"]),
        ("25 35 16 34", {"2+5": "1"}, ["1+6", "3+4"]),
        ("16 25 35 45 34", {"1+6": "1", "2+5": "1", "3+4": "0"}, []),
        ("16 25 12 34", {"1+6": "1", "2+5": "1"}, ["3+4"]),
        ("16 61 25 34", {"1+6": "1", "2+5": "1", "3+4": "1"}, []),  # The same pair is no mistake.
    ],
)
def test_what_follows_a_wrong_pair_is_asked_singly_and_earns_nothing(pairs, results, singles):
    hand = FindAll(SEVENS, Profiles())
    for number in pairs.replace(" ", ""):
        hand.tap(int(number) - 1)
    Child(None).work_through(hand)
    assert recent(hand.recorder) == results
    assert [str(single.fact) for single in hand.singles] == singles


def test_a_pair_on_the_wrong_center_card_is_asked_singly():
    hand = FindAll(typed_deal("R3 B4 G1 Y6", "R7 B8"), Profiles())
    hand.offer(0, 1, 1)
    Child(Fact(3, 4)).work_through(hand)
    assert recent(hand.recorder)["3+4"] == "0"
    hand = FindAll(hand.deal, Profiles())
    hand.offer(0, 1, 1)
    Child(None).work_through(hand)
    assert (recent(hand.recorder), len(hand.singles)) == ({"1+6": "1"}, 1)


@pytest.mark.parametrize(
    ("held", "center", "results"),
    [("R3 B4 G3 Y4", "R7", {"3+4": "1"}), ("R3 B4", "R#", {}), ("R3 B4", "R7 G#", {})],
)
def test_a_hand_credits_a_sum_once_and_a_wild_number_never(held, center, results):
    hand = FindAll(typed_deal(held, center), Profiles())
    Child(None).work_through(hand)
    assert recent(hand.recorder) == results


def test_nothing_is_asked_singly_where_nothing_is_recorded():
    hand = FindAll(SEVENS)
    Child(Fact(3, 4), "hints").answer(hand)
    assert not hand.has_more


@pytest.mark.parametrize("level", LEVELS.values())
def test_a_single_sum_has_one_right_card(level):
    for seed in range(20):
        hand = FindAll(level_deal(level, seed), Profiles())
        hand.hint()
        Child(None).work_through(hand)
        for single in hand.singles:
            numbers = [card.number for card in single.hand]
            assert single.missing in numbers
            assert len(set(numbers)) == len(numbers) >= 4


def double_matches(desk):
    view = DoubleMatches(desk, table=SEVENS)
    view.set_mode("find")
    return view


FIXED_HANDS = [double_matches, partial(FindView, table=SEVENS, id="sevens")]


def tap_pairs(page, pairs):
    for number in pairs.replace(" ", ""):
        page.tap(f"hand-{int(number) - 1}")


@pytest.mark.parametrize("make_view", FIXED_HANDS)
def test_the_singles_follow_the_hand_on_the_screen_and_survive_a_reload(make_view):
    page = Page(make_view)
    tap_pairs(page, "35 16 25 34")
    for fact in Fact(1, 6), Fact(2, 5), Fact(3, 4):
        assert "Stars" not in page.html
        page.tap("next")
        page.reload()
        assert f"{fact.small} + ? = 7" in page.html
        numbers = [card.number for card in page.view.find.in_view.hand]
        if fact == (3, 4):
            page.tap(f"hand-{numbers.index(4) == 0:d}")
        page.tap(f"hand-{numbers.index(fact.large)}")
        page.reload()
    assert "Stars" in page.html
    assert ("You found them all!" in page.html) == isinstance(page.view, FindView)
    assert page.profiles.progress.facts == {"3+4": (1, 0, "0")}


@pytest.mark.parametrize("make_view", FIXED_HANDS)
def test_the_same_hand_over_again_makes_no_sum_owned(make_view):
    page = Page(make_view)
    for _ in range(3):
        tap_pairs(page, "16 25 34")
        assert page.view.find.done
        page.desk.act(page.desk.start_over)
    assert recent(page.profiles) == {"1+6": "1", "2+5": "1", "3+4": "1"}


def test_a_class_task_done_again_mends_a_miss_but_makes_no_sum_owned():
    task, record = ClassTask("build", "to-10", "numbers-only", 1), Profiles()
    hard = Fact(*sorted(task.questions()[0].matches[0].addends))
    for child in Child(hard), Child(None), Child(None):
        finish(TaskRun(task, record), child)
    assert {each.state for each in record.progress.facts.values()} == {"learning"}


def test_the_singles_change_no_mark_of_a_class_task():
    task, record = ClassTask("find", "to-10", "numbers-only", 1), Profiles()
    run = TaskRun(task, record)
    run.current.hint()
    finish(run, Child(None))
    assert run.asked[0].singles
    assert record.progress.class_tasks == {task.code: "01111"}


@pytest.mark.parametrize("way_back", ["start", "step-ways"])
def test_my_sums_keeps_the_round(way_back):
    page = Page(Practice)
    page.tap("step-ways")
    page.tap("hint")
    before = page.html
    page.tap("map")
    page.reload()
    assert "fact-map" in page.html
    assert "Back to the round" in page.html
    page.tap(way_back)
    assert page.html == before


def test_another_level_or_a_finished_round_gives_a_new_round():
    page = Page(Practice)
    for key in "step-ways", "map", "step-bonds-5":
        page.tap(key)
    assert finish(page.view.round, Child(None)).step == "bonds-5"
    page.tap("map")
    page.tap("start")
    assert (page.view.round.step, page.view.round.solved) == ("missing-5", 0)


@pytest.mark.parametrize("stored", PLACES, ids=lambda stored: stored["name"])
def test_a_place_of_an_earlier_release_is_the_same_round(stored):
    """That release wrote each place, and then played on without a mistake to list the cards."""
    kinds = {"round": Practice, "find": DoubleMatches, "run": ClassTaskView}
    view = Desk(kinds[stored["kind"]]).view
    view.restore(stored["place"])
    work = getattr(view, stored["kind"])
    question = getattr(work, "current", work)
    assert [cards_of(question), question.feedback.text] == stored["shown"]
    assert question.feedback.text in str(Desk(lambda desk: view).html)
    if work is not question:
        assert [*map(cards_of, finish(work, Child(None)).asked)] == stored["cards"]
