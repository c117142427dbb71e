"""A deck sorted into piles by number, and the pairs that two piles make.

Each picture is an image on its own felt. So it suits any theme, and shows before a notebook is run.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from math import comb

from dos_edu.art.cards import FONT, NIGHT, PALETTE, WHITE, card_face
from dos_edu.art.charts import Chart
from dos_edu.art.markup import Child, Html, picture_of, svg_text, tag
from dos_edu.game.card import Card, card_name
from dos_edu.game.matching import fit
from dos_edu.i18n import _

Pile = Sequence[Card]

_WIDTH, _FELT = 340, "#14595e"
_PAIR, _ITSELF, _AGAIN = "#ffe9a8", "#ffab9e", "#9fc4c4"


def _figure(height: float, parts: Child, caption: str, lines: Sequence[str]) -> Chart:
    picture = tag(
        "svg",
        tag("rect", width=_WIDTH, height=height, rx=12, fill=_FELT),
        parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_WIDTH} {height:g}",
        width=_WIDTH * 1.25,
        height=height * 1.25,
        font_family=FONT,
    )
    note = tag("figcaption", caption, style="font-size:.9em")
    image = picture_of(picture, " ".join(lines), style="max-width:100%;height:auto")
    figure = tag("figure.piles", image, note, style="margin:.5em 0;text-align:center")
    return Chart(figure, "\n".join(lines))


def _bold(x: float, y: float, text: Child, size: float, fill: str = WHITE, **more: object) -> Html:
    return svg_text(x, y, text, size, fill, font_weight=700, **more)


def _name(card: Card) -> str:
    return str(card.number or "#")


def _blank(card: Card, x: float, y: float, width: float, height: float) -> Html:
    fill = PALETTE[card.color][0] if card.color else NIGHT
    return tag("rect", x=x, y=y, width=width, height=height, rx=3, fill=fill, stroke=WHITE)


def deck_piles(piles: Sequence[Pile], target: Card | None = None) -> Chart:
    """Each pile fanned upward, so that its cards can be counted, under its size.

    With a `target`, an arc joins the piles whose cards make a double match on it.
    """
    pitch, step = 29.5, 7
    front = 28 + step * (max(map(len, piles), default=1) - 1)
    parts: list[Child] = []
    for place, pile in enumerate(piles):
        x = (_WIDTH - pitch * len(piles)) / 2 + pitch * place + 1.25
        top = front - step * (len(pile) - 1)
        parts += [
            _bold(x + 13.5, top - 6, len(pile), 15, _PAIR),
            [_blank(card, x + 1, top + step * i, 25, 20) for i, card in enumerate(pile[:-1])],
            tag("g", card_face(pile[-1]), transform=f"translate({x:g} {front}) scale(.27)"),
        ]
    total = _("Cards in all: {count}.").format(count=sum(map(len, piles)))
    sizes = (
        _("Pile {name}: {count}.").format(name=_name(pile[0]), count=len(pile)) for pile in piles
    )
    lines = [_("The deck in piles by number, with the size of each."), " ".join(sizes), total]
    caption = _("Above each pile is its size.") + " " + total
    height: float = front + 49
    if target is not None:
        left = (_WIDTH - pitch * (len(piles) - 1)) / 2
        middles = {left + pitch * place: pile for place, pile in enumerate(piles)}
        arcs, depth, sums = _arcs(middles, target, front + 42)
        joins = _("An arc joins piles that make a double match on the {card}.")
        joins = joins.format(card=card_name(target))
        parts, height, caption = [*parts, arcs], height + depth, f"{caption} {joins}"
        lines += [joins, ", ".join(sums)]
    return _figure(height, parts, caption, lines)


def _arcs(piles: Mapping[float, Pile], target: Card, y: float) -> tuple[Child, float, list[str]]:
    """Arcs that hang from `y`, how deep they go, and their sums. One to the # pile is dashed."""
    arcs, labels, sums, depths = [], [], [], [0.0]
    for left, right in combinations_with_replacement(piles, 2):
        first, second = piles[left][0], piles[right][0]
        if not fit(target, first, second) or (left == right and len(piles[left]) < 2):
            continue
        spread = 7 * (left == right)
        start, end = left - spread, right + spread
        depths.append(depth := 9 + 0.4 * (end - start))
        is_wild = None in (first.number, second.number)
        path = f"M{start:g} {y:g}A{(end - start) / 2:g} {depth:g} 0 0 0 {end:g} {y:g}"
        line = {"stroke": _AGAIN, "stroke_dasharray": "3 3"} if is_wild else {"stroke": _PAIR}
        has_label = bool(target.number) and not is_wild
        arcs.append(tag("path", d=path, fill="none", stroke_width=1 + has_label, **line))
        sums.append(f"{_name(first)} + {_name(second)}")
        if has_label:
            x, low = (start + end) / 2, y + depth + spread
            pill = tag("rect", x=x - 19, y=low - 8, width=38, height=16, rx=8, fill=_PAIR)
            labels += [pill, _bold(x, low + 4, sums[-1], 11, NIGHT)]
    return (arcs, labels), max(depths) + 14 * bool(sums), sums


