"""What the blocks share: reading an author's arguments, and keeping a result under an id."""

import re
from dataclasses import asdict, dataclass, replace
from typing import ClassVar

from dos_edu.art.markup import Child, Html, tag
from dos_edu.art.prose import prose
from dos_edu.blocks.block import Block, Trait
from dos_edu.errors import DosError, shown
from dos_edu.game.dealing import Deal
from dos_edu.game.notation import CardsLike, read_center, read_hand
from dos_edu.game.rules import Rules, require_choice
from dos_edu.i18n import _
from dos_edu.learner.answers import CORRECTED, GUESS, Answer
from dos_edu.learner.exercise import NO_RECORDER, Exercise
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import ID
from dos_edu.learner.remarking import marked_again
from dos_edu.learner.slips import SLIPS
from dos_edu.learner.standing import FIRST_TRY, SOLVED, STARTED
from dos_edu.ui.controls import button
from dos_edu.ui.desk import Desk, SavedState, fingerprint
from dos_edu.ui.learners import LearnerView

Reason = str | tuple[str, str]
MAX_OTHERS = 10


def wrong_argument(name: str, wanted: str, value: object) -> DosError:
    message = _("{name} must be {wanted}, not {value}.")
    return DosError(message.format(name=name, wanted=wanted, value=shown(value)))


def read_prose(name: str, text: object, *, may_be_empty: bool = False) -> str:
    if not isinstance(text, str) or not (may_be_empty or text.strip()):
        raise wrong_argument(name, _("some text"), text)
    prose(text)  # A broken formula should stop the author now, not a learner later.
    return str(text)


def read_reason(reason: object) -> Feedback:
    """Some text, or that and the id of the slip under which the class report counts it."""
    text, slip = reason if isinstance(reason, tuple) and len(reason) == 2 else (reason, None)
    if slip is not None:
        require_choice("slip", slip, tuple(SLIPS))
    return Feedback(read_prose("wrong", text), "wrong", slip)


def read_id(name: object) -> str | None:
    if name is None or (isinstance(name, str) and re.fullmatch(ID, name)):
        return name
    raise wrong_argument(
        "id", _("1 to 60 letters, digits, dots or hyphens, like 'week3.pairs'"), name
    )


def read_table(hand: CardsLike, center: CardsLike, rules: Rules | str) -> Deal:
    """For an exercise, which needs cards to work with."""
    table = Deal(read_hand(hand, rules), read_center(center, rules))
    if not table.hand or not table.center:
        raise DosError(_("Type at least one center card and one card of your hand."))
    return table


class MarkedBlock(Block):
    """A block that can be solved. With an `id`, the work counts in the learner's progress."""

    traits: ClassVar = {
        "solved": Trait(lambda view: view.solved, bool),
        "feedback": Trait(lambda view: view.feedback.text, str),
    }

    def __init__(self, id: str | None) -> None:
        self.id = read_id(id)


@dataclass
class TaskState:
    """The standing of one question. It is saved beside its steps, under the key "go"."""

    is_first: bool | None = None  # Whether it began before any other work under this id.
    is_repeat: bool = False  # The learner has started over, and so may know the answers.
    solved: bool = False  # As it was marked then.


