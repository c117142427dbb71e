"""A whole game at one device, against bots or passed from hand to hand."""

from dos_edu.activities.play.seat import Player, Scene, Seat
from dos_edu.activities.play.story import Story, caught_words
from dos_edu.activities.play.tally import ScoreRound
from dos_edu.blocks import turn
from dos_edu.game.bots import Bot, decide, random_bot
from dos_edu.game.game import Game
from dos_edu.game.moves import CALL, CATCH, PASS, Move
from dos_edu.game.round import Phase
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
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
        self._is_news = True  # Whether the scene says more than that a turn is over.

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
        self.tell(
            Feedback(text.format(name=self.names[self.mover], next=self.names[following or 0]))
        )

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
        self.begin_turn()
        if bot := self.players[self.mover].bot:
            self._play_bot(bot)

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
            text = _("{name} did call “DOS!” No harm done.").format(name=self.names[self.mover])
            self.tell(Feedback(text) if self.is_asked else turn.needless(CATCH))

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
        if self.mover == self.you:
            text = _("You win this round! Add up the cards that are left.")
        left = [card for hand in self.table.hands for card in hand]
        self.tally = ScoreRound(
            left, self.game.rules, text.format(name=self.players[self.mover].name)
        )
        self.scene = Scene.SCORING
        self.tell(self.tally.feedback)
