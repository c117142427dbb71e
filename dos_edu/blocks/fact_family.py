"""Fact families: the same three cards as 3 + 4 = 7, 4 + 3 = 7, 7 − 3 = 4 and 7 − 4 = 3."""

from collections.abc import Callable
from functools import cached_property
from itertools import permutations
from random import Random
from typing import NamedTuple

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.art.sums import number_bond, take_away_frame, ten_frame
from dos_edu.blocks.base import wrong_argument
from dos_edu.blocks.card_sum import Shown, TappedSum
from dos_edu.blocks.missing_card import card_gap
from dos_edu.game.card import NUMBERS, Card, Cards, Color
from dos_edu.game.dealing import pick, shuffled
from dos_edu.game.notation import CardsLike, read_hand
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.answers import HINT
from dos_edu.learner.exercise import step
from dos_edu.learner.feedback import Feedback, too_far
from dos_edu.learner.standing import Fact
from dos_edu.maths.typed.characters import plain_text
from dos_edu.ui.controls import bubble, hint_button, row, whole_number
from dos_edu.ui.table import Row, card_picture, hand_area, stage

PLUS, MINUS = "+", "−"
WHOLE, TAKEN, LEFT = range(3)  # The places in a subtraction.


class Sentence(NamedTuple):
    """Three numbers as an addition or a subtraction, which may be false."""

    sign: str
    numbers: tuple[int, ...]

    def __str__(self) -> str:
        return self.without(None)

    def without(self, gap: int | None) -> str:
        first, second, result = ("?" if i == gap else n for i, n in enumerate(self.numbers))
        return f"{first} {self.sign} {second} = {result}"


def family_of(first: int, second: int) -> list[Sentence]:
    """Four sentences, or two if the parts are equal."""
    turns, whole = dict.fromkeys([(first, second), (second, first)]), first + second
    sums = [Sentence(PLUS, (*parts, whole)) for parts in turns]
    return sums + [Sentence(MINUS, (whole, *parts)) for parts in turns]


def _number(card: Card) -> int:
    assert card.number
    return card.number


def _places(cards: Cards, sentence: Sentence) -> list[int]:
    """The positions of three cards, in the order of one of their sentences."""
    order: list[int] = []
    for number in sentence.numbers:
        order.append(next(i for i, c in enumerate(cards) if c.number == number and i not in order))
    return order


def _plain(typed: object) -> str:
    return plain_text(str(typed), ()).replace(" ", "")


