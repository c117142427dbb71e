"""Rule sets: the deck, the points, and how a game ends."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from dos_edu.errors import DosError
from dos_edu.game.card import WILD_DOS, Card, Cards, Color
from dos_edu.i18n import _

ENDINGS = ("points", "one-round", "places")


def _deck(*, plain_twos: bool) -> Cards:
    copies = {1: 3, 2 if plain_twos else None: 2, 3: 3, 4: 3, 5: 3, 6: 2, 7: 2, 8: 2, 9: 2, 10: 2}
    colored = [Card(c, n) for c in Color for n, count in copies.items() for _copy in range(count)]
    # Deal codes depend on this order. It must never change.
    return Cards(colored + [WILD_DOS] * 12)


@dataclass(frozen=True)
class Rules:
    """A rule set. For a house rule, change a preset with `dataclasses.replace`."""

    deck: tuple[Card, ...] = field(default=_deck(plain_twos=False), repr=False)
    wild_dos_points: int = 20
    wild_number_points: int = 40
    winning_score: int = 200
    ending: str = "points"

    def __post_init__(self) -> None:
        if not isinstance(self.deck, tuple | list) or set(map(type, self.deck)) != {Card}:
            raise DosError(_("A deck is a list of cards, such as cards('R1 R3 B4')."))
        object.__setattr__(self, "deck", Cards(self.deck))
        require_whole_number("wild_dos_points", self.wild_dos_points, 0)
        require_whole_number("wild_number_points", self.wild_number_points, 0)
        require_whole_number("winning_score", self.winning_score, 1)
        require_choice("ending", self.ending, ENDINGS)

    @staticmethod
    def preset(name: str) -> "Rules":
        """The rule set called "classic", "wild-dos-40" or "numbers-only"."""
        require_choice("rules", name, tuple(PRESETS))
        return PRESETS[name]

    @cached_property
    def _copies(self) -> Counter[Card]:
        return Counter(self.deck)


def require_whole_number(name: str, value: object, low: int, high: int | None = None) -> None:
    if type(value) is int and value >= low and (high is None or value <= high):
        return
    if high is None:
        message = _("{name} must be a whole number from {low}, not {value}.")
    else:
        message = _("{name} must be a whole number from {low} to {high}, not {value}.")
    huge = isinstance(value, int) and value.bit_length() > 128  # repr() refuses the hugest.
    shown = "…" if huge else repr(value)[:40]
    raise DosError(message.format(name=name, low=low, high=high, value=shown))


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise DosError(
            _("{name} cannot be {value}. Choose one of: {choices}.").format(
                name=name, value=repr(value)[:40], choices=", ".join(choices)
            )
        )


PRESETS = {
    "classic": Rules(),
    "wild-dos-40": Rules(wild_dos_points=40, wild_number_points=20),
    "numbers-only": Rules(deck=_deck(plain_twos=True)),
}


def as_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.preset(rules)
