"""Who is in a class."""

from collections.abc import Iterable
from itertools import count

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.learner.profiles import LEARNER
from dos_edu.learner.progress import MAX_NAME, Progress, name_key, visible
from dos_edu.school.live.database import PupilRow
from dos_edu.school.live.plan import Plan
from dos_edu.school.live.pupil import Pupil

MAX_PUPILS = 400


class Roster:
    """The list of a class's pupils, and the changes that a teacher makes to it."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.pupils = [Pupil(plan, row) for row in plan.database.pupils(plan.row.id)]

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
            self.enroll(name, picture)
        self.plan.update(has_list=True)

    def enroll(self, name: str, picture: int) -> Pupil:
        progress = Progress(name=name)
        row = PupilRow(progress.id, self.plan.row.id, picture)
        self.plan.database.save_pupil(row, {LEARNER + progress.id: progress.to_json()})
        self.pupils.append(Pupil(self.plan, row))
        return self.pupils[-1]

    def rename(self, pupil: Pupil, typed: str) -> None:
        pupil.profiles.name(typed, as_new_learner=False)
        pupil.open_desk = None
        pupil.save()
        self.plan.changed()

    def erase(self, pupil: Pupil) -> None:
        self.plan.database.erase(pupil.row)
        self.pupils.remove(pupil)
        self.plan.update(has_list=self.plan.row.has_list and bool(self.pupils))
