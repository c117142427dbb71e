"""Whether a translation keeps the numbers, formulas, code and links of the English."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal

from dos_edu.languages import BY_CODE

# Each kind is taken out of the text before the next is looked for.
KEPT = {
    "code": r"`[^`]+`",
    "formula": r"\$\$.+?\$\$|\$[^$]+\$",
    "binomial": r"(?<![A-Za-z])C\([\w*]+, ?[\w*]+\)",
    "link": r"(?<=\]\()[^)\s]+|(?:href|src)=\"[^\"]*\"|https?://[!-~]*[\w/](?a:\b)",
    "placeholder": r"{[^{}]*}",
}
ARITHMETIC = re.compile(r"\d+(?:\.\d+)?%?(?:[-+−×÷/=<>≤≥≈]\d+(?:\.\d+)?%?)+")
FORMULA_WORDS = re.compile(r"\\text{([^{}]*)}")
NOTE = re.compile(r"(adds|omits) (\d+(?:\.\d+)?)\b")


def differences(english: str, translation: str, lang: str, notes: Iterable[str] = ()) -> list[str]:
    """What the translation gets wrong. A note such as "adds 7" or "omits 7" excuses one number."""
    found: list[str] = []
    for kind, pattern in KEPT.items():
        wanted, english = _take(pattern, english)
        given, translation = _take(pattern, translation)
        if kind == "code":  # An English word that is kept, such as `seed`, may be set as code.
            kept_words = {f"`{word}`" for word in re.findall(r"[a-z]+", english)} - set(wanted)
            given = [code for code in given if code not in kept_words]
        if kind == "formula":  # Its words are prose, and their numbers count with the rest.
            english += _words_in(wanted)
            translation += _words_in(given)
            wanted = [_bare_formula(formula, "en") for formula in wanted]
            given = [_bare_formula(formula, lang) for formula in given]
        found += _compare(kind, Counter(wanted), Counter(given))
    english, translation = _plain_digits(english, "en"), _plain_digits(translation, lang)
    found += _compare("arithmetic", _arithmetic(english), _arithmetic(translation))
    return found + _compare_numbers(english, translation, lang, notes)


def _take(pattern: str, text: str) -> tuple[list[str], str]:
    return re.findall(pattern, text, re.DOTALL), re.sub(pattern, "_", text, flags=re.DOTALL)


def _compare(kind: str, wanted: Counter[str], given: Counter[str]) -> Iterator[str]:
    yield from (f"omits the {kind} {item}" for item in wanted - given)
    yield from (f"adds the {kind} {item}" for item in given - wanted)


def _words_in(formulas: list[str]) -> str:
    return "".join(f"\n{words}" for formula in formulas for words in FORMULA_WORDS.findall(formula))


def _bare_formula(formula: str, lang: str) -> str:
    """Without words, spacing and the sentence's punctuation."""
    formula = FORMULA_WORDS.sub(r"\\text{}", formula)
    formula = formula.replace("{,}", "." if BY_CODE[lang].has_decimal_comma else "")
    return re.sub(r"\s|\\,|[.,](?=\s*\$+$)", "", formula)


def _plain_digits(text: str, lang: str) -> str:
    """Every number as Python writes it: "1 234,5" is 1234.5, and "3万" is 30000."""
    has_comma, scales = BY_CODE[lang].has_decimal_comma, BY_CODE[lang].prose_scales
    group, point = ("[ \u00a0\u202f]", ",") if has_comma else (",", ".")
    digits = rf"(?:\d{{1,3}}(?:{group}\d{{3}})+(?!\d)|\d+)(?:[{point}]\d+)?"

    def plain(number: re.Match[str]) -> str:
        value = Decimal(re.sub(group, "", number[1]).replace(point, "."))
        return f"{(value * scales.get(number[2], 1)).normalize():f}"

    if point == ",":  # Here "2.5" is not a number, and must not pass for one.
        text = re.sub(r"(?<=\d)\.(?=\d)", "; ", text)
    text = re.sub(rf"({digits})(?:\s?({'|'.join(scales) or '(?!)'}))?", plain, text)
    return re.sub(r"(?<=\d)\s?(?:%|％)", "%", text)


def _arithmetic(text: str) -> Counter[str]:
    return Counter(ARITHMETIC.findall(re.sub(r" ?([+−×÷/=<>≤≥≈]) ?", r"\1", text)))


def _in_digits(text: str) -> Counter[str]:
    return Counter(re.findall(r"(?:(?<![A-Za-z\d%)])-)?\d+(?:\.\d+)?", text.replace("−", "-")))


def _in_words(text: str, lang: str) -> set[str]:
    words = BY_CODE[lang].prose_numbers.items()
    return {str(value) for word, value in words if re.search(rf"\b{word}\b", text, re.IGNORECASE)}


def _compare_numbers(english: str, translation: str, lang: str, notes: Iterable[str]) -> list[str]:
    wanted, given = _in_digits(english), _in_digits(translation)
    english_words, words = _in_words(english, "en"), _in_words(translation, lang)
    articles = re.findall(rf"(?<![\d.])(?:{BY_CODE[lang].prose_article or '(?!)'})", translation)
    omitted, added = wanted - given, given - wanted - Counter(articles)
    # Small number words are too much a part of grammar to compare: "en", "begge to".
    added.update(words - wanted.keys() - {"0", "1", "2"})
    for verb, number in NOTE.findall("\n".join(notes)):
        (added if verb == "adds" else omitted)[number] -= 1
    return [f"omits the number {number}" for number in +omitted if number not in words] + [
        f"adds the number {number}" for number in +added if number not in english_words
    ]
