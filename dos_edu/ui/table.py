"""The card table that every lesson shares: rows of cards, sums, and a deck to pick from."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from dos_edu.art.cards import card_svg, small_card
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.art.sums import number_bond, number_line, ten_frame
from dos_edu.game.card import Card, Color, card_name, color_name
from dos_edu.game.dealing import Deal
from dos_edu.game.matching import COLOR_KINDS, Match, kind_name
from dos_edu.game.notation import cards
from dos_edu.game.rules import PRESETS, Rules, as_rules
from dos_edu.i18n import N_, _
from dos_edu.learner.feedback import SumPicture
from dos_edu.ui import controls as ui
from dos_edu.ui.controls import button
from dos_edu.ui.motion import drop_target

_RULE_SETS = {
    "classic": N_("Classic"),
    "wild-dos-40": N_("Wild DOS is 40"),
    "numbers-only": N_("Numbers only"),
    "own": N_("Our own"),
}


@dataclass(frozen=True)
class Row:
    """A row of cards, and how each looks. Without `tap` they are pictures, not buttons.

    With `once`, a tap is a whole answer, and a double tap counts as one. With `drop`, a card
    of the hand can be dragged onto these. It gets the position here, and then that in the hand.
    """

    cards: Sequence[Card]
    tap: Callable[[int], object] | None = None
    selected: Collection[int] = ()
    lit: Collection[int] = ()
    dimmed: Collection[int] = ()
    badges: Mapping[int, str] = field(default_factory=dict)
    below: Mapping[int, Child] = field(default_factory=dict)
    once: bool = False
    drop: Callable[[int, int], object] | None = None


def _card(row: Row, name: str, index: int) -> Html:
    card, badge = row.cards[index], row.badges.get(index)
    states = {"selected": row.selected, "lit": row.lit, "dimmed": row.dimmed}
    style = ".".join(["card", *(state for state, where in states.items() if index in where)])
    face = join(card_svg(card), badge and tag("span.badge", badge))
    label = f"{card_name(card)} {badge}" if badge else card_name(card)
    if row.tap is None:
        return tag(f"div.{style}", face, role="img", aria_label=label, data_card=card)
    key = f"{name}-{index}"
    return button(
        key,
        face,
        partial(row.tap, index),
        style,
        once=row.once,
        aria_label=label,
        aria_pressed="true" if index in row.selected else "false",
        aria_description=_("highlighted") if index in row.lit else None,
        data_card=card,
        **(drop_target(key, partial(row.drop, index), label) if row.drop else {}),
    )


def card_row(row: Row, name: str, label: str) -> Html:
    """Cards side by side. Their keys are `name-0`, `name-1`, and so on."""
    slots = (
        tag(
            "div.slot",
            _card(row, name, index),
            row.below.get(index),
            # Keyed by the card, so that one that stays slides and a new one is dealt in.
            data_key=f"{card}/{list(row.cards[:index]).count(card)}",
        )
        for index, card in enumerate(row.cards)
    )
    crowded = "crowded" if len(row.cards) > (9 if name == "hand" else 4) else ""
    return tag(f"div.cards.{name}.{crowded}", slots, role="group", aria_label=label, data_key=name)


def card_picture(card: Card, badge: str | None = None) -> Html:
    return _card(Row([card], badges={0: badge} if badge else {}), "", 0)


def card_fan(text: str) -> Html:
    """A few overlapping cards, as decoration."""
    return tag("span.fan", map(card_svg, cards(text)))


def hand_area(hand: Row, label: str | None = None, news: str = "") -> Html:
    """`news` is shown in place of the label. A screen reader says both."""
    label = label or _("Your hand")
    cards_held = card_row(hand, "hand", f"{label}: {news}" if news else label)
    return join(tag("p.caption", news or label, aria_hidden=True), cards_held)


def table(center: Row, hand: Row) -> Html:
    return tag(
        "div.felt",
        tag("p.caption", _("Center row"), aria_hidden=True),
        card_row(center, "center", _("Center row")),
        hand_area(hand),
        data_key="felt",
    )


def stage(felt: Child, *side: Child) -> Html:
    """The table with a panel beside it, or below it on a narrow screen."""
    return tag("div.stage", felt, tag("div.side", *side, data_key="side"), data_key="stage")


def sum_pictures(picture: SumPicture | None, *, line: bool = False) -> Html | None:
    """A number bond, a ten frame and perhaps a number line that follow the learner's guess."""
    if picture is None:
        return None
    parts, target = picture
    whole = sum(parts) if len(parts) == 2 else target
    return tag(
        "div.pictures",
        number_bond((*parts, None, None)[:2], whole),
        ten_frame(parts, target),
        line and number_line(parts, target),
        data_key=f"{parts}{target}",
    )


