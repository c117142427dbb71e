"""The hands with any event, as rows of a table that adds up to all hands."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Sequence

from sympy import Add

from dos_edu.i18n import _, decimal
from dos_edu.maths.counting import joint_counts
from dos_edu.maths.events import Comparison, Event
from dos_edu.maths.exact import caps_for
from dos_edu.maths.measures import Measure, SampleSpace
from dos_edu.maths.working.lines import (
    MAX_LINES,
    Count,
    Factor,
    Line,
    all_written,
    opening,
    pile_name,
    power,
    sorted_piles,
)

_MAX_NAMED = 4  # Measures in one row. With more, only the totals are shown.


def by_table(event: Event, space: SampleSpace) -> Count:
    caps = caps_for(event)
    measures, counts = list(caps), joint_counts(space, caps)
    # A row for each value if there is room, or else for each span that the event tells apart.
    starts: list[Sequence[int]] = [range((cap or 0) + 1) for cap in caps.values()]
    if len(counts) > MAX_LINES:
        starts = [_turning_points(event, measure) for measure in measures]
    rows: Counter[tuple[int, ...]] = Counter()
    for values, count in counts.items():
        spans = zip(starts, values, strict=True)
        rows[tuple([start[bisect_right(start, value) - 1] for start, value in spans])] += count
    hits = {row for row in rows if event._holds(dict(zip(measures, row, strict=True)))}
    total = sum(rows[row] for row in hits)

    def lines(some: Collection[tuple[int, ...]]) -> list[Line]:
        room = len(some) if len(rows) <= MAX_LINES else MAX_LINES // 2
        room *= len(measures) <= _MAX_NAMED
        shown = sorted(sorted(some, key=lambda row: (-rows[row], row))[:room])
        found = [
            Line(", ".join(map(_span, measures, starts, row)), (), decimal(rows[row]))
            for row in shown
        ]
        if shown and (rest := sum(map(rows.__getitem__, set(some) - set(shown)))):
            found.append(Line(_("All other cases"), (), decimal(rest)))
        return found

    everything = f"{all_written(space)} = {decimal(space.total)}"
    named = _("Hands with {event}").format(event=event)
    steps = [
        opening(event, is_opposite=False),
        *_generating_function(measures, space),
        *(lines(hits) if len(hits) > 1 else ()),
        Line(named, (), decimal(total), is_total=True),
        _("As a check, add the other hands."),
        *(
            lines(set(rows) - hits)
            or [Line(_("All other cases"), (), decimal(space.total - total))]
        ),
        Line(_("All hands"), (), everything, is_total=True),
    ]
    listed = [rows[row] for row in sorted(hits)] if len(hits) <= MAX_LINES else [total]
    return Count(steps, Add(*listed, evaluate=False), total)


def _turning_points(event: Event, measure: Measure) -> list[int]:
    """0, and each value at which some comparison changes its answer."""
    found = {0}
    for each in event._comparisons():
        if each.measure == measure:
            found |= {each.cap, max(0, each.number) if each.sign in ("==", "!=") else 0}
    return sorted(found)


def _span(measure: Measure, starts: Sequence[int], low: int) -> str:
    """The values from `low` up to the next start, in words."""
    if low == starts[-1]:
        return str(Comparison(measure, ">=", low))
    high = starts[bisect_right(starts, low)] - 1
    if low in (0, high):
        return str(Comparison(measure, "==" if low == high else "<=", high))
    return measure.placed(f"{decimal(low)}–{measure.amount(high)}")


def _generating_function(measures: Sequence[Measure], space: SampleSpace) -> list[str | Line]:
    """Where the table comes from. A product can say so only if each card counts by itself."""
    piles = sorted_piles(space, dict.fromkeys(measures))
    if len(measures) > len("xyz") or not 0 < len(piles) <= MAX_LINES or any(piles[0].with_pile):
        return []
    factors = []
    for pile in sorted(piles, key=lambda pile: (not any(pile.alone), pile.alone)):
        powers = (
            power(letter, adds) for letter, adds in zip("xyz", pile.alone, strict=False) if adds
        )
        formula = power(f"(1 + {' '.join(['t', *powers])})", pile.size)
        name = _("pile {name}").format(name=pile_name(pile.cards, space))
        factors.append(Factor(formula, name if any(pile.alone) else _("other cards")))
    letters = " ".join(
        _("The exponent of {letter} counts {things}.").format(letter=letter, things=measure)
        for letter, measure in zip("xyz", measures, strict=False)
    )
    text = _("Multiply out these factors, and read the counts off the terms with t^{size}.")
    return [f"{text.format(size=space.hand_size)} {letters}", Line("", factors)]
