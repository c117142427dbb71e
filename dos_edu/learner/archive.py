"""How progress lies in a store: a heading, and pages of answers. A tap rewrites only the last."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count, takewhile
from sys import intern
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.learner.answers import Answer
from dos_edu.learner.log import Log
from dos_edu.learner.progress import Progress, read_progress
from dos_edu.learner.store import Records

LEARNER, ANSWERS = "learner:", "answers:"
PAGE = 100  # Answers.


class _Known(NamedTuple):
    """A progress with the records that tell whether it is still the one in the store."""

    heading: str
    last_page: str | None
    progress: Progress


class Archive:
    """Reads and writes progress. It remembers what it has read, as every tap asks again."""

    def __init__(self) -> None:
        self._known: dict[str, _Known] = {}

    def read(self, records: Records, learner: str) -> Progress:
        """To read, not to change. A `DosError` says why it cannot be read."""
        heading, known = records[LEARNER + learner], self._known.get(learner)
        if known and known[:2] == (heading, _last_page(records, known.progress)):
            return known.progress
        progress = read_progress(heading)
        if progress.id != learner:
            raise _damaged()
        pages = (_unpacked(records[key]) for key in _page_keys(records, learner))
        progress.log = tuple(chain(progress.log, *pages))
        return self._remember(records, progress)

    def write(self, records: Records, progress: Progress) -> None:
        learner, log = progress.id, progress.log
        before = self.read(records, learner).log if LEARNER + learner in records else ()
        unchanged = len(before) // PAGE if Log.begins_with(log, before) else 0
        # A heading that came whole from a file has its answers in it, and no pages yet.
        first = unchanged if _page_key(learner, unchanged - 1) in records else 0
        needed = -(-len(log) // PAGE)
        for key in _page_keys(records, learner, needed):
            del records[key]
        for page in range(first, needed):
            key, part = _page_key(learner, page), slice(page * PAGE, (page + 1) * PAGE)
            if key not in records or log[part] != before[part]:
                records[key] = _packed(log[part])
        records[LEARNER + learner] = replace(progress, log=()).to_json()
        self._remember(records, progress)

    def remove(self, records: Records, learner: str) -> None:
        records.pop(LEARNER + learner, None)
        self._known.pop(learner, None)
        for key in [key for key in records if key.startswith(f"{ANSWERS}{learner}:")]:
            del records[key]

    def _remember(self, records: Records, progress: Progress) -> Progress:
        heading = records[LEARNER + progress.id]
        self._known[progress.id] = _Known(heading, _last_page(records, progress), progress)
        return progress


def _page_key(learner: str, page: int) -> str:
    return f"{ANSWERS}{learner}:{page}"


def _page_keys(records: Records, learner: str, first: int = 0) -> list[str]:
    return list(takewhile(records.__contains__, (_page_key(learner, n) for n in count(first))))


def _last_page(records: Records, progress: Progress) -> str | None:
    return records.get(_page_key(progress.id, max(len(progress.log) - 1, 0) // PAGE))


def _packed(answers: Sequence[Answer]) -> str:
    """Column by column, which compresses best."""
    columns = json.dumps(list(zip(*answers, strict=True)), separators=(",", ":"))
    return b64encode(zlib.compress(columns.encode())).decode()


def _unpacked(page: str) -> list[Answer]:
    """zlib's checksum vouches for the contents. Texts repeat, so each is kept only once."""
    try:
        columns = json.loads(zlib.decompress(b64decode(page)))
        shared = (map(intern, each) if isinstance(each[0], str) else each for each in columns)
        return list(map(Answer, *shared))
    except (ValueError, TypeError, LookupError, zlib.error):
        raise _damaged() from None


def _damaged() -> DosError:
    return DosError(_("This progress is damaged, and cannot be read."))
