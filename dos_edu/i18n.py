"""The current language, and text and numbers in that language."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import cache
from numbers import Rational
from pathlib import Path
from typing import SupportsFloat

from dos_edu.errors import DosError
from dos_edu.languages import BY_CODE
from dos_edu.languages.language import Language

LANGUAGES = {code: known.name for code, known in BY_CODE.items()}

_default = "en"  # For a script or a notebook's own cells. A desk speaks its own language.
_spoken: ContextVar[str] = ContextVar("language")
_is_apart = ContextVar("is_apart", default=False)


def current_language() -> str:
    return _spoken.get(_default)


def conventions() -> Language:
    """How the current language writes numbers, and its own number words."""
    return BY_CODE[current_language()]


def use_language(lang: str) -> None:
    """Show lessons, card names and messages in another language from now on.

    Args:
        lang: "en" (English), "nb" (Norwegian) or "ja" (Japanese).

    Example:
        >>> from dos_edu import cards
        >>> from dos_edu.lessons import use_language
        >>> use_language("nb")
        >>> cards("R7 R7 R7")
        Traceback (most recent call last):
        dos_edu.errors.DosError: Kortstokken har bare 2 eksemplarer av R7, ikke 3.
        >>> use_language("en")
    """
    global _default
    if _is_apart.get():
        _spoken.set(_known(lang))
    else:
        _default = _known(lang)


def speak_apart(lang: str) -> None:
    """Use `lang` in this context, and let `use_language` change no other."""
    _is_apart.set(True)
    use_language(lang)


def _known(lang: str) -> str:
    if not isinstance(lang, str) or lang not in LANGUAGES:
        raise DosError(
            _("There is no language {lang}. Choose one of: {choices}.").format(
                lang=repr(lang), choices=", ".join(LANGUAGES)
            )
        )
    return lang


@contextmanager
def language(lang: str) -> Iterator[None]:
    """Use `lang` inside a `with` block only."""
    token = _spoken.set(_known(lang))
    try:
        yield
    finally:
        _spoken.reset(token)


@cache
def _catalog(lang: str) -> gettext.NullTranslations:
    return gettext.translation("messages", Path(__file__).parent / "locale", [lang], fallback=True)


def _(message: str) -> str:
    return _catalog(current_language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog(current_language()).ngettext(singular, plural, count)


def exact(value: SupportsFloat) -> Fraction:
    """A float is taken for what it prints as. Any fraction keeps all its digits."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return Fraction(str(float(value)))


def rounded(value: Fraction, place: Fraction) -> Fraction:
    """As in school: to a multiple of `place`, with a half going away from zero."""
    return int(value / place + Fraction(1 if value > 0 else -1, 2)) * place


def decimal(value: float | Fraction, places: int | None = None) -> str:
    """A number as the current language writes it. By default, a whole one gets no places."""
    if places is None:
        places = 0 if value == round(value) else 2
        while value and abs(value) * 10**places < 1:  # Never 0.00 for what is not 0.
            places += 1
    shown = rounded(exact(value), Fraction(1, 10**places))
    whole, part = divmod(int(abs(shown) * 10**places), 10**places)
    text = "-" * (shown < 0) + f"{whole:,}" + (f".{part:0{places}}" if places else "")
    has_comma = conventions().has_decimal_comma
    return text.translate(str.maketrans(",.", "\u00a0,")) if has_comma else text


def percent(share: float | Fraction, places: int = 1) -> str:
    """Only certainty is 100%, and only impossibility 0%. Near them, add places, and then > or <."""
    value, sign = 100 * exact(share), ""
    while 0 < value < 100 and rounded(value, step := Fraction(1, 10**places)) in (0, 100):
        if places < 2:
            places += 1
        else:
            sign, value = ("<", step) if value < 50 else (">", 100 - step)
    return sign + decimal(value, places) + ("\u00a0%" if conventions().has_decimal_comma else "%")


def N_(message: str) -> str:
    """Mark text in data for extraction; `_()` translates it when it is shown."""
    return message
