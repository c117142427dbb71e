"""A desk: one learner's view, language and progress. It takes a tap, and gives a screen.

It knows no widget library. A host carries its messages, and keeps what its locker stores.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from dos_edu.art.markup import Html, join, tag
from dos_edu.art.tables import notice_svg
from dos_edu.errors import DosError
from dos_edu.game.notation import cards
from dos_edu.i18n import _, language
from dos_edu.learner.locker import Locker

_STATIC = Path(__file__).parent / "static"
_log = logging.getLogger("dos_edu")
_log.addHandler(logging.NullHandler())  # Without a handler, tracebacks would reach the page.

Action = Callable[..., object]
Message = dict[str, Any]
_actions: ContextVar[dict[str, Action]] = ContextVar("actions")


def bind(key: str, action: Action) -> str:
    """While a view renders, say what the control called `key` does."""
    _actions.get()[key] = action
    return key


def bundle(pattern: str) -> str:
    """The browser's scripts, which together are one module, or its styles."""
    return "\n".join(path.read_text("utf-8") for path in sorted(_STATIC.glob(pattern)))


class OwnLesson(NamedTuple):
    """A notebook that a teacher has added. `path` leads to it from the start page."""

    path: str
    title: str
    is_readable: bool = True


class Host(NamedTuple):
    """What views need to know of the place where they run."""

    log_out: str | None = None  # An address.
    is_preview: bool = False  # For a stored output, which must be the same at every run.
    forgets: bool = False  # The address changes, so the browser will not find its records again.
    root: str = "../"  # The way from this notebook to the folder with the start page.
    own_lessons: Callable[[], list[OwnLesson]] = list


class View(ABC):
    """What is on a desk. It draws its state and names its controls, and decides nothing."""

    keeps_progress = False  # Then each learner gets a new one.

    def __init__(self, desk: "Desk") -> None:
        self.desk, self.locker = desk, desk.locker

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


class Desk:
    html: Html

    def __init__(
        self,
        make_view: Callable[["Desk"], View],
        locker: Locker | None = None,
        lang: str = "en",
        host: Host | None = None,
    ) -> None:
        self.locker, self.lang, self.host = locker or Locker(), lang, host or Host()
        self.make_view = make_view
        self._actions: dict[str, Action] = {}
        self._problem: str | None = None
        self._answered: object = None
        self._downloads: list[Message] = []
        with language(lang):
            self._new_view()
        self._draw()

    def press(self, key: str, *arguments: object) -> None:
        """Do what the control `key` does. A tap on a control that has just gone is ignored."""
        if action := self._actions.get(key):
            self.act(partial(action, *arguments))

    def act(self, action: Callable[[], object]) -> None:
        self._problem = None
        self._guarded(action)

    def complain(self, problem: str) -> None:
        self._problem = problem
        self.refresh()

    def receive(self, message: Message) -> None:
        """A tap from the browser. It can be delivered twice."""
        if message["id"] != self._answered:
            self._answered = message["id"]
            self.press(message["key"], *message["arguments"])

    def refresh(self) -> None:
        """Catch up with what others have put in the locker."""
        self._guarded(lambda: None)

    @property
    def screen(self) -> Message:
        """All that the browser shows. The words for a dead host go ahead, as it cannot send any."""
        with language(self.lang):
            lost = [_("The lesson has stopped answering."), _("Wake it up")]
        return {"html": str(self.html), "lang": self.lang, "answered": self._answered, "lost": lost}

    def download(self, name: str, text: str, media_type: str) -> None:
        """Have the browser save `text` as a UTF-8 file."""
        self._downloads.append({"download": {"name": name, "text": text, "type": media_type}})

    def take_downloads(self) -> list[Message]:
        taken, self._downloads = self._downloads, []
        return taken

    def describe(self) -> str:
        with language(self.lang):
            return self.view.describe()

    def preview(self) -> tuple[str, Html | None]:
        """The text and the picture that a notebook stores. They are the same for every learner."""
        with language(self.lang):
            view = self.view
            if view.keeps_progress:
                view = Desk(self.make_view, lang=self.lang, host=Host(is_preview=True)).view
            return view.describe(), view.picture()

    def _new_view(self) -> None:
        self._visit = self.locker.visit
        self.view = self.make_view(self)

    def _guarded(self, action: Callable[[], object]) -> None:
        """A learner's mistake becomes a message, and a bug an apology."""
        with language(self.lang):
            try:
                try:
                    action()
                except DosError as error:
                    self._problem = str(error)
                if self.view.keeps_progress and self._visit != self.locker.visit:
                    self._new_view()
                self._draw()
            except Exception:
                _log.exception("%r failed", action)
                apology = _alert(_("Something went wrong. Try again, or reload the page."))
                self.html = join(self._drawn, apology)

    def _draw(self) -> None:
        actions: dict[str, Action] = {}
        token = _actions.set(actions)
        self.lang = self.view.language()
        try:
            with language(self.lang):
                self._drawn = self.view.render()
        finally:
            _actions.reset(token)
        self._actions = actions
        self.html = join(self._drawn, self._problem and _alert(self._problem))


def _alert(text: str) -> Html:
    return tag("p.alert", text, role="alert", data_key="alert")