class BuildFamily(TappedSum):
    """An exercise in laying three cards as each sentence of their family, the additions first."""

    def __init__(self, cards: Cards) -> None:
        super().__init__(_("Tap the cards in order to make a plus sum."))
        self.cards, self.request = cards, _("Write the plus and minus sums with these cards.")
        *parts, self.whole = sorted(map(_number, cards))
        self.fact, self.family = Fact(*parts), family_of(*parts)
        self.found: list[Sentence] = []
        self.laid: list[int] = []
        self.hints = 0

    @cached_property
    def prompt(self) -> str:
        numbers = _(", ").join(str(card.number) for card in self.cards)
        return _("Fact family: {numbers}").format(numbers=numbers)

    @property
    def shown(self) -> Shown:
        return tuple(self.cards)

    @property
    def on_paper(self) -> list[tuple[str, str]]:
        return [(f"? {each.sign} ? = ?", str(each)) for each in self.family]

    @property
    def wanted(self) -> Sentence:
        """The next one to find, or at the end the one that was found last."""
        return next((s for s in self.family if s not in self.found), None) or self.found[-1]

    def tap(self, index: int) -> None:
        """A tap on a card that is laid takes it back."""
        if self.done:
            return
        self.calm()
        if index in self.laid:
            self.laid.remove(index)
        elif len(self.laid) < 2:
            self.laid.append(index)
        else:
            self.lay(*self.laid, index)

    @step("lay")
    def lay(self, *order: int) -> None:
        said = Sentence(self.wanted.sign, tuple(_number(self.cards[i]) for i in order))
        self.note(given=str(said))
        self.laid = []
        if said in self.found:
            self.tell(Feedback(_("You have that one. Swap the two smaller cards.")))
        elif said not in self.family:
            self.stumble(self._diagnose(said))
        else:
            self.found.append(said)
            self.hints, self.done = 0, len(self.found) == len(self.family)
            self.laid = list(order) if self.done else []
            self.tell(Feedback(f"{_('{sum}.').format(sum=said)} {self._after(said)}", "good"))

    def _after(self, said: Sentence) -> str:
        if self.done:
            return _("That is the whole family!")
        if self.wanted.sign != said.sign:
            return _("Now make a minus sum with the same cards.")
        return _("Now do it another way.")

    def _diagnose(self, said: Sentence) -> Feedback:
        first, second, result = said.numbers
        words = {"first": first, "second": second, "whole": self.whole, "result": result}
        if said.sign == PLUS:
            text = _("{first} + {second} is more than {result}. The two parts make {whole}.")
            return Feedback(text.format(**words), "wrong", "whole-as-part")
        text = (
            _("You cannot take {second} counters from {first}. Start with the whole, {whole}.")
            if second > first
            else _("{first} − {second} is less than {result}. Start with the whole, {whole}.")
        )
        return Feedback(text.format(**words), "wrong", "part-first")

    @step("hint")
    def hint(self) -> None:
        self.hints, self.laid = min(self.hints + 1, 2), []
        self.note(verdict=HINT)
        if self.hints > 1:
            text = _("{sum}. Tap the glowing cards one by one.")
        elif self.wanted.sign == PLUS:
            text = _("The biggest card is the whole. In a plus sum, {whole} comes last.")
        else:
            text = _("The biggest card is the whole. In a minus sum, {whole} comes first.")
        self.stumble(Feedback(text.format(sum=self.wanted, whole=self.whole)))

    def answer(self, given: object) -> None:
        sign = self.wanted.sign
        for order in permutations(range(3)):
            numbers = tuple(_number(self.cards[i]) for i in order)
            if _plain(Sentence(sign, numbers)) == _plain(given):
                self.lay(*order)
                return
        wanted = _("these three numbers in the form {form}").format(form=f"? {sign} ? = ?")
        raise wrong_argument("answer", wanted, given)

    def reveal(self) -> None:
        self.lay(*_places(self.cards, self.wanted))

    def draw(self, when_done: Child, top: Child, pictures: str = "all") -> Html:
        slots = [*(self.cards[index] for index in self.laid), None, None, None][:3]
        order = _places(self.cards, self.wanted)
        following = [index for index in order if index not in self.laid][: self.hints > 1]
        hand = Row(self.cards, None if self.done else self.tap, lit=following, dimmed=self.laid)
        # Those to come show their sign, so that a child sees how many there are.
        sentences = [
            *(tag("li.found", str(sentence)) for sentence in self.found),
            *(tag("li", line) for line, _solved in self.on_paper[len(self.found) :]),
        ]
        drawn: Child = None
        if self.is_pictured(pictures):
            last = self.found[-1] if self.found else self.family[0]
            if last.sign == PLUS:
                first, second, whole = last.numbers
                drawn = _pictures(first, second, whole, ten_frame((first, second), whole))
            else:
                whole, taken, left = last.numbers
                drawn = _pictures(left, taken, whole, take_away_frame(left, taken))
        side = top, tag("ol.family-sums", sentences), drawn
        onward = when_done if self.done else hint_button(self.hint)
        return _table(self, self.wanted.sign, slots, hand, *side, row(onward))


