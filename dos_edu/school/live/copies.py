"""The dated copies of classes.sqlite, and how one takes the place of a damaged file."""

import errno
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from secrets import token_hex

from dos_edu.disk import DRAFTS, replace_file
from dos_edu.errors import DosError
from dos_edu.school.live.database_file import FILE, DamageError, companions, snapshot
from dos_edu.school.live.database_writer import free_space, only_server

KEPT = 5  # Days on which the server ran.
EVERY_SECONDS = 5 * 60
SPARE_ROOM = 1_000_000  # A copy must not take the bytes that the lesson needs.


class Copies:
    """One copy for each of the latest days. `problem` says why the last try made none."""

    def __init__(self, folder: Path) -> None:
        self.original, self.folder = folder / FILE, folder / "copies"
        self.are_outdated = True
        self.problem: OSError | DosError | None = None
        self._lock = threading.Lock()

    def days(self) -> list[Path]:
        """Newest first."""
        return sorted(self.folder.glob("classes-????-??-??.sqlite"), reverse=True)

    def good(self) -> Iterator[tuple[Path, sqlite3.Connection]]:
        """Each sound copy, newest first, with its snapshot."""
        for path in self.days():
            with suppress(DosError), closing(snapshot(path)) as sql:
                yield path, sql

    @contextmanager
    def kept_up(self, backup: Callable[[], bytes]) -> Iterator[None]:
        """Renew today's copy at the start, now and then, and at the end. No tap waits for that.

        If the file cannot be copied at the end, the copy is made of the `backup` in memory.
        """
        stop = threading.Event()

        def keep_up() -> None:
            self.renew()
            while not stop.wait(EVERY_SECONDS):
                self.renew()

        thread = threading.Thread(target=keep_up)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
            self.renew()
            if self.problem:
                with suppress(OSError):
                    self._write(self._today, backup())

    @property
    def _today(self) -> Path:
        return self.folder / f"classes-{date.today()}.sqlite"

    def renew(self) -> None:
        """A damaged file is not copied, so it cannot push out a good copy."""
        with self._lock:
            if not self.are_outdated:
                return
            self.are_outdated, today = False, self._today
            try:
                with closing(snapshot(self.original)) as sql:
                    self._write(today, sql.serialize())
                # Today's stays even if the clock was wrong on other days.
                for old in [path for path in self.days() if path != today][KEPT - 1 :]:
                    old.unlink()
            except (OSError, DosError) as error:
                self.are_outdated, self.problem = True, error
            else:
                self.problem = None

    def _write(self, path: Path, content: bytes) -> None:
        self._remove_drafts()
        if free_space(self.original) < len(content) + SPARE_ROOM:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self.folder.mkdir(mode=0o700, exist_ok=True)
        replace_file(path, content, mode=0o600)

    def _remove_drafts(self) -> None:
        """A kill can leave one behind."""
        for draft in self.folder.glob(DRAFTS):
            draft.unlink()

    def erase(self, table: str, row_id: str) -> None:
        """A file that is too damaged to erase from is deleted."""
        with self._lock:
            self._remove_drafts()
            for path in [*self.days(), *self.folder.glob("replaced-*.sqlite")]:
                try:
                    with closing(snapshot(path)) as sql:
                        with sql:
                            found = sql.execute(f"DELETE FROM {table} WHERE id = ?", (row_id,))
                        if not found.rowcount:
                            continue
                        sql.execute("VACUUM")
                        self._rewrite(path, sql.serialize())
                except DamageError:
                    path.unlink()
                for log in companions(path):
                    log.unlink(missing_ok=True)

    def _rewrite(self, path: Path, content: bytes) -> None:
        """It keeps its time, which says how far its work goes."""
        made = path.stat().st_mtime
        replace_file(path, content, mode=0o600)
        os.utime(path, (made, made))

    def restore(self, sql: sqlite3.Connection) -> Path | None:
        """Put `sql` in the place of the original. That is set aside, and its new path returned."""
        aside = self.folder / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S}-{token_hex(2)}.sqlite"
        ready = self.folder / DRAFTS.replace("*", "restored")
        with only_server(self.original.parent):
            try:
                self.folder.mkdir(mode=0o700, exist_ok=True)
                replace_file(ready, sql.serialize(), mode=0o600)
                # The old log goes along, or SQLite would play it into the restored file.
                places = [aside, *companions(aside)]
                for old, new in zip(
                    [self.original, *companions(self.original)], places, strict=True
                ):
                    with suppress(FileNotFoundError):
                        old.replace(new)
                ready.replace(self.original)
            except OSError as error:
                raise DosError(f"Cannot restore {self.original} ({error}).") from None
        return aside if aside.exists() else None
