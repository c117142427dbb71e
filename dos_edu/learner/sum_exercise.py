"""How an exercise's answers reach the chart of sums."""

from dos_edu.learner.exercise import NO_RECORDER, Exercise, Recorder
from dos_edu.learner.standing import Fact


class SumExercise(Exercise):
    """An exercise whose answers reach the chart of sums.

    It gives each sum one result at most, and at once, so that it counts if the learner leaves.
    `first_tries` tells for each answer whether it came at once.
    """

    def __init__(self, prompt: str, recorder: Recorder = NO_RECORDER) -> None:
        super().__init__(prompt, recorder)
        self.first_tries: list[bool] = []
        self.to_repeat: list[Fact] = []  # The sums that were missed, or most likely were.
        self.is_repeat = False  # Cards that the learner has met before make no sum owned.

    def credit(self, fact: Fact) -> None:
        if str(fact) not in self.counted_sums:
            self.counted_sums.add(str(fact))
            self.note(right=str(fact), again=self.is_repeat)

    def suspect(self, fact: Fact) -> None:
        if fact not in self.to_repeat:
            self.to_repeat.append(fact)

    def blame(self, fact: Fact) -> None:
        self.suspect(fact)
        if str(fact) not in self.counted_sums:
            self.counted_sums.add(str(fact))
            self.note(missed=str(fact))
