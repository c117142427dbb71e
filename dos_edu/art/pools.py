"""Pictures of a whole class's work, to be read from the back of the room. They have no names."""

from collections.abc import Callable, Sequence
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple

from dos_edu.art.markup import Child, Html, svg, tag

_WIDTH, _HEIGHT = 860, 500
_LEFT, _RIGHT, _TOP, _BOTTOM = 100, 740, 20, 445
_POOL = 800  # Where the whole class's mark stands.


class Estimate(NamedTuple):
    """A share or an average, with its interval if it has one."""

    value: float
    ends: tuple[float, float] | None

    def misses(self, exact: float) -> bool:
        return self.ends is not None and not self.ends[0] <= exact <= self.ends[1]


def round_step(width: float, most: int, least: float) -> float:
    """The smallest of 1, 2, 5, 10 and so on, of which `most` span the width."""
    powers = count(floor(log10(least)))
    steps = (digit * 10.0**power for power in powers for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= width)


def _ticks(values: Sequence[float], least: float) -> list[float]:
    step = round_step(max(values) - min(values), 5, least)
    first, last = floor(min(values) / step + 1e-9), ceil(max(values) / step - 1e-9)
    first -= first == last and first > 0
    return [round(n * step, 9) for n in range(first, max(last, first + 1) + 1)]


def runs_chart(
    runs: Sequence[Estimate],
    so_far: Sequence[float],
    pool: Estimate,
    exact: float | None,
    *,
    write: Callable[[float], str],
    across: tuple[str, str],
    label: str,
) -> Html:
    """A dot and a bar for each run, and a line through `so_far` to the mark of the `pool`.

    `across` has the words under the runs and under the pool.
    """
    values = [v for each in (*runs, pool) for v in (each.value, *(each.ends or ()))]
    ticks = _ticks([*values, *so_far, *([] if exact is None else [exact])], least=0.01)
    scale, gap = (_BOTTOM - _TOP) / (ticks[-1] - ticks[0]), (_RIGHT - _LEFT) / max(len(runs), 1)
    radius = min(11, max(3, gap * 0.42))

    def y(value: float) -> str:
        return f"{_BOTTOM - (value - ticks[0]) * scale:.1f}"

    def bar(x: object, each: Estimate) -> str:
        return f"M{x} {y(each.ends[0])}V{y(each.ends[1])}" if each.ends else ""

    def level(value: float) -> str:
        return f"M{_LEFT} {y(value)}H{_WIDTH}"

    def marks(kind: str, some: Sequence[tuple[str, Estimate]]) -> Html:
        bars = tag("path", d="".join(bar(*each) for each in some), stroke_width=radius * 0.6)
        # Written out, since there can be 300 of them at every tap.
        dots = (f'<circle cx="{x}" cy="{y(run.value)}" r="{radius:.1f}"/>' for x, run in some)
        return tag(f"g.{kind}", bars, Html("".join(dots)))

    xs = [f"{_LEFT + gap * (n + 0.5):.1f}" for n in range(len(runs))]
    placed = list(zip(xs, runs, strict=True))
    misses = [each for each in placed if exact is not None and each[1].misses(exact)]
    line = zip([*xs, _POOL], [*so_far, pool.value], strict=True)
    parts = (
        tag("path.grid", d="".join(map(level, ticks))),
        (tag("text.tick", write(tick), x=_LEFT - 10, y=y(tick), dy="0.35em") for tick in ticks),
        marks("runs", [each for each in placed if each not in misses]),
        marks("runs.missing", misses),
        tag("polyline.so-far", points=" ".join(f"{x},{y(value)}" for x, value in line)),
        tag("path.pool-bar", d=bar(_POOL, pool)),
        tag("path.pool-mark", d=f"M{_POOL - 30} {y(pool.value)}h60"),
        exact is not None and tag("path.exact", d=level(exact)),
        tag("text", across[0], x=(_LEFT + _RIGHT) / 2, y=_HEIGHT - 12),
        tag("text.pool-name", across[1], x=_POOL, y=_HEIGHT - 12),
    )
    return svg("runs-chart", _WIDTH, _HEIGHT, parts, label=label)


def count_bars(rows: Sequence[tuple[Child, int]], marked: int | None = None) -> Html:
    """A histogram on its side, which leaves room for long labels. Row `marked` stands out."""
    most = max((number for _label, number in rows), default=0) or 1
    body = (
        tag(
            "tr.marked" if place == marked else "tr",
            tag("th", label, scope="row"),
            tag("td", tag("i", style=f"--share:{number / most:.3f}"), tag("b", number)),
        )
        for place, (label, number) in enumerate(rows)
    )
    return tag("table.count-bars", tag("tbody", body), style=f"--rows:{len(rows)}")


def piles_chart(names: Sequence[str], sizes: Sequence[int], start: Sequence[int], top: int) -> Html:
    """A deck's piles as bars. What was added to `start` stands out, and what went is an outline."""

    def boxes(lows: Sequence[int], highs: Sequence[int]) -> str:
        spans = enumerate(zip(lows, highs, strict=True))
        return "".join(
            f"M{20 * n + 2} {84 - 82 * low / top:.1f}v{-82 * (high - low) / top:.1f}h16"
            f"v{82 * (high - low) / top:.1f}z"
            for n, (low, high) in spans
            if high > low
        )

    parts = (
        tag("path.kept", d=boxes([0] * len(sizes), list(map(min, sizes, start)))),
        tag("path.added", d=boxes(start, sizes)),
        tag("path.taken", d=boxes(sizes, start)),
        (
            tag("text", name, x=20 * n + 10, y=99, font_size=13 if len(name) < 3 else 9)
            for n, name in enumerate(names)
        ),
    )
    label = ", ".join(f"{name}: {size}" for name, size in zip(names, sizes, strict=True))
    return svg("piles-chart", 20 * len(names) + 4, 102, parts, label=label)
