"""Matches written as sums under their center cards."""

from collections.abc import Callable, Iterable

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.game.card import WILD_DOS, Card, card_name
from dos_edu.game.dealing import Deal
from dos_edu.game.matching import COLOR_KINDS, Match, kind_name
from dos_edu.i18n import _


def _term(card: Card, number: int) -> Html:
    mark = "#" if card.number is None else "W" if card == WILD_DOS else None
    return tag(f"span.term.{card.color or ''}", mark and tag("small", mark), number)


def sum_text(deal: Deal, match: Match) -> Html:
    """`3 + 4 = 7` with each addend in its card's color, and a star for a color match."""
    terms = map(_term, (deal.hand[i] for i in match.hand_indices), match.addends)
    return join(
        Html(" + ".join(terms)), f" = {match.total}", match.kind in COLOR_KINDS and icon("star")
    )


def sum_label(deal: Deal, match: Match) -> str:
    names = " + ".join(card_name(deal.hand[i]) for i in match.hand_indices)
    return f"{match}: {names}, {kind_name(match.kind)}"


def sum_style(match: Match) -> str:
    return "sum.bonus" if match.kind in COLOR_KINDS else "sum"


def sum_chip(deal: Deal, match: Match) -> Html:
    return tag(
        f"span.{sum_style(match)}",
        sum_text(deal, match),
        role="img",
        aria_label=sum_label(deal, match),
        data_key=f"{match.center_index}{match.hand_indices}",
    )


def under_center(
    deal: Deal, matches: Iterable[Match], draw: Callable[[Match], Html], *, complete: bool = False
) -> dict[int, Html]:
    """The sums by center position. If they are `complete`, a card without any says so."""
    chips: dict[int, list[Html]] = {index: [] for index in range(len(deal.center))}
    for match in matches:
        chips[match.center_index].append(draw(match))
    nothing = complete and tag("span.caption", _("No sum"))
    return {index: tag("div.sums", found or nothing) for index, found in chips.items()}