class MarkedView(LearnerView):
    """A view of one exercise. With an `id`, it stores the steps and records the result."""

    exercise: Exercise
    is_guess = False
    stands_alone = True

    def __init__(self, desk: Desk, id: str | None, *asked: object) -> None:
        """The steps that are stored fit only what was `asked`, which a new deal changes."""
        super().__init__(desk)
        self.id, self.asked = id, fingerprint(*asked)
        self.state_key = f"block-{self.id}" if self.id else ""
        self.recorder = self.profiles if self.id else NO_RECORDER
        self.task_state = TaskState()
        self._others: list[SavedState] = []  # Work on what was asked before under this id.
        self._has_saved_state = False

    def set_exercise(self, exercise: Exercise) -> None:
        self.exercise = exercise
        exercise.recorder, exercise.is_started_over = self.recorder, self.task_state.is_repeat
        exercise.after_step = self._review

    @property
    def solved(self) -> bool:
        return self.exercise.done

    @property
    def feedback(self) -> Feedback:
        return self.exercise.feedback

    @property
    def is_complete(self) -> bool:
        """Whether the learner has done all that the block asks."""
        return self.solved

    @property
    def has_begun(self) -> bool:
        return bool(self.exercise.steps) and not self.is_guess

    @property
    def was_solved(self) -> bool:
        """Whether the record has it, unless that may stem from another question with this id."""
        is_this_one = self.task_state.is_repeat or not self._has_saved_state
        return is_this_one and self.profiles.progress.has_solved(self.id)

    def _review(self) -> None:
        self.exercise.note(task=self.id or "")
        if self.is_guess:
            self.exercise.note(verdict=GUESS)
        if self.has_begun and self.id:
            if self.task_state.is_first is None:
                self.task_state.is_first = self.id not in self.profiles.progress.tasks
            self.exercise.note(state=self._state)

    @property
    def _state(self) -> int:
        is_clean = self.task_state.is_first and not self.exercise.stumbles
        return STARTED if not self.is_complete else FIRST_TRY if is_clean else SOLVED

    def save(self) -> SavedState:
        task, steps = asdict(replace(self.task_state, solved=self.solved)), self.exercise.steps
        return {"asked": self.asked, "steps": steps, "go": task, "others": self._others}

    def restore(self, state: SavedState) -> None:
        latest: SavedState = {key: state[key] for key in ("asked", "steps", "go") if key in state}
        saved, self._has_saved_state = [latest, *state.get("others", ())], True
        self._others = [work for work in saved if work["asked"] != self.asked][:MAX_OTHERS]
        if mine := next((work for work in saved if work["asked"] == self.asked), None):
            self.task_state = TaskState(**mine.get("go", {}))
            self.set_exercise(self.exercise)
            self.exercise.replay(mine["steps"])

    def reopen(self) -> bool:
        """The answers have been marked again. If the author changed the key, the record follows."""
        is_lost = self.task_state.solved and not self.solved
        if is_lost:
            self.exercise.tell(Feedback(_("This task has changed. Try it again.")))
        is_recorded = self.profiles.progress.has_solved(self.id)
        if (is_lost if is_recorded else self.is_complete) and (name := self.id):
            self._mark_record_again()
            answer = Answer(verdict=CORRECTED, task=name, state=self._state)
            self.recorder.record(answer._replace(question=self.exercise.in_words))
        return self.task_state.solved != self.solved

    def _mark_record_again(self) -> None:
        """After a start over, the steps no longer tell of the first answers."""
        fresh, asked = self.desk.make_view(self.desk), (self.id, self.exercise.in_words)
        if self.task_state.is_repeat or not isinstance(fresh, MarkedView):
            return
        answers = self.profiles.progress.answers
        own = (a for a in answers if (a.task, a.question) == asked and a.verdict != CORRECTED)
        if revised := list(marked_again(own, fresh.exercise, self.exercise.steps)):
            self.recorder.update(lambda progress: progress.take(revised))

    def starting_over(self) -> SavedState:
        task = TaskState(is_repeat=self.task_state.is_repeat or self.has_begun)
        return self.save() | {"steps": [], "go": asdict(task)}

    def marks_and_footer(self) -> Child:
        return self.marks(), footer(self.start_over_button())

    def marks(self) -> Child:
        """A mark for the page's outline and, where the browser forgets, a way to save."""
        mark = solved_mark(self.is_complete or self.was_solved)
        saving = (
            bool(self.id) and self.solved and (self.file_offer(), self.learner_panel(warn=False))
        )
        return not self.is_guess and mark, saving

    def start_over_button(self) -> Child:
        label, action = _("Start over"), self.desk.start_over
        return self.has_begun and button("start-over", label, action, "btn.quiet", icon="again")


def footer(*buttons: Child) -> Child:
    """Buttons that give something up have a line of their own, out of reach of a repeated tap."""
    return any(buttons) and tag("div.block-footer", buttons, data_key="footer")


def solved_mark(is_solved: bool) -> Html:
    return tag("span", hidden=True, data_key="solved", data_solved=str(is_solved).lower())


def frame(*children: Child) -> Html:
    return tag("div.lesson", children)
