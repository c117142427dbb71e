"""The one page of a live class. It needs no other request than its socket."""

from functools import cache
from pathlib import Path

from dos_edu.art.icons import mascot
from dos_edu.art.markup import Html, html_file, join, tag
from dos_edu.hosts.browsers import browser_script
from dos_edu.i18n import _, language
from dos_edu.school.board.page import STYLES
from dos_edu.ui.desk import bundle

_HERE = Path(__file__).parent


@cache
def shell(lang: str, *, is_board: bool) -> Html:
    own = "".join(sheet.read_text("utf-8") for sheet in sorted(_HERE.glob("*.css")))
    styles = Html("".join([bundle("*.css"), STYLES if is_board else "", own]))
    script = Html(bundle("*.js") + (_HERE / "socket.js").read_text("utf-8"))
    with language(lang):
        lost = (
            _("The class has stopped. Start dos-edu class again, and all goes on where it was.")
            if is_board
            else _("This tablet is cut off. Wait a little. Your work is saved.")
        )
        body = tag(
            "body",
            tag("main", id="desk"),
            tag(
                "div.dos",
                tag("div.felt.full-notice", mascot("wrong"), tag("h1", lost)),
                id="cut-off",
                role="alert",
                hidden=True,
            ),
            tag("script", script, type="module"),
        )
        head = join(browser_script(), tag("link", rel="icon", href="data:,"), tag("style", styles))
    return html_file("DOS", head, body, lang=lang)
