"""A learner's attempt at one position."""

from dataclasses import replace

from dos_edu.game.card import Card
from dos_edu.game.moves import Action, Move
from dos_edu.game.notation import cards
from dos_edu.game.refusals import IllegalMove
from dos_edu.game.round import Phase
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.teaching import narration
from dos_edu.teaching.course import goals
from dos_edu.teaching.course.positions import Play, Points, Position, Spot
from dos_edu.teaching.feedback import Feedback
from dos_edu.teaching.journal import NO_JOURNAL, Journal
from dos_edu.teaching.seat import TOP_HINT, Seat
from dos_edu.teaching.tally import Tally


class PlayAttempt(Seat):
    """A legal move that puts the goal out of reach is explained, and not made."""

    def __init__(self, play: Play, journal: Journal, *, guided: bool = False) -> None:
        table = goals.set_up(play)
        self.play, self.journal, self.guided = play, journal, guided
        self.needed = goals.goal_of(play, table)
        self.prompt = _(play.prompt).format(count=self.needed["shed"])
        super().__init__(table, Feedback(self.prompt))
        self.moves: list[Move] = []
        self.stumbles = 0
        self._guide()

    @property
    def hand(self) -> list[Card]:
        return self.table.hands[goals.LEARNER]

    @property
    def done(self) -> bool:
        return not self.needed

    def advice(self) -> Move:
        way = goals.shortest_way(self.table, self.needed)
        assert way
        return way[0]

    def hint(self) -> None:
        self.stumbles += 1
        super().hint()

    def _guide(self) -> None:
        if self.guided and not self.done:
            self.pointer, self.hints = self.advice(), TOP_HINT
            if self.pointer.action is Action.CALL:
                super().hint()

    def attempt(self, move: Move) -> None:
        if self.done:
            return
        if move.action in (Action.CALL, Action.CATCH) and move not in self.table.legal_moves():
            self.feedback = narration.needless(move)
            return
        after = self.table.copy()
        try:
            after.play(move)
        except IllegalMove as error:
            self._stumble(self._refusal(error))
            return
        needed = goals.still_needed(self.needed, self.table, move)
        if goals.shortest_way(after, needed) is None:
            self._stumble(self._detour(move))
            return
        self.table, self.needed = after, needed
        self.moves.append(move)
        self.clear()
        self.feedback = self._praise(move) if self.done else narration.after_move(after, move)
        self._guide()

    def _stumble(self, feedback: Feedback) -> None:
        self.stumbles += 1
        self.feedback = feedback
        self.journal.note_slip(feedback.slip)

    def _refusal(self, error: IllegalMove) -> Feedback:
        if self.table.phase is Phase.CATCHING:
            text = _("Wait! Count the other player's cards. Did you hear “DOS!”?")
            return Feedback(text, "wrong", "missed-catch")
        return narration.refusal(error)

    def _detour(self, move: Move) -> Feedback:
        if "call" in self.needed and self.table.owes_call:
            return narration.forgot_to_call()
        if "shed" in self.needed:
            slip, text = "sheds-less", _("That is allowed, but another way gets rid of more cards.")
        elif "double_color" in self.needed and narration.is_half_color(move):
            slip, text = "half-color", _("It adds up, but both cards must have the color.")
        elif move.action is Action.DRAW:
            slip, text = "missed-match", _("You may always draw, but here you have a match.")
        else:
            slip, text = "other-move", _("That is allowed in a game, but try the task here.")
        return Feedback(text, "wrong", slip)

    def _praise(self, move: Move) -> Feedback:
        said = narration.verdict(move) if move.kind else Feedback("", "good")
        moral = _(self.play.moral) if self.play.moral else "" if move.kind else _("Well done!")
        return replace(said, text=f"{said.text} {moral}".strip())


class SpotAttempt:
    def __init__(self, spot: Spot) -> None:
        self.spot, self.cards = spot, cards(spot.cards)
        self.prompt = _(spot.prompt)
        self.feedback = Feedback(self.prompt)
        self.stumbles = 0
        self.done = False

    def tap(self, index: int) -> None:
        self.done = index == self.spot.answer(self.cards)
        if self.done:
            self.feedback = Feedback(_(self.spot.moral), "good")
        else:
            self.stumbles += 1
            self.feedback = Feedback(_(self.spot.reason), "wrong")


class PointsAttempt(Tally):
    def __init__(self, points: Points, *, guided: bool = False) -> None:
        self.points, self.prompt = points, _(points.prompt)
        super().__init__(cards(points.cards), Rules(), self.prompt)
        self.shows_values = guided
        wrong = {self.face_total, self.total - 1, self.total + 10, self.total + 20} - {self.total}
        self.options = sorted([self.total, *sorted(wrong)[:3]])

    def reveal(self) -> None:
        super().reveal()
        if self.points.moral:
            text = f"{self.feedback.text} {_(self.points.moral)}"
            self.feedback = replace(self.feedback, text=text)


Attempt = PlayAttempt | SpotAttempt | PointsAttempt


def attempt_at(position: Position, journal: Journal = NO_JOURNAL, *, guided: bool) -> Attempt:
    if isinstance(position, Play):
        return PlayAttempt(position, journal, guided=guided)
    if isinstance(position, Points):
        return PointsAttempt(position, guided=guided)
    return SpotAttempt(position)
