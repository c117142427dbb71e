"""The files in a zip of hand-ins. Nothing is unpacked to disk."""

import io
import re
import zlib
from collections.abc import Iterator
from pathlib import PurePath, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from dos_edu.errors import DosError
from dos_edu.i18n import _, decimal
from dos_edu.learner.progress import MAX_BYTES
from dos_edu.school.decoding import decode, detect

MB = 1_000_000
MAX_ZIP, MAX_UNPACKED, MAX_DEPTH = 50 * MB, 200 * MB, 3  # That is 40 files of the largest size.
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_NAME_ENCODINGS = ("utf-8", "cp850", "shift_jis")  # Windows uses that of its console.
_WORD = re.compile(rb"(?:[A-Za-z]|[\x80-\xff][@-\xff]?)+")
_DAMAGE = (BadZipFile, zlib.error, EOFError, OverflowError, ValueError, NotImplementedError)
# These are zips too, but their parts are nobody's hand-in.
_DOCUMENTS = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".pages", ".numbers", ".key")

Found = tuple[str, bytes | DosError]  # A name, with the content or why there is none.


def may_be_hand_in(path: PurePath) -> bool:
    """Not only .json, so that a renamed file is counted or named, and never silently missed."""
    hidden = any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in path.parts)
    return not hidden and path.suffix.lower() not in (".html", ".csv", ".ini", ".db")


def is_zip(name: str, start: bytes) -> bool:
    if start.startswith(b"PK"):
        return not name.lower().endswith(_DOCUMENTS)
    return name.lower().endswith(".zip") and not start.startswith(b"{")


class Unpacker:
    """A reader of one zip. The zips inside it share its limits."""

    def __init__(self, max_bytes: int, max_files: int, encoding: str | None = None) -> None:
        self.max_bytes, self.max_files, self.encoding = max_bytes, max_files, encoding
        self.unpacked = self.count = 0
        self.read_as: str | None = None  # The encoding of names that did not state theirs.

    def files(self, name: str, content: bytes) -> list[Found]:
        """A file that is no zip comes back as it is. Past a limit, the whole zip is refused."""
        try:
            return list(self._files(name, content)) if is_zip(name, content) else [(name, content)]
        except DosError as error:  # Half a class would mislead.
            return [(name, error)]

    def _files(self, name: str, content: bytes, depth: int = 1) -> Iterator[Found]:
        try:
            entries, archive = self._open(content, depth)
        except DosError as error:
            yield name, error
            return
        # `zipfile` unpacks no more than the stated size, so the limits are checked before the work.
        self.count += len(entries)
        self.unpacked += sum(min(entry.file_size, MAX_BYTES) for _path, entry in entries)
        self._check_limits()
        for path, entry in entries:
            inner, found = f"{name}/{path[-200:]}", self._read(archive, entry, path)
            self._check_limits()
            if isinstance(found, bytes) and is_zip(path, found):
                yield from self._files(inner, found, depth + 1)
            else:
                yield inner, found

    def _open(self, content: bytes, depth: int) -> tuple[list[tuple[str, ZipInfo]], ZipFile]:
        if len(content) > self.max_bytes:
            text = _("This zip is larger than {size} MB. Unpack it, and choose the files in it.")
            raise DosError(text.format(size=self.max_bytes // MB))
        if depth > MAX_DEPTH:
            raise DosError(_("This zip lies inside too many others. Unpack it first."))
        try:
            archive = ZipFile(io.BytesIO(content))
        except _DAMAGE:
            raise DosError(_("This zip is damaged. Download it again.")) from None
        named = self._named(archive.infolist())
        entries = [(p, e) for p, e in named if p[-1:] != "/" and may_be_hand_in(PurePosixPath(p))]
        if not entries:
            raise DosError(_("This zip holds no progress files."))
        return entries, archive

    def _named(self, entries: list[ZipInfo]) -> Iterator[tuple[str, ZipInfo]]:
        raw = {e: e.orig_filename.encode("cp437") for e in entries if not e.flag_bits & _UTF8_NAME}
        # chardet gets only the words outside ASCII. The rest of a path would drown a short name.
        words = _WORD.findall(b"/".join(raw.values()))
        if telling := b" ".join(word for word in words if not word.isascii()):
            self.read_as = self.encoding or detect(telling, _NAME_ENCODINGS)
        for entry in entries:
            name = entry.orig_filename
            if self.read_as and entry in raw:
                name = decode(raw[entry], self.read_as, "replace")
            yield name.replace("\\", "/"), entry

    def _read(self, archive: ZipFile, entry: ZipInfo, path: str) -> bytes | DosError:
        if entry.flag_bits & _ENCRYPTED:
            return DosError(_("This file is locked with a password. Unpack the zip first."))
        # `zipfile` cannot bound what one read of bzip2 or LZMA unpacks.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            return DosError(_("This file is packed in an unusual way. Unpack the zip first."))
        try:
            with archive.open(entry) as file:
                content = file.read(MAX_BYTES + 1)
                if is_zip(path, content):
                    self.unpacked += max(0, min(entry.file_size, self.max_bytes) - MAX_BYTES)
                    content += file.read(self.max_bytes)
        except _DAMAGE:
            return DosError(_("This zip is damaged. Download it again."))
        return content

    def _check_limits(self) -> None:
        if self.count > self.max_files or self.unpacked > MAX_UNPACKED:
            text = _(
                "This zip holds more than {files} files, or more than {size} MB when unpacked. "
                "Make one zip for each class."
            )
            raise DosError(text.format(files=decimal(self.max_files), size=MAX_UNPACKED // MB))
