"""A notebook's Markdown as HTML that needs no script and no other file."""

import re
from pathlib import Path
from typing import Any

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from dos_edu.art.markup import Html, tag
from dos_edu.art.prose import prose
from dos_edu.errors import DosError


def markdown_html(text: str, folder: Path | None = None, attachments: Any = None) -> Html:
    """Pictures in the `folder` go into the page."""
    renderer = _Renderer(
        escape=False,
        embed_images=folder is not None,
        path=str(folder or ""),
        attachments=attachments or {},
    )
    html = MarkdownWithMath(renderer=renderer).render(text)
    # A comment is the author's note to herself, and may well be an answer.
    return tag("div.page-prose", Html(re.sub(r"(?s)<!--.*?(-->|\Z)", "", html)))


class _Renderer(IPythonRenderer):
    """A Markdown renderer that draws formulas as MathML. A page with MathJax reads `data-tex`."""

    def inline_math(self, body: str) -> str:
        return str(tag("span", formula(body), data_tex=f"${body}$"))

    def block_math(self, body: str) -> str:
        drawn = formula(rf"\displaystyle {body}")
        return str(tag("span.page-formula", drawn, data_tex=f"$${body}$$"))

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def formula(tex: str) -> Html | str:
    """TeX that cannot be drawn stays as it was typed."""
    try:
        return prose(f"${' '.join(tex.split())}$")
    except DosError:
        return tex
