"""The steps of a build.

The pages keep their addresses. All that they load is in one folder named after the content, so a
browser can never mix two builds.
"""

import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from dos_edu.activities.catalog import TEMPLATE
from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import SHIPPED
from dos_edu.hosts.site import font, jupyter, offline, pages, python
from dos_edu.hosts.site.additions import find_additions, read_addition, why_jupyter
from dos_edu.hosts.site.python import check_tools
from dos_edu.i18n import LANGUAGES


def build_site(out: Path, additions: Sequence[Path] = ()) -> None:
    """`additions` are a teacher's own notebooks, or folders of them."""
    files = find_additions(additions)
    own = {name: read_addition(path) for name, path in files.items()}
    check_tools()
    in_jupyter = {name: why for name, path in files.items() if (why := why_jupyter(path, name))}
    for name, why in in_jupyter.items():
        print(f"{name} will run in JupyterLite, which starts more slowly. {why}", flush=True)
    lessons = [path for lang in LANGUAGES for path in sorted((SHIPPED / lang).glob("*.ipynb"))]
    notebooks = {
        path.relative_to(SHIPPED).as_posix(): json.loads(path.read_bytes())
        for path in (*lessons, SHIPPED / TEMPLATE)
    } | own
    with replacing(out) as (site, scratch):
        app = scratch / "app"
        print("[1/5] Building JupyterLite", flush=True)
        jupyter.build_app(app, notebooks, scratch)
        print("[2/5] Fetching Pyodide and a font with npm", flush=True)
        python.fetch_pyodide(app / "python", scratch)
        font.fetch_font(app, scratch)
        print("[3/5] Fetching packages with pip", flush=True)
        wheels = python.fetch_wheels(scratch)
        print("[4/5] Compiling Python for the browser", flush=True)
        python.add_packages(app / "python", wheels + jupyter.kernel_wheels())
        print("[5/5] Writing the pages", flush=True)
        pages.write_assets(app)
        app = app.rename(site / offline.UNNAMED)
        pages.write_pages(site, app, notebooks, files, in_jupyter)
        offline.finish(site)


RECORD = "dos-edu-site.json"


def _made_by_us(out: Path) -> set[str]:
    try:
        return {RECORD, *json.loads((out / RECORD).read_bytes())["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        return set()


def _files(folder: Path) -> set[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix() for path in paths}


def is_site(out: Path) -> bool:
    return bool(_made_by_us(out))


def _check_replaceable(out: Path) -> None:
    if not out.exists():
        return
    if not out.is_dir() or (not is_site(out) and any(out.iterdir())):
        raise DosError(f"{out} is in use, and is not a dos-edu site. Choose a new or empty folder.")
    added = _files(out) - _made_by_us(out)
    # A file manager leaves these in any folder that it shows.
    if added := {name for name in added if Path(name).name not in (".DS_Store", "Thumbs.db")}:
        raise DosError(
            f"{out / min(added)} is not part of the site, and a new build would remove it. "
            "Move it away, or choose a new folder."
        )


@contextmanager
def replacing(out: Path) -> Iterator[tuple[Path, Path]]:
    """Give a folder to fill and one for scratch work. If all goes well, the first becomes `out`."""
    try:
        out = out.resolve()
        _check_replaceable(out)
        if Path.cwd().is_relative_to(out):
            raise DosError(f"Run this command from outside {out}, which is to be replaced.")
        out.parent.mkdir(parents=True, exist_ok=True)
        # A plain name, because JupyterLite leaves out whatever is under a hidden folder.
        scratch = Path(tempfile.mkdtemp(prefix="dos-edu-building-", dir=out.parent))
        try:
            (draft := scratch / "site").mkdir()
            yield draft, scratch
            (draft / RECORD).write_text(json.dumps({"files": sorted(_files(draft))}))
            _check_replaceable(out)
            _swap(draft, out, scratch / "old")
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise DosError(
            f"Cannot write the site to {out} ({error}). "
            "Close programs that use that folder, or choose another."
        ) from error


def _swap(draft: Path, out: Path, old: Path) -> None:
    if out.exists():
        out.rename(old)
    try:
        draft.rename(out)
    except BaseException:
        if old.exists():
            old.rename(out)
        raise
