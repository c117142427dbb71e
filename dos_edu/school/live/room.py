"""One class as it works: who holds which name, and what the teacher has asked of everyone."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from time import time

from dos_edu.activities.class_task.page import ClassTaskView
from dos_edu.activities.class_task.task import ClassTask, read_task_code
from dos_edu.errors import DosError
from dos_edu.i18n import _, language
from dos_edu.learner.profiles import LEARNER, Profiles
from dos_edu.learner.progress import MAX_NAME, Progress, name_key, visible
from dos_edu.learner.store import Differences
from dos_edu.school.live.animals import ANIMALS, portrait
from dos_edu.school.live.database import ClassRow, Database, DatabaseStore, PupilRow
from dos_edu.school.live.pupil_pages import START, TASK, view_of
from dos_edu.ui.desk import Desk, Host

MAX_PUPILS = 400
HELD_SECONDS = 5 * 60  # How long a tablet that has gone silent keeps its name from the others.


class Pupil:
    """One child of a class, with their progress and their desk."""

    def __init__(self, room: "Room", row: PupilRow) -> None:
        self.room, self.row = room, row
        self._load()

    def _load(self) -> None:
        self._store = DatabaseStore(self.room.database.records(self.row.id))
        self.profiles = Profiles(self._store, self.row.id)
        self.open_desk: Desk | None = None

    @property
    def progress(self) -> Progress:
        return self.profiles.progress

    @property
    def name(self) -> str:
        return self.progress.name

    @property
    def task(self) -> ClassTask | None:
        """The class's task, on this pupil's track."""
        return self.room.task and self.room.task.on_track(self.row.track or "core")

    @property
    def desk(self) -> Desk:
        if self.open_desk is None:
            host = Host(hand_on=self.stand_up, portrait=portrait(self.row.picture))
            make_view = view_of(self.row.page, has_task=self.room.task is not None)
            self.open_desk = Desk(make_view, self.profiles, self.room.lang, host)
        return self.open_desk

    def open(self, page: str) -> None:
        self.row.page, self.row.step, self.open_desk = page, self.room.row.step, None
        view, task = self.desk.view, self.task
        if isinstance(view, ClassTaskView) and task and not (view.run and view.task == task):
            self.desk.act(partial(view.begin, task))
        self.save(always=True)

    def follow(self) -> None:
        """Go where the teacher last sent everyone, if that is news."""
        if self.row.step != self.room.row.step:
            self.open(self.room.row.page)

    def stand_up(self) -> None:
        self.row.device = self.row.tab = ""
        self.save(always=True)
        self.open_desk = None
        self.room.changed()

    def save(self, *, always: bool = False) -> None:
        """If the disk refuses, the pupil is put back to what it holds."""
        try:
            self._store.commit(self._write, always=always)
        except DosError:
            self._load()
            raise

    def _write(self, records: Differences) -> None:
        self.row.seen = self.row.seen and time()
        self.room.database.save_pupil(self.row, records)


class Room:
    """The class that is at work now.

    `changed` is called when other screens than the acting pupil's may be out of date.
    """

    def __init__(
        self,
        database: Database,
        row: ClassRow,
        online: Mapping[str, int],
        changed: Callable[[], object],
    ) -> None:
        self.database, self.row, self.changed = database, row, changed
        self.task = read_task_code(row.task) if row.task else None
        self.pupils = [Pupil(self, each) for each in database.pupils(row.id)]
        self.online = online

    @property
    def lang(self) -> str:
        return self.row.lang or "en"

    def update(self, **settings: object) -> None:
        vars(self.row).update(settings)
        self.database.save_class(self.row)
        self.changed()

    def speak(self, lang: str) -> None:
        for pupil in self.pupils:
            pupil.open_desk = None
        self.update(lang=lang)

    def send_everyone(self, page: str, task: ClassTask | None = None) -> None:
        self.task = task or self.task
        code = self.task.code if self.task else ""
        self.update(page=page, task=code, step=self.row.step + 1, is_paused=False)

    def put_on_track(self, pupil: Pupil, track: str) -> None:
        pupil.row.track = track
        if pupil.row.page == self.row.page == TASK:
            pupil.row.step = -1
        pupil.save(always=True)
        self.changed()

    def close(self, is_closed: bool) -> None:
        """The tablets that hold a name now may still be handed on."""
        held = frozenset(pupil.row.device for pupil in self.pupils if self.is_held(pupil))
        self.database.admit_only(self.row.id, held if is_closed else frozenset())
        self.update(is_closed=is_closed)

    def admits(self, device: str) -> bool:
        return not self.row.is_closed or self.database.admits(self.row.id, device)

    def note_presence(self, pupil: Pupil, *, is_back_soon: bool) -> None:
        pupil.row.seen = time() if is_back_soon else 0
        with suppress(DosError):  # A full disk shows at the next answer.
            pupil.save(always=True)
        self.changed()

    def is_online(self, pupil: Pupil) -> bool:
        return bool(self.online.get(pupil.row.tab))

    def is_held(self, pupil: Pupil) -> bool:
        is_recent = time() - pupil.row.seen < HELD_SECONDS
        return bool(pupil.row.tab) and (self.is_online(pupil) or is_recent)

    def is_taken(self, pupil: Pupil, device: str) -> bool:
        return pupil.row.device != device and self.is_held(pupil)

    def seated_at(self, tab: str) -> Pupil | None:
        return next((pupil for pupil in self.pupils if pupil.row.tab == tab), None)

    def seat(self, pupil: Pupil, device: str, tab: str) -> None:
        if pupil not in self.pupils or not self.admits(device) or self.is_taken(pupil, device):
            raise DosError(_("Someone else has that name now. Ask your teacher."))
        pupil.row.device, pupil.row.tab, pupil.row.seen = device, tab, time()
        pupil.open(self.row.page if self.row.page != START else pupil.row.page)
        self.changed()

    def free_animals(self) -> list[int]:
        """Without a class list, these are the names on offer."""
        used = {pupil.row.picture for pupil in self.pupils}
        return [] if self.row.has_list else [n for n in range(len(ANIMALS)) if n not in used]

    def seat_animal(self, picture: int, device: str, tab: str) -> None:
        if picture not in self.free_animals() or not self.admits(device):
            raise DosError(_("Someone else has that name now. Ask your teacher."))
        with language(self.lang):
            self.seat(self._enroll(_(ANIMALS[picture][1]), picture), device, tab)

    def add_names(self, typed: Iterable[str]) -> None:
        """Those who are in the class already stay as they are, so a list can be brought again."""
        here = [name_key(pupil.name) for pupil in self.pupils]
        new = []
        for name in map(visible, typed):
            if len(name) > MAX_NAME:
                text = _("Shorten “{name}” to {limit} letters.")
                raise DosError(text.format(name=name, limit=MAX_NAME))
            here.remove(name_key(name)) if name_key(name) in here else new.append(name)
        if len(self.pupils) + len(new) > MAX_PUPILS:
            raise DosError(_("A class can have at most {limit} pupils.").format(limit=MAX_PUPILS))
        used = {pupil.row.picture for pupil in self.pupils}
        for name, picture in zip(new, (n for n in count() if n not in used), strict=False):
            self._enroll(name, picture)
        self.update(has_list=True)

    def _enroll(self, name: str, picture: int) -> Pupil:
        progress = Progress(name=name)
        row = PupilRow(progress.id, self.row.id, picture)
        self.database.save_pupil(row, {LEARNER + progress.id: progress.to_json()})
        self.pupils.append(Pupil(self, row))
        return self.pupils[-1]

    def rename(self, pupil: Pupil, typed: str) -> None:
        pupil.profiles.name(typed, as_new_learner=False)
        pupil.open_desk = None
        pupil.save()
        self.changed()

    def erase(self, pupil: Pupil) -> None:
        self.database.erase(pupil.row)
        self.pupils.remove(pupil)
        self.update(has_list=self.row.has_list and bool(self.pupils))
