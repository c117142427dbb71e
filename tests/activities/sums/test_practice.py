from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given

from dos_edu import cards
from dos_edu.activities.sums.practice import STEPS, PracticeRound, choose_facts, step_of
from dos_edu.blocks.find import FindAll
from dos_edu.game.dealing import Deal, Dice
from dos_edu.game.matching import fit
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.progress import PRACTICE_LEVELS
from dos_edu.learner.standing import FACTS, Fact
from tests.strategies import seeds


def answer(question, stumble=False):
    if stumble:
        question.hint()
    if not isinstance(question, FindAll):
        fits = [bool(fit(question.target, question.given, card)) for card in question.hand]
        question.tap(fits.index(True))
        return
    for pair in {match.hand_indices for match in question.matches}:
        for index in pair:
            question.tap(index)
    if not question.matches:
        question.say_none()


def new_round(step, rng, profiles):
    facts = choose_facts(STEPS[step], profiles.progress, rng)
    return PracticeRound(step, facts, rng, profiles, step_of(profiles.progress))


def play_round(step, profiles, rng, misses=lambda fact: False):
    played = new_round(step, rng, profiles)
    answer(played.current, misses(played.facts[0]))
    while not played.done:
        played.advance()
        answer(played.current, misses(played.facts[played.solved]))
    return played


def test_weak_facts_get_more_practice_than_under_random_choice():
    weak, profiles, rng, asked = (
        {Fact(3, 4), Fact(2, 7), Fact(4, 6)},
        Profiles(),
        Dice(1),
        Counter(),
    )
    for _ in range(40):
        played = play_round("missing-10", profiles, rng, lambda f: f in weak and rng.random() < 0.7)
        asked.update(played.facts[:6])  # Not counting the repeats within a round.
    assert sum(asked[fact] for fact in weak) / asked.total() > 2 * len(weak) / len(FACTS)
    assert len(asked) == len(FACTS) == 25


@pytest.mark.parametrize("step", STEPS)
def test_a_good_round_moves_up_and_records_each_fact(step):
    profiles, order = Profiles(), list(STEPS)
    played = play_round(step, profiles, Dice(2))
    assert played.next_step == order[min(order.index(step) + 1, len(order) - 1)]
    assert all(profiles.progress.fact(fact).right for fact in played.facts)


def test_a_missed_fact_comes_back_and_a_poor_round_moves_down():
    played = play_round("bonds-10", Profiles(), Dice(3), lambda fact: True)
    assert (played.facts[6:], played.next_step) == (played.facts[:2], "missing-5")


@pytest.mark.parametrize(
    ("level", "step", "misses", "after", "change"),
    [
        ("hands", "bonds-5", False, "hands", 0),
        ("hands", "bonds-10", True, "hands", 0),
        ("bonds-10", "bonds-10", True, "missing-5", -1),
        ("bonds-5", "missing-10", True, "bonds-5", 0),
        ("bonds-5", "bonds-10", False, "missing-10", 3),
    ],
)
def test_only_a_poor_round_at_ones_own_level_lowers_it(level, step, misses, after, change):
    profiles = Profiles()
    profiles.update(lambda progress: progress.reach_level(level))
    played = play_round(step, profiles, Dice(1), lambda fact: misses)
    assert (profiles.progress.level, played.change) == (after, change)
    assert tuple(STEPS) == PRACTICE_LEVELS


@pytest.mark.parametrize("step", ["bonds-5", "missing-10"])
def test_a_question_that_is_missed_and_left_counts(step):
    profiles = Profiles()
    played = new_round(step, Dice(1), profiles)
    played.current.hint()
    assert profiles.progress.facts == {str(played.facts[0]): (1, 0, "0")}


def test_a_hint_gives_each_wild_number_its_value():
    find = FindAll(Deal(cards("R# B4"), cards("G#")))
    for _ in range(3):
        find.hint()
    assert "You have" not in find.feedback.text
    assert "Let your # be 1." in find.feedback.text


@given(seeds)
def test_all_the_ways_asks_about_different_totals_that_have_several_bonds(seed):
    played = new_round("ways", Dice(seed), Profiles())
    totals = {fact.total for fact in played.facts}
    assert len(totals) == 3
    assert all(sum(fact.total == total for fact in FACTS) > 1 for total in totals)


def test_the_missing_addend_takes_each_position():
    rounds = (new_round("missing-10", Dice(n), Profiles()) for n in range(20))
    assert {played.current.form for played in rounds} == {"a+?=c", "?+a=c", "c=a+?"}


def test_a_slip_is_recorded_and_the_picture_follows_the_guess():
    profiles = Profiles()
    question = new_round("bonds-10", Dice(4), profiles).current
    pair = next(p for p in combinations(range(5), 2) if p != question.matches[0].hand_indices)
    question.tap(pair[0])
    assert question.picture.parts == (question.deal.hand[pair[0]].number,)
    question.tap(pair[1])
    assert profiles.progress.slips == {question.feedback.slip: 1}
