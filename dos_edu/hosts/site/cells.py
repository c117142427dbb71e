"""The cells of a page, with what stands in for their outputs until Python has started."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from dos_edu.art.markup import Html, tag
from dos_edu.art.prose import prose
from dos_edu.errors import DosError
from dos_edu.hosts.page_cells import source, widget_facts
from dos_edu.hosts.site.additions import page_address
from dos_edu.hosts.site.inside.host import DESKS
from dos_edu.i18n import _, current_language
from dos_edu.ui.desk import Desk


def desk_cell(notebook: str) -> Html:
    """A picture of the first screen. It stays veiled unless it is what the learner will get."""
    view, lang = resolve_name(DESKS[notebook]), current_language()
    first, *others = (Desk(view, lang=lang).html for _try in range(3))
    picture = tag(
        "div.page-stored.veiled",
        tag("div.dos.is-page", tag("div", first)),
        inert=True,
        data_true_for_newcomers=all(other == first for other in others),
    )
    return tag("div.page-cell", picture, aria_busy="true")


def notebook_cells(page: dict[str, Any], name: str, own: Path | None) -> Iterator[Html]:
    """`name` is the notebook's path on the site. `own` is where it lies, if it is a teacher's."""
    for place, cell in enumerate(page["cells"]):
        if cell["cell_type"] == "markdown":
            yield _prose(cell, name, own)
        else:
            yield _code(
                cell,
                place in page["shows_code"],
                place in page["only_code"],
                is_own=own is not None,
            )


class _Renderer(IPythonRenderer):
    """A Markdown renderer that draws formulas as MathML, to show until MathJax has loaded."""

    def inline_math(self, body: str) -> str:
        return str(tag("span", _formula(body), data_tex=f"${body}$"))

    def block_math(self, body: str) -> str:
        drawn = _formula(rf"\displaystyle {body}")
        return str(tag("span.page-formula", drawn, data_tex=f"$${body}$$"))

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def _formula(tex: str) -> Html | str:
    try:
        return prose(f"${' '.join(tex.split())}$")
    except DosError:  # MathJax knows more TeX, and comes later.
        return tex


def _prose(cell: Any, name: str, file: Path | None) -> Html:
    """Pictures beside a teacher's `file` go into the page, since only notebooks are copied."""
    renderer = _Renderer(
        escape=False,
        embed_images=file is not None,
        path=str(file.parent) if file else "",
        attachments=cell.get("attachments", {}),
    )
    text = str(MarkdownWithMath(renderer=renderer).render(source(cell)))
    root = "../" * name.count("/") or "./"
    text = re.sub(r'href="(\.\.?/)*start\.ipynb', f'href="{root}index.html', text)
    text = re.sub(r'(?<=href=")[^":]+\.ipynb', lambda link: _page_link(link[0], name), text)
    return tag("div.page-prose", Html(text))


def _page_link(link: str, beside: str) -> str:
    """A link from the notebook `beside` to another, as a link to that one's page."""
    target = posixpath.normpath(posixpath.join(posixpath.dirname(beside), link))
    return link.removesuffix(posixpath.basename(link)) + posixpath.basename(page_address(target))


def _code(cell: Any, is_shown: bool, is_bare: bool, *, is_own: bool) -> Html:
    """What follows a guess would give it away, and any cell of a teacher's may be a guess."""
    code = source(cell)
    is_guess = not is_own and any(facts["holds_page"] for facts in widget_facts(cell))
    kinds = {
        "shows-code": is_shown,
        "only-code": is_bare,
        "guess": is_guess,
        "waits": is_guess or is_own,
    }
    listing = Html(highlight(code, PythonLexer(), HtmlFormatter()))
    # A teacher's stored outputs may be from an earlier try.
    outputs = [] if is_own else cell["outputs"]
    skip = is_guess and tag("button.page-skip", _("Read on without guessing"))
    return tag(
        "div.page-cell" + "".join(f".page-{kind}" for kind, holds in kinds.items() if holds),
        is_shown and tag("div.page-code", listing, tabindex=0),
        tag("div.page-stored", map(_stored, outputs), skip),
        data_source=code,
        aria_busy="true",
    )


def _stored(output: Any) -> Html | None:
    data = output.get("data") or {"text/plain": output["text"]}
    text = {kind: "".join(content) for kind, content in data.items()}
    if "text/html" in text:
        is_widget = text["text/html"].startswith("<img")
        return tag("div.page-widget" if is_widget else "div.page-output", Html(text["text/html"]))
    if "dos_edu" in output.get("metadata", {}):
        return None  # A widget with no picture, such as the header, only says to run the cells.
    if "text/latex" in text:
        return tag("div.page-output", _formula(text["text/latex"].strip("$")))
    return tag("div.page-output", tag("pre", text["text/plain"]))
