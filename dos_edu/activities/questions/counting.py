"""The tasks of the counting lesson. Each asks about a case that the lesson does not work."""

from collections import Counter
from fractions import Fraction
from math import comb

from dos_edu.activities.questions.task import Prediction, Slip, Task
from dos_edu.game.rules import Rules
from dos_edu.i18n import N_

_DECK = len(Rules().deck)
_COPIES = Counter(card.number for card in Rules().deck)
_WILDS = _COPIES[None]

_TWICE = N_("You counted each pair twice. The order of two cards does not matter.")
_ITSELF = N_("You paired a card with itself. A pair takes two different cards.")
_EQUAL_TWICE = N_("Two cards from the same pile have no order. You counted those pairs twice.")
_EQUAL_MISSED = N_("You left out the sum of two equal numbers.")
_CENTER = N_("A card in the center has left the deck. It cannot be in a pair.")
_TWO_WILDS = N_("You left out the pairs of two # cards.")
_PARTNERS = N_("Which numbers can go with a #? How many cards is that?")
_ADD_TWO_WILDS = N_("Multiply the # cards by their partners. Then add the pairs of two # cards.")
_BONDS = N_("List the number bonds of {target}. Then count the pairs for each bond.")
_WILD_SOLUTION = N_(
    "There are {wilds} # cards and {partners} cards from 1 to {highest}: "
    "{wilds} × {partners} + C({wilds},2) = {answer}."
)


