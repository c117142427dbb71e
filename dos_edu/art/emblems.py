"""A picture for each lesson. Each has its own outline and ground, for a child who cannot read."""

from functools import cache

from dos_edu.art.cards import FONT, NIGHT, WHITE, card_face
from dos_edu.art.markup import Child, Html, svg, svg_text, tag
from dos_edu.game.notation import cards

RED, GOLD, GREEN, BLUE = "#e03c42", "#fcbf1e", "#1f9d55", "#2f7de1"


def _line(path: str, color: str = NIGHT, width: float = 4) -> Html:
    return tag("path", d=path, fill="none", stroke=color, stroke_width=width)


def _solid(path: str, fill: str) -> Html:
    return tag("path", d=path, fill=fill, stroke=NIGHT, stroke_width=3.5)


def _box(x: int, y: int, width: int, height: int, fill: str, corner: int = 4) -> Html:
    outline = {"stroke": NIGHT, "stroke_width": 3.5}
    return tag("rect", x=x, y=y, width=width, height=height, rx=corner, fill=fill, **outline)


def _card(name: str, place: str) -> Html:
    return tag("g", card_face(cards(name)[0]), transform=place)


def _book() -> Child:
    return (
        _solid("M10 32v48h80V32z", RED),
        _solid("M50 28Q34 18 16 23v49q18-5 34 5 16-10 34-5V23q-18-5-34 5v49", WHITE),
        _line("M25 37q9-1 17 3M25 48q9-1 17 3M25 59q9-1 17 3", BLUE),
        _line("M58 50l7 8 12-20", GREEN, 6),
    )


def _hand_of_cards() -> Child:
    turns = {"G9": -26, "Y5": 0, "R1": 26}
    return [
        _card(name, f"rotate({turn} 50 88) translate(31 18) scale(.38)")
        for name, turn in turns.items()
    ]


def _two_make_one() -> Child:
    return (
        _line("M24 56L50 30 76 56", NIGHT, 5),
        _card("G7", "translate(35.5 6) scale(.29)"),
        _card("R3", "translate(8 52) scale(.29)"),
        _card("B4", "translate(63 52) scale(.29)"),
        _line("M43 73h14M50 66v14", NIGHT, 5),
    )


def _house() -> Child:
    return (
        _box(20, 46, 60, 42, WHITE),
        _solid("M8 48L50 10l42 38z", RED),
        _line("M28 67h16M36 59v16", BLUE, 6),
        _line("M56 67h16", GREEN, 6),
    )


def _two_frames() -> Child:
    counters = "".join(f"M{22 + 14 * (n % 5)} {22 + 14 * (n // 5)}h0" for n in range(10))
    return (
        _box(10, 11, 80, 36, WHITE),
        _box(10, 54, 80, 36, WHITE),
        _line(counters, BLUE, 11),
        _line("M22 65h0M36 65h0M50 65h0", RED, 11),
    )


def _star() -> Child:
    outline = "M50 10l13 25 28 4-20 20 4 28-25-13-25 13 4-28L9 39l28-4z"
    return _solid(outline, GOLD), _line("M39 51h22M50 40v22", NIGHT, 7)


def _staircase() -> Child:
    return [
        _box(14 + 18 * column, 14 + 18 * row, 18, 18, color)
        for row, color in enumerate((RED, GOLD, GREEN, BLUE))
        for column in range(row + 1)
    ]


def _die() -> Child:
    pips = _line("M35 35h0M65 35h0M50 50h0M35 65h0M65 65h0", NIGHT, 12)
    return tag("g", _box(20, 20, 60, 60, WHITE, 13), pips, transform="rotate(14 50 50)")


def _tree() -> Child:
    return (
        _line("M80 17L48 30 80 41M48 30L17 50 48 70 80 59M48 70L80 83", NIGHT, 4),
        _box(9, 42, 16, 16, WHITE, 8),
        _box(40, 22, 16, 16, GOLD, 8),
        _box(40, 62, 16, 16, WHITE, 8),
        [_box(73, y, 15, 15, RED if y == 10 else WHITE) for y in (10, 33, 52, 75)],
    )


def _balanced_bars() -> Child:
    heights = {14: 26, 32: 52, 50: 38, 68: 16}
    return (
        [_box(x, 68 - height, 18, height, BLUE, 3) for x, height in heights.items()],
        _line("M9 68h82", NIGHT, 5),
        _solid("M47 71l12 18H35z", RED),
    )


def _scales() -> Child:
    return (
        _card("Y1", "translate(13 34) scale(.22)"),
        _card("B10", "translate(65 34) scale(.22)"),
        _line("M50 17v68M36 86h28M24 33v-9h52v9", WHITE, 5),
        _solid("M8 66h32q-3 11-16 11T8 66zM60 66h32q-3 11-16 11T60 66z", GOLD),
    )


