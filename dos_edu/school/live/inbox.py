"""The files that a teacher has dropped on the board, until each has found its pupil."""

from collections import Counter, deque
from itertools import count
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.learner.progress import MAX_BYTES, Progress, name_key, read_progress, visible
from dos_edu.school.live.homework import add_as_pupil, owners, take_in
from dos_edu.school.live.pupil import Pupil
from dos_edu.school.live.roster import Roster
from dos_edu.school.results.hand_ins import LEFT, MAX_FILES, check_amount, export_folder
from dos_edu.school.results.zips import MAX_ZIP, Unpacker

STEP_BYTES = 300_000  # Read at one go, while the tablets wait. A larger file is a step by itself.


class Waiting(NamedTuple):
    """A file whose id does not tell whose it is. `other_class` is a class that has that id."""

    file: str
    progress: Progress
    other_class: str | None


class Inbox:
    """A file goes to the pupil who has its id. Any other file waits for the teacher's word."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.unread: deque[tuple[str, bytes]] = deque()
        self.waiting: dict[int, Waiting] = {}
        self.refused: dict[str, str] = {}
        self.new = self.known = 0  # Files that held something new, and the others.
        self._keys, self._size = count(), 0

    def drop(self, name: str, content: bytes) -> None:
        found = Unpacker(MAX_ZIP, MAX_FILES).files(name, content)
        size = sum(min(len(each), MAX_BYTES) for _file, each in found if isinstance(each, bytes))
        held = len(self.unread) + len(self.waiting)
        size += self._size if held else 0
        check_amount(held + len(found), size)
        self._size = size
        for file, each in found:
            if isinstance(each, DosError):
                self.refused[visible(file)] = str(each)
            else:
                self.unread.append((visible(file), each))

    def read_some(self) -> None:
        size = 0
        while self.unread and size < STEP_BYTES:
            file, content = self.unread.popleft()
            size += len(content) + STEP_BYTES // 40  # Even a small file is written to the disk.
            try:
                self._sort(file, read_progress(content))
                self.refused.pop(file, None)
            except DosError as error:
                self.refused[file] = str(error)

    def forget_counts(self) -> None:
        self.new, self.known, self.refused = 0, 0, {}

    def _sort(self, file: str, progress: Progress) -> None:
        if len(found := owners(self.roster, progress)) == 1:
            self._take(found[0], file, progress)
        elif all(progress != other.progress for other in self._same_learner(progress).values()):
            self.waiting[next(self._keys)] = Waiting(file, progress, self._other_class(progress))

    def _same_learner(self, progress: Progress) -> dict[int, Waiting]:
        return {key: one for key, one in self.waiting.items() if one.progress.ids & progress.ids}

    def _other_class(self, progress: Progress) -> str | None:
        database, own = self.roster.plan.database, self.roster.plan.row.id
        for row in database.classes():
            if row.id != own and progress.ids & {pupil.id for pupil in database.pupils(row.id)}:
                return row.name
        return None

    def _take(self, pupil: Pupil, file: str, progress: Progress) -> None:
        is_new = take_in(self.roster, pupil, file, progress)
        self.new, self.known = self.new + is_new, self.known + (not is_new)

    def candidates(self, key: int) -> list[Pupil]:
        progress = self.waiting[key].progress
        return owners(self.roster, progress) or self.roster.known_as(progress.name)

    def plain_matches(self) -> dict[int, Pupil]:
        """The files with a nickname that one pupil has, and that no other waiting learner has."""
        learners = {(one.progress.id, name_key(one.progress.name)) for one in self.waiting.values()}
        bearers = Counter(name for _id, name in learners)
        return {
            key: pupils[0]
            for key, (_file, progress, other_class) in self.waiting.items()
            if len(pupils := self.candidates(key)) == 1 == bearers[name_key(progress.name)]
            and other_class is None
        }

    def strangers(self) -> list[int]:
        return [
            k for k, one in self.waiting.items() if one.progress.name and not self.candidates(k)
        ]

    def give(self, key: int, pupil: Pupil) -> None:
        if one := self.waiting.get(key):
            self._take(pupil, one.file, one.progress)
            self._settle(key)

    def add_pupil(self, key: int) -> None:
        if one := self.waiting.get(key):
            pupil = add_as_pupil(self.roster, one.file, one.progress)
            if export_folder(one.file) == LEFT:
                self.roster.let_leave(pupil)
            self.new += 1
            self._settle(key)

    def _settle(self, key: int) -> None:
        """The learner's other files follow the one that was placed."""
        for other, one in self._same_learner(self.waiting.pop(key).progress).items():
            if len(found := owners(self.roster, one.progress)) == 1:
                self._take(found[0], one.file, one.progress)
                del self.waiting[other]
