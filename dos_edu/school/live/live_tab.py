"""The board's first tab: who is in, what each is doing, and who needs help."""

from functools import partial

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.class_task.suggestion import suggest_track
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.learner.progress import AT_ONCE, is_finished, name_key
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.joining import joining_panel
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import FREE_CHOICE, START, TASK
from dos_edu.school.live.pupil_panel import PupilPanel
from dos_edu.school.live.room import Room
from dos_edu.school.live.school import School
from dos_edu.school.live.watching import Doing, doing
from dos_edu.ui import controls as ui

_MARK_NAMES = {"1": "at-once", "0": "later", "x": "missed", "-": "open"}


class LiveTab:
    """The board's tab with a card for each pupil."""

    def __init__(self, school: School) -> None:
        self.school, self.panel = school, PupilPanel()

    def render(self, to_task: Child, to_list: Child) -> Html:
        room = self.school.room
        pupils = sorted(room.pupils, key=lambda pupil: name_key(pupil.name))
        work = {pupil: doing(pupil) for pupil in pupils if room.seats.is_online(pupil)}
        empty = _("Children pick an animal as they join. With a class list, they tap their name.")
        return join(
            tag(
                "div.live-top",
                joining_panel(self.school),
                self._steering(room, to_task),
                _summary(room, pupils, work),
            ),
            self.panel.render(room),
            tag("div.roster", (self._card(room, p, work.get(p)) for p in pupils), data_key="all"),
            not pupils and tag("div.panel.finish", tag("p", empty), to_list),
        )

    def _steering(self, room: Room, to_task: Child) -> Html:
        pages = {START: _("Free choice")} | {page: _(LESSONS[page].title) for page in FREE_CHOICE}
        if room.task:
            pages[TASK] = _("Task {code}").format(code=room.task.code)
        is_paused = bool(room.row.is_paused)
        pause = ui.button(
            "pause",
            _("Go on") if is_paused else _("Pause all screens"),
            partial(room.update, is_paused=not is_paused),
            "btn.call" if is_paused else "btn",
            icon="next" if is_paused else "catch",
        )
        is_differing = any(_suggestion(room, p) != _track(p) for p in room.pupils)
        use = partial(_use_suggestions, room) if is_differing else None
        suggested = bool(room.task) and ui.button(
            "suggested", _("Use the suggested tracks"), use, icon="bulb"
        )
        label = _("Move everyone to")
        moving = ui.choice("move", label, pages, room.row.page, room.send_everyone)
        return tag("div.panel", ui.captioned(label, moving), ui.row(to_task, pause, suggested))

    def _card(self, room: Room, pupil: Pupil, work: Doing | None) -> Html:
        marks, suggested = _marks(pupil), _suggestion(room, pupil)
        away = _("Cut off") if room.seats.is_held(pupil) else _("Not here")
        where = work.where if work else away
        if work and pupil.row.page == TASK and is_finished(marks):
            where = _("Finished") if not work.question else f"{_('Finished')} · {work.where}"
        state = "absent" if not work else "stuck" if work.trouble else ""
        track = _(TRACKS[_track(pupil)]) if room.task else None
        if suggested != _track(pupil):
            track = _("{track} (suggested: {other})").format(
                track=track, other=_(TRACKS[suggested])
            )
        face = join(
            portrait(pupil.row.picture),
            tag(
                "span.words",
                tag("b", pupil.name),
                tag("span", where),
                work and work.question and tag("span.asked", work.question),
                _dots(marks),
                tag("small", track),
            ),
        )
        # Its label stays the same while the pupil works, so that a click on it is never stale.
        choose = partial(self.panel.choose, pupil.row.id)
        return ui.button(
            f"pupil-{pupil.row.id}", face, choose, f"pupil.{state}", meaning=pupil.name
        )


def _summary(room: Room, pupils: list[Pupil], work: dict[Pupil, Doing]) -> Html:
    counts = _("In: {here} of {total}").format(here=len(work), total=len(pupils))
    if room.task:
        done = sum(is_finished(_marks(pupil)) for pupil in pupils)
        counts += " · " + _("Finished the task: {count}").format(count=done)
    missing = _(", ").join(pupil.name for pupil in pupils if pupil not in work)
    stuck = (
        tag(
            "li",
            tag("b", pupil.name),
            f" {now.where}: ",
            tag("b", now.question),
            f" · {now.trouble}",
        )
        for pupil, now in work.items()
        if now.trouble
    )
    return tag(
        "div.panel.summary",
        tag(
            "div",
            tag("h2", counts),
            missing and tag("p.note", _("Missing: {names}").format(names=missing)),
        ),
        tag(
            "div.stuck-list",
            tag("h2", _("Stuck now")),
            tag("ul", join(stuck) or tag("li.note", _("Nobody"))),
        ),
        data_key="summary",
    )


def _track(pupil: Pupil) -> str:
    return pupil.row.track or "core"


def _suggestion(room: Room, pupil: Pupil) -> str:
    return suggest_track(pupil.progress, room.task) if room.task else _track(pupil)


def _use_suggestions(room: Room) -> None:
    for pupil in room.pupils:
        if (track := _suggestion(room, pupil)) != _track(pupil):
            room.put_on_track(pupil, track)


def _marks(pupil: Pupil) -> str:
    task = pupil.task
    return pupil.progress.class_tasks.get(task.code, "") if task else ""


def _dots(marks: str) -> Html | None:
    if not marks:
        return None
    label = _("Right at the first try: {right} of {total}.")
    label = label.format(right=marks.count(AT_ONCE), total=len(marks))
    dots = (tag(f"i.{_MARK_NAMES[mark]}") for mark in marks)
    return tag("span.dots", dots, role="img", aria_label=label)
