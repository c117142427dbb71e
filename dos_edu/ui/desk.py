"""The desk, and the views that it shows.

It knows no widget library. A host carries its messages, and gives its profiles a store.
"""

import json
import logging
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from dos_edu.art.markup import Html, join, tag
from dos_edu.art.tables import notice_svg
from dos_edu.errors import DosError
from dos_edu.game.notation import cards
from dos_edu.i18n import _, language
from dos_edu.languages import BROWSER_CODES
from dos_edu.learner.exercise import Exercise
from dos_edu.learner.profiles import Profiles
from dos_edu.ui.taps import Action, Control, Controls

_STATIC = Path(__file__).parent / "static"
_log = logging.getLogger("dos_edu")
_log.addHandler(logging.NullHandler())  # Without a handler, tracebacks would reach the page.

SavedState = dict[str, Any]
Message = dict[str, Any]
_controls: ContextVar[dict[str, Control]] = ContextVar("controls")


def bind(key: str, action: Action, meaning: str = "") -> str:
    """While a view renders, say what the control called `key` does."""
    _controls.get()[key] = Control(action, meaning)
    return key


def state_key_for(kind: str, *given: object) -> str:
    """An activity has a saved state of its own for each seed or table that an author gives it."""
    return kind if given.count(None) == len(given) else f"{kind}-{fingerprint(*given)}"


def fingerprint(*parts: object) -> str:
    return f"{crc32(' '.join(map(str, parts)).encode(errors='replace')):08x}"


def bundle(pattern: str) -> str:
    """The browser's scripts, which together are one module, or its styles."""
    codes = f"const BROWSER_CODES = {BROWSER_CODES};\n" if pattern.endswith(".js") else ""
    return codes + "\n".join(path.read_text("utf-8") for path in sorted(_STATIC.glob(pattern)))


class OwnLesson(NamedTuple):
    """A notebook that a teacher has added. `path` leads to it from the start page."""

    path: str
    title: str
    is_readable: bool = True


class Host(NamedTuple):
    """A description of where a desk runs, with what its views need to know of that."""

    log_out: str | None = None  # An address.
    is_preview: bool = False  # For a stored output, which must be the same at every run.
    forgets: bool = False  # The address changes, so the browser will not find its records again.
    root: str = "../"  # The way from this notebook to the folder with the start page.
    own_lessons: Callable[[], list[OwnLesson]] = list
    portrait: Html | None = None  # In a live class: the picture beside the pupil's name.
    is_jupyter: bool = False  # The view may be a cell's output, and not a page.
    rules: str | None = "{root}{lang}/rules.html"  # The rules page, if the host serves it.
    live_class: str | None = None  # On a laptop: the page that starts one.
    hand_on: Callable[[], object] | None = None  # In a live class: frees the tablet for another.
    # For a block of a live class's lesson: whether the teacher has revealed its exact value.
    is_revealed: Callable[[], bool] | None = None


class Preview(NamedTuple):
    """What a notebook stores of a view. It is the same for every learner."""

    text: str
    picture: Html | None
    holds_page: bool  # A page shows nothing below it until it is answered.


class View(ABC):
    """A screenful of a lesson: it draws its state as HTML, and says what each control does.

    It keeps which tab or menu is open, and leaves rules and marking to its exercises.
    """

    keeps_progress = False  # Then each learner gets a new one.
    state_key = ""  # The name under which to keep what `save` gives.
    stands_alone = False  # It shows and changes only the work under its own id.

    def __init__(self, desk: "Desk") -> None:
        self.desk, self.profiles = desk, desk.profiles

    @abstractmethod
    def render(self) -> Html:
        """The view as it is now. Rendering changes nothing."""

    @abstractmethod
    def describe(self) -> str:
        """The state in a line of text that gives no answer away, for previews and nbval."""

    def picture(self) -> Html | None:
        """What a notebook stores, to show until it is run: an SVG that gives no answer away."""
        return notice_svg("DOS", self.describe(), cards("R3 Y4 B7"))

    def language(self) -> str:
        return self.desk.lang

    def current_exercise(self) -> Exercise | None:
        """What the learner is working on, for the teacher's board."""
        return None

    def question_number(self) -> int | None:
        """Which question of a fixed set is in view, for the teacher's board."""
        return None

    def save(self) -> SavedState:
        """Where the learner is, as JSON made of seeds, moves, ids and answers."""
        return {}

    def restore(self, state: SavedState) -> None:  # noqa: B027 - A view with no state needs none.
        """Bring a new view to what `save` gave. Nothing is recorded meanwhile."""

    def reopen(self) -> bool:
        """Called after `restore`, except to follow another tab. Says if that state is outdated."""
        return False

    def catch_up(self) -> None:  # noqa: B027
        """Called after each action and each change in the profiles, before the view is drawn."""

    def starting_over(self) -> SavedState | None:
        """The state from which to begin again, if it is not that of a new view."""
        return None

    def carry_over_from(self, previous: Any) -> None:  # noqa: B027
        """Take over what stays on the desk when another learner sits down."""


