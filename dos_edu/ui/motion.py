"""What a view writes to have a card dropped, a step taken by itself, or a sound made.

A card's flight needs no asking: the browser works it out from two screens, in `flights.js`.
"""

from collections.abc import Callable
from typing import Any, Literal

from dos_edu.art.markup import Html, tag
from dos_edu.ui.desk import bind
from dos_edu.ui.taps import Drop


def after(seconds: float, key: str, action: Callable[[], object], step: object) -> Html:
    """The browser asks for `action` once it has shown this for `seconds`.

    `step` tells one step from the next, such as by its number. Each is taken at most once.
    """
    return tag(
        "span",
        hidden=True,
        data_key=f"{key}/{step}",
        data_next=bind(key, action, str(step)),
        data_after=round(1000 * seconds),
    )


def drop_target(key: str, drop: Callable[[int], object], meaning: str = "") -> dict[str, Any]:
    """Attributes for a place where a card of the hand can be dropped.

    `drop` gets the card's position. Where a drop only means a tap on the dragged card, the
    attribute `data_takes` is enough.
    """
    return {"data_takes": "hand", "data_drop": bind(f"onto-{key}", Drop(drop), meaning)}


def sound(name: Literal["turn", "call", "win"], occasion: object = "") -> Html:
    """Heard once for each `occasion`, when it appears. Cards and messages sound by themselves."""
    return tag("span", hidden=True, data_key=f"sound-{name}/{occasion}", data_sound=name)
