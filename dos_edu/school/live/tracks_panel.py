"""The board's controls for tracks: one pupil's, and the suggestions for the whole class."""

from functools import partial

from dos_edu.activities.class_task.suggestion import last_result, suggest_track
from dos_edu.activities.class_task.task import ClassTask
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.i18n import _, ngettext
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.pupil import Pupil, by_name
from dos_edu.school.live.room import Room
from dos_edu.ui import controls as ui


def track_words(pupil: Pupil) -> str:
    now, then = _(TRACKS[pupil.track]), _(TRACKS[pupil.next_track])
    return now if now == then else f"{now} → {then}"


def track_control(room: Room, pupil: Pupil) -> Html:
    names, put = (
        {track: _(name) for track, name in TRACKS.items()},
        partial(room.put_on_track, pupil),
    )
    # A tap on the track that they have pins it.
    choice = ui.choice("track", _("Track"), names, pupil.track, put, repeats=True)
    note: Child = None
    if pupil.row.is_track_by_hand:
        release = partial(room.leave_track_open, pupil)
        opening = ui.button("open-track", _("Allow suggestions"), release, icon="bulb")
        note = (tag("p.note", _("You chose this track, so it stays.")), opening)
    elif pupil.row.next_track:
        note = tag("p.note", _("From the next task: {track}").format(track=names[pupil.next_track]))
    elif (task := _task_to_go_by(room)) and (other := _suggested(pupil, task)) != pupil.track:
        note = tag("p.note", _("Suggested: {track}").format(track=names[other]))
    return tag("div.track-control", ui.captioned(_("Track"), choice), note and ui.row(note))


class TracksPanel:
    """Shows what the suggestions would change, then makes those changes, and can undo them."""

    def __init__(self) -> None:
        self._offered: dict[Pupil, str] | None = None  # It holds still while the teacher reads.
        self._before: dict[Pupil, str] = {}

    def buttons(self, room: Room) -> Child:
        task, back = _task_to_go_by(room), self._way_back(room)
        offer = partial(self._offer, room, task) if task else None
        undo = partial(self._undo, room, back)
        return (
            bool(offer)
            and ui.button("suggested", _("Use the suggested tracks"), offer, icon="bulb"),
            bool(back)
            and ui.button("undo-tracks", _("Undo the new tracks"), undo, icon="undo", once=True),
        )

    def _way_back(self, room: Room) -> dict[Pupil, str]:
        """What is still waiting for the next task can be undone after a restart too."""
        before = {pupil: self._before.get(pupil, pupil.track) for pupil in room.pupils}
        return _changes(room, before)

    def _offer(self, room: Room, task: ClassTask) -> None:
        self._offered = {pupil: _suggested(pupil, task) for pupil in by_name(room.pupils)}

    def _use(self, room: Room, changes: dict[Pupil, str]) -> None:
        before = {pupil: pupil.next_track for pupil in changes}
        room.plan_tracks(changes)
        self._offered, self._before = None, before

    def _undo(self, room: Room, back: dict[Pupil, str]) -> None:
        room.plan_tracks(back)
        self._before = {}

    def render(self, room: Room) -> Html | None:
        task = _task_to_go_by(room)
        if not (task and self._offered and any(p in self._offered for p in room.pupils)):
            return None
        changes = _changes(room, self._offered)
        close = partial(setattr, self, "_offered", None)
        by_hand = _(", ").join(p.name for p in room.pupils if p.row.is_track_by_hand)
        if changes:
            text = _("These changes apply from the next task. Nobody starts again now.")
            label = ngettext("Move {count} pupil", "Move {count} pupils", len(changes))
            use = partial(self._use, room, changes)
            buttons = join(
                ui.primary("use-tracks", label.format(count=len(changes)), use, "check"),
                ui.button("keep-tracks", _("Cancel"), close),
            )
        else:
            text = _("The answers so far suggest no change.")
            buttons = ui.primary("keep-tracks", _("OK"), close, "check")
        return tag(
            "div.panel.offer-tracks",
            tag("h2", _("Suggested tracks")),
            tag("p", text, data_announce=True),
            bool(changes) and tag("ul", (_change(p, track, task) for p, track in changes.items())),
            by_hand and tag("p.note", _("Kept as you chose: {names}").format(names=by_hand)),
            ui.row(buttons),
            data_key="offer-tracks",
        )


def _task_to_go_by(room: Room) -> ClassTask | None:
    """Between lessons it is the last one, as that is when a teacher plans the next."""
    return room.task or (last.task if (last := room.last_task()) else None)


def _suggested(pupil: Pupil, task: ClassTask) -> str:
    return suggest_track(pupil.progress, task, pupil.track)


def _changes(room: Room, tracks: dict[Pupil, str]) -> dict[Pupil, str]:
    movable = {pupil for pupil in room.pupils if not pupil.row.is_track_by_hand}
    return {p: track for p, track in tracks.items() if p in movable and track != p.next_track}


def _change(pupil: Pupil, track: str, task: ClassTask) -> Html:
    last, text = last_result(pupil.progress, task), _("Right at the first try: {right} of {total}")
    return tag(
        "li",
        portrait(pupil.row.picture),
        tag(
            "span.words",
            tag("b.name", pupil.name),
            tag("span", f"{_(TRACKS[pupil.next_track])} → ", tag("b", _(TRACKS[track]))),
            last and tag("small", text.format(right=last.right, total=last.answered)),
        ),
    )
