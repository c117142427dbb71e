"""The front page, and a page for each lesson with the same markup as under Voila."""

import json
import re
from pathlib import Path
from typing import Any

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from dos_edu.activities.start import language_names, start_page
from dos_edu.art.markup import Child, Html, html_file, join, tag
from dos_edu.hosts.site.python import ON_DEMAND, PYTHON, wheel_name
from dos_edu.i18n import LANGUAGES, _, language
from dos_edu.ui.desk import bundle

_STATIC = Path(__file__).parent / "static"
_VOILA = Path(__file__).parents[1] / "jupyter/files/voila/templates/dos-edu/static"
ASSETS = [_VOILA / "icon.svg"]
ASSETS += [_STATIC / name for name in ("lesson.js", "page-view.js", "notebook-view.js")]


def write_pages(site: Path, app: Path, notebooks: dict[str, Any]) -> None:
    (site / "index.html").write_text(_front_page(app.name), "utf-8")
    (site / "current.txt").write_text(app.name)
    (site / ".nojekyll").touch()  # GitHub Pages would otherwise leave some files out.
    config = _config(app)
    for name, notebook in notebooks.items():
        (path := (site / name).with_suffix(".html")).parent.mkdir(exist_ok=True)
        with language(lang := path.parent.name):
            page = _lesson_page(app.name, lang, notebook, {**config, "path": name})
        path.write_text(page, "utf-8")


def _document(lang: str, title: str, root: str, app: str, head: Child, body: Html) -> str:
    common = join(
        tag("link", rel="icon", href=f"{root}{app}/icon.svg"),
        tag("style", Html((_VOILA / "page.css").read_text("utf-8")), _inline("site.css")),
    )
    return html_file(title, (common, head), body, lang=lang, data_root=root, data_app=app)


def _inline(*names: str) -> Html:
    return Html("\n".join((_STATIC / name).read_text("utf-8") for name in names))


def _front_page(app: str) -> str:
    body = tag(
        "body.lesson-page",
        map(_front_in, LANGUAGES),
        tag("script", _inline("every-page.js", "front.js")),
    )
    return _document("en", "DOS", "./", app, tag("style", Html(bundle("*.css"))), body)


def _front_in(lang: str) -> Html:
    buttons = (
        tag("button.option", name, value=code, aria_pressed=str(code == lang).lower())
        for code, name in language_names().items()
    )
    with language(lang):
        languages = tag("div.choice", buttons, role="group", aria_label=_("Language"))
        page = start_page(tag("div.start-bar", languages), suffix=".html")
    return tag("main.dos", page, lang=lang, hidden=lang != "en")


def _config(app: Path) -> dict[str, Any]:
    """What lesson.js needs to start JupyterLite, which would otherwise ask for it file by file."""
    jupyter: dict[str, Any] = {}
    for folder in (app, app / "notebooks"):
        jupyter |= json.loads((folder / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    return {
        "jupyter": jupyter,
        "startup": f"/lib/python{PYTHON}/site-packages/dos_edu/hosts/site/startup.py",
        "onDemand": {name.replace("-", "_"): f"python/{wheel_name(name)}" for name in ON_DEMAND},
    }


def _lesson_page(app: str, lang: str, notebook: Any, config: dict[str, Any]) -> str:
    title = notebook["metadata"]["title"]
    home = tag("a", _("All lessons"), href="../index.html")
    waiting = tag("p", _("Shuffling the cards… The first time takes a little longer."))
    failed = tag(
        "div",
        tag("p", _("The lesson could not start. Check the connection, then try again.")),
        tag("button", _("Try again"), onclick="location.reload()"),
        home,
        id="failed",
        role="alert",
        hidden=True,
    )
    notebook_bar = tag(
        "nav",
        home,
        tag("a", _("Show as a page"), href="?"),
        tag(
            "button",
            _("Undo all my edits"),
            data_question=_("Undo all my edits") + "?",
            hidden=True,
        ),
        id="notebook-bar",
        hidden=True,
    )
    is_essay = len(notebook["cells"]) > 1
    settings = Html(json.dumps(config).replace("<", r"\u003c"))
    body = tag(
        f"body.lesson-page.{'page-essay' if is_essay else ''}",
        tag("div", [tag("i")] * 4, waiting, id="dealing", role="progressbar", aria_label=title),
        failed,
        notebook_bar,
        tag("main", map(_cell, notebook["cells"]), id="rendered_cells"),
        tag("script", settings, id="lesson-config", type="application/json"),
        tag("script", _inline("every-page.js")),
        tag("script", type="module", src=f"../{app}/lesson.js", onerror="showFailure()"),
        data_notebook="notebooks",
    )
    return _document(lang, title, "../", app, None, body)


def _cell(cell: Any) -> Html:
    source = "".join(cell["source"])
    if cell["cell_type"] == "markdown":
        prose = MarkdownWithMath(renderer=IPythonRenderer(escape=False)).render(source)
        return tag("div.page-prose", Html(re.sub(r'(href="[\w./]+)\.ipynb', r"\1.html", prose)))
    if cell["metadata"].get("jupyter", {}).get("source_hidden"):
        return tag("div.page-cell", data_source=source)
    code = tag("div.page-code", Html(highlight(source, PythonLexer(), HtmlFormatter())), tabindex=0)
    return tag("div.page-cell.page-shows-code", code, data_source=source)
