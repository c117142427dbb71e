from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from dos_edu import DosError, Game, IllegalMove, Rules, cards, matches, score
from dos_edu.game.bots import BOTS, decide
from dos_edu.game.game import highest
from dos_edu.game.moves import CALL, CATCH, DRAW, END, PASS, lay_move, match_move, read_move
from dos_edu.game.rules import ENDINGS
from tests.strategies import PRESETS, seeds


def state(game):
    piles = (game.hands, game.center, game.draw_pile, game.discard_pile)
    return (*piles, game.scores, game.player, game.legal_moves())


def bot_move(game, rng):
    return decide(BOTS["random"], game.round, rng)


def played_out(game):
    rng = Random(0)
    while not game.is_over:
        game.play(bot_move(game, rng))
    return game


class AnyMoves(RuleBasedStateMachine):
    @initialize(
        players=st.integers(2, 4),
        seed=seeds,
        preset=st.sampled_from(PRESETS),
        ending=st.sampled_from(ENDINGS),
        every=st.sampled_from([1, 3]),  # A third of the deck runs out, and is reshuffled.
    )
    def deal(self, players, seed, preset, ending, every):
        rules = Rules.preset(preset)
        self.rules = replace(rules, ending=ending, deck=rules.deck[::every])
        self.game = Game(players, seed, self.rules)

    @rule(seed=seeds, count=st.integers(1, 12))
    def legal_moves(self, seed, count):
        rng = Random(seed)
        for _ in range(count):
            if not self.game.is_over:
                self.game.play(rng.choice(self.game.legal_moves()))
                self.no_card_is_lost_or_doubled()

    @rule(seed=seeds)
    def undo_and_play_again(self, seed):
        game = self.game
        if not game.is_over:
            before, move = state(game), Random(seed).choice(game.legal_moves())
            game.play(move)
            after = state(game)
            assert (game.undo(), state(game)) == (move, before)
            game.play(move)
            assert state(game) == after

    @rule(data=st.data())
    def any_move(self, data):
        game = self.game
        card = st.sampled_from([*game.hands[game.player], *game.center, *cards("R1")])
        move = data.draw(
            st.sampled_from([DRAW, END, CALL, CATCH, PASS])
            | st.builds(lay_move, card)
            | st.builds(match_move, st.lists(card, min_size=1, max_size=3), card)
        )
        before = state(game)
        if move in game.legal_moves():
            game.play(str(move))
            return
        if move in (CALL, CATCH) and not game.is_over:
            game.play(move)
        else:
            with pytest.raises(IllegalMove):
                game.play(move)
        assert state(game) == before

    @invariant()
    def no_card_is_lost_or_doubled(self):
        game = self.game
        piles = (*game.hands, game.center, game.draw_pile, game.discard_pile)
        assert Counter(card for pile in piles for card in pile) == Counter(self.rules.deck)

    @invariant()
    def there_is_a_legal_move_until_the_end(self):
        moves = self.game.legal_moves()
        assert bool(moves) != self.game.is_over
        assert [read_move(str(move)) for move in moves] == list(dict.fromkeys(moves))

    @invariant()
    def a_turn_starts_with_every_match_on_offer(self):
        game = self.game
        if DRAW in game.legal_moves():
            hand = game.hands[game.player]
            assert len(game.center) >= 2
            assert {move for move in game.legal_moves() if move.kind} == {
                match_move([hand[i] for i in m.hand_indices], game.center[m.center_index])
                for m in matches(hand, game.center)
            }


TestAnyMoves = AnyMoves.TestCase
TestAnyMoves.settings = settings(max_examples=40, stateful_step_count=40)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_gets_seven_cards_and_two_form_the_center_row(players):
    game = Game(players, 1)
    assert [*map(len, game.hands), len(game.center)] == [7] * players + [2]


def test_in_the_draw_for_dealer_a_wild_number_is_0_and_a_wild_dos_is_2():
    assert highest(dict(enumerate(cards("G# R1")))) == [1]
    assert highest(dict(enumerate(cards("R1 W2 G#")))) == [1]
    assert highest(dict(enumerate(cards("W2 R3 B3")))) == [1, 2]


def test_ties_draw_again_and_the_player_left_of_the_dealer_starts():
    games = [Game(4, seed) for seed in range(50)]
    assert any(len(game.dealer_draws) > 1 for game in games)
    for game in games:
        drawing = [0, 1, 2, 3]
        for draw in game.dealer_draws:
            assert list(draw) == drawing
            drawing = highest(draw)
        assert drawing == [(game.player - 1) % 4]


@pytest.mark.parametrize("rules", PRESETS)
def test_the_winner_scores_the_other_hands_and_deals_until_someone_has_200(rules):
    game, rng, expected = Game(3, 5, rules), Random(0), [0, 0, 0]
    while not game.is_over:
        assert max(game.scores) < 200
        table, mover = game.round, game.player
        game.play(bot_move(game, rng))
        if not table.hands[mover]:
            expected[mover] += sum(score(hand, rules) for hand in table.hands)
            assert game.scores == expected
            assert game.is_over or game.player == (mover + 1) % 3
    assert game.scores[game.places[0]] >= 200


def test_the_house_rules_keep_no_score():
    one, on = (played_out(Game(4, 2, Rules(ending=e))) for e in ("one-round", "places"))
    assert one.scores == on.scores == [0] * 4
    assert (one.places, sorted(on.places)) == (on.places[:1], [0, 1, 2, 3])


def test_a_seed_and_the_moves_replay_a_game():
    game = played_out(Game(3))
    replay = Game(3, game.seed)
    for move in game.moves:
        replay.play(str(move))
    assert state(replay) == state(game)


def test_a_seed_gives_the_same_game_in_every_release():
    game = Game(2, 2026)
    assert (game.player, str(game.center), str(game.hands[0])) == (
        1,
        "B1 R10",
        "B8 G# R3 Y# W2 R4 B#",
    )


def test_a_game_is_not_refused_for_what_it_dealt_itself():
    game = Game(2, 1, "numbers-only")
    while len(game.center) <= 20:
        game.play(game.legal_moves()[-1])
    assert matches(game.hands[0], game.center)


@pytest.mark.parametrize("players", [1, 5, "2"])
def test_two_to_four_can_play(players):
    with pytest.raises(DosError, match="from 2 to 4"):
        Game(players)


def test_undo_goes_back_through_scored_rounds_to_the_deal_and_no_further():
    game, rng, states = Game(2, 3, Rules(winning_score=60)), Random(0), []
    while not game.is_over:
        states.append(state(game))
        game.play(bot_move(game, rng))
    for earlier in reversed(states):
        game.undo()
        assert state(game) == earlier
    with pytest.raises(DosError, match="no move to take back"):
        game.undo()
