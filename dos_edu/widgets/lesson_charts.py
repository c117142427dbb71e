"""The bar charts of the lessons. Headings live here, so that code cells need no translation."""

from collections.abc import Mapping

from dos_edu.art.charts import Chart, bar_chart
from dos_edu.game.rules import require_choice
from dos_edu.i18n import N_, _

# What the bars stand for, what they measure, and whether that is a share.
_LABELS = {
    "pairs_by_center": (N_("Center card"), N_("Pairs that match"), False),
    "chance_by_center": (N_("Center card"), N_("Chance"), True),
    "chance_by_hand_size": (N_("Cards in hand"), N_("Chance"), True),
    "chance_by_matches": (N_("Double matches"), N_("Chance"), True),
}


def labeled_bars(values: Mapping[object, float], labels: str) -> Chart:
    require_choice("labels", labels, tuple(_LABELS))
    across, measured, shares = _LABELS[labels]
    return bar_chart(values, _(across), _(measured), shares=shares)
