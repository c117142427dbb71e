"""What a learner works at, and how the work reaches their progress."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, partial, wraps
from typing import Any, Generic, TypeVar, cast

from dos_edu.learner.answers import AFTER_A_MISS, FIRST, PART, WRONG, Answer
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import Progress

Step = list[Any]  # A name, then numbers or text.
Method = TypeVar("Method", bound=Callable[..., None])


class Recorder:
    """A way to change a learner's progress. This one discards changes; `Profiles` stores them."""

    def update(self, edit: Callable[[Progress], object]) -> None:
        """Change the learner's progress. `edit` may be run again, on a newer copy."""

    def record(self, answer: Answer) -> None:
        """Keep an answer that was just given."""

    @property
    def is_recording(self) -> bool:
        return False


NO_RECORDER = Recorder()


def step(name: str) -> Callable[[Method], Method]:
    """Marks a method as something that a learner does. `name` is stored, and never changes."""

    def mark(method: Method) -> Method:
        @wraps(method)
        def take(exercise: "Exercise", *arguments: object) -> None:
            if not exercise.done:
                exercise.take_step([name, *arguments], partial(method, exercise, *arguments))

        vars(take)["step"] = name
        return cast(Method, take)

    return mark


class Exercise:
    """One thing for a learner to solve, with the steps that they have taken so far.

    All that it says goes through `tell`. Once it is `done`, it takes no more steps.
    A step that notes what was `given`, or a `verdict`, is recorded as one answer.
    So is any step that solves or misses a task.
    """

    def __init__(self, prompt: str, recorder: Recorder = NO_RECORDER) -> None:
        self.recorder = recorder
        self.steps: list[Step] = []
        self.after_step: Callable[[], object] = lambda: None
        self.stumbles = 0  # Mistakes and hints.
        self.last_slip: str | None = None
        self.done = False
        self.is_started_over = False  # Then its sums and slips have been counted before.
        self.counted_sums: set[str] = set()
        self._notes: dict[str, Any] = {}
        self._is_repeat = False  # The step is a mistake that is recorded already.
        self._prompt, self._feedback = prompt, Feedback(prompt)

    @cached_property
    def prompt(self) -> str:
        """What is asked, in short, for someone who does not see the exercise."""
        return self._prompt

    @property
    def in_words(self) -> str:
        """The question as it is recorded."""
        return self.prompt

    @property
    def feedback(self) -> Feedback:
        return self._feedback

    def tell(self, feedback: Feedback) -> None:
        """Say something. If it names a slip, that is recorded with the answer."""
        self._feedback = feedback
        if slip := feedback.slip:
            self.last_slip = slip
            self.note(slip=slip)

    def note(self, **fields: object) -> None:
        """Fill in fields of the `Answer` for the step that is being taken."""
        self._notes |= fields

    def take_step(self, taken: Step, act: Callable[[], object]) -> None:
        self._notes, self._is_repeat, stumbles = {}, False, self.stumbles
        act()
        self.steps.append(taken)
        self.after_step()
        ends_a_try = self._notes.get("task") and (self.done or self.stumbles > stumbles)
        is_answer = ends_a_try or self._notes.keys() & {"given", "verdict"}
        if self.recorder.is_recording and is_answer and not self._is_repeat:
            self.recorder.record(self._answer(stumbles))

    def _answer(self, stumbles_before: int) -> Answer:
        verdict = {"wrong": WRONG, "good": PART}.get(self.feedback.tone, "")
        if self.done:
            verdict = AFTER_A_MISS if self.stumbles else FIRST
        first_miss = self.stumbles > stumbles_before == 0
        answer = Answer(question=self.in_words, verdict=verdict, first_miss=first_miss)
        answer = answer._replace(**self._notes)
        return answer._replace(slip="", right="", missed="") if self.is_started_over else answer

    @step("recall")
    def recall(self, stumbles: int, is_solved: int, *sums: str) -> None:
        """Take over a result that is recorded already, and the sums that it has counted."""
        self.stumbles, self.done = stumbles, bool(is_solved)
        self.counted_sums.update(sums)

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
