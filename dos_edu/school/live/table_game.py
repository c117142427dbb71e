"""One game that two to four pupils share, each at their own tablet. Bots fill the other chairs."""

import secrets
from functools import partial
from random import Random

from dos_edu.activities.play.page import BOT_NAMES, GameSettings
from dos_edu.activities.play.seat import Player, Scene
from dos_edu.activities.play.story import Moment, Story
from dos_edu.blocks import turn
from dos_edu.game.bots import BOTS, decide
from dos_edu.game.game import Game
from dos_edu.game.moves import CALL, CATCH, PASS, Move
from dos_edu.game.round import Phase
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import N_, _
from dos_edu.learner.exercise import NO_RECORDER, Recorder, Step
from dos_edu.school.live.table_patience import Patience, seconds_until
from dos_edu.school.live.table_seat import TableSeat
from dos_edu.ui.desk import SavedState

_BOT_NAMES = (N_("Zip"), *BOT_NAMES)  # By chair.


def _secret_seed() -> int:
    """A deal code of six digits could be worked out from one's own hand."""
    return secrets.randbits(62)


class Table:
    """A game, and whom it waits for. It knows pupils by the numbers of their chairs.

    It is in a `stage` until everyone in `waits_for` has done their part, and bots play at once.
    `changes` goes up when `save` would differ, and `version` when other tablets must be redrawn.
    """

    def __init__(self, size: int, level: str = "random", length: str = "one-round") -> None:
        self.size, self.level, self.length = size, level, length
        self.changes = self.version = 0
        self.taken: set[int] = set()  # The chairs of pupils.
        self.away: set[int] = set()  # Those of them that a bot plays for.
        self.patience = Patience()
        self._bot = BOTS[level]
        self._owing: set[int] = set()  # The chairs whose part of the stage is not done.
        self._sitters: dict[int, tuple[str, Recorder]] = {}
        self._deal(_secret_seed())

    def _deal(self, seed: int) -> None:
        rules = GameSettings("classic", length=self.length).rules(PRESETS)
        self.game, self._rng = Game(self.size, seed, rules), Random(f"bots {seed}")
        self._story, self._round = Story(self.game), self.game.round
        self._players = [self._player(chair) for chair in range(self.size)]
        self.seats = [TableSeat(self, self._story, self._players, n) for n in range(self.size)]
        self._log: list[Step] = [[chair, "sit"] for chair in sorted(self.taken)]
        self._log += [[chair, "away"] for chair in sorted(self.away)]
        for seat in self.seats:
            seat.after_step = partial(self._keep_step, seat)
            seat.recorder = self._sitters.get(seat.chair, ("", NO_RECORDER))[1]
        self._mover, self._scores_before = self.game.player, self.game.scores
        self._is_turn_over = False
        self._enter(Scene.DEALER, *range(self.size))
        self._show()

    def _deal_again(self) -> None:
        before = self.seats
        self._deal(_secret_seed())
        for old, seat in zip(before, self.seats, strict=True):
            seat.is_paused = old.is_paused
            if not old.coach:
                seat.use_coach(False)

    def save(self) -> SavedState:
        """For the server alone, since the seed tells every card."""
        options = [self.size, self.level, self.length]
        return {"table": options, "seed": self.game.seed, "log": list(self._log)}

    @classmethod
    def restore(cls, state: SavedState) -> "Table":
        """Nothing is recorded meanwhile. `sit` then gives each pupil their name again."""
        table = cls(*state["table"])
        table._deal(state["seed"])
        changes = {
            "sit": table._take,
            "leave": table.leave,
            "away": table.stand_in,
            "back": table.come_back,
            "again": table.play_again,
        }
        for chair, name, *arguments in state["log"]:
            if name in changes:
                changes[name](chair)
            else:
                table.seats[chair].replay([[name, *arguments]])
        for seat in table.seats:
            seat.unseen = []
        return table

    def _keep(self, chair: int, *step: object) -> None:
        self._log.append([chair, *step])
        self.changes += 1

    def _keep_step(self, seat: TableSeat) -> None:
        self._keep(seat.chair, *seat.steps[-1])

    @property
    def people(self) -> set[int]:
        """The chairs at which a pupil plays."""
        return self.taken - self.away

    @property
    def waits_for(self) -> list[int]:
        return sorted(self._owing & self.people)

    @property
    def is_over(self) -> bool:
        return self.stage is Scene.OVER

    def name_at(self, chair: int) -> str:
        return self._sitters[chair][0] if chair in self._sitters else _(_BOT_NAMES[chair])

    def names_at(self, chairs: list[int]) -> str:
        return _(", ").join(map(self.name_at, chairs))

    def _player(self, chair: int) -> Player:
        name = self.name_at(chair)
        if chair in self.away:
            name = _("Robot {name}").format(name=name)
        return Player(name, None if chair in self.people else self._bot)

    def sit(self, chair: int, name: str, recorder: Recorder) -> None:
        """Take a bot's chair, or say again who has one. That does not end a stand-in."""
        self._sitters[chair], self.seats[chair].recorder = (name, recorder), recorder
        if chair not in self.taken:
            self._take(chair)
        elif self._players != [self._player(each) for each in range(self.size)]:
            self._go_on()

    def _take(self, chair: int) -> None:
        self.taken.add(chair)
        self._story.matches[chair] = 0
        self._change_hands(chair, "sit")

    def leave(self, chair: int) -> None:
        """The chair is a bot's again, and free for anyone."""
        if chair in self.taken:
            self.taken.remove(chair)
            self.away.discard(chair)
            self._sitters.pop(chair, None)
            self.seats[chair].recorder = NO_RECORDER
            self._change_hands(chair, "leave")

    def stand_in(self, chair: int) -> None:
        """A bot plays, but the chair stays the pupil's."""
        if chair in self.people:
            self.away.add(chair)
            self._change_hands(chair, "away")

    def come_back(self, chair: int) -> None:
        if chair in self.away:
            self.away.remove(chair)
            self._change_hands(chair, "back")

    def _change_hands(self, chair: int, step: str) -> None:
        self._keep(chair, step)
        self.seats[chair].unseen = []
        if self.stage is Scene.TURN and self._is_turn_over:
            self._owing.discard(chair)  # Only the coach's advice was left to read.
        self._go_on()

    def play_again(self, chair: int) -> None:
        """The cards are dealt when all who play have asked for it."""
        if self.is_over and chair in self.waits_for:
            self._keep(chair, "again")
            self.release(chair)

    def rest(self) -> None:
        """Nobody has kept the others waiting yet, as after a pause."""
        self.patience.begin(*range(self.size))
        self.version += 1

    def hear(self, chair: int) -> None:
        """That pupil has tapped something."""
        if seconds_until(self.patience.ends_at(chair)) <= 0:
            self.version += 1  # The others are no longer offered a bot.
        self.patience.begin(chair)

    def play(self, move: Move, chair: int) -> list[Moment]:
        """Make the move of the pupil or bot at `chair`, and let the others watch."""
        is_last = self._round.ends_turn(move)
        told = self._story.play(move)
        self._is_turn_over = is_last or not self._round.hands[chair]
        for seat in self.seats:
            if seat.chair != chair or chair not in self.people:
                seat.moves.append(move)
        self._let_watch(told, but=chair)
        return told

    def take_back(self, chair: int, told: list[Moment]) -> None:
        """The pupil at `chair` has undone the move of which `told` tells."""
        self._round = self.game.round
        text = _("{name} takes a move back.").format(name=self.name_at(chair))
        for seat in self.seats:
            if seat.chair != chair:
                seat.table = self._round
                seat.moves.pop()
                seat.unseen = [one for one in seat.unseen if all(one is not t for t in told)]
                seat.show(Scene.WAITING, text)
        self.version += 1

    def catch(self, chair: int) -> bool:
        """The pupil who is asked says that the call was missed. Tell whether it was."""
        if self._round.phase is not Phase.CATCHING:
            return False
        self._settle_catch(CATCH)
        self.release(chair)
        return True

    def release(self, chair: int) -> None:
        """That pupil has done their part. One is enough to end the draw for dealer."""
        self._owing = set() if self.stage is Scene.DEALER else self._owing - {chair}
        self._go_on()

    def _let_watch(self, moments: list[Moment], but: int | None = None) -> None:
        for chair in self.people - {but}:
            self.seats[chair].watch(moments)
        self.version += 1

    def _enter(self, stage: Scene, *owing: int) -> None:
        self.stage, self._owing = stage, set(owing)

    def _go_on(self) -> None:
        """Play until a pupil is needed. With none at the table, the game stands still."""
        while self.people and not self.waits_for:
            match self.stage:
                case Scene.TURN:
                    self._end_turn()
                case Scene.BETWEEN:
                    self._settle_catch(PASS)
                    self._begin_turn()
                case Scene.SCORING if self.game.is_over:
                    self._enter(Scene.OVER, *range(self.size))
                case Scene.OVER:
                    self._deal_again()
                case _:
                    self._begin_turn()
        self._show()

    def _begin_turn(self) -> None:
        self._round, self._scores_before = self.game.round, self.game.scores
        self._mover, self._is_turn_over = self._round.turn, False
        self._enter(Scene.TURN, self._mover)
        for seat in self.seats:
            seat.table, seat.scores, seat.tally = self._round, self._scores_before, None
            seat.begin_turn()
        if self._mover not in self.people:
            self._let_watch([self._story.now(self._round, self._mover)])

    def _end_turn(self) -> None:
        """A bot plays what is left of it. The next pupil is asked about a call that was due."""
        mover, matches = self._mover, self._story.matches[self._mover]
        while not self._is_turn_over:
            self.play(decide(self._bot, self._round, self._rng), mover)
        self._story.matches[mover] = matches  # A pupil hears of their own matches only.
        if self._round.phase is Phase.OVER:
            is_scored = self.game.rules.ending == "points"
            self._enter(Scene.SCORING if is_scored else Scene.OVER, *range(self.size))
            return
        has_called = CALL in self.seats[mover].moves and self._round.hands[mover]
        self._settle_catch(None)
        is_open = has_called or self._round.phase is Phase.CATCHING
        pupils = [chair for chair in self._round.opponents(mover) if chair in self.people]
        self._enter(Scene.BETWEEN, *(pupils[:1] if is_open else ()))

    def _settle_catch(self, pupils_say: Move | None) -> None:
        """Give each opponent the chance in turn. With None, stop at the first pupil."""
        while self._round.phase is Phase.CATCHING:
            is_pupil = self._round.player in self.people
            move = pupils_say if is_pupil else decide(self._bot, self._round, self._rng)
            if move is None:
                return
            self._let_watch(self._story.play(move))

    def _why_wait(self, seat: TableSeat) -> str:
        text = _("Waiting for {names}.")
        if self.stage is Scene.BETWEEN and self.waits_for:
            is_own = seat.chair == self._mover
            text = (
                _("{names} checks if you called “DOS!”")
                if is_own
                else _("{names} checks if {name} called “DOS!”")
            )
        return text.format(names=self.names_at(self.waits_for), name=seat.names[self._mover])

    def _show(self) -> None:
        """Bring each seat to the scene that is now its own."""
        self._players[:] = map(self._player, range(self.size))
        self.rest()
        for seat in self.seats:
            if self.is_over:
                seat.finish()
            elif seat.chair not in self.waits_for:
                seat.show(Scene.WAITING, self._why_wait(seat))
            elif self.stage is Scene.DEALER:
                text = _("The highest card deals, and the next player starts: {name}.")
                seat.show(Scene.DEALER, text.format(name=seat.names[self._mover]))
            elif self.stage is Scene.BETWEEN:
                seat.ask()
            elif self.stage is Scene.SCORING:
                seat.score(sum(self.game.scores) - sum(self._scores_before))
            elif seat.scene not in (Scene.TURN, Scene.COACH):
                seat.show(Scene.TURN, turn.what_now(self._round))
