"""The working folder: copies of the lessons that follow upgrades until someone edits them."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

from dos_edu.disk import replace_file
from dos_edu.errors import DosError
from dos_edu.i18n import _

DEFAULT_FOLDER = Path("~/dos-edu-lessons")
RECORD = ".dos-edu.json"

_PACKAGE = Path(__file__).resolve().parents[2]
_IN_WHEEL = _PACKAGE / "notebooks"
SHIPPED = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "notebooks"


@dataclass(frozen=True)
class WorkingFolder:
    """The folder that holds a user's copies of the lessons."""

    path: Path
    outdated: list[str]
    """Files left as they were, though the kit has a different version to offer."""


def prepare_folder(folder: Path = DEFAULT_FOLDER, shipped: Path = SHIPPED) -> WorkingFolder:
    """Copy missing lessons to `folder`, and refresh the copies that nobody has edited."""
    try:
        path = folder.expanduser().resolve()
        path.mkdir(parents=True, exist_ok=True)
        # An author may work on the originals themselves.
        return WorkingFolder(path, [] if path == shipped.resolve() else _update(path, shipped))
    except (OSError, RuntimeError) as error:  # RuntimeError: "~name" has no home folder.
        raise DosError(
            _("Cannot write to {folder} ({reason}). Choose another folder with --dir.").format(
                folder=folder, reason=getattr(error, "strerror", None) or error
            )
        ) from error


def locate(given: Path, folder: Path) -> Path:
    """A path from the command line: as seen from here, or else from the working `folder`."""
    here, there = (Path(os.path.expanduser(path)) for path in (given, folder))  # noqa: PTH111
    for path in (here, there / here, there / f"{here}.ipynb"):
        if path.exists():
            return path.resolve()
    raise DosError(f"{given} was not found, neither here nor in {folder}.")


def way_to_start(here: Path) -> str | None:
    """The way up from `here` to the folder with the start page, such as "../../"."""
    for steps, folder in enumerate((here, *here.parents)):
        if os.path.lexists(folder / "start.ipynb"):
            return "../" * steps
    return None


def is_edited(folder: Path, name: str) -> bool:
    """Whether a copy is neither the kit's present lesson nor the one that was handed out."""
    handed_out = _read_record(folder / RECORD).get(name, {}).get("text")
    return text_digest(folder / name) not in (handed_out, text_digest(SHIPPED / name))


def _update(folder: Path, shipped: Path) -> list[str]:
    record = _read_record(folder / RECORD)
    outdated = []
    for original in sorted(shipped.rglob("*")):
        relative = original.relative_to(shipped)
        if original.is_dir() or any(part.startswith((".", "__")) for part in relative.parts):
            continue
        name, copy, content = relative.as_posix(), folder / relative, original.read_bytes()
        current = {"file": _digest(content), "text": text_digest(original)}
        given = record.get(name, {})
        if not os.path.lexists(copy):
            copy.parent.mkdir(parents=True, exist_ok=True)
            replace_file(copy, content)
        elif given == current:
            continue
        elif (text := text_digest(copy)) and text == given.get("text") and not copy.is_symlink():
            replace_file(copy, content)
        elif text != current["text"]:
            if given.get("text") != current["text"]:
                outdated.append(name)
            continue
        record[name] = current
    replace_file(folder / RECORD, json.dumps(record, indent=1).encode())
    return outdated


def _read_record(path: Path) -> dict[str, dict[str, str | None]]:
    """What each copy was when it was handed out. With no record, nothing is overwritten."""
    try:
        entries = json.loads(path.read_bytes()).items()
    except (OSError, ValueError, AttributeError):
        return {}
    return {name: entry for name, entry in entries if isinstance(entry, dict)}


def text_digest(path: Path) -> str | None:
    """Identify what a person wrote in a file, or give None if it cannot be read.

    Running a notebook changes its outputs and may add an empty cell; neither is an edit.
    """
    try:
        content = path.read_bytes()
        if path.suffix != ".ipynb":
            return _digest(content)
        cells = [(c["cell_type"], "".join(c["source"])) for c in json.loads(content)["cells"]]
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return _digest(json.dumps([(kind, text) for kind, text in cells if text.strip()]).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
