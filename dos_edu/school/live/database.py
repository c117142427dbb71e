"""The classes on this laptop, in SQLite. docs/class-storage.md says what is stored."""

import json
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, fields
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from dos_edu.activities.class_task.task import read_task_code
from dos_edu.activities.class_task.tracks import TRACKS
from dos_edu.errors import DosError
from dos_edu.game.bots import BOTS
from dos_edu.game.game import MAX_PLAYERS, MIN_PLAYERS
from dos_edu.i18n import LANGUAGES, _
from dos_edu.learner.store import Differences, Records, Store
from dos_edu.school.live.copies import Copies
from dos_edu.school.live.database_file import FILE, DamageError, is_damage, records_of, snapshot
from dos_edu.school.live.database_writer import Writer, create, only_server
from dos_edu.school.live.pupil_pages import NOTEBOOKS, PAGES
from dos_edu.school.live.quick import QUICK

GAME_LENGTHS = ("one-round", "100", "200")  # Playing on for places would rank children.


def _new_id() -> str:
    return secrets.token_hex(8)


@dataclass
class ClassRow:
    """A class as it is stored. `step` counts the times that everyone was sent to `page`."""

    id: str = field(default_factory=_new_id)
    name: str = ""
    lang: str = ""  # Until the board is first opened.
    page: str = "start"
    task: str = ""
    step: int = 0
    is_paused: bool = False
    is_closed: bool = False
    has_list: bool = False
    go: int = 0  # When the task was started, in milliseconds.
    title: str = ""  # Of the lesson that is running.
    began: float = 0  # When that lesson began, or 0 if it has ended.
    site: str = ""  # The static site's address, for homework.
    table_size: int = 0  # With which the teacher has seated the class, or 0 if children choose.
    game_length: str = "one-round"  # At the tables.
    bot_level: str = "random"


@dataclass
class PupilRow:
    """A pupil as they are stored, with the `id` of their progress.

    The browser tab `tab` on `device` holds their name, and was last heard from at `seen`.
    """

    id: str
    class_id: str
    picture: int
    track: str = ""
    page: str = "start"
    step: int = -1
    device: str = ""
    tab: str = ""
    seen: float = 0
    has_left: bool = False
    is_track_by_hand: bool = False
    next_track: str = ""
    former_names: str = ""  # One on each line.
    turn: float = 0  # When they last took their name.


class TableRow(NamedTuple):
    """The id of the pupil in each chair, or None for a bot. The game's `state` names nobody."""

    chairs: list[str | None]
    state: str


class DatabaseStore(Store):
    """A set of records that was read from the database. Nobody else changes them there."""

    def __init__(self, records: Records) -> None:
        super().__init__(records)
        self._written = dict(records)

    def commit(self, write: Callable[[Differences], object], *, always: bool = False) -> None:
        """Have `write` save what has changed, if anything has. If it raises, nothing counts."""
        if (new := self.differences(self._written)) or always:
            write(new)
            self._written = dict(self.records)


class Refusal(NamedTuple):
    """When a change could not be saved, and why."""

    time: datetime
    reason: str


