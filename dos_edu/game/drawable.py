"""Lets game objects draw themselves in a notebook without the game importing any art."""

from functools import singledispatch


@singledispatch
def picture(thing: object) -> str | None:
    """SVG for `thing`. The art layer registers one painter per type."""
    return None


class Drawable:
    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        return picture(self)
