"""Charts as HTML tables: the marks are decoration, and the table is the text alternative.

They take the text color of the page and one blue that stands out on light and on dark. Nothing is
told by color alone. Styles are inline, so that a chart also works as a plain cell output.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor

from dos_edu.art.markup import Child, Html, tag
from dos_edu.game.drawable import chart
from dos_edu.i18n import _, decimal, percent
from dos_edu.maths.simulation import Results

BLUE, ORANGE = "#2f86d6", "#d9730d"
_CELL = "padding:.2em .5em;text-align:right;background:none;color:inherit;border:0"


@dataclass(frozen=True)
class Chart:
    """What a notebook shows: the markup, or the same figures as text."""

    html: Html
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def _table(headings: Sequence[Child], rows: Sequence[tuple[str, Child, Child]]) -> Html:
    first, middle, last = headings
    head = tag(
        "tr",
        tag("th", first, scope="col", style=_CELL),
        tag("td", middle, style=f"{_CELL};width:55%"),
        tag("th", last, scope="col", style=_CELL),
        style="background:none",
    )
    body = (
        tag(
            "tr",
            tag("th", label, scope="row", style=_CELL),
            tag("td", tag("div", marks, style="position:relative;height:1.3em"), style=_CELL),
            tag("td", value, style=_CELL),
            style="background:none",
        )
        for label, marks, value in rows
    )
    style = (
        "width:100%;margin:0;font:inherit;color:inherit;table-layout:auto;border-collapse:collapse"
    )
    return tag("table.chart", tag("thead", head), tag("tbody", body), style=style)


def _mark(start: float, end: float, style: str) -> Html:
    """A box between two shares of the chart's width."""
    place = f"position:absolute;left:{start:.2%};width:{end - start:.2%}"
    return tag("div", style=f"{place};print-color-adjust:exact;{style}")


def bar_chart(values: Mapping[object, float], across: str, measured: str, *, shares: bool) -> Chart:
    """One bar for each key, from zero. With `shares` the values are shown in percent."""
    top = max(map(float, values.values()), default=0) or 1
    write = percent if shares else decimal
    written = {str(key): write(float(value)) for key, value in values.items()}
    style = f"top:0;bottom:0;background:{BLUE};border-radius:0 .3em .3em 0"
    rows = [
        (str(key), _mark(0, float(value) / top, style), written[str(key)])
        for key, value in values.items()
    ]
    lines = [f"{across}: {measured}", *(f"{key}: {value}" for key, value in written.items())]
    return Chart(_table((across, None, measured), rows), "\n".join(lines))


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


@chart.register
def _results_chart(results: Results) -> str:
    rows = list(zip(results.names, results.rates, results.intervals, strict=True))
    played = tag("p", _("Rounds played: {count}").format(count=decimal(results.rounds)))
    return tag("div", played, interval_chart(rows, 1 / len(rows), (_("Player"), _("Rounds won"))))
