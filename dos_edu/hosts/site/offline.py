"""What lets a device install the site, and use it without the internet."""

import hashlib
import json
import shutil
from pathlib import Path

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.i18n import _

UNNAMED = "app-0000000000"  # The folder of a build, until its content is known.
NOT_HERE = "not-here.html"
_STATIC = Path(__file__).parent / "static"
_ICONS = {size: f"icon-{size}.png" for size in (192, 512)}
_NOT_KEPT = (".whl", ".orig", ".webmanifest")  # Some hosts refuse them, and no lesson asks.
_PAPER = "#f6f1e7"


def head(root: str, app: str) -> Html:
    """For every page. The service worker knows a page's build by this script's address."""
    return join(
        tag("link", rel="manifest", href=f"{root}manifest.json", crossorigin="use-credentials"),
        tag("link", rel="apple-touch-icon", href=root + _ICONS[192]),
        tag("script", type="module", src=f"{root}{app}/offline.js"),
    )


def keep_all_panel() -> Html:
    """keep-all.js shows it where a service worker is allowed, with the parts that fit each step."""
    news = {
        "offer": _("Lessons that you have opened also work without the internet."),
        "fetching": _("Getting all the lessons…"),
        "done": _("All the lessons work without the internet now."),
        "stopped": _("The download stopped. Check the connection, then try again."),
        "full": _("This device has no room for all the lessons."),
    }
    lines = (
        tag("p", icon("check") if step == "done" else None, text, data_steps=step, hidden=True)
        for step, text in news.items()
    )
    progress = tag(
        "div.row",
        tag("progress", aria_label=news["fetching"]),
        tag("span", data_size=_("{size} MB to go")),
        data_steps="fetching",
    )
    fetch = tag(
        "button.btn.fetch-all",
        icon("download"),
        tag("span", data_size=_("Get all the lessons ({size} MB)")),
        data_steps="offer stopped full",
    )
    install = tag("button.btn.install", icon("home"), _("Install on this device"), hidden=True)
    by_hand = _("To install, tap Share and then “Add to Home Screen”.")
    return tag(
        "div.keep-all",
        tag("div", lines, role="status"),
        progress,
        tag("div.row", fetch, install),
        tag("p.note.install-by-hand", by_hand, hidden=True),
        tabindex="-1",
        hidden=True,
    )


def finish(site: Path) -> None:
    """Name the build after all that is in `site`, and add what a device needs to keep it."""
    everything = "".join(name + key for name, (key, _size) in _listed(site).items())
    app = f"app-{hashlib.sha256(everything.encode()).hexdigest()[:10]}"
    (site / UNNAMED).rename(site / app)
    pages = [name for name in _listed(site) if not name.startswith(f"{app}/")]
    for page in (site / name for name in pages):
        page.write_bytes(page.read_bytes().replace(UNNAMED.encode(), app.encode()))
    (site / app / "files.json").write_text(json.dumps(_listed(site), separators=(",", ":")))
    (site / "current.txt").write_text(app)
    worker = (_STATIC / "offline-worker.js").read_text("utf-8")
    (site / "offline-worker.js").write_text(
        f"const PAGES = {json.dumps(pages)};\n{worker}", "utf-8"
    )
    (site / "manifest.json").write_text(json.dumps(_manifest()))
    for name in _ICONS.values():
        shutil.copyfile(_STATIC / name, site / name)
    (site / ".gitattributes").write_text("* -text\n")  # Other line endings would fail the hashes.


def _listed(site: Path) -> dict[str, tuple[str, int]]:
    """The pages and the files that they load, each with its size and the key it is kept under."""
    files = {}
    for path in sorted({*site.rglob("*.html"), *site.glob("app-*/**/*")}):
        if path.is_file() and path.suffix not in _NOT_KEPT:
            content = path.read_bytes()
            key = hashlib.sha256(content).hexdigest()[:16] + path.suffix
            files[path.relative_to(site).as_posix()] = key, len(content)
    return files


def _manifest() -> dict[str, object]:
    """With relative addresses and no id, each copy of the site is an app of its own."""
    icons = [
        {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size, name in _ICONS.items()
        for purpose in ("any", "maskable")
    ]
    return {
        "name": "DOS",
        "start_url": "./index.html",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }
