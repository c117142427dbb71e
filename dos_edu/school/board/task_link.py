"""The link that opens a class task, made from the address that the browser reports."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.i18n import _
from dos_edu.ui.desk import bind

MAX_ADDRESS = 500
_COPY = (
    "navigator.clipboard.writeText(this.dataset.copy).then(() => {"
    "this.lastChild.textContent = this.dataset.copied; this.classList.add('is-done'); })"
)


class TaskLink:
    """The link to a class task. It is unknown until the browser has reported its address."""

    def __init__(self) -> None:
        self._page: str | None = None  # Empty if the browser's answer was of no use.

    def question(self) -> Html | None:
        """While this is on the page, the browser answers it by itself."""
        if self._page is not None:
            return None
        key = bind("address", self._learn)
        return tag("span", hidden=True, data_key=key, data_address_of="class_task")

    def _learn(self, address: str, server: str) -> None:
        """Keeps nothing that lets anyone in: no query, and no name or password."""
        self._page = ""
        try:
            scheme, host, path, _query, _fragment = urlsplit(address)
        except ValueError:
            return
        # JupyterLab's address does not always name the notebook, and then no lesson is beside it.
        is_lesson = path.endswith(".html") or "/voila/render/" in path
        if scheme in ("http", "https") and is_lesson and len(address) <= MAX_ADDRESS:
            # On a hub, each pupil must be led to their own server, and not to the teacher's.
            if hub := re.fullmatch("(.*/)user/[^/]+/([^/]+/)?", server):
                path = f"{hub[1]}hub/user-redirect/{path.removeprefix(server)}"
            self._page = f"{scheme}://{host.rpartition('@')[2]}{path}"

    def to(self, code: str) -> str | None:
        return f"{self._page}#task={code}" if self._page else None

    @property
    def is_local(self) -> bool:
        return is_local(self._page or "")


def is_local(page: str) -> bool:
    """Whether only this computer can reach the address."""
    host = (urlsplit(page).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def copy_button(link: str, style: str = "btn", title: str | None = None) -> Html:
    """The browser hides it where it has no clipboard."""
    return tag(
        f"button.{style}.copy",
        icon("link"),
        tag("span", _("Copy the link")),
        type="button",
        title=title,
        data_copy=link,
        data_copied=_("Copied"),
        onclick=_COPY,
    )