def _term(card: Card, number: int) -> Html:
    """A small copy of the card. A # says in a speech bubble which number it stands for."""
    return tag("span.term", small_card(card), card.number is None and tag("b", number))


def sum_text(deal: Deal, match: Match) -> Html:
    """`3 + 4 = 7` with each addend as its card, and a star for a color match."""
    terms = map(_term, (deal.hand[i] for i in match.hand_indices), match.addends)
    return join(
        Html(" + ".join(terms)), f" = {match.total}", match.kind in COLOR_KINDS and icon("star")
    )


def sum_label(deal: Deal, match: Match) -> str:
    names = " + ".join(card_name(deal.hand[i]) for i in match.hand_indices)
    return f"{match}: {names}, {kind_name(match.kind)}"


def sum_style(match: Match) -> str:
    return "sum.bonus" if match.kind in COLOR_KINDS else "sum"


def sum_chip(deal: Deal, match: Match) -> Html:
    return tag(
        f"span.{sum_style(match)}",
        sum_text(deal, match),
        role="img",
        aria_label=sum_label(deal, match),
        data_key=f"{match.center_index}{match.hand_indices}",
        data_from=" ".join(f"hand-{index}" for index in match.hand_indices),
    )


def under_center(
    deal: Deal, matches: Iterable[Match], draw: Callable[[Match], Html], *, complete: bool = False
) -> dict[int, Html]:
    """The sums by center position. If they are `complete`, a card without any says so."""
    chips: dict[int, list[Html]] = {index: [] for index in range(len(deal.center))}
    for match in matches:
        chips[match.center_index].append(draw(match))
    nothing = complete and tag("span.caption", _("No sum"))
    return {index: tag("div.sums", found or nothing) for index, found in chips.items()}


def rule_sets(rules: Rules | str, offered: Iterable[str] = PRESETS) -> tuple[dict[str, Rules], str]:
    """The rule sets to choose between, with an author's own among them, and which is `rules`."""
    chosen, sets = as_rules(rules), {name: PRESETS[name] for name in offered}
    name = next((name for name, preset in PRESETS.items() if preset == chosen), "own")
    return sets | {name: chosen}, name


def rules_choice(
    sets: Mapping[str, Rules], chosen: str, choose: Callable[[str], object], key: str = "rules"
) -> Html:
    names = {name: _RULE_SETS[name] for name in sets}
    return ui.named_choice(
        key, _("Deck") if key == "deck" else _("Rule set"), names, chosen, choose
    )


class CardPicker:
    """A control that gives any card of a deck in at most two taps: a color, then a card."""

    def __init__(self) -> None:
        self.color = Color.RED

    def render(self, rules: Rules, add: Callable[[Card], object]) -> Html:
        kinds = {card for card in rules.deck if card.color in (self.color, None)}
        offered = sorted(kinds, key=lambda card: (card.number or 11, card.color is None))
        colors = {c: join(tag(f"i.swatch.{c}"), color_name(c)) for c in Color}
        return tag(
            "div.picker",
            ui.setting(self, "color", _("Color"), colors),
            card_row(Row(offered, lambda index: add(offered[index])), "pick", _("Cards")),
        )
