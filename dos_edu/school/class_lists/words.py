"""What the words in a class list mean: a header, a title, a total or a name."""

import re
import unicodedata
from functools import lru_cache

from dos_edu import languages
from dos_edu.i18n import N_
from dos_edu.languages import pattern, roles

# A header is any run of words, so "Elevens fornavn" and "児童生徒氏名" need no entry of their own.
_KINDS = {w: kind for kind in roles("headers") for w in languages.words("headers", kind).split()}
_HEADER_WORD = re.compile("|".join(sorted(_KINDS, key=len, reverse=True)))
_INITIAL = languages.words("class_lists", "initial").split()
_ALSO_NAMES = languages.words("class_lists", "also names").split()
_TITLE = re.compile(pattern("class_lists", "title", r"\b", r"\b"), re.IGNORECASE)
# A line made of nothing but these and numbers is no pupil. "Jimmy Page" has a word besides.
_SUMMARY = re.compile(pattern("class_lists", "summary", r"(?:\b|(?<=\d))", r"\b"), re.IGNORECASE)
_PAGE_NUMBER = rf"\b{pattern('class_lists', 'page')} \d+ ?({pattern('class_lists', 'of')}|/) ?\d"
_GENDER = re.compile(pattern("class_lists", "genders"), re.IGNORECASE)
_GENDER_LETTERS = [set(both) for both in languages.words("class_lists", "gender letters").split()]
OPENING = r"""[(（\[「“‘’„«"'*]*"""  # What may stand before the first letter of a name.
# A number goes whole or not at all, also "1.2". In "24olsen" it is part of the word.
_NUMBER = r"(?:No\.?\s?|[#(（])?\d+(?:[.-]\d+)*(?![.-]?\d|[a-z_])(?:番|[\s.)）．、:–-])*"
_NUMBERING = re.compile(rf"^(?:{_NUMBER}|[a-z]\)\s*|[-–*•●○☐□・①-⑳]\s*)(?={OPENING}\w)")
_USERNAME = re.compile(pattern("class_lists", "username"), re.IGNORECASE)
_DAMAGE = re.compile("[\ufffd?]|Ã[\x80-\xbf…†˜]|√|â€")


@lru_cache(maxsize=1024)
def header_role(cell: str) -> str | None:
    """What a header stands over: "full", "first", "middle", "last", "initial" or "other"."""
    text = unicodedata.normalize("NFKC", cell).casefold()
    for attempt in (text, re.sub(r"[(\[].*", "", text)):
        plain = re.sub(r"[\W_]", "", attempt).replace("surname", "last")
        words = _HEADER_WORD.findall(plain)
        if plain in _INITIAL:
            return "initial"
        if "".join(words) == plain and (kinds := {_KINDS[word] for word in words} - {"filler"}):
            if "other" in kinds:
                return "other"
            if {"first", "last"} <= kinds:
                return "full"
            return next((part for part in ("first", "last", "middle") if part in kinds), "full")
    return None


def header_rank(label: str) -> list[bool]:
    """Which header is better for a part of a name: what a pupil is called beats a legal name."""
    wanted = (pattern("class_lists", role) for role in ("preferred", "name"))
    return [re.search(words, label, re.IGNORECASE) is not None for words in wanted]


def is_header_text(text: str) -> bool:
    """A header whose columns were lost, as in text from a PDF."""
    found = [header_role(word) for word in text.split()]
    return sum(map(bool, found)) >= max(2, len(found) / 2)


def is_username_header(cell: str) -> bool:
    return header_role(cell) == "other" and _USERNAME.search(cell) is not None


def is_like_username(text: str) -> bool:
    """One word that has no capital, or has parts as "Mia.Hale" does."""
    is_joined = re.search(r"\w\w\.\w|\.\w\w|_", text) is not None
    return len(text.split()) == 1 and (text.islower() or is_joined)


def is_also_a_name(word: str) -> bool:
    return word.casefold() in _ALSO_NAMES


def has_title_word(text: str) -> bool:
    return _TITLE.search(text) is not None


def is_remark(text: str) -> bool:
    """A total, a page number, a date, a comment, or a title such as "Class 3B"."""
    text = unicodedata.normalize("NFKC", text)
    return not is_also_a_name(text) and (
        not any(map(str.isalpha, _SUMMARY.sub("", text)))
        or re.match(r"#(?!\d)|※|©|https?:", text) is not None
        or (has_title_word(text) and not is_wordy(without_numbering(text)))
        or re.search(_PAGE_NUMBER, text, re.IGNORECASE) is not None
    )


def are_genders(cells: list[str]) -> bool:
    found = {cell.upper() for cell in cells if cell and not _GENDER.fullmatch(cell)}
    return any(found <= letters for letters in _GENDER_LETTERS)


def is_wordy(cell: str) -> bool:
    """Letters without the digits and signs of an id, a date or an address."""
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@:：=]", cell)


def is_japanese(text: str) -> bool:
    return re.search("[ぁ-ヿ㐀-鿿\uf900-\ufaffｦ-ﾟ]", text) is not None


def is_kana(text: str) -> bool:
    return re.fullmatch(r"[ぁ-ヿｦ-ﾟ\s]+", text) is not None


def without_numbering(text: str) -> str:
    rest = _NUMBERING.sub("", text)
    return text if re.match(r"\d+[A-Za-z]\b|\d+[年組名人]", text) else rest  # "3B" is a class.


def doubt_about(name: str) -> str:
    """Why a teacher should look at `name`, as a message to translate, or else ""."""
    if _DAMAGE.search(name):
        return N_("Some letters look damaged.")
    if has_title_word(name) or header_role(name) or is_also_a_name(name) or len(name.split()) > 5:
        return N_("This may not be a name.")
    if not is_wordy(name) or re.search(r'[;|/<>()（）\[\]*_+%!、。]|,.*,|^[^"]*"[^"]*$', name):
        return N_("This has digits or signs in it.")
    return ""
