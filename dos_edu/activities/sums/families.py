"""Lesson 12: fact families. Task codes, sheet codes and saved rounds depend on every draw here."""

from collections.abc import Sequence
from itertools import cycle
from random import Random

from dos_edu.activities.sums.levels import LEVELS
from dos_edu.activities.sums.path import Path, PathStep
from dos_edu.activities.sums.questions import facts_of
from dos_edu.blocks.card_sum import TappedSum
from dos_edu.blocks.fact_family import LEFT, TAKEN, WHOLE, BuildFamily, TakeAway
from dos_edu.game.card import Card, Cards, Color
from dos_edu.game.dealing import shuffled
from dos_edu.game.rules import Rules
from dos_edu.i18n import N_
from dos_edu.learner.standing import Fact

# A letter for each question: "f" builds a family. The others are subtractions, where "r" has a
# reminder of its addition, and "l", "t" and "w" ask what is left, what is taken and the whole.
_GAPS = {"r": LEFT, "l": LEFT, "t": TAKEN, "w": WHOLE}
_TRACKS = {"support": ("ffrrrr", 3), "core": ("ffllllllt", 5), "stretch": ("fltwltwltw", 7)}
FAMILY_LEVELS = ("to-5", "to-10")


def family_questions(
    plan: str, facts: Sequence[Fact], rng: Random, choices: int = 5
) -> list[TappedSum]:
    """The facts differ while they last. A family has four sentences wherever one can."""
    order, questions = shuffled(facts, rng), list[TappedSum]()
    unequal = [fact for fact in order if fact.small != fact.large][: plan.count("f")]
    order.sort(key=lambda fact: fact not in unequal)
    for letter, fact in zip(plan, cycle(order)):
        cards = Cards(map(Card, shuffled(Color, rng), (fact.total, *shuffled(fact, rng))))
        if letter == "f":
            questions.append(BuildFamily(Cards(shuffled(cards, rng))))
        else:
            questions.append(TakeAway(cards, _GAPS[letter], rng, choices, reminds=letter == "r"))
    return questions


def family_task(track: str, facts: Sequence[Fact], cover: bool, seed: int) -> list[TappedSum]:
    """With `cover`, every one of `facts` is asked."""
    plan, choices = _TRACKS[track]
    return family_questions(plan.ljust(len(facts) * cover, plan[-2]), facts, Random(seed), choices)


def _step(name: str, title: str, cards: str, plan: str, level: str, least: int = 2) -> PathStep:
    def deal(rng: Random, _rules: Rules) -> list[TappedSum]:
        facts = [fact for fact in facts_of(LEVELS[level]) if fact.total >= least]
        return family_questions(plan, facts, rng)

    return PathStep(f"families.{name}", title, cards, deal)


class FactFamilies(Path):
    """The page of lesson 12."""

    lesson, leads_to = "12_fact_families", "13_scoring"
    welcome = N_("Three cards make a family of plus and minus sums.")
    steps = (
        _step("to-5", N_("Families to 5"), "R1 Y3 B4", "fff", "to-5"),
        _step("to-10", N_("Families to 10"), "R3 B4 G7", "fff", "to-10", least=6),
        _step("plus-helps", N_("Plus helps minus"), "G8 Y5 R3", "rrrrrr", "to-10", least=4),
        _step("take-away", N_("Take away"), "B9 R4", "llllll", "to-10", least=4),
        _step("any-card", N_("Any card missing"), "Y10 G6", "ttwltw", "to-10", least=4),
    )
