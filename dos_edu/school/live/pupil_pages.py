"""The pages that a pupil of a live class can open."""

from collections.abc import Callable
from functools import partial

from dos_edu.activities.catalog import IN_CLASS, LESSONS
from dos_edu.activities.start import lesson_tile
from dos_edu.art.markup import Html, tag
from dos_edu.i18n import N_, _, current_language
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, View
from dos_edu.ui.learners import LearnerView

START, TASK = "start", "class_task"
FREE_CHOICE = sorted(name for name, one in LESSONS.items() if one.view and one.heading != IN_CLASS)
PAGES = (START, TASK, *FREE_CHOICE)


def view_of(page: str, *, has_task: bool) -> Callable[[Desk], View]:
    return partial(LessonMenu, has_task=has_task) if page == START else LESSONS[page].view_class()


class LessonMenu(LearnerView):
    """The start page of a pupil in a live class."""

    def __init__(self, desk: Desk, *, has_task: bool) -> None:
        super().__init__(desk)
        task = {TASK: LESSONS[TASK]._replace(summary=N_("From your teacher."))} if has_task else {}
        self._lessons = task | {name: LESSONS[name] for name in FREE_CHOICE}

    def describe(self) -> str:
        return _("All lessons")

    def render(self) -> Html:
        hello = _("Hello, {name}! Pick a lesson.").format(name=self.profiles.progress.name)
        lang = current_language()
        tiles = (lesson_tile(one, f"{lang}/{name}.ipynb") for name, one in self._lessons.items())
        return tag(
            "div.lesson",
            tag("div.top", tag("h1", _("Play and learn with DOS")), self.learner_button()),
            ui.bubble(Feedback(hello)),
            tag("div.tiles.menu", tiles),
        )
