"""The front page, and a page for each lesson with the same markup as under Voila."""

import json
import shutil
from collections.abc import Container
from pathlib import Path
from typing import Any

from dos_edu.activities import homework
from dos_edu.activities.catalog import TEMPLATE
from dos_edu.activities.rules.rules_page import rules_html
from dos_edu.activities.start import language_names, start_page, template_link
from dos_edu.art.icons import icon
from dos_edu.art.markup import Child, Html, html_file, join, tag
from dos_edu.hosts.browsers import browser_script
from dos_edu.hosts.outline import outline
from dos_edu.hosts.own_lessons import title_of
from dos_edu.hosts.page_cells import page_of
from dos_edu.hosts.site import notices, offline
from dos_edu.hosts.site.additions import page_address
from dos_edu.hosts.site.cells import desk_cell, notebook_cells
from dos_edu.hosts.site.font import MATH_FONT
from dos_edu.hosts.site.inside.host import DESKS
from dos_edu.hosts.site.python import ON_DEMAND, PYTHON, archive_name
from dos_edu.i18n import LANGUAGES, _, language
from dos_edu.languages import BROWSER_CODES
from dos_edu.time_limit import NOT_WORKING
from dos_edu.ui.desk import OwnLesson, bundle
from dos_edu.ui.table import card_fan

_STATIC = Path(__file__).parent / "static"
_VOILA = Path(__file__).parents[1] / "jupyter/files/voila/templates/dos-edu/static"
_NOTICES = "third-party-notices.html"
_MATH_FONT = '@font-face {{ font-family: "Page Math"; src: url("{file}"); font-display: swap; }}'
OWN_CELL_SECONDS = 120  # Then a teacher's endless loop lets the rest of her page work.
_MODULES = [
    "lesson",
    "offline",
    "keep-all",
    "waiting",
    "cells",
    "download",
    "worker-page",
    "worker",
    "jupyter",
    "page-view",
    "notebook-view",
]


def write_assets(app: Path) -> None:
    for path in (_VOILA / "icon.svg", *(_STATIC / f"{name}.js" for name in _MODULES)):
        shutil.copyfile(path, app / path.name)
    (app / "kit.js").write_text(bundle("*.js"), "utf-8")


def write_pages(
    site: Path,
    app: Path,
    notebooks: dict[str, Any],
    files: dict[str, Path],
    in_jupyter: Container[str] = (),
) -> None:
    """`files` says where each of a teacher's own notebooks lies. Those `in_jupyter` need it."""
    own = [OwnLesson(name, title_of(notebooks[name], name)) for name in files]
    (site / "index.html").write_text(_front_page(app.name, own), "utf-8")
    (site / _NOTICES).write_text(_notices_page(app), "utf-8")
    (site / offline.NOT_HERE).write_text(_not_here_page(app.name), "utf-8")
    (site / ".nojekyll").touch()  # GitHub Pages would otherwise leave some files out.
    for lang in LANGUAGES:
        (site / lang).mkdir(exist_ok=True)
        rules = str(rules_html(lang, "../index.html"))
        rules = rules.replace("</head>", f"{offline.head('../', app.name)}</head>", 1)
        (site / lang / "rules.html").write_text(rules, "utf-8")
    config = _config(app) | {"addresses": {name: page_address(name) for name in files}}
    for name, notebook in notebooks.items():
        (path := site / page_address(name)).parent.mkdir(parents=True, exist_ok=True)
        page = page_of(notebook, name) | {"title": title_of(notebook, name)}
        if name in in_jupyter:
            worker = None
        elif name not in files and path.stem in DESKS:
            worker = _worker_config(app) | {"view": path.stem, "lang": page["lang"]}
        else:
            worker = _worker_config(app, runs_cells=True)
            worker |= {"seconds": OWN_CELL_SECONDS} if name in files else {}
        with language(page["lang"]):
            settings = {**config, "path": name, "worker": worker}
            html = _lesson_page(app.name, page, settings, files.get(name))
        path.write_text(html, "utf-8")
    for lang in LANGUAGES:
        with language(lang):
            html = _homework_page(app, lang, config)
        (site / lang / f"{homework.PAGE}.html").write_text(html, "utf-8")


def _homework_page(app: Path, lang: str, config: dict[str, Any]) -> str:
    """It has no notebook behind it."""
    empty: dict[str, Any] = {"cells": [], "metadata": {}}
    page = page_of(empty, homework.PAGE) | {"title": _("Homework"), "lang": lang, "is_own": False}
    worker = _worker_config(app) | {"view": homework.PAGE, "lang": lang}
    settings = config | {"path": f"{lang}/{homework.PAGE}.ipynb", "worker": worker}
    return _lesson_page(app.name, page, settings, None)


def _document(lang: str, title: str, root: str, app: str, head: Child, body: Html) -> str:
    common = join(
        tag("link", rel="icon", href=f"{root}{app}/icon.svg"),
        offline.head(root, app),
        tag("style", Html((_VOILA / "page.css").read_text("utf-8")), _inline("site.css")),
    )
    return html_file(title, (common, head), body, lang=lang, data_root=root, data_app=app)


def _inline(*names: str) -> Html:
    return Html("\n".join((_STATIC / name).read_text("utf-8") for name in names))


def _front_page(app: str, own: list[OwnLesson]) -> str:
    body = tag(
        "body.lesson-page",
        (_front_in(lang, own) for lang in LANGUAGES),
        tag("script", _inline("every-page.js", "front.js")),
        tag("script", type="module", src=f"{app}/keep-all.js"),
    )
    return _document("en", "DOS", "./", app, tag("style", Html(bundle("*.css"))), body)


