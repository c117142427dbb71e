"""A worksheet, the code that prints it again, and a different sheet for each pupil."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from dos_edu.classroom import problems
from dos_edu.classroom.problems import Problem
from dos_edu.errors import DosError
from dos_edu.game.dealing import as_seed, next_seed
from dos_edu.game.rules import require_choice, require_whole_number
from dos_edu.i18n import N_, _
from dos_edu.teaching.levels import LEVELS

MAX_SHEETS = 1000
DEFAULT_LEVEL = "to-10"
KINDS = {
    "sums": N_("Find the double matches"),
    "missing-addend": N_("The missing card"),
    "counting": N_("Count the pairs"),
    "chance": N_("What is the chance?"),
}
_LEVELED = {"sums": problems.sums, "missing-addend": problems.missing_addends}
_UNLEVELED = {"counting": problems.counting, "chance": problems.chance}

# Printed codes must keep their meaning. To deal differently, add a version and keep this one.
VERSION = 1
_LETTERS = {
    ("sums", "to-5"): "SA",
    ("sums", "to-10"): "SB",
    ("sums", "wilds"): "SC",
    ("missing-addend", "to-5"): "MA",
    ("missing-addend", "to-10"): "MB",
    ("missing-addend", "wilds"): "MC",
    ("counting", None): "PA",
    ("chance", None): "CA",
}


def has_levels(kind: str) -> bool:
    return kind in _LEVELED


@dataclass(frozen=True)
class Sheet:
    kind: str
    level: str | None
    seed: int
    name: str = ""

    @property
    def code(self) -> str:
        """Kind and level, version, seed, and two check digits: SB1-123456-78."""
        start, seed = f"{_LETTERS[self.kind, self.level]}{VERSION}", f"{self.seed:06}"
        return f"{start}-{seed}-{_check_digits(start + seed)}"

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        if self.level is None:
            return tuple(_UNLEVELED[self.kind](self.seed))
        return tuple(_LEVELED[self.kind](self.seed, LEVELS[self.level]))


def _check_digits(text: str) -> str:
    """As in a bank account number, 97 catches any one wrong character or swap of neighbors."""
    return f"{int(text, 36) % 97:02}"


def sheet_from_code(code: str) -> Sheet:
    plain = re.sub(r"[\W_ー]", "", unicodedata.normalize("NFKC", code[:200])).upper()
    found = re.fullmatch("([A-Z]{2})([0-9])([0-9]{6})([0-9]{2})", plain)
    if not found or _check_digits(plain[:-2]) != found[4]:
        message = _(
            "“{code}” is not a sheet's code. Check it against the sheet. It looks like {example}."
        )
        example = Sheet("sums", DEFAULT_LEVEL, 123456).code
        raise DosError(message.format(code=code[:40], example=example))
    for (kind, level), letters in _LETTERS.items():
        if (letters, str(VERSION)) == (found[1], found[2]):
            return Sheet(kind, level, int(found[3]))
    message = _("The sheet {code} comes from a newer dos-edu. Update the kit to print it.")
    raise DosError(message.format(code=code[:40]))


def deal_sheets(
    kind: str = "sums",
    level: str | None = None,
    *,
    count: int | None = None,
    names: Sequence[str] = (),
    seed: int | None = None,
) -> list[Sheet]:
    """`count` different sheets, by default one per name. Those past the names have none."""
    require_choice("kind", kind, tuple(KINDS))
    if has_levels(kind):
        level = level or DEFAULT_LEVEL
        require_choice("level", level, tuple(LEVELS))
    elif level:
        raise DosError(_("The kind {kind} has no levels. Leave the level out.").format(kind=kind))
    count = max(len(names), 1) if count is None else count
    require_whole_number("count", count, 0, MAX_SHEETS)
    if count < len(names):
        message = _(
            "The count is {count}, but the class list needs {names}. "
            "Leave the count out to get one sheet for each pupil."
        )
        raise DosError(message.format(count=count, names=len(names)))
    rng = Random(as_seed(seed))
    sheets: dict[tuple[Problem, ...], Sheet] = {}
    while len(sheets) < count:
        name = names[len(sheets)] if len(sheets) < len(names) else ""
        sheet = Sheet(kind, level, next_seed(rng), name)
        sheets.setdefault(sheet.problems, sheet)
    return list(sheets.values())
