"""The paper form of each kind of block: what a pupil gets, and what the key says of it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial, singledispatch
from math import comb
from random import Random
from typing import NamedTuple

from sympy import latex

from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.play.page import PlayView
from dos_edu.activities.rules.page import RulesCourse
from dos_edu.activities.start import HeaderView, Start
from dos_edu.activities.sums.double_matches import DoubleMatches
from dos_edu.activities.sums.families import FactFamilies
from dos_edu.activities.sums.practice import Practice
from dos_edu.activities.sums.scoring import Scoring
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.art.prose import prose
from dos_edu.blocks.block import Block, ViewBlock
from dos_edu.blocks.card_sum import CardSumBlock
from dos_edu.blocks.check import Check
from dos_edu.blocks.choice import Choice, option_face
from dos_edu.blocks.drill import Drill
from dos_edu.blocks.explain import Explain
from dos_edu.blocks.find import FindMatches
from dos_edu.blocks.grid import ListPairs
from dos_edu.blocks.matches import ShowMatches
from dos_edu.blocks.outputs import drawn
from dos_edu.blocks.picker import PickCards
from dos_edu.blocks.puzzle import PlayPuzzle
from dos_edu.blocks.question import Question
from dos_edu.game.best_turn import best_turn
from dos_edu.game.card import Card, Cards
from dos_edu.game.dealing import SEEDS, Deal
from dos_edu.game.matching import Match, double_matches
from dos_edu.game.notation import cards
from dos_edu.i18n import _, current_language, decimal, ngettext
from dos_edu.maths.formulas import Formula
from dos_edu.school.paper import pages
from dos_edu.school.paper.pages import card_row, card_table
from dos_edu.school.paper.sheets import Sheet, matches_in, problem_of, usual_level, written
from dos_edu.ui.desk import Desk, Host, View

DRILL_QUESTIONS = 3
_TRIES = 10  # For each question of a drill, to find one that the pupil has not had.
_MOST_BLANKS = 38


class Form(NamedTuple):
    """A block on paper. With a `key` it is a task, which gets a number."""

    body: Child
    key: Child = None
    is_guess: bool = False


# For a block that gives each pupil their own numbers. It takes their seed.
OwnForm = Callable[[int], Form]


def lines(count: int) -> Html:
    return tag("div.lines", [tag("i")] * count)


def blank(label: Child, *after: Child) -> Html:
    return tag("p.blank", label, tag("i"), after)


def ask(text: str) -> Html:
    return tag("p.ask", prose(text))


def options(faces: Sequence[Child]) -> Html:
    return tag("ol.options", (tag("li", tag("i", _letter(n)), f) for n, f in enumerate(faces)))


def _letter(position: int) -> str:
    return chr(ord("A") + position)


def remark(text: Child) -> Html:
    return tag("p.remark", text)


def open_ended() -> Html:
    return remark(_("Answers vary."))


def view_of(block: Block) -> View:
    return Desk(block.make_view, lang=current_language(), host=Host(is_preview=True)).view


@singledispatch
def form_of(block: Block) -> Form | OwnForm | None:
    """Any other kind of block prints the words that describe it, which give no answer away."""
    described = tag("p.ask", view_of(block).describe())
    return Form((described, lines(4)), remark(_("See this one on a screen.")))


@form_of.register
def _question(question: Question) -> Form:
    hints = bool(question.hints) and remark([_("Hints:"), " ", prose(" ".join(question.hints))])
    return Form(_asked(question), (_answered(question), hints))


def _asked(question: Question) -> Html:
    is_plain = question.decimals is None and not isinstance(question.answer, Formula)
    shown = bool(question.cards) and card_row(question.cards)
    note = tag("small", not is_plain and question.form)
    return join(ask(question.text), tag("div.room", shown), blank([note, _("Answer")]))


def _answered(question: Question) -> Html:
    answer, places = question.answer, question.decimals
    if isinstance(answer, Formula):
        text = f"${latex(answer.expression)}$"
    elif places is None or answer.denominator == 1:
        text = drawn(answer).text
    else:
        text = _rounded(answer, places)
    return join(tag("p", tag("b", prose(text))), tag("p.working", prose(question.working)))


def _rounded(answer: Fraction, places: int) -> str:
    """A huge denominator mostly stands for a root or a float, which is no fraction at all."""
    sign = "=" if (answer * 10**places).denominator == 1 else "≈"
    fraction = answer if answer.denominator < 10**12 else ""
    return f"{fraction} {sign} {decimal(answer, places)}".removeprefix(" = ").strip()


@form_of.register
def _drill(drill: Drill) -> OwnForm:
    count = max(drill.goal or 0, DRILL_QUESTIONS)

    def form(seed: int) -> Form:
        found: dict[tuple[str, Cards], Question] = {}
        for number in range(count * _TRIES):
            rng = Random(seed + (drill.seed or 0) + number * SEEDS)
            question = drill.question(rng)
            found.setdefault((question.text, question.cards), question)
            if len(found) == count:
                break
        body = tag("ol.parts", (tag("li", _asked(each)) for each in found.values()))
        return Form(body, tag("ol.parts", (tag("li", _answered(q)) for q in found.values())))

    return form


@form_of.register
def _choice(choice: Choice) -> Form:
    faces = [_face(option) for option in choice.options]
    body = ask(choice.text), options(faces)
    if choice.answer is None:
        return Form(body, remark(_("A guess, which is not marked.")), is_guess=True)
    return Form(body, tag("p.chosen", tag("b", _letter(choice.answer)), faces[choice.answer]))


def _face(option: object) -> Child:
    if isinstance(option, Card | Cards):
        return card_row([option] if isinstance(option, Card) else option)
    return option_face(option)


@form_of.register
def _explanation(block: Explain) -> Form:
    """Its hint is no secret: a screen shows it from the start."""
    hint = bool(block.hint) and tag("p.hint", prose(block.hint))
    return Form((ask(block.text), hint, lines(5)), remark(_("A written answer, for you to read.")))


@form_of.register
def _check(_block: Check) -> Form:
    """Its verdict is left out, as that says what the function should give."""
    body = ask(_("Write your function here.")), lines(5)
    return Form(body, remark(_("Try the function in the notebook.")))


@form_of.register
def _find(block: FindMatches) -> Form:
    return _sums_to_find(block.table)


def _sums_to_find(table: Deal) -> Form:
    problem = matches_in(table)
    # Whole rows of blanks, with some to spare, do not tell how many sums there are.
    blanks = pages.blank_sums(min(6 + len(problem.answers) // 6 * 8, _MOST_BLANKS))
    body = ask(_(pages.INSTRUCTIONS["sums"])), card_table(problem.center, problem.hand), blanks
    return Form(body, tag("p.sums", pages.answers_to(problem)))


@form_of.register
def _card_sum(block: CardSumBlock) -> Form:
    question = block.ask()
    problem = problem_of(question)
    body = ask(question.request), pages.to_fill_in(problem)
    return Form(body, tag("p.sums", pages.answers_to(problem)))


@form_of.register
def _shown_matches(block: ShowMatches) -> Form:
    problem = matches_in(block.table)
    sums = tag("p.sums", tag("b", _("Double matches")), pages.answers_to(problem))
    return Form((card_table(problem.center, problem.hand), sums))


@form_of.register
def _puzzle(block: PlayPuzzle) -> Form:
    rules = block.puzzle.rules
    hand, center = cards(block.puzzle.hand, rules), cards(block.puzzle.center, rules)
    turn = best_turn(hand, center, rules)
    task = _("Get rid of as many cards as you can in one turn. Bonus cards count too.")
    body = ask(task), card_table(center, hand), lines(2), blank(_("Cards that you got rid of"))
    if not turn.matches:
        return Form(body, tag("p", tag("b", 0), " ", _("There is no match, so draw a card.")))
    played = [tag("span", _played(match, Deal(hand, center))) for match in turn.matches]
    if bonus := turn.cards_shed - sum(len(match.hand_indices) for match in turn.matches):
        then = ngettext("Then lay {count} bonus card.", "Then lay {count} bonus cards.", bonus)
        played.append(tag("span", then.format(count=bonus)))
    key = tag("p.sums", tag("b", turn.cards_shed), played)
    return Form(body, (key, remark(_("Another way may be just as good."))))


def _played(match: Match, deal: Deal) -> str:
    used = " + ".join(written(deal.hand[index]) for index in match.hand_indices)
    return f"{used} → {written(deal.center[match.center_index])}"


@form_of.register
def _pair_grid(block: ListPairs) -> Form:
    hand = block.hand
    head = tag("tr", tag("th"), (tag("th", card_row([card])) for card in hand))
    rows = (tag("tr", tag("th", card_row([card])), [tag("td")] * len(hand)) for card in hand)
    task = _(
        "Tick one square for each different pair. Circle the pairs that match the center card."
    )
    side = tag("div", card_table(block.center, ()), blank(_("Pairs")), blank(_("Double matches")))
    text = _("That is every pair: {size} × {others} / 2 = {count}. Double matches: {matches}.")
    counts = text.format(
        size=len(hand),
        others=len(hand) - 1,
        count=comb(len(hand), 2),
        matches=len(double_matches(hand, block.center)),
    )
    key = tag("p", counts), tag("p.sums", pages.answers_to(matches_in(Deal(hand, block.center))))
    return Form((ask(task), tag("div.pairs", tag("table", head, rows), side)), key)


def card_places(count: int, given: Sequence[Card] = ()) -> Html:
    """Outlines in which to draw cards."""
    return tag("div.places", bool(given) and card_row(given), [tag("i.gap")] * count)


@form_of.register
def _picker(block: PickCards) -> Form:
    places = card_places(max(7 - len(block.cards), 3), block.cards)
    return Form((ask(_("Choose some cards, and draw them here.")), places), open_ended())


@form_of.register
def _activity(block: ViewBlock) -> Form | OwnForm | None:
    """The children's activities print as the sheets that teach the same."""
    match view_of(block):
        case HeaderView() | Start() | ClassTaskView():
            return None
        case RulesCourse() | PlayView():
            return Form(tag("div.rules", pages.rules_text()))
        case DoubleMatches(given_table=Deal() as table):
            return _sums_to_find(table)
        case DoubleMatches():
            return partial(_sheet, "sums")
        case Practice():
            return partial(_sheet, "missing-addend")
        case FactFamilies():
            return partial(_sheet, "fact-families")
        case Scoring():
            return partial(_sheet, "scoring")
    return form_of.dispatch(Block)(block)


def _sheet(kind: str, seed: int) -> Form:
    sheet = Sheet(kind, usual_level(kind), seed % SEEDS)
    return Form(tag(f"div.{kind}", pages.problems_of(sheet)), pages.answers_of(sheet))
