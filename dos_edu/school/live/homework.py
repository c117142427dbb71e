"""Adding the work in a progress file to a pupil of a class, and taking it out again."""

import json
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.learner.answers import MOVED, milliseconds
from dos_edu.learner.progress import Progress, read_progress
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.roster import Roster
from dos_edu.ui.desk import fingerprint

RECEIPTS = "homework"  # Among the pupil's records, so it is erased with them.
_HEADING = ("level", "joined", "undated")


class Receipt(NamedTuple):
    """What one file did to a record. It appended `log[start:end]`, with this many `answers`.

    All else that it changed is in `before` and `after`, as progress files.
    """

    time: int
    file: str
    answers: int
    start: int
    end: int
    ids: str  # A fingerprint of that slice.
    before: str
    after: str
    made_pupil: bool

    @property
    def day(self) -> date:
        return date.fromtimestamp(self.time / 1000)


def receipts(pupil: Pupil) -> list[Receipt]:
    """Oldest first."""
    try:
        return [Receipt(*row) for row in json.loads(pupil.profiles.records.get(RECEIPTS, "[]"))]
    except (ValueError, TypeError):  # Damage here costs only the way back.
        return []


def owners(roster: Roster, file: Progress) -> list[Pupil]:
    """Those who share an id with the file. There are two if a device has joined two pupils."""
    return [pupil for pupil in roster.everyone if pupil.progress.ids & file.ids]


def take_in(
    roster: Roster, pupil: Pupil, name: str, file: Progress, *, made_pupil: bool = False
) -> bool:
    """Say whether the file called `name` held anything new. The pupil keeps their name."""
    old = pupil.progress
    new = replace(old)
    new.merge(_without_classmates(roster, pupil, file))
    before, after = _changed(old, new), _changed(new, old)
    start, end = len(old.log), len(new.log)
    if before == after and start == end and not made_pupil:
        return False
    answers = sum(answer.verdict != MOVED for answer in new.log[start:])
    changes = _ids(new, start, end), before.to_json(), after.to_json()
    receipt = Receipt(milliseconds(), name, answers, start, end, *changes, made_pupil)
    _save(roster, pupil, new, [*receipts(pupil), receipt])
    return True


def add_as_pupil(roster: Roster, name: str, file: Progress) -> Pupil:
    """They keep the file's id, and so their homework card, unless another class has that id."""
    database = roster.plan.database
    used = {pupil.id for row in database.classes() for pupil in database.pupils(row.id)}
    pupil = roster.add_pupil(file.name, "" if file.id in used else file.id)
    take_in(roster, pupil, name, file, made_pupil=True)
    return pupil


def undo(roster: Roster, pupil: Pupil) -> None:
    """Take the pupil's latest file out again. What has happened since then stays."""
    *earlier, receipt = receipts(pupil)
    if _ids(pupil.progress, receipt.start, receipt.end) != receipt.ids:
        text = _("The record of {name} has been mended since, so this cannot be undone.")
        raise DosError(text.format(name=pupil.name))
    before, after = read_progress(receipt.before), read_progress(receipt.after)
    restored, was = replace(pupil.progress), dict(zip(after.log, before.log, strict=True))
    for field in _HEADING:
        if getattr(restored, field) == getattr(after, field):
            setattr(restored, field, getattr(before, field))
    restored.log = tuple(
        was.get(answer, answer)
        for place, answer in enumerate(restored.log)
        # The trace of a moved answer stays, or the file could count it for a second pupil.
        if not receipt.start <= place < receipt.end or answer.verdict == MOVED
    )
    if receipt.made_pupil and not (restored.answers or restored.undated):
        roster.erase(pupil)
    else:
        _save(roster, pupil, restored, earlier)


def _ids(progress: Progress, start: int, end: int) -> str:
    return fingerprint(*(answer.id for answer in progress.log[start:end]))


def _without_classmates(roster: Roster, pupil: Pupil, file: Progress) -> Progress:
    """Work that counts for another pupil does not count again, and their ids stay theirs."""
    others = [other.progress for other in roster.everyone if other is not pupil]
    sharing = [other for other in others if other.ids & file.ids]
    own = {answer.id for answer in pupil.progress.log}
    first = min((answer.day for answer in file.answers if answer.id not in own), default=date.max)
    held = {a.id: a.moves for other in others for a in other.between(first, None).answers}
    undated = {each for other in others for entry in other.undated for each in entry.ids}
    return replace(
        file,
        id=pupil.row.id,
        joined=sorted(file.ids.difference(*(other.ids for other in sharing))),
        undated=tuple(entry for entry in file.undated if undated.isdisjoint(entry.ids)),
        # A later export may know of a move that this class has not seen.
        log=tuple(answer for answer in file.log if answer.moves > held.get(answer.id, -1)),
    )


def _changed(one: Progress, other: Progress) -> Progress:
    """Only what `other` has differently in the same place."""
    pairs = zip(one.log, other.log, strict=False)
    part = Progress(one.id, saved=one.saved, log=tuple(a for a, b in pairs if a != b))
    for field in _HEADING:
        if getattr(one, field) != getattr(other, field):
            setattr(part, field, getattr(one, field))
    return part


def _save(roster: Roster, pupil: Pupil, new: Progress, kept: list[Receipt]) -> None:
    def edit(progress: Progress) -> None:
        for field in (*_HEADING, "log"):
            setattr(progress, field, getattr(new, field))

    with roster.changing(pupil):
        pupil.profiles.update(edit)
        pupil.profiles.remember(RECEIPTS, json.dumps(kept))
