"""A running lesson on the board: who is at which section, and what they answered to each block."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.blocks.drill import Drill
from dos_edu.blocks.explain import Explain
from dos_edu.blocks.sharing import run_id
from dos_edu.hosts.parts.reading import Reading
from dos_edu.hosts.parts.running import Placed
from dos_edu.i18n import _
from dos_edu.learner.answers import WRONG
from dos_edu.learner.standing import AT_ONCE, LATER, MISSED, UNANSWERED
from dos_edu.school.live.answers_panel import chips, named_tally
from dos_edu.school.live.block_marks import (
    BEGUN,
    MARK_NAMES,
    counted_answers,
    is_answered,
    is_recorded,
    mark_of,
    stops,
)
from dos_edu.school.live.block_pictures import groups_of, name_of, question_of, right_answer
from dos_edu.school.live.block_projector import reveal_switch
from dos_edu.school.live.pooling import pooled
from dos_edu.school.live.pupil import Pupil, by_name
from dos_edu.school.live.room import Room
from dos_edu.school.live.watching import doing, in_lesson
from dos_edu.school.live.written import written_panel
from dos_edu.ui import controls as ui

MISSES_SHOWN = 6


class LessonView:
    """One drawing of the outline, beside the block that has the `key`, or else the first."""

    def __init__(
        self, room: Room, reading: Reading, key: str, choose: Callable[[str], object]
    ) -> None:
        self._room, self._reading, self._choose = room, reading, choose
        self._stops, self._pupils = stops(reading), in_lesson(room)
        self._at_it = [p for p in self._pupils if room.seats.is_online(p) and p.is_in_lesson]
        self._sections = {pupil: pupil.section for pupil in self._at_it}
        blocks = {stop.placed.key: stop.placed for stop in self._stops}
        self._chosen = blocks.get(key) or next(iter(blocks.values()), None)

    def render(self, projected: str, project: Callable[[str], object]) -> Html:
        outline = map(self._section, range(len(self._reading.sections)))
        answers = self._chosen and self._block(self._chosen, projected, project)
        return tag(
            "div.lesson-view",
            tag("div.lesson-outline", outline, role="group", aria_label=self._reading.title),
            tag("div.lesson-side", answers, _stuck(self._at_it)),
            data_key=f"lesson-{self._room.row.page}",
        )

    def _section(self, number: int) -> Html:
        room, headings = self._room, self._reading.sections
        last, held = len(headings) - 1, room.held_at
        here, is_held = (
            [p for p in self._at_it if self._sections[p] == number],
            held == number < last,
        )
        hold = number < last and ui.button(
            f"hold-{number}",
            _("Hold here"),
            partial(room.hold, None if is_held else number),
            "btn.quiet.hold",
            aria_pressed="true" if is_held else "false",
            aria_label=f"{_('Hold here')}: {headings[number]}",
        )
        names = _names(here)
        who = tag(
            "p.who",
            names and (icon("person"), tag("b", len(here)), tag("span", names)),
            title=names,
        )
        return tag(
            "section.closed" if held is not None and number > held else "section",
            tag("div.section-head", tag("div", tag("h3", headings[number]), who), hold),
            (self._row(placed) for section, placed in self._stops if section == number),
            is_held and _gate(room, number, last),
            data_key=f"section-{number}",
        )

    def _row(self, placed: Placed) -> Html:
        pupils = self._pupils
        marks = Counter(mark_of(placed, pupil) for pupil in pupils)
        parts = (
            tag(f"i.{MARK_NAMES[mark]}", style=f"flex:{marks[mark]}")
            for mark in (AT_ONCE, LATER, MISSED, BEGUN, UNANSWERED)
            if marks[mark]
        )
        count = f"{len(pupils) - marks[UNANSWERED]}/{len(pupils)}"
        bar = is_recorded(placed) and (tag("span.marks-bar", parts), tag("small", count))
        return ui.button(
            f"block-{placed.key}",
            join(tag("span.asked", name_of(placed)), bar),
            partial(self._choose, placed.key),
            "block-row",
            meaning=placed.key,  # Its counts change under the teacher's pointer.
            aria_current=placed is self._chosen,
        )

    def _block(self, placed: Placed, projected: str, project: Callable[[str], object]) -> Html:
        room, is_projected, right = self._room, placed.key == projected, right_answer(placed)
        projecting = ui.switch(
            "project-block",
            _("Project without names"),
            partial(project, "" if is_projected else placed.key),
            "btn.switch",
            meaning=placed.key,
            is_on=is_projected,
        )
        return tag(
            "div.panel.class-answers.block-answers",
            ui.row(projecting, reveal_switch(room, placed)),
            question_of(placed),
            right and tag("p.right-answer", tag("span", _("Right answer")), tag("b", right)),
            _work(room, placed),
            is_recorded(placed) and _standing(placed, self._pupils),
            tabindex=0,
            data_key=f"answers-{placed.key}",
        )


def _names(pupils: Iterable[Pupil]) -> str:
    return _(", ").join(pupil.name for pupil in pupils)


def _gate(room: Room, number: int, last: int) -> Html:
    following = number + 1 < last and ui.button(
        f"let-on-{number}", _("One more section"), partial(room.hold, number + 1), once=True
    )
    return tag(
        "div.gate",
        tag("b", _("The class stops here."), data_announce=True),
        following,
        ui.button("let-go", _("Open the rest"), partial(room.hold, None), once=True),
    )


def _stuck(at_it: Sequence[Pupil]) -> Html:
    names = _names(pupil for pupil in at_it if doing(pupil).trouble)
    text = tag("span", names) if names else tag("span.note", _("Nobody"))
    return tag(f"p.stuck-line.{names and 'has-some'}", tag("b", _("Stuck now")), text, tabindex=0)


def _work(room: Room, placed: Placed) -> Child:
    if isinstance(placed.block, Explain):
        return written_panel(room, placed)
    if is_answered(placed):
        misses = isinstance(placed.block, Drill) and _latest_misses(room, placed)
        return named_tally(groups_of(room, placed)), misses
    if picture := pooled(room, placed, True):
        return tag("div.block-picture", picture), _own_results(room, placed)
    states = defaultdict(list)
    for pupil, view in room.views(placed.key).items():
        states[view.desk.describe()].append(pupil)
    rows = (
        tag("li", tag("span", state), tag("b", _names(by_name(some))))
        for state, some in sorted(states.items(), key=lambda row: -len(row[1]))
    )
    return tag("div.latest-answers", tag("ul", rows, tabindex=0))


def _own_results(room: Room, placed: Placed) -> Child:
    """The names behind a pooled picture, with each one's guess and run, or design."""
    tasks, rows = (placed.key, run_id(placed.key)), []
    for pupil in by_name(room.pupils):
        if given := [pupil.progress.latest[t].given for t in tasks if t in pupil.progress.latest]:
            rows.append(tag("li", tag("b", pupil.name), tag("span", " → ".join(given))))
    return bool(rows) and tag("div.latest-answers", tag("ul", rows))


def _latest_misses(room: Room, placed: Placed) -> Child:
    misses = [
        (answer, pupil.name)
        for pupil in room.pupils
        for answer in counted_answers(placed, pupil)
        if answer.verdict == WRONG
    ]
    rows = [
        tag("li", tag("span", answer.question), tag("span", tag("b", name), " ", chips([answer])))
        for answer, name in sorted(misses, reverse=True)[:MISSES_SHOWN]
    ]
    return bool(rows) and tag(
        "div.latest-answers", tag("h3", _("Latest mistakes")), tag("ul", rows, tabindex=0)
    )


def _standing(placed: Placed, pupils: Sequence[Pupil]) -> Child:
    """The groups have first tries, so this tells what has come of the wrong ones."""
    texts = {
        LATER: _("Solved after a miss: {names}"),
        MISSED: _("Not solved yet: {names}"),
        UNANSWERED: _("No answer yet: {names}"),
    }
    marks = {pupil: mark_of(placed, pupil) for pupil in pupils}
    return [
        tag("p.note", text.format(names=names))
        for mark, text in texts.items()
        if (names := _names(pupil for pupil in pupils if marks[pupil] == mark))
    ]
