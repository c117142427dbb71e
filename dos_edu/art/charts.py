"""Charts. A chart is an HTML table with drawn marks, and so its own text alternative.

They take the text color of the page and one blue that stands out on light and on dark. Nothing is
told by color alone. Styles are inline, so that a chart also works as a plain cell output.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate, count
from math import ceil, floor, log10
from numbers import Integral
from typing import Any

from dos_edu.art.markup import Child, Html, join, svg, svg_text, tag
from dos_edu.art.prose import prose
from dos_edu.i18n import _, current_language, decimal, exact, percent

BLUE, ORANGE = "#2f86d6", "#d9730d"
MAX_GROUPS = 16
_TAIL = Fraction(1, 500)
# The second series is hollow, so that the two differ in more than color.
_PAINTS = (
    f"background:{BLUE}",
    f"background:{ORANGE}40;box-shadow:inset 0 0 0 1.5px {ORANGE}",
)
_CELL = "padding:.2em .5em;text-align:right;background:none;color:inherit;border:0"


@dataclass(frozen=True)
class Chart:
    """A chart as a notebook shows it: as markup, or with the same figures as text."""

    html: Html
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def _table(headings: Sequence[Child], rows: Sequence[Sequence[Child]]) -> Html:
    """Each row is a label, its marks, and one or more figures."""
    first, middle, *last = headings
    head = tag(
        "tr",
        tag("th", first, scope="col", style=_CELL),
        tag("td", middle, style=f"{_CELL};width:{55 if len(last) == 1 else 45}%"),
        (tag("th", heading, scope="col", style=_CELL) for heading in last),
        style="background:none",
    )
    body = (
        tag(
            "tr",
            tag("th", label, scope="row", style=_CELL),
            tag("td", tag("div", marks, style="position:relative;height:1.3em"), style=_CELL),
            (tag("td", value, style=_CELL) for value in values),
            style="background:none",
        )
        for label, marks, *values in rows
    )
    style = (
        "width:100%;margin:0;font:inherit;color:inherit;table-layout:auto;border-collapse:collapse"
    )
    if len(last) > 1:  # On a phone, smaller figures leave room for the bars.
        style += ";font-size:clamp(.75em,3.4vw,1em)"
    return tag("table.chart", tag("thead", head), tag("tbody", body), style=style)


def _mark(start: float, end: float, style: str) -> Html:
    """A box between two shares of the chart's width."""
    place = f"position:absolute;left:{start:.2%};width:{end - start:.2%}"
    return tag("div", style=f"{place};print-color-adjust:exact;{style}")


def bar_chart(
    series: Mapping[str, Mapping[Any, Fraction]],
    across: str,
    measured: str,
    *,
    shares: bool,
    title: str = "",
) -> Chart:
    """For each key, a bar from zero for each of one or two named series.

    With `shares` the values are shown in percent. A key that a series lacks is shown as a dash.
    """
    keys = list(dict.fromkeys(key for values in series.values() for key in values))
    top = max((float(value) for each in series.values() for value in each.values()), default=0) or 1
    write = percent if shares else decimal
    is_alone = len(series) == 1
    if not is_alone and all(isinstance(key, Integral) for key in keys):
        keys.sort()  # A tally has its keys in the order in which they came up.
    places = ["top:0;bottom:0"] if is_alone else ["top:0;bottom:52%", "top:52%;bottom:0"]
    rows, lines = [], []
    for key in keys:
        bars = [
            _mark(0, float(values[key]) / top, f"{place};{paint};border-radius:0 .3em .3em 0")
            for values, place, paint in zip(series.values(), places, _PAINTS, strict=False)
            if key in values
        ]
        written = [write(values[key]) if key in values else "–" for values in series.values()]
        label = str(key)
        unbroken = tag("span", label, style="white-space:nowrap") if _is_range(label) else label
        rows.append((unbroken, bars, *written))
        lines.append(f"{key}: {' | '.join(written)}")
    if is_alone:
        table = _table((prose(across), None, prose(measured)), rows)
    else:
        above = tag("div", prose(measured), style="text-align:left;font-weight:700")
        table = _table((prose(across), above, *map(_legend, series, _PAINTS)), rows)
        measured = f"{measured} ({' | '.join(series)})".strip()
    caption = bool(title) and tag(
        "p", tag("b", prose(title)), style="margin:.4em 0;text-align:center"
    )
    heading = f"{across}: {measured}" if across else measured
    return Chart(join(caption, table), "\n".join(filter(None, [title, heading, *lines])))


