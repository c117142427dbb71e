"""Buttons, forms and the speech bubble. Each control has a key that stays the same over time."""

import re
import unicodedata
from base64 import b64decode
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from dos_edu.art.icons import icon, mascot, plain_mark
from dos_edu.art.icons import icon as draw_icon
from dos_edu.art.markup import Child, Html, join, tag
from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.learner.feedback import Feedback
from dos_edu.ui.desk import bind
from dos_edu.ui.taps import Once

T = TypeVar("T")
# A keyboard must not "correct" a nickname or a code.
_AS_TYPED = {
    "autocomplete": "off",
    "autocapitalize": "off",
    "autocorrect": "off",
    "spellcheck": "false",
}


def button(
    key: str,
    label: Child,
    action: Callable[[], object] | None,
    style: str = "btn",
    *,
    icon: str | None = None,
    meaning: str = "",
    once: bool = False,
    **attributes: object,
) -> Html:
    """A button. Without an `action` it is disabled, but it keeps the keyboard focus.

    A tap is dropped if the button's `meaning` has changed since. By default that is its label.
    With `once`, a double tap counts as one. So it does on a switch that it would flip back.
    """
    face = join(label)
    is_on = "true" in (attributes.get("aria_pressed"), attributes.get("aria_expanded"))
    if action and (once or is_on):
        action = Once(action)
    return tag(
        f"button.{style}",
        icon and draw_icon(icon),
        face,
        type="button",
        data_key=key,
        data_do=action and bind(key, action, meaning or str(attributes.get("aria_label") or face)),
        data_once=once,
        aria_disabled=action is None,
        **attributes,
    )


def primary(
    key: str, label: Child, action: Callable[[], object], icon: str = "next", *, once: bool = False
) -> Html:
    """The one thing to do next. It takes the focus when the focused control goes away."""
    return button(key, label, action, "btn.primary", icon=icon, once=once, data_autofocus=True)


def switch(
    key: str,
    label: Child,
    flip: Callable[[], object],
    style: str = "btn",
    *,
    is_on: bool | None,
    icon: str = "",
    **attributes: Any,
) -> Html:
    """A button that is on, off or, with None, partly on. Without an `icon` it has a box to tick."""
    icon = icon or ("ticked" if is_on else "box")
    pressed = "mixed" if is_on is None else str(is_on).lower()
    return button(key, label, flip, style, icon=icon, aria_pressed=pressed, **attributes)


def choice(
    key: str,
    label: str,
    options: Mapping[T, Child],
    chosen: T,
    choose: Callable[[T], object],
    *,
    repeats: bool = False,
) -> Html:
    """A row of buttons, whose keys are `key-option`. The pressed one works only with `repeats`."""
    buttons = (
        button(
            f"{key}-{option}",
            text,
            partial(choose, option) if repeats or option != chosen else lambda: None,
            "option",
            aria_pressed="true" if option == chosen else "false",
        )
        for option, text in options.items()
    )
    return tag("div.choice", buttons, role="group", aria_label=label, data_key=key)


def setting(owner: object, name: str, label: str, options: Mapping[T, Child]) -> Html:
    """A choice that is kept in an attribute of `owner`."""
    return choice(name, label, options, getattr(owner, name), partial(setattr, owner, name))


def captioned(caption: str, control: Child) -> Html:
    return tag("div.captioned", tag("b", caption, aria_hidden=True), control)


def named_choice(
    key: str, label: str, names: Mapping[str, str], chosen: str, choose: Callable[[str], object]
) -> Html:
    """A choice under its label. `names` are marked with `N_`."""
    options = {option: _(name) for option, name in names.items()}
    return captioned(label, choice(key, label, options, chosen, choose))


def labeled(owner: object, name: str, label: str, options: Mapping[T, Child]) -> Html:
    return captioned(label, setting(owner, name, label, options))


def form(
    key: str, action: Callable[[dict[str, str]], object], *children: Child, meaning: str = ""
) -> Html:
    """On Enter or `submit`, `action` gets the text of each `field` by its name."""
    return tag("form.row", *children, data_key=key, data_submit=bind(key, Once(action), meaning))


def field(
    name: str, label: str, value: str = "", placeholder: str = "", **attributes: object
) -> Html:
    """A `placeholder` that could be taken for a value is marked as an example."""
    if any(map(str.isalnum, placeholder)):
        placeholder = _("e.g. {example}").format(example=placeholder)
    box = tag(
        "input", name=name, value=value, placeholder=placeholder or None, **_AS_TYPED, **attributes
    )
    return tag("label.field", tag("span", label), box, data_key=f"field-{name}")


def submit(label: str) -> Html:
    return tag("button.btn.primary", draw_icon("check"), label, type="submit")


def ticker(key: str, step: Callable[[], object]) -> Html:
    """While this is on the page, the browser asks for one `step` after another.

    Long work goes in short steps, so that taps get through, also where Python has no threads.
    """
    return tag("span", hidden=True, data_key=key, data_tick=bind(key, step))


