"""Text from a school's computer, which seldom says how its letters are stored."""

import codecs
import re
from collections.abc import Sequence

from dos_edu.errors import DosError
from dos_edu.i18n import _

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
LEGACY = ("windows-1252", "mac-roman", "shift_jis")
_FAMILIAR = {"cp1252": "windows-1252", "cp932": "shift_jis"}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f\x7f-\x9f]")


def detect(content: bytes, among: Sequence[str] = UNICODE + LEGACY) -> str:
    """The likeliest encoding. If there is too little to go by, it is the last one given."""
    import chardet  # On the static site it is a download.

    names = [_codec(name) for name in among]
    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=names,
        no_match_encoding=names[-1],
        compat_names=False,
    )["encoding"]
    if not found:
        raise DosError(_("This kind of file cannot be read. Save it as .xlsx, CSV or plain text."))
    return _FAMILIAR.get(found, found)


def decode(content: bytes, encoding: str, errors: str = "strict") -> str:
    try:
        text = content.decode(_codec(encoding), errors)
    except LookupError:
        usual = ", ".join(("utf-8", *LEGACY))
        message = _("There is no encoding {encoding}. Try one of these: {usual}.")
        raise DosError(message.format(encoding=encoding[:40], usual=usual)) from None
    except UnicodeError:
        message = _(
            "The file is not {encoding} text. Try another encoding, or save it as CSV UTF-8."
        )
        raise DosError(message.format(encoding=encoding)) from None
    if errors == "strict" and _CONTROL.search(text):
        raise DosError(_("The file holds codes that are not text. Save the list as CSV UTF-8."))
    return text


def _codec(encoding: str) -> str:
    """What Windows calls Shift_JIS has more kanji, and names use them: 髙, 﨑."""
    name = codecs.lookup(encoding).name
    return "cp932" if name == "shift_jis" else name
