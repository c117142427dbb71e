"""A deck whose piles the learner raises and lowers."""

from collections import Counter
from dataclasses import fields, replace
from functools import partial
from typing import ClassVar

from dos_edu.art.cards import NIGHT, PALETTE, card_svg
from dos_edu.art.markup import Html, tag
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import frame, read_id
from dos_edu.blocks.block import Block, Trait
from dos_edu.game.card import NUMBERS, WILD_DOS, Card, Cards, Color
from dos_edu.game.rules import Rules, as_rules
from dos_edu.i18n import _
from dos_edu.learner.answers import Answer
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState, View, fingerprint

MAX_PILE = 24
# The sorts of card that each pile can hold.
_PILES = {str(n or "#"): [Card(color, n) for color in Color] for n in (*NUMBERS, None)}
_PILES["DOS"] = [WILD_DOS]
PILE_NAMES = tuple(_PILES)


def pile_sizes(rules: Rules) -> tuple[int, ...]:
    copies = Counter(rules.deck)
    return tuple(sum(copies[card] for card in sorts) for sorts in _PILES.values())


def _as_json(rules: Rules) -> SavedState:
    plain = {field.name: getattr(rules, field.name) for field in fields(rules)}
    return plain | {"deck": str(Cards(rules.deck))}


class PickDeck(Block):
    """The block of `lessons.pick_deck`."""

    traits: ClassVar = {"value": Trait(lambda view: view.rules, settable=True)}

    def __init__(self, rules: Rules | str, id: str | None) -> None:
        self.rules, self.id = as_rules(rules), read_id(id)

    def make_view(self, desk: Desk) -> "DeckView":
        return DeckView(desk, self.rules, self.id)

    def read(self, name: str, value: Rules | str) -> Rules:
        return as_rules(value)

    def set(self, view: "DeckView", name: str, value: Rules | str) -> None:
        view.design(self.read(name, value))


class DeckView(View):
    """The piles side by side on the felt, each between a plus and a minus."""

    def __init__(self, desk: Desk, start: Rules, id: str | None) -> None:
        super().__init__(desk)
        self.rules = self.start = start
        self.id, self.keeps_progress = id, bool(id)
        self.state_key = f"deck-{id}" if id else ""
        self._began_as = fingerprint(_as_json(start))

    def save(self) -> SavedState:
        return {"from": self._began_as, "rules": _as_json(self.rules)}

    def restore(self, state: SavedState) -> None:
        if state["from"] == self._began_as:  # Or else the author has asked for another deck.
            self.rules = Rules(**state["rules"])

    def pile(self, name: str) -> list[Card]:
        """From the bottom up: a card of each color, then a second of each, and so on."""
        copies = Counter(self.rules.deck)
        layers = range(max(copies[card] for card in _PILES[name]))
        return [card for layer in layers for card in _PILES[name] if copies[card] > layer]

    def add(self, name: str) -> None:
        self._use([*self.rules.deck, min(_PILES[name], key=self.rules.deck.count)])

    def remove(self, name: str) -> None:
        deck = list(self.rules.deck)
        deck.remove(self.pile(name)[-1])
        self._use(deck)

    def _use(self, deck: list[Card]) -> None:
        """The order of a deck decides what a seed deals, so it must not depend on the taps."""
        is_as_given = Counter(deck) == Counter(self.start.deck)
        ordered = self.start.deck if is_as_given else tuple(sorted(deck, key=str))
        self.design(replace(self.rules, deck=ordered))

    def design(self, rules: Rules) -> None:
        """With an id, the record gets the piles that differ from the author's."""
        is_new, self.rules = rules != self.rules, rules
        if self.id and is_new:
            piles = zip(PILE_NAMES, pile_sizes(rules), pile_sizes(self.start), strict=True)
            changes = (f"{name}: {was} → {size}" for name, size, was in piles if size != was)
            given = f"{self.total} {', '.join(changes)}"
            self.profiles.record(Answer(question=_("Deck"), given=given, task=self.id))

    def render(self) -> Html:
        return frame(self.felt("pile"))

    def felt(self, key: str, label: str = "") -> Html:
        """The keys of its buttons are `key-7-more`, `key-#-fewer` and so on."""
        reset = partial(self.design, self.start) if self.rules != self.start else None
        foot = tag(
            "div.deck-foot",
            tag("p", label and tag("b", label), self.total, data_announce=True),
            ui.button(f"{key}-reset", _("Start over"), reset, "btn.quiet", icon="again"),
        )
        piles = tag("div.stacks", (self._stack(f"{key}-{name}", name) for name in _PILES))
        return tag("div.felt.deck", piles, foot, role="group", aria_label=label or _("Deck"))

    def _stack(self, key: str, name: str) -> Html:
        pile = self.pile(name)
        fills = (PALETTE[card.color][0] if card.color else NIGHT for card in pile[1:MAX_PILE])
        edges = (tag("i", style=f"background:{f};z-index:{-n}") for n, f in enumerate(fills, 1))
        add = partial(self.add, name) if len(pile) < MAX_PILE else None
        remove = partial(self.remove, name) if pile and len(self.rules.deck) > 1 else None
        more = _("Add a card to pile {name}").format(name=name)
        fewer = _("Take a card from pile {name}").format(name=name)
        size = tag("output", len(pile), aria_live="off")
        return tag(
            "div.stack" if pile else "div.stack.empty",
            ui.button(f"{key}-more", "+", add, "btn.round", aria_label=more, data_repeats=True),
            tag("div.heap", card_svg((pile or _PILES[name])[0]), edges, size),
            ui.button(
                f"{key}-fewer", "−", remove, "btn.round", aria_label=fewer, data_repeats=True
            ),
            role="group",
            aria_label=self._size(name),
        )

    def _size(self, name: str) -> str:
        return _("Pile {name}: {count}.").format(name=name, count=len(self.pile(name)))

    @property
    def total(self) -> str:
        return _("Cards in all: {count}.").format(count=len(self.rules.deck))

    def describe(self) -> str:
        return " ".join([*map(self._size, _PILES), self.total])

    def picture(self) -> Html:
        tops = [pile[0] for pile in map(self.pile, _PILES) if pile]
        return notice_svg(_("Deck"), self.total, tops)
