"""The names to choose from. They are drawn once, for all the tablets that wait."""

from functools import lru_cache, partial

from dos_edu.art.markup import Html, tag
from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.learner.feedback import Feedback
from dos_edu.school.live.animals import ANIMALS, portrait
from dos_edu.school.live.pupil import by_name
from dos_edu.school.live.room import Room
from dos_edu.school.live.roster import MAX_PUPILS
from dos_edu.school.live.seats import BrowserTab
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Message
from dos_edu.ui.taps import Control, Controls

TAKE, ASK = "name-", "ask-"  # Two keys, so that the loser of a race for a name asks for nothing.


class Lobby:
    """The list of names in one room. A desk for each tablet would draw it hundreds of times."""

    def __init__(self, room: Room) -> None:
        self.room, self._controls = room, Controls()
        self._names: dict[int, str] = {}  # By picture, in the order shown.
        self._held: dict[str, frozenset[int]] = {}  # By device.
        self._screens: dict[tuple[frozenset[int], str], Message] = {}
        self._is_stale = True

    def look_again(self) -> None:
        self._is_stale = True

    def take(self, key: str, seen: int | None, seat: BrowserTab) -> None:
        """A tap counts for as long as its tile has stood for the same name."""
        controls = self._controls
        if key not in controls.now:  # Seats checks each tap itself, so a rush needs no new list.
            self._look()
        if key in controls.now and (seen is None or controls.admit(key, [], seen)):
            controls.now[key].action(seat)
        elif key.startswith((TAKE, ASK)):
            raise DosError(_("The names have changed. Look again."))

    def screen(self, device: str, note: str) -> Message:
        """A name is not taken for the device that holds it. A `note` replaces the usual words."""
        self._look()
        own = self._held.get(device, frozenset())
        if (own, note) not in self._screens:
            html = self._draw(frozenset().union(*self._held.values()) - own, note)
            self._screens[own, note] = {"html": str(html), "version": self._controls.version}
        return self._screens[own, note]

    def _look(self) -> None:
        if not self._is_stale:
            return
        self._is_stale, self._screens, self._held = False, {}, {}
        room, seats = self.room, self.room.seats
        names = {n: _(ANIMALS[n][1]) for n in seats.free_animals()}
        controls = {
            f"{TAKE}{n}": Control(partial(seats.seat_animal, n), name) for n, name in names.items()
        }
        for pupil in by_name(room.pupils):
            picture, device = pupil.row.picture, pupil.row.device
            names[picture] = name = pupil.name
            controls[f"{TAKE}{picture}"] = Control(partial(seats.seat, pupil), name)
            controls[f"{ASK}{picture}"] = Control(partial(seats.ask, pupil), name)
            if seats.is_held(pupil):
                self._held[device] = self._held.get(device, frozenset()) | {picture}
        # Animals stay where they are as others are picked, or a finger would miss.
        self._names = names if room.row.has_list else dict(sorted(names.items()))
        self._controls.replace(controls)

    def _draw(self, taken: frozenset[int], note: str) -> Html:
        has_list, word = self.room.row.has_list, _("Taken")
        text = note or (_("Tap your name.") if has_list else _("Tap your animal."))
        tiles = (
            _tile(n, name, word * (n in taken), not has_list and f"{ASK}{n}" in self._controls.now)
            for n, name in self._names.items()
        )
        return tag("div.lesson.lobby", ui.bubble(Feedback(text)), tag("div.names", tiles))


@lru_cache(maxsize=2 * MAX_PUPILS)
def _tile(picture: int, name: str, taken: str, is_picked: bool) -> Html:
    """`taken` is the word for that, or empty. An animal `is_picked` once it has a pupil."""
    return tag(
        f"button.stop.{'done' * is_picked}.{'taken' * bool(taken)}",
        portrait(picture),
        tag("b.name", name),
        tag("small", taken),
        type="button",
        data_key=f"{TAKE}{picture}",
        data_do=f"{ASK if taken else TAKE}{picture}",
    )
