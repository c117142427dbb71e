"""A verdict on a function that a learner wrote."""

import math
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import islice, tee
from typing import Any

import sympy

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.art.prose import in_one_line
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import Block, Reason, read_id, read_reason, solved_mark, wrong_argument
from dos_edu.errors import DosError
from dos_edu.game.patience import CodeFailed, patiently
from dos_edu.i18n import _, ngettext
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import FIRST_TRY, STARTED, Progress
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk

MAX_CASES = 10_000
SECONDS = 15  # For one case. Expanding a polynomial is slow on a tablet.
Function = Callable[..., object]
Calls = list[tuple[object, ...]]

_short = reprlib.Repr()
_short.maxother = _short.maxlong = _short.maxstring = 80


def verdict(
    function: Function,
    reference: Function,
    cases: Iterable[object],
    wrong: Mapping[Function, Reason] | None = None,
) -> Feedback:
    """Good, wrong with the first case that differs, or neither while `function` is unwritten."""
    for name, given in (("function", function), ("reference", reference)):
        if not callable(given):
            raise wrong_argument(name, _("a function, written without () after its name"), given)
    is_list = isinstance(cases, Iterable) and not isinstance(cases, str)
    listed = list(islice(cases, MAX_CASES + 1)) if is_list else []
    if not 0 < len(listed) <= MAX_CASES:
        raise wrong_argument(
            "cases", _("a list of 1 to {limit} cases").format(limit=MAX_CASES), cases
        )
    if wrong is not None and not (isinstance(wrong, Mapping) and all(map(callable, wrong))):
        raise wrong_argument("wrong", _("a dict of mistaken functions and reasons"), wrong)
    reasons = {mistaken: read_reason(reason) for mistaken, reason in (wrong or {}).items()}
    # A row of cards is one argument.
    calls = [case if type(case) is tuple else (case,) for case in listed]
    name = getattr(function, "__name__", "f").replace("<lambda>", "f")
    results = tee(_results(function, calls), 1 + len(reasons))  # Each case is run only once.
    if not (said := _difference(name, results[0], reference, calls)):
        text = ngettext(
            "Right in the {count} case tried!", "Right in all {count} cases!", len(calls)
        )
        return Feedback(text.format(count=len(calls)), "good")
    for (mistaken, reason), again in zip(reasons.items(), results[1:], strict=True):
        with suppress(DosError):  # A mistaken function may well fail.
            if said.tone == "wrong" and not _difference(name, again, mistaken, calls):
                return replace(reason, text=f"{in_one_line(reason.text)} {said.text}")
    return said


def _results(function: Function, calls: Calls) -> Iterator[object]:
    """What it returns for each call, or the `CodeFailed` that says why it did not."""
    for arguments in calls:
        try:
            yield patiently(function, *deepcopy(arguments), seconds=SECONDS)
        except CodeFailed as error:
            yield ... if isinstance(error.__cause__, NotImplementedError) else error


def _difference(
    name: str, results: Iterator[object], other: Function, calls: Calls
) -> Feedback | None:
    for number, arguments in enumerate(calls):
        call = f"{name}({', '.join(map(_short.repr, arguments))})"
        try:
            wanted = other(*deepcopy(arguments))
        except Exception as error:
            message = _("The reference fails for {call}: {error}")
            raise DosError(message.format(call=call, error=repr(error))) from error
        got = next(results)
        if isinstance(got, CodeFailed):
            text = _("{call} stopped with an error. {error}")
            return Feedback(text.format(call=call, error=got), "wrong")
        if _same(got, wanted):
            continue
        if got is ... or (got is None and not number):
            text = _(
                "Not yet. Write {name} so that it returns its answer, then run the cell again."
            )
            return Feedback(text.format(name=name))
        text = _("{call} gives {got}, but it should give {wanted}.")
        shown = {"got": _short.repr(got), "wanted": _short.repr(wanted)}
        return Feedback(text.format(call=call, **shown), "wrong")
    return None


def _same(got: Any, wanted: Any) -> bool:
    if isinstance(wanted, list | tuple) and isinstance(got, list | tuple):
        return len(got) == len(wanted) and all(map(_same, got, wanted))
    if isinstance(wanted, dict) and isinstance(got, dict):
        return got.keys() == wanted.keys() and all(_same(got[k], wanted[k]) for k in wanted)
    try:
        if isinstance(got, float | sympy.Float) or isinstance(wanted, float | sympy.Float):
            return not isinstance(got, str) and math.isclose(got, wanted, rel_tol=1e-9)
        if got == wanted:
            return True
        difference = got - wanted
        return isinstance(difference, sympy.Expr) and sympy.simplify(difference.doit()) == 0
    except (TypeError, ValueError, OverflowError):
        return False


class CheckView(Block):
    def __init__(self, desk: Desk, said: Feedback, id: str | None) -> None:
        super().__init__(desk)
        self.said, self.id, self.solved = said, read_id(id), said.tone == "good"
        if self.id and said.tone != "info":
            self.locker.update(partial(self._record, self.id))

    def _record(self, name: str, progress: Progress) -> None:
        if self.said.slip and name not in progress.tasks:  # Running it again is no new slip.
            progress.note_slip(self.said.slip)
        progress.note_task(name, FIRST_TRY if self.solved else STARTED)

    def traits(self) -> dict[str, Any]:
        return {"solved": self.solved, "feedback": self.said.text}

    @property
    def _status(self) -> str:
        return _("Solved") if self.solved else _("Your code")

    def render(self) -> Html:
        status = tag("p.status", icon("check" if self.solved else "code"), self._status)
        style = "div.task.panel.solved" if self.solved else "div.task.panel"
        return tag(style, status, ui.bubble(self.said), solved_mark(self.solved), data_task=self.id)

    def describe(self) -> str:
        return self.said.text

    def picture(self) -> Html:
        return notice_svg(self._status, self.said.text)
