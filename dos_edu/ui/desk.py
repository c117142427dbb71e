"""The one widget. A view renders HTML; the browser patches it in and sends taps back by key."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakSet

import anywidget
import traitlets

from dos_edu.art.markup import Html, join, tag
from dos_edu.errors import DosError
from dos_edu.i18n import _, current_language, language
from dos_edu.learner.locker import LOCKER, Records

_STATIC = Path(__file__).parent / "static"
_log = logging.getLogger("dos_edu")
_log.addHandler(logging.NullHandler())  # Without a handler, tracebacks would reach the page.

Action = Callable[..., object]
_actions: ContextVar[dict[str, Action]] = ContextVar("actions")
_acting: ContextVar["Screen"] = ContextVar("acting")


def bind(key: str, action: Action) -> str:
    """While a view renders, say what the control called `key` does."""
    _actions.get()[key] = action
    return key


def tell_browser(message: dict[str, Any]) -> None:
    """While an action runs, send a message to the page that asked for it."""
    _acting.get().send(message)


class View(ABC):
    keeps_progress = False

    @abstractmethod
    def render(self) -> Html:
        """The view as it is now. Rendering changes nothing."""

    def restart(self) -> None:  # noqa: B027 - Most views have nothing to do here.
        """Another learner has taken over."""

    def after_action(self) -> None:  # noqa: B027
        """Take note of what the last tap achieved."""

    @abstractmethod
    def describe(self) -> str:
        """The state in a line of text that gives no answer away, for previews and nbval."""


def bundle(pattern: str) -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(_STATIC.glob(pattern)))


_showing_progress: "WeakSet[Screen]" = WeakSet()


class Screen(anywidget.AnyWidget):
    _esm = bundle("*.js")
    _css = bundle("*.css")
    html = traitlets.Unicode().tag(sync=True)
    answered = traitlets.Any().tag(sync=True)  # The id of the last message from the browser.
    lang = traitlets.Unicode().tag(sync=True)
    if_unanswered = traitlets.Tuple().tag(sync=True)  # Sent ahead, as a dead kernel cannot.
    keeps_progress = traitlets.Bool().tag(sync=True)

    def __init__(self, view: View) -> None:
        self.view = view
        self._actions: dict[str, Action] = {}
        self._problem: str | None = None
        self._visit = LOCKER.visit
        super().__init__(
            lang=current_language(),
            html=self._render(),
            if_unanswered=_if_unanswered(),
            keeps_progress=view.keeps_progress,
        )
        self.on_msg(self._receive)
        if view.keeps_progress:
            _showing_progress.add(self)

    def __repr__(self) -> str:
        with language(self.lang):
            return self.view.describe()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/plain": repr(self)}, metadata  # anywidget would cut the text short.

    def press(self, key: str, *arguments: object) -> None:
        """Do what the control `key` does. A tap on a control that has just gone is ignored."""
        action = {**self._actions, "@stored": _hear_from_storage}.get(key)
        if action is None:
            return
        before = (LOCKER.visit, LOCKER.is_refused, dict(LOCKER.records))
        if key != "@stored":
            self._problem = None
        self._update(partial(action, *arguments))
        if before != (LOCKER.visit, LOCKER.is_refused, LOCKER.records):
            for screen in _showing_progress - {self}:
                screen._update(lambda: None)
        if self.keeps_progress and (request := LOCKER.request()):
            self.send({"store": request})

    def _update(self, action: Callable[[], object]) -> None:
        _acting.set(self)
        with language(self.lang):
            try:
                self._attempt(action)
                if self._visit != LOCKER.visit:
                    self._visit = LOCKER.visit
                    self.view.restart()
                self.view.after_action()
                self.lang, self.if_unanswered = current_language(), _if_unanswered()
                self.html = join(self._render(), self._problem and _alert(self._problem))
            except Exception:
                _log.exception("%r failed", action)
                apology = _alert(_("Something went wrong. Try again, or reload the page."))
                self.html = join(Html(self.html.replace(apology, "")), apology)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except DosError as error:
            self._problem = str(error)

    def _render(self) -> Html:
        actions: dict[str, Action] = {}
        token = _actions.set(actions)
        try:
            html = self.view.render()
        finally:
            _actions.reset(token)
        self._actions = actions
        return html

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message["id"] != self.answered:  # A message can be delivered twice.
            with self.hold_sync():
                self.answered = message["id"]
                self.press(message["key"], *message["arguments"])


def _hear_from_storage(records: Records | None, written: int, browser_language: str) -> None:
    LOCKER.browser_language = browser_language
    LOCKER.receive(records, written)


def _if_unanswered() -> tuple[str, str]:
    return _("The lesson has stopped answering."), _("Wake it up")


def _alert(text: str) -> Html:
    return tag("p.alert", text, role="alert", data_key="alert")
