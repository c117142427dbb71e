"""Writing a file so that it is either whole or untouched, and never over other work."""

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from dos_edu.errors import DosError
from dos_edu.i18n import _

DRAFTS = ".dos-edu-*.tmp"


def is_same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return False


def replace_file(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Write all of `content`, or raise `OSError` and leave the folder as it was."""
    draft = path.parent / DRAFTS.replace("*", secrets.token_hex(4))
    try:
        draft.touch(mode)
        draft.write_bytes(content)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())  # Or a power cut could leave the name with nothing in it.
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_output(path: Path, text: str, is_earlier: Callable[[str], bool], refusal: str) -> None:
    """Write a file that the user named. It replaces only one whose start `is_earlier` output."""
    try:
        if _holds_other_work(path, is_earlier):
            raise DosError(refusal.format(file=path))
        replace_file(path, text.encode())
    except OSError as error:
        problem = _(
            "Cannot write {file}: {reason}. "
            "Check that its folder exists, and that it is not open in another program."
        )
        raise DosError(problem.format(file=path, reason=error.strerror)) from None


def _holds_other_work(path: Path, is_earlier: Callable[[str], bool]) -> bool:
    if not path.is_file():
        return path.exists()
    with path.open(encoding="utf-8", errors="replace") as file:
        start = file.read(1_000_000)
    return bool(start) and not is_earlier(start)
