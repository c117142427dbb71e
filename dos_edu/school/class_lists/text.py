"""Names in lines that have no columns, as in a typed list or text copied from a PDF."""

import re
from itertools import takewhile

from dos_edu.school.class_lists.words import OPENING, are_genders, is_wordy, without_numbering

_NEXT_NUMBER = re.compile(
    r"\s(?=\d{1,3}[.)]?\s+" + OPENING + r"[^\W\d]{2}|\d{1,3}\s+[^\x00-\u3000男女])"
)
_NAME_AFTER_FACT = re.compile(r"\D*\d\S*\s.*([^\W\d]{2},?\s[^\W\d]{2}|[ぁ-鿿]\s?[ぁ-鿿])")


def split_lines(lines: list[str], *, under_header: bool) -> list[list[str]]:
    """The names on each line. Numbering goes, and so do the facts that most lines end in."""
    pieces = [_NEXT_NUMBER.split(line) if line[0].isdecimal() else [line] for line in lines]
    numbers = [(at, re.split(r"\D", text)[0]) for line in pieces for at, text in enumerate(line)]
    numbers = [(at, number) for at, number in numbers if number]
    if len(set(numbers)) < len(numbers):  # Ages or grades, not the numbers of a second list.
        pieces = [[line] for line in lines]
    is_numbered = any(line[0].isdecimal() for line in lines)
    pieces = [[without_numbering(text) for text in line] for line in pieces]
    texts = [text for line in pieces for text in line]
    # A small number alone may be all that tells "Emma 1" from "Emma 2".
    facts = sum(not re.fullmatch(r"\s*\d{0,2}", text[len(_name(text)) :]) for text in texts)
    # Where no numbers count the pupils, what follows the facts may be another one.
    has_more = not is_numbered and any(_NAME_AFTER_FACT.match(text) for text in texts)
    if not has_more and (under_header or 2 * facts > len(texts)):
        pieces = [[_name(text) or text for text in line] for line in pieces]
    ends = [text.split()[-1] for line in pieces for text in line]
    lettered = under_header and all(len(text.split()) > 2 for line in pieces for text in line)
    if are_genders(ends) and (lettered or not any(len(e) == 1 and e.isascii() for e in ends)):
        return [[text.rsplit(maxsplit=1)[0].rstrip(",") for text in line] for line in pieces]
    return pieces


def _name(text: str) -> str:
    """Up to the first word with a digit or an address in it."""
    words = re.findall(r"\s*\S+", text)
    return "".join(takewhile(lambda word: is_wordy(word) or word.strip() == "-", words)).rstrip(
        ",- "
    )
