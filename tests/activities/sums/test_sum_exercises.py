import pytest
from hypothesis import given
from hypothesis import strategies as st

from dos_edu import DosError, cards
from dos_edu.activities.sums.double_matches import typed_deal
from dos_edu.activities.sums.levels import LEVELS, level_deal
from dos_edu.activities.sums.questions import missing_cards
from dos_edu.blocks.find import FindAll
from dos_edu.blocks.matches import MatchList, wild_values
from dos_edu.blocks.missing_card import MissingCard
from dos_edu.game.card import is_wild
from dos_edu.game.matching import double_matches, fit
from dos_edu.learner.feedback import diagnose
from dos_edu.ui.controls import whole_number
from tests.strategies import real_cards, seeds

levels = st.sampled_from(list(LEVELS.values()))


@pytest.mark.parametrize(
    ("played", "target", "slip", "words"),
    [
        ("R3 B5", "G7", "off-by-one", "3 + 5 = 8. That is one too many for 7."),
        ("R1 B3", "G7", "too-low", "3 too few"),
        ("G1 G3", "G7", "color-only", "only a bonus"),
        ("R9 B2", "G7", "difference", "9 − 2 is 7, but in DOS we add"),
        ("R1 B3 Y3", "G7", "three-cards", "At most two"),
        ("R# B7", "G7", "wild-number", "never 0"),
        ("R6 B5", "G#", "wild-number", "never more than 10"),
        ("W2 B4", "G7", "wild-dos", "always 2"),
    ],
)
def test_a_wrong_play_gets_its_own_reason(played, target, slip, words):
    feedback = diagnose(*real_cards(target), real_cards(played))
    assert feedback.slip == slip
    assert words in feedback.text


@given(levels, seeds)
def test_level_deals_are_manageable(level, seed):
    dealt = level_deal(level, seed)
    everything = cards(dealt.hand + dealt.center, level.rules)
    assert len(double_matches(dealt.hand, dealt.center)) <= level.most_matches
    assert any(map(is_wild, everything)) == level.wilds
    assert all((card.number or 0) <= level.top for card in everything)


def test_every_sum_occurs_and_so_does_no_sum():
    found = [
        double_matches(dealt.hand, dealt.center)
        for dealt in (level_deal(LEVELS["to-10"], seed) for seed in range(300))
    ]
    assert len({tuple(sorted(m.addends)) for some in found for m in some}) == 25
    assert 20 < found.count([]) < 80


@pytest.mark.parametrize(
    ("level", "table"),
    [("to-5", "Y5 R5 R1 G1 B4 on G4 G5"), ("to-10", "G3 Y1 Y10 G10 Y7 R1 B6 on G5 G4")],
)
def test_the_deal_codes_of_a_level_never_change(level, table):
    dealt = level_deal(LEVELS[level], 7)
    assert f"{dealt.hand} on {dealt.center}" == table


def test_explore_lights_up_the_partners_of_a_card_and_names_wilds():
    explore = MatchList(typed_deal("R3 B4 G# Y9", "R7"))
    explore.choose_card(0)
    assert [m.hand_indices for m in explore.in_focus] == [(0, 1), (0, 2)]
    explore.choose_sum(explore.in_focus[1])
    assert "# stands for 4" in explore.feedback.text
    assert wild_values(explore.deal, explore.chosen) == ({2: "= 4"}, {})
    assert "No two cards" in MatchList(typed_deal("R9 B9", "R7")).feedback.text


def test_find_all_counts_a_pair_once_in_either_order():
    game = FindAll(typed_deal("R3 B4 G1 Y6", "R7 B9"))
    for index in (0, 1, 1, 0):
        game.tap(index)
    assert (len(game.found), game.feedback.slip, game.stumbles) == (1, "same-pair", 0)


@given(levels, seeds)
def test_the_hints_alone_lead_to_the_end(level, seed):
    game = FindAll(level_deal(level, seed))
    while game.left:
        shown = []
        for _ in range(4):
            game.hint()
            shown.append((len(game.hinted_center), len(game.hinted_cards), game.feedback.picture))
        assert [(c, h, bool(p)) for c, h, p in shown] == [
            (1, 0, 0),
            (1, 1, 0),
            (1, 1, 1),
            (1, 2, 1),
        ]
        for index in game.hinted_cards:
            game.tap(index)
    if not game.matches:
        game.say_none()
    assert game.done


def test_there_is_none_is_wrong_when_there_is_one():
    game = FindAll(typed_deal("R3 B4", "B9 R7"))
    game.say_none()
    assert (game.done, game.feedback.slip, game.hinted_center) == (False, "missed-pair", (1,))


@given(levels, seeds)
def test_each_missing_card_is_in_the_hand_once(level, seed):
    for question in missing_cards(level, seed):
        (right,) = (
            i for i, c in enumerate(question.hand) if fit(question.target, question.given, c)
        )
        question.tap(right - 1)
        assert (question.done, question.feedback.tone) == (False, "wrong")
        question.tap(right)
        assert question.done


def test_the_whole_given_for_the_part_is_named():
    question = MissingCard(*cards("R7 B3"), cards("G7 Y4"))
    question.tap(0)
    assert question.feedback.slip == "whole-for-part"


def test_typed_numbers_and_tables():
    assert [whole_number(text) for text in (" 42 ", "４２", "123 456")] == [42, 42, 123456]
    with pytest.raises(DosError, match="whole number"):
        whole_number("4.2")
    with pytest.raises(DosError, match="only 2 copies of R7"):
        typed_deal("R7 R7", "R7")
