"""A game as one screen sees it. `scenes.game_view` draws any `Seat`."""

from abc import abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from dos_edu.activities.play.story import Moment, Story
from dos_edu.activities.play.tally import Tally
from dos_edu.blocks.turn import TurnExercise
from dos_edu.errors import DosError
from dos_edu.game.best_turn import best_turn_found
from dos_edu.game.bots import Bot
from dos_edu.game.card import Card
from dos_edu.game.moves import Move, move_of
from dos_edu.i18n import _
from dos_edu.learner.answers import HINT
from dos_edu.learner.exercise import Recorder, step
from dos_edu.learner.feedback import Feedback


class BetterTurn(NamedTuple):
    """A turn that would have got rid of more cards than the one that was played."""

    shed: int
    could_shed: int
    moves: list[Move]

    @property
    def bonus(self) -> int:
        return self.could_shed - sum(len(move.cards) for move in self.moves)


def better_turn(hand: Sequence[Card], center: Sequence[Card], cards_left: int) -> BetterTurn | None:
    """The best turn from `hand`, if it beats the one that ended with `cards_left`."""
    best, shed = best_turn_found(hand, center), len(hand) - cards_left
    if best.cards_shed <= shed:
        return None
    moves = [move_of(match, hand, center) for match in best.matches]
    return BetterTurn(shed, best.cards_shed, moves)


class Player(NamedTuple):
    """A person at the table, or a bot if `bot` is given."""

    name: str
    bot: Bot | None = None


class Scene(Enum):
    """The part of a game that is on the screen."""

    DEALER = auto()  # The draw for dealer.
    TURN = auto()  # A person at this screen plays.
    COACH = auto()  # That person sees a better turn.
    BETWEEN = auto()  # A turn has been played, and a missed call may be caught.
    WAITING = auto()  # Someone at another screen decides.
    SCORING = auto()
    OVER = auto()


class Seat(TurnExercise):
    """A game as one screen sees it. `people` are the seats of those who use that screen.

    The game runs ahead of the screen: the moments in `unseen` are shown one by one, and only then
    the `scene`. `mover` played `moves`. `table` stays on a round until it is scored.
    """

    def __init__(
        self,
        story: Story,
        players: list[Player],
        people: list[int],
        prompt: str,
        recorder: Recorder,
    ) -> None:
        super().__init__(story.game.round, prompt, recorder)
        self.story, self.game, self.players, self.people = story, story.game, players, people
        self.scene, self.mover, self.scores = Scene.DEALER, self.game.player, self.game.scores
        self.moves: list[Move] = []
        self.unseen: list[Moment] = []
        self.is_paused = False  # Then each step waits for a tap.
        self.coach = True
        self.better: BetterTurn | None = None
        self.tally: Tally | None = None
        self.undoable = 0

    @abstractmethod
    def proceed(self) -> None:
        """Leave any scene but `TURN` and `WAITING`. If `is_asked`, this catches nobody."""

    @property
    def is_asked(self) -> bool:
        """Whether the game waits to hear if `mover` called, so that a catch is never a race."""
        return False

    @property
    def goes_on_alone(self) -> bool:
        """Whether the scene is left with no tap."""
        is_passing = self.scene in (Scene.DEALER, Scene.BETWEEN)
        return is_passing and self.you is not None and not self.is_asked

    @property
    def you(self) -> int | None:
        """The one person at this screen. There is none when the device is passed on."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def holder(self) -> int | None:
        """Whose cards may be shown: never one person's while the device is passed on."""
        is_alone = self.scene in (Scene.TURN, Scene.COACH) and not self.unseen
        return self.mover if self.you is None and is_alone else self.you

    @property
    def hand(self) -> list[Card]:
        return [] if self.holder is None else self.table.hands[self.holder]

    @property
    def in_words(self) -> str:
        return _("A move in a game")

    def show_next(self) -> None:
        """One step on, when its time is up or at a tap."""
        if self.unseen:
            del self.unseen[0]
        else:
            self.proceed()

    def skip(self) -> None:
        """Go to the end of the turn that is shown, or else to the end of the next."""
        if not self.unseen:
            self.proceed()
        self.unseen = []

    def undo(self) -> None:
        """Offered while `undoable`."""

    def _require(self, fits: object) -> None:
        """A step that the scene does not offer changes nothing, and is not kept."""
        if not fits:
            raise DosError(_("That cannot be done right now."))

    def tap_hand(self, index: int) -> None:
        self._require(self.scene is Scene.TURN)
        super().tap_hand(index)

    def hint(self) -> None:
        self._require(self.scene is Scene.TURN)
        super().hint()

    @step("total")
    def add_up(self, given: int | None) -> None:
        """Check the learner's total, or with None show it."""
        self._require(self.tally and not self.tally.done)
        assert self.tally
        if given is None:
            self.tally.reveal()
            self.note(verdict=HINT)
        else:
            self.tally.answer(given)
            self.note(given=str(given))
        self.note(question=" + ".join(map(str, self.tally.values)))
        self.tell(self.tally.feedback)
        if self.tally.done:
            self.scores = self.game.scores

    def finish(self) -> None:
        winner = self.game.places[0]
        if winner in self.people:
            text = _("You win the game!") if winner == self.you else _("{name} wins the game!")
        else:
            text = _("{name} wins this time. Thank you for a good game!")
        self.scene, self.done = Scene.OVER, True
        text = text.format(name=self.names[winner])
        self.tell(Feedback(text, "good" if winner in self.people else "info"))
