"""A game as one screen sees it. `scenes.game_view` draws any `Seat`."""

from abc import abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from dos_edu.activities.play.story import Moment, Story
from dos_edu.activities.play.tally import ScoreRound
from dos_edu.blocks import turn
from dos_edu.blocks.turn import TurnExercise
from dos_edu.errors import DosError
from dos_edu.game.best_turn import best_turn_found
from dos_edu.game.bots import Bot, decide, planner_bot
from dos_edu.game.card import Card
from dos_edu.game.moves import CALL, CATCH, DRAW, Move, move_of
from dos_edu.game.refusals import IllegalMove
from dos_edu.i18n import _, ngettext
from dos_edu.learner.answers import HINT, PART, WRONG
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
        self.turn_before = (self.mover, self.moves.copy())
        self.unseen: list[Moment] = []
        self.is_paused = False  # Then each step waits for a tap.
        self.coach = True
        self.better: BetterTurn | None = None
        self.tally: ScoreRound | None = None
        self.undoable = 0
        self._answered_at = 0  # How many moves the game had when `is_asked` was last answered.
        self._bot_rng = Random(f"bots {self.game.seed}")
        self._may_remind = True  # The coach saves the first missed call of a game.
        self._chances: list[tuple[list[Card], list[Card]]] = []
        self._turn_told: list[list[Moment]] = []  # For each move of a person's turn.

    @abstractmethod
    def _leave_turn(self) -> None:
        """A person at this screen has ended a turn, and has seen any better one."""

    @abstractmethod
    def _catch(self) -> None:
        """A person at this screen has tapped "Caught you!"."""

    @abstractmethod
    def proceed(self) -> None:
        """Leave any scene but `TURN` and `WAITING`. If `is_asked`, this catches nobody."""

    @property
    def is_asked(self) -> bool:
        """Whether the game waits to hear if `mover` called, so that a catch is never a race."""
        return False

    @property
    def owes_answer(self) -> bool:
        """After a mistaken catch the game still waits, but the question has been answered."""
        return self.is_asked and self._answered_at != len(self.game.moves)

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

    @property
    def step_name(self) -> str:
        """Tells the step on the screen from the one before it."""
        return f"{len(self.game.moves)}-{self.scene.name}-{len(self.unseen)}"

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

    def watch_turn(self) -> None:
        """For those who looked away while the turn was played at this device."""
        self.unseen = [moment for told in self._turn_told for moment in told]

    def begin_turn(self) -> None:
        """Turn to the player whose turn it now is."""
        self.turn_before = (self.mover, self.moves)
        self.mover, self.moves, self._chances, self._turn_told = self.table.turn, [], [], []
        if self.mover in self.people:
            self.scene = Scene.TURN
            self.tell(Feedback(turn.what_now(self.table)))
            self._note_chance()

    def _make(self, move: Move) -> list[Moment]:
        """Every move of a person at this screen is made here."""
        return self.story.play(move)

    def _unmake(self) -> None:
        self.story.undo()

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

    def advice(self) -> Move:
        return decide(planner_bot, self.table, self._bot_rng)

    def judge(self, move: Move) -> None:
        is_shout = move in (CALL, CATCH) and self.scene in (
            Scene.COACH,
            Scene.BETWEEN,
            Scene.WAITING,
        )
        self._require(self.scene is Scene.TURN or is_shout)
        if move == CATCH:
            if self.is_asked:
                self._answered_at = len(self.game.moves)
            self._catch()
        elif move == CALL and not (self.scene is Scene.TURN and self._may_call()):
            self.tell(turn.needless(move))
        elif (
            self.coach and self._may_remind and self.table.owes_call and self.table.ends_turn(move)
        ):
            self._may_remind = False
            self.tell(turn.forgot_to_call())
            if rule := self.table.broken_rule(move):  # The turn could not have ended yet.
                self.note(slip=rule)
        else:
            self._play(move)

    def _may_call(self) -> bool:
        return self.table.owes_call or len(self.hand) == 2

    def _play(self, move: Move) -> None:
        last, pile = self.table.ends_turn(move), len(self.table.draw_pile)
        misses_call = last and self.table.owes_call
        try:
            told = self._make(move)
        except IllegalMove as error:
            self.tell(turn.refusal(error, self.table))
            return
        if move.target:  # What is said next may be about a bot's turn.
            self.note(verdict=PART)
        if misses_call:  # Whether or not anyone catches it.
            self.note(verdict=WRONG, slip="missed-call")
        self.moves.append(move)
        self._turn_told.append(told)
        self.clear()
        if last or not self.hand:
            self.unseen = [] if self.you is None else told.copy()
            self._review()
            return
        self.undoable = self.undoable + 1 if len(self.table.draw_pile) == pile else 0
        if move == DRAW:
            self._note_chance()
        self.tell(turn.after_move(self.table, move))

    @step("coach")
    def use_coach(self, coach: bool) -> None:
        self.coach = coach

    @step("undo")
    def undo(self) -> None:
        self._require(self.undoable)
        self._unmake()
        self.table, self.undoable = self.game.round, self.undoable - 1
        self.moves.pop()
        self._turn_told.pop()
        self.clear()
        self.tell(Feedback(turn.what_now(self.table)))

    def _note_chance(self) -> None:
        self._chances.append((self.hand.copy(), self.table.center.copy()))

    def _review(self) -> None:
        self.undoable = 0
        found = (better_turn(*chance, len(self.hand)) for chance in self._chances)
        self.better = next(filter(None, found), None) if self.coach else None
        if self.better is None:
            self._leave_turn()
            return
        self.scene = Scene.COACH
        shed, could = self.better.shed, self.better.could_shed
        did = ngettext("You got rid of {count} card.", "You got rid of {count} cards.", shed)
        way = ngettext(
            "This way gets rid of {count} card:", "This way gets rid of {count} cards:", could
        )
        self.tell(Feedback(f"{did.format(count=shed)} {way.format(count=could)}"))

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
