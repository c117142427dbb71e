"""The lessons on the start page, grouped into paths."""

from typing import NamedTuple

from dos_edu.i18n import N_


class Lesson(NamedTuple):
    notebook: str
    title: str
    summary: str
    from_age: int | None
    cards: str


PATHS = {
    N_("Learn the game"): (
        Lesson("01_rules", N_("Learn the rules"), N_("One rule at a time."), 7, "R1 W2 B#"),
        Lesson("04_play", N_("Play DOS"), N_("Against bots or friends."), 7, "G9 Y5 R10"),
    ),
    N_("Practice sums"): (
        Lesson(
            "02_double_matches",
            N_("Double matches"),
            N_("Find two cards that add up."),
            6,
            "R3 B4 G7",
        ),
        Lesson(
            "03_sum_practice", N_("Sum practice"), N_("Make all 25 sums yours."), 6, "Y5 G5 R10"
        ),
    ),
    N_("Count and predict"): (
        Lesson(
            "05_counting", N_("Counting pairs"), N_("List them, then count them."), 11, "Y1 Y6 B#"
        ),
        Lesson("06_chance", N_("Chance"), N_("Predict, calculate, deal."), 13, "G3 G4 G7"),
        Lesson(
            "07_generating_functions",
            N_("Generating functions"),
            N_("The deck as a polynomial."),
            16,
            "B1 W2 B3",
        ),
        Lesson(
            "08_strategy", N_("The strategy lab"), N_("Test advice. Write a bot."), 14, "R# Y9 G6"
        ),
    ),
    N_("In class"): (
        Lesson(
            "class_task", N_("Class task"), N_("Type the code from the board."), None, "B4 R4 G8"
        ),
        Lesson(
            "teacher", N_("For teachers"), N_("Tasks, worksheets and results."), None, "Y3 B6 R9"
        ),
    ),
}
