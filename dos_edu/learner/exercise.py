"""What a learner works at, and how the work reaches their progress."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, Generic, TypeVar, cast

from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import Progress

Step = list[Any]  # A name, then numbers or text.
Method = TypeVar("Method", bound=Callable[..., None])


class Recorder:
    """A way to change a learner's progress. This one discards changes; `Profiles` stores them."""

    def update(self, edit: Callable[[Progress], object]) -> None:
        """Change the learner's progress. `edit` may be run again, on a newer copy."""


NO_RECORDER = Recorder()


def step(name: str) -> Callable[[Method], Method]:
    """Marks a method as something that a learner does. `name` is stored, and never changes."""

    def mark(method: Method) -> Method:
        @wraps(method)
        def take(exercise: "Exercise", *arguments: object) -> None:
            if not exercise.done:
                method(exercise, *arguments)
                exercise.steps.append([name, *arguments])
                exercise.after_step()

        vars(take)["step"] = name
        return cast(Method, take)

    return mark


class Exercise:
    """One thing for a learner to solve, with the steps that they have taken so far.

    All that it says goes through `tell`. Once it is `done`, it takes no more steps.
    """

    def __init__(self, prompt: str, recorder: Recorder = NO_RECORDER) -> None:
        self.recorder = recorder
        self.steps: list[Step] = []
        self.after_step: Callable[[], object] = lambda: None
        self.stumbles = 0  # Mistakes and hints.
        self.last_slip: str | None = None
        self.done = False
        self._prompt, self._feedback = prompt, Feedback(prompt)

    @cached_property
    def prompt(self) -> str:
        """What is asked, in short, for someone who does not see the exercise."""
        return self._prompt

    @property
    def feedback(self) -> Feedback:
        return self._feedback

    def tell(self, feedback: Feedback) -> None:
        """Say something. If it names a slip, that is recorded."""
        self._feedback = feedback
        if slip := feedback.slip:
            self.last_slip = slip
            self.recorder.update(lambda progress: progress.note_slip(slip))

    def stumble(self, feedback: Feedback) -> None:
        self.stumbles += 1
        self.tell(feedback)

    def calm(self) -> None:
        """For when the learner tries again: the reason stays, but it no longer frowns."""
        self._feedback = self._feedback.calmed()

    def replay(self, steps: list[Step]) -> None:
        members = (member for kind in type(self).__mro__[::-1] for member in vars(kind).values())
        methods = {member.step: member for member in members if hasattr(member, "step")}
        for name, *arguments in steps:
            methods[name](self, *arguments)


E = TypeVar("E", bound=Exercise)


class Series(ABC, Generic[E]):
    """A run of `size` exercises, one after another."""

    def __init__(self, size: int, recorder: Recorder) -> None:
        self.size, self.recorder = size, recorder
        self.asked: list[E] = []
        self._ask()

    @abstractmethod
    def exercise(self, number: int) -> E:
        """Called once for each number from 0, in order."""

    def review(self) -> None:
        """Take note of the step that was just taken."""

    def _ask(self) -> None:
        exercise = self.exercise(len(self.asked))
        exercise.recorder, exercise.after_step = self.recorder, self.review
        self.asked.append(exercise)

    def advance(self) -> None:
        """Go on, but never past an unsolved exercise."""
        if self.current.done and not self.done:
            self._ask()

    @property
    def current(self) -> E:
        return self.asked[-1]

    @property
    def solved(self) -> int:
        return len(self.asked) - (not self.current.done)

    @property
    def done(self) -> bool:
        return self.solved == self.size

    @property
    def steps(self) -> list[list[Step]]:
        return [exercise.steps for exercise in self.asked]

    def replay(self, steps: list[list[Step]]) -> None:
        for taken in steps:
            self.advance()
            self.current.replay(taken)
