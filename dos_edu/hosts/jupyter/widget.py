"""Jupyter as a host: a desk shown as a widget.

anywidget only puts the view on the page. Messages go by plain widget models, because an anywidget
model drops them all for good if its module took over two seconds to load.
"""

import os
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from dos_edu.art.markup import picture_of
from dos_edu.errors import DosError
from dos_edu.hosts.jupyter import CLASS_VARIABLE, RULES_VARIABLE
from dos_edu.hosts.jupyter.folder import way_to_start
from dos_edu.i18n import current_language, language
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.store import BrowserStore
from dos_edu.ui.desk import Desk, Host, Message, OwnLesson, View, bundle


def on_binder() -> bool:
    return any(name.startswith("BINDER_") for name in os.environ)


def _host() -> Host:
    """Only a school's hub has a log-out. Binder is a hub too, but nobody can log back in there."""
    prefix = os.environ.get("JUPYTERHUB_SERVICE_PREFIX")
    log_out = f"{prefix}logout" if prefix and not on_binder() else None
    host = Host(log_out=log_out, forgets=on_binder(), is_jupyter=True)
    if sys.platform != "emscripten":  # The static site has the rules beside the lessons.
        host = host._replace(
            rules=os.environ.get(RULES_VARIABLE), live_class=os.environ.get(CLASS_VARIABLE)
        )
    root = way_to_start(Path.cwd())
    return host if root is None else host._replace(root=root, own_lessons=lambda: _added(root))


def _added(root: str) -> list[OwnLesson]:
    from dos_edu.hosts.own_lessons import own_lessons  # Only the start page needs it.

    return own_lessons(Path(root).resolve())


class _Line(ipywidgets.Widget):  # type: ignore[misc]
    """A widget model that only carries messages. A browser that comes late reads `state`."""

    state = traitlets.Dict().tag(sync=True)

    def __init__(self, state: Message, receive: Callable[[Message], None]) -> None:
        super().__init__(state=state)
        self.on_msg(lambda _widget, message, _buffers: receive(message))


class Browser:
    """The browser as one kernel sees it. Its widgets share the script, styles and records."""

    def __init__(self) -> None:
        self.store = BrowserStore()
        self.profiles = Profiles(self.store)
        # A cell that is run again leaves its earlier widgets behind. Only the latest are kept up.
        self.widgets: dict[object, DeskWidget] = {}
        self.line = _Line({"script": bundle("*.js"), "styles": bundle("*.css")}, self._receive)
        self._revision = self.store.revision
        self._run_of_cell: object = None
        self._made_in_cell = 0

    def _receive(self, report: Message) -> None:
        self.store.receive(**report)
        self.settle()

    def settle(self, acted: "DeskWidget | None" = None) -> None:
        """Show every widget what has changed in the records, and have the browser store it."""
        stale = []
        if self._revision != self.store.revision:
            self._revision = self.store.revision  # First, in case a refresh leads back here.
            stale = [widget for widget in self.widgets.values() if widget is not acted]
        for widget in stale:
            widget.desk.refresh()
        if news := self.store.news(self.profiles.named_learner):
            self.line.send(news)
        for widget in stale:
            widget.show()

    def slot_for(self, new: "DeskWidget") -> object:
        """What a widget shares with the one that takes its place when its cell is run again."""
        request = getattr(get_ipython(), "parent_header", None) or {}
        if (run := request.get("msg_id")) != self._run_of_cell:
            self._run_of_cell, self._made_in_cell = run, 0
        self._made_in_cell += 1
        view, cell = new.desk.view, request.get("metadata", {}).get("cellId")
        if not view.state_key and not view.keeps_progress:
            return None
        return view.state_key or ((cell, self._made_in_cell, type(view)) if cell else id(new))


@cache
def browser() -> Browser:
    """A kernel serves one browser."""
    return Browser()


class DeskWidget(anywidget.AnyWidget):
    """A widget that shows one desk."""

    _esm = traitlets.Unicode((Path(__file__).parent / "widget.js").read_text("utf-8")).tag(
        sync=True
    )
    _lines = traitlets.Dict().tag(sync=True)
    html = traitlets.Unicode()

    def __init__(self, make_view: Callable[[Desk], View]) -> None:
        self._browser = browser()
        self.desk = Desk(make_view, self._browser.profiles, current_language(), _host())
        self._slot = self._browser.slot_for(self)
        earlier = self._browser.widgets.get(self._slot)
        if earlier and not self.desk.view.state_key and (work := earlier.desk.view.save()):
            self.desk.act(partial(self.desk.go_to, work))  # With no id, it is stored nowhere else.
        if self._slot:
            self._browser.widgets[self._slot] = self
        self._line = _Line(self.desk.screen, self._receive)
        super().__init__(_lines={"desk": self._line.model_id, "page": self._browser.line.model_id})
        self._answer()

    def press(self, key: str, *arguments: object) -> None:
        """Do what a tap on the control `key` does."""
        self._wake()
        self.desk.press(key, *arguments)
        self._answer()

    def start_over(self) -> None:
        """Begin again, as the button "Start over" does. The learner's progress stays."""
        self._run(self.desk.start_over)

    def _wake(self) -> None:
        """A widget that was left behind, but is still used, catches up and takes over again."""
        if self._slot and self._browser.widgets.get(self._slot) is not self:
            self._browser.widgets[self._slot] = self
            self.desk.refresh()
            self.show()

    def _receive(self, message: Message) -> None:
        self._wake()
        self.desk.receive(message)
        try:
            self._answer()
        except DosError as error:  # A linked widget has refused the new value.
            self.desk.complain(str(error))
            self._answer()

    def _run(self, action: Callable[[], object]) -> None:
        """Act for a notebook's code, which hears of its mistakes as errors."""
        self._wake()
        with language(self.desk.lang):
            action()
        self.desk.act(lambda: None)
        self._answer()

    def _answer(self) -> None:
        self._browser.settle(acted=self)  # First, so that what a learner sees is stored.
        self.show()
        for download in self.desk.take_downloads():
            self._line.send(download)

    def show(self) -> None:
        self.view: View = self.desk.view
        self._line.state = self.desk.screen
        self.html = str(self.desk.html)

    def close(self) -> None:
        if self.comm is not None:
            if self._browser.widgets.get(self._slot) is self:
                del self._browser.widgets[self._slot]
            self._line.close()
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return self.desk.describe()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        text, picture, holds_page = self.desk.preview()
        if picture:
            data |= {"image/svg+xml": str(picture), "text/html": str(picture_of(picture, text))}
        for_pages = {"lang": self.desk.lang, "holds_page": holds_page}
        return data | {"text/plain": text}, metadata | {"dos_edu": for_pages}
