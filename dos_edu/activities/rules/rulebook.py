"""The rules in short, each with its cards. The rules page and the printed rules both show these."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from dos_edu.art.cards import ACTION_SIGNS, action_card, card_svg
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.game.card import Card
from dos_edu.game.game import points
from dos_edu.game.matching import kind_name, matches
from dos_edu.game.notation import cards
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import _

_RULES = PRESETS["classic"]
_SIGNS = ("+", "=", "→", "≠")
Draw = Callable[[Iterable[Card]], Html]  # Cards are in color on a screen, and save ink on paper.


class Rule(NamedTuple):
    """One rule of the game, with its picture.

    `picture` is cards, signs and numbers, with ? for a face-down card and | for a gap. It may also
    have the Second Edition's "skip" and "reverse".
    """

    picture: str
    text: str
    name: str = ""


class Section(NamedTuple):
    """A group of rules under one heading."""

    id: str
    title: str
    rules: list[Rule]
    is_ordered: bool = False


def editions() -> str:
    return _(
        "This kit teaches the first edition, from 2018. If your box says “Second Edition”, or has "
        "Skip and Reverse cards, you have the game from 2022. It has two discard piles and other "
        "rules, so follow its own leaflet."
    )


def small_print() -> str:
    return _("For the first edition of DOS, with 108 cards. Guides differ on some details.")


def sections() -> list[Section]:
    return [
        Section("start", _("Getting ready"), _getting_ready()),
        Section("matches", _("Matches"), _matches()),
        Section("turn", _("Your turn"), _turn(), is_ordered=True),
        Section("winning", _("Winning"), _winning()),
    ]


def _getting_ready() -> list[Rule]:
    dealer = _(
        "Each draws a card, and the highest deals. In this draw, a # counts as 0 and a Wild DOS "
        "as 2 (our choice, as guides differ). The player on the dealer's left starts."
    )
    deal = _("Two to four players get seven cards each. Turn two face up: the center row.")
    return [Rule("G4 B9 Y6", dealer), Rule("? | R7 Y4", deal)]


def _match(played: str, text: str) -> Rule:
    (match,) = matches(played.replace("+", ""), "R7")
    return Rule(f"{played} → R7", text, kind_name(match.kind))


def _matches() -> list[Rule]:
    both = _("Both also have its color. Bonus: lay one card, and all others draw one.")
    return [
        _match("B7", _("One card with the same number.")),
        _match("R7", _("The same number and color. Bonus: lay one card.")),
        _match("G3 + Y4", _("Two cards that add up to the number.")),
        _match("R3 + R4", both),
        Rule("R8 ≠ R7", _("The number must fit. Color only earns a bonus.")),
        Rule("W2 + B5 → R7", _("A Wild DOS is a 2 of any color.")),
        Rule("G# → R7", _("A Wild # keeps its color, and is any number from 1 to 10.")),
        Rule("B3 + G5 → Y#", _("If a wild is in the center row, you choose what it stands for.")),
    ]


def _turn() -> list[Rule]:
    empty = _("Shuffle the discards into a new pile. If there are none, nobody draws (our choice).")
    return [
        Rule("B4 → Y4", _("Match one or more center cards, each once. Or draw one card.")),
        Rule("? → G9", _("If you drew, match now or lay one card in the center row.")),
        Rule("? → R7 B1", _("Put the matched cards away. Fill the center row up to two cards.")),
        Rule("R7 B1 | Y8", _("For each color match, you may now lay one card in the center row.")),
        Rule("Y5 G1 → ?", empty, _("If the draw pile runs out")),
    ]


def _winning() -> list[Rule]:
    call = _("Call “DOS!” when you hold exactly two cards. If you are caught without it, draw two.")
    score = _(
        "Be the first with no cards, and score the cards that the others hold: a number card its "
        "number, a Wild DOS {dos}, a Wild # {number}. The first to {goal} points wins."
    ).format(
        dos=_RULES.wild_dos_points, number=_RULES.wild_number_points, goal=_RULES.winning_score
    )
    left = "B5 W2 R#"
    total = sum(points(card, _RULES) for card in cards(left))
    return [Rule("Y9 B1", call, _("Two cards left")), Rule(f"{left} = {total}", score)]


def _in_color(shown: Iterable[Card]) -> Html:
    return join(card_svg(card, named=True) for card in shown)


def picture_html(picture: str, draw: Draw = _in_color) -> Html:
    def part(word: str) -> Child:
        if word == "?":
            return tag("i.back")
        if word == "|":
            return tag("i.apart")
        if word == "→":
            return icon("next")
        if word in ACTION_SIGNS:
            return action_card(word)
        return tag("span", word) if word in _SIGNS or word.isdigit() else draw(cards(word))

    return tag("span.equation", map(part, picture.split()))


def section_html(section: Section, draw: Draw = _in_color) -> Html:
    items = (
        tag(
            "li",
            picture_html(rule.picture, draw),
            tag("p", rule.name and tag("b", rule.name), rule.text),
        )
        for rule in section.rules
    )
    listed = tag("ol.examples" if section.is_ordered else "ul.examples", items)
    return join(tag("h2", section.title, id=section.id), listed)
