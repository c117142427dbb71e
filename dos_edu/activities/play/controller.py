"""A whole game at one device, against bots or passed from hand to hand."""

from random import Random

from dos_edu.activities.play.seat import Player, Scene, Seat, better_turn
from dos_edu.activities.play.story import Moment, Story, caught_words
from dos_edu.activities.play.tally import Tally
from dos_edu.blocks import turn
from dos_edu.game.bots import Bot, decide, planner_bot, random_bot
from dos_edu.game.card import Card
from dos_edu.game.game import Game
from dos_edu.game.moves import CALL, CATCH, DRAW, PASS, Move
from dos_edu.game.refusals import IllegalMove
from dos_edu.game.round import Phase
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.answers import PART
from dos_edu.learner.exercise import NO_RECORDER, Recorder, step
from dos_edu.learner.feedback import Feedback


class GameController(Seat):
    """A whole game on one screen, which runs the bots and moves from scene to scene."""

    def __init__(
        self,
        players: list[Player],
        rules: Rules,
        seed: int,
        recorder: Recorder = NO_RECORDER,
        *,
        coach: bool,
    ) -> None:
        game = Game(len(players), seed, rules)
        people = [seat for seat, player in enumerate(players) if not player.bot]
        text = _("The highest card deals, and the next player starts: {name}.")
        if len(people) > 1:
            recorder = NO_RECORDER  # Nobody's progress should hold the slips of their friends.
        prompt = text.format(name=players[game.player].name)
        super().__init__(Story(game), players, people, prompt, recorder)
        self.coach = coach
        self._bot_rng = Random(f"bots {seed}")
        self._may_remind = True  # The coach saves the first missed call of a game.
        self._chances: list[tuple[list[Card], list[Card]]] = []
        self._is_news = True  # Whether the scene says more than that a turn is over.
        self._turn_told: list[list[Moment]] = []  # For each of `moves`.

    @property
    def shows_a_secret(self) -> bool:
        """Whether the screen has a hand that others at this device must not see."""
        return self.you is None and self.holder is not None

    @property
    def is_asked(self) -> bool:
        """The bot that forgets is asked about when it has called too, or asking would tell."""
        if self.scene is not Scene.BETWEEN or self.you in (None, self.mover) or not self.hand:
            return False
        may_forget = self.players[self.mover].bot is random_bot and self.table.hands[self.mover]
        return self.table.phase is Phase.CATCHING or bool(may_forget and CALL in self.moves)

    def show_next(self) -> None:
        is_last = len(self.unseen) == 1
        super().show_next()
        if is_last and self.goes_on_alone and not self._is_news:
            self.proceed()

    def watch_turn(self) -> None:
        """For those who looked away while the turn was played at this device."""
        self.unseen = [moment for told in self._turn_told for moment in told]

    def advice(self) -> Move:
        return decide(planner_bot, self.table, self._bot_rng)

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
            told = self.story.play(move)
        except IllegalMove as error:
            self.tell(turn.refusal(error))
            return
        if move.target:  # What is said next may be about a bot's turn.
            self.note(verdict=PART)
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
        self.story.undo()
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
        text = _("You got rid of {count}. This way, you get rid of {could}:")
        self.tell(Feedback(text.format(count=self.better.shed, could=self.better.could_shed)))

    def _leave_turn(self) -> None:
        if len(self.people) > 1:
            self._show_turn()
        else:
            self._go_on()

    def _show_turn(self) -> None:
        self.scene = Scene.BETWEEN
        hand, following = self.table.hands[self.mover], self.table.up_next
        text = _("{name} has played.") if hand else _("{name} went out!")
        if self.is_asked:
            text = _("{name} has held two cards. Did {name} call “DOS!”?")
        if self.you is None and following is not None:
            text = " ".join([text, _("Pass the device to {next}.")])
        self._is_news = not hand
        self.tell(Feedback(text.format(name=self.names[self.mover], next=self.names[following or 0])))

    @step("next")
    def proceed(self) -> None:
        self._require(self.scene is not Scene.TURN and (not self.tally or self.tally.done))
        self.unseen = []
        if self.scene is Scene.COACH:
            self._leave_turn()
        elif self.scene is not Scene.SCORING:
            self._go_on()
        elif self.game.is_over:
            self.finish()
        else:
            self.table, self.tally, self.moves = self.game.round, None, []
            self._turn_told, self._is_news = [], True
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
        self._turn_told = []
        if bot := self.players[self.mover].bot:
            self._play_bot(bot)
        else:
            self.scene = Scene.TURN
            self.tell(Feedback(turn.what_now(self.table)))
            self._note_chance()

    def _play_bot(self, bot: Bot) -> None:
        self.unseen.append(self.story.now(self.table, self.mover))
        last = False
        while not last and self.table.hands[self.mover]:
            self.moves.append(decide(bot, self.table, self._bot_rng))
            last = self.table.ends_turn(self.moves[-1])
            self.unseen += self.story.play(self.moves[-1])
        self._show_turn()

    def _catch(self) -> None:
        others = set(self.people) & set(self.table.opponents(self.table.turn))
        if not (others and self.scene is Scene.BETWEEN and self._settle_catch(CATCH)):
            self.tell(turn.needless(CATCH))

    def _settle_catch(self, people_say: Move) -> bool:
        """Give each opponent the chance in turn, and tell whether one caught a missed call."""
        while self.table.phase is Phase.CATCHING:
            catcher = self.table.player
            bot = self.players[catcher].bot
            move = decide(bot, self.table, self._bot_rng) if bot else people_say
            self.story.play(move)
            if move == CATCH:
                self.scene, self._is_news = Scene.BETWEEN, True
                self.tell(caught_words(self.names, self.mover, catcher, self.you))
                return True
        return False

    def _score(self) -> None:
        if self.game.rules.ending != "points":
            self.finish()
            return
        text = _("The round goes to: {name}. Add up the cards that are left!")
        left = [card for hand in self.table.hands for card in hand]
        self.tally = Tally(left, self.game.rules, text.format(name=self.players[self.mover].name))
        self.scene = Scene.SCORING
        self.tell(self.tally.feedback)
