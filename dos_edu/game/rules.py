"""Rule sets: the deck, the points, and how a game ends."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from dos_edu.errors import DosError, shown, whole_number
from dos_edu.game.card import WILD_DOS, Card, Cards, Color
from dos_edu.game.spelling import read_text
from dos_edu.i18n import _

ENDINGS = ("points", "one-round", "places")


def _deck(*, plain_twos: bool) -> Cards:
    copies = {1: 3, 2 if plain_twos else None: 2, 3: 3, 4: 3, 5: 3, 6: 2, 7: 2, 8: 2, 9: 2, 10: 2}
    colored = [Card(c, n) for c in Color for n, count in copies.items() for _copy in range(count)]
    # Deal codes depend on this order. It must never change.
    return Cards(colored + [WILD_DOS] * 12)


def _read_deck(deck: object) -> Cards:
    """Unlike `cards`, it allows any card, and any number of copies."""
    items = [deck] if isinstance(deck, str) else deck
    found: list[Card] = []
    if isinstance(items, tuple | list) and all(isinstance(item, Card | str) for item in items):
        for item in items:
            found += read_text(item) if isinstance(item, str) else [item]
    if not found:
        message = _("A deck is text such as 'R1 R2 R2 B4', or a list of cards, not {value}.")
        raise DosError(message.format(value=shown(deck)))
    return Cards(found)


@dataclass(frozen=True)
class Rules:
    """A rule set. For a house rule, change a preset with `dataclasses.replace`.

    Args:
        deck: Any cards, with any number of copies: text such as "R1 R2 R2 B4", or a list.
        wild_dos_points: What a Wild DOS scores.
        wild_number_points: What a Wild # scores.
        winning_score: The points that win a game.
        ending: "points" (play to `winning_score`), "one-round" or "places" (play on for second and
            third place).

    Example:
        >>> from dos_edu import Rules, score
        >>> len(Rules().deck)
        108
        >>> score("R3 W2", Rules(wild_dos_points=50))
        53
    """

    deck: tuple[Card, ...] = field(default=_deck(plain_twos=False), repr=False)
    wild_dos_points: int = 20
    wild_number_points: int = 40
    winning_score: int = 200
    ending: str = "points"

    def __post_init__(self) -> None:
        object.__setattr__(self, "deck", _read_deck(self.deck))
        for name, low in (("wild_dos_points", 0), ("wild_number_points", 0), ("winning_score", 1)):
            object.__setattr__(self, name, require_whole_number(name, getattr(self, name), low))
        require_choice("ending", self.ending, ENDINGS)

    @staticmethod
    def preset(name: str) -> "Rules":
        """A built-in rule set.

        Args:
            name: "classic", "wild-dos-40" or "numbers-only".
        """
        require_choice("rules", name, tuple(PRESETS))
        return PRESETS[name]

    @cached_property
    def _copies(self) -> Counter[Card]:
        return Counter(self.deck)


def require_whole_number(name: str, value: object, low: int, high: int | None = None) -> int:
    number = whole_number(value)
    if number is not None and number >= low and (high is None or number <= high):
        return number
    if high is None:
        message = _("{name} must be a whole number from {low}, not {value}.")
    else:
        message = _("{name} must be a whole number from {low} to {high}, not {value}.")
    raise DosError(message.format(name=name, low=low, high=high, value=shown(value)))


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise DosError(
            _("{name} cannot be {value}. Choose one of: {choices}.").format(
                name=name, value=shown(value), choices=", ".join(choices)
            )
        )


PRESETS = {
    "classic": Rules(),
    "wild-dos-40": Rules(wild_dos_points=40, wild_number_points=20),
    "numbers-only": Rules(deck=_deck(plain_twos=True)),
}


def as_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.preset(rules)
