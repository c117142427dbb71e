"""All that one `dos-edu class` holds: its classes, the one in the room, and who is watching."""

import json
from collections import Counter
from collections.abc import Callable

from dos_edu.hosts.addresses import web_address
from dos_edu.learner.profiles import Profiles
from dos_edu.school.live.database import ClassRow, Database, DatabaseStore
from dos_edu.school.live.room import Room

Wake = Callable[[], object]  # Tells a screen that it may be out of date.


class School:
    """The state of one server: its database, the class in the room, and the open screens."""

    def __init__(self, database: Database, addresses: dict[str, str], port: int) -> None:
        self.database, self.addresses, self.port = database, addresses, port
        self.tablets: set[Wake] = set()
        self.boards: set[Wake] = set()
        self.online: Counter[str] = Counter()  # How many sockets each tab has open.
        # Where the board and the projector are. It holds no names.
        self._board = DatabaseStore(json.loads(database.setting("board") or "{}"))
        self.profiles = Profiles(self._board)
        self._open_last()

    def save_board(self) -> None:
        self._board.commit(
            lambda _new: self.database.keep("board", json.dumps(self._board.records))
        )

    def _open_last(self) -> None:
        classes, last = self.database.classes(), self.database.setting("class")
        self.enter(max(classes, key=lambda row: row.id == last, default=ClassRow()))

    def enter(self, row: ClassRow) -> None:
        self.database.save_class(row)
        self.database.keep("class", row.id)
        self.room = Room(self.database, row, self.online, self.changed)
        self.changed()

    def erase_class(self) -> None:
        lang = self.room.row.lang
        self.database.erase(self.room.row)
        self._open_last()
        self.room.update(lang=self.room.row.lang or lang)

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
        for wake in [*self.tablets, *self.boards]:
            wake()

    def worked(self) -> None:
        """A pupil's tap concerns no other pupil."""
        for wake in self.boards:
            wake()