class Database:
    """All classes in a folder. One server at a time can write to them, and anyone can read.

    It reads from a checked snapshot in memory, and writes to both that and the file. So a class
    can be exported whatever happens to the disk. `on_refusal` is called when `refusal` is set.
    """

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        """To be read only, a backup's file can stand for the `folder`."""
        self.path = folder if read_only and folder.is_file() else folder / FILE
        self.copies = Copies(self.path.parent)
        self.refusal: Refusal | None = None
        self.on_refusal: Callable[[], object] = lambda: None
        self._read_only, self._has_erased = read_only, False
        with ExitStack() as opened:
            if not read_only:
                opened.enter_context(only_server(folder))
                if not self.copies.days():
                    create(self.path)
            if not self.path.exists():
                if self.copies.days():
                    raise DamageError(f"{self.path} is missing.")
                raise DosError(f"{folder} has no {FILE}.")
            self._sql = opened.enter_context(closing(snapshot(self.path)))
            self._opened = opened.pop_all()
        self._token = secrets.token_hex(24)
        if not read_only:
            with suppress(DosError):
                self.keep("token", self.setting("token"))

    def close(self) -> None:
        self._opened.close()

    def _one(self, query: str, *values: object) -> object:
        row = self._sql.execute(query, values).fetchone()
        return row and row[0]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is saved inside is kept, or none of it. One may stand inside another."""
        if self._sql.in_transaction:
            yield
            return
        try:
            with self._sql, self._file.transaction():
                self._sql.execute("BEGIN")
                yield
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or str(error)
            self.refusal = Refusal(datetime.now(), reason)
            if is_damage(error):
                self.copies.are_outdated, self.copies.problem = True, DamageError(reason)
            self.on_refusal()
            text = _("That could not be saved on the teacher's computer ({reason}).")
            raise DosError(text.format(reason=reason)) from error
        self.copies.are_outdated = True
        if self._has_erased:
            self._has_erased = False
            self._file.scrub()

    @cached_property
    def _file(self) -> Writer:
        """Opened at the first write, since that needs room on the disk."""
        if self._read_only:
            raise PermissionError("it was opened for reading")
        return self._opened.enter_context(closing(Writer(self.path)))

    def _write(self, statement: str, *values: object) -> None:
        with self.transaction():
            self._sql.execute(statement, values)
            self._file.sql.execute(statement, values)

    def backup(self) -> bytes:
        self._sql.execute("VACUUM")  # Or it could hold what has been erased.
        return self._sql.serialize()

    def setting(self, name: str) -> str:
        stored = self._one("SELECT CAST(value AS TEXT) FROM settings WHERE name = ?", name)
        return str(stored or (self._token if name == "token" else ""))  # The board is never open.

    def keep(self, name: str, value: str) -> None:
        self._write(
            "INSERT INTO settings VALUES (?, ?) "
            "ON CONFLICT (name) DO UPDATE SET value = excluded.value",
            name,
            value,
        )

    def board(self) -> Records:
        """Where the board and the projector are."""
        with suppress(ValueError, AttributeError):
            stored = json.loads(self.setting("board")).items()
            return {key: text for key, text in stored if isinstance(text, str)}
        return {}

    def classes(self) -> list[ClassRow]:
        rows = self._sql.execute("SELECT * FROM classes ORDER BY rowid")
        return [_sound(ClassRow(*row), ClassRow()) for row in rows]

    def pupils(self, class_id: str) -> list[PupilRow]:
        rows = self._sql.execute("SELECT * FROM pupils WHERE class = ? ORDER BY rowid", (class_id,))
        return [_sound(PupilRow(*row), PupilRow(_new_id(), class_id, 0)) for row in rows]

    def records(self, pupil: str) -> Records:
        return records_of(self._sql, pupil)

    def save_class(self, row: ClassRow) -> None:
        self._write(_upsert("classes", row), *vars(row).values())

    def save_pupil(self, row: PupilRow, records: Differences) -> None:
        with self.transaction():
            self._write(_upsert("pupils", row), *vars(row).values())
            self.save_records(row.id, records)

    def save_records(self, pupil: str, records: Differences) -> None:
        """A record of None is removed."""
        with self.transaction():
            for key, text in records.items():
                if text is None:
                    self._write("DELETE FROM records WHERE pupil = ? AND key = ?", pupil, key)
                else:
                    self._write("REPLACE INTO records VALUES (?, ?, ?)", pupil, key, text)

    def tables(self, class_id: str) -> dict[int, TableRow]:
        """By number."""
        query = "SELECT number, chair, pupil FROM chairs WHERE class = ?"
        sitting = {(at, chair): who for at, chair, who in self._sql.execute(query, (class_id,))}
        query = "SELECT number, chairs, state FROM tables WHERE class = ? AND chairs <= ?"
        return {
            number: TableRow([sitting.get((number, n)) for n in range(chairs)], state)
            for number, chairs, state in self._sql.execute(query, (class_id, MAX_PLAYERS))
        }

    def save_table(self, class_id: str, number: int, row: TableRow) -> None:
        """One with no chairs is removed."""
        at = class_id, number
        with self.transaction():
            self._write("DELETE FROM tables WHERE class = ? AND number = ?", *at)
            if row.chairs:
                self._write("INSERT INTO tables VALUES (?, ?, ?, ?)", *at, len(row.chairs), "")
                self.save_game(*at, row.state)
            for chair, pupil in enumerate(row.chairs):
                if pupil:
                    self._write("REPLACE INTO chairs VALUES (?, ?, ?, ?)", pupil, *at, chair)

    def save_game(self, class_id: str, number: int, state: str) -> None:
        statement = "UPDATE tables SET state = ? WHERE class = ? AND number = ?"
        self._write(statement, state, class_id, number)

    def admits(self, class_id: str, device: str) -> bool:
        return bool(self._one("SELECT 1 FROM devices WHERE class = ? AND id = ?", class_id, device))

    def admit_only(self, class_id: str, devices: frozenset[str]) -> None:
        with self.transaction():
            self._write("DELETE FROM devices WHERE class = ?", class_id)
            for device in devices:
                self._write("INSERT INTO devices VALUES (?, ?)", class_id, device)

    def erase(self, row: ClassRow | PupilRow) -> None:
        """From the dated copies too. If one of those cannot be changed, the row stays here."""
        table = "classes" if isinstance(row, ClassRow) else "pupils"
        with self.transaction():
            self._write(f"DELETE FROM {table} WHERE id = ?", row.id)
            self.copies.erase(table, row.id)
            self._has_erased = True


Row = TypeVar("Row", ClassRow, PupilRow)
_CAN_BE: dict[str, Callable[[Any], object]] = {
    "lang": LANGUAGES.__contains__,
    "page": lambda page: page in (*PAGES, *NOTEBOOKS, QUICK) or page.endswith(".ipynb"),
    "task": read_task_code,
    "game_length": GAME_LENGTHS.__contains__,
    "bot_level": BOTS.__contains__,
    "table_size": range(MIN_PLAYERS, MAX_PLAYERS + 1).__contains__,
    **dict.fromkeys(("is_paused", "is_closed", "has_left"), (0, 1).__contains__),
    **dict.fromkeys(("track", "next_track"), TRACKS.__contains__),
    **dict.fromkeys(("began", "seen", "turn"), lambda seconds: 0 <= seconds < 10**10),
    **dict.fromkeys(("go", "picture"), lambda number: type(number) is int and 0 <= number < 10**13),
}


def _sound(row: Row, usual: Row) -> Row:
    """With the usual value in place of each one that cannot be right."""
    for name, default in vars(usual).items():
        value = getattr(row, name)
        with suppress(DosError):
            is_its_kind = isinstance(value, str if isinstance(default, str) else int | float)
            if is_its_kind and (name not in _CAN_BE or _CAN_BE[name](value)):
                continue
        setattr(row, name, default)
    return row


def _upsert(table: str, row: ClassRow | PupilRow) -> str:
    """Not REPLACE, which would delete all that refers to the row."""
    names = [column.name for column in fields(row) if column.name not in ("id", "class_id")]
    changes = ", ".join(f"{name} = excluded.{name}" for name in names)
    values = ", ".join("?" * len(fields(row)))
    return f"INSERT INTO {table} VALUES ({values}) ON CONFLICT (id) DO UPDATE SET {changes}"
