import io
import sys
from dataclasses import replace
from itertools import count
from zlib import crc32

import pytest

from dos_edu import DosError, Rules, best_turn, time_limit, tournament
from dos_edu.game.bots import BOTS
from dos_edu.maths import simulation
from dos_edu.maths.simulation import interval


def test_a_seed_repeats_a_tournament_and_wins_follow_the_order_given():
    results = tournament(["random", "planner", "random"], 150, seed=1)
    assert results == tournament(["random", "planner", "random"], 150, seed=results.seed)
    assert (sum(results.wins), max(results.wins)) == (150, results.wins[1])
    assert "planner" in results._repr_html_()


def nosy(view):
    """Its choice depends on every field of the view, and on the order of each."""
    seen = repr((view.hand, view.center, view.others, view.bonus, view.rng.random()))
    moves = [move for move in view.legal_moves if move.kind] or view.legal_moves
    return moves[crc32(seen.encode()) % len(moves)]


def nosy_in_words(view):
    return str(nosy(view))


SMALL_DECK = Rules(deck=Rules().deck[::3])  # It is reshuffled often.


@pytest.mark.parametrize(
    ("bots", "seed", "rules", "released"),
    [
        (["greedy", "greedy"], 1, "classic", ([46, 54], 812, 56, 557)),
        (["random", "planner"], 2, "wild-dos-40", ([34, 66], 832, 58, 584)),
        ([nosy, "greedy", nosy_in_words], 3, "numbers-only", ([32, 36, 32], 1223, 41, 840)),
        (["random", nosy, "planner", "greedy"], 4, SMALL_DECK, ([6, 14, 44, 36], 926, 26, 798)),
    ],
)
def test_a_seed_gives_the_results_of_the_first_release(bots, seed, rules, released):
    got = tournament(bots, 100, seed, rules)
    assert (got.wins, got.turns, got.first_player_wins, got.shrinking_turns) == released


def test_a_view_stays_as_it_was_while_the_game_goes_on():
    kept = []

    def keeper(view):
        kept.append((view, repr(view)))
        return view.legal_moves[0]

    tournament([keeper, "greedy"], 5, seed=1)
    assert len(kept) > 5
    assert all(repr(view) == then for view, then in kept)


def test_a_move_from_an_earlier_view_is_checked_again():
    offered = []

    def repeats(view):
        offered.append(view.legal_moves[0])
        return offered[0]

    with pytest.raises(DosError, match="Cannot play"):
        tournament([repeats, "greedy"], 1, seed=1)


@pytest.mark.parametrize("action", ["match", "lay"])
def test_a_legal_move_with_other_cards_put_in_is_refused(action):
    def sheds_all(view):
        for move in view.legal_moves:
            if move.action == action and len(view.hand) > 2:
                return replace(move, cards=view.hand)
        return view.legal_moves[0]

    with pytest.raises(DosError, match="Cannot play"):
        tournament([sheds_all, "greedy"], 5, seed=1)


def test_seats_rotate():
    starts = []

    def watcher(name):
        def bot(view):
            if view.others == (7, 7) and len(view.hand) == 7 and "draw" in str(view.legal_moves):
                starts.append(name)
            return view.legal_moves[0]

        return bot

    contest = simulation.Tournament([watcher(name) for name in "abc"], 1, "classic")
    first = []
    for _ in range(6):
        starts.clear()
        contest.play_round()
        first.append(starts[0])
    assert "".join(first) == "abcabc"


def test_wilson_intervals():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)


def test_an_interrupt_keeps_the_rounds_so_far():
    calls = count()

    def impatient(view):
        if next(calls) == 300:
            raise KeyboardInterrupt
        return view.legal_moves[0]

    stopped = tournament([impatient, "greedy"], 10**9, seed=1)
    assert 0 < stopped.rounds < 300
    assert stopped.wins == tournament([impatient, "greedy"], stopped.rounds, seed=1).wins


def crashes(view):
    return 1 / 0


def cheats(view):
    return "end"


def forgets(view):
    pass


def hangs(view):
    while view.hand:
        pass


def stalls(view):
    return "call"


def gives_a_card(view):
    return view.hand[0]


@pytest.mark.parametrize(
    ("bot", "problem"),
    [
        (crashes, "ZeroDivisionError.*in crashes: return 1 / 0"),
        (cheats, "First make a match"),
        (forgets, "Is a return missing"),
        (hangs, "still running.*in hangs: "),
        (stalls, "returns “call” again and again"),
        (lambda view: "catch", "returns “catch” again and again"),
        (gives_a_card, "is not a move"),
    ],
)
def test_a_failing_bot_is_named_with_the_position(bot, problem, monkeypatch):
    monkeypatch.setattr(time_limit, "monotonic", count(0, 0.001).__next__)
    with pytest.raises(
        DosError, match=rf"(?s)Bot 2 \({bot.__name__}\).*{problem}.*Hand: \w+.*Center"
    ):
        tournament(["greedy", bot], 5, seed=1)


def test_a_round_that_never_ends_is_refused():
    def treads_water(view):
        last = view.legal_moves[-1]
        return last if not last.cards else next(m for m in view.legal_moves if len(m.cards) == 1)

    with pytest.raises(DosError, match="none of these bots"):
        tournament([treads_water, treads_water], 1, seed=1)


def test_only_a_learners_bot_is_watched(monkeypatch):
    watched = set()

    def spy(bot, view, printed):
        watched.add(bot)
        return bot(view)

    monkeypatch.setattr("dos_edu.game.bots.call_with_time_limit", spy)
    tournament(["greedy", BOTS["random"], nosy], 3, seed=1)
    assert watched == {nosy}


def test_a_bot_may_lean_on_the_kit_and_call_for_itself():
    moves = count()

    def borrows(view):
        if view.center:
            best_turn(view.hand, view.center)
        return BOTS["planner"](view)

    def calls(view):
        return "call" if next(moves) % 2 else view.legal_moves[0]

    own, built_in = (tournament([bot, "greedy"], 20, seed=1) for bot in (borrows, "planner"))
    assert (own.wins, own.turns) == (built_in.wins, built_in.turns)
    assert tournament([calls, "greedy"], 30, seed=1).rounds == 30


@pytest.mark.parametrize("bots", ["greedy", ["greedy"], ["greedy", "clever"], ["greedy", 3]])
def test_bad_bots(bots):
    with pytest.raises(DosError):
        tournament(bots, 1)


def test_a_terminal_gets_a_progress_bar(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(simulation, "SECONDS_BETWEEN_UPDATES", 0)
    tournament(["greedy", "greedy"], 2)
    assert "#.." in terminal.getvalue()
