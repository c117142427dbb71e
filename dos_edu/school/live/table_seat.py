"""One chair of a table that pupils share: the game as that tablet sees it."""

from collections.abc import Callable
from typing import Protocol

from dos_edu.activities.play.seat import Player, Scene, Seat
from dos_edu.activities.play.story import Moment, Story
from dos_edu.activities.play.tally import ScoreRound
from dos_edu.blocks import turn
from dos_edu.game.moves import CATCH, Move
from dos_edu.i18n import _, ngettext
from dos_edu.learner.exercise import NO_RECORDER, Step, step
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.standing import FACTS, Fact

MAX_UNSEEN = 40  # A tablet that has fallen further behind misses the oldest moments.


class Dealer(Protocol):
    """What a seat asks of its table."""

    def play(self, move: Move, chair: int) -> list[Moment]: ...

    def take_back(self, chair: int, told: list[Moment]) -> None: ...

    def catch(self, chair: int) -> bool: ...

    def release(self, chair: int) -> None: ...


class TableSeat(Seat):
    """A pupil's side of a shared game. The table tells it when it is waited for."""

    def __init__(self, dealer: Dealer, story: Story, players: list[Player], chair: int) -> None:
        super().__init__(story, players, [chair], "", NO_RECORDER)
        self.dealer, self.chair = dealer, chair
        self._is_asked = False
        self._shown = 0  # How many timed steps have gone by.
        self._counted: set[Fact] = set()  # In this turn: played already, or no longer unaided.
        self._taken_back: list[Step] = []

    @property
    def is_asked(self) -> bool:
        return self._is_asked and self.scene is Scene.BETWEEN

    @property
    def goes_on_alone(self) -> bool:
        return self.scene is Scene.DEALER

    @property
    def step_name(self) -> str:
        """It stays the same while the others play on, so that no step starts over."""
        return f"{self._shown}-watching" if self.unseen else str(self._shown)

    def show_next(self) -> None:
        self._shown += 1
        super().show_next()

    def skip(self) -> None:
        self._shown += 1
        super().skip()

    def watch(self, moments: list[Moment]) -> None:
        self.unseen = [*self.unseen, *moments][-MAX_UNSEEN:]

    def begin_turn(self) -> None:
        self._counted, self._taken_back = set(), []
        super().begin_turn()

    def show(self, scene: Scene, text: str) -> None:
        self.clear()
        self.scene, self.undoable, self._is_asked = scene, 0, False
        if self.tally and not self.tally.done:
            self.tally = None
        self.tell(Feedback(text))

    def ask(self) -> None:
        """The same question after a call and after a missed one."""
        text = _("{name} has held two cards. Did {name} call “DOS!”?")
        self.show(Scene.BETWEEN, text.format(name=self.names[self.mover]))
        self._is_asked = True

    def score(self, points: int) -> None:
        """Each adds up their own cards, so that no tablet is ever sent another hand."""
        if not self.hand:
            text = ngettext(
                "You win this round, and get {points} point!",
                "You win this round, and get {points} points!",
                points,
            ).format(points=points)
            self.scene, self.scores = Scene.BETWEEN, self.game.scores
            self.tell(Feedback(text, "good"))
            return
        prompt = _("The round is over. Add up the cards that you have left!")
        self.tally = self.tally or ScoreRound(self.hand, self.game.rules, prompt)
        self.scene = Scene.SCORING
        self.tell(self.tally.feedback)

    def finish(self) -> None:
        """The seat is never `done`, or a tap after which a bot wins would count as solving it."""
        self.scores, self.tally = self.game.scores, None
        super().finish()
        self.done = False

    @step("next")
    def proceed(self) -> None:
        is_adding = self.tally and not self.tally.done
        self._require(self.scene not in (Scene.TURN, Scene.WAITING, Scene.OVER) and not is_adding)
        self.dealer.release(self.chair)

    def _leave_turn(self) -> None:
        self.dealer.release(self.chair)

    def _catch(self) -> None:
        if not self.is_asked:
            text = _("The next player is asked about a missed call. No harm done.")
            self.tell(turn.needless(CATCH) if self.scene is Scene.TURN else Feedback(text))
        elif not self.dealer.catch(self.chair):
            text = _("{name} did call “DOS!” No harm done.")
            self.tell(Feedback(text.format(name=self.names[self.mover])))

    def climb(self) -> None:
        super().climb()
        self._doubt(self.pointer)

    def _doubt(self, move: Move | None) -> None:
        """After a hint or a wrong pair, a sum for that center card is no first try."""
        if move and move.target:
            self._counted.update(fact for fact in FACTS if fact.total == move.target.number)

    def _make(self, move: Move) -> list[Moment]:
        if len(move.cards) == 2 and not move.kind:
            self._doubt(move)
        told = self.dealer.play(move, self.chair)
        # A # fits by itself, so it shows nothing of what a child knows.
        if (
            move.target
            and len(move.cards) == 2
            and all(c.number for c in (move.target, *move.cards))
        ):
            fact = Fact(*sorted(turn.addends(move)))
            if fact not in self._counted:
                self._counted.add(fact)
                self.note(right=str(fact))
        return told

    def _unmake(self) -> None:
        super()._unmake()
        self._taken_back.append(["move", str(self.moves[-1])])
        self.dealer.take_back(self.chair, self._turn_told[-1])

    def take_step(self, taken: Step, act: Callable[[], object]) -> None:
        """A move that was taken back and is made again has been recorded already."""
        recorder = self.recorder
        self.recorder = NO_RECORDER if taken in self._taken_back else recorder
        try:
            super().take_step(taken, act)
        finally:
            self.recorder = recorder
