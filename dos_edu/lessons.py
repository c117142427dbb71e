"""What a notebook is made of: blocks to build a lesson from, and the kit's own activities.

Wherever cards are taken, text such as "R3 B4 G# W2" works as well as `Card`s. A block with an `id`
keeps its result in the learner's progress, from where it reaches the class report.
A cell that is run again goes on where it was, and each widget has `start_over()`.
"""

# Imports wait until they are needed, so that a page loads only its own code.
from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar, copy_context
from functools import partial
from inspect import signature
from random import Random
from typing import TYPE_CHECKING, Any, cast
from warnings import warn

from dos_edu.game.bots import Bot
from dos_edu.game.notation import CardsLike, read_hand
from dos_edu.game.rules import Rules, as_rules
from dos_edu.hosts.jupyter.widget import DeskWidget
from dos_edu.i18n import _, use_language

if TYPE_CHECKING:
    from dos_edu.blocks.base import Reason
    from dos_edu.blocks.question import Question
    from dos_edu.hosts.jupyter import blocks

__all__ = [
    "bar_chart",
    "chance_explorer",
    "check",
    "choose",
    "class_task",
    "diagram",
    "double_matches",
    "drill",
    "experiment",
    "find_matches",
    "header",
    "pair_grid",
    "pick_cards",
    "play",
    "predict",
    "puzzle",
    "question",
    "rules",
    "show_matches",
    "start",
    "sum_practice",
    "task",
    "teacher",
    "use_language",
]

_in_drill = ContextVar("in_drill", default=False)


def show_matches(
    hand: CardsLike, center: CardsLike, rules: Rules | str = "classic"
) -> blocks.ShowMatches:
    """Every double match as a sum. A tap on one lights its cards and draws its pictures.

    Args:
        hand: The cards held, such as "R3 B4 G1 Y6".
        center: The center row, such as "R7 Y10".
        rules: A `Rules`, or the name of a preset.

    Traits: `hand` and `center`, which can be set; `matches`, the double matches; and `selected`,
    the match that is tapped, or None.
    """
    from dos_edu.hosts.jupyter.blocks import ShowMatches

    return ShowMatches(hand, center, as_rules(rules))


def find_matches(
    hand: CardsLike, center: CardsLike, rules: Rules | str = "classic", id: str | None = None
) -> blocks.FindMatches:
    """A table on which the learner finds every double match, with reasons and hints.

    Args:
        hand: The cards held, such as "R3 B4 G1 Y6".
        center: The center row, such as "R7 Y10".
        rules: A `Rules`, or the name of a preset.
        id: A name under which to keep the result, such as "week3.sevens".

    Traits: `found`, `solved` and `feedback`. `submit("R3 B4", "R7")` answers as a learner does.
    """
    from dos_edu.blocks.base import read_table
    from dos_edu.hosts.jupyter.blocks import FindMatches

    return FindMatches(read_table(hand, center, rules), as_rules(rules), id)


def pick_cards(cards: CardsLike = "", rules: Rules | str = "classic") -> blocks.PickCards:
    """A deck to tap cards from.

    Args:
        cards: The cards that are chosen at the start.
        rules: A `Rules`, or the name of a preset. Its deck is the one on offer.

    Trait: `value`, the chosen cards, which can be set.
    """
    from dos_edu.blocks.picker import PickerView
    from dos_edu.hosts.jupyter.blocks import PickCards

    return PickCards(lambda desk: PickerView(desk, read_hand(cards, rules), as_rules(rules)))


def puzzle(
    hand: CardsLike, center: CardsLike, rules: Rules | str = "classic", id: str | None = None
) -> blocks.PuzzleWidget:
    """One turn to play: get rid of the most cards. With no match, the right move is to draw.

    Args:
        hand: The cards held, such as "R7 B3 G4 Y5".
        center: The center row, such as "Y7 B6".
        rules: A `Rules`, or the name of a preset.
        id: A name under which to keep the result, such as "week3.turn".

    Traits: `solved` and `feedback`. `submit("B3+G4 on Y7")` makes a move as a learner does.
    """
    from dos_edu.blocks.base import read_table
    from dos_edu.blocks.puzzle import PuzzleView, most_cards
    from dos_edu.hosts.jupyter.blocks import PuzzleWidget

    turn = most_cards(read_table(hand, center, rules), as_rules(rules))
    return PuzzleWidget(lambda desk: PuzzleView(desk, turn, id))


