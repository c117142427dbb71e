"""A whole game at one device, against bots or passed from hand to hand."""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random
from typing import Literal, NamedTuple

from dos_edu.activities.play.tally import Tally
from dos_edu.blocks import turn
from dos_edu.blocks.turn import TurnExercise
from dos_edu.errors import DosError
from dos_edu.game.best_turn import best_turn_found
from dos_edu.game.bots import Bot, decide, planner_bot
from dos_edu.game.card import Card
from dos_edu.game.game import Game
from dos_edu.game.moves import CALL, CATCH, DRAW, PASS, Move, move_of
from dos_edu.game.refusals import IllegalMove
from dos_edu.game.round import Phase
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.answers import HINT, PART
from dos_edu.learner.exercise import NO_RECORDER, Recorder, step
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
    TURN = auto()  # A person plays.
    COACH = auto()  # That person sees a better turn.
    BETWEEN = auto()  # Everyone sees the turn just played, and may catch a missed call.
    SCORING = auto()
    OVER = auto()


class GameController(TurnExercise):
    """A whole game on one screen, which runs the bots and moves from scene to scene.

    `mover` played `moves`, the turn that is shown. `table` stays on a round until it is scored.
    """

    def __init__(
        self,
        players: list[Player],
        rules: Rules,
        seed: int,
        recorder: Recorder = NO_RECORDER,
        *,
        coach: bool,
    ) -> None:
        self.players, self.rules, self.coach = players, rules, coach
        self.game = Game(len(players), seed, rules)
        self._bot_rng = Random(f"bots {seed}")
        self.people = [seat for seat, player in enumerate(players) if not player.bot]
        self.scores = self.game.scores
        self.scene = Scene.DEALER
        self.mover = self.game.player
        self.moves: list[Move] = []
        self.better: BetterTurn | None = None
        self.tally: Tally | None = None
        self.undoable = 0
        self._may_remind = True  # The coach saves the first missed call of a game.
        self._chances: list[tuple[list[Card], list[Card]]] = []
        text = _("The highest card deals, and the next player starts: {name}.")
        if len(self.people) > 1:
            recorder = NO_RECORDER  # Nobody's progress should hold the slips of their friends.
        super().__init__(self.game.round, text.format(name=players[self.mover].name), recorder)

    @property
    def hand(self) -> list[Card]:
        """The cards that may be shown: never one person's while the device is passed on."""
        if len(self.people) == 1:
            return self.table.hands[self.people[0]]
        return self.table.hands[self.mover] if self.scene in (Scene.TURN, Scene.COACH) else []

    @property
    def in_words(self) -> str:
        return _("A move in a game")

    @property
    def shows_a_secret(self) -> bool:
        """Whether the screen has a hand that others at this device must not see."""
        return len(self.people) > 1 and self.scene in (Scene.TURN, Scene.COACH)

    @property
    def uncovers_next(self) -> bool:
        """Whether going on shows a hand that others at this device must not see."""
        is_waiting = self.scene in (Scene.DEALER, Scene.BETWEEN) and self.up_next is not None
        return len(self.people) > 1 and is_waiting

    @property
    def up_next(self) -> int | None:
        if self.table.phase is Phase.OVER:
            return None
        waiting = self.table.phase is Phase.CATCHING
        return self.table.opponents(self.table.turn)[0] if waiting else self.table.turn

    def advice(self) -> Move:
        return decide(planner_bot, self.table, self._bot_rng)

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

    def judge(self, move: Move) -> None:
        is_shout = move in (CALL, CATCH) and self.scene in (Scene.COACH, Scene.BETWEEN)
        self._require(self.scene is Scene.TURN or is_shout)
        if move == CATCH:
            self._catch()
        elif move == CALL and not (self.scene is Scene.TURN and self._may_call()):
            self.tell(turn.needless(move))
        elif (
            self.coach and self._may_remind and self.table.owes_call and self.table.ends_turn(move)
        ):
            self._may_remind = False
            self.tell(turn.forgot_to_call())
        else:
            self._play(move)

    def _may_call(self) -> bool:
        return self.table.owes_call or len(self.hand) == 2

    def _play(self, move: Move) -> None:
        last, pile = self.table.ends_turn(move), len(self.table.draw_pile)
        try:
            self.game.play(move)
        except IllegalMove as error:
            self.tell(turn.refusal(error))
            return
        if move.target:  # What is said next may be about a bot's turn.
            self.note(verdict=PART)
        self.moves.append(move)
        self.clear()
        if last or not self.hand:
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
        self.game.undo()
        self.table, self.undoable = self.game.round, self.undoable - 1
        self.moves.pop()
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
        text = _("You got rid of {count}. This way, you get rid of {could}:")
        self.tell(Feedback(text.format(count=self.better.shed, could=self.better.could_shed)))

    def _leave_turn(self) -> None:
        if len(self.people) > 1:
            self._show_turn()
        else:
            self._go_on()

    def _show_turn(self) -> None:
        self.scene = Scene.BETWEEN
        name, hand = self.players[self.mover].name, self.table.hands[self.mover]
        text = _("{name} has played.") if hand else _("{name} went out!")
        if len(self.people) > 1 and self.up_next is not None:
            text = " ".join([text, _("Pass the device to {next}.")])
        following = self.players[self.up_next or 0].name
        self.tell(Feedback(text.format(name=name, next=following)))

    @step("next")
    def proceed(self) -> None:
        """The one button that leads out of each scene but a person's turn."""
        self._require(self.scene is not Scene.TURN and (not self.tally or self.tally.done))
        if self.scene is Scene.COACH:
            self._leave_turn()
        elif self.scene is not Scene.SCORING:
            self._go_on()
        elif self.game.is_over:
            self._finish()
        else:
            self.table, self.tally, self.moves = self.game.round, None, []
            self.scene, self.mover = Scene.BETWEEN, self.table.turn
            text = _("A new round. First to play: {name}.")
            self.tell(Feedback(text.format(name=self.players[self.mover].name)))

    def _go_on(self) -> None:
        if self._settle_catch(PASS):
            return
        if self.table.phase is Phase.OVER:
            self._score()
            return
        self.mover, self.moves, self._chances = self.table.turn, [], []
        if bot := self.players[self.mover].bot:
            self._play_bot(bot)
        else:
            self.scene = Scene.TURN
            self.tell(Feedback(turn.what_now(self.table)))
            self._note_chance()

    def _play_bot(self, bot: Bot) -> None:
        last = False
        while not last and self.table.hands[self.mover]:
            self.moves.append(decide(bot, self.table, self._bot_rng))
            last = self.table.ends_turn(self.moves[-1])
            self.game.play(self.moves[-1])
        self._show_turn()

    def _catch(self) -> None:
        others = set(self.people) & set(self.table.opponents(self.table.turn))
        if not (others and self.scene is Scene.BETWEEN and self._settle_catch(CATCH)):
            self.tell(turn.needless(CATCH))

    def _settle_catch(self, people_say: Move) -> bool:
        """Give each opponent the chance in turn, and tell whether one caught a missed call."""
        while self.table.phase is Phase.CATCHING:
            catcher = self.players[self.table.player]
            move = decide(catcher.bot, self.table, self._bot_rng) if catcher.bot else people_say
            self.game.play(move)
            if move == CATCH:
                text = _("Caught! {name} did not call “DOS!” and draws two cards.")
                if self.people == [self.mover]:
                    text = _("Caught! You did not call “DOS!” and draw two cards.")
                elif catcher.bot:
                    text = _(
                        "{catcher} caught {name}, who did not call “DOS!” and draws two cards."
                    )
                text = text.format(name=self.players[self.mover].name, catcher=catcher.name)
                self.scene = Scene.BETWEEN
                self.tell(Feedback(text, "wrong" if self.people == [self.mover] else "good"))
                return True
        return False

    def _score(self) -> None:
        if self.rules.ending != "points":
            self._finish()
            return
        text = _("The round goes to: {name}. Add up the cards that are left!")
        left = [card for hand in self.table.hands for card in hand]
        self.tally = Tally(left, self.rules, text.format(name=self.players[self.mover].name))
        self.scene = Scene.SCORING
        self.tell(self.tally.feedback)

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

    def _finish(self) -> None:
        winner = self.game.places[0]
        text = _("You win the game!") if self.people == [winner] else _("{name} wins the game!")
        self.scene, self.done = Scene.OVER, True
        tone: Literal["good", "info"] = "good" if winner in self.people else "info"
        self.tell(Feedback(text.format(name=self.players[winner].name), tone))
