"""One browser tab of a pupil: first the names to choose from, and then that pupil's desk."""

from functools import partial

from dos_edu.art.icons import mascot
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.errors import DosError
from dos_edu.i18n import _, language
from dos_edu.learner.feedback import Feedback
from dos_edu.learner.progress import name_key
from dos_edu.school.live.animals import ANIMALS, portrait
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import PAGES
from dos_edu.school.live.school import School
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, Message, View


class Tablet:
    """A pupil's browser tab. `device` and `tab` are secrets that the browser made up."""

    def __init__(self, school: School, device: str, tab: str) -> None:
        self.school, self.device, self.tab = school, device, tab
        self._lobby: Desk | None = None
        self._answered: object = None

    @property
    def pupil(self) -> Pupil | None:
        return self.school.room.seats.seated_at(self.tab)

    @property
    def _working(self) -> Pupil | None:
        return None if self.school.room.row.is_paused else self.pupil

    def _desk(self) -> Desk:
        if pupil := self._working:
            self._lobby = None
            pupil.follow()
            return pupil.desk
        self._lobby = self._lobby or Desk(partial(Lobby, tablet=self))
        self._lobby.refresh()
        return self._lobby

    def arrive(self) -> None:
        self.school.online[self.tab] += 1
        if pupil := self.pupil:
            self.school.room.seats.note_presence(pupil, is_back_soon=True)

    def depart(self, *, on_purpose: bool) -> None:
        """A page that is closed lets go of its name. One that is cut off holds it for a while."""
        self.school.online[self.tab] -= 1
        if not self.school.online[self.tab]:
            del self.school.online[self.tab]
            if pupil := self.pupil:
                self.school.room.seats.note_presence(pupil, is_back_soon=not on_purpose)

    def receive(self, message: Message) -> None:
        """When this returns, what the message did is on the disk, or has been undone."""
        self._answered, pupil = message.get("id"), self._working
        try:
            if "open" not in message:
                self._desk().receive(message)
            elif pupil and message["open"] in PAGES:
                pupil.open(message["open"])
            if pupil:
                pupil.save()
                self.school.worked()
        except DosError:
            with language(self.school.room.lang):
                text = _("That was not saved. Tell your teacher.")
            (pupil.desk if pupil else self._desk()).complain(text)

    def screen(self) -> Message:
        return self._desk().screen | {"answered": self._answered}


class Lobby(View):
    """The view of a tablet at which nobody works: the names to choose from, or a notice."""

    def __init__(self, desk: Desk, tablet: Tablet) -> None:
        super().__init__(desk)
        self.tablet = tablet

    def language(self) -> str:
        return self.tablet.school.room.lang

    def describe(self) -> str:
        return _("Who are you?")

    def render(self) -> Html:
        room = self.tablet.school.room
        if self.tablet.pupil:
            return _notice(_("Pause! Look at your teacher."))
        if not room.seats.admits(self.tablet.device):
            return _notice(_("The class is closed. Ask your teacher to let you in."))
        text = _("Tap your name.") if room.row.has_list else _("Tap your animal.")
        pupils = sorted(room.pupils, key=lambda pupil: name_key(pupil.name))
        # Animals stay where they are as others are picked, or a finger would miss.
        tiles = {n: self._animal(n) for n in room.seats.free_animals()}
        tiles |= {pupil.row.picture: self._name(pupil) for pupil in pupils}
        shown = tiles.values() if room.row.has_list else (tiles[n] for n in sorted(tiles))
        return tag("div.lesson", ui.bubble(Feedback(text)), tag("div.names", shown))

    def _name(self, pupil: Pupil) -> Html:
        room, tablet = self.tablet.school.room, self.tablet
        is_taken = room.seats.is_taken(pupil, tablet.device)
        return ui.button(
            f"name-{pupil.row.picture}",
            _tile(pupil.row.picture, pupil.name, is_taken and tag("small", _("Taken"))),
            None if is_taken else partial(room.seats.seat, pupil, tablet.device, tablet.tab),
            "stop" if room.row.has_list else "stop.done",
        )

    def _animal(self, picture: int) -> Html:
        tablet = self.tablet
        pick = partial(tablet.school.room.seats.seat_animal, picture, tablet.device, tablet.tab)
        return ui.button(f"name-{picture}", _tile(picture, _(ANIMALS[picture][1])), pick, "stop")


def _tile(picture: int, name: str, note: Child = None) -> Html:
    return join(portrait(picture), tag("b", name), note)


def _notice(text: str) -> Html:
    said = tag("h1", text, data_announce=True)
    return tag("div.lesson", tag("div.felt.roomy.full-notice", mascot("info"), said))
