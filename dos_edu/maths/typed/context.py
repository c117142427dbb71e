"""What a question's own words add to the meaning of an answer: "$17", "±2 points"."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.languages import LETTERS, pattern, roles, words
from dos_edu.languages.language import OF, OUT_OF, UNDER, UNIT
from dos_edu.maths.typed.characters import LETTER, any_of, plain_text, spells_letters, whole_words
from dos_edu.maths.typed.numerals import NUMBER, in_digits
from dos_edu.maths.typed.words import HOW_MANY, PERCENTAGE_POINTS, in_signs

_CURRENCIES = [words("currencies", code) for code in roles("currencies")]
_POINTS = whole_words(any_of(f"{PERCENTAGE_POINTS} {words('answers', 'points')}"))
_PLUS_OR_MINUS = rf"(?i)^(±|\\pm|\+/?-|{pattern('answers', 'plus or minus')}) ?"
_MARGIN = f"±|{pattern('questions', 'margin')}"
_ASKS_FOR_COUNT = (
    f"({HOW_MANY}|{pattern('questions', 'number of')}) (?!{pattern('questions', 'not counted')})"
    "|何(?![%パポで])|(?<![小分])数"
)
_NOUN = f"(?:[0-9]|{HOW_MANY}) ([{LETTERS}]{{3,}})|[0-9何]([一-鿿])"
_OF_TOTAL = f"(?:{OF}|{pattern('answers', 'before total')})"
_WHOLE = "[0-9]{1,3}(?:[, ][0-9]{3})+(?![0-9])|[0-9]+"


class Context(NamedTuple):
    """The meanings that the wording of a question gives to words in its answer."""

    currencies: tuple[str, ...] = ()
    is_margin: bool = False  # Then ±2% is 2%.
    points: str = ""  # What "points" stands for, if not as usual: "%" or UNIT.
    totals: frozenset[str] = frozenset()  # After "How many of 100?", 85 out of 100 is 85.
    nouns: tuple[str, ...] = ()  # What those totals count.

    def in_signs(self, text: str, letters: tuple[str, ...]) -> str:
        def money(match: re.Match[str]) -> str:
            before = match.string[: match.start()].rstrip()
            is_after = re.search(rf"([0-9)]|{LETTER})$", before)
            return match[0] if spells_letters(match[0], letters) else UNIT if is_after else ""

        for currency in self.currencies:
            text = re.sub(currency, money, text).strip()
        if self.is_margin:
            text = re.sub(_PLUS_OR_MINUS, "", text)
        if self.points and not letters:
            text = re.sub(_POINTS, self.points, text)
        signs = in_signs(text, letters)
        return signs if re.search("分の|ぶんの", text) else self._count(signs)

    def _count(self, signs: str) -> str:
        unit = f"(?: ?(?:{'|'.join((UNIT, *self.nouns))}))* ?"
        total = f"(?P<total>{_WHOLE}){unit}"
        for form in (
            rf"(?P<count>{NUMBER}|\([^()]*\)){unit}{OUT_OF} ?{total}",
            f"(?!0?[.,])(?P<count>{NUMBER}){unit}{_OF_TOTAL} ?{total}",  # 0.5 of 100 is 50.
            f"{total}{UNDER}[, ]*(?P<count>{NUMBER}){unit}",
        ):
            match = re.fullmatch(form, signs, re.IGNORECASE)
            if match and _digits(match["total"]) in self.totals:
                return match["count"]
        return signs


NO_CONTEXT = Context()


def read_contexts(question: str, answer: Fraction | None) -> list[Context]:
    """The ways to read an answer to `question`, the likeliest first. A formula has no `answer`."""
    text = plain_text(question, ()).lower()
    sentences = re.split(r"(?<=[.?!]) |(?<=[^\x00-\x7f]\.)(?!$)", text)
    asking = [s for s in sentences if re.search(r"\?|か\.", s)]
    is_count = bool(re.search(_ASKS_FOR_COUNT, " ".join([*asking, sentences[-1]])))
    is_share = answer is not None and 0 < abs(answer) < 1
    currencies = (whole_words(any_of(spellings)) for spellings in _CURRENCIES)
    context = Context(
        currencies=tuple(currency for currency in currencies if re.search(currency, text)),
        is_margin=not is_count and bool(re.search(_MARGIN, " ".join(asking) or text)),
    )
    if answer is not None and not is_share and (is_count or "いくつ" in text):
        nouns = re.findall(_NOUN, text)
        context = context._replace(totals=_totals(text, answer), nouns=tuple(map("".join, nouns)))
    return [context._replace(points=meaning) for meaning in _meanings_of_points(text, is_share)]


def _digits(number: str) -> str:
    return re.sub("[, ]", "", number)


def _totals(text: str, answer: Fraction) -> frozenset[str]:
    """The numbers that come with "of", and the largest."""
    with suppress(DosError):
        text = in_digits(text, ())
    of = pattern("questions", "before total", before=r"\b")
    named = re.findall(rf"{of}({_WHOLE})|({_WHOLE})\D?(?:中|のうち)", text)
    largest = max(map(_digits, re.findall(_WHOLE, text)), key=float, default="0")
    totals = {largest, *(_digits("".join(number)) for number in named)}
    return frozenset(total for total in totals if float(total) >= answer)


def _meanings_of_points(text: str, is_share: bool) -> list[str]:
    is_statistics = re.search(f"{_MARGIN}|{any_of(PERCENTAGE_POINTS)}", text)
    says_percent, has_interval, has_score = (
        re.search(pattern("questions", role), text) for role in ("percent", "interval", "score")
    )
    has_percent = "%" in text or says_percent or has_interval
    if not (is_statistics or (has_percent and not has_score)):
        return [""]
    if not is_share:
        return [UNIT]
    # "In points" with the answer 0.5 may mean half a point, or 50.
    return ["%", UNIT] if has_score or says_percent else ["%"]
