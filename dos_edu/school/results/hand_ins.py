"""The files that a class has handed in, gathered by pupil."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _, decimal
from dos_edu.learner.progress import Progress, name_key, read_progress, visible
from dos_edu.school.results.zips import MAX_ZIP, Found, Unpacker, is_zip

MAX_FILES = 2000


class PupilResult(NamedTuple):
    """One pupil's merged files. `label` has their nicknames, and for namesakes part of the id."""

    label: str
    files: tuple[str, ...]
    progress: Progress


class HandIn(NamedTuple):
    """A progress file that was read, with its name."""

    file: str
    progress: Progress


class HandIns:
    """The files that were read, and those that could not be."""

    def __init__(self, max_zip: int = MAX_ZIP, encoding: str | None = None) -> None:
        self.count = 0
        self.title = ""  # The class's name.
        self.is_live = False  # The pupils come from a class's database, and not from files.
        self.left: set[str] = set()  # The ids of pupils who have left the class.
        self.refused: dict[tuple[str, str], None] = {}  # File and reason, as an ordered set.
        self.read_as: dict[str, str] = {}  # The encoding of the names in each zip that states none.
        self._max_zip, self._encoding = max_zip, encoding
        self._read: list[HandIn] = []

    def add(self, file: str, content: bytes) -> None:
        """Take a progress file, or a zip of them."""
        found: list[Found] = [(file, content)]
        if is_zip(file, content):
            unpacker = Unpacker(self._max_zip, MAX_FILES, self._encoding)
            try:
                found = list(unpacker.files(file, content))
            except DosError as error:
                found = [(file, error)]
            if unpacker.read_as:
                self.read_as[visible(file)] = unpacker.read_as
        check_count(self.count + len(found))
        for name, each in found:
            if isinstance(each, DosError):
                self.refuse(name, str(each))
            else:
                self._add_progress(name, each)

    def add_pupil(self, progress: Progress) -> None:
        """Take a pupil's record as it stands. It is not changed."""
        self._read.append(HandIn(progress.file_name, progress))
        self.count += 1

    def _add_progress(self, file: str, content: bytes) -> None:
        try:
            self._read.append(HandIn(visible(file), read_progress(content)))
        except DosError as error:
            self.refuse(file, str(error))
        else:
            self.count += 1

    def refuse(self, file: str, reason: str) -> None:
        check_count(self.count + 1)
        self.count += 1
        self.refused[visible(file), reason] = None

    def pupils(self) -> list[PupilResult]:
        namesakes = defaultdict(list)
        for pupil in map(_merged, _by_learner(self._read)):
            namesakes[name_key(pupil.label)].append(pupil)
        return [pupil for name in sorted(namesakes) for pupil in _told_apart(namesakes[name])]


def check_count(files: int) -> None:
    if files > MAX_FILES:
        text = _("A report takes at most {limit} files. Make one report for each class.")
        raise DosError(text.format(limit=decimal(MAX_FILES)))


def _by_learner(hand_ins: list[HandIn]) -> list[list[HandIn]]:
    """Files that share an id are one learner's, also when a third file is the only link."""
    groups: list[tuple[set[str], list[HandIn]]] = []
    for hand_in in hand_ins:
        ids, files, others = hand_in.progress.ids, [hand_in], []
        for known, earlier in groups:
            if ids.isdisjoint(known):
                others.append((known, earlier))
            else:
                ids, files = ids | known, files + earlier
        groups = [*others, (ids, files)]
    return [files for _ids, files in groups]


def _merged(hand_ins: list[HandIn]) -> PupilResult:
    copies = [hand_in.progress for hand_in in hand_ins]
    if len(copies) > 1:
        copies.sort(key=_lateness)
    merged = replace(copies[0])
    for copy in copies[1:]:
        merged.merge(copy)
    merged.saved = copies[-1].saved
    names: dict[str, str] = {}
    for copy in reversed(copies):
        names.setdefault(name_key(copy.name), visible(copy.name))
    files = tuple(sorted({hand_in.file for hand_in in hand_ins}))
    return PupilResult(" / ".join(filter(None, names.values())), files, merged)


def _lateness(progress: Progress) -> tuple[object, ...]:
    """Two files of one moment are ordered too, so that the order of handing in never matters."""
    return progress.saved, sum(r.asked for r in progress.facts.values()), progress.to_json()


def _told_apart(group: list[PupilResult]) -> list[PupilResult]:
    if len(group) == 1 and group[0].label:
        return group
    width = 4
    while len({pupil.progress.id[:width] for pupil in group}) < len(group):
        width += 1
    unnamed = _("No nickname")
    return [
        pupil._replace(label=f"{pupil.label or unnamed} ({pupil.progress.id[:width]})")
        for pupil in sorted(group, key=lambda pupil: pupil.progress.id)
    ]
