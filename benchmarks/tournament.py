"""`tournament` beside RLCard's UNO: pip install rlcard==1.2.0; python -m benchmarks.tournament"""

import time
from statistics import median

import psutil
import rlcard
from rlcard.agents.random_agent import RandomAgent
from rlcard.games.uno.game import UnoGame

from dos_edu import tournament

ROUNDS, REPEATS = 1000, 9


def ours():
    return tournament(["greedy", "greedy"], ROUNDS, seed=1).turns


def rlcard_environment():
    """As RLCard's own examples play: `env.run` with random agents."""
    env = rlcard.make("uno", config={"seed": 1})
    env.set_agents([RandomAgent(env.num_actions)] * env.num_players)
    for _ in range(ROUNDS):
        env.run(is_training=True)
    return env.timestep


def rlcard_bare_game():
    """Its game class alone, without encoding each state for a learning agent."""
    game, turns = UnoGame(), 0
    game.np_random.seed(1)
    for _ in range(ROUNDS):
        state, _player = game.init_game()
        while not game.is_over():
            actions = state["legal_actions"]
            state, _player = game.step(actions[game.np_random.randint(len(actions))])
            turns += 1
    return turns


def timed(play):
    """In processor time, which other programs on the machine disturb least."""
    start = time.process_time()
    turns = play()
    seconds = time.process_time() - start
    return ROUNDS / seconds, turns / seconds


if __name__ == "__main__":
    players = (ours, rlcard_environment, rlcard_bare_game)
    runs = [[timed(play) for play in players] for _ in range(REPEATS)]
    for play, samples in zip(players, zip(*runs, strict=True), strict=True):
        rounds, turns = map(median, zip(*samples, strict=True))
        print(f"{play.__name__}: {rounds:.0f} rounds/s, {turns:.0f} turns/s")
    ratios = [own[0] / bare[0] for own, _environment, bare in runs]
    print(f"ours / bare game: {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")
    for rounds in (10_000, 100_000):
        tournament(["greedy", "greedy"], rounds, seed=1)
        print(f"After {rounds} rounds: {psutil.Process().memory_info().rss / 1e6:.1f} MB")
