"""The tasks of the strategy lesson."""

from fractions import Fraction
from math import isqrt

from dos_edu.activities.questions.task import Prediction, Slip, Task
from dos_edu.i18n import N_

PREDICTIONS = (
    Prediction(
        "strategy.twins",
        N_("Two copies of one bot play 100 rounds. How often does it end exactly 50 to 50?"),
        (N_("Most of the time"), N_("About half the time"), N_("Less than one time in ten")),
    ),
    Prediction(
        "strategy.advice",
        N_("Which piece of advice helps most?"),
        (N_("Doubles before singles"), N_("Keep low cards"), N_("Hunt double color matches")),
    ),
    Prediction(
        "strategy.first",
        N_("Does the player who starts have an edge?"),
        (N_("Yes"), N_("No"), N_("No, the second player has")),
    ),
)

TASKS = (
    Task(
        id="strategy.rate",
        question=N_("A bot wins {won} of {rounds} rounds. What is its win rate?"),
        answer=Fraction(27, 50),
        decimals=2,
        slips=(
            Slip("complement", Fraction(23, 50), N_("That is the share of rounds that it lost.")),
            Slip("odds-for-chance", Fraction(27, 23), N_("Divide by all rounds, not by losses.")),
            Slip("missing-percent", 54, N_("For a percentage, add the % sign.")),
        ),
        hints=(N_("Divide the rounds won by the rounds played."),),
        solution=N_("{won} out of {rounds} is {answer}."),
        figures={"won": 27, "rounds": 50},
    ),
    Task(
        id="strategy.margin",
        question=N_("By the rule 1/√n, what is the margin after {rounds} rounds?"),
        answer=Fraction(1, isqrt(2500)),
        decimals=3,
        slips=(
            Slip("no-square-root", Fraction(1, 2500), N_("Take the square root first.")),
            Slip("missing-percent", 2, N_("For a percentage, add the % sign.")),
        ),
        hints=(N_("Which number, times itself, is {rounds}?"),),
        solution=N_("√{rounds} = {root}, so the margin is {answer}."),
        figures={"rounds": 2500, "root": isqrt(2500)},
    ),
    Task(
        id="strategy.sample_size",
        question=N_("By the rule 1/√n, how many rounds make the margin half a percentage point?"),
        answer=200**2,
        slips=(
            Slip("no-square", 200, N_("That is √n. Square it to get n.")),
            Slip(
                "margin-not-squared", 2 * 100**2, N_("Half the margin takes four times the rounds.")
            ),
        ),
        hints=(N_("Half a percentage point is 1/{root}."), N_("So √n must be {root}.")),
        solution=N_("1/√n = 1/{root} gives n = {root}² = {answer}."),
        figures={"root": 200},
    ),
    Task(
        id="strategy.false_alarm",
        question=N_(
            "You test {tests} useless tips, each with new cards. Each test has a 5% chance of a "
            "false alarm. What is the chance of at least one?"
        ),
        answer=1 - Fraction(19, 20) ** 5,
        decimals=3,
        slips=(
            Slip("added-chances", Fraction(5, 20), N_("Adding counts double alarms twice.")),
            Slip("complement", Fraction(19, 20) ** 5, N_("That is the chance of no false alarm.")),
        ),
        hints=(N_("First find the chance that no test gives a false alarm."),),
        solution=N_(
            "All tests stay quiet with chance (19/20)^{tests}. One minus that is {answer}."
        ),
        figures={"tests": 5},
    ),
)
