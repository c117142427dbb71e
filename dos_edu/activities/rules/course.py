"""The way through the stages, and the stars earned on it."""

from dataclasses import replace

from dos_edu.activities.play.tally import Tally
from dos_edu.activities.rules.stages import FINAL_CHECK, STAGES, Play, Points, Position, Spot, Stage
from dos_edu.blocks import puzzle, turn
from dos_edu.blocks.find import stars_for
from dos_edu.blocks.turn import TOP_HINT, Seat
from dos_edu.game.card import Card
from dos_edu.game.moves import Action, Move
from dos_edu.game.notation import cards
from dos_edu.game.refusals import IllegalMove
from dos_edu.game.round import Phase
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.slips import NO_JOURNAL, Journal


class PlayAttempt(Seat):
    """A legal move that puts the goal out of reach is explained, and not made."""

    def __init__(self, play: Play, journal: Journal, *, guided: bool = False) -> None:
        table = puzzle.set_up(play)
        self.play, self.journal, self.guided = play, journal, guided
        self.needed = puzzle.goal_of(play, table)
        self.prompt = _(play.prompt).format(count=self.needed["shed"])
        super().__init__(table, Feedback(self.prompt))
        self.moves: list[Move] = []
        self.stumbles = 0
        self._guide()

    @property
    def hand(self) -> list[Card]:
        return self.table.hands[puzzle.LEARNER]

    @property
    def done(self) -> bool:
        return not self.needed

    def advice(self) -> Move:
        way = puzzle.shortest_way(self.table, self.needed)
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
            self.feedback = turn.needless(move)
            return
        after = self.table.copy()
        try:
            after.play(move)
        except IllegalMove as error:
            self._stumble(self._refusal(error))
            return
        needed = puzzle.still_needed(self.needed, self.table, move)
        if puzzle.shortest_way(after, needed) is None:
            self._stumble(self._detour(move))
            return
        self.table, self.needed = after, needed
        self.moves.append(move)
        self.clear()
        self.feedback = self._praise(move) if self.done else turn.after_move(after, move)
        self._guide()

    def _stumble(self, feedback: Feedback) -> None:
        self.stumbles += 1
        self.feedback = feedback
        self.journal.note_slip(feedback.slip)

    def _refusal(self, error: IllegalMove) -> Feedback:
        if self.table.phase is Phase.CATCHING:
            text = _("Wait! Count the other player's cards. Did you hear “DOS!”?")
            return Feedback(text, "wrong", "missed-catch")
        return turn.refusal(error)

    def _detour(self, move: Move) -> Feedback:
        if "call" in self.needed and self.table.owes_call:
            return turn.forgot_to_call()
        if "shed" in self.needed:
            slip, text = "sheds-less", _("That is allowed, but another way gets rid of more cards.")
        elif "double_color" in self.needed and turn.is_half_color(move):
            slip, text = "half-color", _("It adds up, but both cards must have the color.")
        elif move.action is Action.DRAW:
            slip, text = "missed-match", _("You may always draw, but here you have a match.")
        else:
            slip, text = "other-move", _("That is allowed in a game, but try the task here.")
        return Feedback(text, "wrong", slip)

    def _praise(self, move: Move) -> Feedback:
        said = turn.verdict(move) if move.kind else Feedback("", "good")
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


class Visit:
    """One run through a stage. Only its first position shows the moves, so help fades."""

    def __init__(self, stage: Stage, journal: Journal = NO_JOURNAL) -> None:
        self.stage, self._journal = stage, journal
        self.attempts = [attempt_at(stage.positions[0], journal, guided=stage.guided)]

    def advance(self) -> None:
        position = self.stage.positions[len(self.attempts)]
        self.attempts.append(attempt_at(position, self._journal, guided=False))

    @property
    def solved(self) -> int:
        return sum(attempt.done for attempt in self.attempts)

    @property
    def done(self) -> bool:
        return self.solved == len(self.stage.positions)

    @property
    def stars(self) -> int:
        return stars_for(sum(attempt.stumbles for attempt in self.attempts))

    @property
    def to_review(self) -> list[Stage]:
        """The stages that the final check found shaky."""
        if self.stage is not FINAL_CHECK:
            return []
        checked = zip((stage for stage in STAGES if stage.check), self.attempts, strict=False)
        return [stage for stage, attempt in checked if attempt.stumbles]


def next_stage(stars: dict[str, int]) -> Stage | None:
    """The essential stages come first, so that a real game can start soon."""
    unplayed = [stage for stage in STAGES if stage.id not in stars]
    return min(unplayed, key=lambda stage: not stage.essential, default=None)


def can_play(stars: dict[str, int]) -> bool:
    return all(stage.id in stars for stage in STAGES if stage.essential)
