"""The way through the stages, and the stars earned on it."""

from dos_edu.teaching.course.attempts import attempt_at
from dos_edu.teaching.course.positions import Stage
from dos_edu.teaching.course.stages import FINAL_CHECK, STAGES
from dos_edu.teaching.find_all import stars_for
from dos_edu.teaching.journal import NO_JOURNAL, Journal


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