class TakeAway(TappedSum):
    """A subtraction of three `cards`, where the one at `gap` is missing and lies in the hand.

    With `reminds`, the question begins with the addition that answers it.
    """

    def __init__(
        self, cards: Cards, gap: int, rng: Random, choices: int = 5, *, reminds: bool = False
    ) -> None:
        self.cards, self.gap = cards, gap
        self.sentence = Sentence(MINUS, tuple(map(_number, cards)))
        self.whole, self.taken, self.left = self.sentence.numbers
        self.fact = Fact(*sorted((self.taken, self.left)))
        self.addition = Sentence(PLUS, (self.taken, self.left, self.whole))
        self.missing, self.request = self.sentence.numbers[gap], _("Write the missing number.")
        # The tempting cards come first. The classic deck has no plain 2.
        near = sorted(shuffled(NUMBERS, rng), key=lambda number: abs(number - self.missing))
        tempting = [*shuffled(self._slips(), rng)[: choices - 2], *near]
        others = [n for n in dict.fromkeys(tempting) if n in NUMBERS and n not in (2, self.missing)]
        spare = (Card(pick(list(Color), rng), number) for number in others[: choices - 1])
        self.hand = Cards(shuffled([cards[gap], *spare], rng))
        self.hints = 0
        ask = _("Which card is missing? Tap it in your hand.")
        super().__init__(f"{_('{sum}.').format(sum=self.addition)} {ask}" if reminds else ask)

    @cached_property
    def prompt(self) -> str:
        return self.sentence.without(self.gap)

    @property
    def shown(self) -> Shown:
        first, second, result = ("?" if i == self.gap else c for i, c in enumerate(self.cards))
        return first, MINUS, second, "=", result

    @property
    def on_paper(self) -> list[tuple[str, str]]:
        return [(self.prompt, str(self.sentence))]

    def _slips(self) -> dict[int, tuple[str, str]]:
        """The usual wrong numbers, each with its slip and what to say."""
        if self.gap == WHOLE:
            text = _("The whole is missing. Put the two parts together again.")
            return {abs(self.taken - self.left): ("part-for-whole", text)}
        known = self.taken if self.gap == LEFT else self.left
        whole = _("The whole is {total}. Look for the missing part.").format(total=self.whole)
        return {
            known: ("same-part", _("That is the part you have. Look for the other part.")),
            self.whole: ("whole-for-part", whole),
            self.whole + known: ("whole-as-part", _("You added. The sign − means take away.")),
        }

    def tap(self, index: int) -> None:
        self.offer(_number(self.hand[index]))

    @step("number")
    def offer(self, number: int) -> None:
        self.note(given=str(number))
        if number == self.missing:
            self.done = True
            text = _("{difference}, because {sum}.")
            self.tell(Feedback(text.format(difference=self.sentence, sum=self.addition), "good"))
            return
        is_near = abs(number - self.missing) == 1
        slip, reason = self._slips().get(number, ("off-by-one" if is_near else None, ""))
        text = f"{too_far(number, self.missing)} {reason or self._as_addition()}"
        self.stumble(Feedback(text, "wrong", slip))

    def _as_addition(self) -> str:
        place = {WHOLE: 2, TAKEN: 0, LEFT: 1}[self.gap]
        return _("Think of the plus sum: {sum}").format(sum=self.addition.without(place))

    @step("hint")
    def hint(self) -> None:
        self.hints = min(self.hints + 1, 3)
        self.note(verdict=HINT)
        counting = {
            WHOLE: _("Count all the counters."),
            TAKEN: _("Count the empty shaded boxes."),
            LEFT: _("Count the counters that are not crossed out."),
        }
        last = _("{sum}. Tap the glowing card.").format(sum=self.sentence)
        self.stumble(Feedback((self._as_addition(), counting[self.gap], last)[self.hints - 1]))

    def answer(self, given: object) -> None:
        self.offer(whole_number(str(given)))

    def reveal(self) -> None:
        self.offer(self.missing)

    def draw(self, when_done: Child, top: Child, pictures: str = "all") -> Html:
        gap = None if self.done else self.gap
        slots = [None if place == gap else card for place, card in enumerate(self.cards)]
        right = [self.hand.index(self.cards[self.gap])]
        hand = Row(
            self.hand,
            None if self.done else self.tap,
            lit=right if self.hints == 3 and not self.done else (),
            dimmed=right if self.done else (),
            once=True,
        )
        drawn: Child = None
        if self.is_pictured(pictures):
            whole, taken, left = (card.number if card else None for card in slots)
            counters = take_away_frame(self.left, self.taken)
            if gap == TAKEN:
                counters = ten_frame([self.left], self.whole)
            drawn = _pictures(left, taken, whole, counters)
        written = tag("p.equation", self.sentence.without(gap), data_announce=True)
        onward = when_done if self.done else hint_button(self.hint)
        return _table(self, MINUS, slots, hand, top, written, drawn, row(onward))


def _pictures(first: int | None, second: int | None, whole: int | None, counters: Html) -> Html:
    bond = number_bond((first, second), whole)
    return tag("div.pictures", bond, counters, data_key=f"{first} {second} {whole}")


def _table(
    question: TappedSum, sign: str, slots: list[Card | None], hand: Row, *side: Child
) -> Html:
    def slot(place: int) -> Html:
        card = slots[place]
        face = card_picture(card) if card else card_gap("?" if place == slots.index(None) else "")
        return tag("div.slot", face, data_key=f"{place}-{card}")

    equation = tag("div.equation", slot(0), f" {sign} ", slot(1), " = ", slot(2))
    felt = tag("div.felt", equation, hand_area(hand), data_key="felt")
    return join(bubble(question.feedback), stage(felt, *side))


def read_family(cards: CardsLike, ask: str | None, rules: Rules | str) -> Callable[[], TappedSum]:
    """What makes the question for an author's arguments."""
    three = read_hand(cards, rules)
    *parts, whole = sorted(card.number or 0 for card in three) or [0]
    if len(parts) != 2 or 0 in parts or sum(parts) != whole:
        wanted = _("three cards with numbers, where two add up to the third, like 'R3 B4 G7'")
        raise wrong_argument("cards", wanted, cards)
    if ask is None:
        return lambda: BuildFamily(three)
    subtractions = [each for each in family_of(*parts) if each.sign == MINUS]
    forms = {
        each.without(gap): (each, gap) for each in subtractions for gap in (LEFT, TAKEN, WHOLE)
    }
    form = next((form for form in forms if _plain(form) == _plain(ask)), None)
    if form is None:
        raise wrong_argument("ask", " / ".join(f"'{form}'" for form in forms), ask)
    sentence, gap = forms[form]
    in_order = Cards(three[index] for index in _places(three, sentence))
    return lambda: TakeAway(in_order, gap, Random(form))
