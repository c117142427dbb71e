"""The charts of the lessons. Headings live here, so that code cells need no translation."""

from collections.abc import Mapping, Sequence

from dos_edu.art.charts import Chart, bar_chart, tree, venn
from dos_edu.errors import DosError
from dos_edu.game.rules import require_choice, require_whole_number
from dos_edu.i18n import N_, _

# What the bars stand for, what they measure, and whether that is a share.
_LABELS = {
    "pairs_by_center": (N_("Center card"), N_("Pairs that match"), False),
    "chance_by_matches": (N_("Double matches"), N_("Chance"), True),
}


def labeled_bars(values: Mapping[object, float], labels: str) -> Chart:
    require_choice("labels", labels, tuple(_LABELS))
    across, measured, shares = _LABELS[labels]
    return bar_chart(values, _(across), _(measured), shares=shares)


def checked_diagram(kind: str, figures: Sequence[float]) -> Chart:
    require_choice("kind", kind, ("venn", "tree"))
    return _venn(figures) if kind == "venn" else _tree(figures)


def _venn(figures: Sequence[float]) -> Chart:
    problem = _(
        "Give the chances of a single match, a double match and both. These cannot be right."
    )
    try:
        single, double, both = map(float, figures)
    except (TypeError, ValueError, OverflowError):
        raise DosError(problem) from None
    regions = (single - both, both, double - both, 1 - single - double + both)
    if not all(share > -1e-9 for share in regions):
        raise DosError(problem)
    return venn(*(max(share, 0) for share in regions))


def _tree(figures: Sequence[float]) -> Chart:
    for count in figures:
        require_whole_number(_("A count of cards"), count, 0, 999)
    if len(figures) != 3 or not any(figures[1:]):
        raise DosError(
            _(
                "Give three counts of cards: those that match alone, only in a pair, and not at "
                "all. The last two cannot both be 0."
            )
        )
    return tree(*map(int, figures))
