"""The board's controls for tracks: one pupil's, and the suggestions for the whole class."""

from functools import partial

from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.art.markup import Html, join, tag
from dos_edu.i18n import _
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.room import Room
from dos_edu.ui import controls as ui


def track_control(room: Room, pupil: Pupil) -> Html:
    on_track = partial(room.put_on_track, pupil)
    return join(ui.named_choice("track", _("Track"), TRACKS, pupil.track, on_track))
