"""What the blocks share: reading an author's arguments, and keeping a result under an id."""

import re
from abc import abstractmethod
from typing import Any

from dos_edu.art.markup import Child, Html, tag
from dos_edu.art.prose import prose
from dos_edu.errors import DosError
from dos_edu.game.checks import shown
from dos_edu.game.dealing import Deal
from dos_edu.game.notation import CardsLike, read_center, read_hand
from dos_edu.game.rules import Rules, require_choice
from dos_edu.i18n import _
from dos_edu.learner.exercise import NO_JOURNAL, Exercise
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import FIRST_TRY, ID, SOLVED, STARTED
from dos_edu.learner.slips import SLIPS
from dos_edu.ui.desk import Desk, Place, View, fingerprint
from dos_edu.ui.learners import LearnerView

Reason = str | tuple[str, str]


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


class Block(View):
    @abstractmethod
    def traits(self) -> dict[str, Any]:
        """What a notebook can observe."""


class MarkedBlock(Block, LearnerView):
    """With an `id`, the work counts in the learner's progress."""

    exercise: Exercise
    is_guess = False

    def __init__(self, desk: Desk, id: str | None, *asked: object) -> None:
        """The steps that are stored fit only what was `asked`, which an author may change."""
        super().__init__(desk)
        self.id, self.asked = read_id(id), fingerprint(*asked)
        self.place = f"block-{self.id}" if self.id else ""
        self.journal = self.locker if self.id else NO_JOURNAL

    def set_exercise(self, exercise: Exercise) -> None:
        self.exercise = exercise
        exercise.journal, exercise.after_step = self.journal, self._review

    @property
    def solved(self) -> bool:
        return self.exercise.done

    def _review(self) -> None:
        stumbled = self.exercise.stumbles > 0
        if (self.solved or stumbled) and (name := self.id):
            state = STARTED if not self.solved else SOLVED if stumbled else FIRST_TRY
            self.journal.update(lambda progress: progress.note_task(name, state))

    def save(self) -> Place:
        return {"asked": self.asked, "steps": self.exercise.steps}

    def restore(self, place: Place) -> None:
        if place["asked"] == self.asked:
            self.exercise.replay(place["steps"])

    def traits(self) -> dict[str, Any]:
        return {"solved": self.solved, "feedback": self.exercise.feedback.text}

    def keeping(self) -> Child:
        """A mark for the page's outline and, where the browser forgets, a way to save."""
        mark = solved_mark(self.solved or self.locker.progress.has_solved(self.id))
        saving = (
            bool(self.id) and self.solved and (self.file_offer(), self.learner_panel(warn=False))
        )
        return not self.is_guess and mark, saving


def solved_mark(is_solved: bool) -> Html:
    return tag("span", hidden=True, data_key="solved", data_solved=str(is_solved).lower())


def frame(*children: Child) -> Html:
    return tag("div.lesson", children)
