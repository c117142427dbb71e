"""The languages, one file for each, and their words taken together. See docs/translating.md.

People mix languages, so a word of any language is understood in all of them.
"""

from importlib import import_module

from dos_edu.languages.language import Language

CODES = ("en", "nb", "ja")  # In the order of the language buttons.

BY_CODE: dict[str, Language] = {
    code: import_module(f"{__name__}.{code}").LANGUAGE for code in CODES
}
# The language that each code of a browser, or of its voices, stands for.
BROWSER_CODES = {
    alias: code for code, known in BY_CODE.items() for alias in (code, *known.browser_codes)
}
# For a character class: the letters of the words that have spaces between them.
LETTERS = "a-z" + "".join(known.letters for known in BY_CODE.values())


def preferred(*wishes: str) -> str | None:
    """The first of a browser's languages, such as "nn-NO", that the kit has."""
    codes = (BROWSER_CODES.get(wish.partition("-")[0]) for wish in wishes)
    return next(filter(None, codes), None)


def merged(table: str) -> dict[str, int]:
    """A table of numbers, with the words of every language."""
    return {word: n for known in BY_CODE.values() for word, n in getattr(known, table).items()}


def roles(table: str) -> list[str]:
    return list({role: None for known in BY_CODE.values() for role in getattr(known, table)})


def words(table: str, role: str) -> str:
    """The words of every language for one role, with spaces between them."""
    return " ".join(getattr(known, table).get(role, "") for known in BY_CODE.values())


def pattern(table: str, role: str, before: str = "", after: str = "") -> str:
    """A group that matches any word for a role, tried in the order in which they are listed.

    `before` and `after` mark the ends of a word, in the languages that have spaces.
    """
    groups = (
        f"{before}(?:{listed}){after}" if known.has_spaces else listed
        for known in BY_CODE.values()
        if (listed := "|".join(getattr(known, table).get(role, "").split()).replace("_", " "))
    )
    return f"(?:{'|'.join(groups)})"
