"""A screen as what sets it apart from the one before. socket.js puts it together again."""

from functools import lru_cache

from dos_edu.ui.desk import Message

CUT = "<button"  # Names and pupils' cards are buttons, and mostly change one at a time.


def as_changes(before: Message | None, screen: Message) -> Message:
    """With `pieces` for `html`, unless a button has come or gone."""
    pieces = _new_pieces(before["html"], screen["html"]) if before and "html" in screen else None
    if pieces is None:
        return screen
    return {name: part for name, part in screen.items() if name != "html"} | {"pieces": pieces}


@lru_cache(maxsize=16)  # The tablets that wait all go from one list of names to the next.
def _new_pieces(before: str, html: str) -> dict[int, str] | None:
    old, new = before.split(CUT), html.split(CUT)
    if len(old) != len(new):
        return None
    return {n: piece for n, piece in enumerate(new) if piece != old[n]}
