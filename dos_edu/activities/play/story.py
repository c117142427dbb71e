"""A game told a step at a time: how the table looks at each moment, and what is said about it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from dos_edu.blocks.turn import addends
from dos_edu.game.card import Card, card_name
from dos_edu.game.game import Game
from dos_edu.game.matching import Kind
from dos_edu.game.moves import CALL, CATCH, DRAW, Move
from dos_edu.game.round import Round
from dos_edu.i18n import _, ngettext
from dos_edu.learner.feedback import Feedback, SumPicture


class Happening(Enum):
    """What has just happened at the table."""

    TURN = auto()  # Nothing yet: a turn begins.
    MATCH = auto()  # The played cards still lie on their center card.
    LAY = auto()
    CALL = auto()
    SHUFFLE = auto()
    REFILL = auto()
    DRAW = auto()
    DOUBLE_COLOR = auto()  # The others draw for it.
    CAUGHT = auto()


class Moment(NamedTuple):
    """The table just after `event`, in the turn of `mover`. A screen shows one hand of it at most.

    `new` says for each hand why its last cards came. `taken` counts the cards just drawn.
    """

    event: Happening
    mover: int
    hands: list[list[Card]]
    new: list[list[Happening]]
    center: list[Card]
    discarded: Card | None
    move: Move | None = None
    taken: int = 0
    catcher: int = 0


class Story:
    """A game, whose moves give the moments to show. Cards are new until their holder plays one."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.matches = [0] * len(game.scores)
        self._new: list[list[Happening]] = [[] for _score in game.scores]
        self._round = game.round  # The one that `_new` is about.

    def now(self, table: Round, mover: int) -> Moment:
        """`table` as it stands."""
        new = [list(new) if table is self._round else [] for new in self._new]
        top = table.discard_pile[-1] if table.discard_pile else None
        return Moment(
            Happening.TURN, mover, [*map(list, table.hands)], new, list(table.center), top
        )

    def play(self, move: Move) -> list[Moment]:
        """Make a move, or raise `IllegalMove` and change nothing."""
        table = self.game.round
        mover, player, discards = table.turn, table.player, len(table.discard_pile)
        before = self.now(table, mover)
        self.game.play(move)
        hands, new, center = before.hands, before.new, before.center
        for card in move.cards:
            hands[mover].remove(card)
            new[mover] = []
        moment, told = before._replace(move=move), []
        after = self.now(table, mover)._replace(move=move)
        if move.target:
            self.matches[mover] += 1
            discards += 1 + len(move.cards)
            told.append(moment._replace(event=Happening.MATCH))
            center = center.copy()
            center.remove(move.target)
        elif move.cards or move == CALL:
            center = [*center, *move.cards]
            event = Happening.LAY if move.cards else Happening.CALL
            told.append(moment._replace(event=event, center=center))
        moment = moment._replace(center=center, discarded=after.discarded)
        if len(table.discard_pile) < discards:
            told.append(moment._replace(event=Happening.SHUFFLE))
        if refilled := len(after.center) - len(center):
            told.append(
                moment._replace(event=Happening.REFILL, center=after.center, taken=refilled)
            )
        taken = [len(now) - len(then) for now, then in zip(after.hands, hands, strict=True)]
        if any(taken):
            why = {DRAW: Happening.DRAW, CATCH: Happening.CAUGHT}.get(move, Happening.DOUBLE_COLOR)
            new = [[*marks, *[why] * count] for marks, count in zip(new, taken, strict=True)]
            told.append(after._replace(event=why, new=new, taken=max(taken), catcher=player))
        self._round, self._new = table, new
        return told

    def undo(self) -> None:
        if self.game.undo().target:
            self.matches[self.game.round.turn] -= 1
        self._round = self.game.round


def words(moment: Moment, names: Sequence[str], you: int | None) -> Feedback:
    """What is said at `moment`. The player in the seat `you` is spoken to."""
    is_yours, name = moment.mover == you, names[moment.mover]
    match moment.event:
        case Happening.TURN:
            text = _("Your turn") if is_yours else _("{name}'s turn")
        case Happening.MATCH:
            return _match_words(moment, name, is_yours)
        case Happening.LAY:
            text = _("You lay {card}.") if is_yours else _("{name} lays {card} in the center row.")
        case Happening.CALL:
            text = _("DOS!") if is_yours else _("{name} calls “DOS!”")
        case Happening.SHUFFLE:
            text = _("The draw pile is empty, so the discard pile is shuffled.")
        case Happening.REFILL:
            text = ngettext(
                "{count} new card fills the center row.",
                "{count} new cards fill the center row.",
                moment.taken,
            )
        case Happening.DRAW:
            text = _("You draw a card.") if is_yours else _("{name} draws a card.")
        case Happening.DOUBLE_COLOR if is_yours or you is None or not moment.hands[you]:
            text = ngettext(
                "A double color match! Everyone else draws {count} card.",
                "Double color matches! Everyone else draws {count} cards.",
                moment.taken,
            )
        case Happening.DOUBLE_COLOR:
            text = ngettext(
                "{name} made a double color match, so you draw {count} card.",
                "{name} made double color matches, so you draw {count} cards.",
                moment.taken,
            )
        case Happening.CAUGHT:
            return caught_words(names, moment.mover, moment.catcher, you)
    card = card_name(moment.center[-1]) if moment.center else ""
    return Feedback(text.format(name=name, card=card, count=moment.taken))


def _match_words(moment: Moment, name: str, is_yours: bool) -> Feedback:
    move = moment.move
    assert move
    assert move.target
    parts = addends(move)
    text = (
        _("You play {cards} on {target}.") if is_yours else _("{name} plays {cards} on {target}.")
    )
    cards = " + ".join(map(card_name, move.cards))
    said = [text.format(name=name, cards=cards, target=card_name(move.target))]
    if len(parts) == 2:
        said.insert(0, _("{sum}.").format(sum=f"{parts[0]} + {parts[1]} = {sum(parts)}"))
    if move.kind in (Kind.SINGLE_COLOR, Kind.DOUBLE_COLOR):
        said.append(_("The colors match too!"))
    picture = SumPicture(parts, sum(parts)) if len(parts) == 2 else None
    return Feedback(" ".join(said), picture=picture)


def caught_words(names: Sequence[str], caught: int, catcher: int, you: int | None) -> Feedback:
    if caught == you:
        return Feedback(_("Caught! You did not call “DOS!” and draw two cards."), "wrong")
    text = _("{catcher} caught {name}, who did not call “DOS!” and draws two cards.")
    if you in (catcher, None):
        text = _("Caught! {name} did not call “DOS!” and draws two cards.")
    return Feedback(text.format(name=names[caught], catcher=names[catcher]), "good")
