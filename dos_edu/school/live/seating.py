"""Who sits down at which table, by their own choice or the teacher's."""

from itertools import count
from math import ceil
from random import sample

from dos_edu.errors import DosError
from dos_edu.game.game import MIN_PLAYERS
from dos_edu.i18n import _
from dos_edu.school.live.groups import Group, Groups
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import START, TABLES
from dos_edu.school.live.seats import Seats


def shared_out(pupils: list[Pupil], size: int) -> list[list[Pupil]]:
    """As evenly as can be. Among pairs, the odd one out makes a table of three."""
    tables = min(ceil(len(pupils) / size), max(1, len(pupils) // MIN_PLAYERS))
    return [pupils[first::tables] for first in range(tables)]


class Seating(Groups):
    """The tables of a class as children come and go, for the length of a lesson."""

    def __init__(self, seats: Seats) -> None:
        super().__init__(seats.roster)
        self.seats = seats

    @property
    def free_number(self) -> int:
        return next(number for number in count(1) if number not in self.at)

    def is_away(self, pupil: Pupil | None) -> bool:
        """A bot never is."""
        return pupil is not None and not (pupil.row.page == TABLES and self.seats.is_online(pupil))

    def look(self, group: Group) -> object:
        """It changes whenever the tablets at that table have something new to show."""
        return group.game and group.game.version, list(map(self.is_away, group.chairs))

    def seat_everyone(self, size: int) -> None:
        """By lot, all who hold a name. With a size of 0, nobody. Call it while `changing`."""
        present = [pupil for pupil in self.roster.pupils if self.seats.is_held(pupil)]
        self.at.clear()
        for pupils in shared_out(sample(present, len(present)), size) if size else ():
            self._new_game(self.free_number, [*pupils])

    def welcome(self, pupil: Pupil) -> None:
        """In a class that the teacher has seated, a latecomer gets a chair unasked."""
        size = self.plan.row.table_size
        if not size or self.of(pupil):
            return
        with self.changing():
            if roomy := [group for group in self.at.values() if group.has_room]:
                self._sit(pupil, max(roomy, key=_need))
            else:
                self._new_game(self.free_number, [pupil, *[None] * (size - 1)])

    def join(self, pupil: Pupil, number: int) -> None:
        group = self.table(number)
        if not group.has_room:
            raise DosError(_("That table is full now. Tap another."))
        with self.changing():
            self._stand_up(pupil)
            self._sit(pupil, group)

    def move(self, pupil: Pupil, number: int) -> None:
        """As the teacher does, who can also add a chair to a game."""
        group = self.table(number)
        if not (group.has_room or group.can_grow):
            raise DosError(_("That table is full now. Tap another."))
        with self.changing(self.roster.changing(pupil)):
            self._stand_up(pupil)
            self._sit(pupil, group)
            if not group.game and self.plan.row.table_size:
                group.deal()
            pupil.open(TABLES)

    def swap(self, one: Pupil, other: Pupil) -> None:
        """Each goes on with the other's cards. One of them may have had no chair."""
        with self.changing(self.roster.changing(one, other)):
            for leaving, coming in ((one, other), (other, one)):
                if group := self.of(leaving):
                    group.give(group.chairs.index(leaving), coming)
                    coming.open(TABLES)

    def add_bot(self, group: Group) -> None:
        with self.changing():
            group.add(None)

    def start(self, group: Group) -> None:
        with self.changing():
            group.deal()

    def stand_in(self, pupil: Pupil) -> None:
        """A bot plays, and the chair stays theirs."""
        if (group := self.of(pupil)) and group.game:
            with self.changing():
                group.game.stand_in(group.chairs.index(pupil))

    def leave(self, pupil: Pupil) -> None:
        """To choose another table. Where the teacher chooses, to do something else for a while."""
        if self.plan.row.table_size:
            self.stand_in(pupil)
            pupil.open(START)
        else:
            self.unseat(pupil)

    def stop_waiting(self, pupil: Pupil) -> None:
        """A child who goes before the cards are dealt keeps no chair."""
        if (group := self.of(pupil)) and not group.game and self.is_away(pupil):
            self.unseat(pupil)

    def unseat(self, pupil: Pupil) -> None:
        if self.of(pupil):
            with self.changing():
                self._stand_up(pupil)

    def rest(self) -> None:
        """Nobody was slow while the teacher had the class's attention."""
        for group in self.at.values():
            if group.game:
                group.game.rest()

    def _stand_up(self, pupil: Pupil) -> None:
        if (group := self.of(pupil)) and group.game:
            group.give(group.chairs.index(pupil), None)
        elif group:
            group.chairs.remove(pupil)

    def _sit(self, pupil: Pupil, group: Group) -> None:
        self.at[group.number] = group
        group.seat(pupil)

    def _new_game(self, number: int, chairs: list[Pupil | None]) -> None:
        self.at[number] = Group(self.plan.row, number, chairs)
        self.at[number].deal()


def _need(group: Group) -> tuple[bool, bool]:
    """Greatest where somebody is waiting for a child who has handed their tablet on."""
    holds = [bool(pupil.row.tab) for pupil in group.pupils]
    return any(holds), not all(holds)
