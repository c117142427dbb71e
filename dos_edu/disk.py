"""Writing a file so that it is either whole or untouched, and never over an input."""

import secrets
from contextlib import suppress
from pathlib import Path

from dos_edu.errors import DosError
from dos_edu.i18n import _


def is_same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return False


def replace_file(path: Path, content: bytes) -> None:
    """Write all of `content`, or raise `OSError` and leave the folder as it was."""
    draft = path.parent / f".dos-edu-{secrets.token_hex(4)}.tmp"
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, text: str) -> None:
    """`replace_file` for a file that the user named, with advice if it fails."""
    try:
        replace_file(path, text.encode())
    except OSError as error:
        problem = _(
            "Cannot write {file}: {reason}. "
            "Check that its folder exists, and that it is not open in another program."
        )
        raise DosError(problem.format(file=path, reason=error.strerror)) from None
