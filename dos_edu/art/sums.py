"""Pictures of a sum. The first addend is always a purple disc, the second an orange square."""

from collections.abc import Sequence
from functools import lru_cache

from dos_edu.art.markup import Html, join, svg, svg_text, tag
from dos_edu.i18n import _

_FILLS, _INKS = ("#6d5ce0", "#f59e42"), ("#fff", "#2b1700")
_LINE = {"stroke": "currentColor", "fill": "none"}


def _counter(part: int, x: float, y: float, radius: float) -> Html:
    if part == 0:
        return tag("circle", cx=x, cy=y, r=radius, fill=_FILLS[0])
    side = 1.8 * radius
    corner = {"x": x - side / 2, "y": y - side / 2}
    return tag("rect", width=side, height=side, rx=radius / 3, fill=_FILLS[1], **corner)


def number_bond(parts: Sequence[int | None], whole: int | None) -> Html:
    """The whole above its two parts. None is drawn as a question mark."""
    first, second = (part or "?" for part in parts)
    label = _("Number bond: {first} and {second} make {whole}")
    return svg(
        "bond",
        150,
        124,
        tag("path", d="M60 49L42 76M90 49l18 27", stroke_width=3, **_LINE),
        tag("circle", cx=75, cy=29, r=25, stroke_width=3, **_LINE),
        svg_text(75, 39, whole or "?", 28, "currentColor"),
        _counter(0, 31, 96, 25),
        svg_text(31, 106, first, 28, _INKS[0]),
        _counter(1, 119, 96, 25),
        svg_text(119, 106, second, 28, _INKS[1]),
        label=label.format(first=first, second=second, whole=whole or "?"),
    )


def ten_frame(parts: Sequence[int], target: int) -> Html:
    """Counters for `parts`. The target's cells are shaded, and counters past it are crossed."""
    label = _("Ten frame: {sum} counters, and room for {target}")
    label = label.format(sum=" + ".join(map(str, parts)) or 0, target=target)
    return _ten_frame(tuple(parts), target, label)


def take_away_frame(left: int, taken: int) -> Html:
    label = _("Ten frame: {whole} counters, and {taken} are crossed out")
    return _ten_frame((left, taken), left, label.format(whole=left + taken, taken=taken))


def ten_frames(frames: Sequence[tuple[int, int]]) -> Html:
    """Frames side by side, each with so many discs and then so many squares."""
    label = _("Ten frame with {count}")
    return join(_ten_frame(parts, 10, label.format(count=sum(parts))) for parts in frames)


def tens_and_ones(parts: Sequence[int]) -> Html:
    """Two numbers, each as a rod for every ten and a counter for every one."""
    drawn, x = [], 1
    for part, number in enumerate(parts):
        tens, ones = divmod(number, 10)
        for _ten in range(tens):
            notches = "".join(f"M{x} {y}h10" for y in range(11, 101, 10))
            drawn.append(tag("rect", x=x, y=1, width=10, height=100, rx=2, fill=_FILLS[part]))
            drawn.append(tag("path", d=notches, stroke=_INKS[part], stroke_opacity=0.5))
            x += 14
        drawn += [_counter(part, x + 6 + 13 * (n // 5), 95 - 13 * (n % 5), 5) for n in range(ones)]
        x += 13 * -(-ones // 5) + 16
    label = _("Tens and ones: {sum}").format(sum=" + ".join(map(str, parts)))
    return svg("tens-and-ones", max(x - 14, 1), 102, drawn, label=label)


@lru_cache(maxsize=512)  # In a live class, one process draws these for every tap of every pupil.
def _ten_frame(parts: tuple[int, ...], target: int, label: str) -> Html:
    owners = [index for index, part in enumerate(parts) for _counted in range(part)]
    frames = 1 if len(owners) <= 10 else 2
    cells = []
    for i in range(10 * frames):
        x, y = 2 + 36 * (i % 5), 2 + 36 * (i // 5) + 8 * (i // 10)
        inside = i < target
        cells.append(
            join(
                tag(
                    "rect",
                    x=x,
                    y=y,
                    width=36,
                    height=36,
                    stroke="currentColor",
                    stroke_width=2.5 if inside else 0.6,
                    fill="currentColor",
                    fill_opacity=0.13 if inside else 0,
                ),
                i < len(owners) and _counter(owners[i], x + 18, y + 18, 13),
                target <= i < len(owners)
                and tag("path", d=f"M{x + 6} {y + 6}l24 24m0-24l-24 24", stroke_width=3, **_LINE),
            )
        )
    return svg("ten-frame", 184, 80 * frames - 4, cells, label=label)


def number_line(parts: Sequence[int], target: int) -> Html:
    """One hop for each part, and a ring around the target."""
    label = _("Number line: hops of {hops}, aiming for {target}")
    label = label.format(hops=", ".join(map(str, parts)) or 0, target=target)
    return _number_line(tuple(parts), target, label)


@lru_cache(maxsize=512)
def _number_line(parts: tuple[int, ...], target: int, label: str) -> Html:
    end = max(10, sum(parts))
    step = 236 / end
    ticks = [
        join(
            tag("path", d=f"M{12 + n * step:.1f} 44v10", stroke_width=1.5, **_LINE),
            (end == 10 or n % 2 == target % 2)
            and svg_text(12 + n * step, 71, n, 13, "currentColor"),
        )
        for n in range(end + 1)
    ]
    hops, start = [], 12.0
    for index, part in enumerate(parts):
        width = part * step
        arc = f"M{start:.1f} 47q{width / 2:.1f}-48 {width:.1f} 0"
        hops.append(tag("path", d=arc, fill="none", stroke=_FILLS[index], stroke_width=4))
        hops.append(svg_text(start + width / 2, 16, f"+{part}", 15, "currentColor"))
        start += width
    return svg(
        "number-line",
        260,
        82,
        tag("path", d="M12 49h236", stroke_width=2, **_LINE),
        ticks,
        hops,
        tag("circle", cx=12 + target * step, cy=66.5, r=11, stroke_width=2, **_LINE),
        label=label,
    )
