"""A whole number as a code that is easy to copy from a board, and hard to mistype."""

import re
import unicodedata
from collections.abc import Sequence

from dos_edu.errors import DosError
from dos_edu.i18n import _

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # No 0, O, 1, I or L. Its length is a prime.
LENGTHS = SHORT, MEDIUM, LONG = 8, 12, 16
_BASE, _CHECKS, _GROUP = len(ALPHABET), 2, 4


def _checks(digits: list[int]) -> list[int]:
    """Two check digits. They catch any one or two wrong characters, and any swap."""
    return [sum(digits) % _BASE, sum(i * d for i, d in enumerate(digits, 1)) % _BASE]


def mistyped() -> DosError:
    return DosError(_("That code has a mistake. Check each letter and digit."))


def pack(fields: Sequence[int], rooms: Sequence[int]) -> int:
    """Each field is less than its room, but for the last, which has no limit."""
    number = fields[-1]
    for field, room in zip(fields[-2::-1], rooms[::-1], strict=True):
        number = number * room + field
    return number


def unpack(number: int, rooms: Sequence[int]) -> list[int]:
    fields = []
    for room in rooms:
        number, field = divmod(number, room)
        fields.append(field)
    return [*fields, number]


def write_code(number: int, shortest: int) -> str:
    length = next(n for n in LENGTHS if n >= shortest and number < _BASE ** (n - _CHECKS))
    digits = unpack(number, [_BASE] * (length - _CHECKS - 1))
    text = "".join(ALPHABET[digit] for digit in digits + _checks(digits))
    return "-".join(text[start : start + _GROUP] for start in range(0, length, _GROUP))


def read_code(typed: str) -> tuple[int, int]:
    """The number, and the length of its code."""
    text = re.sub(r"[\s\-−–ー_.]", "", unicodedata.normalize("NFKC", typed[:200])).upper()
    if len(text) not in LENGTHS:
        raise DosError(
            _("A task code has 8, 12 or 16 letters and digits. Look at the board again.")
        )
    digits = [ALPHABET.find(character) for character in text]
    body = digits[:-_CHECKS]
    if -1 in digits or _checks(body) != digits[-_CHECKS:]:
        raise mistyped()
    return pack(body, [_BASE] * (len(body) - 1)), len(text)
