"""The pages that a pupil of a live class can open."""

from collections.abc import Callable
from functools import partial

from dos_edu.activities.start import PATHS, lesson_tile
from dos_edu.art.markup import Html, tag
from dos_edu.hosts import views
from dos_edu.i18n import N_, _
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, View
from dos_edu.ui.learners import LearnerView

START, TASK = "start", "class_task"
LESSONS = {lesson.notebook: lesson for path in PATHS.values() for lesson in path}
LESSONS[TASK] = LESSONS[TASK]._replace(summary=N_("From your teacher."))
FREE_CHOICE = ("01_rules", "02_double_matches", "03_sum_practice", "04_play")
PAGES = (START, TASK, *FREE_CHOICE)


def view_of(page: str, *, has_task: bool) -> Callable[[Desk], View]:
    return partial(LessonMenu, has_task=has_task) if page == START else views.view_of(page)


class LessonMenu(LearnerView):
    def __init__(self, desk: Desk, *, has_task: bool) -> None:
        super().__init__(desk)
        self._pages = (TASK,) * has_task + FREE_CHOICE

    def describe(self) -> str:
        return _("All lessons")

    def render(self) -> Html:
        hello = _("Hello, {name}! Pick a lesson.").format(name=self.profiles.progress.name)
        return tag(
            "div.lesson",
            tag("div.top", tag("h1", _("Play and learn with DOS")), self.learner_button()),
            ui.bubble(Feedback(hello)),
            tag(
                "div.tiles.menu", (lesson_tile(LESSONS[page], "", ".ipynb") for page in self._pages)
            ),
        )
