"""The score of a game with real cards. It is kept as steps, so any of them can be undone."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.game.card import WILD_DOS, Card
from dos_edu.game.game import MAX_PLAYERS, MIN_PLAYERS, points, score
from dos_edu.game.notation import cards
from dos_edu.game.rules import Rules, require_whole_number
from dos_edu.i18n import _
from dos_edu.learner.exercise import Exercise, Step, step
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import visible
from dos_edu.ui.controls import whole_number

MAX_NAME = 20


def default_name(seat: int) -> str:
    return _("Player {number}").format(number=seat + 1)


def read_values(typed: str, rules: Rules) -> list[int]:
    """What each thing typed is worth. One number is the points, and several are cards."""
    words = re.findall(r"[^\s,;+、]+", unicodedata.normalize("NFKC", typed))
    if len(words) == 1 and words[0].isdecimal():
        return [whole_number(words[0])]
    try:
        left = list(cards(typed, rules))
    except DosError:
        named, bare = _sort_words(words)
        if not bare:
            raise
        left = list(cards(" ".join(named), rules))
        for word in bare:
            left.append(_spare_card(word, left, rules))
    return [points(card, rules) for card in left]


def _sort_words(words: list[str]) -> tuple[list[str], list[str]]:
    """The words of whole cards, such as "red 7", and the numbers that have no color."""
    named: list[str] = []
    bare: list[str] = []
    for before, word in pairwise(["", *words]):
        has_color = before.isalpha() and before.lower() != "dos"
        (bare if (word.isdecimal() or word == "#") and not has_color else named).append(word)
    return named, bare


def _spare_card(word: str, taken: list[Card], rules: Rules) -> Card:
    """A card that shows `word`. Its color makes no difference to the score."""
    number = None if word == "#" else whole_number(word)
    spare = [card for card in Counter(rules.deck) - Counter(taken) if card.number == number]
    if plain := [card for card in spare if card != WILD_DOS]:
        return plain[0]
    if spare:
        text = _("Is the 2 a Wild DOS? That counts {points}, so type W2 for it.")
        raise DosError(text.format(points=rules.wild_dos_points))
    text = _(
        "Several numbers are read as cards, but the deck has no card left that shows {number}. "
        "Type the cards, or just the total."
    )
    raise DosError(text.format(number=word))


class RoundScore(NamedTuple):
    """The winner and the points of one round."""

    winner: int
    points: int


class ScorePad(Exercise):
    """The scores of a game that is played with real cards.

    `winner` went out, and `left` holds the cards being counted. They are for a new round, or for
    the round `correcting`.
    """

    def __init__(self, sets: dict[str, Rules], preset: str) -> None:
        super().__init__("")
        self.sets = sets
        self._begin(preset, "", "")

    @step("game")
    def _begin(self, preset: str, *names: str) -> None:
        self.preset, self.rules, self._names = preset, self.sets[preset], names
        self.rounds: list[RoundScore] = []
        self.left: list[Card] = []
        self.winner = 0
        self.correcting: int | None = None
        self._put_aside: tuple[int, list[Card]] = (0, [])
        self._news = ""

    def restart(self) -> None:
        """Undo reaches back through the game before, and no further."""
        if self.rounds or self.left:
            del self.steps[: max(i for i, taken in enumerate(self.steps) if taken[0] == "game")]
            self._begin(self.preset, *self._names)

    def restore(self, steps: list[Step]) -> None:
        self.steps = []
        self.replay(steps)

    @property
    def can_undo(self) -> bool:
        return len(self.steps) > 1

    def undo(self) -> None:
        if self.can_undo:
            self.restore(self.steps[:-1])

    @property
    def names(self) -> list[str]:
        return [name or default_name(seat) for seat, name in enumerate(self._names)]

    def rename(self, typed: list[str]) -> None:
        """Empty fields at the end are empty seats, unless someone has scored there."""
        names = [visible(name)[:MAX_NAME] for name in typed[:MAX_PLAYERS]]
        taken = [seat for seat, name in enumerate(names) if name]
        seats = max([MIN_PLAYERS - 1, *taken, *(line.winner for line in self.rounds)]) + 1
        own = tuple("" if names[s] == default_name(s) else names[s] for s in range(seats))
        if own != self._names:
            self._seat(*own)

    @step("names")
    def _seat(self, *names: str) -> None:
        self._names, self.winner = names, min(self.winner, len(names) - 1)

    @step("rules")
    def use(self, preset: str) -> None:
        rules = self.sets[preset]
        for tapped in (self.left, self._put_aside[1]):
            cards(tapped, rules)
        self.preset, self.rules = preset, rules
        text = _("The rounds on the pad keep their points. New rounds count by the new rules.")
        self._news = text if self.rounds else ""

    @property
    def is_open(self) -> bool:
        return self.champion is None or self.correcting is not None

    def _require_open(self) -> None:
        if not self.is_open:
            raise DosError(_("The game is over. Correct a round, or tap “New game”."))

    @step("out")
    def choose(self, winner: int) -> None:
        self._require_open()
        self.winner, self._news = range(len(self._names))[winner], ""

    def add(self, card: Card) -> None:
        self._add_written(str(card))

    @step("card")
    def _add_written(self, card: str) -> None:
        self._require_open()
        self.left, self._news = list(cards([*self.left, card], self.rules)), ""

    @step("away")
    def remove(self, index: int) -> None:
        del self.left[index]
        self._news = ""

    def write(self, typed: str = "") -> None:
        """Score the cards tapped, or what was typed. A correction may change only who went out."""
        self._require_open()
        if typed.strip() and self.left:
            raise DosError(_("Either tap the cards or type, so that nothing is counted twice."))
        values = [points(card, self.rules) for card in self.left] or read_values(typed, self.rules)
        if values:
            require_whole_number(_("Points"), sum(values), 1, score(self.rules.deck, self.rules))
        elif self.correcting is None:
            raise DosError(_("First tap or type the cards that are left, or type their points."))
        else:
            values = [self.rounds[self.correcting].points]
        self._write(*values)

    @step("write")
    def _write(self, *values: int) -> None:
        line = RoundScore(self.winner, sum(values))
        if self.correcting is None:
            self.rounds.append(line)
            self.left = []
        else:
            self.rounds[self.correcting] = line
            self._stop_correcting()
        written = f"{' + '.join(map(str, values))} = {line.points}"
        self._news = _("{sum}.").format(sum=written) if len(values) > 1 else ""

    @step("correct")
    def correct(self, index: int) -> None:
        if self.correcting is None:
            self._put_aside = self.winner, self.left
        self.winner, self.left, self._news = self.rounds[index].winner, [], ""
        self.correcting = index

    @step("keep")
    def keep(self) -> None:
        self._stop_correcting()

    @step("strike")
    def strike(self) -> None:
        if self.correcting is not None:
            del self.rounds[self.correcting]
        self._stop_correcting()

    def _stop_correcting(self) -> None:
        if self.correcting is not None:
            (winner, self.left), self._put_aside = self._put_aside, (0, [])
            self.winner, self.correcting = min(winner, len(self._names) - 1), None
            self._news = ""

    @property
    def counted(self) -> list[RoundScore]:
        """The rounds up to the win, which a correction can move earlier."""
        totals: Counter[int] = Counter()
        for number, line in enumerate(self.rounds, 1):
            totals[line.winner] += line.points
            if totals[line.winner] >= self.rules.winning_score:
                return self.rounds[:number]
        return self.rounds

    @property
    def totals(self) -> list[int]:
        counted, seats = self.counted, range(len(self._names))
        return [sum(line.points for line in counted if line.winner == seat) for seat in seats]

    @property
    def champion(self) -> int | None:
        best = max(totals := self.totals)
        return totals.index(best) if best >= self.rules.winning_score else None

    @property
    def feedback(self) -> Feedback:
        if self.left and self.is_open:
            text = _("Points so far: {points}.").format(points=score(self.left, self.rules))
        elif self.correcting is not None:
            text = _("Correct round {number}: choose who went out, or give the cards again.")
            text = text.format(number=self.correcting + 1)
        elif self.champion is None:
            text = _("Choose who went out. Then tap the cards that the others have left.")
        else:
            text = _("{name} wins the game!").format(name=self.names[self.champion])
            if self.counted != self.rounds:
                text = " ".join([text, _("The rounds after the win do not count.")])
        return Feedback(f"{self._news} {text}".strip(), "info" if self.is_open else "good")
