"""Writing to classes.sqlite so that the file by itself is whole, however the server ends."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from dos_edu.disk import replace_file
from dos_edu.errors import DosError
from dos_edu.school.live.database_file import (
    FILE,
    address,
    companions,
    connect,
    in_memory,
    in_use,
    upgrade,
)

MAX_LOG = 500  # Pages.
RESERVE = 200_000  # Bytes that are left free, so that what enters the log also fits in the file.
_TIDY_UP = """
import sqlite3, sys
sys.stdin.read()
sql = sqlite3.connect(sys.argv[1], uri=True)
sql.execute("PRAGMA wal_checkpoint")
sql.close()
"""


class Writer:
    """A commit is synced to SQLite's log, and copied on into the file before it is acknowledged.

    Syncing the file as well, as a rollback journal does, makes a tap four times as slow. So the
    copying is left in the system's cache, which outlasts the server but not a power cut. For that
    the log must stay until the file is synced. `_holder` sees to it: SQLite does not start over
    with a log that someone is reading.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._copied = path, None
        with ExitStack() as opened:
            # Closed last, since closing any handle to a file drops the process's locks on it.
            self._file = opened.enter_context(path.open("r+b"))
            self._check_room()
            self.sql, self._holder, self._copier = (
                opened.enter_context(closing(connect(path, "mode=rw"))) for _ in range(3)
            )
            self.sql.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = 1;"
                "PRAGMA secure_delete = 1; PRAGMA temp_store = MEMORY;"
            )
            self._copier.execute("PRAGMA synchronous = OFF")
            upgrade(self.sql)
            self._empty_log()
            self._opened = opened.pop_all()

    def close(self) -> None:
        with self._opened, suppress(OSError, sqlite3.Error):
            self._empty_log()
            self._holder.close()
            self._copier.close()  # The last one to close empties the log, and this one cannot sync.

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            self._check_room()
            # SQLite would go on writing to a file that has been deleted or replaced.
            if not os.path.samestat(os.fstat(self._file.fileno()), self._path.stat()):
                raise OSError(errno.ESTALE, f"{FILE} was replaced")
            with self.sql:
                self.sql.execute("BEGIN")
                yield
        except (OSError, sqlite3.Error):
            with suppress(OSError, sqlite3.Error):
                self._empty_log()  # That makes a little room.
            raise
        with suppress(OSError, sqlite3.Error):  # It is safe in the log, and the next try copies it.
            self._copy_to_file()

    def _check_room(self) -> None:
        if free_space(self._path) < RESERVE:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def _copy_to_file(self) -> None:
        (version,) = self._copier.execute("PRAGMA data_version").fetchone()
        if version != self._copied:  # With nothing new in the log, a new reader would not hold it.
            self._holder.rollback()
            self._holder.executescript("BEGIN; SELECT 1 FROM sqlite_master LIMIT 1;")
            _busy, pages, _done = self._copier.execute("PRAGMA wal_checkpoint").fetchone()
            self._copied = version
            if pages > MAX_LOG:
                self._empty_log()

    def _empty_log(self) -> None:
        os.fsync(self._file.fileno())
        self._holder.rollback()
        self.sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def scrub(self) -> None:
        """What is deleted is overwritten, but may linger in the log and in gaps between rows."""
        with suppress(OSError, sqlite3.Error):
            if free_space(self._path) > self._path.stat().st_size + RESERVE:
                self.sql.execute("VACUUM")
        with suppress(OSError, sqlite3.Error):
            self._empty_log()


def free_space(path: Path) -> int:
    return shutil.disk_usage(path.parent).free


@contextmanager
def only_server(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which is an empty file. The system frees it if we are killed."""
    with ExitStack() as opened:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = opened.enter_context(closing(sqlite3.connect(folder / ".lock", timeout=0)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise in_use(folder / FILE) from None
            raise _no_place(folder, error) from None
        yield


def create(path: Path) -> None:
    """Make a file with no classes, unless there is one."""
    try:
        if not (path.exists() and path.stat().st_size):
            with closing(in_memory()) as sql:
                upgrade(sql)
                for stray in companions(path):
                    stray.unlink(missing_ok=True)
                replace_file(path, sql.serialize(), mode=0o600)
    except OSError as error:
        raise _no_place(path.parent, error) from None


def _no_place(folder: Path, error: Exception) -> DosError:
    return DosError(f"Cannot keep classes in {folder} ({error}). Give --dir.")


@contextmanager
def tidied_if_killed(path: Path) -> Iterator[None]:
    """A kill can strike between two pages of one change. A process that outlives us finishes it."""
    with subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _TIDY_UP, address(path, "mode=rw")],
        stdin=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Closing the terminal must not end it.
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),  # The same, on Windows.
    ):
        yield
