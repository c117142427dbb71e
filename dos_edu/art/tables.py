"""Whole tables, each as one SVG that needs no stylesheet.

They bring their own felt, so they read the same on a light page and a dark one.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from dos_edu.art.cards import (
    FONT,
    HEIGHT,
    NIGHT,
    WHITE,
    WIDTH,
    back_face,
    card_face,
    card_names,
    svg_document,
)
from dos_edu.art.markup import Child, Html, svg_text, tag, text_width
from dos_edu.game.card import Card
from dos_edu.game.game import Game
from dos_edu.game.matching import COLOR_KINDS, Match, kind_name
from dos_edu.i18n import _, decimal, ngettext

MOST_SUMS = 20  # A large table has thousands of matches.

_FELT, _SHADE, _PALE, _GOLD = "#17594f", "#10443c", "#cfe9e2", "#ffd75e"
_TABLE, _MARGIN, _GAP = 1000, 20, 14
_INNER, _MIDDLE = _TABLE - 2 * _MARGIN, _TABLE // 2
_STEP, _LINE, _PER_LINE = WIDTH + 16, HEIGHT + 20, 8


class _Band(NamedTuple):
    """A strip across the table, drawn from y = 0, and what a screen reader says for it."""

    height: int
    drawing: Child
    words: str = ""


def table_svg(center: Sequence[Card], hand: Sequence[Card]) -> Html:
    """The center row above a hand."""
    return _on_felt(*_table(center, hand))


def notice_svg(heading: str, text: str = "", cards: Sequence[Card] = ()) -> Html:
    """Words on the felt, above some cards."""
    lines = _wrapped(text)
    drawn = [svg_text(_MIDDLE, 30 + 42 * n, line, 28, _PALE) for n, line in enumerate(lines)]
    row = _row(_("Cards"), cards)
    bands = [_heading(heading), _Band(42 * len(lines), drawn, text)]
    lifted = row._replace(height=row.height - 30, drawing=_at(0, -36, row.drawing))
    return _on_felt(*bands, *[lifted] * bool(cards))


def _wrapped(text: str, room: int = 56) -> list[str]:
    """SVG breaks no lines. One may end at any Japanese character."""
    lines = [""]
    for word in re.findall(r"\s*(?:[^\s\u3000-\uffef]{1,40}|\S)[、。」）]*", text):
        if text_width(lines[-1] + word) > room or "\n" in word:
            lines.append("")
        lines[-1] = (lines[-1] + word).strip()
    return list(filter(None, lines))


def matches_svg(center: Sequence[Card], hand: Sequence[Card], found: Sequence[Match]) -> Html:
    count = ngettext("{count} match", "{count} matches", len(found))
    heading = _heading(count.format(count=decimal(len(found))))
    return _on_felt(*_table(center, hand), heading, *_sums(center, hand, found))


def turn_svg(
    center: Sequence[Card], hand: Sequence[Card], played: Sequence[Match], shed: int
) -> Html:
    targets = [match.center_index for match in played]
    used = [index for match in played for index in match.hand_indices]
    count = ngettext(
        "The best turn gets rid of {count} card.", "The best turn gets rid of {count} cards.", shed
    )
    heading = _heading(count.format(count=shed) if played else _("No match"))
    bands = [*_table(center, hand, targets, used), heading, *_sums(center, hand, played)]
    if bonus := shed - len(used):
        then = ngettext("Then lay {count} bonus card.", "Then lay {count} bonus cards.", bonus)
        bands.append(_note(then.format(count=bonus)))
    return _on_felt(*bands)


def game_svg(game: Game) -> Html:
    """Every hand lies face up, under the player's number in `game.hands`."""
    names = [_("Player {number}").format(number=seat) for seat in range(len(game.hands))]
    marked = game.places[0] if game.is_over else game.player
    status = _("{name} wins the game!") if game.is_over else _("{name}'s turn")
    seats = (
        _seat(names[seat], hand, game.scores[seat], marked=seat == marked)
        for seat, hand in enumerate(game.hands)
    )
    center = _beside_pile(game.center, len(game.draw_pile))
    return _on_felt(_heading(status.format(name=names[marked])), center, *seats)


def _on_felt(*bands: _Band) -> Html:
    placed, y = [], _MARGIN
    for band in bands:
        placed.append(_at(0, y, band.drawing))
        y += band.height + _GAP
    height = y - _GAP + _MARGIN
    felt = tag("rect", width=_TABLE, height=height, rx=36, fill=_FELT)
    label = "; ".join(band.words for band in bands if band.words)
    return svg_document(
        _TABLE, height, label, felt, tag("g", placed, font_family=FONT, font_weight=700)
    )


def _at(x: float, y: float, *children: Child) -> Html:
    return tag("g", children, transform=f"translate({x:g} {y:g})")


def _heading(text: str) -> _Band:
    return _Band(52, svg_text(_MIDDLE, 38, text, 34, WHITE), text)


def _note(text: str) -> _Band:
    return _Band(40, svg_text(_MIDDLE, 28, text, 26, _GOLD), text)


