"""The text of a file that a teacher saved, in whichever encoding their computer chose."""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f\x7f-\x9f]")
_TELLING = 20_000  # Characters enough to judge a reading by.
# What Western names do not hold, but the wrong one of Windows-1252 and Mac Roman makes of them.
_ODD = re.compile(
    r"""[^\x00-\x7fÀ-ÖØ-öø-ÿŠšŽžŒœŸ’‘“”«»–—•´°\xa0] | [À-ÿŠšŽžŒœŸ]{4}
    | [a-zß-ÿ][À-ÞŠŽŒŸ] | [A-Z][À-ÞŠŽŒŸ][A-Z]?[a-z] | [ß-ÿ][A-Z] | \b[ß-ÿ](?<![àåéèø])
    | \w[“‘«•] | [a-z][–—”][a-z] | [a-z]—(?!\w) | [a-z][b-df-hj-np-tv-z]’(?!s\b)[a-z]
    | (?i:pupil|student|child|teacher)ís""",
    re.VERBOSE,
)


class Unclear(NamedTuple):
    """There are several readings. `choices` describes each value that `option` could take."""

    why: str
    option: str
    choices: Mapping[str, str]
    is_likely: bool = False  # Whether the first is safe to go on with, given a warning.

    def as_options(self) -> str:
        options = (f"  --{self.option} {value:14}{text}" for value, text in self.choices.items())
        return "\n".join([self.why, _("Add one of these:"), *options])


def decode(content: bytes, encoding: str | None = None) -> tuple[str, Unclear | None]:
    """The likeliest text, and the other readings if there is doubt."""
    if content.startswith(_DOCUMENTS):
        raise DosError(_("This kind of file cannot be read. Save it as .xlsx, CSV or plain text."))
    marked = (name for mark, name in _MARKS.items() if content.startswith(mark))
    if not (encoding := encoding or next(marked, None)):
        return _detect(content)
    text = _read(content, encoding)
    if text is None:
        message = _("The file is not {encoding} text. Save it as CSV UTF-8.")
        raise DosError(message.format(encoding=encoding))
    return text, None


def name_in_zip(raw: bytes) -> str:
    """Windows writes names in its console's encoding, and the zip does not say which that is."""
    if text := _read(raw, "utf-8"):
        return text
    text = _read(raw, "shift_jis")
    return text if text and _looks_japanese(text) else raw.decode("cp850")


def _read(content: bytes, encoding: str) -> str | None:
    try:
        # What Windows calls Shift_JIS has more kanji, and names use them: 髙, 﨑.
        codec = "cp932" if codecs.lookup(encoding).name == "shift_jis" else encoding
        with suppress(UnicodeError):
            text = content.decode(codec)
            return None if _CONTROL.search(text) else text
    except LookupError:
        message = _("There is no encoding {encoding}. Try utf-8, windows-1252 or shift_jis.")
        raise DosError(message.format(encoding=encoding[:40])) from None
    return None


def _detect(content: bytes) -> tuple[str, Unclear | None]:
    """Statistical detectors guess on a few short names, so this asks unless one reading fits."""
    if (text := _read(content, "utf-8")) is not None:
        return text, None
    names = ["windows-1252", "shift_jis", "mac-roman"]
    if b"\0" in content:
        names = ["utf-16-le", "utf-16-be"]
    readings = {name: text for name in names if (text := _read(content, name))}
    if not readings:
        raise DosError(_("The file holds codes that are not text. Save the list as CSV UTF-8."))
    faults = {name: _faults(name, text[:_TELLING]) for name, text in readings.items()}
    ranked = sorted(readings, key=faults.__getitem__)
    if list(faults.values()).count(0) == 1:
        return readings[ranked[0]], None
    why = _(
        "The file does not say how its letters are stored. Choose the reading that looks right, "
        "or save it as CSV UTF-8."
    )
    samples = {name: _sample(readings[name]) for name in ranked}
    return readings[ranked[0]], Unclear(why, "encoding", samples)


def _sample(text: str) -> str:
    telling = [line for line in text.splitlines() if not line.isascii()] or text.splitlines()
    return " / ".join(telling[:3])[:60]


def _faults(encoding: str, text: str) -> int:
    if encoding.startswith("utf-16"):
        return not ("\n" in text or "\r" in text or text.isascii())
    if encoding == "shift_jis":
        return 0 if _looks_japanese(text) else 2
    return len(_ODD.findall(text))


def _looks_japanese(text: str) -> bool:
    """Mostly kana and common kanji, and none of them in the middle of a Latin word."""
    wide = [code for letter in text if len(code := letter.encode("cp932")) == 2]
    common = sum(code[0] <= 0x98 for code in wide)
    mixed = re.search(r"[a-z][^\x00-\x7f\s（）・]|[^\x00-\x7f\s（）・][a-z]", text)
    return 2 * common > len(wide) and not mixed