def question(
    text: str,
    answer: object,
    *,
    hints: Iterable[str] = (),
    wrong: Mapping[Any, Reason] | None = None,
    solution: str = "",
    cards: CardsLike = "",
    decimals: int | None = None,
    rules: Rules | str = "classic",
    id: str | None = None,
) -> blocks.Ask:
    """A question with a typed answer. In its texts, TeX between dollar signs is drawn.

    Args:
        text: The question.
        answer: A number, or a sympy expression such as `binomial(n, 2)`. Anything equal is right.
            Write a chance as `sympy.Rational(a, b)`, since Python rounds `a / b`.
        hints: Given one at a time, before the solution.
        wrong: Usual wrong answers and what to say to each: `{42: "Each pair was counted twice."}`.
            A reason can also be `(text, slip)`, with a slip that the class report counts.
        solution: Shown on request after the last hint. Without one, the answer is shown.
        cards: Drawn beside the question.
        decimals: A decimal is right if it is the answer rounded half up, to at least so many
            places. Without it, the answer must be exact.
        rules: A `Rules`, or the name of a preset, for `cards`.
        id: A name under which to keep the result, such as "week3.pairs".

    Traits: `value`, the last answer given; `solved`; `tries`, how many different answers were
    given; and `feedback`. `submit("21")` answers as a learner does, and `answer` is the right one.
    """
    from dos_edu.blocks.question import Question

    asked = Question(
        text,
        answer,
        hints=hints,
        wrong=wrong,
        solution=solution,
        cards=cards,
        decimals=decimals,
        rules=rules,
    )
    if asked.calls_right_wrong and not _in_drill.get():
        warn(
            _("wrong= lists the right answer. It is marked right, and that reason is never shown."),
            stacklevel=2,
        )
    return _ask(asked, id)


def _ask(asked: Question, id: str | None) -> blocks.Ask:
    if _in_drill.get():  # The drill shows it, so it needs no widget of its own.
        return cast("blocks.Ask", asked)
    from dos_edu.blocks.question_view import QuestionView
    from dos_edu.hosts.jupyter.blocks import Ask

    return Ask(lambda desk: QuestionView(desk, asked, id))


def choose(
    text: str,
    options: Iterable[object],
    answer: object = None,
    *,
    wrong: Mapping[Any, Reason] | None = None,
    id: str | None = None,
) -> blocks.Choose:
    """Options to tap. With no `answer` it is a guess: not marked, and a page waits for it.

    Args:
        text: The question. TeX between dollar signs is drawn.
        options: 2 to 12 texts, numbers, sympy expressions or cards, such as `cards("R3 B4")`.
            No two may be equal or look the same.
        answer: The right option itself, not its position.
        wrong: What to say to each wrong option, as for `question`.
        id: A name under which to keep the result, such as "week3.best".

    Traits: `value`, the option tapped last; `solved`; and `feedback`. `submit(option)` taps one.
    """
    from dos_edu.blocks.choice import Choice, ChoiceView
    from dos_edu.hosts.jupyter.blocks import Choose

    choice = Choice(text, options, answer, wrong)
    return Choose(lambda desk: ChoiceView(desk, choice, id))


def drill(
    make: Callable[[Random], blocks.Ask],
    *,
    seed: int | None = None,
    in_a_row: int | None = None,
    id: str | None = None,
) -> blocks.Drill:
    """Question after question of one kind, with "Another like this".

    Args:
        make: A function that takes a `random.Random` and returns a `question(...)`, made with
            numbers such as `rng.randint(1, 8)`. Pass `make` itself, not `make()`.
        seed: Fixes the run of questions. Without it, each learner gets their own.
        in_a_row: How many first tries in a row solve the drill. Without it, any one solved
            question does.
        id: A name under which to keep the result.

    Traits: `streak`, the first tries in a row, and those of `question` for the one in view.
    `submit("21")` answers as a learner does.
    """
    from dos_edu.blocks.base import wrong_argument
    from dos_edu.blocks.question_view import DrillView
    from dos_edu.hosts.jupyter.blocks import Drill

    if not callable(make) or not _takes_one_argument(make):
        raise wrong_argument("make", _("a function of one argument, rng"), make)
    return Drill(lambda desk: DrillView(desk, partial(_question_from, make), seed, id, in_a_row))


