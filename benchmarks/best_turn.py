"""Time `best_turn` on 300 seeded tables of each kind: python -m benchmarks.best_turn"""

import time
from random import Random
from statistics import median, quantiles

from dos_edu import DosError, Rules, best_turn, deal
from dos_edu.game.card import is_wild
from dos_edu.game.dealing import shuffled

TABLES = 300


def usual(seed):
    dealt = deal(seed)
    return dealt.hand, dealt.center


def crowded(seed, hand=15, center=8):
    """From 4 to 14 of the cards are wild, where a fair deal of 23 has about 4."""
    rng = Random(seed)
    deck, wilds = shuffled(Rules().deck, rng), 4 + seed % 11
    chosen = [card for card in deck if is_wild(card)][:wilds]
    chosen += [card for card in deck if not is_wild(card)][: hand + center - wilds]
    table = shuffled(chosen, rng)
    return table[:hand], table[hand:]


def measure(name, table):
    times, refused = [], 0
    for hand, center in map(table, range(TABLES)):
        start = time.perf_counter()
        try:
            best_turn(hand, center)
        except DosError:
            refused += 1
        times.append((time.perf_counter() - start) * 1000)
    high = quantiles(times, n=20)[-1]
    print(
        f"{name}: median {median(times):.1f} ms, 95th percentile {high:.1f} ms,"
        f" slowest {max(times):.0f} ms, refused {refused}"
    )


if __name__ == "__main__":
    measure("7 cards on 2", usual)
    measure("15 cards on 8, many wilds", crowded)
    measure("30 cards on 20, the limit", lambda seed: crowded(seed, 30, 20))
