"""HTML and SVG in which every plain string is escaped, so typed text stays text."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from html import escape
from typing import TypeAlias, cast
from unicodedata import east_asian_width
from urllib.parse import quote

from markupsafe import Markup

_VOID = {"br", "img", "input", "link", "meta", "hr"}


class Html(Markup):
    """Markup that is already safe. `+`, `%`, `format` and `join` escape the plain text they add."""

    __slots__ = ()


# `Html(text)` without its checks: a page is thousands of tags.
_trusted = cast("Callable[[str], Html]", partial(str.__new__, Html))


Child: TypeAlias = "str | int | Iterable[Child] | None"


def join(*children: Child) -> Html:
    """Put children one after another. None and False are left out; iterables are flattened."""
    return _trusted("".join(map(_render, children)))


def _render(child: Child) -> str:
    if isinstance(child, Markup):
        return child
    if child is None or child is False:
        return ""
    if isinstance(child, str | int):
        return escape(str(child))
    return join(*child)


@lru_cache(maxsize=1024)
def _opening(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    return name, f' class="{escape(" ".join(filter(None, classes)))}"' if any(classes) else ""


def tag(selector: str, /, *children: Child, **attributes: object) -> Html:
    """`tag("p.note.big", "Hi", aria_label="x")`. An attribute of None or False is left out."""
    name, text = _opening(selector)
    for key, value in attributes.items():
        if value is None or value is False:
            continue
        shown = "true" if value is True else f"{value:.5g}" if isinstance(value, float) else value
        text += f' {key.rstrip("_").replace("_", "-")}="{escape(str(shown))}"'
    if name in _VOID:
        return _trusted(f"<{name}{text}>")
    return _trusted(f"<{name}{text}>{''.join(map(_render, children))}</{name}>")


def html_file(
    title: str, head: Child, body: Html, *, width: int | None = None, **root: object
) -> Html:
    """A whole page. A phone lays it out `width` pixels wide, or else as wide as its screen."""
    viewport = f"width={width}" if width else "width=device-width, initial-scale=1"
    meta = (tag("meta", charset="utf-8"), tag("meta", name="viewport", content=viewport))
    page = tag("html", tag("head", meta, tag("title", title), head), body, **root)
    return join(Html("<!doctype html>\n"), page, "\n")


def svg(kind: str, width: float, height: float, *children: Child, label: str | None = None) -> Html:
    """A picture of CSS class `kind`. Without a `label` it is decoration."""
    return tag(
        f"svg.{kind}",
        *children,
        viewBox=f"0 0 {width:g} {height:g}",
        role="img" if label else None,
        aria_label=label,
        aria_hidden=not label,
    )


def svg_text(x: float, y: float, text: Child, size: float, fill: str, **more: object) -> Html:
    more.setdefault("text_anchor", "middle")
    return tag("text", text, x=x, y=y, font_size=size, fill=fill, **more)


def text_width(text: str) -> int:
    """In letters, of which a Japanese character is as wide as two."""
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def picture_of(svg: str, description: str, **more: object) -> Html:
    """Jupyter hides the SVG of a notebook that it has not run itself, but shows it as an `img`."""
    source = "data:image/svg+xml," + quote(svg, safe=" =/:,;()")
    return tag("img", alt=description, src=source, **more)
