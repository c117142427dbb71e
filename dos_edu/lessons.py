"""What a notebook is made of: blocks to build a lesson from, and the kit's own activities.

Wherever cards are taken, text such as "R3 B4 G# W2" works as well as `Card`s. A block with an `id`
keeps its result in the learner's progress, from where it reaches the class report.
A cell that is run again goes on where it was, and each widget has `start_over()`.
"""

# Imports wait until they are needed, so that a page loads only its own code.
from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias
from warnings import warn

from dos_edu.blocks.block import Block, ViewBlock, described, presenter
from dos_edu.game.bots import Bot
from dos_edu.game.notation import CardsLike
from dos_edu.game.rules import Rules
from dos_edu.i18n import _, use_language

if TYPE_CHECKING:
    from dos_edu.blocks.base import Reason
    from dos_edu.maths.events import EventLike, Quantity

__all__ = [
    "bar_chart",
    "chance_explorer",
    "check",
    "choose",
    "class_task",
    "daily_puzzle",
    "diagram",
    "double_matches",
    "drill",
    "experiment",
    "explain",
    "explore",
    "fact_families",
    "find_matches",
    "header",
    "pair_grid",
    "pick_cards",
    "pick_deck",
    "play",
    "predict",
    "puzzle",
    "question",
    "real_cards",
    "rules",
    "score_hand",
    "show_matches",
    "simulate",
    "start",
    "sum_practice",
    "task",
    "teacher",
    "use_language",
]

Widget: TypeAlias = Any  # Its traits and methods depend on the block.


def _show(block: Block) -> Widget:
    """The block as a widget, or as it is for a drill or a host that will show it by itself."""
    if isinstance(block, described.get()):
        return block
    if present := presenter.get():
        return present(block)
    from dos_edu.hosts.jupyter.blocks import widget_for

    return widget_for(block)


def show_matches(hand: CardsLike, center: CardsLike, rules: Rules | str = "classic") -> Widget:
    """Every double match as a sum. A tap on one lights its cards and draws its pictures.

    Args:
        hand: The cards held, such as "R3 B4 G1 Y6".
        center: The center row, such as "R7 Y10".
        rules: A `Rules`, or the name of a preset.

    Traits: `hand` and `center`, which can be set; `matches`, the double matches; and `selected`,
    the match that is tapped, or None.

    >>> from dos_edu import lessons
    >>> lessons.show_matches("R3 B4 G1 Y6", "R7")
    Double matches of R3 B4 G1 Y6 on R7: 3 + 4 = 7, 1 + 6 = 7
    """
    from dos_edu.blocks.matches import ShowMatches

    return _show(ShowMatches(hand, center, rules))


def find_matches(
    hand: CardsLike, center: CardsLike, rules: Rules | str = "classic", id: str | None = None
) -> Widget:
    """A table on which the learner finds every double match, with reasons and hints.

    Args:
        hand: The cards held, such as "R3 B4 G1 Y6".
        center: The center row, such as "R7 Y10".
        rules: A `Rules`, or the name of a preset.
        id: A name under which to keep the result, such as "week3.sevens".

    Traits: `found`, `solved` and `feedback`. `submit("R3 B4", "R7")` answers as a learner does.

    >>> from dos_edu import lessons
    >>> sevens = lessons.find_matches("R3 B4 G9", "R7")
    >>> sevens.submit("R3 B4", "R7")
    >>> sevens.solved
    True
    """
    from dos_edu.blocks.find import FindMatches

    return _show(FindMatches(hand, center, rules, id))


def pick_cards(cards: CardsLike = "", rules: Rules | str = "classic") -> Widget:
    """A deck to tap cards from.

    Args:
        cards: The cards that are chosen at the start.
        rules: A `Rules`, or the name of a preset. Its deck is the one on offer.

    Trait: `value`, the chosen cards, which can be set.

    >>> from dos_edu import lessons
    >>> print(lessons.pick_cards("red 3, blue 4").value)
    R3 B4
    """
    from dos_edu.blocks.picker import PickCards

    return _show(PickCards(cards, rules))


