"""The tasks about chance. Each asks about a case that the lessons do not work."""

from fractions import Fraction
from functools import partial
from itertools import combinations, count
from math import comb

from dos_edu.activities.questions.task import Prediction, Slip, Task
from dos_edu.game.notation import cards
from dos_edu.game.rules import Rules
from dos_edu.i18n import N_
from dos_edu.maths.exact import chance
from dos_edu.maths.measures import is_match, read_space

_DECK = len(Rules().deck)
_LEFT = _DECK - 1
_WILDS = sum(card.number is None for card in Rules().deck)

_CENTER = N_("The center card has left the deck. It cannot be dealt.")
_OPPOSITE = N_("That is the chance of the opposite. Subtract it from 1.")
_REPLACED = N_("A dealt card is not put back. Each new card comes from a smaller deck.")
_ADDED = N_("You added the chances of the cards. That counts a hand with two such cards twice.")
_COMPLEMENT_HINT = N_("Start with the complement: all {size} cards miss.")
_MISSES_HINT = N_(
    "{good} cards make such a match, and {bad} miss. "
    "Multiply {size} fractions, one for each card: {first_two} × …"
)
_COMPLEMENT_SOLUTION = N_("Use the complement: 1 − {misses} = {answer}.")


def _plays(event: str, center: str, size: int) -> int:
    """How many single cards (`size` 1) or pairs (2) from the rest of the deck are such a match."""
    space = read_space(center, size, "classic")
    plays = combinations(space.rest.elements(), size)
    return sum(is_match(event, space.center, *play) for play in plays)


def _at_least_one(good: int, size: int, left: int = _LEFT) -> Fraction:
    return 1 - Fraction(comb(left - good, size), comb(left, size))


def _one_card(center: str) -> Task:
    good = _plays("single", center, 1)
    return Task(
        id="chance.one_card",
        question=N_(
            "A {target} lies in the center. You get one card from the rest of the deck. "
            "What is the chance that it matches?"
        ),
        cards=center,
        answer=Fraction(good, _LEFT),
        decimals=3,
        slips=(
            Slip("center-still-in-deck", Fraction(good + 1, _DECK), _CENTER),
            Slip("center-still-in-deck", Fraction(good + 1, _LEFT), _CENTER),
            Slip("center-still-in-deck", Fraction(good, _DECK), _CENTER),
            Slip("missed-wilds", Fraction(good - _WILDS, _LEFT), N_("A # matches too.")),
            Slip("complement", 1 - Fraction(good, _LEFT), _OPPOSITE),
        ),
        hints=(
            N_("Count the cards that match. Then divide by all the cards that are left."),
            N_("{same} cards with a {target} are left, and {wilds} # cards."),
        ),
        solution=N_("Favorable over possible: ({same} + {wilds}) / {left} = {answer}."),
        figures={
            "target": cards(center)[0].number,
            "same": good - _WILDS,
            "wilds": _WILDS,
            "left": _LEFT,
        },
    )


def _complement_task(
    task_id: str, question: str, center: str, good: int, size: int, *slips: Slip, **figures: object
) -> Task:
    """The chance that a hand of `size` holds at least one of `good` cards."""
    answer, bad = _at_least_one(good, size), _LEFT - good
    misses = [f"{bad - drawn}/{_LEFT - drawn}" for drawn in range(size)]
    return Task(
        id=task_id,
        question=question,
        cards=center,
        answer=answer,
        decimals=3,
        slips=(
            Slip("complement", 1 - answer, _OPPOSITE),
            Slip("with-replacement", 1 - (1 - Fraction(good, _LEFT)) ** size, _REPLACED),
            Slip("added-overlapping", Fraction(size * good, _LEFT), _ADDED),
            Slip("center-still-in-deck", _at_least_one(good + 1, size, _DECK), _CENTER),
            *slips,
        ),
        hints=(_COMPLEMENT_HINT, _MISSES_HINT),
        solution=_COMPLEMENT_SOLUTION,
        figures={
            "size": size,
            "good": good,
            "bad": bad,
            "first_two": " × ".join(misses[:2]),
            "misses": " × ".join(misses),
            **figures,
        },
    )


def _overlap(center: str) -> Task:
    exact = [chance(event, center) for event in ("single", "double", "any")]
    single, double = (round(100 * float(share)) for share in exact[:2])
    both = round(100 * float(exact[0] + exact[1] - exact[2]))
    either = single + double - both
    return Task(
        id="chance.overlap",
        question=N_(
            "On this center card, about {single}% of hands hold a single match, {double}% a "
            "double match, and {both}% both. What is the chance of no match at all?"
        ),
        cards=center,
        answer=Fraction(100 - either, 100),
        decimals=2,
        slips=(
            Slip("complement", Fraction(either, 100), _OPPOSITE),
            Slip(
                "added-overlapping",
                Fraction(100 - single - double, 100),
                N_("A chance is never below 0. You took away the hands with both twice."),
            ),
            Slip(
                "dropped-overlap",
                Fraction(100 - either + both, 100),
                N_("The hands with both do have a match. Subtract the overlap only once."),
            ),
            Slip(
                "assumed-independent",
                Fraction((100 - single) * (100 - double), 100**2),
                N_("The two events are not independent, so you cannot just multiply."),
            ),
            Slip("percent-sign", 100 - either, N_("A chance is at most 1. Add a percent sign.")),
        ),
        hints=(
            N_("Draw the Venn diagram. You want the part outside both circles."),
            N_("For the part inside, add the two circles and subtract the overlap."),
        ),
        solution=N_("100% − ({single}% + {double}% − {both}%) = {neither}%."),
        figures={"single": single, "double": double, "both": both, "neither": 100 - either},
    )


