"""The board's first tab: who is in, what each is doing, and who needs help."""

from collections.abc import Callable
from functools import partial

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import N_, _
from dos_edu.learner.answers import shortened
from dos_edu.learner.standing import AT_ONCE, is_finished
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.answers_panel import AnswersPanel, chips
from dos_edu.school.live.block_marks import BEGUN, MARK_NAMES, is_marked, mark_of, stops
from dos_edu.school.live.joining import joining_panel
from dos_edu.school.live.lesson_panel import LessonPanel
from dos_edu.school.live.pupil import Pupil, by_name
from dos_edu.school.live.pupil_pages import FREE_CHOICE, START, TABLES, TASK, TOGETHER
from dos_edu.school.live.pupil_panel import PupilPanel
from dos_edu.school.live.room import Room
from dos_edu.school.live.school import School
from dos_edu.school.live.seating_panel import SeatingPanel
from dos_edu.school.live.tracks_panel import TracksPanel, track_words
from dos_edu.school.live.watching import Doing, Presence, doing, presence
from dos_edu.ui import controls as ui

MAX_LABEL, MAX_ASKED = 24, 40
USUAL = ("01_rules", "02_double_matches", "03_sum_practice", "04_play")  # The rest are under More.
_AWAY = {
    Presence.CUT_OFF: N_("Cut off"),
    Presence.HAD_A_TURN: N_("Had a turn"),
    Presence.ABSENT: N_("Not here"),
}


class LiveTab:
    """The board's tab with a card for each pupil, or else the class's answers to a question."""

    def __init__(self, school: School, project_answers: Callable[[ClassTask, int], object]) -> None:
        self.school, self.showing = school, "pupils"
        self.panel, self.lesson, self.tracks = PupilPanel(), LessonPanel(), TracksPanel()
        self.answers = AnswersPanel(project_answers)
        self.seating = SeatingPanel(self.panel.choose)

    def render(self, onward: Child, to_list: Child) -> Html:
        room = self.school.room
        pupils = by_name(room.pupils)
        states = {pupil: presence(room, pupil) for pupil in pupils}
        work = {pupil: doing(pupil) for pupil in pupils if states[pupil] == Presence.WORKING}
        views = {"pupils": _("By pupil"), "answers": _("By question")}
        switch = room.row.task and ui.setting(self, "showing", _("What the board shows"), views)
        if room.task and self.showing == "answers":
            body = self.answers.render(room, room.task)
        else:
            seating = room.seating  # Whoever is at a table is shown there.
            others = (p for p in pupils if not seating.of(p) or seating.is_away(p))
            cards = (self._card(room, p, states[p], work.get(p)) for p in others)
            body = tag("div.roster", cards, data_key="all")
        empty = _("Children pick an animal as they join. With a class list, they tap their name.")
        return join(
            tag(
                "div.live-top",
                joining_panel(self.school),
                self._steering(room, onward),
                _summary(room, states, work),
            ),
            self.lesson.render(
                room, (switch, self.tracks.buttons(room), self.seating.button(room))
            ),
            self.tracks.render(room),
            self.panel.render(room),
            self.seating.render(room),
            body,
            not pupils and tag("div.panel.finish", tag("p", empty), to_list),
        )

    def _steering(self, room: Room, onward: Child) -> Html:
        usual = [page for page in FREE_CHOICE if page in USUAL or page == room.row.page]
        pages = {START: _("Free choice")} | {page: _(LESSONS[page].title) for page in usual}
        pages[TABLES] = _(TOGETHER.title)
        if room.task:
            pages[TASK] = _("Class task")
        if room.reading:
            pages[room.row.page] = shortened(room.reading.title, MAX_LABEL)
        label = _("Move everyone to")
        # A tap on the page that is chosen gathers the strays.
        moving = ui.choice("move", label, pages, room.row.page, room.send_everyone, repeats=True)
        rest = {page: _(LESSONS[page].title) for page in FREE_CHOICE if page not in usual}
        more = ui.more(
            ui.row(
                ui.button(f"move-{page}", title, partial(room.send_everyone, page))
                for page, title in rest.items()
            )
        )
        buttons = ui.row(onward, pause_button(room), more)
        return tag("div.panel", ui.captioned(label, moving), buttons)

    def _card(self, room: Room, pupil: Pupil, state: Presence, work: Doing | None) -> Html:
        is_at_task = bool(room.task) and (pupil.row.page if work else room.row.page) == TASK
        marks = _marks(pupil) if is_at_task else _lesson_marks(room, pupil)
        where = work.where if work else _(_AWAY[state])
        if work and is_finished(marks) and BEGUN not in marks:
            where = _("Finished") if not work.question else f"{_('Finished')} · {work.where}"
        track = (is_at_task or bool(pupil.row.next_track)) and tag("small", track_words(pupil))
        face = join(
            portrait(pupil.row.picture),
            tag(
                "span.words",
                tag("b.name", pupil.name),
                tag("span", where),
                work and work.question and tag("span.asked", work.question),
                _dots(marks),
                (work or track) and tag("span.last-line", work and _last_tries(work), track),
            ),
        )
        style = "stuck" if work and work.trouble else state.value
        # Its label stays the same while the pupil works, so that a click on it is never stale.
        choose = partial(self.panel.choose, pupil.row.id)
        return ui.button(
            f"pupil-{pupil.row.id}", face, choose, f"pupil.{style}", meaning=pupil.name
        )


