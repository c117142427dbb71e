"""Two events as a Venn diagram, a two-way table or a tree.

The events' words are HTML beside the drawing, where they can wrap. The first event is blue with a
solid line, and the second is orange with a dashed one.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from dos_edu.art.charts import BLUE, ORANGE, Chart
from dos_edu.art.markup import Child, Html, join, svg, svg_text, tag, text_width
from dos_edu.art.prose import in_one_line, prose
from dos_edu.i18n import _, decimal, percent

Path = tuple[bool, ...]
"""Whether the first event happens, and then whether the second does."""

_WIDTH, _INK = 340, "currentColor"
_COLORS = (BLUE, ORANGE)
_RULES = (f"3px solid {BLUE}", f"3px dashed {ORANGE}")
_FAINT = "1px solid #8888"
_FRACTIONS_BELOW = 10_000
_FITS_A_REGION, _FITS_A_CORNER = 8, 36


@dataclass(frozen=True)
class TwoEvents:
    """The events' `labels`, and how much of the whole takes each path.

    A path of one step has no second event. `setting` says what the whole is.
    """

    labels: Sequence[str]
    sizes: Mapping[Path, int] | Mapping[Path, Fraction]
    setting: str = ""

    def size(self, first: bool | None = None, second: bool | None = None) -> int | Fraction:
        """Of the paths that fit. None stands for either answer."""
        return sum(
            size
            for path, size in self.sizes.items()
            if first in (None, path[0]) and (second is None or path[1:] == (second,))
        )

    def share(self, first: bool | None = None, second: bool | None = None) -> str:
        return _percent(self.size(first, second), self.size())

    @property
    def titles(self) -> list[str]:
        return [capitalized(label) for label in self.labels]


def capitalized(text: str) -> str:
    """A phrase as a heading. A lone letter or a word like pH keeps its case."""
    return text[0].upper() + text[1:] if re.match(r"[^\W\d_][a-zæøå]", text) else text


def _percent(part: int | Fraction, whole: int | Fraction) -> str:
    share = Fraction(part, whole)
    return percent(share, 2 if 0 < min(share, 1 - share) < 0.01 else 1)


def _answer(happens: bool) -> str:
    return _("yes") if happens else _("no")


def _named(name: str, figure: str) -> str:
    return _("{name}: {figure}").format(name=name, figure=figure)


def _text(x: float, y: float, text: str, size: int = 14, **more: object) -> Html:
    return svg_text(x, y, text, size, _INK, **more)


def _heading(*words: Child, rule: str = _FAINT) -> Html:
    style = f"border-bottom:{rule};padding-bottom:.2em;text-align:center;overflow-wrap:anywhere"
    return tag("div", words, style=style)


def _columns(widths: str, *headings: Child) -> Html:
    style = f"display:grid;grid-template-columns:{widths};gap:.6em;align-items:end;line-height:1.3"
    return tag("div", headings, style=style)


def _figure(parts: Child, captions: Sequence[str], lines: Sequence[str], width: int = 28) -> Chart:
    note = tag("figcaption", " ".join(captions).strip(), style="font-size:.9em;text-align:center")
    style = f"display:grid;grid-template-columns:100%;gap:.5em;max-width:{width}em;margin:.5em auto"
    return Chart(tag("figure", parts, note, style=style), "\n".join(lines))


def venn(events: TwoEvents) -> Chart:
    """All hands in a box, with a circle for each event. Long labels get the letters A and B."""
    words = [in_one_line(label) for label in events.labels]
    is_short = max(map(text_width, words)) <= _FITS_A_REGION
    names = words if is_short else ["A", "B"]
    only = [_("Only {event}").format(event=name) for name in names]
    regions = [
        (only[0], (True, False), 66, 104),
        (_("Both"), (True, True), 170, 104),
        (only[1], (False, True), 274, 104),
        (_("Neither"), (False, False), 170, 216),
    ]
    parts = [tag("rect", x=1, y=1, width=_WIDTH - 2, height=260, rx=12, fill="none", stroke=_INK)]
    headings, lines = [], [_("Venn diagram of all hands.")]
    for place, (x, share) in enumerate(
        ((115, events.share(True)), (225, events.share(None, True)))
    ):
        color, dashes = _COLORS[place], "9 5" if place else None
        paint = {"fill": color, "fill_opacity": 0.2, "stroke": color, "stroke_dasharray": dashes}
        parts.append(tag("ellipse", cx=x, cy=110, rx=104, ry=90, stroke_width=3, **paint))
        title = events.titles[place]
        if not is_short:
            title = _named(names[place], title)
            parts.append(_text(32 + 276 * place, 32, names[place], 20, font_weight=700))
        figure = tag("b", share, style="display:block;font-size:1.2em")
        headings.append(_heading(prose(title), figure, rule=_RULES[place]))
        lines.append(f"{_named(in_one_line(title), share)}.")
    whole = events.size()
    for name, path, x, y in regions:
        size, share = events.size(*path), events.share(*path)
        parts += [_text(x, y, name), _text(x, y + 21, share, 18, font_weight=700)]
        if not size:
            parts.append(_text(x, y + 37, _("empty"), 12, font_style="italic"))
        elif isinstance(whole, int) and whole < _FRACTIONS_BELOW:
            parts.append(_text(x, y + 37, f"{size}/{whole}", 12))
        lines.append(f"{_named(name, share)}.")
    picture = svg("venn", _WIDTH, 262, parts, label=" ".join(lines))
    captions = [events.setting, _("The box is all hands. Areas are not to scale.")]
    return _figure([_columns("1fr 1fr", headings), picture], captions, lines)


def two_way_table(events: TwoEvents) -> Chart:
    """The first event's answers as rows and the second's as columns, with their totals."""
    plain = "padding:.35em .3em;text-align:center;color:inherit;border:0;white-space:normal"
    answers: list[bool | None] = [True, False, None]

    def name(answer: bool | None) -> str:
        return _("In all") if answer is None else capitalized(_answer(answer))

    def th(*words: Child, style: str = "", **more: object) -> Html:
        return tag("th", words, style=f"{plain};background:none;max-width:none;{style}", **more)

    def td(first: bool | None, second: bool | None) -> Html:
        tints = [f"{c}2e" for c, answer in zip(_COLORS, (first, second), strict=True) if answer]
        layers = ",".join(f"linear-gradient({tint},{tint})" for tint in tints) or "none"
        style = f"{plain};background:{layers};print-color-adjust:exact;{lined(first, second)}"
        count = tag("div", _breakable(decimal(events.size(first, second))), style=small)
        return tag("td", count, tag("b", events.share(first, second)), style=style)

    def lined(first: bool | None, second: bool | None) -> str:
        top, left = ("2px solid" if answer is None else _FAINT for answer in (first, second))
        return f"border-top:{top};border-left:{left}"

    def tr(*cells: Child) -> Html:
        return tag("tr", cells, style="background:none")

    # The seven-card hands run to eleven digits.
    small = "font-size:clamp(.7em,2.4vw,.9em)" if events.size() >= 10**7 else None
    titles, key = events.titles, None
    if max(text_width(in_one_line(title)) for title in titles) > _FITS_A_CORNER:
        named = zip(map(_named, "AB", titles), _RULES, strict=True)
        key = _columns("1fr 1fr", (_heading(prose(title), rule=rule) for title, rule in named))
        titles = ["A", "B"]
    first, second = map(prose, titles)
    words = "overflow-wrap:anywhere;vertical-align:bottom"
    head = [
        tr(
            th(first, rowspan=2, style=f"{words};width:22%;border-bottom:{_RULES[0]}", scope="col"),
            th(second, colspan=2, style=f"{words};border-bottom:{_RULES[1]}", scope="colgroup"),
            th(name(None), rowspan=2, style=f"{words};width:26%", scope="col"),
        ),
        tr(th(name(answer), scope="col") for answer in answers[:2]),
    ]
    body = [
        tr(
            th(name(row), scope="row", style=f"{lined(row, True)};border-left:0"),
            (td(row, column) for column in answers),
        )
        for row in answers
    ]
    style = (
        "width:100%;margin:0;font:inherit;line-height:1.3;color:inherit;table-layout:fixed;"
        "border-collapse:collapse;display:table"
    )
    table = tag("table.two-way", tag("thead", head), tag("tbody", body), style=style)
    lines = [_("Two-way table of all hands.")]
    for row in answers:
        for column in answers:
            figure = f"{decimal(events.size(row, column))} ({events.share(row, column)})"
            lines.append(f"{_named(_told(events, row, column) or name(None), figure)}.")
    captions = [events.setting, _("Each cell has a number of hands, and its share of all hands.")]
    # As a grid item of its own, the table would get too little height.
    return _figure([key, tag("div", table)], captions, lines, width=36)


def _breakable(number: str) -> Html:
    """A long number may wrap between its groups of digits, and is still copied as one."""
    return Html("<wbr>").join(re.findall(r"\d+\D?", number))


def _told(events: TwoEvents, *answers: bool | None) -> str:
    return ", ".join(
        f"{in_one_line(title)} ({_answer(answer)})"
        for title, answer in zip(events.titles, answers, strict=False)
        if answer is not None
    )


def tree(events: TwoEvents) -> Chart:
    """A fork for the first event, and after each answer that can happen a fork for the second."""
    whole, pitch, columns = events.size(), 58, (6, 104, 226)

    def chance(path: Path, before: Path = ()) -> str:
        part, among = events.size(*path), events.size(*before)
        return f"{part}/{among}" if whole < _FRACTIONS_BELOW else _percent(part, among)

    def ends(first: bool) -> Iterator[Path]:
        forks = events.size(first) and (first,) not in events.sizes
        yield from [(first, True), (first, False)] if forks else [(first,)]

    leaves = [*ends(True), *ends(False)]

    def height(path: Path) -> float:
        rows = [row for row, leaf in enumerate(leaves) if leaf[: len(path)] == path]
        return pitch * (sum(rows) / len(rows) + 0.5)

    parts: list[Child] = [tag("circle", cx=columns[0], cy=height(()), r=4, fill=_INK)]
    for path in dict.fromkeys(leaf[:steps] for leaf in leaves for steps in range(1, len(leaf) + 1)):
        before, x, y = path[:-1], columns[len(path)], height(path)
        start = (columns[len(before)] + (24 if before else 0), height(before))
        parts.append(_branch(start, (x - 24, y), chance(path, before), bool(events.size(*path))))
        parts.append(_node(x, y, path))
        if path in leaves:
            size = 14 if whole < 1000 or whole >= _FRACTIONS_BELOW else 12
            dots = {"stroke": _INK, "stroke_dasharray": "1 4", "opacity": 0.6}
            parts.append(tag("path", d=f"M{x + 28} {y:g}H264", **dots))
            parts.append(_text(303, y + 5, chance(path), size, font_weight=700))
    lines = [_("Tree diagram.")]
    for leaf in leaves:
        product = f"{chance(leaf[:1])} × {chance(leaf, leaf[:1])} " if leaf[1:] else ""
        sign = ("= " if whole < _FRACTIONS_BELOW else "≈ ") if product else ""
        lines.append(f"{_named(_told(events, *leaf), product + sign + chance(leaf))}.")
    headings = [
        _heading(tag("b", prose(title)), rule=rule)
        for title, rule in zip(events.titles, _RULES, strict=True)
    ]
    picture = svg("tree", _WIDTH, pitch * len(leaves), parts, label=" ".join(lines))
    captions = [events.setting, _("Multiply along a path to get its chance.")]
    if not all(events.size(*leaf) for leaf in leaves):
        captions.append(_("A dashed branch cannot happen."))
    top = _columns("39fr 36fr 22fr", headings, _heading(_("Whole path")))
    return _figure([top, picture], captions, lines)


def _branch(
    start: tuple[float, float], end: tuple[float, float], chance: str, can_happen: bool
) -> Html:
    """It bends at once and then runs level, which leaves room for its chance above it."""
    (left, top), (right, y) = start, end
    curve = f"M{left} {top:g}C{left + 12} {top:g} {left + 2} {y:g} {left + 18} {y:g}H{right}"
    look = {"stroke_width": 2} if can_happen else {"stroke_dasharray": "4 4", "opacity": 0.7}
    line = tag("path", d=curve, fill="none", stroke=_INK, **look)
    size = 13 if len(chance) < 8 else 11
    return join(line, _text(right - 3, y - 7, chance, size, text_anchor="end"))


def _node(x: float, y: float, path: Path) -> Html:
    color = _COLORS[len(path) - 1]
    paint = {"fill": color, "fill_opacity": 0.25 if path[-1] else 0, "stroke": color}
    box = tag("rect", x=x - 24, y=y - 14, width=48, height=28, rx=9, stroke_width=1.5, **paint)
    return join(box, _text(x, y + 5, capitalized(_answer(path[-1])), 13))
