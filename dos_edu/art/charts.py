"""Charts and diagrams. A chart is an HTML table with drawn marks, and so its own text alternative.

They take the text color of the page and one blue that stands out on light and on dark. Nothing is
told by color alone. Styles are inline, so that a chart also works as a plain cell output.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, log10

from dos_edu.art.markup import Child, Html, join, svg, svg_text, tag
from dos_edu.art.prose import prose
from dos_edu.i18n import _, decimal, percent

BLUE, ORANGE = "#2f86d6", "#d9730d"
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


def bar_chart(
    values: Mapping[object, Fraction], across: str, measured: str, *, shares: bool, title: str = ""
) -> Chart:
    """One bar for each key, from zero. With `shares` the values are shown in percent."""
    top = max(map(float, values.values()), default=0) or 1
    write = percent if shares else decimal
    written = {str(key): write(value) for key, value in values.items()}
    style = f"top:0;bottom:0;background:{BLUE};border-radius:0 .3em .3em 0"
    rows = [
        (str(key), _mark(0, float(value) / top, style), written[str(key)])
        for key, value in values.items()
    ]
    heading = f"{across}: {measured}" if across else measured
    lines = [title, heading, *(f"{key}: {value}" for key, value in written.items())]
    caption = bool(title) and tag(
        "p", tag("b", prose(title)), style="margin:.4em 0;text-align:center"
    )
    table = _table((prose(across), None, prose(measured)), rows)
    return Chart(join(caption, table), "\n".join(filter(None, lines)))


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


def _text(x: float, y: float, text: str, size: int = 14, **more: object) -> Html:
    return svg_text(x, y, text, size, _INK, **more)


def _line(*points: tuple[float, float], stroke: str = _INK, **more: object) -> Html:
    written = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return tag("polyline", points=written, stroke=stroke, **{"fill": "none", **more})


def _figure(kind: str, height: int, parts: Child, caption: str, lines: Sequence[str]) -> Chart:
    picture = svg(kind, _WIDTH, height, parts, label=" ".join(lines))
    note = tag("figcaption", caption, style="font-size:.9em;text-align:center")
    style = "display:grid;grid-template-columns:100%;gap:.4em;max-width:28em;margin:.5em auto"
    return Chart(tag("figure", picture, note, style=style), "\n".join(lines))


def venn(only_single: Fraction, both: Fraction, only_double: Fraction, neither: Fraction) -> Chart:
    """All hands, sorted by the kinds of match they hold."""
    regions = [
        (_("Only single"), only_single, 72, 125),
        (_("Both"), both, 170, 125),
        (_("Only double"), only_double, 268, 125),
        (_("Neither"), neither, 294, 229),
    ]
    circles = [
        (_("Single: {chance}"), only_single + both, 115, 90, BLUE, None),
        (_("Double: {chance}"), only_double + both, 225, 250, ORANGE, "9 5"),
    ]
    parts = [tag("rect", x=1, y=1, width=_WIDTH - 2, height=258, rx=12, fill="none", stroke=_INK)]
    lines = []
    for name, share, x, label_x, color, dashes in circles:
        title = name.format(chance=percent(share))
        paint = {"fill": color, "fill_opacity": 0.2, "stroke": color, "stroke_dasharray": dashes}
        parts.append(tag("ellipse", cx=x, cy=130, rx=100, ry=90, stroke_width=3, **paint))
        parts.append(_text(label_x, 28, title, 16, font_weight=700))
        lines.append(f"{title}.")
    for name, share, x, y in regions:
        written = percent(share)
        parts += [_text(x, y, name), _text(x, y + 21, written, 18, font_weight=700)]
        lines.append(f"{name}: {written}.")
    caption = _("The box is all hands. Areas are not to scale.")
    return _figure("venn", 260, parts, caption, [_("Venn diagram of all hands."), *lines])


def _box(x: int, y: int, top: str, bottom: str, color: str = _INK) -> list[Html]:
    paint = {"fill": color, "fill_opacity": 0.06 if color == _INK else 0.22, "stroke": color}
    return [
        tag("rect", x=x - 64, y=y, width=128, height=46, rx=9, stroke_width=1.5, **paint),
        _text(x, y + 19, top, 13),
        _text(x, y + 38, bottom, 15, font_weight=700),
    ]


def _fork(x: int, y: int, yes: str, no: str) -> list[Html]:
    """Two branches from the box at `x`, down to the next row."""
    branches = [
        (-1, _("yes: {chance}").format(chance=yes), "end"),
        (1, _("no: {chance}").format(chance=no), "start"),
    ]
    return [
        part
        for side, label, anchor in branches
        for part in (
            _line((x, y), (x + side * 68, y + 50), stroke_width=2),
            _text(x + side * 40, y + 22, label, 13, text_anchor=anchor),
        )
    ]


def tree(alone: int, in_a_pair: int, neither: int) -> Chart:
    """One drawn card. The arguments count the unseen cards of each sort."""
    others = in_a_pair + neither
    unseen = alone + others
    single, double, stuck = (f"{count}/{unseen}" for count in (alone, in_a_pair, neither))
    no, then_yes, then_no = f"{others}/{unseen}", f"{in_a_pair}/{others}", f"{neither}/{others}"
    parts = [
        _box(136, 2, _("Drawn card:"), _("a single?")),
        _fork(136, 48, single, no),
        _box(68, 98, _("Saved: single"), single, BLUE),
        _box(204, 98, _("With your hand:"), _("a double?")),
        _fork(204, 144, then_yes, then_no),
        _box(136, 194, _("Saved: double"), double, BLUE),
        _box(272, 194, _("Not saved"), stuck, ORANGE),
    ]
    lines = [
        _("Tree diagram of one drawn card."),
        _("It matches on its own: {chance}.").format(chance=single),
        _("It matches only with one of your cards: {chance}.").format(
            chance=f"{no} × {then_yes} = {double}"
        ),
        _("It does not match: {chance}.").format(chance=f"{no} × {then_no} = {stuck}"),
    ]
    caption = _("Draw one card, and follow the branches down.")
    return _figure("tree", 242, parts, caption, lines)


def convergence(
    trail: Sequence[tuple[int, int]],
    dashed: float,
    most: int,
    label: str,
    *,
    band: Callable[[int, int], tuple[float, float]] | None = None,
) -> Html:
    """The share of hits so far, for each (hits, hands) of `trail`, against a `dashed` share.

    `band` gives the interval to shade around each (hits, hands).
    """
    left, right, top, bottom = 42, _WIDTH - 24, 10, 180

    def at(hands: int, share: float) -> tuple[float, float]:
        return left + (right - left) * log10(hands) / log10(most), bottom - (bottom - top) * share

    parts = [_text((left + right) / 2, bottom + 37, _("Hands dealt"), 13)]
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts.append(_line(at(1, share), at(most, share), opacity=0.2))
        parts.append(_text(left - 5, at(1, share)[1] + 4, percent(share, 0), 12, text_anchor="end"))
    for hands in (10**power for power in range(int(log10(most)) + 1)):
        parts.append(_line(at(hands, 0), at(hands, 1), opacity=0.2))
        parts.append(_text(at(hands, 0)[0], bottom + 18, decimal(hands), 12))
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
    parts.append(_line(at(1, dashed), at(most, dashed), stroke_width=1.5, stroke_dasharray="6 4"))
    return svg("convergence", _WIDTH, bottom + 42, parts, label=label)
