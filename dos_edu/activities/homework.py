"""A pupil's homework link, and the page of the static site that it opens."""

import re
from datetime import UTC, datetime
from functools import partial
from urllib.parse import quote

from dos_edu.activities.catalog import LESSONS
from dos_edu.activities.start import lesson_tile
from dos_edu.art.emblems import emblem
from dos_edu.art.markup import Html, tag
from dos_edu.errors import DosError
from dos_edu.i18n import N_, _, current_language
from dos_edu.learner.profiles import LANGUAGE
from dos_edu.learner.progress import LEARNER_ID, MAX_NAME, Progress, name_key, visible
from dos_edu.ui import controls as ui
from dos_edu.ui.desk import Desk, SavedState
from dos_edu.ui.learners import LearnerView
from dos_edu.ui.table import card_fan

PAGE = "my-card"  # Printed cards lead here, so it cannot change.
_TASK = LESSONS["class_task"]._replace(summary=N_("Type the code from your teacher."))


def homework_link(site: str, pupil: Progress) -> str:
    """A browser sends no fragment to the server. The id is last, so a cut link is noticed."""
    return f"{site}{current_language()}/{PAGE}.html#pupil={quote(pupil.name, safe='')}-{pupil.id}"


def _linked_pupil(text: str) -> Progress:
    """An empty record, older than any other, so that loading it changes nothing that is here."""
    name, _dash, learner = text.rpartition("-")
    if not (re.fullmatch(LEARNER_ID, learner) and 0 < len(visible(name)) <= MAX_NAME):
        raise DosError(_("This link is not whole. Scan your card again."))
    return Progress(learner, visible(name), saved=datetime(2000, 1, 1, tzinfo=UTC))


class HomeworkView(LearnerView):
    """Makes the link's pupil the learner in this browser, and leads to the work and the file."""

    state_key = "homework"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._others: list[str] = []  # Learners here of whom the pupil has said "That was not me".

    def describe(self) -> str:
        return _("Homework")

    def save(self) -> SavedState:
        return {"others": self._others}

    def restore(self, state: SavedState) -> None:
        self._others = state["others"]

    def _open(self, text: str) -> None:
        self.profiles.load(_linked_pupil(text).to_json().encode())
        if LANGUAGE not in self.profiles.records:  # The start page would take the browser's.
            self.profiles.remember(LANGUAGE, current_language())

    def render(self) -> Html:
        name = self.profiles.progress.name
        greeting = _("Hi, {name}!").format(name=name) if name else _("Hi!")
        about = (
            _("What you do here is kept under your name.")
            if name
            else _("Your homework card tells the lessons who you are.")
        )
        words = tag("div", tag("h2", greeting, data_announce=True), tag("p", about))
        lessons = tag("span.words", tag("b", _("All lessons")), tag("span", _("Pick a lesson.")))
        tiles = tag(
            "div.tiles",
            tag("a.tile", emblem("cards"), lessons, href="../start.ipynb"),
            lesson_tile(_TASK, "class_task.ipynb"),
        )
        handing_in = tag(
            "div.panel",
            tag("h2", _("When you are done")),
            tag("p", _("Scan your card again. Save your file, and give it to your teacher.")),
            ui.row(self.save_button("keep")),
        )
        return tag(
            "div.lesson.homework",
            tag("div.top", tag("h1", _("Homework")), self.learner_button()),
            self.learner_panel(),
            tag("div.hero", words, card_fan("R3 Y4 B7")),
            bool(name) and not self.menu and self._earlier_work(),
            tiles,
            handing_in,
            ui.from_link("pupil", self._open),
        )

    def _earlier_work(self) -> Html | None:
        """The pupil may have worked here before they had a card, but so may a sibling."""
        me = self.profiles.progress
        for other in self.profiles.learners().values():
            is_open = other.id not in (me.id, *self._others) and (other.answers or other.undated)
            if is_open and name_key(other.name) in ("", name_key(me.name)):
                break
        else:
            return None
        text = (
            _("There are two called {name} here. Are both you?").format(name=other.name)
            if other.name
            else _("Somebody has worked here without a nickname. Was it you?")
        )
        yes, no = partial(self.profiles.join, other.id), partial(self._others.append, other.id)
        answers = ui.row(
            ui.button(f"me-{other.id}", _("Yes, that was me"), yes, icon="check", once=True),
            ui.button(f"not-me-{other.id}", _("No, somebody else"), no, icon="none", once=True),
        )
        return tag("div.panel", tag("h2", text, data_announce=True), answers)