def pick_deck(rules: Rules | str = "classic", id: str | None = None) -> Widget:
    """The deck in piles, which the learner raises and lowers. It can be a control of `explore`.

    Args:
        rules: A `Rules`, or the name of a preset. Its deck is the one to begin with.
        id: A name under which to keep the learner's deck, such as "week3.deck". With one,
            this block and every `explore` that is given it show the same deck.

    Trait: `value`, the rules with the learner's deck, which can be set.

    >>> from dos_edu import lessons
    >>> len(lessons.pick_deck().value.deck)
    108
    """
    from dos_edu.blocks.deck import PickDeck

    return _show(PickDeck(rules, id))


def explore(make: Callable[..., object], **controls: object) -> Widget:
    """What a function returns, under sliders and options that set its arguments.

    Args:
        make: A function with an argument for each control. It returns a chart, a diagram, a
            distribution, cards, a number, a formula or text, or a tuple, list or dict of these.
        controls: A `range` is a slider, and a list is options. So is a dict, from what is shown
            to what `make` gets. A `pick_deck()` is its piles. Each starts at the default that
            `make` has for it, or else at its first value. For a label other than the argument's
            name, give a pair: `n=("Cards in hand", range(1, 8))`.

    Trait: `values`, a dict of what `make` was last called with.

    >>> from dos_edu import lessons
    >>> def pairs(cards=7):
    ...     return cards * (cards - 1) // 2
    >>> lessons.explore(pairs, cards=range(2, 21))
    cards: 7
    21
    """
    from dos_edu.blocks.explore import Explore

    return _show(Explore(make, controls))


def puzzle(
    hand: CardsLike, center: CardsLike, rules: Rules | str = "classic", id: str | None = None
) -> Widget:
    """One turn to play: get rid of the most cards. With no match, the right move is to draw.

    Args:
        hand: The cards held, such as "R7 B3 G4 Y5".
        center: The center row, such as "Y7 B6".
        rules: A `Rules`, or the name of a preset.
        id: A name under which to keep the result, such as "week3.turn".

    Traits: `solved` and `feedback`. `submit("B3+G4 on Y7")` makes a move as a learner does.

    >>> from dos_edu import lessons
    >>> turn = lessons.puzzle("R7 B3 G4 Y5", "Y7 B6")
    >>> turn.submit("B3+G4 on Y7")
    >>> turn.solved
    True
    """
    from dos_edu.blocks.puzzle import PlayPuzzle

    return _show(PlayPuzzle(hand, center, rules, id))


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
) -> Widget:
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

    >>> from dos_edu import lessons
    >>> pairs = lessons.question("How many pairs do 7 cards make?", 21)
    >>> pairs.submit("7 * 6 / 2")
    >>> pairs.solved
    True
    """
    from dos_edu.blocks.question import Question

    in_drill = Question in described.get()
    asked = Question(
        text,
        answer,
        hints=hints,
        wrong=wrong,
        solution=solution,
        cards=cards,
        decimals=decimals,
        rules=rules,
        id=None if in_drill else id,
    )
    if asked.calls_right_wrong and not in_drill:
        warn(
            _("wrong= lists the right answer. It is marked right, and that reason is never shown."),
            stacklevel=2,
        )
    return _show(asked)


def choose(
    text: str,
    options: Iterable[object],
    answer: object = None,
    *,
    wrong: Mapping[Any, Reason] | None = None,
    id: str | None = None,
) -> Widget:
    """Options to tap. With no `answer` it is a guess: not marked, and a page waits for it.

    Args:
        text: The question. TeX between dollar signs is drawn.
        options: 2 to 12 texts, numbers, sympy expressions or cards, such as `cards("R3 B4")`.
            No two may be equal or look the same.
        answer: The right option itself, not its position.
        wrong: What to say to each wrong option, as for `question`.
        id: A name under which to keep the result, such as "week3.best".

    Traits: `value`, the option tapped last; `solved`; and `feedback`. `submit(option)` taps one.

    >>> from dos_edu import lessons
    >>> total = lessons.choose("What is 3 + 4?", [6, 7], 7, wrong={6: "Count again."})
    >>> total.submit(6)
    >>> total.feedback
    'Count again.'
    """
    from dos_edu.blocks.choice import Choice

    return _show(Choice(text, options, answer, wrong, id))


def explain(text: str, *, hint: str = "", id: str | None = None) -> Widget:
    """A box for a written answer of up to 1,000 characters. It is kept, and not marked.

    Args:
        text: The question. TeX between dollar signs is drawn.
        hint: Shown under the question, such as a way to begin.
        id: A name under which to keep the answer, such as "week3.why". Without one, it is
            kept under the question's words.

    Trait: `value`, the answer that was saved last. `submit(text)` saves one as a learner does.

    >>> from dos_edu import lessons
    >>> why = lessons.explain("Why do we divide by 2?")
    >>> why.submit("Each pair was counted twice.")
    >>> why.value
    'Each pair was counted twice.'
    """
    from dos_edu.blocks.explain import Explain

    return _show(Explain(text, hint, id))


def drill(
    make: Callable[[Random], object],
    *,
    seed: int | None = None,
    in_a_row: int | None = None,
    id: str | None = None,
) -> Widget:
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

    >>> from dos_edu import lessons
    >>> def to_ten(rng):
    ...     card = rng.randint(1, 9)
    ...     return lessons.question(f"{card} + ? = 10", 10 - card)
    >>> lessons.drill(to_ten, seed=1, in_a_row=3)
    Drill: 3 + ? = 10
    """
    from dos_edu.blocks.drill import Drill

    return _show(Drill(make, seed, in_a_row, id))


