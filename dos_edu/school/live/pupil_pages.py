"""The pages that a pupil of a live class can open."""

from collections.abc import Callable

from dos_edu.activities.catalog import GAME, IN_CLASS, LESSONS, Lesson
from dos_edu.activities.start import lesson_tile, own_tile
from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.i18n import N_, _, current_language
from dos_edu.learner.feedback import Feedback
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, OwnLesson
from dos_edu.ui.learners import LearnerView

START, TASK, TABLES = "start", "class_task", "tables"
TOGETHER = Lesson(GAME, N_("Play each other"), N_("At a table with your classmates."), "table")
FREE_CHOICE = sorted(name for name, one in LESSONS.items() if one.view and one.heading != IN_CLASS)
PAGES = (START, TASK, TABLES, *FREE_CHOICE)
NOTEBOOKS = [name for name, one in LESSONS.items() if not one.view]
CLASS_LESSON = "class_lesson"  # What a tablet asks for, to open the notebook that the class is at.
ClassLesson = Callable[[], OwnLesson | None]


class LessonMenu(LearnerView):
    """The start page of a pupil in a live class."""

    def __init__(self, desk: Desk, *, has_task: bool, lesson: ClassLesson) -> None:
        super().__init__(desk)
        self._lesson = lesson
        task = {TASK: LESSONS[TASK]._replace(summary=N_("From your teacher."))} if has_task else {}
        self._lessons = task | {TABLES: TOGETHER} | {name: LESSONS[name] for name in FREE_CHOICE}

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
            tag("div.tiles.menu", self._class_tile(), tiles),
        )

    def _class_tile(self) -> Html | None:
        if not (lesson := self._lesson()):
            return None
        href, summary = f"{CLASS_LESSON}.ipynb", N_("From your teacher.")
        if lesson.path in LESSONS:
            return lesson_tile(LESSONS[lesson.path]._replace(summary=summary, from_age=None), href)
        return own_tile(lesson, href, _(summary))


class LessonBar(LearnerView):
    """What a tablet has above a notebook, in place of any header: the ways out."""

    def __init__(self, desk: Desk, lesson: ClassLesson) -> None:
        super().__init__(desk)
        self._lesson = lesson

    def describe(self) -> str:
        return _("All lessons")

    def render(self) -> Html:
        home = tag("a.btn.quiet", icon("home"), _("All lessons"), href=f"{START}.ipynb")
        wait = Feedback(_("Wait here. The lesson is not ready yet."))
        bar = tag("div.top.ways-out", home, self.learner_button())
        return tag("div.lesson", bar, not self._lesson() and ui.bubble(wait))
