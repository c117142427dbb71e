"""One spelling for each sign, whichever keyboard, IME or page it came from."""

import re
import unicodedata

from dos_edu.languages import LETTERS

LETTER = r"[^\W\d_]"

# Not NFKC, which would read 2² as 22 and 1½ as 11/2. The dots · and ・ are left to the grammar.
_PLAIN = {
    ord(sign): plain
    for signs, plain in {
        "×⋅∙∗✕✖⨯•": "*",
        "÷⁄∕➗": "/",
        "−–—―‐‑": "-",
        "、": ",",
        "。": ".",
        "[{「【〔": "(",
        "]}」】〕": ")",
        "≒≃≅~〜∼": "≈",
        "→⇒": "=",
        "∶": ":",
        "ˆ": "^",
        "’": "'",
        '"“”«»`\u00ad\u200b\u200e\u200f\u2060\ufe0f\ufeff': "",
    }.items()
    for sign in signs
}
_WIDE_OR_STYLED = "[\uff01-\uff9f\U0001d400-\U0001d7ff]+"
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵏᵐʳ", "₀₁₂₃₄₅₆₇₈₉₊₋ₙₖₘᵣ"
_SMALL = str.maketrans(_RAISED + _LOWERED, "0123456789+-nkmr" * 2)
_TEX = {
    r"^\$(.+)\$$": r"\1",
    r"\\(left|right)\b|\\,": "",
    r"\\(cdot|times)": "*",
    r"\\approx": "≈",
    r"\\pi(?![a-z])": "π",
    r"\\(?=%|sqrt)": "",
    r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}": r"((\1)/(\2))",
    r"\\binom\{([^{}]*)\}\{([^{}]*)\}": r"C(\1;\2)",
}


def plain_text(text: str, letters: tuple[str, ...]) -> str:
    text = re.sub(_WIDE_OR_STYLED, lambda m: unicodedata.normalize("NFKC", m[0]), text)
    text = " ".join(unicodedata.normalize("NFC", text).split())
    for command, plain in _TEX.items():
        text = re.sub(command, plain, text)
    if "n" in letters:
        text = re.sub("(?<![ぁ-ん])ん", "n", text)  # The N key, with an IME on.
    text = re.sub("(?<![ァ-ヶ])ー", "-", text).translate(_PLAIN)  # In カード it is no minus.
    text = re.sub("(?:(?<![0-9.,^])([0-9]+) ?)?([¼-¾⅐-⅞])", _vulgar, text)
    counting = rf"(?<![0-9])([{_RAISED}{_LOWERED}]+)([cCpPH])([{_LOWERED}]+)(?![0-9])"
    text = re.sub(counting, lambda m: f"({m[1]}){m[2]}({m[3]})".translate(_SMALL), text)
    text = re.sub(f"[{_RAISED}]+", lambda m: f"^({m[0].translate(_SMALL)})", text)
    return " ".join(text.split())


def _vulgar(match: re.Match[str]) -> str:
    """½ or 1½. The ⁄ stays, so that the grammar never takes 0.5½ for a product."""
    fraction = unicodedata.normalize("NFKC", match[2])
    return f"({match[1]}+{fraction})" if match[1] else f"({fraction})"


def whole_words(pattern: str) -> str:
    """Japanese has no spaces, so only a Latin letter beside a match spoils it."""
    edge = f"(?:(?<![{LETTERS}])|(?![{LETTERS}]))"
    return f"(?i:{edge}(?:{pattern}){edge})"


def any_of(words: str) -> str:
    """A pattern for words that are listed with spaces. A _ stands for a space within one."""
    return "|".join(sorted(words.split(), key=len, reverse=True)).replace("_", " ")


def spells_letters(word: str, letters: tuple[str, ...]) -> bool:
    """Whether a word is also a product of the question's letters, as "par" can be."""
    return bool(letters) and set(word.lower()) <= {letter.lower() for letter in letters}
