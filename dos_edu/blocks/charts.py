"""Bar charts of an author's figures."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from dos_edu.art.charts import Chart, bar_chart, grouped_shares
from dos_edu.blocks.base import read_prose, wrong_argument
from dos_edu.errors import DosError, whole_number
from dos_edu.game.rules import require_choice
from dos_edu.i18n import N_, _, exact

MAX_BARS = 500
# What the bars stand for, and what they measure.
_LABELS = {
    "pairs_by_center": (N_("Center card"), N_("Pairs that match")),
    "chance_by_matches": (N_("Double matches"), N_("Chance")),
}


def labeled_bars(
    values: Mapping[Any, Any],
    labels: str | Sequence[str] | None,
    title: str,
    chances: bool | None = None,
) -> Chart:
    given = _read_series(values)
    series = {
        name: {key: _height(value) for key, value in each.items()} for name, each in given.items()
    }
    if not isinstance(chances, bool | None):
        raise wrong_argument("chances", _("True or False"), chances)
    # Only a distribution has a mean. Importing its class would load sympy for every chart.
    if any(
        hasattr(each, "mean") for each in (values, *values.values()) if isinstance(each, Mapping)
    ):
        given = series = _beside_a_distribution(series)
        chances = True if chances is None else chances
    highest = max(
        (value for each in given.values() for value in each.values()), key=exact, default=0
    )
    if chances and exact(highest) > 1:
        raise wrong_argument(_("Each value"), _("a chance from 0 to 1"), highest)
    are_whole = all(height.denominator == 1 for each in series.values() for height in each.values())
    measured = _("Count") if are_whole or chances is None else _("Value")
    if chances is None:
        chances = labels != "pairs_by_center" and exact(highest) <= 1
        chances &= labels == "chance_by_matches" or not are_whole  # Zeros and ones could be either.
    measured = _("Chance") if chances else measured
    if isinstance(labels, str):
        require_choice("labels", labels, tuple(_LABELS))
        across, named = map(_, _LABELS[labels])
        measured = measured if labels == "chance_by_matches" else named
    elif labels is None:
        across = ""
    elif isinstance(labels, Sequence) and len(labels) == 2:
        across, measured = (read_prose("labels", text, may_be_empty=True) for text in labels)
    else:
        raise wrong_argument("labels", _("two headings: for the keys, and for the values"), labels)
    title = read_prose("title", title, may_be_empty=True)
    return bar_chart(series, across, measured, shares=chances, title=title)


def _read_series(values: object) -> dict[str, dict[Any, Any]]:
    """The named series of a dict of dicts, or the one series of a dict of numbers."""
    named: Mapping[Any, Any] = {"": values}
    if isinstance(values, Mapping) and any(isinstance(each, Mapping) for each in values.values()):
        named = {read_prose(_("The name of a series"), str(name)): values[name] for name in values}
        if len(named) != 2:
            example = {"A": {1: 3, 2: 5}, "B": {1: 4, 2: 4}}
            message = _("A chart takes one dict of numbers, or two with names, like {example}.")
            raise DosError(message.format(example=example))
    for each in named.values():
        if not isinstance(each, Mapping) or (len(each) > MAX_BARS and not hasattr(each, "mean")):
            wanted = _("a dict of at most {limit} numbers, like {example}")
            raise wrong_argument("values", wanted.format(limit=MAX_BARS, example={"a": 3}), each)
    return {
        name: {key: _without_float_error(value) for key, value in each.items()}
        for name, each in named.items()
    }


def _beside_a_distribution(
    series: Mapping[str, Mapping[Any, Fraction]],
) -> dict[str, dict[Any, Any]]:
    for key in (key for each in series.values() for key in each):
        if whole_number(key) is None:
            raise wrong_argument(_("Each key beside a distribution"), _("a whole number"), key)
    return grouped_shares(
        {name: {int(key): each[key] for key in each} for name, each in series.items()}
    )


def _without_float_error(value: Any) -> Any:
    """Sums of chances, such as 1 - 0.9 - 0.1, can miss 0 or 1 in their last digit."""
    if isinstance(value, float) and (-1e-15 < value < 0 or abs(value - 1) < 1e-15):
        return float(round(value))
    return value


def _height(value: Any) -> Fraction:
    try:
        if not isinstance(value, str | bytes) and 0 <= float(value) < math.inf:
            return exact(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise wrong_argument(_("Each value"), _("a number from 0"), value)
