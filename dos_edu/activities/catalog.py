"""The kit's lessons. The start page, the site, a live class and its board all read this list."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple, cast

from dos_edu.i18n import N_
from dos_edu.ui.desk import Desk, View

TEMPLATE = "write_a_lesson.ipynb"

# The headings of the start page.
GAME, SUMS = N_("Learn the game"), N_("Practice sums")
UNIT = N_("Count and predict")  # Its lessons build on each other, so they are numbered.
FURTHER, IN_CLASS = N_("Go further"), N_("In class")


class Lesson(NamedTuple):
    """A lesson of the kit, with a notebook of the same name in each language's folder.

    One that has a `view` is a page of only that view, which a host can show without a notebook.
    Any other is a page of text and code. The view is named, not imported, so that a page loads
    only its own code.
    """

    heading: str
    title: str
    summary: str
    picture: str  # The name of an emblem, or cards such as "R3 B4 G7".
    from_age: int | None = None
    view: str = ""  # As "module:Class".

    def view_class(self) -> Callable[[Desk], View]:
        return cast("Callable[[Desk], View]", resolve_name(self.view))


# By the notebook's name without ".ipynb", in the order of the start page.
LESSONS = {
    "01_rules": Lesson(
        GAME,
        N_("Learn the rules"),
        N_("One rule at a time."),
        "book",
        from_age=7,
        view="dos_edu.activities.rules.page:RulesCourse",
    ),
    "04_play": Lesson(
        GAME,
        N_("Play DOS"),
        N_("Against bots or friends."),
        "cards",
        from_age=7,
        view="dos_edu.activities.play.page:PlayView",
    ),
    "real_cards": Lesson(
        GAME,
        N_("I have the cards"),
        N_("A first round, a referee and a score pad."),
        "pack",
        view="dos_edu.activities.play.real_cards:RealCards",
    ),
    "02_double_matches": Lesson(
        SUMS,
        N_("Double matches"),
        N_("Find two cards that add up."),
        "bond",
        from_age=6,
        view="dos_edu.activities.sums.double_matches:DoubleMatches",
    ),
    "03_sum_practice": Lesson(
        SUMS,
        N_("Sum practice"),
        N_("Make all 25 sums yours."),
        "star",
        from_age=6,
        view="dos_edu.activities.sums.practice:Practice",
    ),
    "daily_puzzle": Lesson(
        SUMS,
        N_("Puzzle of the day"),
        N_("A new one every day."),
        "calendar",
        from_age=7,
        view="dos_edu.activities.sums.daily_puzzle:DailyPuzzle",
    ),
    "12_fact_families": Lesson(
        SUMS,
        N_("Fact families"),
        N_("Plus and minus with three cards."),
        "family",
        from_age=6,
        view="dos_edu.activities.sums.families:FactFamilies",
    ),
    "13_scoring": Lesson(
        SUMS,
        N_("Score a hand"),
        N_("Make ten, and go on to 200."),
        "frames",
        from_age=7,
        view="dos_edu.activities.sums.scoring:Scoring",
    ),
    "05_counting": Lesson(
        UNIT, N_("Counting pairs"), N_("List them, then count them."), "stairs", from_age=13
    ),
    "06_chance": Lesson(UNIT, N_("Chance"), N_("Predict, calculate, deal."), "die", from_age=13),
    "09_conditional": Lesson(
        UNIT, N_("Conditional chance"), N_("What does a clue change?"), "tree", from_age=15
    ),
    "10_expected_value": Lesson(
        UNIT, N_("Expected value"), N_("What is a hand worth?"), "bars", from_age=15
    ),
    "11_design_a_deck": Lesson(
        UNIT, N_("Design a deck"), N_("Make it fair, and defend it."), "scales", from_age=15
    ),
    "08_strategy": Lesson(
        FURTHER, N_("The strategy lab"), N_("Test advice. Write a bot."), "robot", from_age=14
    ),
    "07_generating_functions": Lesson(
        FURTHER, N_("Generating functions"), N_("The deck as a polynomial."), "curve", from_age=16
    ),
    "class_task": Lesson(
        IN_CLASS,
        N_("Class task"),
        N_("Type the code from the board."),
        "board",
        view="dos_edu.activities.class_task.page:ClassTaskView",
    ),
    "teacher": Lesson(
        IN_CLASS,
        N_("For teachers"),
        N_("Tasks, worksheets and results."),
        "apple",
        view="dos_edu.school.board.page:Teacher",
    ),
}
