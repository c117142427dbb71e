"""The sums of a task that has a focus or a track. Codes depend on every draw made here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from dos_edu.activities.class_task.tracks import SHAPES, Shape
from dos_edu.activities.sums.levels import Level
from dos_edu.activities.sums.questions import SumQuestion, facts_of, take_cards
from dos_edu.blocks.find import FindAll
from dos_edu.blocks.missing_card import MissingCard
from dos_edu.game.card import Card, Cards
from dos_edu.game.dealing import Deal, pick, shuffled
from dos_edu.game.matching import double_matches
from dos_edu.i18n import _
from dos_edu.learner.standing import Fact


def sum_questions(
    activity: str, level: Level, track: str, facts: Sequence[Fact], cover: bool, seed: int
) -> list[SumQuestion]:
    """With `cover`, every one of `facts` is asked."""
    dealer = _Dealer(level, SHAPES[track], Random(seed))
    if activity == "find":
        return dealer.hands(facts, cover)
    count = max(dealer.shape.sums, len(facts) * cover)
    rounds = [shuffled(facts, dealer.rng) for _round in range(0, count, len(facts))]
    if track == "support":  # From small totals to large.
        rounds[0] = sorted(rounds[0][:count], key=lambda fact: fact.total)
    asked = [fact for one in rounds for fact in one][:count]
    if activity == "fill":
        return [dealer.missing_card(fact) for fact in asked]
    return [dealer.bond(fact, more=track == "stretch") for fact in asked]


class _Dealer:
    """A source of questions for one level and track, all drawn from `rng`."""

    def __init__(self, level: Level, shape: Shape, rng: Random) -> None:
        self.level, self.shape, self.rng = level, shape, rng

    def _pile(self) -> list[Card]:
        """Cards that look different come first."""
        return [*dict.fromkeys(shuffled(self.level.deck, self.rng)), *self.level.deck]

    def missing_card(self, fact: Fact) -> MissingCard:
        pile, known = self._pile(), pick(fact, self.rng)
        target, given, answer = take_cards(pile, (fact.total, known, fact.total - known))
        others: dict[int, Card] = {}
        for card in pile:  # The first of each number, as only the top of the pile is shuffled.
            if card.number is not None and card.number != answer.number:
                others.setdefault(card.number, card)
        hand = [answer, *others.values()][: self.shape.choices]
        question = MissingCard(target, given, Cards(shuffled(hand, self.rng)))
        question.form = pick(self.shape.forms, self.rng)
        return question

    def bond(self, fact: Fact, *, more: bool) -> FindAll:
        """With `more`, up to two other ways to make the total hide in the hand."""
        others = [f for f in facts_of(self.level) if more and f.total == fact.total and f != fact]
        facts = [fact, *shuffled(others, self.rng)[:2]]
        deal = self._deal([fact.total], facts, self.shape.choices, spare_matches=0)
        one, many = _("Tap two cards that make {total}."), _("Find every pair that makes {total}.")
        return FindAll(deal, prompt=(many if others else one).format(total=fact.total))

    def hands(self, facts: Sequence[Fact], cover: bool) -> list[SumQuestion]:
        hands: list[SumQuestion] = []
        waiting, uncovered = shuffled(facts, self.rng), set(facts if cover else ())
        while uncovered or len(hands) < self.shape.hands:
            planted = self._that_fit(waiting)
            uncovered -= set(planted)
            waiting = [fact for fact in waiting if fact not in planted] + planted
            hands.append(self._hand(planted))
        return hands

    def _that_fit(self, waiting: list[Fact]) -> list[Fact]:
        planted: list[Fact] = []
        for fact in waiting:
            more = [*planted, fact]
            if (
                len(more) <= self.shape.planted
                and len({each.total for each in more}) <= self.shape.centers
                and len(_numbers(more)) <= self.shape.hand_size
            ):
                planted = more
        return planted

    def _hand(self, planted: list[Fact]) -> FindAll:
        spare = shuffled([fact.total for fact in facts_of(self.level)], self.rng)
        totals = [*dict.fromkeys([*(fact.total for fact in planted), *spare])][: self.shape.centers]
        if self.shape.centers == 1:
            deal = self._deal(totals, planted, self.shape.hand_size, spare_matches=0)
            prompt = _("Find every pair that makes {total}.").format(total=totals[0])
            return FindAll(deal, prompt=prompt)
        spare_matches = self.shape.planted - len(planted) + 1
        return FindAll(self._deal(totals, planted, self.shape.hand_size, spare_matches))

    def _deal(self, totals: list[int], facts: list[Fact], size: int, spare_matches: int) -> Deal:
        """The cards of `facts`, and others that add no more than `spare_matches` matches."""
        pile = self._pile()
        center, hand = Cards(take_cards(pile, totals)), take_cards(pile, _numbers(facts))
        most = len(double_matches(hand, center)) + spare_matches
        for card in dict.fromkeys(pile):
            has_room = len(hand) < size and card not in (*hand, *center)
            if has_room and len(double_matches([*hand, card], center)) <= most:
                hand.append(card)
        return Deal(Cards(shuffled(hand, self.rng)), center)


def _numbers(facts: Iterable[Fact]) -> list[int]:
    """The fewest cards that make all these sums."""
    needed: Counter[int] = Counter()
    for fact in facts:
        needed |= Counter(fact)
    return list(needed.elements())
