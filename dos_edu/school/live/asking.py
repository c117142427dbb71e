"""The board's panel for children who ask for a name that another tablet holds."""

from functools import partial

from dos_edu.art.markup import Child, Html, tag
from dos_edu.i18n import _
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.seats import Seats
from dos_edu.ui import controls as ui


def asks_panel(seats: Seats) -> Child:
    asks = [_ask(seats, pupil, tab) for tab in seats.asking if (pupil := seats.asked_at(tab))]
    return asks and tag("div.panel.asks", asks, data_key="asks")


def _ask(seats: Seats, pupil: Pupil, tab: str) -> Html:
    """With the tab for its meaning, a click cannot let in a tablet that has asked since."""
    key, question = pupil.row.id, _("Let {name} go on at a new tablet?").format(name=pupil.name)
    old = (
        _("The tablet that has this name is still connected, and would lose it.")
        if seats.is_online(pupil)
        else _("The tablet that has this name has lost contact.")
    )
    allow, decline = partial(seats.allow, tab), partial(seats.decline, tab)
    return tag(
        "div",
        portrait(pupil.row.picture),
        tag("div", tag("h2", question, data_announce=True), tag("p.note", old)),
        ui.row(
            ui.button(f"allow-{key}", _("Allow"), allow, "btn.primary", icon="check", meaning=tab),
            ui.button(f"decline-{key}", _("Decline"), decline, icon="none", meaning=tab),
        ),
        data_key=key,
    )
