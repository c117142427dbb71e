"""The classes on this laptop, in SQLite. docs/classroom.md says what is stored."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, field, fields
from pathlib import Path

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.learner.store import Differences, Records, Store

FILE = "classes.sqlite"
APPLICATION, VERSION = 0x444F5345, 2  # "DOSE"
_SCHEMA = f"""
BEGIN;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE classes (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, lang TEXT NOT NULL, page TEXT NOT NULL,
    task TEXT NOT NULL, step INTEGER NOT NULL, is_paused INTEGER NOT NULL,
    is_closed INTEGER NOT NULL, has_list INTEGER NOT NULL
);
CREATE TABLE pupils (
    id TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    picture INTEGER NOT NULL, track TEXT NOT NULL, page TEXT NOT NULL, step INTEGER NOT NULL,
    device TEXT NOT NULL, tab TEXT NOT NULL, seen REAL NOT NULL
);
CREATE TABLE records (
    pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE, key TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (pupil, key)
);
CREATE TABLE devices (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, id TEXT NOT NULL,
    PRIMARY KEY (class, id)
);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = 1;
COMMIT;
"""
_TO_VERSION_2 = """
BEGIN;
ALTER TABLE classes ADD go INTEGER NOT NULL DEFAULT 0;
ALTER TABLE classes ADD title TEXT NOT NULL DEFAULT '';
ALTER TABLE classes ADD began REAL NOT NULL DEFAULT 0;
ALTER TABLE classes ADD site TEXT NOT NULL DEFAULT '';
ALTER TABLE pupils ADD has_left INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pupils ADD is_track_by_hand INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pupils ADD next_track TEXT NOT NULL DEFAULT '';
ALTER TABLE pupils ADD former_names TEXT NOT NULL DEFAULT '';
ALTER TABLE pupils ADD turn REAL NOT NULL DEFAULT 0;
PRAGMA user_version = 2;
COMMIT;
"""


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


class Database:
    """The SQLite file with all classes. One server has it open at a time."""

    def __init__(self, folder: Path) -> None:
        path = folder / FILE
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            self._sql = sqlite3.connect(path, timeout=0)
        except (OSError, sqlite3.Error) as error:
            raise DosError(f"Cannot keep classes in {folder} ({error}). Give --dir.") from None
        try:
            self._prepare(path)
        except sqlite3.Error as error:
            self.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise DosError(f"{path} is in use. Is dos-edu class running already?") from None
            raise DosError(f"{path} cannot be read ({error}), and was left as it is.") from None

    def _prepare(self, path: Path) -> None:
        self._sql.execute("PRAGMA locking_mode = EXCLUSIVE")
        kind, version = (self._one(f"PRAGMA {name}") for name in ("application_id", "user_version"))
        if not self._one("SELECT count(*) FROM sqlite_master"):
            self._sql.executescript(_SCHEMA)
        elif kind != APPLICATION or version not in (1, VERSION):
            self.close()
            why = "comes from a newer dos-edu" if kind == APPLICATION else "is not from dos-edu"
            raise DosError(f"{path} {why}, and was left as it is.")
        if self._one("PRAGMA user_version") == 1:
            self._sql.executescript(_TO_VERSION_2)
        # An answer is on the disk before it is acknowledged, and what is erased is overwritten.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=1", "secure_delete=1"):
            self._sql.execute(f"PRAGMA {pragma}")
        if not self.setting("token"):
            self.keep("token", secrets.token_hex(24))

    def _one(self, query: str, *values: object) -> object:
        row = self._sql.execute(query, values).fetchone()
        return row and row[0]

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All that is saved inside is kept, or none of it. One may stand inside another."""
        if self._sql.in_transaction:
            yield self._sql
            return
        try:
            with self._sql:
                self._sql.execute("BEGIN")
                yield self._sql
        except sqlite3.Error as error:
            text = _("That could not be saved on the teacher's computer ({reason}).")
            raise DosError(text.format(reason=error)) from error

    def close(self) -> None:
        self._sql.close()

    def setting(self, name: str) -> str:
        return str(self._one("SELECT value FROM settings WHERE name = ?", name) or "")

    def keep(self, name: str, value: str) -> None:
        with self.transaction() as sql:
            sql.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def classes(self) -> list[ClassRow]:
        return [ClassRow(*row) for row in self._sql.execute("SELECT * FROM classes ORDER BY rowid")]

    def pupils(self, class_id: str) -> list[PupilRow]:
        rows = self._sql.execute("SELECT * FROM pupils WHERE class = ? ORDER BY rowid", (class_id,))
        return [PupilRow(*row) for row in rows]

    def records(self, pupil: str) -> Records:
        return dict(self._sql.execute("SELECT key, text FROM records WHERE pupil = ?", (pupil,)))

    def save_class(self, row: ClassRow) -> None:
        with self.transaction() as sql:
            _upsert(sql, "classes", row)

    def save_pupil(self, row: PupilRow, records: Differences) -> None:
        """All of it or nothing. A record of None is removed."""
        with self.transaction() as sql:
            _upsert(sql, "pupils", row)
            for key, text in records.items():
                if text is None:
                    sql.execute("DELETE FROM records WHERE pupil = ? AND key = ?", (row.id, key))
                else:
                    sql.execute("REPLACE INTO records VALUES (?, ?, ?)", (row.id, key, text))

    def admits(self, class_id: str, device: str) -> bool:
        return bool(self._one("SELECT 1 FROM devices WHERE class = ? AND id = ?", class_id, device))

    def admit_only(self, class_id: str, devices: frozenset[str]) -> None:
        with self.transaction() as sql:
            sql.execute("DELETE FROM devices WHERE class = ?", (class_id,))
            sql.executemany("INSERT INTO devices VALUES (?, ?)", ((class_id, d) for d in devices))

    def erase(self, row: ClassRow | PupilRow) -> None:
        table = "classes" if isinstance(row, ClassRow) else "pupils"
        with self.transaction() as sql:
            sql.execute(f"DELETE FROM {table} WHERE id = ?", (row.id,))
        self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # The log holds old pages too.


def _upsert(sql: sqlite3.Connection, table: str, row: ClassRow | PupilRow) -> None:
    """Not REPLACE, which would delete all that refers to the row."""
    names = [column.name for column in fields(row) if column.name not in ("id", "class_id")]
    changes = ", ".join(f"{name} = excluded.{name}" for name in names)
    values = ", ".join("?" * len(fields(row)))
    sql.execute(
        f"INSERT INTO {table} VALUES ({values}) ON CONFLICT (id) DO UPDATE SET {changes}",
        astuple(row),
    )
