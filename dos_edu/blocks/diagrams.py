"""An author's diagram: of two events, or of the deck's piles."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from numbers import Rational
from typing import Any

from dos_edu.art.charts import Chart
from dos_edu.art.diagrams import Path, TwoEvents, tree, two_way_table, venn
from dos_edu.art.events import setting
from dos_edu.art.piles import deck_piles, one_pile, two_piles
from dos_edu.blocks.base import read_prose, wrong_argument
from dos_edu.errors import DosError, whole_number
from dos_edu.game.card import Card
from dos_edu.game.notation import CardsLike, cards, read_center
from dos_edu.game.rules import Rules, as_rules, require_choice, require_whole_number
from dos_edu.i18n import _, exact
from dos_edu.maths.events import Event, Quantity, read_event
from dos_edu.maths.measures import MatchCount, read_space

MAX_PILE = 24
_DRAWINGS = {"venn": venn, "table": two_way_table, "tree": tree}


def checked_diagram(
    kind: str,
    figures: Sequence[Any],
    rules: Rules | str,
    center: CardsLike | None = None,
    hand_size: int = 7,
    labels: Sequence[str] | None = None,
) -> Chart:
    require_choice("kind", kind, (*_DRAWINGS, "piles", "pairs"))
    deck = as_rules(rules).deck
    is_of_events = kind == "table" or (kind in _DRAWINGS and any(map(_is_question, figures)))
    if not is_of_events and ((center is not None and kind != "piles") or hand_size != 7):
        raise DosError(_("center= and hand_size= belong to a diagram of two events."))
    if kind not in _DRAWINGS:
        if labels is not None:
            raise DosError(_("labels= belongs to a diagram of two events."))
        return _piles(figures, center, rules) if kind == "piles" else _pairs(figures, deck)
    words = None if labels is None else _read_labels(labels)
    if is_of_events:
        events = _from_events(kind, figures, center, hand_size, rules)
    else:
        events = _from_chances(figures) if kind == "venn" else _from_card_counts(figures)
    chart = _DRAWINGS[kind](replace(events, labels=words or events.labels))
    is_of_one_card = kind == "tree" and not (is_of_events or words)
    return Chart(chart.html, _one_card_in_words(*map(int, figures))) if is_of_one_card else chart


def _is_question(figure: object) -> bool:
    if isinstance(figure, str):
        return figure.isidentifier()  # A kind of match, or a misspelled one.
    return isinstance(figure, Event | Quantity) or callable(figure)


def _read_labels(labels: object) -> list[str]:
    if isinstance(labels, str) or not isinstance(labels, Sequence) or len(labels) != 2:
        raise wrong_argument("labels", _("two texts, one for each event"), labels)
    return [read_prose("labels", text) for text in labels]


def _from_events(
    kind: str,
    figures: Sequence[object],
    center: CardsLike | None,
    hand_size: int,
    rules: Rules | str,
) -> TwoEvents:
    from dos_edu.maths.exact import caps_for, truth_counts  # It loads sympy.

    example = f'diagram("{kind}", held("#") >= 1, "double", center="R7")'
    if len(figures) != 2:
        message = _("Give two events, and the center row by name, as in {example}.")
        raise DosError(message.format(example=example))
    events = [read_event(figure) for figure in figures]
    if center is None and any(isinstance(measure, MatchCount) for measure in caps_for(*events)):
        raise DosError(_("A match needs a center row, as in {example}.").format(example=example))
    space = read_space("" if center is None else center, hand_size, rules)
    return TwoEvents([str(event) for event in events], truth_counts(space, *events), setting(space))


def _from_chances(figures: Sequence[float]) -> TwoEvents:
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
    paths: list[Path] = [(True, False), (True, True), (False, True), (False, False)]
    return TwoEvents((_("single"), _("double")), dict(zip(paths, shares, strict=True)))


def _from_card_counts(figures: Sequence[float]) -> TwoEvents:
    for count in figures:
        require_whole_number(_("A count of cards"), count, 0, 999)
    if len(figures) != 3 or not any(figures[1:]):
        raise DosError(
            _(
                "Give three counts of cards: those that match alone, only in a pair, and not at "
                "all. The last two cannot both be 0."
            )
        )
    paths: list[Path] = [(True,), (False, True), (False, False)]
    labels = (_("It matches on its own"), _("It matches with one of your cards"))
    return TwoEvents(labels, dict(zip(paths, map(int, figures), strict=True)), _("Draw one card."))


def _one_card_in_words(alone: int, in_a_pair: int, neither: int) -> str:
    """Teachers' notebooks have stored these words, and `dos-edu test` compares them."""
    others, unseen = in_a_pair + neither, alone + in_a_pair + neither
    double, stuck = (
        f"{others}/{unseen} × {n}/{others} = {n}/{unseen}" for n in (in_a_pair, neither)
    )
    lines = (
        _("Tree diagram of one drawn card."),
        _("It matches on its own: {chance}.").format(chance=f"{alone}/{unseen}"),
        _("It matches only with one of your cards: {chance}.").format(chance=double),
        _("It does not match: {chance}.").format(chance=stuck),
    )
    return "\n".join(lines)


def _pile(deck: Sequence[Card], number: int | None) -> list[Card]:
    pile = [card for card in deck if card.number == number]
    if not 0 < len(pile) <= MAX_PILE:
        message = _("Pile {name} of this deck has {count} cards. A picture takes 1 to {limit}.")
        raise DosError(message.format(name=number or "#", count=len(pile), limit=MAX_PILE))
    return pile


def _piles(figures: Sequence[object], center: CardsLike | None, rules: Rules | str) -> Chart:
    if figures:
        raise DosError(_("The piles take no figures. For another deck, give rules=."))
    deck, row = list(as_rules(rules).deck), read_center(center or "", rules)
    if len(row) > 1:
        raise DosError(_("The piles take one center card, such as R7."))
    for card in cards(row, rules):
        deck.remove(card)
    numbers = sorted({card.number for card in deck}, key=lambda number: number or math.inf)
    return deck_piles([_pile(deck, number) for number in numbers], *row)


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