def _front_in(lang: str, own: list[OwnLesson]) -> Html:
    buttons = (
        tag("button.option", name, value=code, aria_pressed=str(code == lang).lower())
        for code, name in language_names().items()
    )
    with language(lang):
        languages = tag("div.choice", buttons, role="group", aria_label=_("Language"))
        # An edited template is a lesson of the teacher's, and as a notebook shows its answers.
        is_edited = any(lesson.path == TEMPLATE for lesson in own)
        write = None if is_edited else template_link(f"{page_address(TEMPLATE)}?notebook")
        bar = tag("div.start-bar", languages)
        page = start_page(bar, own=own, address=page_address, below=write)
        licenses = tag("p.page-licenses", tag("a", _("Licenses"), href=_NOTICES))
        return _version(lang, page, offline.keep_all_panel(), licenses)


def _version(lang: str, *content: Child) -> Html:
    """A page in one language. front.js chooses which to show."""
    codes = " ".join(code for code, meant in BROWSER_CODES.items() if meant == lang)
    return tag("main.dos", content, lang=lang, data_codes=codes, hidden=lang != "en")


def _not_here_page(app: str) -> str:
    """What a device without the internet shows for a page that it has never opened."""
    versions = []
    for lang in LANGUAGES:
        with language(lang):
            note = tag(
                "div.not-here",
                card_fan("R3 Y4 B7"),
                tag("h1", _("This page is not here yet")),
                tag("p", _("Open it once with the internet on. After that, it works without.")),
                tag(
                    "div.row",
                    tag("a.btn.primary", icon("home"), _("All lessons"), href="index.html"),
                    tag("button.btn", icon("again"), _("Try again"), onclick="location.reload()"),
                ),
            )
        versions.append(_version(lang, note))
    body = tag("body.lesson-page", versions, tag("script", _inline("every-page.js", "front.js")))
    return _document("en", "DOS", "./", app, tag("style", Html(bundle("*.css"))), body)


def _notices_page(app: Path) -> str:
    home = tag("p", tag("a", "All lessons", href="index.html"))
    text = tag("main", tag("div.page-prose", home, notices.notices(app)), id="rendered_cells")
    body = tag("body.lesson-page.page-essay.page-ready.page-notices", text)
    return _document("en", notices.TITLE, "./", app.name, None, body)


def _config(app: Path) -> dict[str, Any]:
    """What jupyter.js needs to start JupyterLite, which would otherwise ask for it file by file."""
    jupyter: dict[str, Any] = {}
    for folder in (app, app / "notebooks"):
        jupyter |= json.loads((folder / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    return {
        "jupyter": jupyter,
        "startup": f"/lib/python{PYTHON}/site-packages/dos_edu/hosts/site/inside/kernel.py",
        "onDemand": {name.replace("-", "_"): archive_name(name) for name in ON_DEMAND},
    }


def _worker_config(app: Path, *, runs_cells: bool = False) -> dict[str, Any]:
    """What a page on bare Pyodide fetches. A server that compresses cannot tell it the `size`."""
    packages = list(map(archive_name, ["markupsafe"] + ["latex2mathml"] * runs_cells))
    files = ["pyodide.asm.wasm", "pyodide-lock.json", "library/start.zip", "library/left-out.json"]
    files += ["library/kit.zip", *packages]
    libraries = ["library/lessons.zip", "library/algebra.zip"] * runs_cells
    size = sum((app / "python" / file).stat().st_size for file in files + libraries)
    return {"files": files, "packages": packages, "libraries": libraries, "size": size}


def _lesson_page(app: str, page: dict[str, Any], config: dict[str, Any], own: Path | None) -> str:
    title, root = page["title"], "../" * config["path"].count("/") or "./"
    home = tag("a", _("All lessons"), href=f"{root}index.html")
    waiting = tag(
        "div",
        tag("p", _("Shuffling the cards… The first time takes a little longer.")),
        tag("div", tag("i"), role="progressbar", aria_label=title, aria_valuenow="0"),
        id="waiting",
    )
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
    view = (config["worker"] or {}).get("view")
    cells = desk_cell(view) if view else notebook_cells(page, config["path"], own)
    styles = tag("style", Html(bundle("*.css")), id="dos-styles")
    settings = Html(json.dumps(config).replace("<", r"\u003c"))
    kinds = [f"page-{kind}" for kind in ("essay", "own") if page[f"is_{kind}"]]
    body = tag(
        ".".join(["body.lesson-page", *kinds]),
        tag("div", [tag("i")] * 4, id="dealing"),
        waiting,
        failed,
        notebook_bar,
        tag("template", tag("p.page-error", _(NOT_WORKING), role="note"), id="cell-failed"),
        outline(page),
        tag("main", cells, id="rendered_cells"),
        tag("script", settings, id="lesson-config", type="application/json"),
        tag("script", _inline("every-page.js", "first-screen.js")),
        tag("script", type="module", src=f"{root}{app}/lesson.js", onerror="showFailure()"),
        data_notebook="notebooks",
    )
    controls = not config["worker"] and Html((_VOILA / "widgets.css").read_text("utf-8"))
    font = Html(_MATH_FONT.format(file=f"{root}{app}/{MATH_FONT}"))
    head = browser_script(), styles, tag("style", font, controls)
    return _document(page["lang"], title, root, app, head, body)
