"""What the blocks that deal at random share: a learner's record, and a part in a class's pool."""

import secrets
from abc import abstractmethod
from inspect import getclosurevars
from types import CodeType, FunctionType

from dos_edu.i18n import _, decimal, percent
from dos_edu.learner.answers import Answer
from dos_edu.maths.tally import Tally
from dos_edu.ui.desk import Desk, View, fingerprint

RECORDED_FROM = 10  # New hands. A record for each single hand would bury the learner's answers.


def run_id(block_id: str) -> str:
    """The id under which a block's runs are recorded. Its guess has the block's own."""
    return f"{block_id if len(block_id) <= 56 else fingerprint(block_id)}.run"


def own_seed() -> int:
    """Far longer than a deal code, of which two would be alike in one class of 300 in 23."""
    return secrets.randbits(52)


def behavior(thing: object, depth: int = 10) -> object:
    """What changes when a teacher edits a function or what it uses. Old runs then leave the pool.

    It is the same at every reading, and so has no addresses.
    """
    if isinstance(thing, str | int | float):
        return thing
    if isinstance(thing, list | tuple) and depth:
        return [behavior(each, depth - 1) for each in thing]
    if isinstance(thing, CodeType):
        return thing.co_code, thing.co_names, behavior(thing.co_consts, depth)
    if (
        isinstance(thing, FunctionType)
        and depth
        and not str(thing.__module__).startswith("dos_edu")
    ):
        used = getclosurevars(thing)
        parts = thing.__code__, thing.__defaults__, *used.nonlocals.values(), *used.globals.values()
        return behavior(parts, depth)
    return type(thing).__name__


class RunsView(View):
    """A view of one run at a time. With an `id`, each result goes into the learner's record.

    In a class, each pupil has a seed of their own, whatever the author gave.
    """

    is_share = True
    stands_alone = True

    def __init__(self, desk: Desk, id: str | None) -> None:
        super().__init__(desk)
        self.id, self.in_class = id, desk.host.is_revealed is not None
        self.recorded = 0  # How much of the run the record knows of.

    @property
    @abstractmethod
    def latest(self) -> Tally:
        """The run in view."""

    @property
    @abstractmethod
    def is_running(self) -> bool: ...

    @property
    def is_withheld(self) -> bool:
        """Whether the exact value waits for the teacher."""
        is_revealed = self.desk.host.is_revealed
        return is_revealed is not None and not is_revealed()

    @property
    def question(self) -> str:
        """What the run in view is about."""
        return self.describe()

    def record(self, task: str, given: str, verdict: str = "") -> None:
        self.profiles.record(
            Answer(question=self.question, given=given, verdict=verdict, task=task)
        )

    def record_run(self, at_least: int = 1) -> None:
        run = self.latest
        if self.id and run.size - self.recorded >= at_least:
            self.recorded = run.size
            self.record(run_id(self.id), self._result(run))

    def _result(self, run: Tally) -> str:
        if not self.is_share:
            text = _("An average of {mean} in {count} hands")
            return text.format(mean=decimal(run.mean, 2), count=decimal(run.size))
        counted = _("{hits} of {hands}").format(hits=decimal(run.total), hands=decimal(run.size))
        return f"{counted} ({percent(run.mean)})"

    def catch_up(self) -> None:
        if not self.is_running:
            self.record_run(RECORDED_FROM)