def _takes_one_argument(function: Callable[..., object]) -> bool:
    try:
        signature(function).bind(None)
    except (TypeError, ValueError):
        return False
    return True


def _question_from(make: Callable[[Random], object], rng: Random) -> Question:
    from dos_edu.blocks.base import wrong_argument
    from dos_edu.blocks.question import Question
    from dos_edu.hosts.jupyter.blocks import Ask

    context = copy_context()
    context.run(_in_drill.set, True)
    made = context.run(make, rng)
    if isinstance(made, Ask):  # One of several that were made beforehand.
        return made.view.question
    if not isinstance(made, Question):
        raise wrong_argument(_("What make returns"), "question(...)", made)
    return made


def check(
    function: Callable[..., object],
    reference: Callable[..., object],
    cases: Iterable[object],
    *,
    wrong: Mapping[Callable[..., object], Reason] | None = None,
    id: str | None = None,
) -> blocks.MarkedWidget:
    """A verdict on the learner's function, with the first case in which it differs.

    A function that returns nothing, or `...`, gets a friendly "not yet".

    Args:
        function: The learner's function.
        reference: One that is right. Equal formulas agree, as do floats to nine digits, and
            lists, arrays and generators with equal items. If it returns nothing, the
            learner's function must change its arguments in the same way.
        cases: The arguments to try. A tuple is several arguments.
        wrong: Functions with a usual mistake, and what to say if the learner's agrees with one
            in every case. A reason is as for `question`, in plain text.
        id: A name under which to keep the result, such as "week3.code".

    Traits: `solved` and `feedback`.
    """
    from dos_edu.blocks.check import CheckView, verdict
    from dos_edu.hosts.jupyter.blocks import MarkedWidget

    said = verdict(function, reference, cases, wrong)
    return MarkedWidget(lambda desk: CheckView(desk, said, id))


def bar_chart(
    values: Mapping[Any, Any],
    labels: str | Sequence[str] | None = None,
    *,
    title: str = "",
    chances: bool | None = None,
) -> object:
    """A bar for each key. Counts are shown as counts, and chances as percentages.

    Args:
        values: A dict of numbers.
        labels: Two headings, for the keys and for the values. Or a named pair in the lesson's
            language: "pairs_by_center" or "chance_by_matches".
        title: Shown above the bars.
        chances: Whether the values are chances. If it is left out, they are taken for chances
            when none is above 1 and some are fractions.
    """
    from dos_edu.blocks.charts import labeled_bars

    return labeled_bars(values, labels, title, chances)


def diagram(kind: str, *figures: float | str, rules: Rules | str = "classic") -> object:
    """A picture with its numbers, as in lessons 05 and 06.

    Args:
        kind: "piles" for the deck sorted by number, "pairs" for a grid of one pile by another,
            "venn" for all hands, or "tree" for one drawn card.
        figures: For "piles", none. For "pairs", two piles, each a number or "#". For "venn", the
            chances of a single match, a double match and both. For "tree", how many unseen cards
            match alone, only in a pair, and not at all.
        rules: A `Rules`, or the name of a preset, for the deck of "piles" and "pairs".
    """
    from dos_edu.blocks.charts import checked_diagram

    return checked_diagram(kind, figures, rules)


def pair_grid(hand: CardsLike, center: CardsLike, rules: Rules | str = "classic") -> DeskWidget:
    """A grid in which to list the pairs of a hand, and see which of them match.

    Args:
        hand: 2 to 10 cards.
        center: One center card.
        rules: A `Rules`, or the name of a preset.
    """
    from dos_edu.blocks.grid import PairGridView

    table = read_hand(hand, rules), read_hand(center, rules)
    return DeskWidget(lambda desk: PairGridView(desk, *table, rules))


