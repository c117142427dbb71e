"""Which tablet holds which name."""

from collections.abc import Mapping
from contextlib import suppress
from time import time

from dos_edu.errors import DosError
from dos_edu.i18n import _, language
from dos_edu.school.live.animals import ANIMALS
from dos_edu.school.live.plan import Plan
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import START
from dos_edu.school.live.roster import Roster

HELD_SECONDS = 5 * 60  # How long a tablet that has gone silent keeps its name from the others.


class Seats:
    """The names of a class as tablets take them and let them go."""

    def __init__(self, plan: Plan, roster: Roster, online: Mapping[str, int]) -> None:
        self.plan, self.roster, self.online = plan, roster, online

    def close(self, is_closed: bool) -> None:
        """The tablets that hold a name now may still be handed on."""
        held = frozenset(pupil.row.device for pupil in self.roster.pupils if self.is_held(pupil))
        self.plan.database.admit_only(self.plan.row.id, held if is_closed else frozenset())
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

    def is_taken(self, pupil: Pupil, device: str) -> bool:
        return pupil.row.device != device and self.is_held(pupil)

    def seated_at(self, tab: str) -> Pupil | None:
        return next((pupil for pupil in self.roster.pupils if pupil.row.tab == tab), None)

    def seat(self, pupil: Pupil, device: str, tab: str) -> None:
        if (
            pupil not in self.roster.pupils
            or not self.admits(device)
            or self.is_taken(pupil, device)
        ):
            raise DosError(_("Someone else has that name now. Ask your teacher."))
        pupil.row.device, pupil.row.tab, pupil.row.seen = device, tab, time()
        pupil.open(self.plan.row.page if self.plan.row.page != START else pupil.row.page)
        self.plan.changed()

    def free_animals(self) -> list[int]:
        """Without a class list, these are the names on offer."""
        used = {pupil.row.picture for pupil in self.roster.pupils}
        return [] if self.plan.row.has_list else [n for n in range(len(ANIMALS)) if n not in used]

    def seat_animal(self, picture: int, device: str, tab: str) -> None:
        if picture not in self.free_animals() or not self.admits(device):
            raise DosError(_("Someone else has that name now. Ask your teacher."))
        with language(self.plan.lang):
            self.seat(self.roster.enroll(_(ANIMALS[picture][1]), picture), device, tab)