def _is_range(label: str) -> bool:
    return bool(re.fullmatch(r"[≤≥] \S+|\d+–\d+", label))


def _legend(name: str, paint: str) -> Html:
    size = "width:2.4em;height:.62em;margin:.15em 0 0 auto;border-radius:0 .3em .3em 0"
    return join(prose(name), tag("div", style=f"{size};print-color-adjust:exact;{paint}"))


def histogram(series: Mapping[str, Mapping[int, Any]], across: str) -> Chart:
    """How often each whole number occurs, in one or two series of counts or chances."""
    return bar_chart(grouped_shares(series), across, _("Share of hands"), shares=True)


def grouped_shares(series: Mapping[str, Mapping[int, Any]]) -> dict[str, dict[str, Fraction]]:
    """Each series as shares of its sum, in few enough groups to read.

    The last series decides the groups, so that they stay put while the first one grows.
    """
    shares: dict[str, dict[int, Fraction]] = {}
    for name, values in series.items():
        total = sum(map(exact, values.values()))
        shares[name] = {key: exact(value) / total for key, value in values.items() if total}
    keys = sorted({key for values in shares.values() for key in values})
    groups = _groups(keys, shares[name] or dict.fromkeys(keys, Fraction(1, len(keys) or 1)))
    return {
        name: {
            label: sum((share for key, share in values.items() if key in group), Fraction(0))
            for label, group in groups.items()
            if values
        }
        for name, values in shares.items()
    }


