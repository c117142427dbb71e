"""The format of classes.sqlite, and how a file is checked and read without being changed."""

import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from itertools import product
from pathlib import Path
from urllib.parse import quote

from dos_edu.errors import DosError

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
ALTER TABLE classes ADD table_size INTEGER NOT NULL DEFAULT 0;
ALTER TABLE classes ADD game_length TEXT NOT NULL DEFAULT 'one-round';
ALTER TABLE classes ADD bot_level TEXT NOT NULL DEFAULT 'random';
CREATE TABLE tables (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, number INTEGER NOT NULL,
    chairs INTEGER NOT NULL, state TEXT NOT NULL, PRIMARY KEY (class, number)
);
CREATE TABLE chairs (
    pupil TEXT PRIMARY KEY REFERENCES pupils ON DELETE CASCADE, class TEXT NOT NULL,
    number INTEGER NOT NULL, chair INTEGER NOT NULL,
    FOREIGN KEY (class, number) REFERENCES tables ON DELETE CASCADE
);
CREATE INDEX chairs_at ON chairs (class, number);
PRAGMA user_version = 2;
COMMIT;
"""
# None refers to a later one.
_TABLES_OF_1 = ("settings", "classes", "pupils", "records", "devices")
_TABLES = (*_TABLES_OF_1, "tables", "chairs")


class DamageError(DosError):
    """A file that is ours, for all we know, but cannot be trusted."""


def _damaged(path: Path, fault: object) -> DamageError:
    return DamageError(f"{path} is damaged ({fault}), and was left as it is.")


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def address(path: Path, options: str) -> str:
    return f"file:{quote(os.fsencode(path))}?{options}"


def connect(path: Path, options: str) -> sqlite3.Connection:
    sql = sqlite3.connect(address(path, options), uri=True)
    sql.text_factory = _text
    return sql


def _text(stored: bytes) -> str:
    return stored.decode(errors="replace")


def in_memory() -> sqlite3.Connection:
    sql = sqlite3.connect(":memory:")
    sql.text_factory = _text
    sql.execute("PRAGMA foreign_keys = 1")
    return sql


def companions(path: Path) -> list[Path]:
    """The files that SQLite keeps beside one that is open."""
    return [path.with_name(path.name + ending) for ending in ("-wal", "-journal", "-shm")]


def upgrade(sql: sqlite3.Connection) -> None:
    """From an empty database or an earlier version. Each step is done whole or not at all."""
    (version,) = sql.execute("PRAGMA user_version").fetchone()
    for step in (_SCHEMA, _TO_VERSION_2)[version:]:
        sql.executescript(step)


def snapshot(path: Path) -> sqlite3.Connection:
    """A checked copy of the file in memory, in today's version. A server may be writing to it."""
    with ExitStack() as on_failure:
        sql = on_failure.enter_context(closing(in_memory()))
        try:
            _read(path, sql)
            _check(path, sql)
            upgrade(sql)
        except sqlite3.Error as error:
            code = error.sqlite_errorcode & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise in_use(path) from None
            if is_damage(error) or code == sqlite3.SQLITE_ERROR:  # As for a missing table.
                raise _damaged(path, error) from None
            raise DosError(f"{path} cannot be read ({error}), and was left as it is.") from None
        on_failure.pop_all()
    return sql


def in_use(path: Path) -> DosError:
    return DosError(f"{path} is in use. Is dos-edu class running already?")


def _open_to_read(path: Path) -> sqlite3.Connection:
    """With no log beside it the file is all there is, and SQLite need not make room for one."""
    has_log = any(other.exists() for other in companions(path))
    return connect(path, "mode=ro" if has_log else "immutable=1")


def _read(path: Path, into: sqlite3.Connection) -> None:
    try:
        with closing(_open_to_read(path)) as source:
            _copy(source, into)
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith(("SQLITE_IOERR_SHM", "SQLITE_READONLY")):
            raise
        # A crash has left a log, and the disk has no room for its index, or a write to be undone.
        with closing(connect(path, "mode=rw")) as source:
            source.execute("PRAGMA locking_mode = EXCLUSIVE")
            _copy(source, into)


def _copy(source: sqlite3.Connection, into: sqlite3.Connection) -> None:
    source.execute("SELECT count(*) FROM sqlite_master")  # backup() would wait for a lock forever.
    source.backup(into)


def _check(path: Path, sql: sqlite3.Connection) -> None:
    def one(query: str) -> object:
        return sql.execute(query).fetchone()[0]

    kind, version = one("PRAGMA application_id"), one("PRAGMA user_version")
    if (kind, version, one("SELECT count(*) FROM sqlite_master")) == (0, 0, 0):
        raise _damaged(path, "it is empty")
    if kind != APPLICATION or version not in (1, VERSION):
        why = "comes from a newer dos-edu" if kind == APPLICATION else "is not from dos-edu"
        raise DosError(f"{path} {why}, and was left as it is.")
    if (fault := str(one("PRAGMA integrity_check(1)"))) != "ok":
        raise _damaged(path, fault.splitlines()[-1])
    for table in _TABLES_OF_1 if version == 1 else _TABLES:
        one(f"SELECT count(*) FROM {table}")
    # SQLite does not look inside the last page of a long text.
    for table, column in (("records", "text"), ("settings", "value")):
        if one(f"SELECT count(*) FROM {table} WHERE instr(CAST({column} AS BLOB), x'00')"):
            raise _damaged(path, f"a part of its {table} is blank")


def records_of(sql: sqlite3.Connection, pupil: str) -> dict[str, str]:
    query = "SELECT CAST(key AS TEXT), CAST(text AS TEXT) FROM records WHERE pupil = ?"
    return dict(sql.execute(query, (pupil,)))


def rescued(path: Path) -> sqlite3.Connection:
    """What can still be read of a damaged file, in memory."""
    sql = in_memory()
    upgrade(sql)
    with suppress(sqlite3.Error), closing(_open_to_read(path)) as source:
        source.execute("PRAGMA writable_schema = 1")  # Or a file that is cut short is refused.
        for table, order in product(_TABLES, ("ASC", "DESC")):  # Up to the damage, from each end.
            with suppress(sqlite3.Error):
                rows = source.execute(f"SELECT rowid, * FROM {table} ORDER BY rowid {order}")
                names = ", ".join(column[0] for column in rows.description)
                for row in rows:
                    values = [each.replace("\0", "") if type(each) is str else each for each in row]
                    with suppress(sqlite3.IntegrityError):  # We have it, or its owner is lost.
                        marks = ", ".join("?" * len(row))
                        sql.execute(f"INSERT INTO {table} ({names}) VALUES ({marks})", values)
    sql.commit()
    return sql
