"""Questions about one number bond, made of cards from a level's deck."""

from random import Random

from dos_edu.game.card import Card, Cards
from dos_edu.game.dealing import Deal, shuffled
from dos_edu.game.matching import double_matches
from dos_edu.i18n import _
from dos_edu.teaching.facts import FACTS, Fact
from dos_edu.teaching.find_all import FindAll
from dos_edu.teaching.journal import Journal
from dos_edu.teaching.levels import Level

CHOICES = 5


def facts_of(level: Level) -> list[Fact]:
    """The facts that the level's cards can make."""
    numbers = {card.number for card in level.deck}
    return [fact for fact in FACTS if {*fact, fact.total} <= numbers]


def _take(deck: list[Card], number: int) -> Card:
    return deck.pop([card.number for card in deck].index(number))


def build_the_bond(level: Level, fact: Fact, rng: Random, journal: Journal) -> FindAll:
    """Of five cards, just two make the target."""
    deck = list(dict.fromkeys(shuffled(level.deck, rng))) + list(level.deck)
    center, hand = Cards([_take(deck, fact.total)]), [_take(deck, number) for number in fact]
    for card in deck:
        is_new = card not in (*hand, *center)
        if len(hand) < CHOICES and is_new and len(double_matches([*hand, card], center)) == 1:
            hand.append(card)
    prompt = _("Tap two cards that make {total}.").format(total=fact.total)
    return FindAll(Deal(Cards(shuffled(hand, rng)), center), journal, prompt)


def all_the_ways(level: Level, total: int, rng: Random, journal: Journal) -> FindAll:
    """Every bond of `total`, each once."""
    deck = list(dict.fromkeys(shuffled(level.deck, rng)))
    numbers = sorted(number for fact in FACTS if fact.total == total for number in fact)
    deal = Deal(Cards(_take(deck, number) for number in numbers), Cards([_take(deck, total)]))
    return FindAll(deal, journal, _("Find all the ways to make {total}.").format(total=total))