def pause_button(room: Room) -> Html:
    is_paused = bool(room.row.is_paused)
    return ui.button(
        "pause",
        _("Go on") if is_paused else _("Pause all screens"),
        partial(room.pause, not is_paused),
        "btn.call" if is_paused else "btn",
        icon="next" if is_paused else "catch",
    )


def _summary(room: Room, states: dict[Pupil, Presence], work: dict[Pupil, Doing]) -> Html:
    counts = _("In: {here} of {total}").format(here=len(work), total=len(states))
    if room.task:
        done = sum(is_finished(_marks(pupil)) for pupil in states)
        counts += " · " + _("Finished the task: {count}").format(count=done)
    names = {state: [pupil.name for pupil in states if states[pupil] == state] for state in _AWAY}
    away = (
        tag("p", tag("b", f"{_(_AWAY[state])} ({len(some)}): "), _(", ").join(some))
        for state, some in names.items()
        if some
    )
    stuck = (
        tag(
            "li",
            tag("b", pupil.name),
            f" {now.where}: ",
            tag("b", shortened(now.question, MAX_ASKED)),
            chips(now.tries),
            f" · {now.trouble}",
        )
        for pupil, now in work.items()
        if now.trouble
    )
    # Its lists scroll, so the keyboard must be able to reach them.
    return tag(
        "div.panel.summary",
        tag("div", tag("h2", counts), tag("div.note.away", away, tabindex=0)),
        tag(
            "div.stuck-list",
            tag("h2", _("Stuck now")),
            tag("ul", join(stuck) or tag("li.note", _("Nobody")), tabindex=0),
        ),
        data_key="summary",
    )


def _last_tries(work: Doing) -> Child:
    """A card has room for a few numbers, or for one longer answer."""
    are_short = all(len(answer.given) <= 2 for answer in work.tries)
    return chips(work.tries if are_short else work.tries[-1:])


def _marks(pupil: Pupil) -> str:
    return pupil.go_at(pupil.task).marks


def _lesson_marks(room: Room, pupil: Pupil) -> str:
    found = stops(room.reading) if room.reading else ()
    return "".join(mark_of(placed, pupil) for _section, placed in found if is_marked(placed))


def _dots(marks: str) -> Html | None:
    if not marks:
        return None
    label = _("Right at the first try: {right} of {total}.")
    label = label.format(right=marks.count(AT_ONCE), total=len(marks))
    dots = (tag(f"i.{MARK_NAMES[mark]}") for mark in marks)
    return tag("span.dots", dots, role="img", aria_label=label)
