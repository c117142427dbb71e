"""Charts and diagrams of an author's figures."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from numbers import Rational
from typing import Any

from dos_edu.art.charts import Chart, bar_chart, tree, venn
from dos_edu.art.piles import deck_piles, one_pile, two_piles
from dos_edu.blocks.base import read_prose, wrong_argument
from dos_edu.errors import DosError, whole_number
from dos_edu.game.card import Card
from dos_edu.game.rules import Rules, as_rules, require_choice, require_whole_number
from dos_edu.i18n import N_, _, exact

MAX_BARS = 500
MAX_PILE = 24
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
    if not isinstance(values, Mapping) or len(values) > MAX_BARS:
        wanted = _("a dict of at most {limit} numbers, like {example}")
        raise wrong_argument("values", wanted.format(limit=MAX_BARS, example={"a": 3}), values)
    values = {key: _without_float_error(value) for key, value in values.items()}
    heights = {key: _height(value) for key, value in values.items()}
    if not isinstance(chances, bool | None):
        raise wrong_argument("chances", _("True or False"), chances)
    highest = max(values.values(), key=exact, default=0)
    if chances and exact(highest) > 1:
        raise wrong_argument(_("Each value"), _("a chance from 0 to 1"), highest)
    are_whole = all(height.denominator == 1 for height in heights.values())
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
    return bar_chart(heights, across, measured, shares=chances, title=title)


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


def checked_diagram(kind: str, figures: Sequence[Any], rules: Rules | str) -> Chart:
    require_choice("kind", kind, ("venn", "tree", "piles", "pairs"))
    deck = as_rules(rules).deck
    if kind == "piles":
        return _piles(figures, deck)
    if kind == "pairs":
        return _pairs(figures, deck)
    return _venn(figures) if kind == "venn" else _tree(figures)


def _pile(deck: Sequence[Card], number: int | None) -> list[Card]:
    pile = [card for card in deck if card.number == number]
    if not 0 < len(pile) <= MAX_PILE:
        message = _("Pile {name} of this deck has {count} cards. A picture takes 1 to {limit}.")
        raise DosError(message.format(name=number or "#", count=len(pile), limit=MAX_PILE))
    return pile


def _piles(figures: Sequence[object], deck: Sequence[Card]) -> Chart:
    if figures:
        raise DosError(_("The piles take no figures. For another deck, give rules=."))
    numbers = sorted({card.number for card in deck}, key=lambda number: number or math.inf)
    return deck_piles([_pile(deck, number) for number in numbers])


def _pairs(figures: Sequence[object], deck: Sequence[Card]) -> Chart:
    if len(figures) != 2:
        raise DosError(
            _("Name two piles, as in {example}.").format(example='diagram("pairs", 1, 6)')
        )
    first, second = map(_pile_number, figures)
    if first == second:
        return one_pile(_pile(deck, first))
    return two_piles(_pile(deck, first), _pile(deck, second))


def _pile_number(name: object) -> int | None:
    if isinstance(name, str) and name == "#":
        return None
    number = whole_number(name)
    if number is None or not 1 <= number <= 10:
        raise wrong_argument(_("A pile"), _("a number from 1 to 10, or '#'"), name)
    return number


def _venn(figures: Sequence[float]) -> Chart:
    problem = _(
        "Give the chances of a single match, a double match and both. These cannot be right."
    )
    try:
        single, double, both = map(exact, figures)
    except (TypeError, ValueError, OverflowError):
        raise DosError(problem) from None
    regions = (single - both, both, double - both, 1 - single - double + both)
    if not all(share > -1e-9 for share in regions):
        raise DosError(problem)
    # What floats leave over when they cancel is no chance.
    noise = 0 if all(isinstance(figure, Rational) for figure in figures) else 1e-15
    shares = [share if share > noise else Fraction(0) for share in regions]
    return venn(*(share / sum(shares) for share in shares))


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
