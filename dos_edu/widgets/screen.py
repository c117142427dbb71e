"""The one widget. A view renders HTML; the browser patches it in and sends taps back by key."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from dos_edu.art.markup import Html, join, tag
from dos_edu.errors import DosError
from dos_edu.i18n import _, current_language, language

_STATIC = Path(__file__).parent / "static"
_log = logging.getLogger("dos_edu")
_log.addHandler(logging.NullHandler())  # Without a handler, tracebacks would reach the page.

Action = Callable[..., object]
_actions: ContextVar[dict[str, Action]] = ContextVar("actions")


def bind(key: str, action: Action) -> str:
    """While a view renders, say what the control called `key` does."""
    _actions.get()[key] = action
    return key


class View(ABC):
    @abstractmethod
    def render(self) -> Html:
        """The view as it is now. Rendering changes nothing."""

    def after_action(self) -> None:  # noqa: B027 - Most views have nothing to do here.
        """Take note of what the last tap achieved."""

    @abstractmethod
    def describe(self) -> str:
        """The state in a line of text that gives no answer away, for previews and nbval."""


def _bundle(pattern: str) -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(_STATIC.glob(pattern)))


class Screen(anywidget.AnyWidget):
    _esm = _bundle("*.js")
    _css = _bundle("*.css")
    html = traitlets.Unicode().tag(sync=True)
    answered = traitlets.Any().tag(sync=True)  # The id of the last message from the browser.
    lang = traitlets.Unicode().tag(sync=True)

    def __init__(self, view: View) -> None:
        self.view = view
        self._actions: dict[str, Action] = {}
        super().__init__(lang=current_language(), html=self._render())
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        with language(self.lang):
            return self.view.describe()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/plain": repr(self)}, metadata  # anywidget would cut the text short.

    def press(self, key: str, *arguments: object) -> None:
        """Do what the control `key` does. A tap on a control that has just gone is ignored."""
        action = self._actions.get(key)
        if action is None:
            return
        with language(self.lang):
            try:
                problem = self._attempt(action, *arguments)
                self.view.after_action()
                self.html = join(self._render(), problem and _alert(problem))
            except Exception:
                _log.exception("The control %r failed", key)
                apology = _alert(_("Something went wrong. Try again, or reload the page."))
                self.html = join(Html(self.html.replace(apology, "")), apology)

    @staticmethod
    def _attempt(action: Action, *arguments: object) -> str | None:
        try:
            action(*arguments)
        except DosError as error:
            return str(error)
        return None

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


def _alert(text: str) -> Html:
    return tag("p.alert", text, role="alert", data_key="alert")