def from_link(name: str, action: Callable[[str], object]) -> Html:
    """If the page's address ends in `#name=text`, `action` gets that text, once."""
    key = f"link-{name}"
    return tag("span", hidden=True, data_key=key, data_link=name, data_opens=bind(key, action))


def row(*children: Child) -> Html:
    return tag("div.row", *children)


def more(*children: Child, stays_open: bool = False) -> Html:
    """The menu for all that a child does not need first. It belongs among a page's `tools`.

    It lies over the page, so the table does not move. A tap on any of its controls closes it.
    With `stays_open`, a `choice` does not, so that several can be made.
    """
    opener = tag("summary.btn", draw_icon("more"), tag("span", _("More")), data_key="more")
    menu = tag("div.menu", *children)
    return tag("details.more", opener, menu, data_key="more-menu", data_stays_open=stays_open)


def speech_switch() -> Html:
    """Turns reading aloud on and off. The browser keeps its state, and hides it without a voice."""
    label = _("Read aloud")
    return tag("button.btn.round.speak", draw_icon("speaker"), type="button", aria_label=label)


def sound_switch() -> Html:
    """Turns the sounds on and off. The browser keeps its state."""
    label = _("Sounds")
    return tag("button.btn.round.sounds", draw_icon("note"), type="button", aria_label=label)


def bubble(feedback: Feedback, drawn: Child = None, *, offer: Child = None) -> Html:
    """A message. Screen readers announce it, and a local voice can read it aloud.

    At the card table the mascot says it. In a panel, which is for readers, it has a plain mark.
    `offer` is a button that uncovers a hand or gives something up. No other button lies here, so
    no repeated tap can reach it. The focus stops one Tab short of it.
    """
    said, spoken = feedback.text, feedback.text if drawn else None
    stop = -1 if offer else None
    text = tag(
        "p", drawn or said, data_announce=True, data_key=said, data_say=spoken, tabindex=stop
    )
    marks = mascot(feedback.tone), plain_mark(feedback.tone)
    parts = marks, text, offer and tag("div.offer", offer), sound_switch(), speech_switch()
    return tag(f"div.bubble.{feedback.tone}", parts, data_key="bubble")


def meter(done: int, total: int) -> Html:
    """A row of dots that fill up."""
    dots = (tag("i.on" if i < done else "i") for i in range(total))
    label = _("{done} of {total}").format(done=done, total=total)
    return tag("div.meter", dots, role="img", aria_label=label)


def stars(earned: int) -> Html:
    marks = (tag("i.on" if i < earned else "i", draw_icon("star")) for i in range(3))
    label = _("Stars: {earned} of {total}").format(earned=earned, total=3)
    return tag("span.stars", marks, role="img", aria_label=label)


def hint_button(hint: Callable[[], object] | None, key: str = "hint") -> Html:
    return button(key, _("Hint"), hint, icon="bulb", once=True, data_hint=True)


def finish(earned: int) -> Html:
    return tag("div.finish", stars(earned), tag("h2", _("Well done!")), data_key="finish")


def lesson_page(title: str, *children: Child, tools: Child = None, sounds: bool = True) -> Html:
    """The frame of a lesson that fills the page, with its way home."""
    home = tag("a.btn.round", draw_icon("home"), href="../start.ipynb", aria_label=_("All lessons"))
    top = tag("div.top", home, tag("h1", title), tools, sounds and sound_switch(), notebook_link())
    return tag("div.lesson.whole", top, *children)


def notebook_link() -> Html:
    """Opens this page as a notebook. The browser hides it where that makes no sense."""
    label = _("Open as a notebook")
    return tag(
        "a.btn.round.quiet.as-notebook", draw_icon("code"), href="#", aria_label=label, title=label
    )


class Upload(NamedTuple):
    """A file that someone chose or dropped on the page."""

    name: str
    content: bytes


def upload(
    key: str,
    label: str,
    receive: Callable[[list[Upload]], object],
    max_bytes: int,
    *,
    many: bool = False,
    style: str = "btn",
) -> Html:
    """Choose or drop files. Many arrive in several calls; a long one is cut at `max_bytes` + 1."""

    def decode(files: list[dict[str, str]]) -> None:
        receive([Upload(file["name"], b64decode(file["base64"])) for file in files])

    box = tag(
        "input", type="file", multiple=many, data_upload=bind(key, decode), data_max=max_bytes
    )
    return tag(f"label.upload.{style}", icon("upload"), label, box, data_key=key)


MAX_ANSWER = 200


def whole_number(text: str) -> int:
    """Digits, also full-width or grouped with spaces."""
    plain = unicodedata.normalize("NFKC", text[: MAX_ANSWER + 1]).strip()
    if len(text) > MAX_ANSWER or not re.fullmatch(r"[0-9]+|[0-9]{1,3}( [0-9]{3})+", plain):
        raise DosError(_("Type a whole number with digits only, like 42."))
    return int(plain.replace(" ", ""))
