"""A line such as "p = 19/107 ≈ 0.178.", split into the sides that say something of the value."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dos_edu.errors import DosError
from dos_edu.i18n import _
from dos_edu.languages import pattern, words
from dos_edu.languages.language import UNIT
from dos_edu.maths.arithmetic import Term
from dos_edu.maths.effort import spend
from dos_edu.maths.typed.characters import LETTER, any_of, plain_text, spells_letters, whole_words
from dos_edu.maths.typed.context import Context
from dos_edu.maths.typed.grammar import Numeral, Parser, Unreadable, unreadable
from dos_edu.maths.typed.numerals import NUMBER
from dos_edu.maths.typed.words import in_signs

MAX_LENGTH = 200

_EQUALS, _ABOUT, _OPENING, _CLOSING = (
    any_of(words("answers", role)) for role in ("equals", "about", "opening", "closing")
)
_PLACES = rf"(?<![0-9.,])(?:to |(?<=\())[0-9] ?{pattern('answers', 'decimal places')}\.?"
_ROUNDED = f"{_PLACES}|{any_of(words('answers', 'rounded'))}"
_END = "(?:,-)?[ .,;:?]*$"
_NAME = re.compile(rf"((?:{LETTER}|[ #'])+)(?:_?[0-9]|_{LETTER}+)? ?(\(.*\))?")


class Side(NamedTuple):
    """One side of an = or ≈ in a typed answer."""

    text: str
    term: Term
    numerals: list[Numeral]
    whole_quotients: list[Term]
    is_approximate: bool  # After ≈ or "about".
    goes_on: bool  # 0.1775…
    has_percent: bool


def read_sides(text: str, letters: tuple[str, ...], context: Context) -> list[Side]:
    """At least one side. That they agree is for the caller to check."""
    if not isinstance(text, str):
        raise unreadable(letters)
    if len(text) > MAX_LENGTH:
        message = _("That text is too long. Use at most {limit} characters.")
        raise DosError(message.format(limit=MAX_LENGTH))
    spend(60 * len(text))
    pieces = list(_split(_with_relations(plain_text(text, letters), letters)))
    if len(pieces) > 1 and _is_name(pieces[0][0], letters):
        del pieces[0]
    if not pieces:
        raise unreadable(letters)
    return [_side(piece, is_approximate, letters, context) for piece, is_approximate in pieces]


def disagreement(first: Side, second: Side) -> DosError:
    message = _("“{first}” and “{second}” are not equal. Check them, or give only your answer.")
    return DosError(message.format(first=first.text, second=second.text))


def _with_relations(text: str, letters: tuple[str, ...]) -> str:
    """The sentence around the answer, as = and ≈."""

    def rewrite(wanted: str, sign: str, text: str) -> str:
        return re.sub(wanted, lambda m: m[0] if spells_letters(m[0], letters) else sign, text)

    text = re.sub(r"(?<=[0-9])(\.{2,}|…+|・{2,})", "…", text)
    text = rewrite(f"^{whole_words(_OPENING)}", "=", text)
    text = re.sub(f",? ?{whole_words(_CLOSING)}!*{_END}", "", text)
    text = rewrite(whole_words(_EQUALS), "=", re.sub("[=-]>|^= ?:", "=", text))
    if note := re.search(rf"\(?{whole_words(_ROUNDED)}\)?{_END}", text):
        start, last = re.split("(?=[^=≈]*$)", text[: note.start()], maxsplit=1)
        text = f"{start}≈{last}"
    text = rewrite(whole_words(_ABOUT), "≈", text)
    # "Pairs: 21" has a name, but "n:2" divides.
    name = re.match(rf"=? ?((?:{LETTER}| )*{LETTER}):( ?)", text)
    if name and (name[2] or len(name[1]) > 1) and _is_name(name[1], letters):
        text = "=" + text[name.end() :]
    # 19/107 (17.8%) and 21 (= 42/2) say the answer twice.
    again = rf"(?<=[0-9%]) \(([=≈][^()]*|{NUMBER} ?%)\){_END}"
    return re.sub(again, r"=\1", text)


def _split(text: str) -> Iterator[tuple[str, bool]]:
    """At = and ≈, but not within P(X=2)."""
    piece, depth, is_approximate = "", 0, False
    for char in text:
        depth += (char == "(") - (char == ")")
        if depth or char not in "=≈":
            piece += char
            continue
        if piece.strip():
            yield piece.strip().rstrip(","), is_approximate
            is_approximate = False
        piece, is_approximate = "", is_approximate or char == "≈"
    if piece := re.sub(_END, "", piece).strip():
        yield piece, is_approximate


def _is_name(text: str, letters: tuple[str, ...]) -> bool:
    """Such as p, P(match), f(n) or "the chance". C(7,2) and "in thousands" are none."""
    name = _NAME.fullmatch(text)
    if not name or re.search("[0-9%]", in_signs(re.sub(r"s\b", "", name[1]), letters)):
        return False
    if len(head := name[1].strip()) == 1 and head not in letters and head.swapcase() in letters:
        return not re.search("[,;]", text)  # P = 1 - p
    try:
        Parser(in_signs(text, letters), letters).read()
    except Unreadable:
        return True
    return False


def _side(text: str, is_approximate: bool, letters: tuple[str, ...], context: Context) -> Side:
    signs = context.in_signs(text, letters)
    signs, goes_on = re.subn(f"…(?= ?(%|{UNIT}|$))", "", signs)
    if not letters:  # 2.6×10^10 is one number, rounded to its last digit.
        power = rf"^({NUMBER}) ?[*·x] ?10 ?(?:\^|\*\*) ?(\()?(-?[0-9]+)(?(2)\))(?= ?{UNIT}?$)"
        signs = re.sub(power, r"\1e\3", signs)
    parser = Parser(signs, letters)
    term = parser.read()
    marks = is_approximate, bool(goes_on), "%" in signs
    return Side(text, term, parser.numerals, parser.whole_quotients, *marks)
