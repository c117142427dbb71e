"""The board's bar with the lesson's title and date, and the way to end it."""

from datetime import date
from functools import partial

from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _
from dos_edu.school.live.room import MAX_TITLE, Room
from dos_edu.school.results.period import written_day
from dos_edu.ui import controls as ui


class LessonPanel:
    """Ending a lesson stops every tablet, so it asks first."""

    def __init__(self) -> None:
        self._step: tuple[object, ...] = ()  # What the teacher is doing, and to which lesson.

    def _is(self, step: str, room: Room) -> bool:
        return self._step == (step, room.row.id, room.row.step)

    def _to(self, step: str, room: Room) -> None:
        self._step = (step, room.row.id, room.row.step)

    def _name(self, room: Room, typed: dict[str, str]) -> None:
        room.name_lesson(typed["title"])
        self._step = ()

    def render(self, room: Room, tools: Child) -> Html:
        cancel = partial(self._to, "", room)
        body: Child
        if self._is("ending", room):
            text = _("End the lesson? All work is kept, and every tablet goes back to the names.")
            body = (
                tag("p.goal", text, data_announce=True),
                ui.button("really-end", _("Yes, end it"), room.end_lesson, icon="check"),
                ui.primary("go-on", _("No, go on"), cancel, "undo"),
            )
        elif self._is("naming", room):
            box = ui.field(
                "title", _("Lesson title"), room.row.title, maxlength=MAX_TITLE, data_autofocus=True
            )
            saving = ui.submit(_("OK")), ui.button("keep-title", _("Cancel"), cancel)
            body = ui.form("name-lesson", partial(self._name, room), box, saving)
        else:
            body = (self._heading(room), ui.row(tools, self._ending(room)))
        return tag("div.lesson-bar", body, data_key="lesson-bar")

    def _heading(self, room: Room) -> Html:
        began, label = room.row.began, _("Change the title")
        day = written_day(date.fromtimestamp(began)) if began else _("Begins when a pupil joins")
        rename = partial(self._to, "naming", room)
        return tag(
            "div.lesson-title",
            tag("h2", room.title if began or room.task or room.row.title else _("New lesson")),
            ui.button(
                "title", "", rename, "btn.round.quiet", icon="pencil", aria_label=label, title=label
            ),
            tag("span.note", day),
            room.row.task and tag("span.note", _("Task {code}").format(code=room.row.task)),
        )

    def _ending(self, room: Room) -> Html:
        is_running = bool(room.row.began or room.task)
        end = partial(self._to, "ending", room)
        ending = is_running and ui.button("end-lesson", _("End the lesson"), end, icon="leave")
        return join(_way_back(room), ending)


def _way_back(room: Room) -> Html | None:
    """From the end of a lesson, or from a start that nobody has answered yet."""
    goes = {answer.go for pupil in room.pupils for answer in pupil.lesson_answers if answer.go}
    if room.task and (not goes or room.row.go in goes):
        return None
    label = _("Back to the task before") if room.task else _("Go on with “{title}”")
    last = room.last_task()
    return last and ui.button(
        "resume", label.format(title=last.title), partial(room.resume, last), icon="undo"
    )
