"""The text of a file that a teacher saved, in whichever encoding their computer chose."""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress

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


class UnclearError(DosError):
    """There are several readings. `choices` describes each value that `option` could take."""

    def __init__(self, why: str, option: str, choices: Mapping[str, str]) -> None:
        super().__init__(why)
        self.option, self.choices = option, choices


def decode(content: bytes, encoding: str | None = None) -> str:
    if content.startswith(_DOCUMENTS):
        raise DosError(_("This is a spreadsheet or a document. Save it as CSV or as plain text."))
    marked = (name for mark, name in _MARKS.items() if content.startswith(mark))
    encoding = encoding or next(marked, None) or _detect(content)
    text = _read(content, encoding)
    if text is None:
        message = _("The file is not {encoding} text. Save it as CSV UTF-8.")
        raise DosError(message.format(encoding=encoding))
    return text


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


def _detect(content: bytes) -> str:
    """Statistical detectors guess on a few short names, so this asks unless one reading fits."""
    if _read(content, "utf-8") is not None:
        return "utf-8"
    tests = {"windows-1252": _looks_western, "shift_jis": _looks_japanese, "mac-roman": None}
    if b"\0" in content:
        tests = dict.fromkeys(("utf-16-le", "utf-16-be"), _has_lines)
    readings = {name: text for name in tests if (text := _read(content, name))}
    likely = [name for name, text in readings.items() if (test := tests[name]) and test(text)]
    if len(likely) == 1:
        return likely[0]
    if not readings:
        raise DosError(_("The file holds codes that are not text. Save the list as CSV UTF-8."))
    why = _(
        "The file does not say how its letters are stored. Choose the reading that looks right, "
        "or save it as CSV UTF-8."
    )
    raise UnclearError(why, "encoding", {name: _sample(text) for name, text in readings.items()})


def _sample(text: str) -> str:
    telling = [line for line in text.splitlines() if not line.isascii()] or text.splitlines()
    return " / ".join(telling[:3])[:60]


def _has_lines(text: str) -> bool:
    return "\n" in text or "\r" in text or text.isascii()


def _looks_western(text: str) -> bool:
    """Accented letters stand among plain ones, and no capital turns up inside a word."""
    odd = r"[^\x00-\x7fÀ-ÖØ-öø-ÿŠšŽžŒœŸ’‘“”«»–—•´°\xa0]|[À-ÿŠšŽžŒœŸ]{4}|\w[“‘]\w"
    capital = "[À-ÞŠŽŒŸ]"
    return not re.search(f"{odd}|[a-z]{capital}|[A-Z]{capital}[a-z]", text)


def _looks_japanese(text: str) -> bool:
    """Mostly kana and common kanji, and none of them in the middle of a Latin word."""
    wide = [code for letter in text if len(code := letter.encode("cp932")) == 2]
    common = sum(code[0] <= 0x98 for code in wide)
    mixed = re.search(r"[a-z][^\x00-\x7f\s（）・]|[^\x00-\x7f\s（）・][a-z]", text)
    return 2 * common > len(wide) and not mixed