def _saved(hand: str, center: str) -> Task:
    held, space = cards(hand), read_space(center, 1, "classic")
    unseen, fits = list(space.rest.elements()), partial(is_match, "any", space.center)
    for card in held:
        unseen.remove(card)
    alone = sum(map(fits, unseen))
    pairing = [card for card in unseen if any(fits(card, own) for own in held)]
    only_paired = sum(not fits(card) for card in pairing)
    saving, first, second = alone + only_paired, *cards(center)
    return Task(
        id="chance.saved",
        question=N_(
            "You hold these cards, and the center cards are {first} and {second}. You have seen "
            "no others. What is the chance that one drawn card gives you a match?"
        ),
        cards=hand,
        answer=Fraction(saving, len(unseen)),
        decimals=3,
        slips=(
            Slip(
                "missed-doubles",
                Fraction(alone, len(unseen)),
                N_("The new card can also make a double match with one of yours."),
            ),
            Slip(
                "added-overlapping",
                Fraction(alone + len(pairing), len(unseen)),
                N_("Some cards match both alone and in a pair. Count each card once."),
            ),
            Slip(
                "hand-still-in-deck",
                Fraction(saving, len(unseen) + len(held)),
                N_("You cannot draw a card that you already hold."),
            ),
            Slip("center-still-in-deck", Fraction(saving, _DECK - len(held)), _CENTER),
            Slip("complement", 1 - Fraction(saving, len(unseen)), _OPPOSITE),
        ),
        hints=(
            N_("Which cards match alone? Of the others, which make a sum with one of yours?"),
            N_("{unseen} cards are unseen, and {alone} of them match alone."),
        ),
        solution=N_(
            "{alone} cards match alone, and {paired} more only in a pair: "
            "({alone} + {paired}) / {unseen} = {answer}."
        ),
        figures={
            "first": first.number,
            "second": second.number,
            "alone": alone,
            "paired": only_paired,
            "unseen": len(unseen),
        },
    )


def _expected(center: str, size: int) -> Task:
    good, pairs = _plays("double", center, 2), comb(_LEFT, 2)
    share = Fraction(good, pairs)
    return Task(
        id="chance.expected",
        question=N_(
            "Of the {pairs} pairs left in the deck, {good} match this center card. "
            "What is the expected number of double matches in a hand of {size}?"
        ),
        cards=center,
        answer=comb(size, 2) * share,
        decimals=2,
        slips=(
            Slip("one-pair", share, N_("That is for one pair. The hand holds many pairs.")),
            Slip("cards-for-pairs", size * share, N_("Multiply by the pairs, not by the cards.")),
            Slip(
                "counted-twice",
                size * (size - 1) * share,
                N_("You counted each pair twice. The order of two cards does not matter."),
            ),
        ),
        hints=(
            N_("What is the chance that one pair matches?"),
            N_("Add that chance once for each of the C({size},2) pairs in the hand."),
        ),
        solution=N_("Pairs times the chance for each: C({size},2) × {good}/{pairs} = {answer}."),
        figures={"size": size, "good": good, "pairs": pairs},
    )


def _color_per_hand(center: str) -> Task:
    good = _plays("color", center, 1)
    per_match = Slip(
        "per-match",
        Fraction(good, _plays("single", center, 1)),
        N_("That is the share per match. The question counts hands."),
    )
    question = N_(
        "On this center card, about {double}% of hands of {size} hold a double color match. "
        "Do singles beat that? Find the chance of at least one single color match."
    )
    double = round(100 * float(chance("double_color", center)))
    return _complement_task("chance.color", question, center, good, 7, per_match, double=double)


def _smallest_hand(center: str, goal: int) -> Task:
    def smallest(preset: str) -> int:
        return next(n for n in count(2) if 100 * chance("double", center, n, preset) > goal)

    size = smallest("numbers-only")
    return Task(
        id="chance.explore",
        question=N_(
            "Choose the Numbers only deck and this one center card. What is the smallest hand "
            "for which the chance of a double match is above {goal}%?"
        ),
        cards=center,
        answer=size,
        slips=(Slip("other-deck", smallest("classic"), N_("That is for the classic deck.")),),
        hints=(
            N_("Set up the table in the explorer. Then add one card at a time to the hand."),
            N_("Read the exact chance. The share of dealt hands changes from run to run."),
        ),
        solution=N_("The exact chance is below {goal}% for {fewer} cards, and above for {answer}."),
        figures={"goal": goal, "fewer": size - 1},
    )


PREDICTIONS = (
    Prediction(
        "chance.likelier",
        N_("A 7 lies in the center. Which is a hand of seven cards more likely to hold?"),
        (N_("A single match"), N_("A double match"), N_("They are about equal")),
    ),
    Prediction(
        "chance.average",
        N_("On average, how many double matches for a 7 does a hand of seven cards hold?"),
        (N_("Fewer than 1"), N_("Between 1 and 3"), N_("More than 3")),
    ),
    Prediction(
        "chance.bonus",
        N_("On a red 7, which earns a color bonus more often?"),
        (N_("Single matches"), N_("Double matches"), N_("It depends on how you count")),
    ),
)

TASKS = (
    _one_card("Y5"),
    _complement_task(
        "chance.complement",
        N_(
            "This card is in the center. What is the chance of a single match in a hand "
            "of {size} cards?"
        ),
        "G4",
        _plays("single", "G4", 1),
        size=4,
    ),
    _overlap("B3"),
    _saved("R3 B3 G6 B9 R10", "G8 Y5"),
    _expected("B10", size=5),
    _color_per_hand("Y5"),
    _smallest_hand("G9", goal=95),
)
