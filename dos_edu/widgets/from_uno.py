"""What an UNO player has to unlearn."""

from dos_edu.art.markup import Html, join, tag
from dos_edu.i18n import N_, _
from dos_edu.widgets.table import card_fan

_DIFFERENCES = (
    ("G7 Y4", N_("Two center cards"), N_("There is no single pile. You may match both cards.")),
    ("R3 B4 G7", N_("Sums"), N_("Two cards that add up to a center card are a match.")),
    ("R8 R3", N_("Color is not enough"), N_("The number must fit. Color only earns a bonus.")),
    ("W2 B#", N_("No action cards"), N_("There is no Skip, Reverse or Draw Two, only two wilds.")),
    ("Y9 B1", N_("Call at two cards"), N_("Call “DOS!” when you hold two cards, not one.")),
)


def from_uno() -> Html:
    tiles = (
        tag("li.tile", card_fan(cards), tag("span.words", tag("b", _(title)), tag("span", _(text))))
        for cards, title, text in _DIFFERENCES
    )
    editions = _(
        "This kit teaches the first edition, from 2018. If your box says “Second Edition”, or has "
        "Skip and Reverse cards, you have the game from 2022. It has two discard piles and other "
        "rules, so follow its own leaflet."
    )
    return join(
        tag("ul.tiles.facts", tiles),
        tag("div.panel", tag("h2", _("Which box do you have?")), tag("p", editions)),
    )
