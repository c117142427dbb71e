"""Who is in a class."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import count
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.learner.archive import LEARNER
from dos_edu.learner.profiles import read_nickname
from dos_edu.learner.progress import MAX_NAME, Progress, name_key, visible
from dos_edu.school.live.database import PupilRow
from dos_edu.school.live.plan import Plan
from dos_edu.school.live.pupil import Pupil

MAX_PUPILS = 400
FORMER_NAMES_KEPT = 10


class Namesake(NamedTuple):
    """A name on a list that may mean `pupil`, or another child. Only the teacher knows."""

    name: str
    pupil: Pupil


def former_names(pupil: Pupil) -> list[str]:
    """Oldest first."""
    return pupil.row.former_names.splitlines()


def remember_names(pupil: Pupil, *names: str) -> None:
    """So that a list which still has one of these names is known to mean this pupil."""
    older = [name for name in former_names(pupil) if name not in names]
    kept = [name for name in dict.fromkeys([*older, *names]) if name != pupil.name]
    # The very first is the one on the school's own list.
    pupil.row.former_names = "\n".join(kept[:1] + kept[1:][1 - FORMER_NAMES_KEPT :])


class Roster:
    """The list of a class's pupils, and the changes that a teacher makes to it.

    `everyone` includes those who have left.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.everyone = [Pupil(plan, row) for row in plan.database.pupils(plan.row.id)]

    @property
    def pupils(self) -> list[Pupil]:
        return [pupil for pupil in self.everyone if not pupil.row.has_left]

    def called(self, name: str) -> list[Pupil]:
        return [pupil for pupil in self.everyone if name_key(pupil.name) == name_key(name)]

    def known_as(self, name: str) -> list[Pupil]:
        """Those who have this name or have had it, the likeliest first."""
        return self._by_name().get(name_key(name), [])

    def _by_name(self) -> dict[str, list[Pupil]]:
        claims = [(pupil.name, pupil) for pupil in self.everyone]
        claims += [(name, pupil) for pupil in self.everyone for name in former_names(pupil)]
        found: dict[str, list[Pupil]] = {}
        for name, pupil in sorted(claims, key=lambda claim: claim[1].row.has_left):
            if pupil not in (known := found.setdefault(name_key(name), [])):
                known.append(pupil)
        return found

    def add_names(self, typed: Iterable[str]) -> list[Namesake]:
        """Add the names that are new, and return those that the teacher must be asked about.

        A list with most of the class on it is the class list again, so its names are theirs.
        """
        names = [name for name in map(visible, typed) if name]
        for name in names:
            if len(name) > MAX_NAME:
                text = _("Shorten “{name}” to {limit} letters.")
                raise DosError(text.format(name=name, limit=MAX_NAME))
        known, pupils = self._by_name(), self.pupils
        matched, others = _match(names, pupils, lambda pupil: [pupil.name])
        unmatched = [pupil for pupil in pupils if pupil not in matched]
        renamed, others = _match(others, unmatched, former_names)
        matched |= renamed
        new: dict[str, str] = {}
        doubted, alike = [], []
        strays = [pupil for pupil in self.everyone if pupil not in matched]
        for name in others:
            if name_key(name) in known or name_key(name) in new:
                doubted.append(name)
            elif like := next((p for p in strays if _is_short_for(p.name, name)), None):
                alike.append(Namesake(name, like))
            else:
                new[name_key(name)] = name
        self._add(list(new.values()))
        is_whole_list = len(matched) > 1 and 2 * len(matched) > len(pupils)
        known, twice = self._by_name(), set(map(name_key, doubted))
        asked = [
            Namesake(name, pupil)
            for pupil, name in matched.items()
            if not is_whole_list and name_key(name) not in twice
        ]
        for name in doubted:
            asked.append(Namesake(name, min(known[name_key(name)], key=matched.__contains__)))
        return asked + alike

    def also_call(self, pupil: Pupil, name: str) -> None:
        """The next list with this name on it needs no question."""
        if pupil not in self.known_as(name):
            with self.changing(pupil):
                remember_names(pupil, name)

    def add_another(self, listed: str, typed: str) -> None:
        """Add a second child who is `listed` under a name in use, by one that tells them apart."""
        name = read_nickname(typed)
        if self.called(name):
            text = _("Another pupil is called {name}. Add a letter or a last name.")
            raise DosError(text.format(name=name))
        self._add([name], listed)

    def add_pupil(self, name: str, id: str = "") -> Pupil:
        """Also under a name in use. `id` is that of a record that the pupil has elsewhere."""
        with self._adding(1):
            return self.enroll(name, self._free_picture(), id=id)

    def _add(self, names: list[str], listed: str = "") -> None:
        with self._adding(len(names)):
            for name in names:
                self.enroll(name, self._free_picture(), listed)

    @contextmanager
    def _adding(self, more: int) -> Iterator[None]:
        self._check_room(more)
        before = list(self.everyone)
        try:
            with self.plan.database.transaction():
                yield
                self.plan.update(has_list=True)
        except DosError:
            self.everyone = before
            raise

    def _free_picture(self) -> int:
        used = {pupil.row.picture for pupil in self.everyone}
        return next(picture for picture in count() if picture not in used)

    def _check_room(self, more: int) -> None:
        if len(self.pupils) + more > MAX_PUPILS:
            raise DosError(_("A class can have at most {limit} pupils.").format(limit=MAX_PUPILS))

    def enroll(self, name: str, picture: int, listed: str = "", id: str = "") -> Pupil:
        progress = Progress(id or Progress().id, name)
        row = PupilRow(progress.id, self.plan.row.id, picture)
        row.former_names = "" if listed == name else listed
        self.plan.database.save_pupil(row, {LEARNER + progress.id: progress.to_json()})
        self.everyone.append(Pupil(self.plan, row))
        return self.everyone[-1]

    @contextmanager
    def changing(self, *pupils: Pupil) -> Iterator[None]:
        """Save what is done to these pupils in one transaction, or put them all back."""
        rows = [asdict(pupil.row) for pupil in pupils]
        try:
            with self.plan.database.transaction():
                yield
                for pupil in pupils:
                    pupil.save(always=True)
        except Exception:
            for pupil, row in zip(pupils, rows, strict=True):
                vars(pupil.row).update(row)
                pupil.reload()
            raise
        finally:
            self.plan.changed()

    def rename(self, pupil: Pupil, typed: str) -> None:
        with self.changing(pupil):
            before = pupil.name
            pupil.profiles.name(typed, as_new_learner=False)
            remember_names(pupil, before)
            pupil.open_desk = None

    def let_leave(self, pupil: Pupil) -> None:
        """Their name goes from the tablets and the board, and their results stay."""
        self.plan.unseat(pupil.row.id)
        with self.changing(pupil):
            pupil.row.has_left, pupil.row.device, pupil.row.tab = True, "", ""
            pupil.open_desk = None

    def bring_back(self, pupil: Pupil) -> None:
        self._check_room(pupil.row.has_left)
        with self.changing(pupil):
            pupil.row.has_left = False

    def erase(self, pupil: Pupil) -> None:
        self.plan.unseat(pupil.row.id)
        self.plan.database.erase(pupil.row)
        self.everyone.remove(pupil)
        self.plan.update(has_list=self.plan.row.has_list and bool(self.everyone))


def _is_short_for(one: str, other: str) -> bool:
    """Either way round, as "Emma" and "Emma B." are for "Emma Berg"."""
    short, long = sorted((name_key(name).rstrip(".") for name in (one, other)), key=len)
    return long.startswith(short) and " " in long[: len(short) + 1]


def _match(
    names: list[str], pupils: list[Pupil], names_of: Callable[[Pupil], list[str]]
) -> tuple[dict[Pupil, str], list[str]]:
    """Give each pupil at most one of `names`. The rest are returned too."""
    bearers: dict[str, list[Pupil]] = {}
    for pupil in pupils:
        for name in names_of(pupil):
            bearers.setdefault(name_key(name), []).append(pupil)
    matched, rest = {}, []
    for name in names:
        if free := [pupil for pupil in bearers.get(name_key(name), []) if pupil not in matched]:
            matched[free[0]] = name
        else:
            rest.append(name)
    return matched, rest
