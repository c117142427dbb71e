"""Opening a pupil's records, so that a damaged one costs as little as it can."""

import json
import re
from contextlib import suppress
from functools import partial

from dos_edu.errors import DosError
from dos_edu.learner.archive import ANSWERS, LEARNER, PAGE, Archive
from dos_edu.learner.profiles import Profiles, read_nickname
from dos_edu.learner.progress import Progress
from dos_edu.learner.store import Records
from dos_edu.school.live.copies import Copies
from dos_edu.school.live.database import Database, DatabaseStore
from dos_edu.school.live.database_file import records_of

MENDED = "mended"  # Until the teacher has read it: when the copy that helped was made, if one did.
DAMAGED = "damaged:"  # Before the key of a record that could not be read, which is kept.
NO_NAME = "?"


def open_records(database: Database, pupil: str) -> tuple[DatabaseStore, Profiles]:
    """What has to be mended is saved at once, or else with the pupil's next change."""
    store = DatabaseStore(database.records(pupil))
    profiles = Profiles(store, pupil)
    pages = sum(key.startswith(f"{ANSWERS}{pupil}:") for key in store.records)
    has_gap = len(profiles.progress.log) <= (pages - 1) * PAGE  # Reading stops at a lost page.
    if profiles.learner != pupil or has_gap:
        store.change(partial(_mend, database.copies, pupil))
        with suppress(DosError):
            store.commit(partial(database.save_records, pupil))
        profiles = Profiles(store, pupil)
    return store, profiles


def mend_before_copying(database: Database) -> None:
    """Or a bad record in a class that is not opened would take the good one's place in the copy."""
    for _path, copy in database.copies.good():
        for row in database.classes():
            for pupil in database.pupils(row.id):
                if database.records(pupil.id) != records_of(copy, pupil.id):
                    open_records(database, pupil.id)
        break


def _mend(copies: Copies, pupil: str, records: Records) -> None:
    """Join the parts that can be read with the newest copy that can."""
    progress, records[MENDED] = _take_out_readable(records, pupil), ""
    for path, sql in copies.good():
        with suppress(DosError, KeyError):
            progress.merge(Archive().read(records_of(sql, pupil), pupil))
            records[MENDED] = str(round(path.stat().st_mtime))
            break
    progress.name = progress.name or NO_NAME
    Archive().write(records, progress)


def _take_out_readable(records: Records, pupil: str) -> Progress:
    heading, pages = LEARNER + pupil, f"{ANSWERS}{pupil}:"
    blank = {heading: Progress(pupil).to_json()}
    progress = Progress(pupil, _name_in(records.get(heading, "")))
    for key in [key for key in records if key == heading or key.startswith(pages)]:
        text = records.pop(key)
        try:
            alone = blank | {key if key == heading else f"{pages}0": text}
            part = Archive().read(alone, pupil)
        except DosError:
            records[DAMAGED + key] = text
        else:
            if key == heading:
                part.log, progress = (*progress.log, *part.log), part
            else:
                progress.log = (*progress.log, *part.log)
    return progress


def _name_in(heading: str) -> str:
    with suppress(ValueError):
        if found := re.search(r'"name": ?("(?:[^"\\]|\\.)*")', heading):
            return read_nickname(json.loads(found[1]))
    return ""
