"""The board's steps for moving work to another pupil, and its list of moves to undo."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _, ngettext
from dos_edu.learner.answers import FIRST, Answer
from dos_edu.learner.progress import name_key
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.answers_panel import chips
from dos_edu.school.live.moving import Transfer, WorkToMove, move, moves, undo
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.room import Room
from dos_edu.school.live.sittings import Answers, questions, sittings
from dos_edu.school.results.period import written_day
from dos_edu.ui import controls as ui

SHOWN = 4  # Sittings, until the teacher asks for older ones.
Id = tuple[int, str]


class MovePanel:
    """Asks which work was not `giver`'s, and whose it is.

    A tick belongs to a question's first answer. What a child answers while the teacher is
    choosing joins a sitting that is ticked as a whole.
    """

    def __init__(
        self, room: Room, giver: Pupil, close: Callable[[], object], twin: Pupil | None = None
    ) -> None:
        self.room, self.giver, self.taker, self._close = room, giver, twin, close
        self._whole: set[Id] = set()
        self._single: set[Id] = set()
        self._has_undated, self._opened, self._shown = False, Answer().id, SHOWN
        if twin or (len(sittings(giver)) == 1 and not giver.progress.undated):
            self._tick_all()

    def _tick_all(self) -> None:
        self._whole, self._has_undated = {each[0].id for each in sittings(self.giver)}, True

    def _ticked(self, sitting: Answers) -> Answers:
        if sitting[0].id in self._whole:
            return sitting
        if not any(answer.id in self._single for answer in sitting):
            return []
        return [a for tries in questions(sitting) if tries[0].id in self._single for a in tries]

    def _work(self, found: list[Answers]) -> WorkToMove:
        answers = tuple(answer for each in reversed(found) for answer in self._ticked(each))
        return WorkToMove(answers, self.giver.progress.undated if self._has_undated else ())

    def _toggle_sitting(self, sitting: Answers) -> None:
        self._whole ^= {sitting[0].id}
        self._single -= {answer.id for answer in sitting}

    def _toggle_question(self, sitting: Answers, first: Id) -> None:
        if sitting[0].id in self._whole:
            self._whole.remove(sitting[0].id)
            self._single |= {tries[0].id for tries in questions(sitting)}
        self._single ^= {first}

    def _move(self, taker: Pupil) -> None:
        move(self.room, self.giver, taker, self._work(sittings(self.giver)))
        self._close()

    def render(self) -> Html:
        found, undated = sittings(self.giver), self.giver.progress.undated
        older = partial(setattr, self, "_shown", self._shown + 5 * SHOWN)
        toggle = partial(setattr, self, "_has_undated", not self._has_undated)
        words = _("Undated work"), _("From before dates were kept. It moves as a whole.")
        items = (
            map(self._sitting, found[: self._shown]),
            bool(undated)
            and tag("li", _tick("undated", _words(*words), self._has_undated, toggle)),
        )
        more = (
            len(found) > self._shown and ui.button("older", _("Show older work"), older),
            len(found) + bool(undated) > 1
            and ui.button("tick-all", _("Select all"), self._tick_all),
        )
        which = _("Which work did another child do as {name}?").format(name=self.giver.name)
        others = [pupil for pupil in self.room.roster.everyone if pupil is not self.giver]
        taker, work = self.taker if self.taker in others else None, self._work(found)
        label = _("Move to {name}").format(name=taker.name) if taker else _("Move the work")
        moving = partial(self._move, taker) if taker and work else None
        return join(
            tag(
                "div.pupil-body",
                tag("section", tag("h3", which), tag("ul.sittings", items), ui.row(more)),
                tag(
                    "section",
                    tag("h3", _("Who did it?")),
                    pupil_buttons("taker", others, partial(setattr, self, "taker"), taker),
                ),
                data_key="moving",
            ),
            tag(
                "div.pupil-foot",
                tag(
                    "p",
                    _amount(work) if work else _("Select the work to move."),
                    data_announce=True,
                ),
                ui.button("cancel", _("Cancel"), self._close),
                ui.button("move-work", label, moving, "btn.primary", icon="next", once=True),
            ),
        )

    def _sitting(self, sitting: Answers) -> Html:
        first, asked, ticked = sitting[0], questions(sitting), set(self._ticked(sitting))
        key, is_open = f"{first.time}-{first.key}", self._opened == first.id
        right = _("Right at the first try: {right} of {total}").format(
            right=sum(tries[-1].verdict == FIRST for tries in asked), total=len(asked)
        )
        about = " · ".join(filter(None, [first.lesson, right]))
        state = len(ticked) == len(sitting) or (None if ticked else False)
        toggle = partial(self._toggle_sitting, sitting)
        opening = ui.button(
            f"open-{key}",
            _("Answers"),
            partial(setattr, self, "_opened", Answer().id if is_open else first.id),
            "btn.quiet",
            icon="eye",
            aria_expanded=str(is_open).lower(),
        )
        lines = (
            _tick(
                f"question-{tries[0].time}-{tries[0].key}",
                join(tag("span.asked", tries[0].question), chips(tries)),
                tries[0] in ticked,
                partial(self._toggle_question, sitting, tries[0].id),
            )
            for tries in asked
        )
        return tag(
            "li",
            _tick(f"sitting-{key}", _words(_when(sitting), about), state, toggle),
            opening,
            is_open and tag("div.questions", lines),
            data_key=key,
        )


def pupil_buttons(
    key: str,
    pupils: Sequence[Pupil],
    choose: Callable[[Pupil], object],
    chosen: Pupil | None = None,
) -> Html:
    buttons = (
        ui.button(
            f"{key}-{pupil.row.id}",
            join(portrait(pupil.row.picture), tag("span.name", pupil.name)),
            partial(choose, pupil),
            "btn.has-left" if pupil.row.has_left else "btn",
            aria_pressed=str(pupil is chosen).lower(),
        )
        for pupil in sorted(pupils, key=lambda each: (each.row.has_left, name_key(each.name)))
    )
    return tag("div.pupil-picks", buttons)


def moves_list(room: Room, pupil: Pupil) -> Child:
    def item(done: Transfer) -> Html:
        text = _("Moved from {giver} to {taker}")
        text = text.format(giver=done.giver.name, taker=done.taker.name)
        about = [_amount(done.work), *[_when(a) for a in [done.work.answers] if a]]
        back = partial(undo, room, done)
        return tag(
            "li",
            _words(text, " · ".join(about)),
            ui.button(f"undo-{done.key}", _("Move it back"), back, icon="undo", once=True),
            data_key=done.key,
        )

    found = moves(room, pupil)
    return bool(found) and tag("ul.moves", map(item, found), data_announce=True)


def _tick(key: str, face: Html, state: bool | None, toggle: Callable[[], object]) -> Html:
    """The face may grow as a child works, and a tap still counts."""
    return ui.switch(key, face, toggle, "tick", is_on=state, meaning=key)


def _words(title: str, about: str) -> Html:
    return tag("span.words", tag("b", title), tag("small", about))


def _amount(work: WorkToMove) -> str:
    count = len(questions(work.answers))
    dated = ngettext("{count} question", "{count} questions", count).format(count=count)
    return " + ".join([dated] * bool(count) + [_("Undated work")] * bool(work.undated))


def _when(answers: Sequence[Answer]) -> str:
    first, last = (datetime.fromtimestamp(a.time / 1000) for a in (answers[0], answers[-1]))
    days = dict.fromkeys(written_day(each.date()) for each in (first, last))
    times = dict.fromkeys(f"{each:%H:%M}" for each in (first, last))
    return " – ".join(days) if len(days) > 1 else f"{next(iter(days))} · {'–'.join(times)}"