def check(
    function: Callable[..., object],
    reference: Callable[..., object],
    cases: Iterable[object],
    *,
    wrong: Mapping[Callable[..., object], Reason] | None = None,
    id: str | None = None,
) -> Widget:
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

    >>> from dos_edu import lessons
    >>> def pairs(n):
    ...     return n * (n - 1)
    >>> lessons.check(pairs, lambda n: n * (n - 1) // 2, range(10))
    pairs(2) gives 2, but it should give 1.
    """
    from dos_edu.blocks.check import Check, verdict

    return _show(Check(verdict(function, reference, cases, wrong), id))


def bar_chart(
    values: Mapping[Any, Any],
    labels: str | Sequence[str] | None = None,
    *,
    title: str = "",
    chances: bool | None = None,
) -> object:
    """A bar for each key. Counts are shown as counts, and chances as percentages.

    Args:
        values: A dict of numbers, or a `distribution`. For two series side by side, a dict of two
            of those, by name. Beside a distribution, counts are shown as shares of their sum.
        labels: Two headings, for the keys and for the values. Or a named pair in the lesson's
            language: "pairs_by_center" or "chance_by_matches".
        title: Shown above the bars.
        chances: Whether the values are chances. If it is left out, they are taken for chances
            when none is above 1 and some are fractions.

    >>> from dos_edu import lessons
    >>> lessons.bar_chart({"red": 3, "blue": 1}, ("Color", "Cards"))
    Color: Cards
    red: 3
    blue: 1
    >>> lessons.bar_chart({"Dealt": {0: 0.7, 1: 0.3}, "Exact": {0: 0.75, 1: 0.25}})
    Chance (Dealt | Exact)
    0: 70.0% | 75.0%
    1: 30.0% | 25.0%
    """
    from dos_edu.blocks.charts import labeled_bars

    return labeled_bars(values, labels, title, chances)


def diagram(
    kind: str,
    *figures: object,
    center: CardsLike | None = None,
    hand_size: int = 7,
    rules: Rules | str = "classic",
    labels: Sequence[str] | None = None,
) -> object:
    """A picture with exact figures: of two events, or of the deck's piles.

    Args:
        kind: For two events, "venn", "table" (a two-way table) or "tree". For the deck, "piles"
            sorts it by number, and "pairs" is a grid of one pile by another.
        figures: Two events, as `chance` takes them. For "piles", none. For "pairs", two piles,
            each a number or "#". In place of events, "venn" takes the chances of a single match,
            a double match and both, and "tree" takes how many unseen cards match alone, only in
            a pair, and not at all.
        center: The center row, such as "R7". Events that are not about matches need none.
            For "piles", one card: arcs then join the piles that make a double match on it.
        hand_size: How many cards a hand has, from 0 to 30.
        rules: A `Rules`, or the name of a preset.
        labels: Two texts that name the events. By default, they say what the events are.

    >>> from dos_edu import held, lessons
    >>> red, seven = held("red") >= 1, held(7) >= 1
    >>> lessons.diagram("venn", red, seven, hand_size=1, labels=("red", "seven"))
    Venn diagram of all hands.
    Red: 22.2%.
    Seven: 7.4%.
    Only red: 20.4%.
    Both: 1.9%.
    Only seven: 5.6%.
    Neither: 72.2%.
    >>> lessons.diagram("pairs", 3, 4)
    A grid of pile 3 by pile 4.
    Each square is a different pair.
    12 × 12 = 144
    """
    from dos_edu.blocks.diagrams import checked_diagram

    return checked_diagram(kind, figures, rules, center, hand_size, labels)


def pair_grid(hand: CardsLike, center: CardsLike, rules: Rules | str = "classic") -> Widget:
    """A grid in which to list the pairs of a hand, and see which of them match.

    Args:
        hand: 2 to 10 cards.
        center: One center card.
        rules: A `Rules`, or the name of a preset.

    >>> from dos_edu import lessons
    >>> lessons.pair_grid("R3 B4 G1 Y6", "R7")
    A grid of the pairs of R3 B4 G1 Y6. Pairs so far: 0.
    """
    from dos_edu.blocks.grid import ListPairs

    return _show(ListPairs(hand, center, rules))


def simulate(
    event: EventLike | Quantity,
    center: CardsLike,
    hand_size: int = 7,
    rules: Rules | str = "classic",
    *,
    given: EventLike | None = None,
    guess: bool = False,
    seed: int | None = None,
    id: str | None = None,
) -> Widget:
    """Hands dealt at random, and their share closing in on the exact chance.

    Args:
        event: What `chance` takes. A quantity, such as `points()`, gives a histogram beside its
            distribution. A function of the hand may return True or False, or a whole number.
            If the exact value is out of reach, the dealt hands are shown alone.
        center: The center row, such as "R7" or "R7 Y8", or "" for none.
        hand_size: How many cards a hand has, from 1 to 30.
        rules: A `Rules`, or the name of a preset.
        given: An event. Hands that do not have it are set aside.
        guess: Whether the learner guesses first. The exact value and a page wait for the guess.
        seed: Fixes the run of hands.
        id: A name under which to keep the guess and the dealt hands.

    Traits: `hands`, how many were dealt and not set aside; and `hits`, how many of those have the
    event, or the sum of a quantity over them. `submit(0.7)` guesses as a learner does.

    >>> from dos_edu import held, lessons
    >>> lessons.simulate("double", "R7", given=held("#") >= 1)
    Deal hands of 7 against R7. Look for: at least 1 double match. Given: at least 1 # card.
    """
    from dos_edu.blocks.simulate import Simulate

    block = Simulate(event, center, hand_size, rules, given=given, guess=guess, seed=seed, id=id)
    return _show(block)


def chance_explorer(
    seed: int | None = None,
    rules: Rules | str = "classic",
    *,
    guess: str | None = None,
    id: str | None = None,
) -> Widget:
    """Dealt hands beside the exact chance, for a table that the learner sets up.

    Args:
        seed: Fixes the run of hands.
        rules: A `Rules`, or the name of a preset. Its deck is chosen at the start.
        guess: An event of `chance`, such as "single". Then the table is fixed, the learner's guess
            stands in place of the exact chance, and a page waits for that guess.
        id: A name under which to keep the guess and the result of each run.

    >>> from dos_edu import lessons
    >>> lessons.chance_explorer(guess="single")
    Deal hands of 7 cards against R7, and guess how many match.
    """
    from dos_edu.blocks.explorer import ChanceExplorer

    return _show(ChanceExplorer(seed, rules, guess, id))


def experiment(
    bots: Sequence[Bot | str],
    measure: str = "first_bot",
    rules: Rules | str = "classic",
    *,
    id: str | None = None,
) -> Widget:
    """Buttons that run a tournament, and its win rate with a verdict.

    Args:
        bots: 2 to 4 functions, or names of built-in bots.
        measure: Whose wins to count: "first_bot", or "first_player" for whoever starts.
        rules: A `Rules`, or the name of a preset.
        id: A name under which to keep the result of each run.

    >>> from dos_edu import lessons
    >>> lessons.experiment(["greedy", "random"])
    Experiment: greedy – random
    """
    from dos_edu.blocks.lab import Experiment

    return _show(Experiment(bots, measure, rules, id))


def task(task_id: str) -> Widget:
    """One of the kit's own questions, in the lesson's language. See `question`.

    Args:
        task_id: Its id, such as "counting.pairs".

    >>> from dos_edu import lessons
    >>> lessons.task("counting.pairs")
    Task: You hold 9 cards. How many different pairs can you choose?
    """
    from dos_edu.activities.questions import find_task

    return _show(find_task(task_id).translated())


def predict(prediction_id: str) -> Widget:
    """One of the kit's own guesses, in the lesson's language. See `choose`.

    Args:
        prediction_id: Its id, such as "strategy.twins".

    >>> from dos_edu import lessons
    >>> lessons.predict("strategy.twins")
    Predict: Two copies of one bot play 100 rounds. How often does it end exactly 50 to 50?
    """
    from dos_edu.activities.questions import find_prediction

    guess = find_prediction(prediction_id)
    return choose(_(guess.question), map(_, guess.options), id=prediction_id)


def header(lang: str) -> Widget:
    """The bar above a lesson, with the way home and the learner's nickname.

    Args:
        lang: The language from here on: "en", "nb" or "ja".

    >>> from dos_edu import lessons
    >>> lessons.header("en")
    Run all cells to start this lesson.
    """
    from dos_edu.activities.start import HeaderView

    use_language(lang)
    return _show(ViewBlock(HeaderView))


def start() -> Widget:
    """The start page.

    >>> from dos_edu import lessons
    >>> lessons.start()
    Run this cell to choose a lesson: Learn the rules, Play DOS, I have the cards, ...
    """
    from dos_edu.activities.start import Start

    return _show(ViewBlock(Start))


def rules() -> Widget:
    """The rules course of lesson 01.

    >>> from dos_edu import lessons
    >>> lessons.rules()
    Run this cell to learn the rules: The cards, Single match, Double match, ...
    """
    from dos_edu.activities.rules.page import RulesCourse

    return _show(ViewBlock(RulesCourse))


def double_matches(
    seed: int | None = None,
    hand: CardsLike | None = None,
    center: CardsLike | None = None,
    rules: Rules | str = "classic",
) -> Widget:
    """The activity of lesson 02: explore a deal, find its double matches, fill in sums.

    Args:
        seed: Fixes the run of random deals.
        hand: With `center`, the cards to begin with.
        center: The center row to begin with.
        rules: A `Rules`, or the name of a preset, for those cards.

    >>> from dos_edu import lessons
    >>> lessons.double_matches(hand="R3 B4 G9", center="R7")
    Run this cell to play. Center row: R7. Your hand: R3 B4 G9.
    """
    from dos_edu.activities.sums.double_matches import DoubleMatches
    from dos_edu.blocks.base import read_table

    is_given = hand is not None or center is not None
    table = read_table(hand or "", center or "", rules) if is_given else None
    return _show(ViewBlock(lambda desk: DoubleMatches(desk, seed, table)))


def sum_practice(seed: int | None = None) -> Widget:
    """The activity of lesson 03: rounds of sums that follow what the learner knows.

    Args:
        seed: Fixes the run of questions, for the same progress on the same day.

    >>> from dos_edu import lessons
    >>> lessons.sum_practice()
    Run this cell to practice sums: Bonds to 5, Missing card to 5, ...
    """
    from dos_edu.activities.sums.practice import Practice

    return _show(ViewBlock(lambda desk: Practice(desk, seed)))


def daily_puzzle(day: date | str | None = None, id: str | None = None) -> Widget:
    """The puzzle of the day, which is the same for everyone.

    Args:
        day: A date such as "2026-09-30", to show that day's puzzle as a `puzzle` block.
            Without it, each learner gets the puzzle of the day on which they look.
        id: A name under which to keep the result. It needs a `day`.

    >>> from dos_edu import lessons
    >>> lessons.daily_puzzle()
    Run this cell to play the puzzle of the day.
    >>> lessons.daily_puzzle("2026-09-30")
    Puzzle: get rid of the most cards of Y1 Y7 R10 G9 on Y8 B10.
    """
    from dos_edu.activities.sums.daily_puzzle import DailyPuzzle
    from dos_edu.blocks.daily import DatedPuzzle

    return _show(ViewBlock(DailyPuzzle) if day is None and id is None else DatedPuzzle(day, id))


def fact_families(
    cards: CardsLike | None = None,
    ask: str | None = None,
    *,
    rules: Rules | str = "numbers-only",
    id: str | None = None,
    seed: int | None = None,
) -> Widget:
    """Three cards to lay as their plus and minus sums. With no cards, the activity of lesson 12.

    Args:
        cards: Three cards, of which two add up to the third, such as "R3 B4 G7".
        ask: Asks for one missing card instead: "7 - 3 = ?", "7 - ? = 4" or "? - 3 = 4".
        rules: A `Rules`, or the name of a preset, for `cards`.
        id: A name under which to keep the result for `cards`, such as "week3.seven".
        seed: Fixes the activity's run of questions.

    Traits, with cards: `solved` and `feedback`. `submit("3 + 4 = 7")` answers as a learner does,
    the additions first. With `ask`, it takes the missing number.

    >>> from dos_edu import lessons
    >>> left = lessons.fact_families("R3 B4 G7", "7 - 3 = ?")
    >>> left.submit(4)
    >>> left.feedback
    '7 − 3 = 4, because 3 + 4 = 7.'
    """
    from dos_edu.blocks.card_sum import CardSumBlock, check_arguments
    from dos_edu.blocks.fact_family import read_family

    check_arguments(cards, seed, ask=ask, id=id)
    if cards is not None:
        return _show(CardSumBlock(read_family(cards, ask, rules), id))
    from dos_edu.activities.sums.families import FactFamilies

    return _show(ViewBlock(lambda desk: FactFamilies(desk, seed)))


def score_hand(
    cards: CardsLike | None = None,
    *,
    before: int | None = None,
    in_steps: bool = False,
    rules: Rules | str = "classic",
    id: str | None = None,
    seed: int | None = None,
) -> Widget:
    """A hand whose points the learner adds up. With no cards, the activity of lesson 13.

    Args:
        cards: The cards to score, such as "R8 B5 W2".
        before: The score so far. The learner then adds the hand's points to it.
        in_steps: Asks for each step, such as making ten. Otherwise a second hint does that.
        rules: A `Rules`, or the name of a preset. It says what the wild cards are worth.
        id: A name under which to keep the result for `cards`, such as "week3.hand".
        seed: Fixes the activity's run of questions.

    Traits, with cards: `solved` and `feedback`. `submit(33)` answers the line that is in view.

    >>> from dos_edu import lessons
    >>> hand = lessons.score_hand("R8 B5 W2")
    >>> hand.submit(33)
    >>> hand.feedback
    '8 + 5 + 20 = 33.'
    """
    from dos_edu.blocks.card_sum import CardSumBlock, check_arguments
    from dos_edu.blocks.scoring import read_scoring

    check_arguments(cards, seed, before=before, in_steps=in_steps or None, id=id)
    if cards is not None:
        return _show(CardSumBlock(read_scoring(cards, rules, before, in_steps), id))
    from dos_edu.activities.sums.scoring import Scoring

    return _show(ViewBlock(lambda desk: Scoring(desk, seed, rules)))


def play(seed: int | None = None, rules: Rules | str = "classic") -> Widget:
    """The activity of lesson 04: a whole game, a referee and a score pad.

    Args:
        seed: Fixes the run of games.
        rules: A `Rules`, or the name of a preset. It is chosen at the start.

    >>> from dos_edu import lessons
    >>> lessons.play(rules="numbers-only")
    Run this cell to play a game, ask the referee, or keep score.
    """
    from dos_edu.activities.play.page import PlayView

    return _show(ViewBlock(lambda desk: PlayView(desk, seed, rules)))


def real_cards(rules: Rules | str = "classic") -> Widget:
    """Help for a game with real cards: a guided first round, the referee and the score pad.

    Args:
        rules: A `Rules`, or the name of a preset, for the referee and the pad.

    >>> from dos_edu import lessons
    >>> lessons.real_cards()
    Run this cell for help with a game of real cards.
    """
    from dos_edu.activities.play.real_cards import RealCards

    return _show(ViewBlock(lambda desk: RealCards(desk, None, rules)))


def class_task() -> Widget:
    """The page on which a pupil types a task code.

    >>> from dos_edu import lessons
    >>> lessons.class_task()
    Run this cell, and type the task code from the board.
    """
    from dos_edu.activities.class_task.page import ClassTaskView

    return _show(ViewBlock(ClassTaskView))


def teacher() -> Widget:
    """The teacher's page.

    >>> from dos_edu import lessons
    >>> lessons.teacher()
    Run this cell to set a task, make worksheets, or read the class's results.
    """
    from dos_edu.school.board.page import Teacher

    return _show(ViewBlock(Teacher))
