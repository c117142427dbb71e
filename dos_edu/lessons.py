"""What the notebooks call. Each function returns a widget to show.

Imports wait until they are needed, so that a lesson loads only its own code.
"""

from collections.abc import Mapping, Sequence

from dos_edu.game.bots import Bot
from dos_edu.game.notation import CardsLike
from dos_edu.hosts.jupyter.widget import Screen
from dos_edu.i18n import use_language

__all__ = [
    "bar_chart",
    "chance_explorer",
    "class_task",
    "diagram",
    "double_matches",
    "experiment",
    "header",
    "pair_grid",
    "play",
    "predict",
    "rules",
    "start",
    "sum_practice",
    "task",
    "teacher",
    "use_language",
]


def start() -> Screen:
    """The start page."""
    from dos_edu.activities.start import Start

    return Screen(Start)


def rules() -> Screen:
    """Lesson 01."""
    from dos_edu.activities.rules.page import RulesCourse

    return Screen(RulesCourse)


def double_matches(seed: int | None = None) -> Screen:
    """Lesson 02. A `seed` fixes the run of random deals."""
    from dos_edu.activities.sums.double_matches import DoubleMatches

    return Screen(lambda desk: DoubleMatches(desk, seed))


def sum_practice(seed: int | None = None) -> Screen:
    """Lesson 03. A `seed` fixes the run of questions, for the same progress."""
    from dos_edu.activities.sums.practice import Practice

    return Screen(lambda desk: Practice(desk, seed))


def class_task() -> Screen:
    """The page on which a pupil types a task code."""
    from dos_edu.activities.sums.class_task import ClassTaskView

    return Screen(ClassTaskView)


def play(seed: int | None = None) -> Screen:
    """Lesson 04. A `seed` fixes the run of games."""
    from dos_edu.activities.play.page import Play

    return Screen(lambda desk: Play(desk, seed))


def teacher() -> Screen:
    """The teacher's page."""
    from dos_edu.teacher.page import Teacher

    return Screen(Teacher)


def header(lang: str) -> Screen:
    """The bar above a lesson that shows its code. It also sets the language."""
    from dos_edu.activities.start import HeaderView

    use_language(lang)
    return Screen(HeaderView)


def task(task_id: str) -> Screen:
    """A task with a typed answer, such as "counting.pairs"."""
    from dos_edu.activities.questions import find_task
    from dos_edu.blocks.question import TaskView

    return Screen(lambda desk: TaskView(desk, find_task(task_id)))


def pair_grid(hand: CardsLike, center: CardsLike) -> Screen:
    """A grid in which to list the pairs of `hand`, and see which match one `center` card."""
    from dos_edu.blocks.grid import PairGridView

    return Screen(lambda desk: PairGridView(desk, hand, center))


def predict(prediction_id: str) -> Screen:
    """A guess to make first. As a page, the lesson shows no more until it is made."""
    from dos_edu.activities.questions import find_prediction
    from dos_edu.blocks.question import PredictionView

    return Screen(lambda desk: PredictionView(desk, find_prediction(prediction_id)))


def experiment(bots: Sequence[Bot | str], measure: str = "first_bot") -> Screen:
    """Buttons that run a tournament, and its win rate with a verdict."""
    from dos_edu.blocks.lab import BotLab, BotLabView

    return Screen(lambda desk: BotLabView(desk, BotLab(bots, measure)))


def bar_chart(values: Mapping[object, float], labels: str) -> object:
    """A bar for each key. `labels` picks the headings, which are then in the lesson's language."""
    from dos_edu.blocks.charts import labeled_bars

    return labeled_bars(values, labels)


def diagram(kind: str, *figures: float) -> object:
    """A "venn" of three chances or a "tree" of three counts of cards, as in lesson 06."""
    from dos_edu.blocks.charts import checked_diagram

    return checked_diagram(kind, figures)


def chance_explorer(seed: int | None = None) -> Screen:
    """Dealt hands beside the exact chance, for a table that the learner sets up."""
    from dos_edu.blocks.explorer import Explorer, ExplorerView

    return Screen(lambda desk: ExplorerView(desk, Explorer(seed)))
