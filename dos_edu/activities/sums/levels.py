"""Levels of sum exercises, and the hands dealt for them."""

from dataclasses import dataclass
from random import Random

from dos_edu.errors import DosError
from dos_edu.game.card import Card, Cards, is_wild
from dos_edu.game.dealing import Deal, shuffled
from dos_edu.game.matching import double_matches
from dos_edu.game.rules import PRESETS, Rules
from dos_edu.i18n import N_, _

NO_MATCH_SHARE = 1 / 6
_MOST_SHUFFLES = 20_000  # Only a new level that asks for the impossible comes near this.


@dataclass(frozen=True)
class Level:
    """A difficulty of sums: which cards are dealt, how many, and how many matches they make."""

    name: str
    top: int
    hand_size: int
    most_matches: int
    rules: Rules = PRESETS["numbers-only"]
    wilds: bool = False

    @property
    def deck(self) -> list[Card]:
        """The cards that this level plays with."""
        return [
            card
            for card in self.rules.deck
            if (self.wilds if is_wild(card) else (card.number or 0) <= self.top)
        ]


# Task and worksheet codes hold a position in here, so add at the end. There is room for eight.
LEVELS = {
    "to-5": Level(N_("Up to 5"), top=5, hand_size=5, most_matches=4),
    "to-10": Level(N_("Up to 10"), top=10, hand_size=7, most_matches=5),
    "wilds": Level(
        N_("With wilds"), top=10, hand_size=7, most_matches=6, rules=PRESETS["classic"], wilds=True
    ),
}


def level_deal(level: Level, seed: int, *, may_be_empty: bool = True) -> Deal:
    """A deal with a manageable number of double matches, and now and then with none.

    No two cards look alike, so that a child can tell every pair from every other.
    """
    rng = Random(seed)
    empty = rng.random() < NO_MATCH_SHARE and may_be_empty
    wanted = range(1) if empty else range(2, level.most_matches + 1)
    deck = level.deck
    for _shuffle in range(_MOST_SHUFFLES):
        first, second, *rest = dict.fromkeys(shuffled(deck, rng))
        center, hand = Cards((first, second)), Cards(rest[: level.hand_size])
        if (
            len({first.number, second.number, 1}) == 3
            and any(map(is_wild, hand)) == level.wilds
            and len(double_matches(hand, center)) in wanted
        ):
            return Deal(hand, center, seed)
    message = _("No deal fits the level “{name}”. Give it a smaller hand or higher cards.")
    raise DosError(message.format(name=_(level.name)))
