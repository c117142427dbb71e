"""The lesson's figures, found again by listing or dealing, without the kit's exact counting."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb, prod, sqrt
from random import Random

import nbformat
import pytest

from dos_edu import Rules, cards, chance
from dos_edu.activities.questions import find_task
from dos_edu.maths.simulation import interval
from tools.refresh_notebooks import NOTEBOOKS

CELLS = nbformat.read(NOTEBOOKS / "en/06_chance.ipynb", as_version=4).cells
PROSE = " ".join(cell.source for cell in CELLS if cell.cell_type == "markdown")


def without(seen, preset="classic"):
    return list((Counter(Rules.preset(preset).deck) - Counter(cards(seen))).elements())


def fits(target, *numbers):
    """The rule of sums, written again. None is a #."""
    least = sum(number or 1 for number in numbers)
    return least <= target if None in numbers else least == target


def plays(center, pile):
    (target,) = cards(center)
    return [card for card in pile if fits(target.number, card.number)]


def listed_hands(target, pile, size=7):
    """How many hands there are with each (singles, doubles), by listing their numbers."""
    useful = Counter(c.number if (c.number or 0) <= target else 99 for c in pile)
    found = Counter()
    for hand in combinations_with_replacement(useful, size):
        singles = sum(fits(target, number) for number in hand)
        doubles = sum(fits(target, *pair) for pair in combinations(hand, 2))
        found[singles, doubles] += prod(comb(useful[n], hand.count(n)) for n in set(hand))
    return found


def share(hands, wanted):
    return Fraction(sum(n for key, n in hands.items() if wanted(*key)), hands.total())


def color_hands(center):
    """Like `listed_hands`, for color matches: a card of another color is of no use."""
    (target,) = cards(center)
    useless = cards("R10")[0]
    pile = [card if card.color in (target.color, None) else useless for card in without(center)]
    return listed_hands(target.number, pile)


def saving_cards(hand, center):
    targets, unseen = [card.number for card in cards(center)], without(f"{hand} {center}")
    held = [card.number for card in cards(hand)]
    assert not any(fits(t, *p) for t in targets for n in (1, 2) for p in combinations(held, n))
    alone = [card for card in unseen if any(fits(t, card.number) for t in targets)]
    others = [card for card in unseen if card not in alone]
    paired = [c for c in others if any(fits(t, c.number, n) for t in targets for n in held)]
    return alone, paired, unseen


def said(*phrases):
    return [phrase for phrase in phrases if phrase not in PROSE] == []


def pc(value):
    return f"{float(value):.1%}"


REST = without("R7")
HANDS = listed_hands(7, REST)
SINGLES = len(plays("R7", REST))


def test_the_deck_and_the_complement():
    piles, left = Counter(card.number for card in REST), len(REST)
    misses = left - SINGLES
    assert said(
        f"{left} cards are left. The {piles[7]} other sevens and the {piles[None]} # cards",
        f"chance {SINGLES}/{left}.",
        f"chance {misses}/{left}.",
        f"chance {misses - 1}/{left - 1}.",
        rf"\cdots \frac{{{misses - 6}}}{{{left - 6}}}",
        f"That is {pc(share(HANDS, lambda s, d: s))}",
        f"Of the {left} cards, {misses} miss",
        f"or about {pc(share(listed_hands(7, REST, 2), lambda s, d: not s))}",
    )


def test_no_exact_chance_of_a_hand_stands_before_the_guesses():
    sources = [cell.source for cell in CELLS]
    guess = sources.index('lessons.predict("chance.likelier")')
    shown = str([cell.get("outputs", cell.source) for cell in CELLS[:guess]])
    assert not re.search(r"66[.,]4|0[.,]664|85[.,]5", shown)


def test_the_overlap():
    single, double = share(HANDS, lambda s, d: s), share(HANDS, lambda s, d: d)
    both, either = share(HANDS, lambda s, d: s and d), share(HANDS, lambda s, d: s or d)
    assert double > single
    assert said(
        f"{pc(double)} of hands hold a double match, against {pc(single)}",
        f"that gives {pc(single + double)}",
        f"where the {pc(double)} comes from",
        f"{pc(single)} + {pc(double)} − {pc(both)} = {pc(either)}",
    )


def test_the_claims_about_the_explorer():
    (low, high), (lower, higher) = interval(85, 100), interval(8500, 10_000)
    assert (high - low) / (higher - lower) == pytest.approx(10, rel=0.05)
    assert (chance("single", "G#"), chance("double", "R1")) == (1, 0)


def test_the_answers_agree_with_a_listing():
    alone, paired, unseen = saving_cards("R3 B3 G6 B9 R10", "G8 Y5")
    fives = listed_hands(10, without("B10"), 5)
    expected = {
        "one_card": Fraction(len(plays("Y5", without("Y5"))), 107),
        "complement": share(listed_hands(4, without("G4"), 4), lambda s, d: s),
        "overlap": round(share(listed_hands(3, without("B3")), lambda s, d: not s + d), 2),
        "saved": Fraction(len(alone + paired), len(unseen)),
        "expected": Fraction(sum(d * n for (_s, d), n in fives.items()), fives.total()),
        "color": share(color_hands("Y5"), lambda s, d: s),
    }
    assert {name: find_task(f"chance.{name}").answer for name in expected} == expected


@pytest.mark.parametrize("name", ["complement", "color"])
def test_the_help_multiplies_fractions_as_the_lesson_does(name):
    question = find_task(f"chance.{name}").translated()
    working = re.search(r"1 − (.*?) =", question.solution)[1]
    factors = working.split(" × ")
    assert 1 - prod(map(Fraction, factors)) == question.answer
    assert f"{factors[0]} × {factors[1]} × …" in question.hints[-1]
    assert question.mark(f"1 − {working}")[1].tone == "good"


def test_singles_lead_per_hand_in_the_color_task():
    task, double = find_task("chance.color"), share(color_hands("Y5"), lambda s, d: d)
    assert task.figures["double"] == round(100 * double) < 100 * task.answer


def test_dealing_confirms_the_smallest_hand():
    task, rng, tries = find_task("chance.explore"), Random(1), 30_000
    numbers = [card.number for card in without(task.cards, "numbers-only")]
    goal = task.figures["goal"] / 100

    def dealt(size):
        hands = (set(rng.sample(numbers, size)) for _ in range(tries))
        return sum(any(9 - n in hand for n in hand) for hand in hands) / tries

    noise = 2 * sqrt(goal * (1 - goal) / tries)
    assert dealt(task.answer - 1) + noise < goal < dealt(task.answer) - noise
