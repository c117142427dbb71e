"""The deck sorted into piles of cards that an event cannot tell apart."""

from collections import Counter
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.game.card import Card, Cards
from dos_edu.game.matching import COLOR_KINDS, Kind, fit
from dos_edu.game.notation import MAX_HAND, CardsLike, cards, read_center
from dos_edu.game.rules import Rules, as_rules, require_choice, require_whole_number
from dos_edu.i18n import _

EVENTS = {
    "single": {Kind.SINGLE_NUMBER, Kind.SINGLE_COLOR},
    "double": {Kind.DOUBLE_NUMBER, Kind.DOUBLE_COLOR},
    "color": set(COLOR_KINDS),
    "double_color": {Kind.DOUBLE_COLOR},
    "any": set(Kind),
}


class Pile(NamedTuple):
    """`partners` are the positions of the piles whose cards make a pair with these."""

    size: int
    partners: frozenset[int]


class Question(NamedTuple):
    """Does a hand of `hand_size` cards from `rest` hold a match of these `kinds` on `center`?"""

    kinds: set[Kind]
    center: Cards
    rest: Counter[Card]
    hand_size: int

    def is_met_by(self, *played: Card) -> bool:
        for target in self.center:
            reading = fit(target, *played)
            if reading and reading.kind in self.kinds:
                return True
        return False

    def piles(self) -> list[Pile]:
        """The cards that do not match alone, grouped by what they pair with."""
        faces = [card for card in self.rest if not self.is_met_by(card)]
        partners: list[set[int]] = [set() for _face in faces]
        for i, first in enumerate(faces):
            for j in range(i + 1):
                if self.is_met_by(first, faces[j]):
                    partners[i].add(j)
                    partners[j].add(i)
        alike: dict[frozenset[int], list[int]] = {}
        for i, found in enumerate(partners):
            alike.setdefault(frozenset(found), []).append(i)
        groups = list(alike.values())
        return [
            Pile(
                sum(self.rest[faces[i]] for i in group),
                frozenset(place for place, other in enumerate(groups) if other[0] in found),
            )
            for found, group in alike.items()
        ]


def read_question(event: str, center: CardsLike, hand_size: int, rules: Rules | str) -> Question:
    require_choice("event", event, tuple(EVENTS))
    require_whole_number("hand_size", hand_size, 0, MAX_HAND)
    ruleset = as_rules(rules)
    row = cards(read_center(center, ruleset), ruleset)
    rest = ruleset._copies - Counter(row)
    if hand_size > rest.total():
        message = _("Too few cards are left for a hand of {size}: only {count}.")
        raise DosError(message.format(size=hand_size, count=rest.total()))
    return Question(EVENTS[event], Cards(dict.fromkeys(row)), rest, hand_size)
