"""The files that a class has handed in."""

import unicodedata
from collections import defaultdict
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _, decimal
from dos_edu.teaching.progress import Progress, clean_name, read_progress

MAX_FILES = 2000


class Pupil(NamedTuple):
    """`label` is the nickname, with the start of the id where that is needed to tell two apart."""

    label: str
    file: str
    progress: Progress


class HandIns:
    """Each pupil's latest file, and the files that could not be read."""

    def __init__(self) -> None:
        self.count = 0
        self.refused: dict[tuple[str, str], None] = {}  # File and reason, as an ordered set.
        self._latest: dict[str, Pupil] = {}

    def add(self, file: str, content: bytes) -> None:
        try:
            progress = read_progress(content)
        except DosError as error:
            self.refuse(file, str(error))
            return
        self._count_one()
        new = Pupil(_visible(progress.name), _visible(file), progress)
        old = self._latest.get(progress.id)
        self._latest[progress.id] = max(old, new, key=_lateness) if old else new

    def refuse(self, file: str, reason: str) -> None:
        self._count_one()
        self.refused[_visible(file), reason] = None

    def _count_one(self) -> None:
        check_count(self.count + 1)
        self.count += 1

    def pupils(self) -> list[Pupil]:
        namesakes = defaultdict(list)
        for pupil in self._latest.values():
            namesakes[unicodedata.normalize("NFKC", pupil.label).casefold()].append(pupil)
        return [pupil for name in sorted(namesakes) for pupil in _told_apart(namesakes[name])]


def check_count(files: int) -> None:
    if files > MAX_FILES:
        text = _("A report takes at most {limit} files. Make one report for each class.")
        raise DosError(text.format(limit=decimal(MAX_FILES)))


def _visible(text: str) -> str:
    """Without the invisible marks that hide a difference or turn the text around it backward."""
    joiners = "\u200c\u200d"  # Emoji and some scripts need these.
    return clean_name("".join(c for c in text if c in joiners or unicodedata.category(c) != "Cf"))


def _lateness(pupil: Pupil) -> tuple[object, ...]:
    """Two files of one moment are ordered too, so that the order of handing in never matters."""
    progress = pupil.progress
    return progress.saved, sum(r.asked for r in progress.facts.values()), progress.to_json()


def _told_apart(group: list[Pupil]) -> list[Pupil]:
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
