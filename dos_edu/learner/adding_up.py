"""How a child adds up a hand: in which steps, and what a wrong total says about their thinking."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from dos_edu.game.card import WILD_DOS, Card, is_wild
from dos_edu.game.game import points
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.feedback import Feedback, too_far

Frames = tuple[tuple[int, int], ...]  # For each ten frame, its discs and its squares.
MOST_DRAWN = 300  # More tens than this make no picture that a child can count.


class SumLine(NamedTuple):
    """One number to find. `steps` are easier lines that lead to the same number."""

    written: str  # With a question mark for the answer.
    answer: int
    ask: str
    hint: str
    terms: tuple[int, ...] = ()  # What is added, if it is an addition.
    cards: tuple[int, ...] = ()  # The positions of those that it counts.
    frames: Frames = ()
    rods: tuple[int, ...] = ()
    steps: tuple["SumLine", ...] = ()
    blanked: str = ""  # For paper, where it must not show the answer to the line above.

    def filled(self, number: object) -> str:
        return self.written.replace("?", str(number))

    @property
    def solved(self) -> str:
        """With each wild card as its points."""
        return (_written(self.terms) if self.terms else self.written).replace("?", str(self.answer))


def values_in_words(rules: Rules) -> str:
    text = _("A number card counts its number. A Wild DOS counts {dos}.")
    if any(card.number is None for card in rules.deck):
        text = _("A number card counts its number. A Wild DOS counts {dos}, and a # counts {wild}.")
    return text.format(dos=rules.wild_dos_points, wild=rules.wild_number_points)


def total_in_words(terms: Sequence[int]) -> str:
    """A sum with its answer. One card makes no sum."""
    blank = _written(terms) if len(terms) > 1 else _("Points: ?")
    return _("{sum}.").format(sum=blank.replace("?", str(sum(terms))))


def _written(terms: Sequence[object]) -> str:
    return f"{' + '.join(map(str, terms))} = ?"


def _addition(total: int, more: tuple[int, ...], ask: str, cards: tuple[int, ...] = ()) -> SumLine:
    """`more` on top of `total`, with counters that suit their size."""
    terms, added = (total, *more), sum(more)
    line = SumLine(_written(terms), total + added, ask, _("Count all the counters."), terms, cards)
    if max(total, added) > 10:
        rods = (total, added) if line.answer <= MOST_DRAWN else ()
        return line._replace(rods=rods, hint=_("Count the tens first, and then the ones."))
    small, large = sorted((total, added))
    if line.answer <= 10:
        return line._replace(frames=((large, small),))
    line = line._replace(frames=((large, 0), (0, small)))
    if large == 10:
        return line._replace(hint=_("One frame is full. That is ten. Count on from there."))
    return line._replace(hint=_("Fill one ten frame first."), steps=_making_ten(large, small))


def _making_ten(large: int, small: int) -> tuple[SumLine, ...]:
    moved = 10 - large
    rest, words = small - moved, {"large": large, "small": small, "moved": moved}
    fill = _("Make ten first. How many more does {large} need?").format(**words)
    split = _("Take {moved} from the {small} to fill the frame. How many are left?").format(**words)
    empty = _("Count the empty boxes in the first frame.")
    other = _("Count the counters in the second frame.")
    after = ((large, moved), (0, rest))
    last = _addition(10, (rest,), _("Now add what is left to the ten."))
    return (
        SumLine(f"{large} + ? = 10", moved, fill, empty, frames=((large, 0), (0, small))),
        SumLine(
            f"{small} − {moved} = ?", rest, split, other, frames=after, blanked=f"{small} − ? = ?"
        ),
        last._replace(frames=after, blanked="10 + ? = ?"),
    )


def _groups(cards: Sequence[Card], values: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Positions in the easiest order: wild cards, tens, pairs that make ten, and then the rest."""
    order = sorted(range(len(cards)), key=lambda index: -values[index])
    first = [index for index in order if is_wild(cards[index]) or values[index] == 10]
    yield from ((index,) for index in first)
    rest = [index for index in order if index not in first]
    for pair in combinations(tuple(rest), 2):
        if set(pair) <= set(rest) and sum(values[index] for index in pair) == 10:
            rest = [index for index in rest if index not in pair]
            yield pair
    yield from ((index,) for index in rest)


def _card_by_card(cards: Sequence[Card], values: Sequence[int]) -> Iterator[SumLine]:
    start, *groups = _groups(cards, values)
    make_ten = _("The two glowing cards make ten. Add them together.")
    if len(start) == 2:
        yield _addition(values[start[0]], (values[start[1]],), _("Start with these two."), start)
    total, lit = sum(values[index] for index in start), start if len(start) == 1 else ()
    for group in groups:
        ask = _("You have {total}. Add the glowing card.").format(total=total)
        if len(group) == 2:
            ask = make_ten
        elif lit:
            ask = _("Start with these two.")
        line = _addition(total, tuple(values[index] for index in group), ask, lit + group)
        steps = tuple(each._replace(cards=line.cards) for each in line.steps)
        yield line._replace(steps=steps, blanked="" if lit else _written(("?", *line.terms[1:])))
        total, lit = line.answer, ()