def _curve() -> Child:
    return (
        _line("M12 80h76M50 88V14", "#9aa4d6", 3),
        _line("M19 18Q50 130 81 18", GOLD, 7),
        _line("M29 49h0M50 74h0M71 49h0", WHITE, 11),
    )


def _robot() -> Child:
    return (
        _line("M50 32V18"),
        _box(44, 9, 12, 12, RED, 6),
        _box(10, 47, 80, 20, GOLD),
        _box(20, 31, 60, 53, WHITE, 13),
        _line("M37 51h0M63 51h0", BLUE, 14),
        _line("M38 68q12 9 24 0"),
    )


def _board() -> Child:
    return (
        _line("M32 66l-8 23M68 66l8 23", NIGHT, 5),
        _box(10, 17, 80, 52, "#14595e"),
        svg_text(50, 52, "ABC", 25, WHITE),
    )


def _round_table() -> Child:
    chairs = {(39, 5): RED, (73, 39): BLUE, (39, 73): GOLD, (5, 39): GREEN}
    return (
        [_box(x, y, 22, 22, fill, 11) for (x, y), fill in chairs.items()],
        _box(23, 23, 54, 54, "#14595e", 27),
        _card("Y7", "rotate(12 50 50) translate(39 34) scale(.22)"),
    )


def _apple() -> Child:
    return (
        _solid("M50 35C22 18 6 48 24 75q12 17 26 9 14 8 26-9C94 48 78 18 50 35z", RED),
        _solid("M52 26q2-17 22-15-2 17-22 15z", GREEN),
        _line("M50 35q0-12-7-18"),
        _line("M28 52q0-8 7-10", WHITE),
    )


def _calendar() -> Child:
    return (
        _box(16, 20, 68, 66, WHITE, 8),
        _solid("M16 38V28q0-8 8-8h52q8 0 8 8v10z", RED),
        _line("M33 13v14M67 13v14", NIGHT, 6),
        svg_text(50, 77, "?", 40, NIGHT),
    )


def _cup() -> Child:
    return (
        _line("M29 26H15q0 24 20 26M71 26h14q0 24-20 26", NIGHT, 5),
        _solid("M45 60h10v16H45zM28 15h44v22q0 26-22 26T28 37z", GOLD),
        _box(31, 75, 38, 11, RED),
        svg_text(50, 45, "25", 25, NIGHT),
    )


def _pack() -> Child:
    return (
        _card("B6", "rotate(-10 50 60) translate(29 11) scale(.34)"),
        _card("Y4", "rotate(10 50 60) translate(38 11) scale(.34)"),
        _box(22, 42, 56, 48, "#5546c9", 6),
        _line("M39 66h22M50 55v22", WHITE, 7),
    )


def _tablets() -> Child:
    return (
        _line("M41 35q9-8 18 0M32 25q18-16 36 0", NIGHT, 5),
        [_box(x, 46, 36, 44, WHITE, 6) for x in (10, 54)],
        _card("R3", "translate(17.5 53) scale(.21)"),
        _card("G4", "translate(61.5 53) scale(.21)"),
    )


EMBLEMS = {
    "calendar": ("#8fd3a5", _calendar),
    "cup": ("#bfe3ff", _cup),
    "pack": ("#ffc9b8", _pack),
    "tablets": ("#bdeef2", _tablets),
    "book": ("#ffd98a", _book),
    "cards": ("#14595e", _hand_of_cards),
    "bond": ("#bfe3ff", _two_make_one),
    "star": ("#7a68e8", _star),
    "family": ("#9fdc7c", _house),
    "frames": ("#ffb199", _two_frames),
    "stairs": ("#ffe0ec", _staircase),
    "die": ("#f2803a", _die),
    "tree": ("#a9e4b4", _tree),
    "bars": ("#fff0b3", _balanced_bars),
    "scales": ("#b8407a", _scales),
    "curve": ("#38427a", _curve),
    "robot": ("#6fd6c8", _robot),
    "board": ("#e2d8ff", _board),
    "table": ("#f3dcbf", _round_table),
    "apple": ("#d3efb0", _apple),
}


@cache
def emblem(name: str) -> Html:
    ground, draw = EMBLEMS[name]
    style = {"stroke_linecap": "round", "stroke_linejoin": "round", "font_weight": 800}
    picture = tag("g", draw(), font_family=FONT, **style)
    return svg("emblem", 100, 100, tag("rect", width=100, height=100, rx=20, fill=ground), picture)
