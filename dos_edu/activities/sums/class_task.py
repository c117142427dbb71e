"""A task that a teacher sets: the same questions for every pupil, named by a short code."""

import re
import unicodedata
from dataclasses import dataclass, replace
from random import Random

from dos_edu.activities.sums.levels import LEVELS, Level, level_deal
from dos_edu.activities.sums.questions import (
    Question,
    build_the_bond,
    facts_of,
    missing_cards,
)
from dos_edu.blocks.find import FindAll
from dos_edu.errors import DosError
from dos_edu.game.dealing import SEEDS, Deal, shuffled
from dos_edu.game.rules import PRESETS, require_whole_number
from dos_edu.i18n import _

# A code holds positions in these, so entries are only ever added at the end.
ACTIVITIES = ("find", "fill", "build")
TASK_LEVELS = tuple(LEVELS)
DECKS = ("numbers-only", "classic")
VERSION = 0  # When levels change, this grows, and the questions of older versions stay.
HANDS, QUESTIONS = 5, 10

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # No 0, O, 1, I or L. Its length is a prime.
_BASE, _LENGTH = len(_ALPHABET), 8
# For seed, deck, level // 4, level % 4, activity and version, in six characters.
_ROOM = (SEEDS, 2, 2, 4, 4, 13)


def _checks(digits: list[int]) -> list[int]:
    """Two check digits. They catch any one or two wrong characters, and any swap."""
    return [sum(digits) % _BASE, sum(i * d for i, d in enumerate(digits, 1)) % _BASE]


@dataclass(frozen=True)
class ClassTask:
    activity: str
    level: str
    deck: str
    seed: int

    def __post_init__(self) -> None:
        require_whole_number(_("Deal code"), self.seed, 0, SEEDS - 1)

    @property
    def code(self) -> str:
        fields = (
            self.seed,
            DECKS.index(self.deck),
            *divmod(TASK_LEVELS.index(self.level), 4),
            ACTIVITIES.index(self.activity),
            VERSION,
        )
        number = 0
        for field, room in zip(fields[::-1], _ROOM[::-1], strict=True):
            number = number * room + field
        digits = [number // _BASE**place % _BASE for place in range(_LENGTH - 2)]
        text = "".join(_ALPHABET[digit] for digit in digits + _checks(digits))
        return f"{text[:4]}-{text[4:]}"

    @property
    def _level(self) -> Level:
        return replace(LEVELS[self.level], rules=PRESETS[self.deck])

    def deal(self, number: int) -> Deal:
        """The hands of the task, and as many more as a projector asks for."""
        return level_deal(self._level, self.seed + number * SEEDS, may_be_empty=number > 0)

    def questions(self) -> list[Question]:
        if self.activity == "find":
            return [FindAll(self.deal(number)) for number in range(HANDS)]
        if self.activity == "fill":
            return [*missing_cards(self._level, self.seed, QUESTIONS)]
        rng = Random(self.seed)
        facts = shuffled(facts_of(self._level), rng) * QUESTIONS
        return [build_the_bond(self._level, fact, rng) for fact in facts[:QUESTIONS]]


def read_task_code(typed: str) -> ClassTask:
    text = re.sub(r"[\s\-−–ー_.]", "", unicodedata.normalize("NFKC", typed[:200])).upper()
    if len(text) != _LENGTH:
        raise DosError(_("A task code has 8 letters and digits. Look at the board again."))
    digits = [_ALPHABET.find(character) for character in text]
    mistyped = DosError(_("That code has a mistake. Check each letter and digit."))
    if -1 in digits or _checks(digits[:-2]) != digits[-2:]:
        raise mistyped
    number, fields = sum(d * _BASE**place for place, d in enumerate(digits[:-2])), []
    for room in _ROOM[:-1]:
        number, field = divmod(number, room)
        fields.append(field)
    seed, deck, fours, ones, activity = fields
    if number > VERSION:
        raise DosError(_("That code comes from a newer version of the lessons. Update them."))
    try:
        return ClassTask(ACTIVITIES[activity], TASK_LEVELS[4 * fours + ones], DECKS[deck], seed)
    except IndexError:
        raise mistyped from None
