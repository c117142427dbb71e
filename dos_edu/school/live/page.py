"""The one page of a live class. Only its socket and a lesson's large pictures come after it."""

from functools import cache
from pathlib import Path

from dos_edu.art.icons import mascot
from dos_edu.art.markup import Html, html_file, join, tag
from dos_edu.hosts.browsers import browser_script
from dos_edu.i18n import _, language
from dos_edu.school.board.page import STYLES
from dos_edu.ui.desk import bundle

_HERE = Path(__file__).parent
_HOSTS = _HERE.parents[1] / "hosts"
_PAGE_STYLES = (
    _HOSTS / "jupyter/files/voila/templates/dos-edu/static/page.css",
    _HOSTS / "outline/outline.css",
)
_SCRIPTS = (_HOSTS / "outline/outline.js", _HERE / "notebook.js", _HERE / "socket.js")


def _read(*files: Path) -> str:
    return "".join(file.read_text("utf-8") for file in files)


@cache
def shell(lang: str, *, is_board: bool) -> Html:
    own = _read(*sorted(_HERE.glob("*.css")))
    styles = Html("".join([bundle("*.css"), STYLES if is_board else _read(*_PAGE_STYLES), own]))
    script = Html(bundle("*.js") + _read(*_SCRIPTS))
    with language(lang):
        notice = tag(
            "div.dos",
            tag("div.felt.full-notice", _board_notices() if is_board else _tablet_notices()),
            id="cut-off",
            role="alert",
            data_state="joining",
        )
        body = tag("body", tag("main", id="desk"), notice, tag("script", script, type="module"))
        head = join(browser_script(), tag("link", rel="icon", href="data:,"), tag("style", styles))
    return html_file("DOS", head, body, lang=lang)


def _notice(states: str, text: str) -> Html:
    """socket.js shows it while the connection is in one of the `states`."""
    is_first = states == "joining"
    face = mascot("info" if is_first else "wrong")
    return tag("div", face, tag("h1", text), data_when=states, hidden=not is_first)


def _board_notices() -> Html:
    stopped = _("The class has stopped. Start dos-edu class again, and all goes on where it was.")
    return join(_notice("joining", _("Opening the class…")), _notice("lost unreached", stopped))


def _tablet_notices() -> Html:
    steps = (
        _("Check that the class is running, and that this tablet is on the laptop's network."),
        _("Scan the QR code again. The address changes with the network."),
        _("Turn off this tablet's VPN or web filter, or try another browser."),
        _("Put the laptop and the tablets on a phone's hotspot."),
    )
    advice = tag("h2", _("For the teacher")), tag("ol", [tag("li", step) for step in steps])
    return join(
        _notice("joining", _("Opening the class…")),
        _notice("lost", _("This tablet is cut off. Wait a little. Your work is saved.")),
        _notice("unreached", _("This tablet cannot reach the class. Show your teacher.")),
        _notice("full", _("Too many tablets are here. Tell your teacher.")),
        tag("div.advice", advice, data_when="unreached", hidden=True),
    )
