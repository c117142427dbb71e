"""All that one `dos-edu class` holds: its classes, the one in the room, and who is watching."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from dos_edu.errors import DosError
from dos_edu.hosts.addresses import web_address
from dos_edu.learner.profiles import Profiles
from dos_edu.school.live.database import ClassRow, Database, DatabaseStore
from dos_edu.school.live.lobby import Lobby
from dos_edu.school.live.room import Room
from dos_edu.school.live.shelf import Shelf

Wake = Callable[[], object]  # Tells a screen that it may be out of date.


class School:
    """The state of one server: its database, the class in the room, and the open screens."""

    def __init__(
        self, database: Database, addresses: dict[str, str], port: int, lessons: Path | None = None
    ) -> None:
        self.database, self.addresses, self.port = database, addresses, port
        self.tablets: set[Wake] = set()
        self.at_table: defaultdict[str, set[Wake]] = defaultdict(set)  # Quicker ones, by tab.
        self.boards: set[Wake] = set()
        self.online: Counter[str] = Counter()  # How many sockets each tab has open.
        # Where the board and the projector are. It holds no names.
        self._board = DatabaseStore(database.board())
        self.profiles = Profiles(self._board)
        self.shelf = Shelf(lessons, database, self.changed)
        self._open_last()
        self.end_old_lesson()

    def save_board(self) -> None:
        self._board.commit(
            lambda _new: self.database.keep("board", json.dumps(self._board.records))
        )

    def _open_last(self) -> None:
        """A class that is stored opens without a write, since the disk may be full."""
        classes, last = self.database.classes(), self.database.setting("class")
        row = max(classes, key=lambda row: row.id == last, default=ClassRow())
        if not classes:
            self.database.save_class(row)
        self._open(row)

    def _open(self, row: ClassRow) -> None:
        self.room = Room(self.database, row, self.online, self.changed, self.shelf)
        self.lobby = Lobby(self.room)
        self.changed()

    def enter(self, row: ClassRow) -> None:
        """Another class in the room ends the lesson: its children take over the tablets."""
        if row.id == self.room.row.id:
            return
        if all(row.id != stored.id for stored in self.database.classes()):
            self.database.save_class(row)
        self._end_lesson()
        self._open(row)
        self._end_lesson()  # An earlier version left it running.
        with suppress(DosError):
            self.database.keep("class", row.id)

    def erase_class(self) -> None:
        lang = self.room.row.lang
        self.database.erase(self.room.row)
        self._open_last()
        self._end_lesson()
        self.room.update(lang=self.room.row.lang or lang)

    def _end_lesson(self) -> None:
        """Unasked, so a task that no child has seen stays: it was set for the next lesson."""
        room, row = self.room, replace(self.room.row)
        with suppress(DosError):
            if row.began:
                task = room.task if row.go > 1000 * room.seats.last_tap else None
                room.end_lesson()
                if task:
                    room.send_everyone(row.page, task, row.title)
        # A full disk keeps no lesson going, nor do the seats in a database of version 1.
        room.row.began = 0
        with suppress(DosError):
            room.seats.free_all()

    def end_old_lesson(self) -> None:
        """Do what time alone brings about. Call it before a screen is opened, tapped or kept."""
        if self.room.seats.has_gone_quiet:
            self._end_lesson()
        self.room.seats.end_old_holds()

    @property
    def host(self) -> str:
        chosen = self.database.setting("address")
        return chosen if chosen in self.addresses else next(iter(self.addresses))

    def use_host(self, host: str) -> None:
        self.database.keep("address", host)
        self.changed()

    @property
    def address(self) -> str:
        return web_address(self.host, self.port)

    def changed(self) -> None:
        self.room.seats.look_again()
        self.lobby.look_again()
        for wake in [*self.tablets, *self.boards]:
            wake()

    def function_failed(self, failure: str) -> None:
        self.shelf.report(self.room.row.page, self.room.lang, failure)
        self.worked()

    def worked(self) -> None:
        """A pupil's tap concerns no other pupil, but for those at their table."""
        for wake in self.boards:
            wake()
