"""The cells of a page, with what stands in for their outputs until Python has started."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from dos_edu.art.markup import Html, tag
from dos_edu.hosts.page_cells import source, widget_facts
from dos_edu.hosts.parts.code_cells import code_cell
from dos_edu.hosts.parts.markdown import formula, markdown_html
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
        tag("div.dos.is-page.has-screen", tag("div", first)),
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
            yield _code(page, place, is_own=own is not None)


def _prose(cell: Any, name: str, file: Path | None) -> Html:
    """Pictures beside a teacher's `file` go into the page, since only notebooks are copied."""
    text = str(markdown_html(source(cell), file and file.parent, cell.get("attachments")))
    root = "../" * name.count("/") or "./"
    text = re.sub(r'href="(\.\.?/)*start\.ipynb', f'href="{root}index.html', text)
    text = re.sub(r'(?<=href=")[^":]+\.ipynb', lambda link: _page_link(link[0], name), text)
    return Html(text)


def _page_link(link: str, beside: str) -> str:
    """A link from the notebook `beside` to another, as a link to that one's page."""
    target = posixpath.normpath(posixpath.join(posixpath.dirname(beside), link))
    return link.removesuffix(posixpath.basename(link)) + posixpath.basename(page_address(target))


def _code(page: dict[str, Any], place: int, *, is_own: bool) -> Html:
    """What follows a guess would give it away, and any cell of a teacher's may be a guess."""
    cell = page["cells"][place]
    is_guess = not is_own and any(facts["holds_page"] for facts in widget_facts(cell))
    # A teacher's stored outputs may be from an earlier try.
    outputs = [] if is_own else cell["outputs"]
    skip = is_guess and tag("button.page-skip", _("Read on without guessing"))
    stored = tag("div.page-stored", map(_stored, outputs), skip)
    kinds = ["page-guess"] * is_guess + ["page-waits"] * (is_guess or is_own)
    return code_cell(page, place, stored, *kinds, data_source=source(cell), aria_busy="true")


def _stored(output: Any) -> Html | None:
    data = output.get("data") or {"text/plain": output["text"]}
    text = {kind: "".join(content) for kind, content in data.items()}
    if "text/html" in text:
        is_widget = text["text/html"].startswith("<img")
        return tag("div.page-widget" if is_widget else "div.page-output", Html(text["text/html"]))
    if "dos_edu" in output.get("metadata", {}):
        return None  # A widget with no picture, such as the header, only says to run the cells.
    if "text/latex" in text:
        return tag("div.page-output", formula(text["text/latex"].strip("$")))
    return tag("div.page-output", tag("pre", text["text/plain"]))