class Desk:
    """One learner's view with its language and profiles. It takes a tap and gives a screen.

    After each action, it saves the view's state if that has changed.
    """

    html: Html

    def __init__(
        self,
        make_view: Callable[["Desk"], View],
        profiles: Profiles | None = None,
        lang: str = "en",
        host: Host | None = None,
    ) -> None:
        self.profiles, self.lang, self.host = profiles or Profiles(), lang, host or Host()
        self.make_view = make_view
        self.controls, self.html = Controls(), Html("")
        self._problem: str | None = None
        self._answered: object = None
        self._downloads: list[Message] = []
        with language(lang):
            self._load_view(is_opening=True)
        self._draw()

    def press(self, key: str, *arguments: object) -> None:
        """Do what the control `key` does. A tap on a control that has just gone is ignored."""
        if control := self.controls.now.get(key):
            self.act(partial(control.action, *arguments))

    def act(self, action: Callable[[], object]) -> None:
        self._problem = None
        self._guarded(action)

    def complain(self, problem: str) -> None:
        self._problem = problem
        self.refresh()

    def receive(self, message: Message) -> None:
        """A tap from the browser, with the screen it was `seen` on. It can be delivered twice."""
        if message["id"] != self._answered:
            self._answered = message["id"]
            key, arguments, seen = message["key"], message["arguments"], message.get("seen")
            if seen is None or self.controls.admit(key, arguments, seen):
                self.press(key, *arguments)

    def start_over(self) -> None:
        """Begin the view again. The learner's progress stays."""
        self.go_to(self.view.starting_over())

    def go_to(self, state: SavedState | None) -> None:
        """Put a new view on the desk, at `state` or else at its beginning."""
        self.view, self._is_new_view = self.make_view(self), True
        if state is not None:
            with self.profiles.replaying():
                self.view.restore(state)

    def refresh(self) -> None:
        """Catch up with what others have put in the profiles."""
        self._guarded(lambda: None)

    @property
    def screen(self) -> Message:
        """All that the browser shows. The words for a dead host go ahead, as it cannot send any."""
        with language(self.lang):
            lost = [_("The lesson has stopped answering."), _("Wake it up")]
        shown = {"html": str(self.html), "version": self.controls.version, "lang": self.lang}
        return shown | {"answered": self._answered, "lost": lost}

    def download(self, name: str, content: str | bytes, media_type: str) -> None:
        """Have the browser save a file. Text becomes UTF-8."""
        body = (
            {"text": content}
            if isinstance(content, str)
            else {"base64": b64encode(content).decode()}
        )
        self._downloads.append({"download": {"name": name, "type": media_type, **body}})

    def take_downloads(self) -> list[Message]:
        taken, self._downloads = self._downloads, []
        return taken

    def describe(self) -> str:
        with language(self.lang):
            return self.view.describe()

    def preview(self) -> Preview:
        desk = self
        if self.view.keeps_progress or self.view.state_key:
            desk = Desk(self.make_view, lang=self.lang, host=Host(is_preview=True))
        with language(self.lang):
            view = desk.view
            return Preview(view.describe(), view.picture(), "data-holds-page" in desk.html)

    def _load_view(self, *, is_opening: bool) -> None:
        self._switches, self._had_records = self.profiles.switches, self.profiles.store.is_loaded
        self.go_to(None)
        self._stored = self._stored_state()
        self._is_unreadable = self._stored is not None and not self._restore(self._stored)
        self._saved = self._state_now()
        if self._is_unreadable:
            self._problem = _("Your earlier work here cannot be opened, so this starts anew.")
        elif self._stored and is_opening and self.view.reopen():
            self._keep(self._saved)

    def _restore(self, stored: str) -> bool:
        try:
            with self.profiles.replaying():
                self.view.restore(json.loads(stored))
        except Exception:  # It must not lock a learner out.
            _log.exception("The saved state %r cannot be restored", self.view.state_key)
            self.go_to(None)
            return False
        return True

    def _keep(self, state: str) -> None:
        keep = partial(self.profiles.save_state, personal=self.view.keeps_progress)
        if self._is_unreadable and self._stored:
            keep(f"{self.view.state_key}:unreadable", self._stored)
        self._stored, self._saved, self._is_unreadable = state, state, False
        keep(self.view.state_key, state)

    def _stored_state(self) -> str | None:
        key, personal = self.view.state_key, self.view.keeps_progress
        return self.profiles.saved_state(key, personal=personal) if key else None

    def _state_now(self) -> str:
        return json.dumps(self.view.save(), separators=(",", ":"))

    def _catch_up(self) -> None:
        """Follow a change of learner, or the work of another tab. Then keep what is new here."""
        previous = self.view
        if previous.keeps_progress and self._switches != self.profiles.switches:
            self._problem = None if self._is_unreadable else self._problem
            self._load_view(is_opening=True)
            self.view.carry_over_from(previous)
        elif self._stored and self._stored_state() is None:
            self._saved = ""  # Another tab's guest took the state along, with a nickname.
        elif self._stored != self._stored_state():
            self._load_view(is_opening=not self._had_records)
        self._had_records = self.profiles.store.is_loaded
        self.view.catch_up()
        if self.view.state_key and (state := self._state_now()) != self._saved:
            self._keep(state)

    def _guarded(self, action: Callable[[], object]) -> None:
        """A learner's mistake becomes a message, and a bug an apology."""
        with language(self.lang):
            try:
                try:
                    action()
                except DosError as error:
                    self._problem = str(error)
                self._catch_up()
                self._draw()
            except Exception:
                _log.exception("%r failed", action)
                apology = _alert(_("Something went wrong. Try again, or reload the page."))
                self.html = join(self._drawn, apology)

    def _draw(self) -> None:
        controls: dict[str, Control] = {}
        token = _controls.set(controls)
        self.lang = self.view.language()
        try:
            with language(self.lang):
                self._drawn = self.view.render()
        finally:
            _controls.reset(token)
        before, self.html = self.html, join(self._drawn, self._problem and _alert(self._problem))
        if before == self.html and controls.keys() == self.controls.now.keys():
            self.controls.now = controls  # The same screen needs no new version, and no sending.
        else:
            if self._is_new_view:
                self.controls.replace({})  # No tap on the view that has gone fits this one.
            self.controls.replace(controls)
        self._is_new_view = False


def _alert(text: str) -> Html:
    return tag("p.alert", text, role="alert", data_key="alert")
