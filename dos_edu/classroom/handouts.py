"""Pages that are the same for everyone: the rules, and number cards to cut out."""

from dos_edu.art.markup import Html, join, tag
from dos_edu.classroom.paper_cards import card_row
from dos_edu.game.card import NUMBERS, Card, Color
from dos_edu.game.matching import kind_name, matches
from dos_edu.game.notation import cards
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import _


def rules_page() -> Html:
    rules = PRESETS["classic"]
    examples = {
        "B7": _("One card with the same number."),
        "R7": _("The same number and color. Bonus: lay one card."),
        "G3 Y4": _("Two cards that add up to the number."),
        "R3 R4": _("Both also have its color. Bonus: lay one card, and all others draw one."),
    }
    wilds = {
        "W2": _("A Wild DOS is a 2 of any color."),
        "G#": _("A Wild # keeps its color, and is any number from 1 to 10."),
    }
    turn = (
        _("Match one or more center cards, each once. Or draw one card."),
        _("If you drew, match now or lay one card in the center row."),
        _("Discard the matches. Fill the center row up to two cards."),
        _("For each color match, you may now lay one card in the center row."),
    )
    setup = _("Two to four players get seven cards each. Turn two face up: the center row.")
    call = _("Call “DOS!” when you hold exactly two cards. If you are caught without it, draw two.")
    winning = _(
        "Be the first with no cards, and score the cards that the others hold: a number card its "
        "number, a Wild DOS {dos}, a Wild # {number}. The first to {goal} points wins."
    ).format(dos=rules.wild_dos_points, number=rules.wild_number_points, goal=rules.winning_score)
    edition = _("For the first edition of DOS, with 108 cards. Guides differ on some details.")
    return tag(
        "section.page.rules",
        tag("header", tag("h1", _("How to play DOS"))),
        tag("p", setup),
        tag("h2", _("Matches")),
        tag("div.examples", (_example(played, text) for played, text in examples.items())),
        tag(
            "div.examples", (tag("div", card_row(cards(c)), tag("p", t)) for c, t in wilds.items())
        ),
        tag("h2", _("Your turn")),
        tag("ol", (tag("li", step) for step in turn)),
        tag("h2", _("Two cards left")),
        tag("p", call),
        tag("h2", _("Winning")),
        tag("p", winning),
        tag("footer", edition),
    )


def _example(played: str, text: str) -> Html:
    (match,) = matches(played, "R7")
    picture = tag("span.equation", card_row(cards(played)), "→", card_row(cards("R7")))
    return tag("div", picture, tag("p", tag("b", kind_name(match.kind)), text))


def card_pages() -> Html:
    """The numbers 1 to 10 in each color, two colors to a page."""
    colors = list(Color)
    return join(
        tag(
            "section.page.cut-out",
            tag("header", tag("h1", _("Number cards to cut out"))),
            card_row(Card(color, number) for color in two for number in NUMBERS),
        )
        for two in (colors[:2], colors[2:])
    )