def _unequal_bonds(target: int) -> list[tuple[int, int]]:
    """The sizes of the two piles of each bond whose parts differ."""
    return [(_COPIES[a], _COPIES[target - a]) for a in range(1, (target + 1) // 2)]


def _unequal_pairs(target: int) -> int:
    return sum(a * b for a, b in _unequal_bonds(target))


def _products(target: int) -> str:
    return " + ".join(f"{a} × {b}" for a, b in _unequal_bonds(target))


def _cards_below(target: int) -> int:
    return sum(_COPIES[number] for number in range(1, target))


def _wild_pairs(target: int, wilds: int = _WILDS) -> int:
    return wilds * _cards_below(target) + comb(wilds, 2)


def _wild_figures(target: int, wilds: int) -> dict[str, int]:
    return {"wilds": wilds, "partners": _cards_below(target), "highest": target - 1}


def _hand_task(task_id: str, size: int, cards: str = "") -> Task:
    return Task(
        id=task_id,
        question=N_("You hold {size} cards. How many different pairs can you choose?"),
        cards=cards,
        answer=comb(size, 2),
        slips=(
            Slip("counted-twice", size * (size - 1), _TWICE),
            Slip("paired-with-itself", size * size, _ITSELF),
            Slip("paired-with-itself", comb(size + 1, 2), _ITSELF),
            Slip("no-card-reused", size // 2, N_("A card can be part of several pairs.")),
        ),
        hints=(
            N_("Start with one card. How many partners does it have?"),
            N_("Each of the {size} cards has {others} partners, but that names every pair twice."),
        ),
        solution=N_("Multiply cards by partners, then halve: {size} × {others} / 2 = {answer}."),
        figures={"size": size, "others": size - 1},
    )


_MATCH_TEN = _unequal_pairs(10) + comb(_COPIES[5], 2) + _wild_pairs(10)
_SHARE_TEN = Fraction(_MATCH_TEN, comb(_DECK - 1, 2))

PREDICTIONS = (
    Prediction(
        "counting.easiest",
        N_("Which center card is the easiest to match with two cards?"),
        (N_("A 5"), N_("A 7"), N_("A 10")),
    ),
)

TASKS = (
    _hand_task("counting.small_hand", 4, "R1 Y4 G5 B8"),
    _hand_task("counting.pairs", 9),
    Task(
        id="counting.bonds",
        question=N_("Imagine cards that go up to {target}. Count the number bonds of {target}."),
        answer=50 // 2,
        slips=(
            Slip("counted-twice", 50 - 1, _TWICE),
            Slip("used-zero", 50 // 2 + 1, N_("No card is 0, so a bond cannot use 0.")),
            Slip("missed-equal-addends", 50 // 2 - 1, _EQUAL_MISSED),
        ),
        hints=(
            N_("Write the smaller part first, and start from 1."),
            N_("How far can the smaller part go before it passes the other part?"),
        ),
        solution=N_("The smaller part is any number from 1 to {answer}, half of {target}."),
        figures={"target": 50},
    ),
    Task(
        id="counting.product",
        question=N_("Leave out the # cards. How many pairs of the deck add up to {target}?"),
        cards="B9",
        answer=_unequal_pairs(9),
        slips=(
            Slip("counted-twice", 2 * _unequal_pairs(9), _TWICE),
            Slip(
                "added-piles",
                sum(map(sum, _unequal_bonds(9))),
                N_("You added the two piles. Each card of one goes with every card of the other."),
            ),
            Slip(
                "missed-wild-dos",
                _unequal_pairs(9) - _COPIES[2] * _COPIES[7],
                N_("You left out the Wild DOS cards. Each of them is a 2."),
            ),
            Slip(
                "counted-bonds",
                len(_unequal_bonds(9)),
                N_("That counts the number bonds. Many pairs of cards make each bond."),
            ),
        ),
        hints=(_BONDS, N_("For each bond, multiply the sizes of its two piles. Then add.")),
        solution=N_("One product for each bond: {products} = {answer}."),
        figures={"target": 9, "products": _products(9)},
    ),
    Task(
        id="counting.equal_addends",
        question=N_("Leave out the # cards. How many pairs of the deck add up to {target}?"),
        cards="G6",
        answer=_unequal_pairs(6) + comb(_COPIES[3], 2),
        slips=(
            Slip("paired-with-itself", _unequal_pairs(6) + _COPIES[3] ** 2, _ITSELF),
            Slip("counted-twice", _unequal_pairs(6) + 2 * comb(_COPIES[3], 2), _EQUAL_TWICE),
            Slip("missed-equal-addends", _unequal_pairs(6), _EQUAL_MISSED),
        ),
        hints=(_BONDS, N_("One bond takes both cards from the same pile. Use C(n,2) for it.")),
        solution=N_("Two equal numbers come from one pile: {products} + C({pile},2) = {answer}."),
        figures={"target": 6, "products": _products(6), "pile": _COPIES[3]},
    ),
    Task(
        id="counting.wilds",
        question=N_("How many pairs with at least one # card match a {target}?"),
        cards="Y5",
        answer=_wild_pairs(5),
        slips=(
            Slip("missed-two-wilds", _WILDS * _cards_below(5), _TWO_WILDS),
            Slip(
                "wild-as-zero",
                _wild_pairs(5 + 1),
                N_("A # is never 0, so it cannot go with a {target}."),
            ),
            Slip("counted-twice", _wild_pairs(5) + comb(_WILDS, 2), _EQUAL_TWICE),
            Slip("paired-with-itself", _WILDS * (_cards_below(5) + _WILDS), _ITSELF),
        ),
        hints=(_PARTNERS, _ADD_TWO_WILDS),
        solution=_WILD_SOLUTION,
        figures={"target": 5, **_wild_figures(5, _WILDS)},
    ),
    Task(
        id="counting.share",
        question=N_("A {target} lies in the center. What share of all remaining pairs match it?"),
        cards="R10",
        answer=_SHARE_TEN,
        decimals=3,
        slips=(
            Slip("center-still-in-deck", Fraction(_MATCH_TEN, comb(_DECK, 2)), _CENTER),
            Slip("complement", 1 - _SHARE_TEN, N_("That is the share that does not match.")),
            Slip("counted-twice", _SHARE_TEN / 2, _TWICE),
            Slip(
                "count-for-share",
                _MATCH_TEN,
                N_("That is how many pairs match. Divide it by the number of all pairs."),
            ),
        ),
        hints=(
            N_("Divide the pairs that match by all the pairs."),
            N_("{matching} pairs match. All pairs come from the {left} cards that are left."),
        ),
        solution=N_("Matching pairs over all pairs: {matching} / C({left},2) = {answer}."),
        figures={"target": 10, "matching": _MATCH_TEN, "left": _DECK - 1},
    ),
    Task(
        id="counting.wild_center",
        question=N_("A # lies in the center. How many pairs with at least one # card match it?"),
        cards="G#",
        answer=_wild_pairs(10, _WILDS - 1),
        slips=(
            Slip("center-still-in-deck", _wild_pairs(10), _CENTER),
            Slip("missed-two-wilds", (_WILDS - 1) * _cards_below(10), _TWO_WILDS),
            Slip(
                "wild-above-ten",
                _wild_pairs(10 + 1, _WILDS - 1),
                N_("A # is at least 1 and at most 10, so # + 10 is too much for the center #."),
            ),
        ),
        hints=(N_("How many # cards are left in the deck?"), _PARTNERS, _ADD_TWO_WILDS),
        solution=_WILD_SOLUTION,
        figures=_wild_figures(10, _WILDS - 1),
    ),
)
