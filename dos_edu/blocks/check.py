"""A verdict on a function that a learner wrote."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from inspect import isgenerator, signature
from itertools import islice, tee, zip_longest
from operator import length_hint
from typing import Any, NamedTuple

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.art.prose import in_one_line
from dos_edu.art.tables import notice_svg
from dos_edu.blocks.base import MarkedBlock, Reason, read_reason, solved_mark, wrong_argument
from dos_edu.blocks.block import presenter
from dos_edu.blocks.difference import ABSENT, Difference, difference, unrolled
from dos_edu.errors import DosError
from dos_edu.i18n import _, ngettext
from dos_edu.learner.answers import AFTER_A_MISS, FIRST, WRONG, Answer
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import Progress
from dos_edu.learner.standing import FIRST_TRY, SOLVED, STARTED
from dos_edu.time_limit import CodeFailed, call_with_time_limit
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, View

MAX_CASES = 10_000
SECONDS = 15  # For one case. Expanding a polynomial is slow on a tablet.
MAX_SHOWN = 80  # Characters of one value.
AROUND = 16  # Characters on each side of where longer ones differ.
Function = Callable[..., object]
Calls = list[tuple[object, ...]]

_short = reprlib.Repr()
_short.maxother = _short.maxlong = _short.maxstring = MAX_SHOWN
_short.maxlist = _short.maxtuple = 12


class CallResult(NamedTuple):
    """The result of one call of a function, with its arguments."""

    result: object
    arguments: tuple[object, ...]  # As the call left them.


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
    calls = [tuple(map(_copyable, case if type(case) is tuple else (case,))) for case in listed]
    results = tee(_results(function, calls), 1 + len(reasons))  # Each case is run only once.
    if not (said := _first_fault(function, results[0], reference, calls)):
        text = ngettext(
            "Right in the {count} case tried!", "Right in all {count} cases!", len(calls)
        )
        return Feedback(text.format(count=len(calls)), "good")
    for (mistaken, reason), again in zip(reasons.items(), results[1:], strict=True):
        with suppress(DosError):  # A mistaken function may well fail.
            if said.tone == "wrong" and not _first_fault(function, again, mistaken, calls):
                return replace(reason, text=f"{in_one_line(reason.text)} {said.text}")
    return said


def _copyable(argument: Any) -> object:
    """Each call gets its own copy, and Python cannot copy a generator."""
    return iter(list(islice(argument, MAX_CASES))) if isgenerator(argument) else argument


def _outcome(function: Function, arguments: tuple[object, ...]) -> CallResult:
    copies = deepcopy(arguments)
    return CallResult(unrolled(function(*copies)), copies)


def _results(function: Function, calls: Calls) -> Iterator[CallResult | CodeFailed]:
    for arguments in calls:
        try:
            yield call_with_time_limit(_outcome, function, arguments, seconds=SECONDS)
        except CodeFailed as error:
            is_unwritten = isinstance(error.__cause__, NotImplementedError)
            yield CallResult(..., arguments) if is_unwritten else error


def _first_fault(
    function: Function, results: Iterator[CallResult | CodeFailed], other: Function, calls: Calls
) -> Feedback | None:
    name = getattr(function, "__name__", "f").replace("<lambda>", "f")
    for number, arguments in enumerate(calls):
        call = f"{name}({', '.join(map(_short.repr, arguments))})"
        try:
            wanted = _outcome(other, arguments)
        except Exception as error:
            message = _("The reference fails for {call}: {error}")
            raise DosError(message.format(call=call, error=repr(error))) from error
        got = next(results)
        if isinstance(got, CodeFailed):
            text = _("{call} stopped with an error. {error}")
            return Feedback(text.format(call=call, error=got), "wrong")
        is_unwritten = got.result is ... or (got.result is None and not number)
        for index, before in enumerate(arguments):
            ours, theirs = got.arguments[index], wanted.arguments[index]
            # A reference that sorts its argument on the way to a result asks nobody to do so.
            matters = wanted.result is None or length_hint(theirs) != length_hint(before)
            found = difference(ours, theirs) if matters else None
            if found and not difference(deepcopy(before), before):  # Else == tells nothing.
                fault = _described(_parameter(function, index), _narrowed(found, ours, theirs))
                text = _("After {call}: {fault}").format(call=call, fault=fault)
                is_idle = is_unwritten and not difference(ours, before)
                return Feedback(text, "info" if is_idle else "wrong")
        if not (found := difference(got.result, wanted.result)):
            continue
        if is_unwritten:
            text = _(
                "Not yet. Write {name} so that it returns its answer, then run the cell again."
            )
            return Feedback(text.format(name=name))
        found = _narrowed(found, got.result, wanted.result)
        if found.path or found.is_member:
            return Feedback(_described(call, found), "wrong")
        text = _("{call} gives {got}, but it should give {wanted}.")
        return Feedback(text.format(call=call, **_excerpts(found)), "wrong")
    return None


def _parameter(function: Function, index: int) -> str:
    with suppress(ValueError, IndexError):
        return list(signature(function).parameters)[index]
    return f"args[{index}]"


def _narrowed(found: Difference, got: object, wanted: object) -> Difference:
    """Short values are shown whole, and long ones where they differ."""
    is_short = max(len(_written(got)), len(_written(wanted))) <= MAX_SHOWN // 2
    return Difference((), got, wanted) if is_short else found


def _described(whole: str, found: Difference) -> str:
    steps = [f"[{_short.repr(key)}]" for key in found.path]
    shown = _excerpts(found)
    if found.got is not ABSENT and found.wanted is not ABSENT:
        text = _("{place} is {got}, but it should be {wanted}.")
        return text.format(place=whole + "".join(steps), **shown)
    is_missing = found.got is ABSENT
    item = shown["wanted" if is_missing else "got"]
    if not found.is_member:
        item = _("{item} at {index}").format(item=item, index=steps.pop())
    text = _("{place} lacks {item}.") if is_missing else _("{place} should not have {item}.")
    return text.format(place=whole + "".join(steps), item=item)


def _excerpts(found: Difference) -> dict[str, str]:
    """Both values as text, cut so that the first difference is in view."""
    values = {"got": found.got, "wanted": found.wanted}
    texts = {role: _written(value) for role, value in values.items()}
    are_alike = texts["got"] == texts["wanted"]
    start = next((i for i, (a, b) in enumerate(zip_longest(*texts.values())) if a != b), 0)
    is_long = max(map(len, texts.values())) > MAX_SHOWN
    start, end = (max(start - AROUND, 0), start + AROUND) if is_long else (0, MAX_SHOWN)
    for role, text in texts.items():
        texts[role] = "…" * bool(start) + text[start:end] + "…" * (len(text) > end)
        if are_alike:
            texts[role] += f" ({type(values[role]).__name__})"
    return texts


def _written(value: object) -> str:
    with suppress(Exception):  # Python refuses to write the hugest integers.
        if type(value).__repr__ is object.__repr__ and hasattr(value, "__dict__"):
            return f"{type(value).__name__}({vars(value)})"
        return repr(value)
    return "…"


class CheckView(View):
    """A panel that shows a verdict. With an `id`, making it records the result."""

    def __init__(self, desk: Desk, said: Feedback, id: str | None) -> None:
        super().__init__(desk)
        self.feedback, self.id, self.solved = said, id, said.tone == "good"
        if self.id and said.tone != "info":
            answer = Answer(question=_("Your code"), given=said.text, task=self.id)
            self.profiles.update(partial(self._record, self.profiles.stamped(answer)))

    def _record(self, answer: Answer, progress: Progress) -> None:
        """Running a cell again with the same outcome is no new answer, and no new slip."""
        is_first, last = answer.task not in progress.tasks, progress.latest.get(answer.task)
        if progress.has_solved(answer.task) or (last and last.given == answer.given):
            return
        if self.solved:
            verdict, state = (FIRST, FIRST_TRY) if is_first else (AFTER_A_MISS, SOLVED)
            progress.add(answer._replace(verdict=verdict, state=state))
        else:
            slip = self.feedback.slip if is_first and self.feedback.slip else ""
            progress.add(
                answer._replace(verdict=WRONG, state=STARTED, first_miss=is_first, slip=slip)
            )

    @property
    def _status(self) -> str:
        return _("Solved") if self.solved else _("Your code")

    def render(self) -> Html:
        status = tag("p.status", icon("check" if self.solved else "code"), self._status)
        style = "div.task.panel.solved" if self.solved else "div.task.panel"
        return tag(
            style, status, ui.bubble(self.feedback), solved_mark(self.solved), data_task=self.id
        )

    def describe(self) -> str:
        return self.feedback.text

    def picture(self) -> Html:
        return notice_svg(self._status, self.feedback.text)


class Check(MarkedBlock):
    """The block of `lessons.check`. The function was tried once, and this is its verdict."""

    def __init__(self, said: Feedback, id: str | None = None) -> None:
        super().__init__(id)
        self.said = said
        # With no kernel, no learner can have written the function. So nothing is recorded.
        self._is_the_authors = presenter.get() is not None

    def make_view(self, desk: Desk) -> CheckView:
        return CheckView(desk, self.said, None if self._is_the_authors else self.id)
