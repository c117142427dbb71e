"""`chance` beside icepool: python -m benchmarks.counting"""

import time
from itertools import combinations
from statistics import median

from dos_edu import Rules, chance
from dos_edu.game import matching
from dos_edu.maths.exact import EVENTS
from tests.peers import icepool_double

REPEATS = 31


def milliseconds(function, *arguments, repeats=REPEATS):
    times = []
    for _ in range(repeats):
        matching._smallest_sum.cache_clear()  # The only cache that outlives a call.
        start = time.perf_counter()
        function(*arguments)
        times.append((time.perf_counter() - start) * 1000)
    return median(times)


if __name__ == "__main__":
    for size in (7, 20, 30):
        assert chance("double", "R7", size) == icepool_double(7, size)
        ours, peer = (
            milliseconds(chance, "double", "R7", size),
            milliseconds(icepool_double, 7, size),
        )
        print(f"Double match on R7, {size} cards: {ours:.1f} ms, icepool {peer:.1f} ms")
    rows = list(combinations(dict.fromkeys(Rules().deck), 2))
    for event in EVENTS:
        slowest = max(milliseconds(chance, event, row, repeats=3) for row in rows)
        print(f"{event}, slowest of {len(rows)} rows of two cards: {slowest:.1f} ms")
