"""Putting a copy in the place of classes.sqlite, as the teacher is asked in the terminal."""

import sqlite3
import sys
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from dos_edu.errors import DosError
from dos_edu.school.live.copies import Copies
from dos_edu.school.live.database import Database
from dos_edu.school.live.database_file import DamageError, rescued, snapshot


def open_or_offer_copy(folder: Path, *, is_agreed: bool) -> Database:
    try:
        return Database(folder)
    except DamageError as error:
        damage = str(error)
    copies = Copies(folder)
    for path, sql in copies.good():
        made = datetime.fromtimestamp(path.stat().st_mtime)
        offer = f"The last good copy is from {made:%Y-%m-%d %H:%M}, and has {_contents(sql)}."
        _offer(copies, sql, f"{damage}\n{offer}", is_agreed)
        return Database(folder)
    with closing(rescued(copies.original)) as sql:
        if not _count(sql, "pupils"):
            raise DosError(
                f"{damage}\nThere is no good copy, and no pupil can be read. If you have a backup, "
                "add --restore and its path. To start anew, give another folder with --dir."
            )
        offer = f"There is no good copy. What can still be read has {_contents(sql)}."
        _offer(copies, sql, f"{damage}\n{offer} Some work may be missing.", is_agreed)
    return Database(folder)


def restore_backup(folder: Path, backup: Path) -> None:
    if not backup.is_file():
        raise DosError(f"There is no file {backup}.")
    try:
        with closing(snapshot(backup)) as sql:
            _restore(Copies(folder), sql)
    except DamageError as error:
        if backup.suffix == ".sqlite":
            raise
        raise DosError(
            f"{backup} is not a backup, whose name ends in .sqlite. "
            "Add an export or a pupil's file on the board, under Homework."
        ) from error


def _offer(copies: Copies, sql: sqlite3.Connection, offer: str, is_agreed: bool) -> None:
    how = "To go on from that, run this command again with --restore."
    if is_agreed:
        print(offer)
    elif not sys.stdin.isatty():
        raise DosError(f"{offer}\n{how}")
    elif not _says_yes(f"{offer}\nGo on from that? The damaged file is kept. Type yes or no: "):
        raise DosError(f"Nothing was changed. {how}")
    _restore(copies, sql)


def _says_yes(question: str) -> bool:
    with suppress(EOFError):
        return input(question).strip().lower() in ("y", "yes")
    return False


def _restore(copies: Copies, sql: sqlite3.Connection) -> None:
    aside = copies.restore(sql)
    print(f"Restored {_contents(sql)}." + (f" The earlier file is now {aside}." if aside else ""))


def _count(sql: sqlite3.Connection, table: str) -> int:
    return int(sql.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def _contents(sql: sqlite3.Connection) -> str:
    classes, pupils = _count(sql, "classes"), _count(sql, "pupils")
    return f"{pupils} pupil{'s' * (pupils != 1)} in {classes} class{'es' * (classes != 1)}"
