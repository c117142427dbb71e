"""A cell's value as HTML, chosen among its forms as Jupyter would choose."""

from base64 import b64encode
from contextlib import suppress
from pprint import pformat
from typing import Any

from dos_edu.art.markup import Html, tag
from dos_edu.art.prose import prose
from dos_edu.errors import DosError

MAX_TEXT = 20_000  # Characters of one print or plain value.
_PICTURES = {"svg": "image/svg+xml", "png": "image/png", "jpeg": "image/jpeg"}


def output_html(value: object) -> Html:
    if html := _form(value, "html", "text/html"):
        return _output(Html(html))
    if text := _form(value, "markdown", "text/markdown"):
        from dos_edu.hosts.parts.markdown import markdown_html  # A browser's worker has none.

        return markdown_html(text)
    if tex := _form(value, "latex", "text/latex"):
        with suppress(DosError):
            return _output(prose(" ".join(tex.split())))
    for name, kind in _PICTURES.items():
        if content := _form(value, name, kind):
            content = content.encode() if name == "svg" else content
            encoded = content if isinstance(content, str) else b64encode(content).decode()
            return _output(tag("img", src=f"data:{kind};base64,{encoded}", alt=""))
    is_plain = isinstance(value, dict | list | set | tuple)
    return printed_html(pformat(value, sort_dicts=False) if is_plain else repr(value))


def _form(value: Any, name: str, kind: str) -> Any:
    """Either method may give a pair of the data and its metadata."""

    def data(method: str, **options: None) -> Any:
        found = getattr(type(value), method, None)
        result = found(value, **options) if found else None
        return result[0] if isinstance(result, tuple) else result

    bundle = data("_repr_mimebundle_", include=None, exclude=None) or {}
    return bundle.get(kind) or data(f"_repr_{name}_")


def printed_html(text: str) -> Html:
    return _output(tag("pre", text if len(text) <= MAX_TEXT else f"{text[:MAX_TEXT]}…"))


def _output(content: Html) -> Html:
    return tag("div.page-output", content)
