"""Lets game objects draw themselves in a notebook without the game importing any art."""

from functools import singledispatch


@singledispatch
def picture(thing: object) -> str | None:
    """SVG for `thing`. The art layer registers one painter per type."""
    return None


@singledispatch
def chart(thing: object) -> str | None:
    """The same for things that are shown as HTML."""
    return None


class Drawable:
    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        return picture(self)

    def _repr_html_(self) -> str | None:
        return chart(self)
