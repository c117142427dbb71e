"""One block of a lesson as the board and the projector draw it: its question and the answers."""

from collections import defaultdict
from functools import lru_cache, partial

import sympy

from dos_edu.art.markup import Child, Html, tag
from dos_edu.art.prose import in_one_line, prose
from dos_edu.blocks.card_sum import CardSumBlock
from dos_edu.blocks.choice import Choice, option_face
from dos_edu.blocks.drill import Drill
from dos_edu.blocks.find import FindMatches
from dos_edu.blocks.puzzle import PlayPuzzle
from dos_edu.blocks.question import Question
from dos_edu.game.card import Card
from dos_edu.game.matching import double_matches
from dos_edu.game.notation import cards
from dos_edu.hosts.parts.running import Placed
from dos_edu.i18n import _, decimal, ngettext
from dos_edu.learner.answers import AFTER_A_MISS, FIRST, shortened
from dos_edu.maths.formulas import Formula
from dos_edu.school.live.answers_panel import given_by
from dos_edu.school.live.block_marks import counted_answers
from dos_edu.school.live.pupil import by_name
from dos_edu.school.live.room import Room
from dos_edu.school.results.given import Given
from dos_edu.ui.table import Row, card_row

MAX_NAME, MAX_FRACTION, PLACES = 120, 25, 3


@lru_cache(maxsize=256)
def name_of(placed: Placed) -> str:
    """One line for a list."""
    return shortened(in_one_line(_words(placed)), MAX_NAME)


def _words(placed: Placed) -> str:
    text = vars(placed.block).get("text")
    return text if isinstance(text, str) else placed.text.partition("\n")[0]


def question_of(placed: Placed) -> Html:
    """What the block asks, with its cards."""
    block, rows = placed.block, []
    if isinstance(block, Question) and block.cards:
        rows = [card_row(Row(block.cards), "shown", _("Cards"))]
    elif isinstance(block, CardSumBlock):
        shown = [part for part in block.ask().shown if isinstance(part, Card)]
        rows = [card_row(Row(shown), "shown", _("Cards"))]
    elif isinstance(block, FindMatches | PlayPuzzle):
        if isinstance(block, FindMatches):
            center, hand = block.table.center, block.table.hand
        else:
            puzzle = block.puzzle
            center, hand = cards(puzzle.center, puzzle.rules), cards(puzzle.hand, puzzle.rules)
        rows = [
            card_row(Row(center), "center", _("Center row")),
            card_row(Row(hand), "shown", _("Cards")),
        ]
    is_own = isinstance(vars(block).get("text"), str)
    words = prose(_words(placed)) if is_own else _words(placed)
    note = isinstance(block, Drill) and tag("p.note", _("The numbers change with each question."))
    return tag("div.block-question", tag("div", tag("h2", words), note), rows)


def right_answer(placed: Placed) -> Child:
    """Nothing for a block that has no one answer."""
    block = placed.block
    if isinstance(block, Choice) and block.answer is not None:
        return option_face(block.options[block.answer])
    if isinstance(block, FindMatches):
        matches = double_matches(block.table.hand, block.table.center)
        return "; ".join(map(str, matches)) or _("There is none")
    if isinstance(block, CardSumBlock):
        return "; ".join(block.ask().key)
    return _exact(block) if isinstance(block, Question) else None


def _exact(question: Question) -> Child:
    answer = question.answer
    if isinstance(answer, Formula):
        return prose(f"${sympy.latex(answer.expression)}$")
    if answer.denominator == 1:
        return decimal(answer)
    places = question.decimals if question.decimals is not None else PLACES
    exact = [fewer for fewer in range(places + 1) if (answer * 10**fewer).denominator == 1]
    sign, rounded = "=" if exact else "≈", decimal(answer, min(exact, default=places))
    # An irrational answer is kept as a fraction of many digits.
    return f"{answer} {sign} {rounded}" if len(str(answer)) <= MAX_FRACTION else f"{sign} {rounded}"


def groups_of(room: Room, placed: Placed) -> list[Given]:
    """A drill's questions differ from pupil to pupil, so its groups say how many were solved."""
    if not isinstance(placed.block, Drill):
        return given_by(room, partial(counted_answers, placed))
    solved = defaultdict(list)
    for pupil in by_name(room.pupils):
        if tries := counted_answers(placed, pupil):
            solved[sum(a.verdict in (FIRST, AFTER_A_MISS) for a in tries)].append(pupil.name)
    return [
        Given(ngettext("{count} solved", "{count} solved", count).format(count=count), "", names)
        for count, names in sorted(solved.items(), reverse=True)
    ]
