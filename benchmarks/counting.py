"""`chance` beside icepool: python -m benchmarks.counting"""

import resource
import time
from functools import reduce
from itertools import combinations
from operator import and_
from statistics import median

from dos_edu import DosError, Rules, chance, distribution, double_match_counts, held, match_count
from dos_edu.game import matching
from dos_edu.maths.measures import KINDS
from tests.peers import COMPOUND, icepool_double

REPEATS = 31
TOO_HARD = {
    "double matches on three cards": lambda: distribution(match_count("double"), "R7 B9 G10", 30),
    "two of every number": lambda: chance(
        reduce(and_, [held(number) == 2 for number in range(1, 11)], match_count("double") == 40),
        "R10 B9",
        30,
    ),
}


def milliseconds(function, *arguments, repeats=REPEATS):
    times = []
    for _ in range(repeats):
        matching._smallest_sum.cache_clear()  # The only cache that outlives a call.
        start = time.perf_counter()
        function(*arguments)
        times.append((time.perf_counter() - start) * 1000)
    return median(times)


def refused(ask):
    try:
        ask()
    except DosError:
        return
    raise AssertionError("This question is no longer too hard.")


if __name__ == "__main__":
    plain = lambda size: chance("double", "R7", size), lambda size: icepool_double(7, size)
    for name, (ours, theirs) in ({"a double match": plain} | COMPOUND).items():
        for size in (7, 20):
            assert ours(size) == theirs(size)
            mine, peer = milliseconds(ours, size), milliseconds(theirs, size)
            print(f"{name}, {size} cards: {mine:.2f} ms, icepool {peer:.2f} ms, {peer / mine:.1f}x")
    rows = list(combinations(dict.fromkeys(Rules().deck), 2))
    for kind in KINDS:
        slowest = max(milliseconds(chance, kind, row, repeats=3) for row in rows)
        print(f"{kind}, slowest of {len(rows)} rows of two cards: {slowest:.1f} ms")
    for size in (7, 30):
        taken = milliseconds(double_match_counts, "R7", size, repeats=5)
        print(f"double_match_counts on R7, {size} cards: {taken:.1f} ms")
    for name, ask in TOO_HARD.items():
        print(f"Refused after {milliseconds(refused, ask, repeats=1) / 1000:.1f} s: {name}")
    print(f"Most memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