def hand_line(cards: Sequence[Card], rules: Rules) -> SumLine:
    """The points of a whole hand. A wild card is written by its name, not by its points."""
    values, every = tuple(points(card, rules) for card in cards), tuple(range(len(cards)))
    ask, has_wilds = _("How many points are these cards worth?"), any(map(is_wild, cards))
    if len(cards) == 2 and not has_wilds:
        return _addition(values[0], values[1:], ask, every)
    names = ["DOS" if card == WILD_DOS else card.number or "#" for card in cards]
    line = SumLine(_written(names), sum(values), ask, values_in_words(rules), values, every)
    if not has_wilds and len(cards) > 1:
        has_ten = any(len(group) == 2 for group in _groups(cards, values))
        hint = _("Look for two cards that make ten.") if has_ten else _("Start with the biggest.")
        frames = tuple((0, n) if i % 2 else (n, 0) for i, n in enumerate(values))
        line = line._replace(hint=hint, frames=frames if len(cards) == 3 else ())
    return line._replace(steps=tuple(_card_by_card(cards, values)))


def score_line(before: int, scored: int) -> SumLine:
    """A hand's points on top of those from earlier rounds, first the tens and then the ones."""
    ask = _("You had {before} points. How many do you have now?").format(before=before)
    line, ones = _addition(before, (scored,), ask), scored % 10
    line = line._replace(blanked=f"{before} + ? = ?")
    if scored < 10 or not ones:
        return line
    tens = _addition(before, (scored - ones,), _("Add the tens first."))
    rest = _addition(tens.answer, (ones,), _("Now add the ones."))
    steps = tens._replace(blanked=line.blanked), rest._replace(blanked="? + ? = ?")
    return line._replace(steps=steps)


def _usual_answers(
    line: SumLine, cards: Sequence[Card], rules: Rules
) -> Iterator[tuple[int, str, str]]:
    """Wrong answers, each with its slip and what to say. Of equal ones, the likeliest is first."""
    answer, terms = line.answer, line.terms
    wilds = [card for card in cards if is_wild(card)]
    if wilds and line.written != _written(terms):  # Their points are not spelled out.
        twos, values = wilds.count(WILD_DOS), values_in_words(rules)
        others, dos, wild = len(wilds) - twos, rules.wild_dos_points, rules.wild_number_points
        plain = answer - twos * dos - others * wild
        yield plain + twos * 2 + others * wild, "wild-points", values
        yield from ((plain + twos * 2 + others * n, "wild-points", values) for n in (0, 10))
        if any(card.number is None for card in rules.deck):
            yield plain + twos * wild + others * dos, "wilds-swapped", values
    yield from ((answer + by, "off-by-one", line.hint) for by in (1, -1))
    if not terms:
        return
    tens, ones = divmod(answer, 10)
    if 0 < tens < 10 and ones:
        order = _("Write the tens first, and then the ones.")
        yield 10 * ones + tens, "swapped-digits", order
        yield 100 * tens + ones, "ten-and-ones", _("The ones go in the place of the 0.")
    if len(terms) == 2 and max(terms) < 10 < answer:
        yield 10, "stopped-at-ten", _("That fills one frame. Add the counters that are left.")
        moved = _("Some counters moved over to make ten. Add only those that are left.")
        yield 10 + min(terms), "moved-twice", moved
    for term in terms if len(terms) == len(cards) > 2 else ():
        skipped = _("Did you leave out the card that is worth {points}?").format(points=term)
        twice = _("Did you count the card that is worth {points} twice?").format(points=term)
        yield answer - term, "skipped-card", skipped
        yield answer + term, "card-twice", twice
    yield from (
        (answer + by, "lost-ten", _("The ones are right. Check the tens.")) for by in (10, -10)
    )
    if len(terms) == 2:
        yield abs(terms[0] - terms[1]), "difference", _("You took away. Points are added.")


def diagnose_total(line: SumLine, given: int, hand: Sequence[Card], rules: Rules) -> Feedback:
    """The reason that `given` is not the answer to a line about `hand`."""
    usual = _usual_answers(line, [hand[index] for index in line.cards], rules)
    slip, reason = next((each[1:] for each in usual if each[0] == given), (None, line.hint))
    return Feedback(f"{too_far(given, line.answer)} {reason}", "wrong", slip)
