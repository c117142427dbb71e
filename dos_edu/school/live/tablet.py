"""One browser tab of a pupil: first the names to choose from, and then that pupil's desk."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from dos_edu.art.icons import mascot
from dos_edu.art.markup import Child, Html, tag
from dos_edu.errors import DosError
from dos_edu.i18n import _, language
from dos_edu.school.live.animals import portrait
from dos_edu.school.live.lesson_work import PAGE
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import CLASS_LESSON, PAGES, START, TABLES
from dos_edu.school.live.school import School
from dos_edu.school.live.seats import BrowserTab, Seats
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, Message, View


class Tablet:
    """A pupil's browser tab. `device` and `tab` are secrets that the browser made up."""

    def __init__(self, school: School, device: str, tab: str) -> None:
        self.school, self.device, self.tab = school, device, tab
        self._notices = Desk(partial(Notice, tablet=self))
        self._answered: object = None
        self._parts_answered: dict[str, object] = {}
        self._parts: dict[str, Message] = {}
        self._refusal = ""  # Why the last tap gave no name.
        self._last: Pupil | None = None  # Whose name this tab has had or asked for since that tap.
        self._lesson: object = None  # In which that tap was made.
        self._drawn: object = None  # A desk at a table, and how the table was when it was drawn.

    @property
    def seats(self) -> Seats:
        return self.school.room.seats

    @property
    def pupil(self) -> Pupil | None:
        return self.seats.seated_at(self.tab)

    @property
    def _working(self) -> Pupil | None:
        return None if self.school.room.row.is_paused else self.pupil

    def _desk(self) -> Desk | None:
        """None while there are names to choose from."""
        if pupil := self._working:
            pupil.follow()
            if pupil.row.page == START or pupil.is_in_lesson:
                pupil.desk.refresh()  # The class's notebook may have been edited, or be gone.
            elif pupil.row.page == TABLES:
                self._follow_table(pupil)
            return pupil.desk
        if self.pupil or self.seats.asked_at(self.tab) or not self.seats.admits(self.device):
            self._notices.refresh()
            return self._notices
        return None

    def _follow_table(self, pupil: Pupil) -> None:
        with suppress(DosError):  # A full disk, which the next tap reports.
            self.school.room.seating.welcome(pupil)
        if not self._game_now(pupil):
            pupil.desk.refresh()
        self._follow_game(pupil)

    def _game_now(self, pupil: Pupil) -> object:
        seating = self.school.room.seating
        group = seating.of(pupil) if pupil.row.page == TABLES else None
        return (pupil.desk, seating.look(group)) if group and group.game else None

    def _follow_game(self, pupil: Pupil) -> None:
        """Also before a tap, so that one on a control that a classmate has ended is dropped."""
        if group := self.school.room.seating.of(pupil):
            group.introduce()
            if (now := self._game_now(pupil)) and now != self._drawn:
                pupil.desk.refresh()
                self._drawn = now

    @contextmanager
    def _at_table(self, pupil: Pupil) -> Iterator[None]:
        """Save what the pupil does, and then tell those at their table, if it shows there."""
        seating = self.school.room.seating
        group = seating.of(pupil)
        before = group and seating.look(group)
        yield
        seating.save(pupil)
        if group and seating.look(group) != before:
            for other in group.pupils:
                for wake in self.school.at_table.get(other.row.tab, ()) if other != pupil else ():
                    wake()

    def arrive(self) -> None:
        self.school.end_old_lesson()
        self.school.online[self.tab] += 1
        if pupil := self.pupil:
            self.seats.note_presence(pupil, is_back_soon=True)
        elif self.seats.asked_at(self.tab):
            self.school.worked()

    def depart(self, *, on_purpose: bool) -> None:
        """A page that is closed lets go of its name. One that is cut off holds it for a while."""
        self.school.online[self.tab] -= 1
        if not self.school.online[self.tab]:
            del self.school.online[self.tab]
            self.school.at_table.pop(self.tab, None)
            if pupil := self.pupil:
                self.seats.note_presence(pupil, is_back_soon=not on_purpose)
            elif self.seats.asked_at(self.tab):
                self.school.worked()

    def receive(self, message: Message) -> None:
        """When this returns, what the message did is on the disk, or has been undone."""
        self.school.end_old_lesson()
        self._refusal, self._last = "", None
        if "part" not in message:
            self._answered = message.get("id")
        elif message["part"] in self._parts and "key" in message:
            self._parts_answered[message["part"]] = message["id"]
        with language(self.school.room.lang):
            if pupil := self._working:
                self._work(pupil, message)
            elif "open" not in message and "part" not in message:
                self._choose(message)
        self._lesson = self._lesson_now

    @property
    def _lesson_now(self) -> object:
        return self.school.room.row.id, self.school.room.row.began

    def _work(self, pupil: Pupil, message: Message) -> None:
        self.seats.note_tap()
        try:
            with self._at_table(pupil):
                self._act(pupil, message)
            self.school.room.seating.stop_waiting(pupil)
            if not pupil.row.tab:
                self.seats.free(pupil)
            self.school.worked()
        except DosError:
            work, part = pupil.work, message.get("part", "")
            if "key" in message or not part:  # Scrolling is no work.
                desk = work.desk(part) if work and part in work.layout.blocks else pupil.desk
                desk.complain(_("That was not saved. Tell your teacher."))

    def _act(self, pupil: Pupil, message: Message) -> None:
        if "open" not in message:
            pupil.follow()
            desk = pupil.desk  # It names the lesson under which answers are kept.
            if "part" not in message:
                self._follow_game(pupil)
                desk.receive(message)
                self._drawn = self._game_now(pupil) if desk is pupil.open_desk else None
            elif pupil.is_in_lesson and pupil.work:
                pupil.work.receive(message)
        elif message["open"] == CLASS_LESSON:
            pupil.open(pupil.plan.row.page)
        elif message["open"] in PAGES:
            pupil.open(message["open"])

    def _choose(self, message: Message) -> None:
        try:
            if desk := self._desk():
                desk.receive(message)
            else:
                seat = BrowserTab(self.device, self.tab)
                self.school.lobby.take(message["key"], message.get("seen"), seat)
        except DosError as error:
            self._refusal = str(error)

    def screens(self) -> dict[str, Message]:
        """The tablet's own screen under "", and then the parts of a notebook.

        A pause covers the parts and leaves them as they are, with whatever is half typed.
        """
        with language(self.school.room.lang):
            screen, pupil = self.screen(), self.pupil
            is_covered = self.school.room.row.is_paused
            work = pupil and pupil.is_in_lesson and pupil.work
            if not (pupil and work):
                self._parts = {}
            elif not is_covered:
                self._parts = work.screens(pupil.row.turn, self._parts.get(PAGE))
                for part in self._parts_answered.keys() & self._parts & work.desks.at.keys():
                    self._parts[part]["answered"] = self._parts_answered[part]
                pupil.save_quietly()
        if self._parts:
            screen |= {"notebook": "covered" if is_covered else "shown"}
        return {"": screen} | self._parts

    def screen(self) -> Message:
        with language(self.school.room.lang):
            self._follow_name()
            if desk := self._desk():
                return desk.screen | {"answered": self._answered}
            if self._notices.lang != self.school.room.lang:  # It gives the rest of the message.
                self._notices.refresh()
            names = self.school.lobby.screen(self.device, self._note())
            return self._notices.screen | names | {"answered": self._answered}

    def _follow_name(self) -> None:
        """A name that is given up needs no teacher, and nothing is left of another lesson."""
        if self._lesson != self._lesson_now:
            self._lesson, self._refusal, self._last = self._lesson_now, "", None
        asked = self.seats.asked_at(self.tab)
        if asked and self.seats.is_given_up(asked):
            self.seats.allow(self.tab)
        self._last = self.pupil or asked or self._last

    def _note(self) -> str:
        """Why a child is left without a name."""
        if self._last and self.seats.is_held(self._last) and self._last in self.school.room.pupils:
            return _("{name} is on another tablet. Tap your own name.").format(name=self._last.name)
        return self._refusal


class Notice(View):
    """The view of a tablet that has to wait for the teacher."""

    def __init__(self, desk: Desk, tablet: Tablet) -> None:
        super().__init__(desk)
        self.tablet = tablet

    def language(self) -> str:
        return self.tablet.school.room.lang

    def describe(self) -> str:
        return _("Who are you?")

    def render(self) -> Html:
        seats, tab = self.tablet.seats, self.tablet.tab
        if self.tablet.pupil:
            return _notice(mascot("info"), _("Pause! Look at your teacher."))
        if pupil := seats.asked_at(tab):
            text = _("Are you {name}? Wait here. Your teacher will let you in.")
            back = ui.button(
                "not-me", _("That is not me"), partial(seats.decline, tab), icon="undo"
            )
            return _notice(portrait(pupil.row.picture), text.format(name=pupil.name), back)
        return _notice(mascot("info"), _("The class is closed. Ask your teacher to let you in."))


def _notice(picture: Html, text: str, button: Child = None) -> Html:
    said = tag("h1", text, data_announce=True)
    return tag("div.lesson", tag("div.felt.roomy.full-notice", picture, said, button))
