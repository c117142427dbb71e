"""The kit's own card faces. Each color has a shape, and dots let a child count the number."""

from collections.abc import Sequence
from functools import cache

from dos_edu.art.markup import Child, Html, join, svg, svg_text, tag
from dos_edu.game.card import Card, Color, card_name

WIDTH, HEIGHT = 100, 144
FONT = "ui-rounded, 'Arial Rounded MT Bold', Nunito, 'Segoe UI', 'Noto Sans', sans-serif"
NIGHT, WHITE = "#232a4d", "#fff"

# Face, the large shape behind the number, and ink.
PALETTE = {
    Color.RED: ("#e03c42", "#b31f2e", WHITE),
    Color.YELLOW: ("#fcbf1e", "#ffe48a", "#3d2a00"),
    Color.GREEN: ("#1f9d55", "#0e6e3b", WHITE),
    Color.BLUE: ("#2f7de1", "#1a54ab", WHITE),
}

# Heart, star, triangle and diamond, each about 20 units wide around the origin.
_SHAPES = {
    Color.RED: "M0 9C-14 0-10-9-4.6-8.5C-2-8.3-.7-6.8 0-5C.7-6.8 2-8.3 4.6-8.5C10-9 14 0 0 9Z",
    Color.YELLOW: "M0-10L3.2-4 10-2.8 5.2 2.1 6.2 9 0 5.9-6.2 9-5.2 2.1-10-2.8-3.2-4Z",
    Color.GREEN: "M0-10L9.5 7H-9.5Z",
    Color.BLUE: "M0-9.5L9.5 0 0 9.5-9.5 0Z",
}

ACTION_SIGNS = {
    "skip": (Color.BLUE, "M24 72a26 26 0 1 0 52 0 26 26 0 1 0-52 0M32 90l36-36"),
    "reverse": (Color.GREEN, "M26 54h48M61 41l13 13-13 13M74 90H26M39 77L26 90l13 13"),
}


def _shape(color: Color, x: float, y: float, scale: float, fill: str, role: str = "ink") -> Html:
    place = f"translate({x} {y}) scale({scale})"
    return tag(f"path.{role}", d=_SHAPES[color], transform=place, fill=fill, stroke=fill)


def _frame(fill: str) -> Html:
    edge = tag("rect.edge", x=0.5, y=0.5, width=99, height=143, rx=13, fill=WHITE, stroke="#c9ccd6")
    return join(edge, tag("rect.face", x=5, y=5, width=90, height=134, rx=9, fill=fill))


def _dots(count: int, ink: str) -> Html:
    """Rows of five, as on a ten frame. Zero-length round strokes keep the markup short."""
    left, top = 50 - 6 * (min(count, 5) - 1), 117 if count > 5 else 122
    path = "".join(f"M{left + 12 * (i % 5)} {top + 11 * (i // 5)}h0" for i in range(count))
    return tag("path.dots", d=path, stroke=ink, stroke_width=8, stroke_linecap="round")


@cache
def card_face(card: Card) -> Html:
    label = str(card.number or "#")
    if card.color is None:
        fill, ink = NIGHT, WHITE
        spots = zip(Color, ((22, 46), (78, 46), (22, 92), (78, 92)), strict=True)
        shapes = join(_shape(c, x, y, 1.2, PALETTE[c][0], "suit") for c, (x, y) in spots)
    else:
        fill, shade, ink = PALETTE[card.color]
        shapes = join(
            _shape(card.color, 50, 68, 3.9, shade, "shade"), _shape(card.color, 80, 20, 0.8, ink)
        )
    return tag(
        "g",
        _frame(fill),
        shapes,
        svg_text(12, 27, label, 19, ink, text_anchor="start"),
        svg_text(50, 87, label, 46 if card.number == 10 else 54, ink),
        card.number in (6, 9) and tag("path.ink", d="M36 92h28v5H36zM12 29h12v2H12z", fill=ink),
        _dots(card.number, ink) if card.number else svg_text(50, 129, "1–10", 18, ink),
        font_family=FONT,
        font_weight=800,
        stroke_linejoin="round",
        stroke_width=1.5,
    )


def card_svg(card: Card, *, named: bool = False) -> Html:
    """One card. Leave it unnamed inside a button that has the name."""
    return _labeled(card, card_name(card) if named else None)


@cache
def _labeled(card: Card, label: str | None) -> Html:
    return svg("card-art", WIDTH, HEIGHT, card_face(card), label=label)


@cache
def small_card(card: Card) -> Html:
    """For a card in a written sum: its color and its sign, as large as there is room for."""
    fill, _shade, ink = PALETTE[card.color] if card.color else (NIGHT, NIGHT, WHITE)
    corners = zip(Color, ((23, 25), (77, 25), (23, 120), (77, 120)), strict=True)
    shapes = card.color is None and [_shape(c, x, y, 1.5, PALETTE[c][0]) for c, (x, y) in corners]
    size = 64 if card.number == 10 else 88
    sign = svg_text(50, 72 + 0.36 * size, card.number or "#", size, ink, font_weight=800)
    return svg("small-card", WIDTH, HEIGHT, _frame(fill), shapes, sign)


@cache
def back_face() -> Html:
    spots = zip(Color, ((33, 54), (67, 54), (33, 91), (67, 91)), strict=True)
    return join(_frame("#5546c9"), (_shape(color, x, y, 1.3, "#c9c2ff") for color, (x, y) in spots))


@cache
def card_back() -> Html:
    return svg("card-art", WIDTH, HEIGHT, back_face())


@cache
def action_card(name: str) -> Html:
    """A card that only the Second Edition has, by which a box is told apart."""
    color, path = ACTION_SIGNS[name]
    line = {"stroke_width": 8, "stroke_linecap": "round", "stroke_linejoin": "round"}
    sign = tag("path", d=path, fill="none", stroke=WHITE, **line)
    return svg("card-art", WIDTH, HEIGHT, _frame(PALETTE[color][0]), sign)


def svg_document(width: int, height: int, label: str, *children: Child) -> Html:
    """A picture that stands alone, with its cards 60 pixels wide."""
    return tag(
        "svg",
        children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width * 6 // 10,
        height=height * 6 // 10,
        role="img",
        aria_label=label,
    )


def card_names(cards: Sequence[Card]) -> str:
    return ", ".join(map(card_name, cards))


def spread_svg(*rows: Sequence[Card]) -> Html:
    """Each row centered, ten cards to a line."""
    lines = [row[start : start + 10] for row in rows for start in range(0, len(row), 10)]
    columns = max(map(len, lines), default=1)
    width, height = 110 * columns, 154 * max(len(lines), 1)
    faces = (
        tag(
            "g",
            card_face(card),
            transform=f"translate({5 + 55 * (columns - len(line) + 2 * x)} {y})",
        )
        for y, line in zip(range(5, height, 154), lines, strict=False)
        for x, card in enumerate(line)
    )
    return svg_document(width, height, "; ".join(map(card_names, rows)), faces)
