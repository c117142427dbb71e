"""The output folder. A site is built aside and swapped in, and only ever replaces a site."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dos_edu.errors import DosError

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
