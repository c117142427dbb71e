"""Lesson 13: scoring a hand. Task codes, sheet codes and saved rounds depend on every draw here."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, cycle, islice
from random import Random

from dos_edu.activities.sums.levels import LEVELS
from dos_edu.activities.sums.path import Path, PathStep
from dos_edu.art.markup import Child
from dos_edu.blocks.scoring import ScoreHand
from dos_edu.game.card import NUMBERS, Card, Cards, Color, is_wild
from dos_edu.game.dealing import pick, shuffled
from dos_edu.game.game import points
from dos_edu.game.rules import Rules
from dos_edu.i18n import N_
from dos_edu.ui import controls as ui
from dos_edu.ui.table import rules_choice

# Task and sheet codes hold a position in here, so add at the end.
SCORING_LEVELS = {
    "two-cards": N_("Two cards"),
    "three-cards": N_("Three cards"),
    "whole-hands": N_("A whole hand"),
    "to-200": N_("Keep the score"),
}
WITHOUT_WILDS = ("two-cards", "three-cards")
MOST_ROUNDS = 6  # Of a game whose score is kept.
_PLAIN = [number for number in NUMBERS if number != 2]  # A 2 is a Wild DOS, and is worth more.
_PAIRS, _TRIPLES = ([*combinations_with_replacement(_PLAIN, size)] for size in (2, 3))
_TEN_AND = [pair for pair in _PAIRS if pair[1] == 10]
_OVER_TEN = [pair for pair in _PAIRS if pair[1] < 10 < sum(pair)]
_WITH_TEN = [three for three in _TRIPLES if 10 in (sum(three) - number for number in three)]
_WITHOUT_TEN = [three for three in _TRIPLES if three not in _WITH_TEN and sum(three) > 10]
Deal = Callable[[Random, Rules], Sequence[ScoreHand]]


def level_name(level: str) -> str:
    """Of a level of scoring or of sums, marked with `N_`."""
    return SCORING_LEVELS.get(level) or LEVELS[level].name


def _colored(numbers: Sequence[int], rng: Random) -> list[Card]:
    return [*map(Card, cycle(shuffled(Color, rng)), numbers)]


def _from(sums: Sequence[tuple[int, ...]], count: int, rng: Random) -> list[Cards]:
    chosen = islice(cycle(shuffled(sums, rng)), count)
    return [Cards(shuffled(_colored(numbers, rng), rng)) for numbers in chosen]


def _with_wilds(size: int, most: int, rules: Rules, rng: Random) -> Iterator[Cards]:
    """Hands without end. The kinds of wild cards take turns, and some hands have `most`."""
    wilds = [card for card in dict.fromkeys(rules.deck) if is_wild(card)]
    kinds = [[card for card in wilds if card.number == number] for number in (2, None)]
    turns = cycle(shuffled(filter(None, kinds), rng))
    for count in cycle((1, most)):
        held = [pick(kind, rng) for kind in islice(turns, count)]
        numbers = shuffled(_PLAIN * 2, rng)[: size - len(held)]
        yield Cards(shuffled([*held, *_colored(sorted(numbers), rng)], rng))


def scoring_hands(level: str, track: str, count: int, rules: Rules, rng: Random) -> list[Cards]:
    if level == "two-cards":
        pairs = {
            "support": [pair for pair in _OVER_TEN if pair[1] >= 8],
            "stretch": [pair for pair in _OVER_TEN if sum(pair) >= 13],
        }
        return _from(pairs.get(track, _OVER_TEN), count, rng)
    if level == "three-cards":
        easy = {"support": count, "core": count // 2, "stretch": 0}[track]
        harder = [three for three in _WITHOUT_TEN if (sum(three) > 20) == (track == "stretch")]
        return _from(_WITH_TEN, easy, rng) + _from(harder, count - easy, rng)
    size = {"support": 3, "core": 5, "stretch": 7}[track] - (level == "to-200")
    return list(islice(_with_wilds(size, 1 if track == "support" else 2, rules, rng), count))


def scoring_task(level: str, track: str, rules: Rules, rng: Random) -> list[ScoreHand]:
    """Support goes a step at a time."""
    guided = track == "support"
    count = MOST_ROUNDS if level == "to-200" else 4 if guided or level == "whole-hands" else 8
    hands = scoring_hands(level, track, count, rules, rng)
    if level != "to-200":
        return [ScoreHand(hand, rules, guided=guided) for hand in hands]
    # A game that these hands cannot win is joined late, so that the last one wins it.
    scores = [sum(points(card, rules) for card in hand) for hand in hands]
    before, questions = max(0, rules.winning_score - sum(scores)), list[ScoreHand]()
    for hand, scored in zip(hands, scores, strict=True):
        if before < rules.winning_score or not questions:
            questions.append(ScoreHand(hand, rules, before=before, guided=guided))
        before += scored
    return questions


def _pairs(sums: Sequence[tuple[int, ...]], count: int, *, guided: bool = False) -> Deal:
    return lambda rng, rules: [ScoreHand(h, rules, guided=guided) for h in _from(sums, count, rng)]


def _few_wilds(rng: Random, rules: Rules) -> list[ScoreHand]:
    hands = *islice(_with_wilds(2, 1, rules, rng), 2), *islice(_with_wilds(3, 2, rules, rng), 4)
    return [ScoreHand(hand, rules) for hand in hands]


def _as_task(level: str, cards: str) -> PathStep:
    def deal(rng: Random, rules: Rules) -> list[ScoreHand]:
        return scoring_task(level, "core", rules, rng)

    return PathStep(f"scoring.{level}", SCORING_LEVELS[level], cards, deal)


class Scoring(Path):
    """The page of lesson 13."""

    lesson, leads_to = "13_scoring", "04_play"
    welcome = N_("The winner of a round scores the cards that are left. Add them up!")
    steps = (
        PathStep("scoring.ten-and", N_("Ten and more"), "R10 B3", _pairs(_TEN_AND, 5)),
        PathStep("scoring.make-ten", N_("Make ten"), "B9 Y4", _pairs(_OVER_TEN, 4, guided=True)),
        _as_task("two-cards", "G8 R5"),
        _as_task("three-cards", "Y7 B3 G6"),
        PathStep("scoring.wilds", N_("Wild cards"), "W2 G#", _few_wilds),
        _as_task("whole-hands", "R6 W2 B4 Y9"),
        _as_task("to-200", "B# Y10 W2"),
    )

    def settings(self) -> Child:
        return ui.more(rules_choice(self.rule_sets, self.rules, self._choose_rules))

    def _choose_rules(self, name: str) -> None:
        """The steps of a waiting round fit only the points that it began with."""
        self.rules, self.round = name, None
