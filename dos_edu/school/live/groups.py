"""The groups of a class at their tables, as they are stored. table_game.py has the game itself."""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from dos_edu.errors import DosError
from dos_edu.game.game import MAX_PLAYERS, MIN_PLAYERS
from dos_edu.i18n import language
from dos_edu.school.live.database import ClassRow, TableRow
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.pupil_pages import TABLES
from dos_edu.school.live.roster import Roster
from dos_edu.school.live.table_game import Table

_log = logging.getLogger("dos_edu")


@dataclass(eq=False)
class Group:
    """Who has each chair at one table, with None for a bot, and their game once it is dealt."""

    row: ClassRow
    number: int
    chairs: list[Pupil | None] = field(default_factory=list)
    game: Table | None = None
    _had: dict[int, str] = field(default_factory=dict)  # By chair: the id of who last left it.

    @property
    def pupils(self) -> list[Pupil]:
        return [pupil for pupil in self.chairs if pupil]

    @property
    def can_grow(self) -> bool:
        return len(self.chairs) < MAX_PLAYERS

    @property
    def open_chairs(self) -> list[int]:
        """Those of children who have handed their tablet on, and then those of bots."""
        chairs = list(enumerate(self.chairs))
        given_up = [chair for chair, pupil in chairs if pupil and not pupil.row.tab]
        return given_up + [chair for chair, pupil in chairs if not pupil]

    @property
    def has_room(self) -> bool:
        """Without a new deal."""
        return (self.can_grow and not self.game) or bool(self.open_chairs)

    @property
    def mark(self) -> object:
        """It changes whenever the table has to be stored."""
        return tuple(self.chairs), self.game, self.game and self.game.changes

    @property
    def state(self) -> str:
        return json.dumps(self.game.save(), separators=(",", ":")) if self.game else ""

    def seat(self, pupil: Pupil) -> None:
        """A child who comes back gets the cards that they left, and so sees no second hand."""
        if not self.open_chairs or (self.can_grow and not self.game):
            self.add(pupil)
        else:
            self.give(max(self.open_chairs, key=lambda n: self._had.get(n) == pupil.row.id), pupil)

    def add(self, pupil: Pupil | None) -> None:
        """A table that is full begins by itself, and one that has begun is dealt again."""
        self.chairs.append(pupil)
        if self.game or not self.can_grow:
            self.deal()

    def deal(self) -> None:
        """A child who is alone gets a bot."""
        self.chairs += [None] * (MIN_PLAYERS - len(self.chairs))
        self.game = Table(len(self.chairs), self.row.bot_level, self.row.game_length)
        self._had.clear()
        self.introduce()

    def give(self, chair: int, pupil: Pupil | None) -> None:
        """They go on with the cards that lie there."""
        if before := self.chairs[chair]:
            self._had[chair] = before.row.id
        self.chairs[chair] = pupil
        self.introduce()
        if self.game:
            self.game.come_back(chair)

    def introduce(self) -> None:
        """A game stores no names, so it is told who plays, and told again after a renaming."""
        if self.game:
            for chair, pupil in enumerate(self.chairs):
                if pupil:
                    self.game.sit(chair, pupil.name, pupil.profiles)
                else:
                    self.game.leave(chair)


class Groups:
    """The tables of one class, by number. A change is stored at once, or undone."""

    def __init__(self, roster: Roster) -> None:
        self.roster, self.plan = roster, roster.plan
        self.at: dict[int, Group] = {}
        self._stored: dict[int, object] = {}  # The mark of each, as on the disk.
        self._of: dict[Pupil, Group] = {}
        self._places: dict[Pupil, tuple[Table, int]] = {}
        self._read(self.plan.database.tables(self.plan.row.id))

    def of(self, pupil: Pupil) -> Group | None:
        return self._of.get(pupil)

    def table(self, number: int) -> Group:
        """An empty one, if nobody sits there."""
        return self.at.get(number) or Group(self.plan.row, number)

    @contextmanager
    def changing(self, transaction: AbstractContextManager[None] | None = None) -> Iterator[None]:
        """Store what is done to any table inside, as a part of that `transaction` or by itself."""
        try:
            with transaction or self.plan.database.transaction():
                yield
                self.at = {number: group for number, group in self.at.items() if group.pupils}
                self._write(self._unsaved())
        except DosError:
            self._read(self._unsaved())
            raise
        else:
            self._stored = {number: group.mark for number, group in self.at.items()}
            self._find_everyone()
        finally:
            self.plan.changed()

    def save(self, pupil: Pupil) -> None:
        """A move and the answer that it counts as are stored together, or neither is."""
        group = self.of(pupil)
        if not group or group.mark == self._stored[group.number]:
            pupil.save()
            return
        try:
            with self.plan.database.transaction():
                self.plan.database.save_game(self.plan.row.id, group.number, group.state)
                pupil.save()
        except DosError:
            pupil.reload()
            self._read([group.number])
            self.plan.changed()
            raise
        self._stored[group.number] = group.mark

    def _unsaved(self) -> list[int]:
        marks = {number: group.mark for number, group in self.at.items()}
        return [n for n in marks | self._stored if marks.get(n) != self._stored.get(n)]

    def _write(self, numbers: list[int]) -> None:
        for number in numbers:
            group = self.table(number)
            ids = [pupil.row.id if pupil else None for pupil in group.chairs]
            self.plan.database.save_table(self.plan.row.id, number, TableRow(ids, group.state))

    def _read(self, numbers: Iterable[int]) -> None:
        rows = self.plan.database.tables(self.plan.row.id)
        pupils = {pupil.row.id: pupil for pupil in self.roster.pupils}
        for number in numbers:
            self.at.pop(number, None)
            self._stored.pop(number, None)
            chairs, state = rows.get(number, TableRow([], ""))
            group = Group(self.plan.row, number, [pupils.get(id or "") for id in chairs])
            if group.pupils:
                self._restore(group, state)
                self.at[number], self._stored[number] = group, group.mark
        self._find_everyone()

    def _restore(self, group: Group, state: str) -> None:
        try:
            with language(self.plan.lang):
                group.game = Table.restore(json.loads(state)) if state else None
                group.introduce()
        except Exception:  # It must not keep the class from opening. The group can start anew.
            _log.exception("The game at table %s cannot be restored", group.number)
            group.game = None

    def _find_everyone(self) -> None:
        """Whoever has another game or chair than their desk shows gets a new desk."""
        self._of = {pupil: group for group in self.at.values() for pupil in group.pupils}
        places = {p: (g.game, g.chairs.index(p)) for p, g in self._of.items() if g.game}
        for pupil in places | self._places:
            if pupil.row.page == TABLES and places.get(pupil) != self._places.get(pupil):
                pupil.open_desk = None
        self._places = places
