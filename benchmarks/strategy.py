"""The experiments of lesson 08, with its own bots: python -m benchmarks.strategy"""

import nbformat

from dos_edu import lessons, tournament
from dos_edu.maths.simulation import interval
from tools.refresh_notebooks import NOTEBOOKS

ROUNDS = 20_000


def experiment(bots, measure="first_bot", id=None):
    results = tournament(bots, ROUNDS, seed=1)
    wins = results.wins[0] if measure == "first_bot" else results.first_player_wins
    low, high = interval(wins, ROUNDS)
    print(f"{results.names}, {measure}: {wins / ROUNDS:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    lessons.experiment = experiment
    names = {}
    for cell in nbformat.read(NOTEBOOKS / "en/08_strategy.ipynb", 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    experiment(["greedy", "random"])
    experiment(["planner", "greedy"])