def _square(kind: str, x: float, y: float, size: float) -> Html:
    """A pair is filled. What does not count is struck out: with a cross, or with one stroke."""
    if kind == _PAIR:
        return tag("rect", x=x, y=y, width=size, height=size, rx=3, fill=kind)
    path = f"M{x + 3:g} {y + size - 3:g}l{size - 6:g} {6 - size:g}"
    if kind == _ITSELF:
        path += f"m0 {size - 6:g}l{6 - size:g} {6 - size:g}"
    return tag("path", d=path, stroke=kind, stroke_width=3 if kind == _ITSELF else 1.5)


def _grid(across: Pile, down: Pile, *, is_one_pile: bool) -> tuple[list[Child], int]:
    """The cards as headings, a square for each row and column, and where that ends."""
    pitch = min(23, (_WIDTH - 24) // (max(len(across), len(down)) + 1))
    size, left, top = pitch - 3, (_WIDTH - pitch * (len(across) + 1) + 3) // 2, 14

    def heading(card: Card, x: int, y: int) -> Child:
        ink = PALETTE[card.color][2] if card.color else WHITE
        number = _bold(x + size / 2, y + size * 0.75, _name(card), size * 0.7, ink)
        return _blank(card, x, y, size, size), number

    def kind(row: int, column: int) -> str:
        return _PAIR if column > row or not is_one_pile else _ITSELF if row == column else _AGAIN

    xs = [left + pitch * (place + 1) for place in range(len(across))]
    ys = [top + pitch * (place + 1) for place in range(len(down))]
    parts: list[Child] = [
        [heading(card, x, top - 3) for card, x in zip(across, xs, strict=True)],
        [heading(card, left - 3, y) for card, y in zip(down, ys, strict=True)],
        [_square(kind(r, c), x, y, size) for r, y in enumerate(ys) for c, x in enumerate(xs)],
    ]
    return parts, ys[-1] + pitch


def two_piles(across: Pile, down: Pile) -> Chart:
    """The product rule."""
    parts, y = _grid(across, down, is_one_pile=False)
    working = f"{len(across)} × {len(down)} = {len(across) * len(down)}"
    parts.append(_bold(_WIDTH / 2, y + 24, working, 20, _PAIR))
    caption = _("Each square is a different pair.")
    title = _("A grid of pile {first} by pile {second}.")
    title = title.format(first=_name(across[0]), second=_name(down[0]))
    return _figure(y + 38, parts, caption, [title, caption, working])


def one_pile(pile: Pile) -> Chart:
    """A pile by itself, where the product rule counts too much."""
    parts, y = _grid(pile, pile, is_one_pile=True)
    size, pairs = len(pile), comb(len(pile), 2)
    key = {
        _ITSELF: _("A card with itself: {count}").format(count=size),
        _AGAIN: _("The same pairs again: {count}").format(count=pairs),
        _PAIR: _("Different pairs: {count}").format(count=pairs),
    }
    for kind, text in key.items():
        parts += [_square(kind, 45, y + 7, 17), _bold(70, y + 21, text, 15, text_anchor="start")]
        y += 23
    working = f"({size} × {size} − {size}) / 2 = {pairs}"
    parts.append(_bold(_WIDTH / 2, y + 28, working, 20, _PAIR))
    caption = _("The diagonal and the mirrored half are struck out.")
    title = _("A grid of pile {name} by itself.").format(name=_name(pile[0]))
    return _figure(y + 42, parts, caption, [title, caption, "; ".join(key.values()) + ".", working])
