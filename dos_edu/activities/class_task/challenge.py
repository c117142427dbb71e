"""For fast finishers: choose a hand with as many double matches as you can. Nothing is marked."""

from functools import cache, partial
from itertools import combinations, combinations_with_replacement
from random import Random

from dos_edu.activities.class_task.task import ClassTask
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.card import Card, Cards, is_wild
from dos_edu.game.dealing import Deal, shuffled
from dos_edu.game.matching import Match, double_matches
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import _
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import SavedState
from dos_edu.ui.table import Row, card_row, stage, sum_chip, under_center

# Cards in the hand, and center cards.
_SIZES = {"support": (4, 1), "core": (5, 1), "stretch": (6, 2)}
_LESSON_SIZE = (7, 2)
_LEAST_TOTAL = 4  # A smaller total has only one bond.
_CARDS = [card for card in dict.fromkeys(PRESETS["numbers-only"].deck) if not is_wild(card)]


def _colors_of(number: int) -> list[Card]:
    """Each number starts on another color."""
    same = [card for card in _CARDS if card.number == number]
    return same[number % len(same) :] + same[: number % len(same)]


@cache
def _most_pairs(totals: tuple[int, ...], size: int) -> int:
    hands = combinations_with_replacement(range(1, max(totals)), size)
    return max(sum(a + b in totals for a, b in combinations(hand, 2)) for hand in hands)


class Challenge:
    """A puzzle for after a class task: build the hand with the most matching pairs.

    `round` counts the changes of center cards. `best` is the most pairs on the present ones.
    """

    def __init__(self, task: ClassTask) -> None:
        self.task = task
        self.size, self._centers = _LESSON_SIZE if task.is_lesson else _SIZES[task.track]
        self.round = self.best = 0
        self.hand: list[Card] = []
        self.is_record = False

    @property
    def totals(self) -> list[int]:
        """The task's own totals come first."""
        rng, own = Random(self.task.seed), {fact.total for fact in self.task.facts}
        totals = shuffled(range(_LEAST_TOTAL, max(*own, _LEAST_TOTAL + 1) + 1), rng)
        totals.sort(key=lambda total: total not in own)
        return sorted(totals[(self.round + i) % len(totals)] for i in range(self._centers))

    @property
    def deal(self) -> Deal:
        return Deal(Cards(self.hand), Cards(_colors_of(total)[-1] for total in self.totals))

    @property
    def matches(self) -> list[Match]:
        deal = self.deal
        return list(double_matches(deal.hand, deal.center))

    @property
    def is_unbeatable(self) -> bool:
        return len(self.matches) == _most_pairs(tuple(self.totals), self.size)

    @property
    def supply(self) -> list[Card]:
        """A card of each number that can be part of a sum, in a color that is not in the hand."""
        colors = map(_colors_of, range(1, max(self.totals)))
        return [next((c for c in same if c not in self.hand), same[0]) for same in colors]

    def take(self, index: int) -> None:
        if len(self.hand) < self.size:
            self.hand.append(self.supply[index])
            pairs = len(self.matches)
            self.is_record |= pairs > self.best
            self.best = max(pairs, self.best)

    def put_back(self, index: int) -> None:
        del self.hand[index]
        self.is_record = False

    def next_round(self) -> None:
        self.round, self.best, self.hand, self.is_record = self.round + 1, 0, [], False

    def save(self) -> SavedState:
        return {"round": self.round, "best": self.best, "hand": [*map(str, self.hand)]}

    def restore(self, state: SavedState) -> None:
        by_name = {str(card): card for card in _CARDS}
        self.round, self.best = state["round"], state["best"]
        self.hand = [by_name[name] for name in state["hand"]]


def _words(challenge: Challenge) -> Feedback:
    if len(challenge.hand) < challenge.size:
        text = _("Choose {size} cards. How many pairs can you get that add up to a center card?")
        return Feedback(text.format(size=challenge.size))
    if challenge.is_unbeatable:
        return Feedback(_("Nobody can get more pairs than that! Try new cards."), "good")
    if challenge.is_record:
        return Feedback(_("Your best yet! Tap a card in your hand to try another."), "good")
    return Feedback(_("Is there another way? Tap a card in your hand to put it back."))


def challenge_view(challenge: Challenge, way_back: Child) -> Html:
    deal, matches = challenge.deal, challenge.matches
    has_room = len(deal.hand) < challenge.size
    center = Row(deal.center, below=under_center(deal, matches, partial(sum_chip, deal)))
    supply = Row(Cards(challenge.supply), challenge.take if has_room else None)
    felt = tag(
        "div.felt.challenge",
        card_row(center, "center", _("Center row")),
        tag("p.caption", _("Your hand"), aria_hidden=True),
        tag(
            "div.places",
            tag("div.cards.hand", [tag("div.card.gap")] * challenge.size, aria_hidden=True),
            card_row(Row(deal.hand, challenge.put_back), "hand", _("Your hand")),
            data_takes="supply",
        ),
        tag(
            "div.supply" if has_room else "div.supply.resting",
            tag("p.caption", _("Cards to choose from")),
            card_row(supply, "supply", _("Cards to choose from")),
            data_takes="hand",
        ),
        data_key="felt",
    )
    side = (
        tag("h2", _("Pairs: {count}").format(count=len(matches)), data_announce=True),
        tag("p.goal", _("Your best: {count}").format(count=challenge.best)),
        ui.row(
            ui.button("new-center", _("New cards"), challenge.next_round, icon="cards"), way_back
        ),
    )
    return join(ui.bubble(_words(challenge)), stage(felt, *side))
