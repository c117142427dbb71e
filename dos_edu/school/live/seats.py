"""Which tablet holds which name."""

from collections.abc import Mapping
from contextlib import suppress
from time import time
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _, language
from dos_edu.school.live.animals import ANIMALS
from dos_edu.school.live.plan import Plan
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import START
from dos_edu.school.live.roster import Roster

HELD_SECONDS = 5 * 60  # How long a tablet that has gone silent keeps its name from the others.
QUIET_SECONDS = 2 * 60 * 60  # A lesson in which nothing has happened for this long is over.
MISTAKE_SECONDS = 60  # A name that is given back this soon, with nothing answered, had no turn.


class BrowserTab(NamedTuple):
    """A browser tab on a device. Both are secrets that the browser made up."""

    device: str
    tab: str


class Seats:
    """The names of a class as tablets take them and let them go, for the length of a lesson."""

    def __init__(self, plan: Plan, roster: Roster, online: Mapping[str, int]) -> None:
        self.plan, self.roster, self.online = plan, roster, online
        self._by_tab: dict[str, Pupil] | None = None
        self._asks: dict[str, tuple[Pupil, BrowserTab]] = {}  # By tab.
        self._turns_before: dict[Pupil, float] = {}
        self._holds_ended = time() - HELD_SECONDS  # For tablets that were last seen by then.
        self.last_tap = min(map(_last_stored_tap, roster.everyone), key=_seconds_from, default=0)

    @property
    def has_gone_quiet(self) -> bool:
        """Whether a lesson is left over. A reconnection is no sign of life, only a tap is."""
        row = self.plan.row
        idle = min(map(_seconds_from, (self.last_tap, row.began, row.go / 1000)))
        return idle > QUIET_SECONDS and bool(row.began or self._seated)

    def note_tap(self) -> None:
        self.last_tap = time()

    def close(self, is_closed: bool) -> None:
        """The tablets that hold a name now may still be handed on."""
        held = frozenset(pupil.row.device for pupil in self.roster.pupils if self.is_held(pupil))
        self.plan.database.admit_only(self.plan.row.id, held if is_closed else frozenset())
        if is_closed:
            self._asks.clear()
        self.plan.update(is_closed=is_closed)

    def admits(self, device: str) -> bool:
        return not self.plan.row.is_closed or self.plan.database.admits(self.plan.row.id, device)

    def note_presence(self, pupil: Pupil, *, is_back_soon: bool) -> None:
        pupil.row.seen = time() if is_back_soon else 0
        with suppress(DosError):  # A full disk shows at the next answer.
            pupil.save(always=True)
        self.plan.changed()

    def is_online(self, pupil: Pupil) -> bool:
        return bool(self.online.get(pupil.row.tab))

    def is_held(self, pupil: Pupil) -> bool:
        is_recent = time() - pupil.row.seen < HELD_SECONDS
        return bool(pupil.row.tab) and (self.is_online(pupil) or is_recent)

    def end_old_holds(self) -> None:
        """Tell the screens once that a silent tablet has lost its hold on a name."""
        since, until = self._holds_ended, time() - HELD_SECONDS
        if abs(until - since) < 1:  # Looking at every pupil at every tap would slow a large class.
            return
        self._holds_ended = until
        if any(since < p.row.seen <= until and not self.is_held(p) for p in self._seated.values()):
            self.plan.changed()

    def is_given_up(self, pupil: Pupil) -> bool:
        """A page that was closed does not count, since a reload closes it too."""
        return not pupil.row.tab or (bool(pupil.row.seen) and not self.is_held(pupil))

    def is_taken(self, pupil: Pupil, device: str) -> bool:
        return pupil.row.device != device and self.is_held(pupil)

    @property
    def _seated(self) -> dict[str, Pupil]:
        if self._by_tab is None:
            self._by_tab = {pupil.row.tab: pupil for pupil in self.roster.pupils if pupil.row.tab}
        return self._by_tab

    def look_again(self) -> None:
        """The pupils' rows, which say who sits where, may have changed."""
        self._by_tab = None

    def seated_at(self, tab: str) -> Pupil | None:
        pupil = self._seated.get(tab)
        return pupil if pupil and pupil.row.tab == tab else None

    def _is_in_class(self, pupil: Pupil) -> bool:
        return not pupil.row.has_left and pupil in self.roster.everyone

    def seat(self, pupil: Pupil, seat: BrowserTab) -> None:
        self._check(self._is_in_class(pupil) and not self.is_taken(pupil, seat.device), seat)
        self.plan.begin_lesson()
        self._turns_before[pupil], pupil.row.turn = pupil.row.turn, time()
        self._move(pupil, seat)
        pupil.open(self.plan.row.page if self.plan.row.page != START else pupil.row.page)

    def _check(self, is_free: bool, seat: BrowserTab) -> None:
        if is_free and self.admits(seat.device):
            return
        if self.plan.row.has_list:
            raise DosError(_("Someone else has that name now. Ask your teacher."))
        raise DosError(_("Someone else has that animal now. Tap another."))

    def _move(self, pupil: Pupil, seat: BrowserTab) -> None:
        pupil.row.device, pupil.row.tab, pupil.row.seen = seat.device, seat.tab, time()
        self.note_tap()
        self._forget_ask(pupil)
        self.plan.changed()

    def free_animals(self) -> list[int]:
        """Without a class list, these are the names on offer."""
        used = {pupil.row.picture for pupil in self.roster.everyone}
        return [] if self.plan.row.has_list else [n for n in range(len(ANIMALS)) if n not in used]

    def seat_animal(self, picture: int, seat: BrowserTab) -> None:
        self._check(picture in self.free_animals(), seat)
        with language(self.plan.lang):
            self.seat(self.roster.enroll(_(ANIMALS[picture][1]), picture), seat)

    def free(self, pupil: Pupil) -> None:
        before, turn = self._turns_before.pop(pupil, None), pupil.row.turn
        if before is not None and time() - turn < MISTAKE_SECONDS:
            answers = pupil.progress.answers
            if not answers or answers[-1].time < int(1000 * turn):
                pupil.row.turn = before
        pupil.stand_up()

    def free_all(self) -> None:
        self._asks, self._turns_before = {}, {}
        seated = [pupil for pupil in self.roster.everyone if pupil.row.tab]
        for pupil in seated:  # First of all, so that a full disk keeps nobody seated.
            pupil.row.device, pupil.row.tab, pupil.open_desk = "", "", None
        self.plan.changed()
        with self.plan.database.transaction():
            for pupil in seated:
                pupil.save(always=True)

    def ask(self, pupil: Pupil, seat: BrowserTab) -> None:
        """For a name that is taken. Only the last to ask waits: the board cannot tell two apart."""
        if not self.is_taken(pupil, seat.device):
            self.seat(pupil, seat)
            return
        self._check(self._is_in_class(pupil), seat)
        self._forget_ask(pupil)
        self._asks[seat.tab] = (pupil, seat)
        self.plan.changed()

    def asked_at(self, tab: str) -> Pupil | None:
        """The name for which that tab waits."""
        ask = self._asks.get(tab)
        return ask[0] if ask and self._is_in_class(ask[0]) else None

    @property
    def asking(self) -> list[str]:
        """The tabs that wait for the teacher, in the order in which they asked."""
        return [tab for tab in self._asks if self.online.get(tab) and self.asked_at(tab)]

    def allow(self, tab: str) -> None:
        """A desk whose name is still held moves just as it is."""
        if pupil := self.asked_at(tab):
            _pupil, seat = self._asks.pop(tab)
            if pupil.row.tab:
                self._move(pupil, seat)
                pupil.save(always=True)
            else:
                self.seat(pupil, seat)

    def decline(self, tab: str) -> None:
        if self._asks.pop(tab, None):
            self.plan.changed()

    def _forget_ask(self, pupil: Pupil) -> None:
        self._asks = {tab: ask for tab, ask in self._asks.items() if ask[0] is not pupil}


def _seconds_from(moment: float) -> float:
    """Either way, since a clock that was wrong must not keep a lesson going for years."""
    return abs(time() - moment)


def _last_stored_tap(pupil: Pupil) -> float:
    """As near as the database can tell. Its version 1 kept no turns."""
    row, answers = pupil.row, pupil.progress.answers
    if not row.turn:
        return row.seen if row.tab else 0
    return max(row.turn, answers[-1].time / 1000 if answers else 0)
