"""A code cell on a page: its code, if the page shows that, above its outputs."""

from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from dos_edu.art.markup import Child, Html, tag
from dos_edu.hosts.page_cells import source


def code_cell(page: dict[str, Any], place: int, outputs: Child, *kinds: str, **more: Any) -> Html:
    """`page` is what `page_of` gives. Code that it hides is not in the HTML."""
    listing, classes = None, ["div.page-cell", *kinds]
    if place in page["shows_code"]:
        code = highlight(source(page["cells"][place]), PythonLexer(), HtmlFormatter())
        listing = tag("div.page-code", Html(code), tabindex=0)
        classes += ["page-shows-code"] + ["page-only-code"] * (place in page["only_code"])
    return tag(".".join(classes), listing, outputs, **more)
