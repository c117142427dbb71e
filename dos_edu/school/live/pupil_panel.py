"""The board's panel for one pupil."""

from functools import partial

from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.art.markup import Child, Html, tag
from dos_edu.i18n import _
from dos_edu.learner.progress import MAX_NAME
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.room import Room
from dos_edu.ui import controls as ui


class PupilPanel:
    """What a teacher can change about a pupil. `chosen` is the id of the one that is open."""

    def __init__(self) -> None:
        self.chosen, self.is_erasing = "", False

    def choose(self, pupil: str) -> None:
        self.chosen, self.is_erasing = pupil, False

    def render(self, room: Room) -> Child:
        return [self._settings(room, pupil) for pupil in room.pupils if pupil.row.id == self.chosen]

    def _settings(self, room: Room, pupil: Pupil) -> Html:
        close = partial(self.choose, "")
        body: Child
        if self.is_erasing:
            question = _("Erase {name} and all their work? This cannot be undone.")
            body = (
                tag("p.goal", question.format(name=pupil.name), data_announce=True),
                ui.row(
                    ui.primary("cancel", _("No, keep it"), close, "undo"),
                    ui.button(
                        "really-erase", _("Yes, erase it"), partial(room.roster.erase, pupil)
                    ),
                ),
            )
        else:
            on_track = partial(room.put_on_track, pupil)
            erase = partial(setattr, self, "is_erasing", True)
            body = (
                ui.named_choice("track", _("Track"), TRACKS, pupil.row.track or "core", on_track),
                ui.form(
                    f"rename-{pupil.row.id}",
                    lambda typed: room.roster.rename(pupil, typed["name"]),
                    ui.field("name", _("Nickname"), pupil.name, maxlength=MAX_NAME),
                    ui.submit(_("Change nickname")),
                ),
                ui.row(
                    ui.button(
                        "free", _("Free the name"), pupil.stand_up if pupil.row.tab else None
                    ),
                    ui.button("erase", _("Erase"), erase, icon="none"),
                    ui.button("close-pupil", _("Done"), close, icon="check"),
                ),
            )
        heading = tag("h2", portrait(pupil.row.picture), pupil.name)
        return tag("div.panel.pupil-settings", heading, body, data_key="pupil-settings")