def chance_explorer(
    seed: int | None = None, rules: Rules | str = "classic", *, guess: str | None = None
) -> DeskWidget:
    """Dealt hands beside the exact chance, for a table that the learner sets up.

    Args:
        seed: Fixes the run of hands.
        rules: A `Rules`, or the name of a preset. Its deck is chosen at the start.
        guess: An event of `chance`, such as "single". Then the table is fixed, the learner's guess
            stands in place of the exact chance, and a page waits for that guess.
    """
    from dos_edu.blocks.explorer import Explorer, ExplorerView, Guessing, GuessingView

    if guess is not None:
        return DeskWidget(lambda desk: GuessingView(desk, Guessing(guess, seed, rules)))
    return DeskWidget(lambda desk: ExplorerView(desk, Explorer(seed, rules)))


def experiment(
    bots: Sequence[Bot | str], measure: str = "first_bot", rules: Rules | str = "classic"
) -> DeskWidget:
    """Buttons that run a tournament, and its win rate with a verdict.

    Args:
        bots: 2 to 4 functions, or names of built-in bots.
        measure: Whose wins to count: "first_bot", or "first_player" for whoever starts.
        rules: A `Rules`, or the name of a preset.
    """
    from dos_edu.blocks.lab import BotLab, BotLabView

    return DeskWidget(lambda desk: BotLabView(desk, BotLab(bots, measure, rules=rules)))


def task(task_id: str) -> blocks.Ask:
    """One of the kit's own questions, in the lesson's language. See `question`.

    Args:
        task_id: Its id, such as "counting.pairs".
    """
    from dos_edu.activities.questions import find_task

    return _ask(find_task(task_id).translated(), task_id)


def predict(prediction_id: str) -> blocks.Choose:
    """One of the kit's own guesses, in the lesson's language. See `choose`.

    Args:
        prediction_id: Its id, such as "strategy.twins".
    """
    from dos_edu.activities.questions import find_prediction

    guess = find_prediction(prediction_id)
    return choose(_(guess.question), map(_, guess.options), id=prediction_id)


def header(lang: str) -> DeskWidget:
    """The bar above a lesson, with the way home and the learner's nickname.

    Args:
        lang: The language from here on: "en", "nb" or "ja".
    """
    from dos_edu.activities.start import HeaderView

    use_language(lang)
    return DeskWidget(HeaderView)


def start() -> DeskWidget:
    """The start page."""
    from dos_edu.activities.start import Start

    return DeskWidget(Start)


def rules() -> DeskWidget:
    """The rules course of lesson 01."""
    from dos_edu.activities.rules.page import RulesCourse

    return DeskWidget(RulesCourse)


def double_matches(
    seed: int | None = None,
    hand: CardsLike | None = None,
    center: CardsLike | None = None,
    rules: Rules | str = "classic",
) -> DeskWidget:
    """The activity of lesson 02: explore a deal, find its double matches, fill in sums.

    Args:
        seed: Fixes the run of random deals.
        hand: With `center`, the cards to begin with.
        center: The center row to begin with.
        rules: A `Rules`, or the name of a preset, for those cards.
    """
    from dos_edu.activities.sums.double_matches import DoubleMatches
    from dos_edu.blocks.base import read_table

    is_given = hand is not None or center is not None
    table = read_table(hand or "", center or "", rules) if is_given else None
    return DeskWidget(lambda desk: DoubleMatches(desk, seed, table))


def sum_practice(seed: int | None = None) -> DeskWidget:
    """The activity of lesson 03: rounds of sums that follow what the learner knows.

    Args:
        seed: Fixes the run of questions, for the same progress.
    """
    from dos_edu.activities.sums.practice import Practice

    return DeskWidget(lambda desk: Practice(desk, seed))


def play(seed: int | None = None, rules: Rules | str = "classic") -> DeskWidget:
    """The activity of lesson 04: a whole game, a referee and a score pad.

    Args:
        seed: Fixes the run of games.
        rules: A `Rules`, or the name of a preset. It is chosen at the start.
    """
    from dos_edu.activities.play.page import PlayView

    return DeskWidget(lambda desk: PlayView(desk, seed, rules))


def class_task() -> DeskWidget:
    """The page on which a pupil types a task code."""
    from dos_edu.activities.class_task.page import ClassTaskView

    return DeskWidget(ClassTaskView)


def teacher() -> DeskWidget:
    """The teacher's page."""
    from dos_edu.school.board.page import Teacher

    return DeskWidget(Teacher)
