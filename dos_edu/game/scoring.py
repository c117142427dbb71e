"""Points for the cards left in a hand."""

from dos_edu.game import notation
from dos_edu.game.card import Card
from dos_edu.game.rules import Rules, as_rules


def points(card: Card, rules: Rules) -> int:
    if card.color is None:
        return rules.wild_dos_points
    return rules.wild_number_points if card.number is None else card.number


def score(cards: notation.CardsLike, rules: Rules | str = "classic") -> int:
    """What `cards` are worth to the winner of a round."""
    ruleset = as_rules(rules)
    return sum(points(card, ruleset) for card in notation.cards(cards, ruleset))