def _groups(keys: Sequence[int], shares: Mapping[int, Fraction]) -> dict[str, range]:
    """Ranges of one round width that cover the sorted keys. A thin tail is a single range."""
    if len(keys) <= MAX_GROUPS:
        has_room = keys and keys[-1] - keys[0] < MAX_GROUPS  # For the gaps as well.
        shown = range(keys[0], keys[-1] + 1) if has_room else keys
        return {decimal(key): range(key, key + 1) for key in shown}
    so_far = list(accumulate(shares.get(key, 0) for key in keys))
    low, high = (keys[bisect_left(so_far, end)] for end in (_TAIL, 1 - _TAIL))
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(each for each in widths if high // each - low // each < MAX_GROUPS - 2)
    first, stop = low // width * width, (high // width + 1) * width
    groups = {f"≤ {decimal(first - 1)}": range(keys[0], first)}
    for start in range(first, stop, width):
        ends = dict.fromkeys((start, start + width - 1))
        groups["–".join(map(decimal, ends))] = range(start, start + width)
    groups[f"≥ {decimal(stop)}"] = range(stop, keys[-1] + 1)
    return {label: group for label, group in groups.items() if group}


def interval_chart(
    rows: Sequence[tuple[str, float, tuple[float, float]]], fair: float, headings: tuple[str, str]
) -> Html:
    """Win rates with their intervals, against a dashed line at the `fair` share."""
    ends = [fair - 0.05, fair + 0.05, *(end for _name, _rate, span in rows for end in span)]
    left, right = floor(min(ends) * 20 + 1e-9) / 20, ceil(max(ends) * 20 - 1e-9) / 20

    def at(share: float) -> float:
        return (share - left) / (right - left)

    def marks(rate: float, low: float, high: float) -> list[Html]:
        return [
            _mark(at(fair), at(fair), "top:-.4em;bottom:-.4em;border-left:2px dashed"),
            _mark(at(low), at(high), f"top:30%;bottom:30%;background:{BLUE};border-radius:.2em"),
            _mark(at(rate), at(rate), "top:0;bottom:0;border-left:4px solid;margin-left:-2px"),
        ]

    axis = tag(
        "div",
        (tag("span", percent(share, 0)) for share in (left, right)),
        style="display:flex;justify-content:space-between;font-size:.85em",
    )
    body = [(name, marks(rate, *span), _with_interval(rate, *span)) for name, rate, span in rows]
    legend = _("The bar is the 95% interval. The dashed line is an even chance: {share}.")
    note = tag("p", legend.format(share=percent(fair, 0)), style="font-size:.85em;margin:.4em 0")
    return tag("div", _table((headings[0], axis, headings[1]), body), note)


def _with_interval(rate: float, low: float, high: float) -> Html:
    span = tag("small", f"{percent(low)} – {percent(high)}", style="display:block")
    return tag("span", tag("b", percent(rate)), " ", span)


def results_chart(rows: Sequence[tuple[str, float, tuple[float, float]]], rounds: int) -> Html:
    """A tournament, with a name, a win rate and its interval in each row."""
    played = tag("p", _("Rounds played: {count}").format(count=decimal(rounds)))
    return tag("div", played, interval_chart(rows, 1 / len(rows), (_("Player"), _("Rounds won"))))


_WIDTH, _INK = 340, "currentColor"
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, _WIDTH - 24, 10, 180


def _text(x: float, y: float, text: str, size: int = 14, **more: object) -> Html:
    return svg_text(x, y, text, size, _INK, **more)


def _line(*points: tuple[float, float], stroke: str = _INK, **more: object) -> Html:
    written = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return tag("polyline", points=written, stroke=stroke, **{"fill": "none", **more})


def _place(most: int, hands: int, share: float) -> tuple[float, float]:
    return _LEFT + (_RIGHT - _LEFT) * log10(hands) / log10(most), _BOTTOM - (_BOTTOM - _TOP) * share


@cache  # Every pupil's chart is drawn again at each step of dealing.
def _axes(most: int, across: str, _language: str) -> Html:
    at = partial(_place, most)
    parts = [_text((_LEFT + _RIGHT) / 2, _BOTTOM + 37, across, 13)]
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts.append(_line(at(1, share), at(most, share), opacity=0.2))
        parts.append(
            _text(_LEFT - 5, at(1, share)[1] + 4, percent(share, 0), 12, text_anchor="end")
        )
    for hands in (10**power for power in range(int(log10(most)) + 1)):
        parts.append(_line(at(hands, 0), at(hands, 1), opacity=0.2))
        parts.append(_text(at(hands, 0)[0], _BOTTOM + 18, decimal(hands), 12))
    return join(parts)


def convergence(
    trail: Sequence[tuple[int, int]],
    most: int,
    across: str,
    label: str,
    *,
    dashed: float | None = None,
    dotted: float | None = None,
    band: Callable[[int, int], tuple[float, float]] | None = None,
) -> Html:
    """The share of hits so far, for each (hits, hands) of `trail`, against up to two fixed shares.

    `band` gives the interval to shade around each (hits, hands).
    """
    at = partial(_place, most)
    parts = [_axes(most, across, current_language())]
    if trail and band:
        spans = [(hands, *band(hits, hands)) for hits, hands in trail]
        lows = [at(hands, low) for hands, low, _high in spans]
        highs = [at(hands, high) for hands, _low, high in reversed(spans)]
        parts.append(_line(*lows, *highs, stroke="none", fill=BLUE, opacity=0.2))
    if trail:
        path = [at(hands, hits / hands) for hits, hands in trail]
        parts += [
            _line(*path, stroke=BLUE, stroke_width=2.5, stroke_linejoin="round"),
            tag("circle", cx=path[-1][0], cy=path[-1][1], r=4, fill=BLUE),
        ]
    for level, color, width, dashes in ((dotted, ORANGE, 2.5, "2 3"), (dashed, _INK, 1.5, "6 4")):
        if level is not None:
            ends = at(1, level), at(most, level)
            parts.append(_line(*ends, stroke=color, stroke_width=width, stroke_dasharray=dashes))
    return svg("convergence", _WIDTH, _BOTTOM + 42, parts, label=label)
