"""The tasks of the lesson on generating functions."""

from collections import Counter
from fractions import Fraction
from math import comb

from dos_edu.activities.questions.task import Prediction, Slip, Task
from dos_edu.game.notation import cards
from dos_edu.game.rules import PRESETS, Rules
from dos_edu.i18n import N_
from dos_edu.maths.exact import chance

_PLAIN = Counter(card.number for card in PRESETS["numbers-only"].deck)
_CLASSIC = Counter(card.number for card in PRESETS["classic"].deck)

_FEW = "R1 B3 G3 Y3 R5"
_ORDERED = sum(_PLAIN[a] * _PLAIN[6 - a] for a in range(1, 6))
_ONES, _SIXES = _PLAIN[1], _PLAIN[6]
_APART = comb(_ONES, 3) + comb(_SIXES, 3)
_TINY = "R1 B1 G6 Y3 R4 B9"
_TINY_CHANCE = Fraction(str(chance("double", "R7", 3, Rules(deck=cards(f"{_TINY} R7")))))
_HIGH = sum(_CLASSIC[number] for number in range(5, 11)) - 1

PREDICTIONS = (
    Prediction(
        "polynomials.square",
        N_("If you square the deck polynomial, what will the coefficient of x⁷ count?"),
        (N_("Pairs that add up to 7"), N_("Each such pair twice"), N_("Pairs of 7s")),
    ),
    Prediction(
        "polynomials.wilds",
        N_("Swap the eight plain 2s for # cards. What happens to the chance of a double match?"),
        (N_("It falls"), N_("It rises about one point"), N_("It rises about ten points")),
    ),
)

TASKS = (
    Task(
        id="polynomials.coefficient",
        question=N_("Write these cards as a polynomial. What is the coefficient of x³?"),
        cards=_FEW,
        answer=sum(card.number == 3 for card in cards(_FEW)),
        slips=(Slip("added-values", 9, N_("Count the cards. Their number is the exponent.")),),
        hints=(N_("Each 3 adds one x³."),),
        solution=N_("There are {answer} cards with the number 3."),
    ),
    Task(
        id="polynomials.pairs",
        question=N_("In D(x)², the coefficient of x⁶ is {ordered}. How many pairs add up to 6?"),
        answer=(_ORDERED - _PLAIN[3]) // 2,
        slips=(
            Slip(
                "counted-twice",
                _ORDERED - _PLAIN[3],
                N_("Each pair is still there in both orders."),
            ),
            Slip("paired-with-itself", _ORDERED // 2, N_("Take away each 3 paired with itself.")),
            Slip("halved-first", _ORDERED // 2 - _PLAIN[3], N_("Subtract first, then halve.")),
        ),
        hints=(N_("Which cards make 6 when paired with themselves? How many are there?"),),
        solution=N_(
            "Remove the {threes} self-pairs and halve: ({ordered} − {threes}) / 2 = {answer}."
        ),
        figures={"ordered": _ORDERED, "threes": _PLAIN[3]},
    ),
    Task(
        id="polynomials.apart",
        question=N_("From {ones} ones and {sixes} sixes, how many sets of 3 cards hold no 1 + 6?"),
        answer=_APART,
        slips=(
            Slip(
                "multiplied-cases",
                comb(_ONES, 3) * comb(_SIXES, 3),
                N_("It is all ones or all sixes. Add the two cases."),
            ),
            Slip(
                "complement",
                comb(_ONES + _SIXES, 3) - _APART,
                N_("Those are the sets that do hold a 1 + 6."),
            ),
            Slip("constant-term", _APART - 1, N_("The −1 changes only the constant term.")),
        ),
        hints=(N_("Find the coefficient of t³ in (1 + t)^{ones} + (1 + t)^{sixes} − 1."),),
        solution=N_("All ones, or all sixes: C({ones},3) + C({sixes},3) = {answer}."),
        figures={"ones": _ONES, "sixes": _SIXES},
    ),
    Task(
        id="polynomials.tiny",
        question=N_("You get 3 of these cards. What is the chance of a double match on a 7?"),
        cards=_TINY,
        answer=_TINY_CHANCE,
        decimals=2,
        slips=(
            Slip("complement", 1 - _TINY_CHANCE, N_("That is the chance of no double match.")),
            Slip(
                "added-chances",
                Fraction(3 * 4, comb(6, 3)),
                N_("A hand with two matches counts once."),
            ),
        ),
        hints=(
            N_("Make one factor for the 1s and the 6, one for the 3 and the 4, and one for the 9."),
            N_("Find the coefficient of t³ in (1 + 3t + t²)(1 + 2t)(1 + t)."),
        ),
        solution=N_("{without} of the {hands} hands have no match, so the chance is {answer}."),
        figures={"without": (1 - _TINY_CHANCE) * comb(6, 3), "hands": comb(6, 3)},
    ),
    Task(
        id="polynomials.one_wild",
        question=N_(
            "A 5 lies in the center of a classic game. How many hands of 7 cards hold exactly "
            "one # and no double match?"
        ),
        cards="B5",
        answer=_CLASSIC[None] * comb(_HIGH, 6),
        slips=(
            Slip(
                "center-still-in-deck",
                _CLASSIC[None] * comb(_HIGH + 1, 6),
                N_("The 5 in the center has left the deck."),
            ),
            Slip("missed-choice", comb(_HIGH, 6), N_("You must also choose which # it is.")),
            Slip(
                "wild-as-zero",
                _CLASSIC[None] * comb(_HIGH - _CLASSIC[5] + 1, 6),
                N_("A # is never 0, so the other 5s are safe too."),
            ),
        ),
        hints=(
            N_("Which cards can lie beside a # without making 5?"),
            N_("Choose one #, and six of the {high} cards from 5 up."),
        ),
        solution=N_("One # and six cards from 5 up: {wilds} × C({high},6) = {answer}."),
        figures={"wilds": _CLASSIC[None], "high": _HIGH},
    ),
)
