"""What pupils gave as answers to one question, with equal answers grouped."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from dos_edu.i18n import _
from dos_edu.learner.answers import AFTER_A_MISS, FIRST, HINT, PART, WRONG, Answer
from dos_edu.school.results.moves import given_in_words, why_wrong

RIGHT = "right"
_LOOKS = {FIRST: RIGHT, AFTER_A_MISS: RIGHT, PART: RIGHT, WRONG: WRONG, HINT: HINT}
_ORDER = (RIGHT, WRONG, HINT, "")
_SIGNS = str.maketrans("\u2212\u2044×·", "-/**")


class Given(NamedTuple):
    """An answer in each way that it was written, and who gave it.

    `look` is RIGHT, WRONG or HINT, or empty for an answer that was not marked.
    `why` gives the reasons that a move was wrong.
    """

    text: str
    look: str
    names: list[str]
    why: str = ""


def grouped(answers: Iterable[tuple[str, Answer]]) -> list[Given]:
    """From answers with a name for each pupil that no other has.

    Right ones come first, and then the commonest. A pupil counts once in a group.
    """
    groups: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    reasons: dict[tuple[str, str], set[str]] = defaultdict(set)
    for name, answer in answers:
        look = _LOOKS.get(answer.verdict, "")
        if text := _("Hint") if look == HINT else given_in_words(answer):
            key = look, answer.value or text
            groups[key].setdefault(name, text)
            reasons[key].add(why_wrong(answer))
    found = (
        Given(_spellings(texts.values()), key[0], [*texts], " · ".join(sorted(reasons[key] - {""})))
        for key, texts in groups.items()
    )
    return sorted(found, key=lambda each: (_ORDER.index(each.look), -len(each.names), each.text))


def with_later_apart(answers: Sequence[tuple[str, Answer]]) -> list[Given]:
    """As `grouped`, but what was right only after a miss comes last, with the look AFTER_A_MISS."""
    later = grouped(each for each in answers if each[1].verdict == AFTER_A_MISS)
    others = grouped(each for each in answers if each[1].verdict != AFTER_A_MISS)
    return others + [each._replace(look=AFTER_A_MISS) for each in later]


def _spellings(texts: Iterable[str]) -> str:
    """The commonest first. Those that differ only in spacing are one."""
    different: dict[str, str] = {}
    for text, _count in Counter(texts).most_common():
        different.setdefault(_plain(text), text)
    return " = ".join(different.values())


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return re.sub(r" ?([^\w ]) ?", r"\1", unicodedata.normalize("NFKC", text).translate(_SIGNS))