def _card(card: Card, x: float, y: float, *, lit: bool = False) -> Html:
    ring = lit and tag(
        "rect.lit", x=-6, y=-6, width=WIDTH + 12, height=HEIGHT + 12, rx=18, fill=_GOLD
    )
    return _at(x, y - 6 * lit, ring, card_face(card))


def _row(
    name: str, cards: Sequence[Card], lit: Collection[int] = (), per_line: int = _PER_LINE
) -> _Band:
    """Centered lines of cards, below room for a caption."""
    faces = []
    for index, card in enumerate(cards):
        line, column = divmod(index, per_line)
        columns = min(per_line, len(cards) - line * per_line)
        left = (_TABLE - WIDTH - _STEP * (columns - 1)) / 2
        face = _card(card, left + _STEP * column, 46 + _LINE * line, lit=index in lit)
        faces.append(tag("g", face, opacity=0.7) if lit and index not in lit else face)
    return _Band(30 + _LINE * -(-len(cards) // per_line), faces, f"{name}: {card_names(cards)}")


def _captioned(
    name: str, cards: Sequence[Card], lit: Collection[int] = (), per_line: int = _PER_LINE
) -> _Band:
    row = _row(name, cards, lit, per_line)
    return row._replace(drawing=(svg_text(_MIDDLE, 24, name, 24, _PALE), row.drawing))


def _table(
    center: Sequence[Card],
    hand: Sequence[Card],
    lit_center: Collection[int] = (),
    lit_hand: Collection[int] = (),
) -> tuple[_Band, _Band]:
    return _captioned(_("Center row"), center, lit_center), _captioned(_("Hand"), hand, lit_hand)


def _beside_pile(center: Sequence[Card], left: int) -> _Band:
    row = _captioned(_("Center row"), center, per_line=5)
    pile = (
        back_face(),
        tag("rect", x=18, y=112, width=64, height=38, rx=19, fill=WHITE),
        svg_text(50, 140, left, 24, NIGHT),
    )
    name = _("Draw pile")
    drawing = (row.drawing, svg_text(110, 24, name, 24, _PALE), _at(60, 46, pile))
    return _Band(max(row.height, 30 + _LINE) + 8, drawing, f"{name}: {left}; {row.words}")


def _seat(name: str, hand: Sequence[Card], score: int, *, marked: bool) -> _Band:
    points = ngettext("{count} point", "{count} points", score).format(count=score)
    row, ink = _row(f"{name}, {points}", hand), _GOLD if marked else _PALE
    height = row.height + 30
    drawing = (
        _panel(_MARGIN, _INNER, height, marked=marked),
        marked and tag("path", d="M44 19l18 11-18 11z", fill=ink),
        svg_text(72 if marked else 44, 39, name, 26, ink, text_anchor="start"),
        svg_text(_TABLE - 44, 39, points, 26, ink, text_anchor="end"),
        _at(0, 10, row.drawing),
    )
    return _Band(height, drawing, row.words)


def _panel(x: float, width: float, height: int, *, marked: bool = False) -> Html:
    edge = {"stroke": _GOLD, "stroke_width": 4} if marked else {}
    return tag("rect", x=x, width=width, height=height, rx=22, fill=_SHADE, **edge)


def _sums(center: Sequence[Card], hand: Sequence[Card], found: Sequence[Match]) -> list[_Band]:
    """Two to a line."""
    shown, bands = found[:MOST_SUMS], []
    width, height = (_INNER - _GAP) / 2, HEIGHT + 104
    for start in range(0, len(shown), 2):
        pair = shown[start : start + 2]
        middles = [_MIDDLE + (width + _GAP) * (i - (len(pair) - 1) / 2) for i in range(len(pair))]
        tiles = [
            _at(x, 0, _panel(-width / 2, width, height), _sum(center, hand, match))
            for x, match in zip(middles, pair, strict=True)
        ]
        bands.append(_Band(height, tiles, "; ".join(f"{m}, {kind_name(m.kind)}" for m in pair)))
    if more := len(found) - len(shown):
        bands.append(_note(_("Not shown: {count}").format(count=decimal(more))))
    return bands


def _sum(center: Sequence[Card], hand: Sequence[Card], match: Match) -> list[Html]:
    """Cards with signs between them, around x = 0. Numbers below tell what a wild stands for."""
    cards = [*(hand[index] for index in match.hand_indices), center[match.center_index]]
    signs = [*"+" * (len(cards) - 2), "=", ""]
    parts, step = [], WIDTH + 56
    for place, (card, number, sign) in enumerate(
        zip(cards, (*match.addends, match.total), signs, strict=True)
    ):
        x = step * (place - (len(cards) - 1) / 2)
        parts += [_card(card, x - WIDTH / 2, 18), svg_text(x, HEIGHT + 54, number, 32, WHITE)]
        if sign:
            parts.append(svg_text(x + step / 2, 105, sign, 44, WHITE))
            parts.append(svg_text(x + step / 2, HEIGHT + 54, sign, 32, WHITE))
    ink = _GOLD if match.kind in COLOR_KINDS else _PALE
    return [*parts, svg_text(0, HEIGHT + 87, kind_name(match.kind), 23, ink)]
