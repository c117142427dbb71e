"""Scoring a hand: add up its points, at once or a step at a time, and tap the number."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.art.sums import ten_frames, tens_and_ones
from dos_edu.blocks.base import wrong_argument
from dos_edu.blocks.card_sum import Shown, TappedSum
from dos_edu.game.card import Card, Cards, is_wild
from dos_edu.game.game import points
from dos_edu.game.notation import CardsLike, read_hand
from dos_edu.game.rules import Rules, as_rules, require_whole_number
from dos_edu.i18n import _
from dos_edu.learner.adding_up import (
    SumLine,
    diagnose_total,
    hand_line,
    score_line,
    total_in_words,
    values_in_words,
)
from dos_edu.learner.answers import HINT
from dos_edu.learner.exercise import step
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.table import Row, card_picture, card_row, stage

LINES_SHOWN = 3  # Of those that are worked.
MOST_WRITTEN = 4  # Cards in a line on the table. More would not fit a phone.


def _in_steps(lines: Sequence[SumLine]) -> Iterator[SumLine]:
    for line in lines:
        yield from _in_steps(line.steps) if line.steps else [line]


def _said(line: SumLine) -> str:
    return total_in_words(line.terms) if line.terms else _("{sum}.").format(sum=line.solved)


class ScoreHand(TappedSum):
    """An exercise in adding up the points of `cards`, and in adding them to a score from `before`.

    A second hint breaks a line into its steps. With `guided`, it is in steps from the start.
    """

    def __init__(
        self,
        cards: Sequence[Card],
        rules: Rules,
        *,
        before: int | None = None,
        guided: bool = False,
    ) -> None:
        self.cards, self.rules, self.before = Cards(cards), rules, before
        self.hand = hand_line(cards, rules)
        self.lines = [self.hand, *([score_line(before, self.hand.answer)] if before else [])]
        self.total = self.lines[-1].answer
        self.to_do = list(_in_steps(self.lines) if guided else self.lines)
        self.worked: list[SumLine] = []
        self.typed, self.hints, self.shows_values = "", 0, guided
        self.request = self.hand.ask
        if before:
            text = _(
                "You had {before} points, and you score these cards. How many do you have now?"
            )
            self.request = text.format(before=before)
        if any(map(is_wild, cards)):
            self.request += f" {values_in_words(rules)}"
        super().__init__(self.line.ask)

    @property
    def line(self) -> SumLine:
        return self.to_do[0] if self.to_do else self.worked[-1]

    @cached_property
    def prompt(self) -> str:
        return f"{self.before} + {self.hand.written}" if self.before else self.hand.written

    @property
    def shown(self) -> Shown:
        return (str(self.before), "+", *self.cards) if self.before else tuple(self.cards)

    @property
    def on_paper(self) -> list[tuple[str, str]]:
        lines = (*self.worked, *self.to_do)
        return [(line.blanked or self._brief(line), line.solved) for line in lines]

    def type_digit(self, digit: int) -> None:
        if len(self.typed) < max(3, len(str(self.total))):
            self.typed = str(int(f"{self.typed}{digit}"))
        self.calm()

    def rub_out(self) -> None:
        self.typed = self.typed[:-1]

    def enter(self) -> None:
        if self.typed:
            self.offer(int(self.typed))

    @step("total")
    def offer(self, number: int) -> None:
        line, self.typed = self.line, ""
        # The teacher reads it under the whole question, where a bare number is the total.
        self.note(given=str(number) if len(self.to_do) == 1 else line.filled(number))
        if number != line.answer:
            self.stumble(diagnose_total(line, number, self.cards, self.rules))
            self.shows_values = True
            return
        self.worked.append(self.to_do.pop(0))
        self.hints, self.done = 0, not self.to_do
        if self.done:
            self.shows_values, said = True, [_said(self.lines[-1])]
            if self.before is not None and self.total >= self.rules.winning_score:
                said.append(_("That is enough to win the game!"))
        else:
            said = [_said(line), self.line.ask]
        self.tell(Feedback(" ".join(said), "good"))

    @step("hint")
    def hint(self) -> None:
        line, self.typed, self.shows_values = self.line, "", True
        self.hints += 1
        self.note(verdict=HINT)
        if self.hints == 1:
            self.stumble(Feedback(line.hint))
        elif line.steps:
            self.to_do[:1], self.hints = line.steps, 0
            self.stumble(Feedback(self.line.ask))
        else:
            text = _("It is {number}. Tap that number, and then OK.")
            self.stumble(Feedback(text.format(number=line.answer)))

    def answer(self, given: object) -> None:
        self.offer(ui.whole_number(str(given)))

    def reveal(self) -> None:
        self.offer(self.line.answer)

    def draw(self, when_done: Child, top: Child, pictures: str = "all") -> Html:
        counted = {index for line in self.worked for index in line.cards}
        at_hand = () if self.done or self.line is self.hand else self.line.cards
        wilds = {i: points(card, self.rules) for i, card in enumerate(self.cards) if is_wild(card)}
        hand = Row(
            self.cards,
            lit=at_hand if len(self.cards) > 2 else (),
            dimmed=() if self.done else counted - set(at_hand),
            badges={index: str(value) for index, value in wilds.items() if self.shows_values},
        )
        felt = tag(
            "div.felt.scoring.valued",
            card_row(hand, "scored", _("Cards")),
            self._line_in_view(),
            self._keypad(),
            data_key="felt",
        )
        earlier = self.worked[: len(self.worked) - self.done][-LINES_SHOWN:]
        worked = [
            tag("li.found", self._brief(line).replace("?", str(line.answer))) for line in earlier
        ]
        side = (
            top,
            self._way_to_win(),
            bool(worked) and tag("ol.family-sums.worked", worked),
            bool(wilds) and not self.shows_values and self._values(),
            self.is_pictured(pictures) and self._counters(),
            ui.row(when_done if self.done else ui.hint_button(self.hint)),
        )
        return join(ui.bubble(self.feedback), stage(felt, *side))

    def _brief(self, line: SumLine) -> str:
        is_plain = 1 < len(self.cards) <= MOST_WRITTEN and not any(map(is_wild, self.cards))
        return _("Points: ?") if line is self.hand and not is_plain else line.written

    def _line_in_view(self) -> Html:
        start, _mark, end = self._brief(self.line).partition("?")
        number = self.line.answer if self.done else self.typed
        box = tag(
            "span.number.right" if self.done else "span.number", number if number != "" else "?"
        )
        return tag("p.line-to-fill", start, box, end, data_announce=True, data_key="line")

    def _keypad(self) -> Html:
        def digits(*numbers: int) -> Iterator[Html]:
            for digit in numbers:
                action = None if self.done else partial(self.type_digit, digit)
                yield ui.button(f"digit-{digit}", digit, action, aria_keyshortcuts=str(digit))

        # These two do not wait for a digit to show, so that a quick tap on them is not dropped.
        rub_out, enter = (None, None) if self.done else (self.rub_out, self.enter)
        keys = (
            digits(1, 2, 3, 4, 5),
            ui.button(
                "rub-out",
                icon("undo"),
                rub_out,
                aria_label=_("Erase a digit"),
                aria_keyshortcuts="Backspace",
            ),
            digits(6, 7, 8, 9, 0),
            ui.button("ok", _("OK"), enter, "btn.enter", once=True),
        )
        return tag("div.keypad", keys, role="group", aria_label=_("Number keys"))

    def _way_to_win(self) -> Child:
        if self.before is None:
            return None
        score, goal = self.total if self.done else self.before, self.rules.winning_score
        words = _("{score} of {goal} points").format(score=score, goal=goal)
        bar = tag("progress", value=min(score, goal), max=goal, aria_hidden=True)
        return tag("div.way-to-win", tag("b", words), bar)

    def _values(self) -> Html:
        """Every kind of wild card in the deck, so that the child still has to tell them apart."""
        kinds = {card.number: card for card in (*self.rules.deck, *self.cards) if is_wild(card)}
        values = ((card_picture(card), f"= {points(card, self.rules)}") for card in kinds.values())
        return tag("div.wild-values", (tag("div", value) for value in values))

    def _counters(self) -> Child:
        line = _in_steps([self.line]) if self.done and len(self.cards) == 2 else [self.line]
        *_earlier, last = line
        drawn = ten_frames(last.frames) if last.frames else last.rods and tens_and_ones(last.rods)
        key = f"{last.frames}{last.rods}"
        return bool(drawn) and tag("div.pictures.counters", drawn, data_key=key)


def read_scoring(
    cards: CardsLike, rules: Rules | str, before: int | None, guided: bool
) -> Callable[[], TappedSum]:
    """What makes the question for an author's arguments."""
    hand = read_hand(cards, rules)
    if not hand:
        raise wrong_argument("cards", _("at least one card"), cards)
    if not isinstance(guided, bool):
        raise wrong_argument("in_steps", _("True or False"), guided)
    if before is not None:
        before = require_whole_number("before", before, 0, 9999)
    return partial(ScoreHand, hand, as_rules(rules), before=before, guided=guided)
