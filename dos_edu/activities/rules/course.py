"""The way through the stages, and the stars earned on it."""

from collections.abc import Mapping
from dataclasses import replace

from dos_edu.activities.play.tally import ScoreRound
from dos_edu.activities.rules.stages import FINAL_CHECK, STAGES, HandToScore, Position, Spot, Stage
from dos_edu.blocks.find import stars_for
from dos_edu.blocks.puzzle import Puzzle, PuzzleAttempt
from dos_edu.game.notation import cards
from dos_edu.game.rules import Rules
from dos_edu.i18n import _
from dos_edu.learner.exercise import NO_RECORDER, Exercise, Recorder, Series, step
from dos_edu.learner.feedback import Feedback


class SpotAttempt(Exercise):
    """An attempt to tap the right card of a `Spot`."""

    def __init__(self, spot: Spot) -> None:
        self.spot, self.cards = spot, cards(spot.cards)
        self.prompt = _(spot.prompt)
        super().__init__(self.prompt)

    @step("card")
    def tap(self, index: int) -> None:
        self.note(given=str(self.cards[index]))
        self.done = index == self.spot.answer(self.cards)
        if self.done:
            self.tell(Feedback(_(self.spot.moral), "good"))
        else:
            self.stumble(Feedback(_(self.spot.reason), "wrong"))


class PointsAttempt(ScoreRound):
    """An attempt to choose the score of a `HandToScore` from a few totals."""

    def __init__(self, points: HandToScore, *, guided: bool) -> None:
        self.points, self.prompt = points, _(points.prompt)
        super().__init__(cards(points.cards), Rules(), self.prompt)
        self.shows_values = guided
        wrong = {self.face_total, self.total - 1, self.total + 10, self.total + 20} - {self.total}
        self.options = sorted([self.total, *sorted(wrong)[:3]])

    def _finish(self) -> None:
        super()._finish()
        if self.points.moral:
            text = f"{self.feedback.text} {_(self.points.moral)}"
            self.tell(replace(self.feedback, text=text))


StageExercise = PuzzleAttempt | SpotAttempt | PointsAttempt


def attempt_at(position: Position, *, guided: bool) -> StageExercise:
    if isinstance(position, Puzzle):
        return PuzzleAttempt(position, guided=guided)
    if isinstance(position, HandToScore):
        return PointsAttempt(position, guided=guided)
    return SpotAttempt(position)


class StageRun(Series[StageExercise]):
    """One run through a stage. Only a position with a new rule shows the moves, so help fades."""

    def __init__(self, stage: Stage, recorder: Recorder = NO_RECORDER) -> None:
        self.stage = stage
        super().__init__(len(stage.positions), recorder)

    def exercise(self, number: int) -> StageExercise:
        return attempt_at(self.stage.positions[number], guided=number in self.stage.guided)

    def review(self) -> None:
        if self.done:
            self.current.note(stage=self.stage.id, stars=self.stars)

    @property
    def stars(self) -> int:
        return stars_for(sum(attempt.stumbles for attempt in self.asked))

    @property
    def to_review(self) -> list[Stage]:
        """The stages that the final check found shaky."""
        if self.stage is not FINAL_CHECK or not self.done:
            return []
        checked = zip((stage for stage in STAGES if stage.check), self.asked, strict=False)
        return [stage for stage, attempt in checked if attempt.stumbles]


def next_stage(stars: Mapping[str, int]) -> Stage | None:
    """The essential stages come first, so that a real game can start soon."""
    unplayed = [stage for stage in STAGES if stage.id not in stars]
    return min(unplayed, key=lambda stage: not stage.essential, default=None)


def can_play(stars: Mapping[str, int]) -> bool:
    return all(stage.id in stars for stage in STAGES if stage.essential)
