"""The files that a class has handed in, gathered by pupil."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _, decimal
from dos_edu.learner.progress import MAX_BYTES, Progress, name_key, read_progress, visible
from dos_edu.school.results.zips import MAX_ZIP, MB, Unpacker

MAX_FILES, MAX_TOTAL = 2000, 400 * MB
PRESENT, LEFT = "progress", "left-the-class"  # The folders of a class's export.
_EXPORTED = re.compile(rf"(?:^|[/\\])({PRESENT}|{LEFT})[/\\]dos-[^/\\]*\.json$")


def export_folder(file: str) -> str | None:
    """Where in an export the file lies, if it is from one."""
    found = _EXPORTED.search(file)
    return found[1] if found else None


class PupilResult(NamedTuple):
    """One pupil's merged files. `label` has their nicknames, and for namesakes part of the id."""

    label: str
    files: tuple[str, ...]
    progress: Progress


class HandIn(NamedTuple):
    """A progress file that was read, with its name. A class's own record is `listed`."""

    file: str
    progress: Progress
    listed: bool


class HandIns:
    """The files that were read, and those that could not be."""

    def __init__(self, max_zip: int = MAX_ZIP, encoding: str | None = None) -> None:
        self.count = 0
        self.title = ""  # The class's name.
        self.is_live = False  # The pupils come from a class's database, and not from files.
        self.left: set[str] = set()  # The ids of pupils who have left the class.
        self.refused: dict[tuple[str, str], None] = {}  # File and reason, as an ordered set.
        self.read_as: dict[str, str] = {}  # The encoding of the names in each zip that states none.
        self.joins_names = True  # See `joined_by_name`.
        self._max_zip, self._encoding, self._size = max_zip, encoding, 0
        self._read: list[HandIn] = []
        self._pupils: dict[tuple[int, bool], list[PupilResult]] = {}

    def add(self, file: str, content: bytes) -> None:
        """Take a progress file, or a zip of them."""
        unpacker = Unpacker(self._max_zip, MAX_FILES, self._encoding)
        found = unpacker.files(file, content)
        if unpacker.read_as:
            self.read_as[visible(file)] = unpacker.read_as
        size = sum(min(len(each), MAX_BYTES) for _name, each in found if isinstance(each, bytes))
        check_amount(self.count + len(found), self._size + size)
        self._size += size
        for name, each in found:
            if isinstance(each, DosError):
                self.refuse(name, str(each))
            else:
                self._add_progress(name, each)

    def add_pupil(self, progress: Progress, *, has_left: bool = False) -> None:
        """Take a pupil's record as it stands. It is not changed."""
        self._read.append(HandIn(progress.file_name, progress, listed=True))
        self.left |= {progress.id} if has_left else set()
        self.count += 1

    def _add_progress(self, file: str, content: bytes) -> None:
        try:
            progress, folder = read_progress(content), export_folder(file)
        except DosError as error:
            self.refuse(file, str(error))
        else:
            self._read.append(HandIn(visible(file), progress, listed=bool(folder)))
            self.left |= {progress.id} if folder == LEFT else set()
            self.count += 1

    def refuse(self, file: str, reason: str) -> None:
        check_amount(self.count + 1)
        self.count += 1
        self.refused[visible(file), reason] = None

    def joined_by_name(self) -> list[str]:
        """The class's pupils who are the only ones with the nickname of a file with another id.

        With `joins_names`, such a file is theirs. Without a class's own list, names prove nothing.
        """
        learners = _by_learner(self._read)
        owners = {owner for owner in _owners(learners) if owner is not None}
        return sorted(_listed(learners[owner]).name for owner in owners)

    def pupils(self) -> list[PupilResult]:
        """To read, not to change. They are kept, since a page asks at every tap."""
        key = len(self._read), self.joins_names
        if key not in self._pupils:
            learners, namesakes = _by_learner(self._read), defaultdict(list)
            for pupil in map(_merged, _by_name(learners) if self.joins_names else learners):
                namesakes[name_key(pupil.label)].append(pupil)
            pupils = [each for name in sorted(namesakes) for each in _told_apart(namesakes[name])]
            self._pupils = {key: pupils}
        return self._pupils[key]


def check_amount(files: int, size: int = 0) -> None:
    if files > MAX_FILES:
        text = _("A report takes at most {limit} files. Make one report for each class.")
        raise DosError(text.format(limit=decimal(MAX_FILES)))
    if size > MAX_TOTAL:
        text = _("These files hold more than {size} MB. Take only each pupil's latest file.")
        raise DosError(text.format(size=MAX_TOTAL // MB))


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


def _listed(hand_ins: list[HandIn]) -> Progress:
    return max((hand_in.progress for hand_in in hand_ins if hand_in.listed), key=_lateness)


def _owners(learners: list[list[HandIn]]) -> list[int | None]:
    """For each learner who is not listed, the place of the only listed one with their nickname."""
    is_listed = [any(hand_in.listed for hand_in in files) for files in learners]
    names = [{name_key(hand_in.progress.name) for hand_in in files} - {""} for files in learners]
    listed = [place for place in range(len(learners)) if is_listed[place]]
    owners: list[int | None] = []
    for place, own in enumerate(names):
        same = [] if is_listed[place] else [other for other in listed if own & names[other]]
        owners.append(same[0] if len(same) == 1 else None)
    return owners


def _by_name(learners: list[list[HandIn]]) -> list[list[HandIn]]:
    joined: dict[int, list[HandIn]] = defaultdict(list)
    for place, owner in enumerate(_owners(learners)):
        joined[place if owner is None else owner] += learners[place]
    return list(joined.values())


def _merged(hand_ins: list[HandIn]) -> PupilResult:
    copies = sorted((hand_in.progress for hand_in in hand_ins), key=_lateness)
    merged = copies[0]  # A lone record keeps what has been worked out from it.
    if len(copies) > 1:
        merged = replace(_listed(hand_ins) if any(h.listed for h in hand_ins) else merged)
        for copy in copies:
            merged.merge(copy)
        merged.saved = copies[-1].saved
    names: dict[str, str] = {}
    for copy in reversed(copies):
        names.setdefault(name_key(copy.name), visible(copy.name))
    files = tuple(sorted({hand_in.file for hand_in in hand_ins}))
    return PupilResult(" / ".join(filter(None, names.values())), files, merged)


def _lateness(progress: Progress) -> tuple[object, ...]:
    """Two files of one moment are ordered too, so that the order of handing in never matters."""
    return progress.saved, len(progress.log), progress.id, progress.name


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
