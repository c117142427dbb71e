"""The bar above a long page: its sections, the solved tasks, the next one, and a code switch."""

from pathlib import Path
from typing import Any

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.i18n import _


def outline(page: dict[str, Any]) -> Html:
    """For the start of the body, in the current language. `page` is what `page_of` gives."""
    if not page["is_essay"]:
        return Html("")
    script = _read("outline.js") + Html('followOutline(document.getElementById("outline"));')
    return join(tag("style", _read("outline.css")), outline_bar(page), tag("script", script))


def outline_bar(page: dict[str, Any]) -> Html:
    """Without its styles and script, for a host that changes lessons in place."""
    if not page["is_essay"]:
        return Html("")
    sections = tag("details", tag("summary", icon("map"), tag("span", _("Sections"))), tag("ol"))
    count = tag("span.count", role="img", data_words=_("Solved: {solved} of {total}"))
    onward = _button("onward", "next", _("Continue"))
    # The author of one's own lesson has asked for its code to be shown.
    is_shown = str(page["is_own"]).lower()
    switch = bool(page["shows_code"]) and _button(
        "code", "code", _("Show the Python"), aria_pressed=is_shown
    )
    return tag("nav", sections, count, onward, switch, id="outline", aria_label=_("Sections"))


def _button(kind: str, picture: str, label: str, **attributes: object) -> Html:
    face = icon(picture), tag("span", label)
    return tag(f"button.{kind}", face, type="button", aria_label=label, title=label, **attributes)


def _read(name: str) -> Html:
    return Html(Path(__file__).with_name(name).read_text("utf-8"))
